import RoostStore

/// Where a context turns to a custom store. Everything else it does on the store's replica.
extension Session {
  /// Has the custom store, if the class is in one, answer a fetch that is about to run on its replica.
  @inline(__always) func consultCustomStore<T>(about descriptor: FetchDescriptor<T>) throws {
    if schema.hasReplicas { try consult(descriptor) }
  }

  private func consult<T>(_ descriptor: FetchDescriptor<T>) throws {
    let binding: EntityBinding = try schema.requiredBinding(of: ModelType.of(T.self))
    guard stores[binding.storeIndex].transaction == nil, let replica = unpinnedReplica(of: binding) else { return }
    let plan = try FetchPlan(descriptor, in: self)
    // There is no telling whether a store has skipped an offset, and unsaved changes may push any model off the page.
    var asked: FetchDescriptor<T> = descriptor
    (asked.fetchOffset, asked.fetchLimit) = (0, plan.includesPending && !changes.isEmpty ? nil : plan.extent)
    let answer: SnapshotBatch = try replica.refresh(for: editingState) { batch in
      try batch.ask(for: asked)
      guard batch.wholeTypes.contains(binding.type) || !isSelfContained(plan) else { return }
      try batch.askForAll(linkedTo: [binding.type])
    }
    guard !answer.wholeTypes.contains(binding.type), try selects(asked, beyond: answer) else { return }
    try replica.refresh(for: editingState) { try $0.askForAll(linkedTo: [binding.type]) }
  }

  /// Whether the replica has matches that the store did not give, and which may have changed or gone since.
  private func selects<T>(_ descriptor: FetchDescriptor<T>, beyond answer: SnapshotBatch) throws -> Bool {
    // Identifiers in the predicate may only now have rows.
    let plan = try FetchPlan(descriptor, in: self)
    let (query, arguments): (Query, [Value]) = plan.query(.keys, page: (0, plan.limit))
    var isBeyond: Bool = false
    do {
      try read(query, arguments, in: plan.binding.storeIndex) { row in
        if !answer.identifiers.contains(plan.binding.identifier(key: row[0].integer ?? 0)) { isBeyond = true }
      }
    } catch let error as StoreError where error.kind == .queryTooComplex {
      return true
    }
    return isBeyond
  }

  /// Whether the snapshots of the matches are all that it takes to judge them.
  private func isSelfContained(_ plan: FetchPlan) -> Bool {
    plan.runsWhollyInSQL && plan.binding.entity.family.count == 1
      && !plan.translator.readings.contains { $0.property.isRelationship }
  }

  private func unpinnedReplica(of binding: EntityBinding) -> Replica? {
    schema.replicas[binding.storeIndex].flatMap { $0.isPinned.withLock { $0 } ? nil : $0 }
  }

  /// The custom store's own count or identifiers, if it gives them and nothing unsaved bears on them.
  @inline(__always) func customAnswer<T, Answer>(
    to descriptor: FetchDescriptor<T>, _ ask: (any DataStore, DataStoreFetchRequest<T>) throws -> Answer
  ) throws -> Answer? {
    guard schema.hasReplicas, changes.isEmpty || !descriptor.includePendingChanges,
      let replica = unpinnedReplica(of: try schema.requiredBinding(of: ModelType.of(T.self))),
      isSelfContained(try FetchPlan(descriptor, in: self))
    else { return nil }
    do {
      return try replica.call { try ask($0, DataStoreFetchRequest(editingState: editingState, descriptor: descriptor)) }
    } catch let error as DataStoreError where error.prefersMemory {
      return nil
    }
  }

  /// Asks the custom store for a model that its replica lacks.
  func consultCustomStore(about identifier: PersistentIdentifier) throws {
    guard !identifier.isTemporary,
      let binding = schema.entities.first(where: { $0.type.name == identifier.entityName }),
      let replica = unpinnedReplica(of: binding)
    else { return }
    try replica.refresh(for: editingState) { try $0.ask(for: [identifier]) }
  }

  /// Takes in what custom stores changed in saving, once their locks are released.
  func finishCustomWrite() {
    guard schema.hasReplicas, !writer.isWriting else { return }
    for store in stores.indices {
      guard let custom = stores[store].custom else { continue }
      if let failure = custom.transaction?.answer.lateFailure.take() { failures.handler(failure) }
      do { try catchUp(with: store) } catch { failures.handler(error) }
    }
  }

  func tellCustomStores(_ tell: (any DataStore, EditingState) -> Void) {
    guard schema.hasReplicas else { return }
    for case let replica? in schema.replicas { replica.call { tell($0, editingState) } }
  }
}
