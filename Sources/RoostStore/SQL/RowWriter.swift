/// Writes rows, many to a statement.
package struct RowWriter {
  private static let rowsPerStatement: Int = 64

  let channel: Channel

  package func insert(_ batch: RowBatch) throws {
    if channel.isRemote, try channel.load(batch) { return }
    try run(Shape(kind: .insert, table: batch.table, columns: [Names.key] + batch.columns), batch.count, batch.fill)
  }

  package func update(_ batch: RowBatch) throws {
    try run(Shape(kind: .update, table: batch.table, columns: [Names.key] + batch.columns), batch.count, batch.fill)
  }

  /// A pair that is there already keeps its place.
  package func link(_ pairs: [PlacedPair], in link: Catalog.Link) throws {
    let columns: [String] = [link.owner, link.member, link.position, link.inversePosition].compactMap { $0 }
    try run(Shape(kind: .insertIfNew, table: link.table, columns: columns), pairs.count) { index, values in
      values.append(.integer(pairs[index].pair.owner))
      values.append(.integer(pairs[index].pair.member))
      values.append(Value(pairs[index].position))
      if link.inversePosition != nil { values.append(Value(pairs[index].inversePosition)) }
    }
  }

  /// A statement for each row at whichever end has fewer.
  func unlink(_ pairs: [MemberChanges.Pair], in link: Catalog.Link) throws {
    let isByOwner: Bool = Set(pairs.map(\.owner)).count <= Set(pairs.map(\.member)).count
    let link: Catalog.Link = isByOwner ? link : link.reversed
    let sql: String = """
      DELETE FROM \(channel.table(link.table)) \
      WHERE \(link.owner.quoted) = \(channel.dialect.placeholder(0)) \
      AND \(link.member.quoted) IN (\(channel.keys(at: 1)))
      """
    for (end, pairs) in Dictionary(grouping: pairs, by: { isByOwner ? $0.owner : $0.member }) {
      try channel.enqueue(sql, [.integer(end), Value(keys: pairs.map { isByOwner ? $0.member : $0.owner })])
    }
  }

  /// Runs full statements while the rows last, then statements of eight and of one, so that a table needs only three.
  func run(_ shape: Shape, _ count: Int, _ fill: (Int, inout [Value]) throws -> Void) throws {
    var shape: Shape = shape
    var values: [Value] = []
    var next: Int = 0
    shape.rows = max(1, min(Self.rowsPerStatement, channel.dialect.argumentLimit / shape.columns.count))
    while next < count {
      while shape.rows > count - next { shape.rows = shape.rows > 8 ? 8 : 1 }
      let statement: Channel.Prepared = try channel.prepared(shape)
      values.reserveCapacity(shape.rows * shape.columns.count)
      while count - next >= shape.rows {
        values.removeAll(keepingCapacity: true)
        for index in next..<(next + shape.rows) { try fill(index, &values) }
        try channel.enqueue(statement, values)
        next += shape.rows
      }
    }
  }

  /// All that decides a statement's text, and quicker to look up than that is to write.
  struct Shape: Hashable {
    enum Kind: Hashable {
      /// An update's first column finds the row.
      case insert, insertIfNew, update
      /// Takes the place of a row that is alike in the first columns.
      case put(keyWidth: Int)
    }

    let kind: Kind
    let table: String
    let columns: [String]
    var rows: Int = 1

    func hash(into hasher: inout Hasher) {
      hasher.combine(table)
      hasher.combine(columns.count &* 256 &+ rows)
    }

    private var onConflict: String {
      guard case .put(let keyWidth) = kind else { return kind == .insertIfNew ? " ON CONFLICT DO NOTHING" : "" }
      let key: String = columns.prefix(keyWidth).map(\.quoted).joined(separator: ", ")
      let assignments: [String] = columns.dropFirst(keyWidth).map { "\($0.quoted) = excluded.\($0.quoted)" }
      return " ON CONFLICT (\(key)) DO UPDATE SET \(assignments.joined(separator: ", "))"
    }

    func sql(in dialect: any SQLDialect) -> String {
      let (table, columns): (String, [String]) = (dialect.table(table), columns.map(\.quoted))
      let tuples: String = (0..<rows).map { row in
        "(" + columns.indices.map { dialect.placeholder(row * columns.count + $0) }.joined(separator: ", ") + ")"
      }.joined(separator: ", ")
      guard kind == .update else {
        return "INSERT\(dialect.writeOptions) INTO \(table) (\(columns.joined(separator: ", "))) VALUES \(tuples)"
          + onConflict
      }
      func value(_ index: Int) -> String { rows == 1 ? dialect.placeholder(index) : "_new.column\(index + 1)" }
      let typed: String = dialect.typedRow(like: columns, of: table).map { $0 + ", " } ?? ""
      let assignments: [String] = columns.indices.dropFirst().map { "\(columns[$0]) = \(value($0))" }
      return "UPDATE\(dialect.writeOptions) \(table) SET \(assignments.joined(separator: ", "))"
        + (rows == 1 ? "" : " FROM (VALUES \(typed)\(tuples)) AS _new") + " WHERE \(table).\(columns[0]) = \(value(0))"
    }
  }
}

extension Channel {
  /// Adds whole rows, each in place of any that has its primary key. No two of them may share one.
  package func put(_ count: Int, into table: StoredTable, fill: (Int, inout [Value]) throws -> Void) throws {
    guard count > 0 else { return }
    let shape = RowWriter.Shape(
      kind: .put(keyWidth: table.keyWidth), table: table.name, columns: table.columns.map(\.name))
    try RowWriter(channel: self).run(shape, count, fill)
  }
}
