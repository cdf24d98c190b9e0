/// Rewrites one attribute in the rows that need it, a batch at a time so that memory stays flat.
struct AttributeRewrite {
  private struct BatchIsFull: Error {}

  private static let batchSize: Int = 2048
  private static let batchBytes: Int = 8 << 20

  unowned let change: SchemaChange
  let name: PropertyName
  let attribute: Catalog.Attribute

  private var type: Migration.AttributeType? { change.target.attributeType(name.entity, name.property) }

  /// Evaluates the declared default anew for each row that has no value.
  func fillDefault() throws {
    guard let makeDefault = type?.makeDefault, try makeDefault() != nil else { return }
    try rewrite(where: attribute.isAbsent, reading: []) { _ in try makeDefault() }
  }

  func fillOrderKeys() throws {
    let missing: [String] = attribute.orderColumns.compactMap { order in
      attribute.columnIndex(at: order.path).map {
        "(\(order.name.quoted) IS NULL AND \(attribute.columns[$0].name.quoted) IS NOT NULL)"
      }
    }
    guard !missing.isEmpty else { return }
    try rewrite(where: "(\(missing.joined(separator: " OR ")))", reading: attribute.columns) {
      try attribute.columns.gather(from: $0, at: 1)
    }
  }

  /// Reads each value from the columns that it had, and writes it as its type now encodes it.
  func recode(from old: [Catalog.Column]) throws {
    guard let type else { return }
    do {
      // This takes in a nil struct with a value left in a retired column, which has to be cleared.
      try rewrite(where: "NOT \(old.areNull)", reading: old) { row in
        guard var coded = try old.gather(from: row, at: 1) else { return nil }
        if let recoded = try? type.recode(coded) { return recoded }
        // Decoding ignores a struct's own defaults, so a new member comes from the attribute's default.
        let fallback: CodedValue? = try type.makeDefault?()
        for column in attribute.columns where !column.isOptional && coded[path: column.path] == nil {
          if let member = fallback?[path: column.path] { coded[path: column.path] = member }
        }
        return try type.recode(coded)
      }
    } catch let error as StoreError where error.kind == .undecodable {
      change.refusals.append(
        """
        \(name) has stored values that its type no longer decodes. \(error.cause) Make new members optional, give the \
        property a default that has them, or copy it to a property with a new name in a custom stage.
        """)
    }
  }

  private func rewrite(where test: String, reading columns: [Catalog.Column], value: (Row) throws -> CodedValue?) throws
  {
    let channel: Channel = change.channel
    let (table, condition): (String, String) = change.rows(of: name.entity, where: test)
    let total = Int(
      try channel.integers("SELECT count(*) FROM \(channel.table(table)) WHERE \(condition)").first ?? 0)
    let query: String = """
      SELECT \(([Names.key] + columns.map(\.name)).map(\.quoted).joined(separator: ", ")) FROM \(channel.table(table)) \
      WHERE \(Names.key.quoted) > \(channel.dialect.placeholder(0)) AND \(condition) ORDER BY 1 LIMIT \(Self.batchSize)
      """
    let written: [String] = (attribute.columns + attribute.orderColumns).map(\.name)
    let width: Int = written.count + 1
    var last: Key = 0
    var completed: Int = 0
    while completed < total {
      var values: [Value] = []
      var bytes: Int = 0
      func add(_ row: Row) throws {
        last = row[0].integer ?? .max
        values.append(.integer(last))
        let start: Int = values.count
        if let coded = try value(row) {
          attribute.columns.spread(coded, into: &values)
        } else {
          values += repeatElement(.null, count: attribute.columns.count)
        }
        attribute.appendOrderKeys(to: &values, from: start)
        bytes += values[start...].reduce(0) { $0 + $1.bulk }
        if bytes >= Self.batchBytes { throw BatchIsFull() }
      }
      do {
        try channel.select(query, [.integer(last)], as: [.integer] + columns.map(\.type), body: add)
      } catch is BatchIsFull {}
      guard !values.isEmpty else { return }
      try RowWriter(channel: channel).update(
        RowBatch(table: table, columns: written, count: values.count / width) { [values] in
          $1 += values[($0 * width)..<($0 * width + width)]
        })
      completed += values.count / width
      change.progress(name.description, completed, total)
    }
  }
}

extension Value {
  /// The bytes of text or data.
  package var bulk: Int {
    switch self {
    case .text(let text): text.utf8.count
    case .blob(let data): data.count
    default: 0
    }
  }
}
