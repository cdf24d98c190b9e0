import RoostStore

/// A custom store as one context sees it, or as the container does.
final class ReplicaStore: Store, @unchecked Sendable {
  let replica: Replica
  /// Only its own context begins transactions on this object.
  private weak var session: Session?

  init(_ replica: Replica, for session: Session?) {
    self.replica = replica
    self.session = session
  }

  var identifier: String { replica.identifier }
  var layout: Layout { replica.database.layout }
  /// Only Roost writes to a replica.
  var mayHaveOtherWriters: Bool { false }
  var commits: CommitMonitor { replica.database.commits }

  @discardableResult func read(_ query: Query, _ arguments: [Value], body: (Row) throws -> Void) throws -> Head {
    try replica.database.read(query, arguments, body: body)
  }

  func explain(_ query: Query, _ arguments: [Value]) throws -> Explanation {
    try replica.database.explain(query, arguments)
  }

  func head() throws -> Head { try replica.database.head() }

  func sequel(to moment: Moment, limit: Int) throws -> Sequel { try replica.database.sequel(to: moment, limit: limit) }

  func history(after number: SaveNumber, limit: Int) throws -> [HistoryRecord] {
    try replica.database.history(after: number, limit: limit)
  }

  func beginTransaction(expecting _: () -> Forecast) throws -> any StoreTransaction {
    guard let session else { return try ReplicaTransaction(replica, for: nil, pinning: false) }
    // A plain save says beforehand what it touches. A block or a batch may touch anything.
    if session.isSaving {
      try refreshForSave(in: session)
    } else {
      try replica.refresh(for: session.editingState) {
        try $0.askForAll(linkedTo: replica.core.bound.entities.map(\.type))
      }
    }
    return try ReplicaTransaction(replica, for: session, pinning: !session.isSaving)
  }

  /// Whole snapshots are saved, and rules and keys are judged in the replica, so it must have what others have saved.
  private func refreshForSave(in session: Session) throws {
    let tables: [SessionTable] = session.usedTables.filter {
      !$0.pending.isEmpty && session.schema.replicas[$0.root.storeIndex] === replica
    }
    let types: [ModelType] = tables.map(\.root.type)
    func refresh() throws { try replica.refresh(for: session.editingState) { try $0.askForAll(linkedTo: types) } }
    if tables.contains(where: { $0.hasEdits || session.schema.tablesWithUniqueKeys.contains($0.root.table) }) {
      try refresh()
    } else if !replica.copied.withLock({ $0.isSuperset(of: types) }) {
      // This only puts new models after the stored ones, and some stores cannot be read before their first save.
      try? refresh()
    }
  }

  func withDatabase(_ body: (Database) throws -> Void) throws {
    throw DataStoreError.unsupportedFeature
  }

  func restore(from backup: Database) throws {
    throw DataStoreError.unsupportedFeature
  }

  /// The custom store keeps its own files.
  func purge() {}

  func setLog(_ log: StatementHandler?) {
    replica.database.setLog(log)
  }
}
