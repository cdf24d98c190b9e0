/// The work of taking a store from one catalog to the next.
///
/// It edits the tables as it compares, and gathers what it must refuse. A refusal is thrown at the end, so that it
/// lists every difference, and the transaction takes the edits back.
final class SchemaChange {
  /// Starts as the stored catalog, and ends as the new one.
  var catalog: Catalog
  var progress: (String, Int, Int) -> Void = { _, _, _ in }
  var willDropValues: () throws -> Void = {}

  let target: Migration.Target
  let mode: Migration.Mode
  let channel: Channel
  let editor: TableEditor
  /// Work on rows, which waits until the new columns exist.
  var rowSteps: [() throws -> Void] = []
  /// Checks that wait until a custom stage has had its turn.
  var checks: [() throws -> Void] = []
  var refusals: [String] = []
  /// The entities that a stage removes, by number.
  private(set) var dropped: Set<Int> = []
  /// Whether the program may be older than the store, and know things by the names that they had.
  let mayUndoRenames: Bool

  init(from stored: Catalog, to target: Migration.Target, mode: Migration.Mode, channel: Channel) {
    catalog = stored
    self.target = target
    self.mode = mode
    self.channel = channel
    mayUndoRenames = !stored.precedes(target.catalog)
    editor = TableEditor(stored, channel: channel)
  }

  func reshape() throws {
    defer { rowSteps = [] }
    for entity in target.catalog.entities { try renameIfAsked(entity) }
    let stored: Catalog = catalog
    for entity in target.catalog.entities { place(entity) }
    try throwRefusals()
    let depths: [Int] = catalog.entities.map { catalog.lineage(of: $0.name).count }
    catalog.entities = catalog.entities.indices.sorted { depths[$0] < depths[$1] }.map { catalog.entities[$0] }
    if mode != .automatic { dropped = entitiesToDrop() }

    try changeAttributes(from: stored)
    try changeRelationships(from: stored)
    try editor.applyAdditions()
    for step in rowSteps { try step() }
    try removeUndeclaredEntities()
    catalog.version = target.catalog.version
    catalog.hasDeparted = target.catalog.hasDeparted

    let wanted = Set<String>(catalog.tableIndexes.map(\.name))
    try editor.dropIndexes { !wanted.contains($0.name) }
    for index in editor.missingIndexes(of: catalog.tableIndexes) where !index.isUnique {
      try channel.execute(index.definition(in: channel.dialect))
    }
    if mode == .customStage { try throwRefusals() }
  }

  func constrain() throws {
    defer { checks = [] }
    for check in checks { try check() }
    for index in editor.missingIndexes(of: catalog.tableIndexes) where index.isUnique {
      do {
        try channel.execute(index.definition(in: channel.dialect))
      } catch let error as StoreError where error.kind == .notUnique {
        refusals.append(
          "\(index.label) is to be unique, and some rows share a value: make them differ, or delete some, in a custom stage."
        )
      }
    }
    try throwRefusals()
  }

  private func throwRefusals() throws {
    guard !refusals.isEmpty else { return }
    throw StoreError(
      .migrationRefused,
      "The store cannot be migrated to version \(target.catalog.version), and is left as it was.\n"
        + refusals.map { "- \($0)\n" }.joined(),
      remedy: "A custom stage is a MigrationStage.custom in the SchemaMigrationPlan that the container is given.")
  }

  // MARK: - Entities

  func index(ofEntity name: String) -> Int {
    catalog.entities.firstIndex { $0.name == name } ?? catalog.entities.count
  }

  func newID() -> Int {
    catalog.nextID += 1
    return catalog.nextID - 1
  }

  private func renameIfAsked(_ declared: Catalog.Entity) throws {
    guard catalog.entity(named: declared.name) == nil,
      let stored = declared.originalName.flatMap(catalog.entity(named:))
        ?? catalog.entities.first(where: { mayUndoRenames && $0.originalName == declared.name && !isDeclared($0) })
    else { return }
    let old: String = stored.name
    if catalog.entities.contains(where: { $0.table == stored.table && $0.parent != nil }) {
      try editor.dropIndexes { $0.table == stored.table && $0.entities != nil }
      try label(rowsOf: stored.table, as: declared.name, where: "= \(old.literal)")
    }
    let table: String = stored.parent == nil ? try editor.renameTable(stored.table, like: declared.name) : stored.table
    catalog.entities = catalog.entities.map { entity in
      var entity: Catalog.Entity = entity
      if entity.name == old { (entity.name, entity.originalName) = (declared.name, nil) }
      if entity.parent == old { entity.parent = declared.name }
      if entity.table == stored.table { entity.table = table }
      for index in entity.relationships.indices {
        if entity.relationships[index].destination == old { entity.relationships[index].destination = declared.name }
        if entity.relationships[index].link.table == stored.table { entity.relationships[index].link.table = table }
      }
      return entity
    }
  }

  /// Finds the entity's table, or plans one.
  private func place(_ declared: Catalog.Entity) {
    let parent: Catalog.Entity? = declared.parent.flatMap(catalog.entity(named:))
    let index: Int = index(ofEntity: declared.name)
    if index == catalog.entities.count {
      var entity = Catalog.Entity(name: declared.name, parent: declared.parent)
      entity.id = newID()
      entity.table = parent?.table ?? editor.addEntityTable(like: declared.name)
      if let parent, !catalog.entities.contains(where: { $0.table == parent.table && $0.parent != nil }) {
        editor.addDiscriminator(to: parent.table)
        rowSteps.append { [unowned self] in try label(rowsOf: parent.table, as: parent.name, where: "IS NULL") }
      }
      catalog.entities.append(entity)
    } else if declared.parent != catalog.entities[index].parent,
      parent?.table != catalog.entities[index].table || catalog.entities[index].parent == nil
    {
      refusals.append(
        "\(declared.name) has moved to another class hierarchy: give the class a new name, and copy its models over in a custom stage."
      )
      return
    }
    catalog.entities[index].parent = declared.parent
    catalog.entities[index].originalName = declared.originalName ?? catalog.entities[index].originalName
    catalog.entities[index].isRetired = false
    catalog.entities[index].indexes = declared.indexes
  }

  private func label(rowsOf table: String, as name: String, where test: String) throws {
    let column: String = Names.entity.quoted
    try channel.execute("UPDATE \(channel.table(table)) SET \(column) = \(name.literal) WHERE \(column) \(test)")
  }

  func isDeclared(_ entity: Catalog.Entity) -> Bool {
    target.catalog.entity(named: entity.name) != nil
  }

  /// What was retired before stays so, with all that it needs: its superclasses and the targets of its links.
  private func entitiesToDrop() -> Set<Int> {
    var kept: Set<Int> = []
    var pending: [Catalog.Entity] = catalog.entities.filter { isDeclared($0) || $0.isRetired }
    while let entity = pending.popLast() {
      guard kept.insert(entity.id).inserted else { continue }
      pending += catalog.lineage(of: entity.name)
      pending += entity.relationships.filter { $0.isRetired || !isDeclared(entity) }
        .compactMap { catalog.entity(named: $0.destination) }
    }
    return Set(catalog.entities.map(\.id)).subtracting(kept)
  }

  private func removeUndeclaredEntities() throws {
    for entity in catalog.entities.reversed() where dropped.contains(entity.id) {
      if try hasRows(of: entity.name) { try willDropValues() }
      if entity.parent == nil {
        try editor.dropTable(entity.table)
      } else {
        try deleteRows(of: entity)
        for column in entity.attributes.flatMap(\.allColumns) { try editor.dropColumn(column.name, from: entity.table) }
      }
      catalog.entities.removeAll { $0.id == entity.id }
      if entity.parent != nil, catalog.entities.count(where: { $0.table == entity.table }) == 1 {
        try editor.dropIndexes { $0.table == entity.table && $0.entities != nil }
        try editor.dropColumn(Names.entity, from: entity.table)
      }
    }
    for index in catalog.entities.indices where !isDeclared(catalog.entities[index]) {
      catalog.entities[index].isRetired = true
    }
  }

  /// Deletes a subclass's rows, and the links that lead to them.
  func deleteRows(of entity: Catalog.Entity) throws {
    let rows: String = "FROM \(channel.table(entity.table)) WHERE \(Names.entity.quoted) = \(entity.name.literal)"
    let keys: String = "SELECT \(Names.key.quoted) \(rows)"
    for owner in catalog.entities {
      for relationship in owner.relationships {
        let pointsHere: Bool = catalog.entity(named: relationship.destination)?.table == entity.table
        for link in (pointsHere ? [relationship.link] : [])
          + (owner.table == entity.table ? [relationship.link.reversed] : [])
        where link.kind != .memberColumn {
          try channel.execute(channel.removal(from: link, where: link.member, isIn: keys))
        }
      }
    }
    try channel.execute("DELETE \(rows)")
  }

  // MARK: - Rows

  /// The table of an entity's rows, with the condition that picks them and those that meet `condition`.
  func rows(of name: String, where condition: String) -> (table: String, condition: String) {
    let entity: Catalog.Entity = catalog.entities[index(ofEntity: name)]
    guard entity.parent != nil else { return (entity.table, condition) }
    let names: String = catalog.family(of: name).map(\.name.literal).joined(separator: ", ")
    return (entity.table, "\(Names.entity.quoted) IN (\(names)) AND \(condition)")
  }

  func hasRows(of name: String, where condition: String = "TRUE") throws -> Bool {
    let (table, condition): (String, String) = rows(of: name, where: condition)
    return try !editor.isNew(table) && exists("SELECT 1 FROM \(channel.table(table)) WHERE \(condition)")
  }

  func exists(_ query: String) throws -> Bool {
    try !channel.integers(query + " LIMIT 1").isEmpty
  }

  /// Whether stored classes have become subclasses of the entity, so that their rows lack its properties.
  func hasAdopted(_ name: String, since stored: Catalog) -> Bool {
    let before = Set<Int>(stored.family(of: name).map(\.id))
    return catalog.family(of: name).contains { $0.id < stored.nextID && !before.contains($0.id) }
  }
}
