#if Postgres
  import CPostgres
  import RoostStore

  /// A statement's arguments, ready to send.
  struct Arguments {
    private var writer: WireWriter = WireWriter()
    /// Negative for a null.
    private var lengths: [Int32] = []

    init() {}

    init(_ values: [Value], for statement: ServerStatement) throws {
      precondition(
        values.count >= statement.parameters.count, "A statement was run with fewer arguments than it has parameters.")
      lengths.reserveCapacity(statement.parameters.count)
      for (index, type) in statement.parameters.enumerated() {
        guard !values[index].isNull, statement.unused.isEmpty || !statement.unused.contains(index) else {
          lengths.append(-1)
          continue
        }
        let start: Int = writer.bytes.count
        try writer.append(values[index], as: WireType(rawValue: type))
        lengths.append(Int32(clamping: writer.bytes.count - start))
      }
      guard writer.bytes.count < 1 << 30 else {
        throw StoreError(
          .tooLarge, "One statement would carry more than the gigabyte that PostgreSQL takes.",
          remedy: "Save fewer large values at once.")
      }
      // An empty value still needs an address, or libpq would take it for a null.
      if !lengths.isEmpty { writer.bytes.append(0) }
    }

    /// Returns 1 on success, as libpq does.
    func send(to statement: String, on connection: OpaquePointer) -> Int32 {
      let binary: Int32 = 1
      return writer.bytes.withUnsafeBytes { bytes in
        var next: UnsafePointer<CChar>? = bytes.baseAddress?.assumingMemoryBound(to: CChar.self)
        let values: [UnsafePointer<CChar>?] = lengths.map { length in
          guard length >= 0 else { return nil }
          defer { next = next?.advanced(by: Int(length)) }
          return next
        }
        let formats: [Int32] = Array(repeating: binary, count: lengths.count)
        return PQsendQueryPrepared(connection, statement, Int32(lengths.count), values, lengths, formats, binary)
      }
    }
  }
#endif
