/// A table as the database has it. All of them follow from the catalog.
package struct StoredTable: Sendable {
  package enum Kind: Equatable, Sendable {
    /// The rows of a class hierarchy.
    case models
    /// The pairs of a to-many.
    case links
    case counters
    case history
    /// One of the ``SyncTables``.
    case sync(keyWidth: Int)
  }

  package struct Column: Equatable, Sendable {
    package let name: String
    package let type: ScalarType
    /// The table whose keys it holds.
    var target: String?

    package init(_ name: String, _ type: ScalarType, target: String? = nil) {
      self.name = name
      self.type = type
      self.target = target
    }
  }

  package let name: String
  package let kind: Kind
  /// Those of the primary key come first.
  package var columns: [Column]

  /// How many columns the primary key has.
  package var keyWidth: Int {
    if case .sync(let width) = kind { width } else { kind == .links ? 2 : 1 }
  }

  package func index(ofColumn name: String) -> Int? {
    columns.firstIndex { $0.name == name }
  }

  package static let counters: StoredTable = StoredTable(
    name: Names.counters, kind: .counters, columns: [Column("counter", .integer), Column("next", .integer)])

  package static let history: StoredTable = StoredTable(
    name: Names.history, kind: .history,
    columns: [
      Column("number", .integer), Column("time", .date), Column("author", .text), Column("program", .text),
      Column("process", .integer), Column("changes", .data),
    ])

  /// The condition that a row of history tells of a save.
  package static let isSave: String = "length(\"changes\") > 0"

  func definition(in dialect: any SQLDialect) -> String {
    var parts: [String] = columns.enumerated().map { index, column in
      let constraint: String = index >= keyWidth ? "" : keyWidth > 1 ? " NOT NULL" : " PRIMARY KEY"
      return "\(column.name.quoted) \(dialect.columnType(column.type))\(constraint)"
        + (column.target.map(dialect.reference) ?? "")
    }
    if keyWidth > 1 { parts.append("PRIMARY KEY (\(keyList))") }
    let options: String = keyWidth > 1 && columns[0].type == .integer ? dialect.joinTableOptions : ""
    return "CREATE TABLE \(dialect.table(name)) (\(parts.joined(separator: ", ")))\(options)"
  }

  var keyList: String { columns.prefix(keyWidth).map(\.name.quoted).joined(separator: ", ") }
}

extension Catalog {
  /// The tables of the models and then those of their links, with all that is retired.
  package var storedTables: [StoredTable] {
    let links: [StoredLink] = storedLinks
    return entities.filter { $0.parent == nil }.map { table(of: $0, links: links) }
      + links.filter { $0.link.kind == .joinTable }.map {
        StoredTable(name: $0.link.table, kind: .links, columns: $0.columns)
      }
  }

  /// Every table that a copy of the store needs, but for the metadata.
  package var allTables: [StoredTable] { storedTables + [.counters, .history] + syncTables }

  package var syncTables: [StoredTable] { syncs ? SyncTables.all : [] }

  private func table(of root: Entity, links: [StoredLink]) -> StoredTable {
    let family: [Entity] = family(of: root.name)
    func columns(areExternal: Bool) -> [StoredTable.Column] {
      family.flatMap(\.attributes).filter { $0.isExternal == areExternal }.flatMap(\.allColumns).map {
        StoredTable.Column($0.name, $0.type)
      }
    }
    var all: [StoredTable.Column] = [StoredTable.Column(Names.key, .integer)]
    if family.count > 1 { all.append(StoredTable.Column(Names.entity, .text)) }
    all += columns(areExternal: false)
    all += links.filter { $0.link.kind == .ownerColumn && $0.link.table == root.table }.flatMap(\.columns)
    return StoredTable(name: root.table, kind: .models, columns: all + columns(areExternal: true))
  }
}
