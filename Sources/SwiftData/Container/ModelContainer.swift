import Foundation
import RoostSQLite
import RoostStore

/// A schema and the stores that keep its models.
///
/// ```swift
/// let container = try ModelContainer(for: Trip.self)
/// let context = ModelContext(container)
/// ```
///
/// Creating a container opens its stores, and creates or migrates them if need be. Any thread may use it. Its files
/// close once neither it nor any of its contexts or models is held.
public class ModelContainer: Equatable, @unchecked Sendable {
  let core: ContainerCore
  @MainActor private var retainedMainContext: ModelContext?

  /// The configurations that the container was opened with. Changing them opens and closes nothing.
  public var configurations: Set<ModelConfiguration>

  init(core: ContainerCore) {
    self.core = core
    configurations = Set(core.configurations.compactMap { $0 as? ModelConfiguration })
    core.owners.withLock { $0.container = self }
  }

  package convenience init(
    _ schema: Schema, plan: (any SchemaMigrationPlan.Type)?, sources: [any StoreSource],
    progress: ((MigrationProgress) -> Void)? = nil
  ) throws {
    self.init(core: try ContainerOpener(schema: schema, plan: plan, progress: progress).open(sources))
  }

  package convenience init(
    _ listed: [any PersistentModel.Type], plan: (any SchemaMigrationPlan.Type)?, sources: [any StoreSource]
  ) throws {
    let types: [any PersistentModel.Type] =
      listed.isEmpty ? sources.flatMap { $0.schema?.graph?.types.map(\.swiftType) ?? [] } : listed
    let version: Schema.Version? = plan.flatMap { MigrationPlanner.latestVersion(of: types, in: $0) }
    try self.init(Schema(types, version: version ?? Schema.Version(1, 0, 0)), plan: plan, sources: sources)
  }

  /// Opens a store for each configuration, or the default one if there is none.
  ///
  /// - Parameter migrationProgress: Hears how a long migration is getting on. An addition to Apple's API.
  /// - Throws: ``SwiftDataError/loadIssueModelContainer``, a configuration's error, or what a migration stage threw.
  public convenience init(
    for givenSchema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)? = nil, configurations: [ModelConfiguration],
    migrationProgress: ((MigrationProgress) -> Void)? = nil
  ) throws {
    try self.init(givenSchema, plan: migrationPlan, sources: configurations, progress: migrationProgress)
  }

  /// Opens a store for each configuration, or the default one if there is none.
  public convenience init(
    for givenSchema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)? = nil, configurations: ModelConfiguration...
  ) throws {
    try self.init(for: givenSchema, migrationPlan: migrationPlan, configurations: configurations)
  }

  /// Opens stores for the given models and all that their relationships reach.
  ///
  /// ```swift
  /// let container = try ModelContainer(for: Author.self, configurations: ModelConfiguration(url: url))
  /// ```
  ///
  /// A store that is missing is created, and one of other models is migrated. Make one container, and keep it.
  ///
  /// - Throws: ``SwiftDataError/loadIssueModelContainer``, which also matches its reason, such as
  ///   ``SwiftDataError/migrationRequired``. The store is then as it was.
  /// - Complexity: Time for each class, whatever the number of rows, unless it migrates.
  public convenience init(
    for forTypes: any PersistentModel.Type..., migrationPlan: (any SchemaMigrationPlan.Type)? = nil,
    configurations: ModelConfiguration...
  ) throws {
    try self.init(forTypes, plan: migrationPlan, sources: configurations)
  }

  /// The models that the container stores.
  public var schema: Schema { core.schema }

  /// The plan that the container was opened with.
  public var migrationPlan: (any SchemaMigrationPlan.Type)? { core.migrationPlan }

  /// The context for the main actor. It saves by itself soon after each change.
  @MainActor public var mainContext: ModelContext {
    if let retainedMainContext { return retainedMainContext }
    let known: ContainerCore.Owners = core.owners.withLock { $0 }
    let context: ModelContext = known.mainContext ?? ModelContext(self)
    if known.mainContext == nil { context.autosaveEnabled = true }
    retainedMainContext = context
    let owners = ContainerCore.Owners(container: self, mainContext: context)
    core.owners.withLock { $0 = owners }
    return context
  }

  /// The identifier of the store that a configuration opened.
  public func storeIdentifier(forConfigurationNamed name: String) -> String? {
    core.configurations.firstIndex { $0.name == name }.map { core.bound.stores[$0].identifier }
  }

  /// The name of the configuration that opened a store.
  public func configurationName(forStoreIdentifier identifier: String) -> String? {
    core.bound.stores.firstIndex { $0.identifier == identifier }.map { core.configurations[$0].name }
  }

  /// Deletes every model and all history, and leaves none of their bytes in the store's files. The copies that
  /// migrations have left beside it go too. The container and its contexts go on working.
  ///
  /// - Throws: ``SwiftDataError/storeReadOnly``, having erased nothing, if any configuration allows no saves.
  public func erase() throws {
    if let configuration = core.configurations.first(where: { !$0.allowsSave }) {
      throw SwiftDataError.storeReadOnly.because(
        "The configuration \(configuration.name) has allowsSave: false.", remedy: "Open it for saving to erase it.")
    }
    core.checker?.didErase()
    try SwiftDataError.translating {
      for store in core.bound.stores {
        let transaction: any StoreTransaction = try store.beginTransaction()
        defer { transaction.rollBack() }
        try transaction.erase()
        try transaction.commit()
      }
      // A migration may yet be taken back, and holds the lock that a purge needs.
      guard core.hook == nil else { return }
      for configuration in core.configurations { try configuration.migrationBackups?.removeAll() }
      for store in core.bound.stores { try store.purge() }
    }
  }

  /// Does what ``erase()`` does, and gives any error to the ``errorHandler``.
  public func deleteAllData() {
    do { try erase() } catch { errorHandler(error) }
  }

  /// Containers are equal if they are the same container.
  public static func == (lhs: ModelContainer, rhs: ModelContainer) -> Bool { lhs.core === rhs.core }
}

/// Additions to Apple's API.
extension ModelContainer {
  /// The ``ModelContext/errorHandler`` that new contexts start with. By default it writes to standard error.
  public var errorHandler: @Sendable (any Error) -> Void {
    get { core.settings.withLock { $0.errorHandler } }
    set {
      core.checker?.noteAddition()
      core.settings.withLock { $0.errorHandler = newValue }
    }
  }

  /// How long history is kept; by default, for ever. Each save deletes the transactions that are older.
  public var historyRetention: Duration? {
    get { core.settings.withLock { $0.historyRetention } }
    set {
      core.checker?.noteAddition()
      core.settings.withLock { $0.historyRetention = newValue }
    }
  }

  /// Receives each SQL statement that the container's contexts run.
  public var statementLog: StatementLog? {
    get { core.settings.withLock { $0.statementLog } }
    set {
      core.checker?.noteAddition()
      core.setStatementLog(newValue)
    }
  }

  /// Writes a consistent copy of a store to a new file, while other contexts and processes go on using it.
  ///
  /// - Parameter name: The configuration whose store to copy. It is needed only if there are several.
  /// - Throws: ``SwiftDataError/storeUnavailable`` if a file is at `url` already.
  public func backUp(to url: URL, configurationNamed name: String? = nil) throws {
    core.checker?.noteAddition()
    let store: any RoostStore.Store = core.bound.stores[try index(ofConfigurationNamed: name, to: "back up")]
    try SwiftDataError.translating { try store.withDatabase { try $0.backUp(toPath: url.path) } }
  }

  /// Replaces all that a store holds with what a backup holds, in one transaction, while programs go on using it.
  ///
  /// ```swift
  /// try container.backUp(to: monday)
  /// try container.restore(from: monday)
  /// ```
  ///
  /// Contexts refresh their models, and lose those that the backup lacks. If the backup is of another store or of
  /// an earlier schema, containers that were open throw from then on: open a new one.
  ///
  /// - Parameter name: The configuration whose store to replace. It is needed only if there are several.
  /// - Throws: ``SwiftDataError/storeDamaged`` or ``SwiftDataError/storeUnrecognized`` for a bad backup, having changed
  ///   nothing.
  public func restore(from url: URL, configurationNamed name: String? = nil) throws {
    core.checker?.noteAddition()
    let store: any RoostStore.Store = core.bound.stores[try index(ofConfigurationNamed: name, to: "restore")]
    try SwiftDataError.translating { try SQLiteDriver.withBackup(atPath: url.path, store.restore) }
  }

  func index(ofConfigurationNamed name: String?, to action: String) throws -> Int {
    let matches: [Int] = core.configurations.indices.filter { name == nil || core.configurations[$0].name == name }
    guard matches.count == 1 else {
      throw SwiftDataError.storeUnavailable.because(
        matches.isEmpty
          ? "No configuration has the name of the store to \(action)." : "It is not clear which store to \(action).",
        remedy: "Name one of these configurations: \(core.configurations.map(\.name).joined(separator: ", ")).")
    }
    return matches[0]
  }
}
