import CSQLite
import RoostStore

/// A list on its way from a parameter to `roost_list`, which yields its values: https://sqlite.org/bindptr.html
///
/// One statement thus serves lists of every length, and no list meets SQLite's limit on parameters.
final class BoundList {
  private static let typeName: StaticString = "RoostList"

  private let values: [Value]

  private init(_ values: [Value]) {
    self.values = values
  }

  /// Returns SQLite's result code.
  static func bind(_ values: [Value], to statement: OpaquePointer, parameter: Int32) -> Int32 {
    sqlite3_bind_pointer(statement, parameter, retainedPointer(to: BoundList(values)), pointerType) {
      releaseObject($0)
    }
  }

  /// The rows of `roost_list(list)`.
  static func values(in argument: OpaquePointer?) throws -> [Value] {
    if let pointer = sqlite3_value_pointer(argument, pointerType) {
      let list: BoundList = borrowedObject(pointer)
      return list.values
    }
    if sqlite3_value_type(argument) == SQLITE_NULL { return [] }
    throw StoreError(
      .other, "A query gave roost_list a value that is no list.", remedy: "Report this as a bug in Roost.")
  }

  /// SQLite keeps this pointer, so it must be static.
  private static var pointerType: UnsafePointer<CChar> {
    UnsafeRawPointer(typeName.utf8Start).assumingMemoryBound(to: CChar.self)
  }
}
