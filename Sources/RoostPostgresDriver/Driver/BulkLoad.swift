#if Postgres
  import CPostgres
  import RoostStore

  /// Inserts rows with a binary COPY.
  struct BulkLoad {
    /// Below this, the round trips that it takes cost more than it saves.
    static let fewestRows: Int = 512
    private static let chunkSize: Int = 1 << 16

    private let batch: RowBatch
    private let target: String
    private let types: [WireType?]

    /// Nil if the table has row-level security, with which the server refuses COPY.
    init?(_ batch: RowBatch, into table: String, on connection: PostgresConnection) throws {
      var isGuarded: Bool = false
      try connection.prepare("SELECT 1 WHERE row_security_active($1::text)", results: [.integer])
        .run([.text(table)]) { _ in isGuarded = true }
      guard !isGuarded else { return nil }
      let columns: [String] = ([Names.key] + batch.columns).map(\.quoted)
      self.batch = batch
      target = "\(table) (\(columns.joined(separator: ", ")))"
      // The binary form names no types, so each value has to be exactly of its column's.
      let insertion: ServerStatement = try connection.describe(
        "INSERT INTO \(target) VALUES (\(columns.indices.map { "$\($0 + 1)" }.joined(separator: ", ")))")
      connection.discard(insertion)
      types = insertion.parameters.map(WireType.init(rawValue:))
    }

    func run(on link: ServerLink) throws {
      try link.check(PQexitPipelineMode(link.pointer))
      try link.check(PQsendQuery(link.pointer, "COPY \(target) FROM STDIN (FORMAT binary)"))
      if let answer = try link.nextResult(), answer.status != PGRES_COPY_IN {
        try link.finishStatement()
        throw StoreError(answer, at: link.location)
      }
      do {
        try sendRows(on: link)
      } catch {
        if !link.isLost, PQputCopyEnd(link.pointer, "A row could not be encoded.") == 1 {
          _ = try? link.finishStatement()
        }
        throw error
      }
      try link.check(PQputCopyEnd(link.pointer, nil))
      try link.finishStatement()
    }

    private func sendRows(on link: ServerLink) throws {
      var writer = WireWriter()
      writer.bytes = Array("PGCOPY\n".utf8) + [0xFF, 0x0D, 0x0A, 0] + repeatElement(0, count: 8)
      func sendChunk() throws {
        try link.check(
          writer.bytes.withUnsafeBytes {
            PQputCopyData(link.pointer, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32(clamping: $0.count))
          })
        try link.flush()
        writer.bytes.removeAll(keepingCapacity: true)
      }
      var values: [Value] = []
      for index in 0..<batch.count {
        values.removeAll(keepingCapacity: true)
        try batch.fill(index, &values)
        writer.append(Int16(types.count))
        for column in types.indices { try writer.appendField(values[column], as: types[column]) }
        if writer.bytes.count >= Self.chunkSize { try sendChunk() }
      }
      writer.append(Int16(-1))
      try sendChunk()
    }
  }
#endif
