/// What a custom store has answered during one refresh of its replica.
struct SnapshotBatch {
  let replica: Replica
  let state: EditingState
  /// In the store's order, each once, and without those of classes that the schema lacks.
  private(set) var snapshots: [DefaultSnapshot] = []
  private(set) var identifiers: Set<PersistentIdentifier> = []
  /// The classes of which the store has given all that it has.
  private(set) var wholeTypes: Set<ModelType> = []
  private var refusedTypes: Set<ModelType> = []
  /// These come in no order, so they are added last.
  private var related: [PersistentIdentifier: DefaultSnapshot] = [:]

  init(replica: Replica, state: EditingState) {
    self.replica = replica
    self.state = state
  }

  mutating func add(_ more: [DefaultSnapshot]) {
    for snapshot in more where replica.binding(for: snapshot.persistentIdentifier) != nil {
      guard identifiers.insert(replica.identifiers.current(snapshot.persistentIdentifier)).inserted else { continue }
      snapshots.append(snapshot)
    }
  }

  /// - Parameter descriptor: One without an offset.
  mutating func ask<T: PersistentModel>(for descriptor: FetchDescriptor<T>) throws {
    let type: ModelType = ModelType.of(T.self)
    let request = DataStoreFetchRequest<T>(editingState: state, descriptor: descriptor)
    let answer: DataStoreFetchResult<T, DefaultSnapshot>
    do {
      answer = try replica.call { try $0.convertedResult(of: request) }
    } catch let error as DataStoreError where error.prefersMemory && descriptor != FetchDescriptor() {
      return try ask(for: FetchDescriptor<T>())
    }
    add(answer.fetchedSnapshots)
    related.merge(answer.relatedSnapshots) { $1 }
    // Fewer than the limit are all that there are, and more come from a store that takes no notice of it.
    if descriptor.predicate == nil, answer.fetchedSnapshots.count != descriptor.fetchLimit { wholeTypes.insert(type) }
  }

  /// Each class is asked for by itself, since many stores match the name and so leave subclasses out.
  mutating func askForAll(linkedTo types: [ModelType]) throws {
    for type in replica.types(linkedTo: types) where !wholeTypes.contains(type) && !refusedTypes.contains(type) {
      do {
        try askForAll(type.swiftType)
      } catch DataStoreError.unsupportedFeature {
        // The store gives this class only as related snapshots.
        refusedTypes.insert(type)
      }
    }
  }

  private mutating func askForAll<T: PersistentModel>(_ type: T.Type) throws {
    try ask(for: FetchDescriptor<T>())
  }

  /// Asks for those of the models that neither the batch nor the replica has, and that the store may have.
  mutating func ask(for wanted: [PersistentIdentifier]) throws {
    func type(ifLacking identifier: PersistentIdentifier) -> ModelType? {
      guard !identifiers.contains(identifier), replica.identifiers.key(for: identifier) == nil,
        let type = replica.binding(for: identifier)?.type, !wholeTypes.contains(type)
      else { return nil }
      return type
    }
    let lacking: [PersistentIdentifier] = Set(wanted.map(replica.identifiers.current))
      .filter { type(ifLacking: $0) != nil }.sorted()
    guard !lacking.isEmpty else { return }
    add(try replica.call { try $0.convertedSnapshots(for: lacking, editingState: state) })
    try askForAll(linkedTo: lacking.compactMap(type(ifLacking:)))
  }

  /// Adds all that the snapshots lead to, so that relationships can be read from the replica.
  mutating func complete() throws {
    var next: Int = 0
    while next < snapshots.count || !related.isEmpty {
      add(related.values.sorted { $0.persistentIdentifier < $1.persistentIdentifier })
      related = [:]
      let targets: [PersistentIdentifier] = try snapshots[next...].flatMap(targets(of:))
      next = snapshots.count
      try ask(for: targets)
    }
  }

  func targets(of snapshot: DefaultSnapshot) throws -> [PersistentIdentifier] {
    try replica.binding(for: snapshot.persistentIdentifier)?.type.relationships.flatMap {
      try snapshot.targets(of: $0) ?? []
    } ?? []
  }
}

extension DataStoreError {
  var prefersMemory: Bool { self == .preferInMemoryFilter || self == .preferInMemorySort }
}

extension DataStore {
  fileprivate func convertedResult<T>(of request: DataStoreFetchRequest<T>) throws
    -> DataStoreFetchResult<T, DefaultSnapshot>
  {
    let result: DataStoreFetchResult<T, Snapshot> = try fetch(request)
    return DataStoreFetchResult(
      descriptor: result.descriptor,
      fetchedSnapshots: try result.fetchedSnapshots.map(DefaultSnapshot.init(converting:)),
      relatedSnapshots: try result.relatedSnapshots.mapValues(DefaultSnapshot.init(converting:)))
  }

  fileprivate func convertedSnapshots(for identifiers: [PersistentIdentifier], editingState: EditingState) throws
    -> [DefaultSnapshot]
  {
    try cachedSnapshots(for: identifiers, editingState: editingState).sorted { $0.key < $1.key }.map {
      try DefaultSnapshot(converting: $0.value)
    }
  }
}
