import CSQLite
import RoostStore

/// A table-valued function of one argument, with one column, `value`: https://sqlite.org/vtab.html#tabfunc2
final class TableFunction {
  /// SQLite passes the argument as a constraint on the hidden column.
  private static let declaration: String = "CREATE TABLE x(value, roost_argument HIDDEN)"
  private static let argumentColumn: Int32 = 1
  /// Small, so that the planner loops over these rows and looks each one up in an index.
  private static let estimatedRows: Int64 = 10

  /// Made once and never changed. Without `xCreate`, the table exists by its name alone and in no schema.
  nonisolated(unsafe) private static let module: UnsafePointer<sqlite3_module> = {
    var module: sqlite3_module = sqlite3_module()
    addTableMethods(to: &module)
    addCursorMethods(to: &module)
    let pointer: UnsafeMutablePointer<sqlite3_module> = .allocate(capacity: 1)
    pointer.initialize(to: module)
    return UnsafePointer(pointer)
  }()

  private let failure: FunctionFailure
  private let rows: (_ argument: OpaquePointer?) throws -> [Value]

  init(failure: FunctionFailure, rows: @escaping (_ argument: OpaquePointer?) throws -> [Value]) {
    self.failure = failure
    self.rows = rows
  }

  /// Returns SQLite's result code.
  func register(_ name: String, on database: OpaquePointer) -> Int32 {
    sqlite3_create_module_v2(database, name, Self.module, retainedPointer(to: self)) { releaseObject($0) }
  }

  private static func addTableMethods(to module: inout sqlite3_module) {
    module.xConnect = { database, function, _, _, table, _ in
      let code: Int32 = sqlite3_declare_vtab(database, TableFunction.declaration)
      guard code == SQLITE_OK else { return code }
      table?.pointee = Extended.allocate(sqlite3_vtab(), with: borrowedObject(function) as TableFunction)
      return SQLITE_OK
    }
    module.xDisconnect = { Extended<sqlite3_vtab, TableFunction>.deallocate($0) }
    module.xBestIndex = { _, plan in plan.map { TableFunction.choose(&$0.pointee) } ?? SQLITE_MISUSE }
  }

  private static func choose(_ plan: inout sqlite3_index_info) -> Int32 {
    for index in 0..<Int(plan.nConstraint) {
      let constraint: sqlite3_index_constraint = plan.aConstraint[index]
      guard constraint.iColumn == argumentColumn, constraint.op == SQLITE_INDEX_CONSTRAINT_EQ, constraint.usable != 0
      else { continue }
      plan.aConstraintUsage[index] = sqlite3_index_constraint_usage(argvIndex: 1, omit: 1)
      plan.estimatedRows = estimatedRows
      plan.estimatedCost = Double(estimatedRows)
      return SQLITE_OK
    }
    // Rules out a join order in which the argument is not known yet.
    return SQLITE_CONSTRAINT
  }

  private static func addCursorMethods(to module: inout sqlite3_module) {
    module.xOpen = { table, cursor in
      let function: TableFunction = Extended<sqlite3_vtab, TableFunction>.object(of: table)
      cursor?.pointee = Extended.allocate(sqlite3_vtab_cursor(), with: Cursor(function))
      return SQLITE_OK
    }
    module.xClose = { Extended<sqlite3_vtab_cursor, Cursor>.deallocate($0) }
    module.xFilter = { cursor, _, _, _, arguments in Cursor.behind(cursor).start(argument: arguments?[0]) }
    module.xNext = { cursor in
      Cursor.behind(cursor).position += 1
      return SQLITE_OK
    }
    module.xEof = { Cursor.behind($0).isAtEnd ? 1 : 0 }
    module.xColumn = { cursor, context, column in
      if column != TableFunction.argumentColumn {
        Cursor.behind(cursor).value.write(to: FunctionResult(context: context))
      }
      return SQLITE_OK
    }
    module.xRowid = { cursor, rowID in
      rowID?.pointee = Int64(Cursor.behind(cursor).position)
      return SQLITE_OK
    }
  }

  private final class Cursor {
    private let function: TableFunction
    private var values: [Value] = []
    var position: Int = 0

    init(_ function: TableFunction) {
      self.function = function
    }

    static func behind(_ cursor: UnsafeMutablePointer<sqlite3_vtab_cursor>?) -> Cursor {
      Extended<sqlite3_vtab_cursor, Cursor>.object(of: cursor)
    }

    var isAtEnd: Bool { position >= values.count }
    var value: Value { values[position] }

    func start(argument: OpaquePointer?) -> Int32 {
      do {
        values = try function.rows(argument)
        position = 0
        return SQLITE_OK
      } catch {
        function.failure.record(error)
        return SQLITE_ERROR
      }
    }
  }
}

/// Subclassing as C does it: one of SQLite's structs, followed in memory by a strong reference to an object.
private enum Extended<Base: BitwiseCopyable, Object: AnyObject> {
  static func allocate(_ base: Base, with object: Object) -> UnsafeMutablePointer<Base> {
    let memory: UnsafeMutableRawPointer = .allocate(
      byteCount: MemoryLayout<Base>.stride + MemoryLayout<UnsafeMutableRawPointer>.stride,
      alignment: MemoryLayout<Base>.alignment)
    (memory + MemoryLayout<Base>.stride).storeBytes(of: retainedPointer(to: object), as: UnsafeMutableRawPointer.self)
    return memory.initializeMemory(as: Base.self, repeating: base, count: 1)
  }

  static func object(of base: UnsafeMutablePointer<Base>?) -> Object {
    borrowedObject(reference(after: base))
  }

  /// Returns `SQLITE_OK`.
  static func deallocate(_ base: UnsafeMutablePointer<Base>?) -> Int32 {
    releaseObject(reference(after: base))
    base?.deallocate()
    return SQLITE_OK
  }

  private static func reference(after base: UnsafeMutablePointer<Base>?) -> UnsafeMutableRawPointer? {
    base.map { UnsafeRawPointer($0 + 1).load(as: UnsafeMutableRawPointer.self) }
  }
}
