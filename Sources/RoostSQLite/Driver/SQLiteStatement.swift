import CSQLite
import RoostStore

/// A compiled statement, with the buffers for its arguments and its current row.
package final class SQLiteStatement: SQLStatement {
  private let handle: DatabaseHandle
  private let pointer: OpaquePointer
  let parameterCount: Int
  let writes: Bool
  private let decodings: UnsafeMutableBufferPointer<CellDecoding>
  private let cells: UnsafeMutableBufferPointer<Cell>
  private let results: [ScalarType]
  @exclusivity(unchecked) private var arena: ByteArena = ByteArena()
  @exclusivity(unchecked) private var isRunning: Bool = false
  @exclusivity(unchecked) private var isCancellable: Bool = false

  package init(_ sql: String, results: [ScalarType], on handle: DatabaseHandle) throws {
    let pointer: OpaquePointer = try Self.compile(sql, on: handle)
    let columnCount = Int(sqlite3_column_count(pointer))
    self.handle = handle
    self.pointer = pointer
    self.results = results
    parameterCount = Int(sqlite3_bind_parameter_count(pointer))
    writes = sqlite3_stmt_readonly(pointer) == 0
    cells = .allocate(capacity: columnCount)
    cells.initialize(repeating: .null)
    decodings = .allocate(capacity: columnCount)
    decodings.initialize(repeating: .asStored)
    for (column, type) in zip(0..<columnCount, results) { decodings[column] = CellDecoding(type) }
  }

  deinit {
    sqlite3_finalize(pointer)
    cells.deallocate()
    decodings.deallocate()
  }

  var columnNames: [String] {
    cells.indices.map { sqlite3_column_name(pointer, Int32($0)).map { String(cString: $0) } ?? "" }
  }

  package func allowCancelling() {
    isCancellable = true
  }

  /// Another statement with the same results, which can be cancelled if this one can.
  func variant(_ sql: String) throws -> SQLiteStatement {
    let other = try SQLiteStatement(sql, results: results, on: handle)
    other.isCancellable = isCancellable
    return other
  }

  /// How many of SQLite's instructions it has run since this was last asked.
  func takeInstructionCount() -> Int {
    Int(UInt32(bitPattern: sqlite3_stmt_status(pointer, SQLITE_STMTSTATUS_VM_STEP, 1)))
  }

  package func run(_ arguments: [Value], forEachRow body: (Row) throws -> Void) throws {
    try run(arguments, within: nil, forEachRow: body)
  }

  @inline(__always) func run(_ arguments: [Value], within budget: ReadBudget?, forEachRow body: (Row) throws -> Void)
    throws
  {
    guard !isRunning else { return try duplicate().run(arguments, forEachRow: body) }
    let outer: (CancellationWatch?, ReadBudget?) = (handle.cancellation, handle.budget)
    handle.cancellation = isCancellable && !handle.expectsToBeWriting ? CancellationWatch() : nil
    handle.budget = budget
    defer {
      finish()
      (handle.cancellation, handle.budget) = outer
    }
    try start(arguments)
    let (pointer, cells, decodings) = (self.pointer, self.cells, self.decodings)
    while try step() {
      for column in 0..<cells.count {
        // One look-up per column, where `sqlite3_column_type` and its followers make one each. The value counts as
        // protected because the connection has no mutex: https://sqlite.org/c3ref/value.html
        let value: OpaquePointer? = sqlite3_column_value(pointer, Int32(truncatingIfNeeded: column))
        try Cell.read(value, decoding: decodings[column], into: cells.baseAddress.unsafelyUnwrapped + column)
      }
      if budget?.endsAtFirstRow == true { handle.budget = nil }
      try body(Row(cells))
    }
  }

  @discardableResult package func run(_ arguments: [Value]) throws -> Int {
    guard !isRunning else { return try duplicate().run(arguments) }
    // It may run in the row callback of a statement that has one.
    let budget: ReadBudget? = handle.budget.take()
    defer {
      finish()
      handle.budget = budget
    }
    try start(arguments)
    let earlierChanges: Int64 = sqlite3_total_changes64(handle.pointer)
    while try step() {}
    // After anything but INSERT, UPDATE or DELETE, `sqlite3_changes64` still describes an earlier statement.
    return sqlite3_total_changes64(handle.pointer) == earlierChanges ? 0 : Int(sqlite3_changes64(handle.pointer))
  }

  private func start(_ arguments: [Value]) throws {
    precondition(arguments.count >= parameterCount, "A statement was run with fewer arguments than it has parameters.")
    // With its transaction gone, this change would be committed alone.
    if writes, let loss = handle.transactionLoss { throw loss }
    handle.willRunStatement()
    isRunning = true
    try handle.check(Self.bind(arguments, count: parameterCount, to: pointer, copyingInto: &arena))
  }

  @inline(__always) private func step() throws -> Bool {
    let code: Int32 = sqlite3_step(pointer)
    if code == SQLITE_ROW { return true }
    if code == SQLITE_DONE { return false }
    guard code == SQLITE_INTERRUPT else { throw handle.failure(code) }
    throw handle.budget?.isSpent == true ? ReadBudget.Spent() : CancellationError()
  }

  private func finish() {
    sqlite3_reset(pointer)
    if parameterCount > 0 {
      sqlite3_clear_bindings(pointer)
      arena.reset()
    }
    isRunning = false
  }

  /// Serves a run that starts inside this statement's own row callback.
  private func duplicate() throws -> SQLiteStatement {
    try variant(String(cString: sqlite3_sql(pointer)))
  }

  private static func compile(_ sql: String, on handle: DatabaseHandle) throws -> OpaquePointer {
    try sql.withCString { text in
      var statement: OpaquePointer?
      var tail: UnsafePointer<CChar>?
      try handle.check(
        sqlite3_prepare_v3(handle.pointer, text, -1, UInt32(SQLITE_PREPARE_PERSISTENT), &statement, &tail))
      guard let statement, let tail, String(cString: tail).allSatisfy(\.isWhitespace) else {
        sqlite3_finalize(statement)
        throw StoreError.invalidSQL("The SQL is not exactly one statement.", remedy: "Fetch each by itself.")
      }
      return statement
    }
  }
}
