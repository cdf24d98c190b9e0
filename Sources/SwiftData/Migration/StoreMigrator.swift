import Foundation
import RoostStore

/// Opens one database for a program: creates the store, migrates it, or finds that it can be used as it is.
package struct StoreMigrator {
  let schema: Schema
  let graph: ModelGraph
  /// The names of the models that are in the container's other stores.
  let foreign: Set<String>
  let plan: (any SchemaMigrationPlan.Type)?
  let configuration: any StoreSource
  let progress: ((MigrationProgress) -> Void)?
  var checker: Checker?

  /// - Parameter backups: Where to keep a copy before stored values are dropped.
  package func open(_ database: Database, backups: (any MigrationBackups)?) throws -> any Store {
    try open(database, judge: judge(for: database), backups: backups)
  }

  private func open(_ database: Database, judge: StoreJudge, backups: (any MigrationBackups)?) throws -> any Store {
    let deadline: ContinuousClock.Instant = .now + database.lockTimeout
    var pause: UInt32 = 20_000
    while true {
      var mayRepeat: Bool = true
      do {
        if let store = try attempt(database, judge: judge, backups: backups, mayRepeat: &mayRepeat) { return store }
      } catch let error as StoreError where error.kind == .locked && mayRepeat && .now < deadline {
        usleep(pause)
        pause = min(pause * 2, 1_000_000)
      }
    }
  }

  /// Nil if the store has changed meanwhile, and must be judged again.
  private func attempt(_ database: Database, judge: StoreJudge, backups: (any MigrationBackups)?, mayRepeat: inout Bool)
    throws -> SQLStore?
  {
    if let metadata = try database.metadata() {
      let verdict: StoreJudge.Verdict = try judge.verdict(on: metadata.described)
      if let checker, configuration.allowsMigration {
        MigrationRules(checker: checker, graph: graph, build: judge.build).examine(verdict, on: metadata.described)
      }
      switch verdict {
      case .use(let view):
        let store = try SQLStore(database: database, metadata: metadata, view: view)
        // Fetches are right without it, only slower, so its failure must not keep the store shut.
        if configuration.allowsSave { try? database.mendStaleRows(in: metadata) }
        return store
      case .migrate(let steps):
        if let described = try judge.describe(metadata, insteadOf: steps) { return try judge.store(with: described) }
      }
      guard metadata.catalog.ledger?.backlog == nil else {
        try database.finishBacklog { report(schema.version, stage: 1, of: 1, $0, $1, $2) }
        return nil
      }
    }
    guard let metadata = try migrate(database, judge: judge, backups: backups, mayRepeat: &mayRepeat),
      metadata.catalog.ledger?.backlog == nil
    else { return nil }
    return try judge.store(with: metadata)
  }

  /// The program's models, under the version that its plan gives them.
  var build: Build {
    let planner: MigrationPlanner? = plan.map { MigrationPlanner($0, without: foreign) }
    var target: Migration.Target = graph.migrationTarget(version: schema.version)
    planner?.identify(&target.catalog, of: graph)
    target.hasPlan = planner.map { !$0.versions.isEmpty }
    return Build(target: target, planner: planner)
  }

  func judge(for database: Database) -> StoreJudge {
    StoreJudge(
      build: build, database: database, allowsSave: configuration.allowsSave,
      allowsMigration: configuration.allowsMigration)
  }

  /// Migrates a store that nobody else has yet, whatever the configuration allows.
  func migrateDraft(_ database: Database) throws {
    _ = try open(
      database, judge: StoreJudge(build: build, database: database, allowsSave: true, allowsMigration: true),
      backups: nil)
  }

  /// Nil if there was nothing left to do.
  ///
  /// - Parameter mayRepeat: Cleared if a hook may run or a backup is made, which are not worth doing again and again.
  private func migrate(_ database: Database, judge: StoreJudge, backups: (any MigrationBackups)?, mayRepeat: inout Bool)
    throws -> Metadata?
  {
    let migration = try Migration(database)
    defer { migration.rollBack() }
    guard !migration.isNew else {
      try migration.migrate(to: judge.build.target, mode: .automatic)
      return try migration.commit()
    }
    // Another process may have migrated while this one waited for the lock.
    guard migration.catalog.ledger?.backlog == nil, let steps = try judge.steps(from: migration.catalog) else {
      return nil
    }
    let forecast = MigrationForecast(from: migration.catalog, through: steps.map { ($0.target, $0.mode) }, in: database)
    try forecast.requirePossible(version: judge.build.target.catalog.version)
    // Before any change, since on a server the copy could not read a table that has been altered.
    let backup: String? = try backups.flatMap {
      try migration.dropsValues(forecast) ? $0.write(database, version: migration.catalog.version) : nil
    }
    mayRepeat = backup == nil && !steps.contains { $0.mode == .customStage }
    if mayRepeat { try migration.giveWayToOthers(during: forecast) }
    do {
      for (index, step) in steps.enumerated() {
        let version: Schema.Version = step.to?.schema.versionIdentifier ?? schema.version
        report(version, stage: index + 1, of: steps.count, nil, 0, 0)
        migration.progress = { report(version, stage: index + 1, of: steps.count, $0, $1, $2) }
        try StageRunner(step: step, migrator: self).run(in: migration)
      }
    } catch {
      // Or a program that fails at each launch would fill the disk with copies of a store that is still there.
      if let backup { try? backups?.remove(backup) }
      throw error
    }
    return try migration.commit()
  }

  private func report(
    _ version: Schema.Version, stage: Int, of count: Int, _ property: String?, _ completed: Int, _ total: Int
  ) {
    progress?(
      MigrationProgress(
        version: version, stage: stage, stageCount: count, property: property, completedRows: completed,
        totalRows: total))
  }
}
