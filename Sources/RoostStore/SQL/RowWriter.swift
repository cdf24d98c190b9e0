/// Writes rows, many to a statement.
struct RowWriter {
  private static let rowsPerStatement: Int = 64

  let channel: Channel

  func insert(_ batch: RowBatch) throws {
    let columns: String = ([Names.key] + batch.columns).map(\.quoted).joined(separator: ", ")
    try run(batch.count, width: batch.columns.count + 1, fill: batch.fill) { rows in
      "INSERT INTO \(batch.table.quoted) (\(columns)) VALUES \(tuples(rows, width: batch.columns.count + 1))"
    }
  }

  func update(_ batch: RowBatch) throws {
    let table: String = batch.table.quoted
    try run(batch.count, width: batch.columns.count + 1, fill: batch.fill) { rows in
      func value(_ index: Int) -> String { rows == 1 ? channel.dialect.placeholder(index) : "_new.column\(index + 1)" }
      let assignments: [String] = batch.columns.enumerated().map { "\($1.quoted) = \(value($0 + 1))" }
      let source: String = rows == 1 ? "" : " FROM (VALUES \(tuples(rows, width: batch.columns.count + 1))) AS _new"
      return """
        UPDATE \(table) SET \(assignments.joined(separator: ", "))\(source) \
        WHERE \(table).\(Names.key.quoted) = \(value(0))
        """
    }
  }

  /// A pair that is there already keeps its place.
  func link(_ pairs: [PairBatch.Pair], in link: Catalog.Link) throws {
    let columns: [String] = [link.owner, link.member, link.position, link.inversePosition].compactMap { $0?.quoted }
    try run(pairs.count, width: columns.count) { index, values in
      values.append(.integer(pairs[index].owner))
      values.append(.integer(pairs[index].member))
      values.append(.integer(pairs[index].position))
      if link.inversePosition != nil { values.append(pairs[index].inversePosition.map(Value.integer) ?? .null) }
    } sql: { rows in
      """
      INSERT INTO \(link.table.quoted) (\(columns.joined(separator: ", "))) \
      VALUES \(tuples(rows, width: columns.count)) ON CONFLICT DO NOTHING
      """
    }
  }

  /// A statement for each row at whichever end has fewer.
  func unlink(_ pairs: [PairBatch.Pair], in link: Catalog.Link) throws {
    let isByOwner: Bool = Set(pairs.map(\.owner)).count <= Set(pairs.map(\.member)).count
    let link: Catalog.Link = isByOwner ? link : link.reversed
    let sql: String = """
      DELETE FROM \(link.table.quoted) \
      WHERE \(link.owner.quoted) = \(channel.dialect.placeholder(0)) \
      AND \(link.member.quoted) IN (\(channel.keys(at: 1)))
      """
    for (end, pairs) in Dictionary(grouping: pairs, by: { isByOwner ? $0.owner : $0.member }) {
      try channel.execute(sql, [.integer(end), Value(keys: pairs.map { isByOwner ? $0.member : $0.owner })])
    }
  }

  /// Runs full statements while the rows last, then statements of eight and of one, so that a table needs only three.
  private func run(
    _ count: Int, width: Int, fill: (Int, inout [Value]) throws -> Void, sql: (_ rows: Int) -> String
  ) throws {
    let most: Int = max(1, min(Self.rowsPerStatement, channel.dialect.argumentLimit / width))
    var values: [Value] = []
    var next: Int = 0
    for rows in [most, min(most, 8), 1] where count - next >= rows {
      let statement: Channel.Prepared = try channel.prepared(sql(rows), results: [])
      while count - next >= rows {
        values.removeAll(keepingCapacity: true)
        for index in next..<(next + rows) { try fill(index, &values) }
        try channel.execute(statement, values)
        next += rows
      }
    }
  }

  private func tuples(_ rows: Int, width: Int) -> String {
    (0..<rows).map { row in
      "(" + (0..<width).map { channel.dialect.placeholder(row * width + $0) }.joined(separator: ", ") + ")"
    }.joined(separator: ", ")
  }
}
