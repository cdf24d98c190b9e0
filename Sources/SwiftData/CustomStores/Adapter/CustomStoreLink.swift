import RoostStore

/// One context's side of its writes to a custom store. It tells the replica what that needs to know of the context.
final class CustomStoreLink {
  private let replica: Replica
  /// The latest, which is kept for what the store has answered.
  private(set) var transaction: ReplicaTransaction?

  init(_ replica: Replica) {
    self.replica = replica
  }

  /// Brings the replica up to date for a write, and starts that.
  func open(for kind: WriteKind, in session: Session, store: Int) throws -> ReplicaTransaction {
    // A save says beforehand what it touches. A block or a batch may touch anything.
    if kind == .save {
      try refresh(for: session.changes.tables(in: store), in: session)
    } else {
      try refresh(replica.core.bound.entities.map(\.type), for: session.editingState)
    }
    let opened = try ReplicaTransaction(replica, for: session.editingState, pinning: kind != .save)
    transaction = opened
    return opened
  }

  /// Until the store has named them, new rows go by their models' temporary identifiers.
  func nameNewRows(of tables: [PendingTable]) {
    for instance in tables.flatMap(\.models) where instance.status == .inserted && instance.key != 0 {
      guard let binding = replica.core.bound.binding(of: instance.type) else { continue }
      replica.identifiers.assign(instance.identifier, to: instance.key, in: binding)
    }
  }

  /// Whole snapshots are saved, and rules and keys are judged in the replica, so it must have what others have saved.
  private func refresh(for tables: [PendingTable], in session: Session) throws {
    let types: [ModelType] = tables.map(\.root.type)
    if tables.contains(where: { $0.savedCount > 0 || session.schema.tablesWithUniqueKeys.contains($0.root.table) }) {
      try refresh(types, for: session.editingState)
    } else if !replica.copied.withLock({ $0.isSuperset(of: types) }) {
      // This only puts new models after the stored ones, and some stores cannot be read before their first save.
      try? refresh(types, for: session.editingState)
    }
  }

  private func refresh(_ types: [ModelType], for state: EditingState) throws {
    try replica.refresh(for: state) { try $0.askForAll(linkedTo: types) }
  }
}
