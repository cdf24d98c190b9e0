import CSQLite
import RoostStore

extension SQLiteStatement {
  /// Binds the first `count` arguments, and returns SQLite's result code.
  static func bind(
    _ arguments: [Value], count: Int, to statement: OpaquePointer, copyingInto arena: inout ByteArena
  ) -> Int32 {
    // Through a span, each value is read where it lies, and not copied.
    let arguments: Span<Value> = arguments.span
    return withUnsafeMutablePointer(to: &arena) { arena in
      for index in 0..<count {
        let parameter = Parameter(
          statement: statement, number: Int32(truncatingIfNeeded: index + 1), arena: arena)
        let code: Int32 = arguments[index].write(to: parameter)
        if code != SQLITE_OK { return code }
      }
      return SQLITE_OK
    }
  }
}

/// One parameter of a statement. Its bytes live in the arena, so SQLite gets no destructor and makes no copy.
private struct Parameter: ValueDestination {
  let statement: OpaquePointer
  let number: Int32
  let arena: UnsafeMutablePointer<ByteArena>

  func writeNull() -> Int32 { sqlite3_bind_null(statement, number) }
  func write(integer: Int64) -> Int32 { sqlite3_bind_int64(statement, number, integer) }
  func write(real: Double) -> Int32 { sqlite3_bind_double(statement, number, real) }

  func write(text: UnsafeRawBufferPointer) -> Int32 {
    let copy: UnsafePointer<CChar> = arena.pointee.copy(text).assumingMemoryBound(to: CChar.self)
    return sqlite3_bind_text64(statement, number, copy, UInt64(text.count), nil, UInt8(SQLITE_UTF8))
  }

  func write(blob: UnsafeRawBufferPointer) -> Int32 {
    sqlite3_bind_blob64(statement, number, arena.pointee.copy(blob), UInt64(blob.count), nil)
  }

  func write(list: [Value]) -> Int32 {
    BoundList.bind(list, to: statement, parameter: number)
  }
}
