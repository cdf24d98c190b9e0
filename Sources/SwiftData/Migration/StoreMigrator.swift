import Foundation
import RoostStore

/// Brings one database to a program's schema: creates the store, migrates it, or finds it current and writes nothing.
package struct StoreMigrator {
  let schema: Schema
  let graph: ModelGraph
  /// The names of the models that are in the container's other stores.
  let foreign: Set<String>
  let plan: (any SchemaMigrationPlan.Type)?
  let configuration: any StoreSource
  let progress: ((MigrationProgress) -> Void)?

  /// - Parameter file: The store's file, if a copy is to be kept beside it before stored values are dropped.
  package func open(_ database: Database, backingUpBeside file: String? = nil) throws -> any Store {
    let (target, planner): (Migration.Target, MigrationPlanner?) = goal()
    let stored: Metadata? = try database.withChannel { try Metadata.read(from: $0, location: database.driver.location) }
    if let stored, try steps(from: stored.catalog, to: target, planner).isEmpty {
      return SQLStore(database: database, metadata: stored)
    }
    if let stored, database.driver.isReadOnly { return try openUnmigrated(database, stored, target) }

    let migration = try Migration(database)
    defer { migration.rollBack() }
    if migration.isNew {
      try migration.migrate(to: target, mode: .automatic)
    } else {
      // Another process may have migrated while this one waited for the lock.
      try run(
        steps(from: migration.catalog, to: target, planner), target: target, in: migration,
        backup: MigrationBackup(of: database, beside: file, version: migration.catalog.version))
    }
    return try migration.commit()
  }

  /// The program's models, under the version that its plan gives them.
  func goal() -> (Migration.Target, MigrationPlanner?) {
    var target: Migration.Target = graph.migrationTarget(version: schema.version)
    let planner: MigrationPlanner? = plan.map { MigrationPlanner($0, without: foreign) }
    planner?.identify(&target.catalog, of: graph)
    return (target, planner)
  }

  private func steps(from stored: Catalog, to target: Migration.Target, _ planner: MigrationPlanner?) throws
    -> [MigrationPlanner.Step]
  {
    if let planner { return try SwiftDataError.loading { try planner.steps(from: stored, to: target.catalog) } }
    return stored.shape == target.catalog.shape ? [] : [MigrationPlanner.Step(stage: nil, from: nil, to: nil)]
  }

  /// A store that cannot be written can still be read by a program that only declares less.
  private func openUnmigrated(_ database: Database, _ stored: Metadata, _ target: Migration.Target) throws -> any Store
  {
    guard let narrowed = stored.narrowed(to: target.catalog) else {
      throw StoreError(
        .readOnly,
        "\(database.driver.location) needs a migration, and was opened with allowsSave: false.\n"
          + stored.catalog.differences(from: target.catalog).map { "- \($0)\n" }.joined(),
        remedy: "Open it once with allowsSave: true, or open a copy.")
    }
    return SQLStore(database: database, metadata: narrowed)
  }

  private func run(
    _ steps: [MigrationPlanner.Step], target: Migration.Target, in migration: Migration, backup: MigrationBackup
  ) throws {
    migration.willDropValues = backup.writeOnce
    var isComplete: Bool = false
    // Or a program that fails at each launch would fill the disk with copies of a store that is still there.
    defer { if !isComplete { backup.discard() } }
    for (index, step) in steps.enumerated() {
      var next: Migration.Target = step.to?.target ?? target
      func report(_ property: String?, _ completed: Int, _ total: Int) {
        progress?(
          MigrationProgress(
            version: step.to?.schema.versionIdentifier ?? schema.version, stage: index + 1, stageCount: steps.count,
            property: property, completedRows: completed, totalRows: total))
      }
      report(nil, 0, 0)
      migration.progress = report
      switch step.stage {
      case nil:
        // Only a stage lowers the version, or a plan would run its stages again.
        let stored: Catalog = migration.catalog
        if step.to == nil, next.catalog.precedes(stored) || (stored.hasDeparted && !stored.precedes(next.catalog)) {
          (next.catalog.version, next.catalog.hasDeparted) = (stored.version, true)
        }
        try migration.migrate(to: next, mode: .automatic)
      case .lightweight:
        try migration.migrate(to: next, mode: .lightweightStage)
      case .custom where step.isForOtherStores:
        try migration.migrate(to: next, mode: .lightweightStage)
      case .custom(_, _, let willMigrate, let didMigrate):
        try run(willMigrate, on: step.from, in: migration)
        try migration.migrate(to: next, mode: .customStage) { try run(didMigrate, on: step.to, in: migration) }
      }
    }
    isComplete = true
  }

  private func run(
    _ hook: ((ModelContext) throws -> Void)?, on version: MigrationPlanner.Version?, in migration: Migration
  ) throws {
    guard let hook, let version else { return }
    try migration.withStore { store, transaction in
      let core = ContainerCore(
        schema: Schema(versionedSchema: version.schema), migrationPlan: plan, configurations: [configuration],
        bound: BoundSchema([(store, version.graph)]))
      let context = ModelContext(core: core)
      context.session.settings.allowsMissingValues = true
      try context.session.writer.join(transaction) {
        defer { context.rollback() }
        try hook(context)
        try context.save()
      }
    }
  }
}
