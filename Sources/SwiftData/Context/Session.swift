import Foundation
import RoostStore

/// The inside of a context. Models hold it, so that they can still load their relationships when the context is gone.
final class Session {
  /// The session's standing with one store.
  struct StoreState {
    let store: any Store
    /// Up to where the loaded instances reflect the store's history.
    var head: Head = Head()
    /// Set while a transaction or a migration is open. Reads and saves then go through it.
    var transaction: (any StoreTransaction)?

    var reader: any StoreReader { transaction ?? store }
  }

  struct Watcher {
    weak var query: LiveQuery?
  }

  let core: ContainerCore
  let schema: BoundSchema
  weak var context: ModelContext?
  var stores: [StoreState]
  /// By ``EntityBinding/table``, each made when first used.
  private(set) var tables: [SessionTable?]
  /// Inserted models whose classes are not in the schema.
  var strays: [Instance] = []
  var hasChanges: Bool = false {
    didSet { if hasChanges != oldValue { (hasChanges ? UnsavedChanges.begin : UnsavedChanges.end)(self) } }
  }
  var hasDeletions: Bool = false
  /// False while all changes are uncontested edits to attributes of saved models, which spares a save several passes.
  var needsFullPlan: Bool = false
  /// Whether any table has a ``PendingIndex`` to keep up.
  var hasPendingIndexes: Bool = false
  /// No fewer than the pending models that have rows.
  var savedPendingCount: Int = 0
  var cascades: Cascades = Cascades()
  /// The tables that a relationship's cascade may reach.
  var cascadeReach: [ObjectIdentifier: Set<Int>] = [:]
  /// Makes saves throw until a rollback, because the models may not show what is stored.
  var failure: (any Error)?
  /// The saves of the pending changes that may have been committed.
  var doubts: [DoubtfulSave] = []
  /// Rises with each change to a model.
  var changeCount: Int = 0
  /// Set inside `transaction`, to undo what its saves do to instances.
  var journal: Journal?
  /// Set while the write lock is held, under which no observer runs.
  var postponed: [(instance: Instance, property: Property)]?
  var trimThreshold: Int = Session.smallestTrimThreshold
  /// Whether the context is gone.
  var isOrphaned: Bool = false
  /// Whether one of its models has been linked to a model that is not its own, which no inverse then shows.
  var hasOutsideLinks: Bool = false
  /// A migration stage may meet rows in which a new, required property has no value yet.
  var isMigrating: Bool = false
  var errorHandler: @Sendable (any Error) -> Void {
    didSet { if hasChanges { UnsavedChanges.begin(in: self) } }
  }
  var author: String?
  lazy var editingID: UUID = UUID()
  /// Whether the write that is under way is a plain save, and not a block or a batch.
  var isSaving: Bool = false
  /// What custom stores gave for their last saves, by their identifiers.
  var customTokens: [String: any HistoryToken] = [:]
  /// What went wrong after a custom store had saved, to be reported under no lock.
  var lateFailure: (any Error)?
  var conflictPolicy: ModelContext.ConflictPolicy = []
  var undo: UndoRecorder?
  var watchers: [Watcher] = []
  var autosaves: Bool = false
  var isAutosaveScheduled: Bool = false
  /// How many public operations are under way, one inside another.
  var useDepth: Int = 0
  var isOnMainQueue: Bool = false
  /// Set while the context is on the process's first thread, which runs no queue but the main one.
  var mainThread: pthread_t?
  var hasExecutor: Bool = false
  lazy var mailbox: Mailbox = Mailbox(for: context)
  let threadCheck: ThreadCheck = ThreadCheck()

  static let smallestTrimThreshold: Int = 10_000

  init(core: ContainerCore) {
    self.core = core
    schema = core.bound
    stores = schema.stores.map { StoreState(store: $0) }
    tables = Array(repeating: nil, count: schema.tables.count)
    errorHandler = core.settings.withLock { $0.errorHandler }
    for case (let index, let replica?) in schema.replicas.enumerated() {
      stores[index] = StoreState(store: ReplicaStore(replica, for: self))
    }
  }

  @inline(__always) func table(_ index: Int) -> SessionTable {
    tables[index] ?? addTable(index)
  }

  private func addTable(_ index: Int) -> SessionTable {
    let table: SessionTable = SessionTable(
      root: schema.tables[index], family: schema.family(of: schema.tables[index].type))
    tables[index] = table
    return table
  }

  var usedTables: [SessionTable] { tables.compactMap { $0 } }
  var pending: [Instance] { usedTables.flatMap(\.pending) + strays }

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
    if isOnMainQueue { noteQueue() }
    do {
      return try stores[store].reader.read(query, arguments, body: body)
    } catch let error as StoreError where error.kind != .queryTooComplex {
      throw schema.translate(error, store: store)
    }
  }

  // MARK: - Changes

  /// Notes a property's stored value before its first change.
  func willChange(_ property: Property, of instance: Instance) {
    guard !isOrphaned else { return noteEdit(of: property, in: instance) }
    if isOnMainQueue || !hasChanges { noteQueue() }
    #if DEBUG
      threadCheck.enter()
      defer { threadCheck.leave() }
    #endif
    undo?.willChange(property, of: instance)
    didChange(instance.type, property)
    if property.isRelationship {
      needsFullPlan = true
      if instance.isDeleted { cascades.canBeRetraced = false }
    }
    if instance.status == .saved {
      noteEdit(of: property, in: instance)
      markPending(instance)
    }
    guard hasPendingIndexes, let index = schema.binding(of: instance.type)?.table, let table = tables[index] else {
      return
    }
    for index in table.indexes { index.willChange(property, of: instance) }
  }

  func noteEdit(of property: Property, in instance: Instance) {
    let extras: Extras = instance.extras
    if !extras.edits.contains(property) { extras.edits.append(Edit(property, of: instance)) }
  }

  @inline(__always) func markPending(_ instance: Instance) {
    guard !instance.isPending else { return }
    instance.state.pointee.isPending = true
    if !hasChanges { hasChanges = true }
    if instance.status == .saved { savedPendingCount += 1 } else { needsFullPlan = true }
    if let binding = schema.binding(of: instance.type) {
      let table: SessionTable = table(binding.table)
      table.pending.append(instance)
      if instance.status == .saved { table.hasEdits = true }
    } else {
      strays.append(instance)
    }
  }

  /// Inserts a model and all that it reaches.
  func insert(_ root: Instance) {
    guard !isOrphaned else { return }
    admit(root)
    var reached: [Instance] = []
    var next: Int = 0
    var current: Instance = root
    while true {
      for relationship in current.type.relationships {
        // Once in a context, an optional to-many reads as empty and not as nil.
        if relationship.kind == .toMany, relationship.isOptional, !relationship.isCached(in: current) {
          current.announce(relationship)
          relationship.clear(in: current)
        }
        current.forEachLoadedLink(relationship) { target in
          guard target.status == .unmanaged else { return }
          admit(target)
          reached.append(target)
        }
      }
      guard next < reached.count else { return }
      current = reached[next]
      next += 1
    }
  }

  @inline(__always) private func admit(_ instance: Instance) {
    instance.state.pointee.extras?.afterlife = nil
    instance.become(.inserted, in: self)
    markPending(instance)
    undo?.didInsert(instance)
    didChange(instance.type, nil)
  }

  func clearPending() {
    for table in tables { table?.clearPending() }
    (needsFullPlan, hasPendingIndexes, savedPendingCount) = (false, false, 0)
    (strays, cascades, hasChanges, hasDeletions) = ([], Cascades(), false, false)
  }

  // MARK: - Failures and observers

  /// For what cannot throw.
  func report(_ error: any Error) {
    let error: any Error = (error as? StoreError).map { SwiftDataError($0) } ?? error
    failure = failure ?? error
    errorHandler(error)
  }

  func postpone(announcing property: Property, of instance: Instance) -> Bool {
    postponed?.append((instance, property)) != nil
  }

  /// Also for an instance that has just left the session.
  func announce(_ property: Property, of instance: Instance) {
    if instance.isObserved, !postpone(announcing: property, of: instance) { property.announce(in: instance) }
  }

  /// Runs `body`, and tells observers of its changes only when it has finished.
  func postponingAnnouncements<Result>(_ body: () throws -> Result) rethrows -> Result {
    guard postponed == nil else { return try body() }
    postponed = []
    defer { for (instance, property) in postponed.take() ?? [] { property.announce(in: instance) } }
    return try body()
  }
}
