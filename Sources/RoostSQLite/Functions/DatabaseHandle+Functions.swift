import CSQLite
import RoostStore

extension DatabaseHandle {
  private typealias Callback = @convention(c) (OpaquePointer?, Int32, UnsafeMutablePointer<OpaquePointer?>?) -> Void
  private typealias Comparison =
    @convention(c) (UnsafeMutableRawPointer?, Int32, UnsafeRawPointer?, Int32, UnsafeRawPointer?) -> Int32

  /// Adds the functions and collations through which a query computes what Swift would.
  func registerFunctions() throws {
    try addCollation("roost_natural") { naturalOrder($2, $1, $4, $3, numeric: true) }
    try addCollation("roost_localized") { naturalOrder($2, $1, $4, $3, numeric: false) }
    try add("roost_abandon", arity: 1) {
      FunctionCall.answer($0, $1, $2) { _ in
        throw StoreError(
          .queryTooComplex, "The query met a row that SQL cannot judge.", remedy: "Evaluate it in memory.")
      }
    }
    try add("roost_search", arity: 2) { FunctionCall.answer($0, $1, $2, with: TextFunctions.search) }
    try add("roost_contains", arity: 2) { FunctionCall.answer($0, $1, $2, with: TextFunctions.contains) }
    try add("roost_starts", arity: 2) { FunctionCall.answer($0, $1, $2, with: TextFunctions.starts) }
    try add("roost_length", arity: 1) { FunctionCall.answer($0, $1, $2, with: TextFunctions.length) }
    try add("roost_compare_caseless", arity: 2) { FunctionCall.answer($0, $1, $2, with: TextFunctions.compareCaseless) }
    try add("roost_compare_localized", arity: 2) {
      FunctionCall.answer($0, $1, $2, with: TextFunctions.compareLocalized)
    }
    try add("roost_compare_natural", arity: 2) { FunctionCall.answer($0, $1, $2, with: TextFunctions.compareNatural) }
    try registerSearchFunctions()

    try add("roost_number", arity: 1) { FunctionCall.answer($0, $1, $2, with: NumberFunctions.number) }
    try add("roost_integer", arity: 3) { FunctionCall.answer($0, $1, $2, with: NumberFunctions.integer) }
    try add("roost_real", arity: 3) { FunctionCall.answer($0, $1, $2, with: NumberFunctions.real) }
    try add("roost_decimal", arity: 3) { FunctionCall.answer($0, $1, $2, with: NumberFunctions.decimal) }

    try add("roost_member", arity: 3) { FunctionCall.answer($0, $1, $2, with: JSONFunctions.member) }
    try add("roost_count", arity: 1) { FunctionCall.answer($0, $1, $2, with: JSONFunctions.count) }
    try check(
      TableFunction(failure: functionFailure, rows: JSONFunctions.elements).register("roost_elements", on: pointer))
    try check(TableFunction(failure: functionFailure, rows: BoundList.values(in:)).register("roost_list", on: pointer))
  }

  /// `DIRECTONLY` keeps the functions out of the schema, so that plain `sqlite3` can always use a store.
  private static let functionFlags: Int32 = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY

  private var userData: UnsafeMutableRawPointer { Unmanaged.passUnretained(functionFailure).toOpaque() }

  private func add(_ name: String, arity: Int32, _ function: Callback) throws {
    try check(sqlite3_create_function(pointer, name, arity, Self.functionFlags, userData, function, nil, nil))
  }

  private func addCollation(_ name: String, _ comparison: Comparison) throws {
    try check(sqlite3_create_collation(pointer, name, SQLITE_UTF8, nil, comparison))
  }
}

private func naturalOrder(
  _ left: UnsafeRawPointer?, _ leftCount: Int32, _ right: UnsafeRawPointer?, _ rightCount: Int32, numeric: Bool
) -> Int32 {
  let order: Int = NaturalOrder.compare(
    UnsafeBufferPointer(start: left?.assumingMemoryBound(to: UInt8.self), count: Int(leftCount)),
    UnsafeBufferPointer(start: right?.assumingMemoryBound(to: UInt8.self), count: Int(rightCount)), numeric: numeric)
  return Int32(order.signum())
}
