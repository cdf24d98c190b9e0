import RoostStore

/// A save plans under the write lock, then writes, and only after the commit marks instances clean.
extension Session {
  /// Returns the history record of each store that changed.
  func save() throws -> [(store: Int, record: HistoryRecord)] {
    if let failure { throw failure }
    guard hasChanges else { return [] }
    if let stray = strays.first(where: { !$0.isDeleted }) {
      throw SwiftDataError.notInSchema(stray.type, models: strays.filter { !$0.isDeleted }.map(\.identifier))
    }
    trimIfNeeded()
    let changed: [Int] = stores.indices.filter { store in
      tables.contains { $0?.root.storeIndex == store && $0?.pending.isEmpty == false }
    }
    return try retryingInterruptions(of: changed) { try save(to: changed) }
  }

  /// Runs `body` again after a deadlock or a lost connection, where its transaction is all that it has done.
  func retryingInterruptions<Result>(of changed: [Int], _ body: () throws -> Result) throws -> Result {
    for _ in 1..<Self.attempts where changed.count == 1 && stores[changed[0]].transaction == nil {
      do { return try body() } catch SwiftDataError.storeInterrupted {}
    }
    return try body()
  }

  private static let attempts: Int = 5

  private func save(to changed: [Int]) throws -> [(store: Int, record: HistoryRecord)] {
    try postponingAnnouncements {
      let isOutermost: Bool = journal == nil
      var beforeUpserts: Checkpoint?
      var aliases: [Instance] = []
      var records: [(store: Int, record: HistoryRecord)] = []
      // What a save changes by itself must not schedule another, or one that fails would repeat for ever.
      let wasAutosaving: Bool = autosaves
      autosaves = false
      defer {
        autosaves = wasAutosaving
        if isOutermost { journal = nil }
      }
      func merge(_ clashes: [Clash]) throws {
        guard !clashes.isEmpty else { return }
        // Undoing the insertion of a model that has become an older row would delete that row.
        undo?.forget()
        journal = journal ?? Journal(outlastsSave: false)
        beforeUpserts = beforeUpserts ?? makeCheckpoint()
        aliases += try UpsertMerger(session: self).merge(clashes)
      }
      let start: Int = changeCount
      var isStoredAlready: Bool = false
      do {
        try writing(to: changed) {
          for store in changed { try catchUp(with: store, to: stores[store].reader.head()) }
          let earlier: StoredSaves = try StoredSaves(of: self)
          if !earlier.isEmpty, let found = earlier.records(covering: changed, at: start) {
            try merge(earlier.clashes)
            earlier.giveKeysToTheRest()
            (records, isStoredAlready) = (found, true)
            return
          }
          reviewCascades()
          // After a save that is stored, a conflict may be with this context's own edit.
          if needsFullPlan { try reconcileConflicts(mayThrow: earlier.isEmpty) }
          try checkDenials()
          if !earlier.isEmpty { try merge(earlier.clashes) }
          var resolver: UpsertResolver = UpsertResolver(session: self)
          try merge(resolver.findClashes())
          for store in changed { if let record = try write(to: store) { records.append((store, record)) } }
          for store in changed.dropLast() { try stores[store].transaction?.flush() }
        }
      } catch {
        // Stores commit one by one, so some may have.
        let isPartial: Bool = changed.count > 1 && isOutermost && !isStoredAlready
        noteDoubts(about: isPartial ? records.map { ($0.store, Receipt($0.record)) } : error.receipts, since: start) {
          for instance in pending where instance.status == .inserted { instance.state.pointee.key = 0 }
          if let beforeUpserts { restore(beforeUpserts, refreshing: false) }
        }
        throw error
      }
      finishSave()
      if isOutermost { doubts = [] }
      // Their successors may only now have got their identifiers.
      for alias in aliases { alias.state.pointee.extras?.temporaryIdentity?.update(from: alias) }
      for (store, record) in records {
        // What others have saved since an earlier attempt was merged around the edits, and has to be merged again.
        stores[store].head.moment = isStoredAlready ? Moment(number: record.number - 1) : record.moment
        takeConsequences(record.groups.suffix(record.consequenceCount), in: store)
        if isStoredAlready { try? catchUp(with: store) }
      }
      return records
    }
  }

  /// Runs `body` holding the stores' write locks, and commits. Within a transaction it makes savepoints.
  func writing(to indexes: [Int], _ body: () throws -> Void) throws {
    guard let store = indexes.first else { return try body() }
    let rest: [Int] = Array(indexes.dropFirst())
    do {
      if let transaction = stores[store].transaction {
        return try transaction.withSavepoint { try writing(to: rest, body) }
      }
      guard core.configurations[store].allowsSave else {
        throw SwiftDataError.storeReadOnly.because(
          "The configuration \(core.configurations[store].name) has allowsSave: false.",
          remedy: "Roll the changes back.")
      }
      let transaction: any StoreTransaction = try stores[store].store.beginTransaction { forecast(in: store) }
      stores[store].transaction = transaction
      defer {
        stores[store].transaction = nil
        transaction.rollBack()
      }
      try writing(to: rest, body)
      try transaction.commit()
    } catch {
      throw schema.translate(error, store: store)
    }
  }

  private func forecast(in store: Int) -> Forecast {
    var forecast: Forecast = Forecast()
    guard isSaving else { return forecast }
    forecast.lookups = UpsertResolver(session: self).forecastLookups(in: store)
    forecast.roots = usedTables.filter { $0.root.storeIndex == store && $0.pending.contains { $0.status == .inserted } }
      .map(\.root.id)
    return forecast
  }

  func makeChangeSet() -> ChangeSet {
    var changes: ChangeSet = ChangeSet()
    changes.author = author
    changes.retention = core.settings.withLock { $0.historyRetention }
    return changes
  }

  private func write(to store: Int) throws -> HistoryRecord? {
    guard let transaction = stores[store].transaction else { return nil }
    let planner: SavePlanner = SavePlanner(session: self, store: store, transaction: transaction)
    do {
      let changes: ChangeSet = try planner.plan()
      // Planning may have had to load something.
      if let failure { throw failure }
      return try transaction.apply(changes)
    } catch let error as StoreError {
      throw SwiftDataError(error, models: planner.identifiers(of: error.rows))
    }
  }

  /// Where another context has saved a property that this one has edited, this one's edit wins, unless it is to throw.
  private func reconcileConflicts(mayThrow: Bool) throws {
    for table in usedTables {
      for instance in table.pending where instance.status == .saved {
        guard let edits = instance.state.pointee.extras?.edits else { continue }
        for edit in edits where edit.isConflicted { try reconcile(edit, of: instance, mayThrow: mayThrow) }
      }
    }
  }

  private func reconcile(_ edit: Edit, of instance: Instance, mayThrow: Bool) throws {
    let property: Property = instance.type.properties[edit.property]
    let relationship: RelationshipProperty? = property as? RelationshipProperty
    let stored: Instance? = try relationship.flatMap {
      try storedMembers(of: $0, in: instance).members.first.map($0.instance)
    }
    // A to-one may have been read after the other context saved it.
    let isUnseen: Bool = relationship == nil || edit.originalLink != stored?.key ?? noLink
    if mayThrow, isUnseen, !instance.isDeleted, conflictPolicy.contains(.throwOnMergeConflict) {
      throw SwiftDataError.mergeConflict.because(
        "\(property.label) has been saved by another context since this one read it.",
        remedy: "Roll back, and make the change again on the current value.", models: [instance.identifier])
    }
    // The target that the other context chose has to hear that it is losing this model.
    guard let relationship, let stored, stored != instance.target(of: relationship),
      let inverse = instance.inverse(of: relationship, in: stored)
    else { return }
    stored.forget(instance, in: inverse)
  }

  private func finishSave() {
    let changed: [[Instance]] = usedTables.map(\.pending) + [strays]
    var removed: [Instance] = []
    for instances in changed where hasDeletions {
      for instance in instances where !instance.isDeleted {
        for relationship in instance.type.relationships { instance.dropLinks(of: relationship, where: \.isGone) }
      }
    }
    for (table, instances) in zip(usedTables.map(Optional.some) + [nil], changed) {
      for instance in instances {
        if instance.isDeleted {
          retire(instance)
          removed.append(instance)
        } else if instance.status == .inserted {
          journal?.noteArrival(of: instance)
          instance.state.pointee.isPending = false
          instance.become(.saved, in: self)
          table?.instances.insert(instance.object, for: instance.key)
        } else {
          markClean(instance)
        }
      }
    }
    clearPending()
    for instance in removed { dropLinks(ofRetired: instance) }
  }

  private func markClean(_ instance: Instance) {
    instance.state.pointee.isPending = false
    guard let extras = instance.state.pointee.extras else { return }
    extras.edits.removeAll()
    for relationship in extras.members.isEmpty ? [] : instance.type.relationships where relationship.kind == .toMany {
      guard let members = instance.existingMembers(of: relationship) else { continue }
      if members.isLoaded, !members.isOvertaken {
        members.forgetChanges()
      } else {
        if members.isLoaded { instance.announce(relationship) }
        instance.putMembers(nil, of: relationship)
      }
    }
  }

  // MARK: - Transactions

  func transaction(_ block: () throws -> Void) throws {
    let isOutermost: Bool = journal == nil
    let writable: [Int] = stores.indices.filter { core.configurations[$0].allowsSave }
    let start: Int = changeCount
    var checkpoint: Checkpoint?
    // Observers hear of what others had saved only once the lock is released.
    var announcements: [(instance: Instance, property: Property)] = []
    defer { for (instance, property) in announcements { announce(property, of: instance) } }
    journal = journal ?? Journal(outlastsSave: true)
    defer { if isOutermost { journal = nil } }
    do {
      try writing(to: writable) {
        try postponingAnnouncements {
          defer { (announcements, postponed) = (postponed ?? [], []) }
          for store in writable { try catchUp(with: store, to: stores[store].reader.head()) }
        }
        checkpoint = makeCheckpoint()
        try block()
      }
      if isOutermost { doubts = [] }
    } catch {
      noteDoubts(about: error.receipts, since: start) {
        if let checkpoint { restore(checkpoint, refreshing: checkpoint.heads != stores.map(\.head)) }
      }
      throw error
    }
  }
}

extension Error {
  /// That of the save which this error leaves in doubt.
  fileprivate var receipts: [(store: Int, receipt: Receipt)] { (self as? SwiftDataError)?.doubt.map { [$0] } ?? [] }
}
