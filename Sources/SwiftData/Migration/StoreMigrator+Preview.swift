import RoostSQLite
import RoostStore

extension StoreMigrator {
  package func preview(_ outcome: MigrationPreview.Outcome) -> MigrationPreview {
    MigrationPreview(configurationName: configuration.name, outcome: outcome)
  }

  /// - Parameter database: It need not be writable.
  package func preview(of database: Database) throws -> MigrationPreview {
    guard let metadata = try database.metadata() else { return preview(.create) }
    let (stored, judge): (Catalog, StoreJudge) = (metadata.described, judge(for: database))
    var preview: MigrationPreview = preview(.open)
    do {
      if configuration.allowsSave { try stored.requireFeaturesToWrite(at: database.driver.location) }
      guard case .migrate(let steps) = try judge.verdict(on: stored),
        try judge.describe(metadata, insteadOf: steps) == nil
      else { return preview }
      let forecast = MigrationForecast(from: stored, through: steps.map { ($0.target, $0.mode) }, in: database)
      try forecast.requirePossible(version: build.target.catalog.version)
      preview.outcome = .migrate
      describe(steps, forecast, of: stored, in: &preview)
      preview.dropsValues = try database.withSnapshot { try forecast.dropsValues(on: $0.channel) }
      let plain: ArraySlice<MigrationPlanner.Step> = steps.prefix { $0.mode != .customStage }
      if forecast.changes.prefix(plain.count).contains(where: \.dependsOnRows) {
        try rehearse(plain, onCopyOf: database)
      }
    } catch let error as StoreError where [.migrationRefused, .readOnly, .newerFormat].contains(error.kind) {
      preview.outcome = .refuse(error.description)
    } catch let error as SwiftDataError {
      preview.outcome = .refuse(error.description)
    }
    return preview
  }

  private func describe(
    _ steps: [MigrationPlanner.Step], _ forecast: MigrationForecast, of stored: Catalog,
    in preview: inout MigrationPreview
  ) {
    if stored.ledger?.backlog != nil { preview.steps.append("Finish the rows and indexes of an earlier change.") }
    for (step, change) in zip(steps, forecast.changes) {
      let items: [SchemaChange.Item] = change.summary
      if step.mode == .customStage {
        preview.steps.append("Run the custom stage to version \(step.target.catalog.version).")
      }
      preview.steps += items.map(\.text)
      preview.onlyAdds = preview.onlyAdds && step.mode != .customStage && items.allSatisfy(\.isAddition)
    }
    if preview.steps.isEmpty { preview.steps = ["Note the program's version, plan and types in the store."] }
    preview.obstaclesToRunningBuilds = forecast.obstaclesToRunningBuilds
  }

  private func rehearse(_ steps: ArraySlice<MigrationPlanner.Step>, onCopyOf database: Database) throws {
    let folder: ScratchFolder = try ScratchFolder.temporary()
    defer { withExtendedLifetime(folder) {} }
    let path: String = folder.path + "/rehearsal.store"
    try database.backUp(toPath: path)
    let copy = Database(
      driver: try SQLiteDriver(path: path, isReadOnly: false, lockTimeout: database.lockTimeout),
      dialect: SQLiteDialect(),
      identity: path, lockTimeout: database.lockTimeout)
    try copy.finishBacklog { _, _, _ in }
    let migration = try Migration(copy)
    defer { migration.rollBack() }
    for step in steps { try migration.migrate(to: step.target, mode: step.mode) }
  }
}
