extension QueryRenderer {
  /// Nil unless the query is one that a search index answers in a way of its own.
  mutating func renderSearch(_ query: Query) -> (sql: String, results: [ScalarType])? {
    if case .wordCounts(let request) = query.selection { return render(request, in: query) }
    guard query.selection == .count, case .hasWords(let entity, let argument) = query.filter,
      mapping.fillsTable(query.entity), let index = searchIndex(of: entity)
    else { return nil }
    return dialect.search.count(ofRowsWithWords: render(.argument(argument, .text)), in: index).map { ($0, [.integer]) }
  }

  mutating func searchIndex(of entity: Int) -> TableIndex? {
    let own: Layout = mapping.view.layout
    derived.formUnion(own.catalog.searchedTexts(of: own.entity(entity).definition).map(\.attribute))
    return mapping.searchIndex(of: entity)
  }

  private mutating func render(_ request: WordCounts, in query: Query) -> (sql: String, results: [ScalarType]) {
    let columns: [String] = request.texts.compactMap { mapping.storedColumn(of: $0)?.name }
    guard let index = searchIndex(of: request.entity), columns.count == request.texts.count else {
      return (lacking(), [])
    }
    let counting: WordCounting = dialect.search.counting(request, in: columns, of: "t0", with: index)
    var source = Source(
      from: "\(dialect.table(index.table)) t0", conditions: kindCondition("t0", layout.entity(query.entity)))
    if let filter = query.filter { add(filter, to: &source) }
    var key: String = render(.key(.root))
    if let (table, ownKey) = counting.source {
      // The model's rows are large and scattered, so they are read only if something is asked of them.
      if source.conditions.isEmpty {
        (source.from, key) = (table, ownKey)
      } else {
        source.from = "\(table) CROSS JOIN \(source.from)"
        source.conditions.append("\(key) = \(ownKey)")
      }
    }
    source.conditions.append(counting.condition)
    let results: [String] = [key] + counting.counts
    return (select(results.joined(separator: ", "), from: source, variable: 0), results.map { _ in .integer })
  }
}
