/// Compares a stored catalog with a declared one, and writes down the ``SchemaChange``. It never looks at the store.
final class SchemaComparison {
  /// Starts as the stored catalog, and ends as the interim one.
  var catalog: Catalog
  let target: Migration.Target
  let mode: Migration.Mode
  let editor: TableEditor
  var keyLimit: Key
  /// Whether the program may be older than the store, and know things by the names that they had.
  let mayUndoRenames: Bool
  /// If the store has had the declared shape before, the numbers that its parts had then.
  let remembered: [PropertyName: Int]
  /// What the finishing drops.
  var removal: Removal = Removal()
  /// The checks before and after that.
  var (formerChecks, finalChecks): ([RowCheck], [RowCheck]) = ([], [])
  var result: SchemaChange

  init(from stored: Catalog, to target: Migration.Target, mode: Migration.Mode, dialect: any SQLDialect, keyLimit: Key)
  {
    catalog = stored
    (self.target, self.mode, self.keyLimit) = (target, mode, keyLimit)
    let earlier: Ledger.Shape? =
      stored.outline == target.catalog.outline ? nil : stored.ledger?.shape(of: target.catalog)
    mayUndoRenames = earlier != nil || !stored.precedes(target.catalog)
    remembered = earlier?.numbers(for: target.catalog) ?? [:]
    editor = TableEditor(stored, dialect: dialect)
    result = SchemaChange(unchanged: stored)
  }

  func change() -> SchemaChange {
    let stored: Catalog = placeEntities()
    result.refusals += target.catalog.swappedNames(in: stored).map {
      "\($0) swaps its name with another property: give one of them a third name, in a version of its own, first."
    }
    guard result.refusals.isEmpty else { return result }
    if mode.drops { chooseEntitiesToDrop() }
    changeAttributes(from: stored)
    changeRelationships(from: stored)
    for index in catalog.entities.indices where !isDeclared(catalog.entities[index]) {
      catalog.entities[index].isRetired = true
    }
    noteVersion()
    (result.interim, result.catalog) = (catalog, removal.applied(to: catalog))
    result.catalog.ledger?.stageCount += mode == .customStage ? 1 : 0

    editor.dropIndexes(except: catalog.tableIndexes)
    let wanted: [TableIndex] = result.catalog.tableIndexes
    for index in editor.missingIndexes(of: wanted) where !index.isUnique { editor.addIndex(index, canWait: true) }
    result.reshaping = editor.takeSteps()
    for check in formerChecks { editor.add(.check(check)) }
    removal.plan(from: catalog, to: result.catalog, with: editor)
    for check in finalChecks { editor.add(.check(check)) }
    for index in editor.missingIndexes(of: wanted) { editor.addIndex(index, canWait: cannotClash(in: index)) }
    result.finishing = editor.takeSteps()
    result.freesNames = editor.hasFreedNames
    return result
  }

  private func noteVersion() {
    let (stored, declared): (Catalog, Catalog) = (result.stored, target.catalog)
    // Only a stage lowers the version, or a plan would run its stages again.
    if mode == .automatic || mode == .describing,
      declared.precedes(stored) || (stored.hasDeparted && !stored.precedes(declared))
    {
      catalog.hasDeparted = stored.hasDeparted || stored.outline != declared.outline
    } else {
      (catalog.version, catalog.hasDeparted) = (declared.version, declared.hasDeparted)
    }
    var ledger: Ledger = stored.ledgerOrFirst
    ledger.featuresToWrite =
      ledger.featuresToWrite.filter { $0 != SearchWords.feature } + catalog.neededFeatures
    ledger.hasPlan = target.hasPlan ?? ledger.hasPlan
    ledger.record(
      Ledger.Shape(
        of: catalog, version: declared.version, stageCount: ledger.stageCount + (mode == .customStage ? 1 : 0)))
    catalog.ledger = ledger
  }

  /// Whether a unique index is on a new table, or has a new column that is null or different in every row.
  private func cannotClash(in index: TableIndex) -> Bool {
    editor.isNew(index.table)
      || catalog.entities.filter { $0.table == index.table }.flatMap(\.attributes).contains {
        $0.id >= result.stored.nextID && result.predecessors[$0.id] == nil && mode != .customStage
          && [.uuid, .uuidString].contains($0.initialValue?.kind) && index.columns.contains($0.columns[0].name)
      }
  }

  // MARK: - For the parts

  func index(ofEntity name: String) -> Int {
    catalog.entities.firstIndex { $0.name == name } ?? catalog.entities.count
  }

  func table(of entity: String) -> String { catalog.entities[index(ofEntity: entity)].table }

  func newID() -> Int {
    catalog.nextID += 1
    return catalog.nextID - 1
  }

  func isDeclared(_ entity: Catalog.Entity) -> Bool {
    target.catalog.entity(named: entity.name) != nil
  }

  /// A check that there are no such rows. A new table needs none.
  func requireNone(of rows: RowSet, _ subject: PropertyName, else problem: String) -> [RowCheck] {
    editor.isNew(rows.table) ? [] : [RowCheck(subject: subject, query: rows.keys(in: editor.dialect), problem: problem)]
  }

  /// The stored classes that the entity's family has, and that none of `holders` had in its own.
  func classes(newTo entity: String, besides holders: [String], in stored: Catalog) -> [String] {
    let covered = Set<String>(holders.flatMap(stored.family).map(\.name))
    return catalog.family(of: entity).filter { $0.id < result.stored.nextID && !covered.contains($0.name) }.map(\.name)
  }

  // MARK: - What a stage drops

  /// Whether a stage drops a property that its version does not continue.
  func isDropped(_ property: some CatalogProperty, of entity: Catalog.Entity) -> Bool {
    guard isDeclared(entity) else { return removal.parts.contains(entity.id) }
    return mode.drops && !property.isRetired && !isSpared(property, of: entity)
  }

  /// The container declares it, and the stage's version has nothing else of that name.
  private func isSpared(_ property: some CatalogProperty, of entity: Catalog.Entity) -> Bool {
    func has(_ catalog: Catalog?) -> Bool {
      let twin: Catalog.Entity? = catalog?.entities.first { $0.name == entity.name || $0.originalName == entity.name }
      let properties: [any CatalogProperty] =
        twin.flatMap { catalog?.lineage(of: $0.name) }?.flatMap(\.properties) ?? []
      return properties.contains { $0.name == property.name }
    }
    return has(target.spared) && !has(target.catalog)
  }

  /// What is retired or spared stays, with all that it needs: its superclasses and the targets of its links.
  private func chooseEntitiesToDrop() {
    var kept: Set<Int> = []
    var pending: [Catalog.Entity] = catalog.entities.filter { entity in
      isDeclared(entity) || entity.isRetired
        || target.spared?.entities.contains { $0.name == entity.name || $0.originalName == entity.name } == true
    }
    while let entity = pending.popLast() {
      guard kept.insert(entity.id).inserted else { continue }
      pending += catalog.lineage(of: entity.name)
      pending += entity.relationships.filter { $0.isRetired || !isDeclared(entity) || isSpared($0, of: entity) }
        .compactMap { catalog.entity(named: $0.destination) }
    }
    for entity in catalog.entities where !kept.contains(entity.id) {
      removal.parts.insert(entity.id)
      result.losses.append(.part(entity.id))
    }
  }
}
