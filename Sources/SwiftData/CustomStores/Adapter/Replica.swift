import Foundation
import RoostSQLite
import RoostStore

/// A custom store, and a copy in an in-memory database of what it has answered so far.
///
/// Contexts work on the copy, so one engine serves every store. The custom store has the last word: each fetch asks it
/// first and brings the copy up to date, and a transaction commits only once it has saved.
final class Replica: @unchecked Sendable {
  /// Set while a custom store's code runs.
  @TaskLocal static var calling: Replica?

  let database: any Store
  let identifiers: IdentifierTable = IdentifierTable()
  /// For contexts that see the copy alone.
  let core: ContainerCore
  /// Set while a transaction holds a complete copy, which then stays as it is.
  let isPinned: Locked<Bool> = Locked(false)
  /// The classes that have been copied whole at some time.
  let copied: Locked<Set<ModelType>> = Locked([])
  private(set) var identifier: String = ""
  /// Nil only while it is being opened.
  private var store: (any DataStore)!
  private let lock: NSRecursiveLock = NSRecursiveLock()
  private let bindings: [String: EntityBinding]

  init(migrator: StoreMigrator, open: () throws -> any DataStore) throws {
    database = try Self.makeDatabase(for: migrator)
    core = ContainerCore(
      schema: migrator.schema, migrationPlan: nil, configurations: [migrator.configuration],
      bound: BoundSchema([(database, migrator.graph)], identifiers: identifiers))
    bindings = Dictionary(uniqueKeysWithValues: core.bound.entities.map { ($0.type.name, $0) })
    store = try Self.$calling.withValue(self, operation: open)
    identifier = store.identifier
  }

  private static func makeDatabase(for migrator: StoreMigrator) throws -> any Store {
    var target: Migration.Target = migrator.graph.migrationTarget(version: migrator.schema.version)
    // Nothing keeps duplicates out of a custom store, and they must not make it unreadable. Upserts need no such index.
    for entity in target.catalog.entities.indices {
      var seen: Set<[[String]]> = []
      target.catalog.entities[entity].indexes = target.catalog.entities[entity].indexes
        .filter { seen.insert($0.paths).inserted }.map { Catalog.Index(paths: $0.paths, isUnique: false) }
    }
    let timeout: Duration = ModelConfiguration(isStoredInMemoryOnly: true).lockTimeout
    let database = Database(
      driver: try SQLiteDriver.inMemory(lockTimeout: timeout), dialect: SQLiteDialect(), identity: UUID().uuidString,
      lockTimeout: timeout)
    let migration = try Migration(database)
    try migration.migrate(to: target, mode: .automatic)
    let metadata: Metadata = try migration.commit()
    return try SQLStore(database: database, metadata: metadata, view: SchemaView(target, byNamesIn: metadata.catalog))
  }

  /// Runs the custom store's code, which need not be safe for threads.
  func call<Result>(_ body: (any DataStore) throws -> Result) rethrows -> Result {
    lock.lock()
    defer { lock.unlock() }
    return try Self.$calling.withValue(self) { try body(store) }
  }

  func isReplica(of other: AnyObject) -> Bool { store === other }

  func binding(for identifier: PersistentIdentifier) -> EntityBinding? { bindings[identifier.entityName] }

  /// The classes, and all that relationships and inheritance join to them in either direction.
  func types(linkedTo types: [ModelType]) -> [ModelType] {
    let all: [ModelType] = core.bound.entities.map(\.type)
    let edges: [(ModelType, ModelType)] = all.flatMap(\.relationships).map { ($0.owner.root, $0.destination.root) }
    var roots = Set<ModelType>(types.map(\.root))
    while let (first, second) = edges.first(where: { roots.contains($0.0) != roots.contains($0.1) }) {
      roots.formUnion([first, second])
    }
    return all.filter { roots.contains($0.root) }
  }

  /// Brings the copy up to date with what `ask` gets from the store. The write lock keeps a save from coming between.
  @discardableResult
  func refresh(for state: EditingState, ask: (inout SnapshotBatch) throws -> Void) throws -> SnapshotBatch {
    try SwiftDataError.translating {
      let transaction: any StoreTransaction = try database.beginTransaction()
      defer { transaction.rollBack() }
      var batch = SnapshotBatch(replica: self, state: state)
      try ask(&batch)
      try batch.complete()
      if try SnapshotImporter.take(batch, in: transaction) { try transaction.commit() }
      copied.withLock { $0.formUnion(batch.wholeTypes) }
      return batch
    }
  }

  /// The copy's history serves only to bring contexts up to date, and one that has missed some reads its rows again.
  static let historyRetention: Duration = .seconds(60)
}
