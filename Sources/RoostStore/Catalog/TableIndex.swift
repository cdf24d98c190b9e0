/// An index as the database has it. All of them follow from the catalog.
package struct TableIndex: Hashable, Sendable {
  package enum Kind: String, Sendable {
    case plain = ""
    case unique
    /// Over the words in its columns.
    case search
    /// Of just the rows in which a string, its first column, is no longer its source. It is empty unless SQL has written.
    case stale
  }

  package let table: String
  package let columns: [String]
  package let types: [ScalarType]
  package let kind: Kind
  /// The classes whose rows it covers, where that is not all of them.
  package let entities: [String]?
  /// What the program declared, for messages.
  package let label: String

  package var isUnique: Bool { kind == .unique }

  package var name: String {
    let identity: String = ([table] + columns + [kind.rawValue] + (entities ?? [])).joined(separator: "\n")
    return Names.marked(([table] + columns).joined(separator: "_"), by: identity)
  }

  package var condition: String? {
    entities.map { "\(Names.entity.quoted) IN (\($0.map(\.literal).joined(separator: ", ")))" }
  }

  package func creation(in dialect: any SQLDialect, option: String = "") -> [String] {
    switch kind {
    case .plain, .unique: [definition(in: dialect, option: option)]
    case .search: dialect.search.creation(of: self, option: option)
    case .stale: [staleDefinition(in: dialect, option: option)]
    }
  }

  func removal(in dialect: any SQLDialect) -> String {
    kind == .search ? dialect.search.removal(of: self) : "DROP INDEX IF EXISTS \(dialect.table(name))"
  }

  private func definition(in dialect: any SQLDialect, option: String) -> String {
    let values: [(sql: String, type: ScalarType)] = Array(zip(columns.map(\.quoted), types))
    let parts: [String] =
      values.map { (dialect.indexedStart(of: $0.sql, type: $0.type) ?? $0.sql) + dialect.indexOrder }
      + (isUnique ? values.compactMap { dialect.indexedDigest(of: $0.sql, type: $0.type) } : [])
    let list: String = parts.joined(separator: ", ")
    return "CREATE \(isUnique ? "UNIQUE " : "")INDEX \(option)\(name.quoted) ON \(dialect.table(table)) (\(list))"
      + (condition.map { " WHERE \($0)" } ?? "")
  }
}

extension Catalog {
  package var tableIndexes: [TableIndex] {
    var seen: Set<String> = []
    return entities.flatMap { entity in
      entity.relationships.map(Self.index) + entity.indexes.flatMap { indexes(for: $0, of: entity) }
        + [searchIndex(of: entity)].compactMap { $0 } + entity.attributes.flatMap { $0.staleIndexes(in: entity.table) }
    }.filter { seen.insert($0.name).inserted } + (syncs ? SyncTables.indexes : [])
  }

  /// The attribute and the column that an index's path names.
  package func attributeColumn(at path: [String], of entity: String) -> (attribute: Attribute, index: Int)? {
    let attribute: Attribute? = lineage(of: entity).reversed().flatMap(\.attributes).first {
      $0.name == path.first && !$0.isRetired
    }
    guard let attribute, let index = attribute.columnIndex(at: Array(path.dropFirst())) else { return nil }
    return (attribute, index)
  }

  /// The way from a member back to its owners. A join table's own key is the way there.
  private static func index(for relationship: Relationship) -> TableIndex {
    let link: Link = relationship.link.storage
    let columns: [String] = [link.member] + (link.kind == .joinTable ? [] : [link.inversePosition].compactMap { $0 })
    return TableIndex(
      table: link.table, columns: columns, types: columns.map { _ in .integer }, kind: .plain, entities: nil,
      label: relationship.name)
  }

  /// One index for equality and, where there are strings, one more for natural order.
  private func indexes(for index: Index, of entity: Entity) -> [TableIndex] {
    var exact: [(name: String, type: ScalarType)] = []
    var natural: [(name: String, type: ScalarType)] = []
    for path in index.paths {
      if let (attribute, place) = attributeColumn(at: path, of: entity.name) {
        let column: Column = attribute.columns[place]
        let order: Column = attribute.derivedColumn(.order, of: column) ?? column
        exact.append((column.name, column.type))
        natural.append((order.name, order.type))
      } else if let link = lineage(of: entity.name).reversed().flatMap(\.relationships)
        .first(where: { [$0.name] == path && !$0.isRetired })?.link, link.kind == .ownerColumn
      {
        exact.append((link.member, .integer))
        natural.append((link.member, .integer))
      } else if index.isUnique {
        // The rest of a key is not unique by itself.
        return []
      }
    }
    let classes: [String]? = index.isUnique && entity.parent != nil ? family(of: entity.name).map(\.name) : nil
    return (index.isUnique ? [exact] : [exact, natural]).filter { !$0.isEmpty }.map {
      TableIndex(
        table: entity.table, columns: $0.map(\.name), types: $0.map(\.type), kind: index.isUnique ? .unique : .plain,
        entities: classes,
        label: index.paths.count == 1 ? "\(entity.name).\(index.label)" : "\(entity.name) (\(index.label))")
    }
  }
}

extension Channel {
  func create(_ index: TableIndex) throws {
    for sql in index.creation(in: dialect) { try execute(sql) }
  }
}
