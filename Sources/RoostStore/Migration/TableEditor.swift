/// Changes tables, and keeps track of their names. Additions are gathered, so that a new table is one statement.
///
/// No column is NOT NULL and no table is ever rebuilt: a change touches only the columns that it is about.
final class TableEditor {
  private struct Additions {
    let table: String
    /// Set for a table that does not exist yet.
    var creation: (constraint: String?, options: String)?
    var columns: [String] = []
  }

  private let channel: Channel
  /// The lower-case names of each table's columns.
  private var columns: [String: Set<String>] = [:]
  private var indexes: [TableIndex]
  private var additions: [Additions] = []

  init(_ catalog: Catalog, channel: Channel) {
    self.channel = channel
    indexes = catalog.tableIndexes
    for entity in catalog.entities {
      columns[entity.table, default: []].formUnion(entity.attributes.flatMap(\.allColumns).map { $0.name.lowercased() })
      for link in entity.relationships.map(\.link) {
        let names: [String] = [link.owner, link.member, link.position, link.inversePosition].compactMap { $0 }
        columns[link.table, default: []].formUnion(names.map { $0.lowercased() })
      }
    }
  }

  /// Whether the table is still to be created, and so has no rows.
  func isNew(_ table: String) -> Bool {
    additions.contains { $0.table == table && $0.creation != nil }
  }

  func addEntityTable(like name: String) -> String {
    addTable(like: name, columns: ["\(Names.key.quoted) \(integer) PRIMARY KEY"], constraint: nil, options: "")
  }

  func addJoinTable(like name: String, owners: String, members: String, isOrderedBothWays: Bool) -> String {
    let positions: [String] = [Names.memberPosition] + (isOrderedBothWays ? [Names.ownerPosition] : [])
    let keys: [String] = [(Names.ownerKey, owners), (Names.memberKey, members)].map {
      "\($0.quoted) \(integer) NOT NULL\(channel.dialect.reference(to: $1))"
    }
    return addTable(
      like: name, columns: keys + positions.map { "\($0.quoted) \(integer)" },
      constraint: "PRIMARY KEY (\(Names.ownerKey.quoted), \(Names.memberKey.quoted))",
      options: channel.dialect.joinTableOptions)
  }

  func addDiscriminator(to table: String) {
    add("\(Names.entity.quoted) \(channel.dialect.columnType(.text))", to: table)
  }

  func addColumn(like name: String, type: ScalarType, to table: String, referencing target: String? = nil) -> String {
    let column: String = claim(name, in: table)
    add("\(column.quoted) \(channel.dialect.columnType(type))\(target.map(channel.dialect.reference) ?? "")", to: table)
    return column
  }

  func applyAdditions() throws {
    for addition in additions {
      if let (constraint, options) = addition.creation {
        let parts: String = (addition.columns + [constraint].compactMap { $0 }).joined(separator: ", ")
        try channel.execute("CREATE TABLE \(channel.table(addition.table)) (\(parts))\(options)")
      } else {
        for column in addition.columns {
          try channel.execute("ALTER TABLE \(channel.table(addition.table)) ADD COLUMN \(column)")
        }
      }
    }
    additions = []
  }

  func renameTable(_ table: String, like name: String) throws -> String {
    try dropIndexes { $0.table == table }
    let renamed: String = unusedTableName(like: name)
    columns[renamed] = columns.removeValue(forKey: table)
    try channel.execute("ALTER TABLE \(channel.table(table)) RENAME TO \(renamed.quoted)")
    return renamed
  }

  func renameColumn(_ column: String, in table: String, like name: String) throws -> String {
    try release(column, in: table)
    let renamed: String = claim(name, in: table)
    if renamed != column {
      try channel.execute("ALTER TABLE \(channel.table(table)) RENAME COLUMN \(column.quoted) TO \(renamed.quoted)")
    }
    return renamed
  }

  func dropTable(_ table: String) throws {
    indexes.removeAll { $0.table == table }
    columns[table] = nil
    try channel.execute("DROP TABLE \(channel.table(table))")
  }

  func dropColumn(_ column: String, from table: String) throws {
    guard columns[table] != nil else { return }
    try release(column, in: table)
    try channel.execute("ALTER TABLE \(channel.table(table)) DROP COLUMN \(column.quoted)")
  }

  func dropIndexes(where isUnwanted: (TableIndex) -> Bool) throws {
    for index in indexes where isUnwanted(index) {
      try channel.execute("DROP INDEX IF EXISTS \(channel.table(index.name))")
    }
    indexes.removeAll(where: isUnwanted)
  }

  func missingIndexes(of wanted: [TableIndex]) -> [TableIndex] {
    let present = Set<String>(indexes.map(\.name))
    return wanted.filter { !present.contains($0.name) }
  }

  private var integer: String { channel.dialect.columnType(.integer) }

  private func unusedTableName(like name: String) -> String {
    Names.unused(like: name, taken: Set(columns.keys.map { $0.lowercased() }))
  }

  private func addTable(like name: String, columns definitions: [String], constraint: String?, options: String)
    -> String
  {
    let table: String = unusedTableName(like: name)
    columns[table] = []
    additions.append(Additions(table: table, creation: (constraint, options), columns: definitions))
    return table
  }

  private func add(_ definition: String, to table: String) {
    if let index = additions.lastIndex(where: { $0.table == table }) {
      additions[index].columns.append(definition)
    } else {
      additions.append(Additions(table: table, columns: [definition]))
    }
  }

  private func claim(_ name: String, in table: String) -> String {
    let column: String = Names.unused(like: name, taken: columns[table] ?? [])
    columns[table, default: []].insert(column.lowercased())
    return column
  }

  /// An index is named after its columns, so it goes with any change to them.
  private func release(_ column: String, in table: String) throws {
    try dropIndexes { $0.table == table && $0.columns.contains(column) }
    columns[table]?.remove(column.lowercased())
  }
}
