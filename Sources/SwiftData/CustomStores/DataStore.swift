/// A place of your own in which a container keeps models, such as a file in some format or a web service.
///
/// A store exchanges snapshots of models, and gives each new one its identifier. Predicates, sorting, delete rules and
/// unique keys work whatever it does itself. A container calls it from any thread, but one call at a time.
public protocol DataStore: AnyObject {
  /// What the store is opened with.
  associatedtype Configuration: DataStoreConfiguration where Configuration.Store == Self
  /// The form in which it takes and gives models.
  associatedtype Snapshot: DataStoreSnapshot

  /// Opens the store. A container fills in the configuration's schema, and passes no plan.
  init(_ configuration: Configuration, migrationPlan: (any SchemaMigrationPlan.Type)?) throws
  /// Tells this store's identifiers from those of others. It should be the same at each launch.
  var identifier: String { get }
  /// The models that the store holds.
  var schema: Schema { get }
  /// What the store was opened with.
  var configuration: Configuration { get }

  /// The snapshots that a descriptor selects; without a predicate and a limit, all those of the class.
  ///
  /// - Throws: ``DataStoreError/preferInMemoryFilter`` or ``DataStoreError/preferInMemorySort`` to be asked for all.
  func fetch<T: PersistentModel>(_ request: DataStoreFetchRequest<T>) throws -> DataStoreFetchResult<T, Snapshot>
  /// Makes all of the changes, or throws and makes none.
  func save(_ request: DataStoreSaveChangesRequest<Snapshot>) throws -> DataStoreSaveChangesResult<Snapshot>
  /// How many models a descriptor selects. By default they are fetched and counted.
  func fetchCount<T: PersistentModel>(_ request: DataStoreFetchRequest<T>) throws -> Int
  /// The identifiers of the models that a descriptor selects. By default the models are fetched.
  func fetchIdentifiers<T: PersistentModel>(_ request: DataStoreFetchRequest<T>) throws -> [PersistentIdentifier]
  /// Deletes every model. By default they are fetched, and deleted in one save.
  func erase() throws
  /// Called when a context is created.
  func initializeState(for editingState: EditingState)
  /// Called when a context goes.
  func invalidateState(for editingState: EditingState)
  /// Those of the snapshots that the store can give by identifier; by default, none. The rest are fetched by class.
  func cachedSnapshots(for persistentIdentifiers: [PersistentIdentifier], editingState: EditingState) throws
    -> [PersistentIdentifier: Snapshot]
}

extension DataStore {
  public func fetchCount<T: PersistentModel>(_ request: DataStoreFetchRequest<T>) throws -> Int {
    try identifiers(fetchedFor: request).count
  }

  public func fetchIdentifiers<T: PersistentModel>(_ request: DataStoreFetchRequest<T>) throws -> [PersistentIdentifier]
  {
    try identifiers(fetchedFor: request)
  }

  public func erase() throws {
    let state = EditingState(author: nil)
    func snapshots<T: PersistentModel>(of type: T.Type) throws -> [Snapshot] {
      try fetch(DataStoreFetchRequest(editingState: state, descriptor: FetchDescriptor<T>())).fetchedSnapshots
    }
    var seen: Set<PersistentIdentifier> = []
    var all: [Snapshot] = []
    for type in schema.entities.compactMap(\.modelType) {
      all += try snapshots(of: type).filter { seen.insert($0.persistentIdentifier).inserted }
    }
    _ = try save(DataStoreSaveChangesRequest(inserted: [], updated: [], deleted: all, editingState: state))
  }

  public func initializeState(for editingState: EditingState) {}

  public func invalidateState(for editingState: EditingState) {}

  public func cachedSnapshots(for persistentIdentifiers: [PersistentIdentifier], editingState: EditingState) throws
    -> [PersistentIdentifier: Snapshot]
  {
    [:]
  }

  private func identifiers<T>(fetchedFor request: DataStoreFetchRequest<T>) throws -> [PersistentIdentifier] {
    // Many stores give more than they are asked for, so a context does better to fetch and judge for itself.
    if Replica.calling?.isReplica(of: self) == true { throw DataStoreError.preferInMemoryFilter }
    return try fetch(request).fetchedSnapshots.map(\.persistentIdentifier)
  }
}

/// A store that can delete models by a predicate.
public protocol DataStoreBatching: DataStore {
  /// Deletes the models that a request selects. It is called when that changes no other model.
  ///
  /// - Throws: A ``DataStoreError``, to be given the models in a save instead.
  func delete<T: PersistentModel>(_ request: DataStoreBatchDeleteRequest<T>) throws
}

/// Says which ``DataStore`` a container opens, and how.
public protocol DataStoreConfiguration: Hashable {
  /// The kind of store.
  associatedtype Store: DataStore where Store.Configuration == Self

  /// Tells the configuration from the container's others.
  var name: String { get }
  /// The models that the store holds; nil for all of the container's.
  var schema: Schema? { get set }
  /// Throws if the store cannot be opened this way. By default it does nothing.
  func validate() throws
}

extension DataStoreConfiguration {
  public func validate() throws {}
}

/// What a ``DataStore`` throws for a request that it does not carry out.
public enum DataStoreError: Error, Hashable {
  /// The store does not do this.
  case unsupportedFeature
  /// The store wants to be asked for all models, and have them filtered for it.
  case preferInMemoryFilter
  /// The store wants to be asked for all models, and have them sorted for it.
  case preferInMemorySort
  /// The store refuses the predicate.
  case invalidPredicate
}
