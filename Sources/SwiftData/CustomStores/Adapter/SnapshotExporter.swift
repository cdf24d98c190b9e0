import RoostStore

/// Turns what a transaction has written to a replica into a save request, and takes in the store's answer.
struct SnapshotExporter {
  struct Answer {
    var token: (any HistoryToken)?
    /// What went wrong after the store had saved, which must not be thrown as if it had not.
    var lateFailure: (any Error)?
  }

  private let replica: Replica
  private let transaction: any StoreTransaction
  private let state: EditingState
  /// By the table of each row. A row may be in several.
  private var inserted: [Int: Set<Key>] = [:]
  private var updated: [Int: Set<Key>] = [:]
  private var deleted: [Int: Set<Key>] = [:]

  init(_ groups: [ChangeGroup], of replica: Replica, in transaction: any StoreTransaction, for state: EditingState) {
    self.replica = replica
    self.transaction = transaction
    self.state = state
    for group in groups {
      guard let table = replica.core.bound.binding(ofEntity: group.entity, store: 0)?.table else { continue }
      switch group.kind {
      case .insert:
        // To the store, a row that undo has brought back within the transaction was never gone.
        let returned: Set<Key> = deleted[table]?.intersection(group.keys) ?? []
        deleted[table]?.subtract(returned)
        updated[table, default: []].formUnion(returned)
        inserted[table, default: []].formUnion(group.keys.filter { !returned.contains($0) })
      case .update: updated[table, default: []].formUnion(group.keys)
      case .delete: deleted[table, default: []].formUnion(group.keys)
      }
    }
  }

  func save<Custom: DataStore>(to store: Custom) throws -> Answer {
    // Rows that were deleted in the end do not load, and those that never got to be committed do not load from before.
    let request = DataStoreSaveChangesRequest<Custom.Snapshot>(
      inserted: try snapshots(of: inserted, in: transaction),
      updated: try snapshots(
        of: updated.merging(inserted.filter { updated[$0.key] != nil }) { $0.subtracting($1) }, in: transaction),
      deleted: try snapshots(of: deleted, in: nil), editingState: state)
    guard !(request.inserted.isEmpty && request.updated.isEmpty && request.deleted.isEmpty) else {
      forgetDeletedRows()
      return Answer()
    }
    let result: DataStoreSaveChangesResult<Custom.Snapshot> = try store.save(request)
    forgetDeletedRows()
    for (former, identifier) in result.remappedIdentifiers {
      guard let binding = replica.binding(for: former), let key = replica.identifiers.key(for: former) else { continue }
      replica.identifiers.assign(identifier, to: key, in: binding)
    }
    do {
      try mendLinks(in: store, after: request, remapped: result.remappedIdentifiers)
      try reregister(result.snapshotsToReregister.values.map(DefaultSnapshot.init(converting:)))
    } catch {
      return Answer(token: result.historyToken, lateFailure: error)
    }
    return Answer(token: result.historyToken)
  }

  func forgetDeletedRows() {
    for (table, keys) in deleted { replica.identifiers.remove(Array(keys), in: replica.core.bound.tables[table]) }
  }

  /// - Parameter transaction: Nil for the rows as they were before it.
  private func snapshots<Snapshot: DataStoreSnapshot>(of rows: [Int: Set<Key>], in transaction: (any StoreTransaction)?)
    throws -> [Snapshot]
  {
    let context = ModelContext(core: replica.core)
    return try context.session.stores[0].within(transaction) {
      try context.snapshots(
        of: rows.sorted { $0.key < $1.key }.flatMap {
          try context.session.load(Array($0.value), of: replica.core.bound.tables[$0.key])
        })
    }
  }

  /// Many stores give a new model its identifier, and leave the temporary one in the links to it. Those would lead
  /// nowhere at the next launch, so they are looked for and saved again.
  private func mendLinks<Custom: DataStore>(
    in store: Custom, after request: DataStoreSaveChangesRequest<Custom.Snapshot>,
    remapped: [PersistentIdentifier: PersistentIdentifier]
  ) throws {
    func isStale(_ snapshot: Custom.Snapshot) throws -> Bool {
      guard let type = replica.binding(for: snapshot.persistentIdentifier)?.type, !type.relationships.isEmpty else {
        return false
      }
      let converted = try DefaultSnapshot(converting: snapshot)
      return try type.relationships.contains {
        try converted.targets(of: $0)?.contains { remapped[$0] ?? $0 != $0 } == true
      }
    }
    func all<T: PersistentModel>(_ type: T.Type) throws -> [Custom.Snapshot] {
      try store.fetch(DataStoreFetchRequest(editingState: request.editingState, descriptor: FetchDescriptor<T>()))
        .fetchedSnapshots
    }
    let suspects: [PersistentIdentifier] = try (request.inserted + request.updated).filter(isStale).map {
      remapped[$0.persistentIdentifier] ?? $0.persistentIdentifier
    }
    guard !suspects.isEmpty else { return }
    var stored: [PersistentIdentifier: Custom.Snapshot] = try store.cachedSnapshots(
      for: suspects, editingState: request.editingState)
    for type in Set(suspects.filter { stored[$0] == nil }.compactMap { replica.binding(for: $0)?.type }) {
      for snapshot in try all(type.swiftType) { stored[snapshot.persistentIdentifier] = snapshot }
    }
    let mended: [Custom.Snapshot] = try suspects.compactMap { stored[$0] }.filter(isStale).map {
      $0.copy(persistentIdentifier: $0.persistentIdentifier, remappedIdentifiers: remapped)
    }
    guard !mended.isEmpty else { return }
    _ = try store.save(
      DataStoreSaveChangesRequest(inserted: [], updated: mended, deleted: [], editingState: request.editingState))
  }

  private func reregister(_ snapshots: [DefaultSnapshot]) throws {
    var batch = SnapshotBatch(replica: replica, state: state)
    batch.add(
      snapshots.filter { replica.identifiers.key(for: replica.identifiers.current($0.persistentIdentifier)) != nil })
    guard !batch.snapshots.isEmpty else { return }
    try batch.complete()
    _ = try SwiftDataError.translating {
      try transaction.withSavepoint { try SnapshotImporter.take(batch, in: transaction) }
    }
  }
}
