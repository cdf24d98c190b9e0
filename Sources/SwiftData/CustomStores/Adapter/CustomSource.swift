import RoostStore

/// A custom store's configuration, as a container opens it.
struct CustomSource<Configuration: DataStoreConfiguration>: StoreSource, @unchecked Sendable {
  /// It is used only while the container opens, on that thread.
  private let configuration: Configuration
  let name: String
  let schema: Schema?

  init(_ configuration: Configuration) {
    self.configuration = configuration
    name = configuration.name
    schema = configuration.schema
  }

  var allowsSave: Bool { true }
  var place: String? { "\(Configuration.Store.self) \(name)" }

  func validate() throws {
    try configuration.validate()
  }

  var allowsMigration: Bool { true }
  var migrationBackups: (any MigrationBackups)? { nil }

  func openStore(with migrator: StoreMigrator) throws -> any Store {
    var completed: Configuration = configuration
    let own: [any PersistentModel.Type] = migrator.graph.types.map(\.swiftType)
    completed.schema =
      schema ?? (migrator.foreign.isEmpty ? migrator.schema : Schema(own, version: migrator.schema.version))
    let replica = try Replica(migrator: migrator) {
      try Configuration.Store(completed, migrationPlan: nil)
    }
    return ReplicaStore(replica)
  }
}

extension DataStoreConfiguration {
  /// Roost's own stores need no adapter.
  var source: any StoreSource { self as? any StoreSource ?? CustomSource(self) }
}
