import Foundation
import RoostStore

/// The inside of a context: its instances, and the parts that work on them.
///
/// Models hold it, so that they can still load their relationships when the context is gone.
final class Session {
  let core: ContainerCore
  let schema: BoundSchema
  /// By ``EntityBinding/storeIndex``.
  let stores: [StoreAccess]
  let failures: Failures
  let changes: PendingChanges
  let announcer: Announcer = Announcer()
  let queue: ContextQueue = ContextQueue()
  let trimmer: Trimmer = Trimmer()
  private(set) lazy var cascades: Cascades = Cascades(in: self)
  private(set) lazy var writer: Writer = Writer(for: self)
  @exclusivity(unchecked) var settings: ContextSettings = ContextSettings()
  @exclusivity(unchecked) var undo: UndoRecorder?
  @exclusivity(unchecked) private(set) var check: ContextCheck?
  /// By ``EntityBinding/table``, each made when first used.
  @exclusivity(unchecked) private(set) var tables: [SessionTable?]
  /// Whether the context is gone.
  @exclusivity(unchecked) private(set) var isOrphaned: Bool = false
  /// Whether one of its models has been linked to a model that is not its own, which no inverse then shows.
  private(set) var hasOutsideLinks: Bool = false

  /// - Parameter failures: Another session's, if this one works on its behalf.
  init(core: ContainerCore, failures: Failures? = nil) {
    self.core = core
    self.failures = failures ?? Failures(handler: core.settings.withLock { $0.errorHandler })
    schema = core.bound
    stores = zip(schema.stores, schema.replicas).map(StoreAccess.init)
    tables = Array(repeating: nil, count: schema.tables.count)
    changes = PendingChanges(schema: schema, failures: self.failures)
    check = core.checker.map { ContextCheck($0, for: self) }
  }

  // MARK: - Instances

  @inline(__always) func table(_ index: Int) -> SessionTable {
    tables[index] ?? addTable(index)
  }

  func table(of instance: Instance) -> SessionTable { table(binding(of: instance).table) }

  private func addTable(_ index: Int) -> SessionTable {
    let table = SessionTable(root: schema.tables[index], family: schema.family(of: schema.tables[index].type))
    if isOrphaned { table.instances.weaken() }
    tables[index] = table
    return table
  }

  var usedTables: [SessionTable] { tables.compactMap { $0 } }
  var registeredCount: Int { tables.reduce(0) { $0 + ($1?.instances.count ?? 0) } }

  func holdsInstances(of store: Int) -> Bool {
    tables.contains { $0?.root.storeIndex == store && $0?.instances.count != 0 }
  }

  /// Those of a history group's rows that are loaded.
  func instances(in group: ChangeGroup, of store: Int) -> [Instance] {
    guard let binding = schema.binding(ofEntity: group.entity, store: store), let table = tables[binding.table],
      table.instances.count > 0
    else { return [] }
    return group.keys.compactMap(table.instance(for:)).filter { $0.type === binding.type }
  }

  /// Only for a model that has a row, or is known to be in the schema.
  @inline(__always) func binding(of instance: Instance) -> EntityBinding {
    guard let binding = schema.binding(of: instance.type) else {
      preconditionFailure("\(instance.type.name) is not in the container's schema.")
    }
    return binding
  }

  /// Runs a query, and returns the head that its rows reflect.
  @discardableResult
  func read(_ query: Query, _ arguments: [Value], in store: Int, body: (Row) throws -> Void) throws -> Head {
    do {
      return try queue.loading { try stores[store].reader.read(query, arguments, body: body) }
    } catch let error as StoreError where error.kind == .editedInSQL {
      try refreshAfterOutsideEdit(in: store)
      throw StoreError(.queryTooComplex, error.cause, remedy: error.remedy)
    } catch let error as StoreError where error.kind != .queryTooComplex {
      throw schema.translate(error, store: store)
    }
  }

  // MARK: - Operations

  /// Every public operation runs inside this.
  @inline(__always) func using<Result>(_ body: () throws -> Result) rethrows -> Result { try queue.using(body) }

  /// The same for an operation that may change several models, and is undone as one.
  @inline(__always) func changing(_ body: () -> Void) {
    using { if let undo { undo.grouping(body) } else { body() } }
  }

  /// Runs `body`, in which the session changes models by itself, as in a save or a refresh. That is no step to undo
  /// and no reason to autosave, and observers hear of it only afterwards.
  func adjusting<Result>(_ body: () throws -> Result) rethrows -> Result {
    try announcer.postponing { try queue.handingControl(to: .adjustment, body) }
  }

  // MARK: - Changes

  /// Called before each change to a property.
  func willChange(_ property: Property, of instance: Instance) {
    guard !isOrphaned else { return reportLostEdit(to: property, of: instance) }
    queue.editing(isFirst: changes.isEmpty) {
      undo?.willChange(property, of: instance)
      didChange(instance.type, property)
      changes.noteEdit(of: property, in: instance)
    }
  }

  /// Called for each change, with no property for an insertion or a deletion.
  @inline(__always) func didChange(_ type: ModelType, _ property: Property?) {
    announcer.tellWatchers(of: type, property)
    queue.noteChange()
  }

  /// Inserts a model and all that it reaches.
  ///
  /// - Parameter identity: That of the deleted row which `root` is to become again, if any.
  func insert(_ root: Instance, as identity: FormerIdentity? = nil) {
    guard !isOrphaned else { return }
    check?.willInsert(root)
    admit(root, as: identity)
    var reached: [Instance] = []
    var next: Int = 0
    var current: Instance = root
    while true {
      for relationship in current.type.relationships {
        current.replaceNilByEmpty(in: relationship)
        current.forEachLoadedLink(relationship) { target in
          if target.status == .removed { changes.noteLinkToRemovedModel() }
          guard target.status == .unmanaged else { return }
          admit(target, as: nil)
          reached.append(target)
        }
      }
      guard next < reached.count else { return }
      current = reached[next]
      next += 1
    }
  }

  @inline(__always) private func admit(_ instance: Instance, as identity: FormerIdentity?) {
    instance.becomeInserted(in: self, as: identity)
    changes.noteInsertion(of: instance)
    undo?.didInsert(instance)
    didChange(instance.type, nil)
  }

  /// Inserts a model whose row has been deleted.
  func reinsert(_ instance: Instance, as identity: FormerIdentity?) {
    // A value that it never loaded has gone with the row, which must not pass unnoticed.
    for attribute in instance.type.attributes { _ = attribute.canBeRead(in: instance) }
    let required: [(relationship: RelationshipProperty, target: Instance)] = instance.takeRemainingTargets()
    insert(instance, as: identity)
    for (relationship, target) in required where target.status != .removed {
      instance.setTarget(target, of: relationship)
    }
  }

  func noteLink(toOutsider other: Instance) {
    hasOutsideLinks = true
    if other.status == .removed { changes.noteLinkToRemovedModel() }
  }

  /// Called once a save has stored the pending changes, or a rollback has dropped them.
  func didClearChanges() {
    cascades.reset()
    undo?.didClearChanges()
    queue.cancelAutosave()
  }

  // MARK: - The context's end

  /// Called when the context goes. Models that are still held keep their attributes, and can load their relationships.
  func orphan() {
    undo = nil
    var detached = DetachedModels([])
    if !changes.isEmpty {
      let names: String = Set(changes.models.map(\.type.name)).sorted().joined(separator: ", ")
      failures.handler(
        SwiftDataError.unsavedChanges.because(
          "A context ended with unsaved changes to \(names).",
          remedy: "Call save() to keep them, or rollback() to say that they are not wanted."))
      // Links that were never saved cannot turn back into keys, and would keep their two ends alive for ever.
      detached = Rollback(session: self).discardChanges(where: \.isRelationship)
    }
    check?.willEnd()
    isOrphaned = true
    queue.end()
    trimmer.holdWeakly(in: self)
    detached.release()
  }

  /// Says so once for each model.
  private func reportLostEdit(to property: Property, of instance: Instance) {
    let isFirst: Bool = instance.extras.edits.isEmpty
    instance.recordEdit(of: property)
    guard isFirst else { return }
    failures.handler(
      SwiftDataError.unsavedChanges.because(
        "\(property.label) was changed after its context had gone, so nothing will save it.",
        remedy: "Hold the ModelContext for as long as its models are edited.", models: [instance.identifier]))
  }
}

/// What a program sets on a context.
struct ContextSettings {
  var author: String?
  var conflictPolicy: ModelContext.ConflictPolicy = []
  lazy var editingID: UUID = UUID()
}
