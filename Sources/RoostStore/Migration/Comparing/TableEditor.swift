/// Writes down the steps that change tables, and keeps track of their names. Additions are gathered, so that a new table is one statement.
///
/// No column is NOT NULL and no table is ever rebuilt: a change touches only the columns that it is about.
final class TableEditor {
  private struct Additions {
    let table: String
    /// Set for a table that does not exist yet.
    var creation: (constraint: String?, options: String)?
    var columns: [String] = []
  }

  let dialect: any SQLDialect
  /// Whether a table or a column has been renamed or dropped.
  private(set) var hasFreedNames: Bool = false
  /// The lower-case names of each table's columns.
  private var columns: [String: Set<String>] = [:]
  private var indexes: [TableIndex]
  private var additions: [Additions] = []
  private var newTables: Set<String> = []
  private var steps: [MigrationStep] = []

  init(_ catalog: Catalog, dialect: any SQLDialect) {
    self.dialect = dialect
    indexes = catalog.tableIndexes
    for entity in catalog.entities {
      columns[entity.table, default: []].formUnion(entity.attributes.flatMap(\.allColumns).map { $0.name.lowercased() })
      for link in entity.relationships.map(\.link) {
        let names: [String] = [link.owner, link.member, link.position, link.inversePosition].compactMap { $0 }
        columns[link.table, default: []].formUnion(names.map { $0.lowercased() })
      }
    }
  }

  func add(_ step: MigrationStep) {
    if case .rewrite(let rewrite) = step, rewrite.attribute.derivedColumns.contains(where: { $0.role == .words }) {
      dropSearchIndexes(of: rewrite.rows.table)
    }
    applyAdditions()
    steps.append(step)
  }

  func run(_ sql: String) {
    add(.statement(sql))
  }

  func takeSteps() -> [MigrationStep] {
    applyAdditions()
    return exchange(&steps, with: [])
  }

  /// Whether the table is one that the steps create, and so has no rows.
  func isNew(_ table: String) -> Bool { newTables.contains(table) }

  /// It touches no table of a model, and so need not wait for the additions.
  func raiseCounter(_ id: Int, to next: Key) {
    steps.append(.statement(Reservations.raising(String(id), to: String(next), in: dialect)))
  }

  func addEntityTable(like name: String) -> String {
    addTable(like: name, columns: ["\(Names.key.quoted) \(integer) PRIMARY KEY"], constraint: nil, options: "")
  }

  func addJoinTable(like name: String, owners: String, members: String, isOrderedBothWays: Bool) -> String {
    let positions: [String] = [Names.memberPosition] + (isOrderedBothWays ? [Names.ownerPosition] : [])
    let keys: [String] = [(Names.ownerKey, owners), (Names.memberKey, members)].map {
      "\($0.quoted) \(integer) NOT NULL\(dialect.reference(to: $1))"
    }
    return addTable(
      like: name, columns: keys + positions.map { "\($0.quoted) \(integer)" },
      constraint: "PRIMARY KEY (\(Names.ownerKey.quoted), \(Names.memberKey.quoted))",
      options: dialect.joinTableOptions)
  }

  /// - Parameter name: The class of the rows that are there.
  func addDiscriminator(to table: String, holding name: String) {
    let definition: String = "\(Names.entity.quoted) \(dialect.columnType(.text))"
    if !isNew(table),
      let statements = dialect.addition(ofColumn: definition, named: Names.entity, holding: name.literal, to: table)
    {
      return statements.forEach(run)
    }
    add(definition, to: table)
    if !isNew(table) { run("UPDATE \(dialect.table(table)) SET \(Names.entity.quoted) = \(name.literal)") }
  }

  func addColumn(like name: String, type: ScalarType, to table: String, referencing target: String? = nil) -> String {
    let column: String = claim(name, in: table)
    add("\(column.quoted) \(dialect.columnType(type))\(target.map(dialect.reference) ?? "")", to: table)
    return column
  }

  private func applyAdditions() {
    for addition in exchange(&additions, with: []) {
      if let (constraint, options) = addition.creation {
        let parts: String = (addition.columns + [constraint].compactMap { $0 }).joined(separator: ", ")
        run("CREATE TABLE \(dialect.table(addition.table)) (\(parts))\(options)")
      } else {
        for column in addition.columns {
          run("ALTER TABLE \(dialect.table(addition.table)) ADD COLUMN \(column)")
        }
      }
    }
  }

  func renameTable(_ table: String, like name: String) -> String {
    hasFreedNames = true
    dropIndexes { $0.table == table }
    let renamed: String = unusedTableName(like: name)
    columns[renamed] = columns.removeValue(forKey: table)
    run("ALTER TABLE \(dialect.table(table)) RENAME TO \(renamed.quoted)")
    return renamed
  }

  func renameColumn(_ column: String, in table: String, like name: String) -> String {
    release(column, in: table)
    let renamed: String = claim(name, in: table)
    if renamed != column {
      run("ALTER TABLE \(dialect.table(table)) RENAME COLUMN \(column.quoted) TO \(renamed.quoted)")
    }
    return renamed
  }

  func dropTable(_ table: String) {
    hasFreedNames = true
    dropSearchIndexes(of: table)
    indexes.removeAll { $0.table == table }
    columns[table] = nil
    run("DROP TABLE \(dialect.table(table))")
  }

  func dropColumn(_ column: String, from table: String) {
    guard columns[table] != nil else { return }
    release(column, in: table)
    run("ALTER TABLE \(dialect.table(table)) DROP COLUMN \(column.quoted)")
  }

  func dropIndexes(where isUnwanted: (TableIndex) -> Bool) {
    for index in indexes where isUnwanted(index) {
      run(index.removal(in: dialect))
    }
    indexes.removeAll(where: isUnwanted)
  }

  /// Call it before any step that changes the table's words, if the database would not tell its indexes of that.
  func dropSearchIndexes(of table: String) {
    if dialect.search.upkeep != nil { dropIndexes { $0.kind == .search && $0.table == table } }
  }

  func dropIndexes(except wanted: [TableIndex]) {
    let names = Set<String>(wanted.map(\.name))
    dropIndexes { !names.contains($0.name) }
  }

  func addIndex(_ index: TableIndex, canWait: Bool) {
    indexes.append(index)
    guard isNew(index.table), !index.isUnique else { return add(.index(index, canWait: canWait)) }
    index.creation(in: dialect).forEach(run)
  }

  func missingIndexes(of wanted: [TableIndex]) -> [TableIndex] {
    let present = Set<String>(indexes.map(\.name))
    return wanted.filter { !present.contains($0.name) }
  }

  private var integer: String { dialect.columnType(.integer) }

  private func unusedTableName(like name: String) -> String {
    Names.unused(like: name, taken: Set(columns.keys.map { $0.lowercased() }))
  }

  private func addTable(like name: String, columns definitions: [String], constraint: String?, options: String)
    -> String
  {
    let table: String = unusedTableName(like: name)
    columns[table] = []
    newTables.insert(table)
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
  private func release(_ column: String, in table: String) {
    hasFreedNames = true
    dropIndexes { $0.table == table && $0.columns.contains(column) }
    columns[table]?.remove(column.lowercased())
  }
}
