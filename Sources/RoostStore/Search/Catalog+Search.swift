extension Catalog {
  /// A string that a search index covers.
  struct SearchedText: Hashable {
    let attribute: Int
    let path: [String]
  }

  /// A retired model has none. A build that still declares it searches in memory.
  var searchIndexes: [TableIndex] {
    var seen: Set<String> = []
    return entities.compactMap(searchIndex(of:)).filter { seen.insert($0.name).inserted }
  }

  func searchIndex(of entity: Entity) -> TableIndex? {
    guard let paths = entity.searchPaths, !entity.isRetired else { return nil }
    let columns: [String] = paths.compactMap { attributeColumn(at: $0, of: entity.name) }.compactMap {
      $0.derivedColumn(.words, of: $0.columns[$1])?.name
    }
    guard columns.count == paths.count, !columns.isEmpty else { return nil }
    return TableIndex(
      table: entity.table, columns: columns, types: columns.map { _ in .text }, kind: .search, entities: nil,
      label: entity.name)
  }

  func searchedTexts(of entity: Entity) -> Set<SearchedText> {
    Set(
      (entity.searchPaths ?? []).compactMap { attributeColumn(at: $0, of: entity.name) }.map {
        SearchedText(attribute: $0.id, path: $0.columns[$1].path)
      })
  }

  /// What a program must know to write to the tables.
  var neededFeatures: [String] {
    let hasWords: Bool = entities.flatMap(\.attributes).flatMap(\.derivedColumns).contains { $0.role == .words }
    return hasWords ? [SearchWords.feature] : []
  }
}

extension [TableIndex] {
  /// Those that have any of the columns.
  func covering(_ columns: [String], of table: String) -> [TableIndex] {
    filter { $0.table == table && $0.columns.contains(where: columns.contains) }
  }
}
