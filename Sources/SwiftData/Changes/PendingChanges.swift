import RoostStore

/// What a model's context has yet to save about it. Only ``PendingChanges`` sets it.
struct PendingMark {
  /// Whether it is among the pending models.
  fileprivate(set) var isPending: Bool = false
  fileprivate(set) var isDeleted: Bool = false
  /// Whether it is deleted only because a cascade reached it.
  fileprivate(set) var isCascaded: Bool = false
}

/// The pending models of one class hierarchy.
final class PendingTable {
  let root: EntityBinding
  /// The inserted, edited and deleted models, in the order in which they became so.
  @exclusivity(unchecked) fileprivate(set) var models: [Instance] = []
  /// How many of them have a row.
  @exclusivity(unchecked) fileprivate(set) var savedCount: Int = 0
  /// The inserted models that undo has brought back, by the keys that they get again.
  fileprivate(set) var returning: [Key: Instance] = [:]
  fileprivate var indexes: [PendingIndex] = []
  private var sifted: (saved: [Instance], count: Int) = ([], 0)

  fileprivate init(root: EntityBinding) {
    self.root = root
  }

  var hasInsertions: Bool { models.count > savedCount }

  /// Those that have a row, without a pass over all of the others.
  var saved: [Instance] {
    if sifted.saved.count < savedCount { sifted.saved += models[sifted.count...].filter { $0.status == .saved } }
    sifted.count = models.count
    return sifted.saved
  }
}

/// A context's unsaved changes. All that is derived from them is kept here, so that no change can miss a part of it.
final class PendingChanges {
  private let schema: BoundSchema
  private let failures: Failures
  let totals: RunningTotals = RunningTotals()
  /// By ``EntityBinding/table``; nil where there is no change.
  @exclusivity(unchecked) private var tables: [PendingTable?]
  /// Inserted models whose classes are not in the schema.
  private(set) var outsideSchema: [Instance] = []
  @exclusivity(unchecked) private(set) var isEmpty: Bool = true
  /// Whether a pending model may be deleted, or lead to a model that is gone.
  @exclusivity(unchecked) private(set) var hasDeletions: Bool = false
  /// Whether one may lead to a model whose row had been deleted before it was linked.
  private(set) var hasLinksToRemovedModels: Bool = false
  /// False while all changes are edits to attributes of saved models, which spares a save several passes.
  @exclusivity(unchecked) private(set) var needsFullPlan: Bool = false
  /// Whether there is any ``PendingIndex`` or running total to keep up.
  @exclusivity(unchecked) private var hasLookups: Bool = false
  /// The ``RemoteChanges/now`` of the last rollback, which ends every conflict before it.
  private(set) var lastRollback: Int = 0

  init(schema: BoundSchema, failures: Failures) {
    self.schema = schema
    self.failures = failures
    tables = Array(repeating: nil, count: schema.tables.count)
  }

  func table(_ index: Int) -> PendingTable? { tables[index] }
  var changedTables: [PendingTable] { tables.compactMap { $0 } }
  var models: [Instance] { changedTables.flatMap(\.models) + outsideSchema }
  var savedCount: Int { isEmpty ? 0 : tables.reduce(0) { $0 + ($1?.savedCount ?? 0) } }

  func tables(in store: Int) -> [PendingTable] { tables.compactMap { $0?.root.storeIndex == store ? $0 : nil } }

  // MARK: - Adding

  @inline(__always) func noteInsertion(of instance: Instance) {
    needsFullPlan = true
    add(instance)
  }

  /// Call it before the property changes.
  @inline(__always) func noteEdit(of property: Property, in instance: Instance) {
    if property.isRelationship { needsFullPlan = true }
    if instance.status == .saved {
      instance.recordEdit(of: property)
      add(instance)
    }
    if hasLookups { outdateLookups(by: property, of: instance) }
  }

  func noteDeletion(of instance: Instance, byCascade: Bool) {
    (instance.state.pointee.mark.isDeleted, instance.state.pointee.mark.isCascaded) = (true, byCascade)
    (hasDeletions, needsFullPlan) = (true, true)
    add(instance)
    if hasLookups { totals.removeAll() }
  }

  /// The model stays pending, with whatever else has changed.
  func takeBackDeletion(of instance: Instance) {
    (instance.state.pointee.mark.isDeleted, instance.state.pointee.mark.isCascaded) = (false, false)
    totals.removeAll()
  }

  func noteLinkToRemovedModel() {
    (hasDeletions, hasLinksToRemovedModels) = (true, true)
  }

  /// Makes a model pending again as it was, once its status and its links are.
  func reinstate(_ instance: Instance, as mark: PendingMark) {
    needsFullPlan = true
    add(instance)
    if mark.isDeleted { noteDeletion(of: instance, byCascade: mark.isCascaded) }
    for relationship in instance.type.relationships {
      instance.forEachLoadedLink(relationship) { if $0.status == .removed { noteLinkToRemovedModel() } }
    }
  }

  @inline(__always) private func add(_ instance: Instance) {
    guard !instance.isPending else { return }
    instance.state.pointee.mark.isPending = true
    if isEmpty { setEmpty(false) }
    guard let index = schema.binding(of: instance.type)?.table else { return outsideSchema.append(instance) }
    let table: PendingTable = tables[index] ?? addTable(index)
    table.models.append(instance)
    if instance.status == .saved {
      table.savedCount += 1
    } else if instance.rowKey != 0 {
      table.returning[instance.rowKey] = instance
    }
  }

  private func addTable(_ index: Int) -> PendingTable {
    let table = PendingTable(root: schema.tables[index])
    tables[index] = table
    return table
  }

  // MARK: - Removing

  /// Takes out the models that have left the context, and counts anew those that have gained a row.
  func reviewStatuses() {
    let earlier: [Instance] = changedTables.flatMap(\.models)
    removeTables()
    for instance in earlier {
      guard instance.session != nil else {
        instance.state.pointee.mark = PendingMark()
        instance.removeAllEdits()
        continue
      }
      instance.state.pointee.mark.isPending = false
      add(instance)
    }
    if outsideSchema.isEmpty, changedTables.isEmpty { removeAll { _, _ in } }
  }

  /// Leaves no change. `body` gets each model with the mark that it had, and is left to deal with its edits.
  @inline(__always) func removeAll(_ body: (Instance, PendingMark) -> Void) {
    var lists: [[Instance]] = tables.compactMap { $0?.models }
    if !outsideSchema.isEmpty { lists.append(outsideSchema) }
    removeTables()
    (outsideSchema, needsFullPlan, hasDeletions, hasLinksToRemovedModels) = ([], false, false, false)
    if !isEmpty { setEmpty(true) }
    for list in lists {
      for instance in list { body(instance, exchange(&instance.state.pointee.mark, with: PendingMark())) }
    }
  }

  func noteRollback() {
    lastRollback = RemoteChanges.now
  }

  private func removeTables() {
    for index in tables.indices { tables[index] = nil }
    if hasLookups { totals.removeAll() }
    hasLookups = false
  }

  private func setEmpty(_ value: Bool) {
    isEmpty = value
    renewExitReport()
  }

  /// Has the present error handler told if the process ends before the changes are saved.
  func renewExitReport() {
    ProcessExit.setHandler(isEmpty ? nil : failures.handler, for: ObjectIdentifier(self))
  }

  // MARK: - Lookups

  /// The table's models that may have these values in these columns.
  func models(in table: PendingTable, with values: [Value], at columns: [PendingIndex.Column]) -> [Instance] {
    let known: PendingIndex? = table.indexes.first { $0.columns == columns }
    let index: PendingIndex = known ?? PendingIndex(columns: columns)
    if known == nil { table.indexes.append(index) }
    hasLookups = true
    return index.models(with: values, among: table.models)
  }

  func keep(_ total: RunningTotals.Total) {
    totals.add(total)
    hasLookups = true
  }

  /// For a property that takes the value which someone else has saved.
  func noteRefresh(of property: Property, in instance: Instance) {
    if hasLookups { outdateLookups(by: property, of: instance) }
  }

  private func outdateLookups(by property: Property, of instance: Instance) {
    totals.willChange(property, of: instance)
    guard let table = schema.binding(of: instance.type).flatMap({ tables[$0.table] }) else { return }
    for index in table.indexes { index.willChange(property, of: instance) }
  }
}
