import CSQLite
import RoostStore

/// Carries the error that a SQL function threw past SQLite, which keeps only a message, to the failing statement.
final class FunctionFailure {
  private var error: StoreError?

  func record(_ thrown: any Error) {
    error =
      thrown as? StoreError
      ?? StoreError(
        .other, "A SQL function failed with \(type(of: thrown)).", remedy: "Report this as a bug in Roost.")
  }

  func take() -> StoreError? {
    error.take()
  }
}

/// One call of a SQL function: https://sqlite.org/appfunc.html
struct FunctionCall {
  private let context: OpaquePointer?
  private let arguments: UnsafeBufferPointer<OpaquePointer?>

  /// Makes `body`'s value or error the call's result. A NULL argument gives NULL without calling `body`.
  @inline(__always) static func answer(
    _ context: OpaquePointer?, _ count: Int32, _ arguments: UnsafeMutablePointer<OpaquePointer?>?,
    with body: (FunctionCall) throws -> Value
  ) {
    let call = FunctionCall(
      context: context, arguments: UnsafeBufferPointer(start: arguments, count: Int(count)))
    for argument in call.arguments where sqlite3_value_type(argument) == SQLITE_NULL { return }
    do {
      try body(call).write(to: FunctionResult(context: context))
    } catch {
      let failure: FunctionFailure = borrowedObject(sqlite3_user_data(context))
      failure.record(error)
      sqlite3_result_error_code(context, SQLITE_ERROR)
    }
  }

  @inline(__always) func cell(_ index: Int, _ decoding: CellDecoding = .asStored) throws -> Cell {
    try Cell(arguments[index], decoding: decoding)
  }

  /// The argument's bytes, valid until the call returns.
  @inline(__always) func text(_ index: Int) throws -> UnsafeBufferPointer<UInt8> {
    guard case .text(let bytes) = try cell(index) else { throw StoreError.storedValueIsNot("text") }
    return bytes
  }

  /// What `make` derives from a text argument. While that argument is constant, it is made once per run.
  @inline(__always) func cached<Derived>(
    _ index: Int, _ make: (UnsafeBufferPointer<UInt8>) throws -> Derived
  ) throws -> Derived {
    if let pointer = sqlite3_get_auxdata(context, Int32(index)) {
      let box: Box<Derived> = borrowedObject(pointer)
      return box.content
    }
    let derived: Derived = try make(text(index))
    sqlite3_set_auxdata(context, Int32(index), retainedPointer(to: Box(derived))) { releaseObject($0) }
    return derived
  }
}

private final class Box<Content> {
  let content: Content

  init(_ content: Content) {
    self.content = content
  }
}

/// The result of a function, or a column of a table-valued one.
struct FunctionResult: ValueDestination {
  let context: OpaquePointer?

  func writeNull() { sqlite3_result_null(context) }
  func write(integer: Int64) { sqlite3_result_int64(context, integer) }
  func write(real: Double) { sqlite3_result_double(context, real) }
  func write(text: UnsafeRawBufferPointer) { roost_result_copied_text(context, text.baseAddress, UInt64(text.count)) }
  func write(blob: UnsafeRawBufferPointer) { roost_result_copied_blob(context, blob.baseAddress, UInt64(blob.count)) }
  func write(list: [Value]) { preconditionFailure("A list cannot hold another list.") }
}

extension StoreError {
  static func storedValueIsNot(_ expected: String) -> StoreError {
    StoreError(
      .undecodable, "A query met a stored value that is not \(expected).",
      remedy: "Correct or delete the row that holds it, or restore the store from a backup.")
  }
}
