// A string that is changed or inserted in SQL has no sort key or search words that fit it. An index of such rows lets each
// query that would rely on those find that out at once, and run in memory. The next opening of the store mends the rows.

extension Catalog.Attribute {
  /// One for each string that has a source column.
  func staleIndexes(in table: String) -> [TableIndex] {
    derivedColumns.filter { $0.role == .source }.compactMap { source in
      columnIndex(at: source.path).map {
        TableIndex(
          table: table, columns: [columns[$0].name, source.name], types: [.text, .text], kind: .stale, entities: nil,
          label: name)
      }
    }
  }
}

extension TableIndex {
  /// No planner knows how few rows are stale, and each would rather scan for the first. This order is only in the index.
  private static let staleOrder: String = "(\(Names.key.quoted) + 0)"

  var staleCondition: String {
    let (text, source): (String, String) = (columns[0].quoted, columns[1].quoted)
    return "((\(text) IS NULL) <> (\(source) IS NULL) OR \(text) <> \(source))"
  }

  func staleDefinition(in dialect: any SQLDialect, option: String) -> String {
    "CREATE INDEX \(option)\(name.quoted) ON \(dialect.table(table)) (\(Self.staleOrder)) WHERE \(staleCondition)"
  }

  /// A query for the places, among some indexes of that kind, of those that have a row.
  static func probe(of indexes: [TableIndex], in dialect: any SQLDialect) -> String {
    indexes.enumerated().map { place, index in
      let first: String =
        "SELECT 1 FROM \(dialect.table(index.table)) WHERE \(index.staleCondition) ORDER BY \(staleOrder) LIMIT 1"
      return "SELECT CAST(\(place) AS bigint) FROM (\(first)) stale"
    }.joined(separator: " UNION ALL ")
  }
}

extension StoreError {
  static let staleRows: StoreError = StoreError(
    .editedInSQL, "SQL has changed an indexed string.", remedy: "Run it in memory.")
}
