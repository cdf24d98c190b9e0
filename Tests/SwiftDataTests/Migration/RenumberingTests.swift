import Foundation
import SwiftData
import Testing

/// Enums whose numbers are not written out.
@Suite(.except(on: .custom, "A custom store has no catalog.")) struct RenumberingTests {
  enum Two: VersionedSchema {
    static let versionIdentifier = Schema.Version(1, 0, 0)
    static let models: [any PersistentModel.Type] = [Job.self]
    enum Level: Int, Codable { case low, high }

    @Model final class Job {
      var level: Level?
      var past: [Level]?
      init(_ level: Level?, past: [Level]? = nil) { (self.level, self.past) = (level, past) }
    }
  }

  enum Three: VersionedSchema {
    static let versionIdentifier = Schema.Version(2, 0, 0)
    static let models: [any PersistentModel.Type] = [Job.self]
    enum Level: Int, Codable { case low, medium, high }

    @Model final class Job {
      var level: Level?
      var past: [Level]?
      init(_ level: Level) { self.level = level }
    }
  }

  enum Swapped {
    enum Level: Int, Codable { case high, low }

    @Model final class Job {
      var level: Level?
      var past: [Level]?
      init(_ level: Level) { self.level = level }
    }
  }

  enum Renamed {
    enum Level: Int, Codable { case low, urgent, later }

    @Model final class Job {
      var level: Level?
      var past: [Level]?
      init() {}
    }
  }

  enum Plan: SchemaMigrationPlan {
    static let schemas: [any VersionedSchema.Type] = [Two.self, Three.self]
    static let stages: [MigrationStage] = [
      .custom(fromVersion: Two.self, toVersion: Three.self, willMigrate: nil) { context in
        for job in try context.all(Three.Job.self) where job.level == .medium { job.level = .high }
      }
    ]
  }

  private let store = TestStore()

  private func save<Job: PersistentModel>(_ job: Job) throws {
    let context = try store.open(Job.self)
    context.insert(job)
    try context.save()
  }

  @Test(arguments: [false, true]) func aCaseWithAnotherNumberIsRefused(isNested: Bool) throws {
    try save(isNested ? Two.Job(nil, past: [.high]) : Two.Job(.high))
    let before = try store.snapshot()
    for model in [Three.Job.self, Swapped.Job.self] as [any PersistentModel.Type] {
      StoreInspector.expect(
        .migrationRequired, saying: isNested ? "Job.past" : "Job.level", "Level.high is stored as 1"
      ) {
        try store.open(model)
      }
    }
    #expect(try store.snapshot() == before)
  }

  @Test func oneThatNoRowHasIsFreeToMove() throws {
    try save(Two.Job(.low))
    try save(Three.Job(.high))
    #expect(try store.open(Three.Job.self).all(Three.Job.self).map(\.level) == [.low, .high])
  }

  @Test func soAreAllInAnEmptyStore() throws {
    _ = try store.open(Two.Job.self)
    try save(Swapped.Job(.low))
    #expect(try store.open(Swapped.Job.self).all(Swapped.Job.self).map(\.level) == [.low])
    StoreInspector.expect(.migrationRequired, saying: "Level.low is stored as 1") { try store.open(Two.Job.self) }
  }

  @Test func aCaseCanBeRenamedOrAppended() throws {
    try save(Two.Job(.high))
    #expect(try store.open(Renamed.Job.self).all(Renamed.Job.self).map(\.level) == [.urgent])
  }

  @Test func aCustomStageSetsTheValues() throws {
    try save(Two.Job(.high))
    for _ in 0..<2 {
      let context = ModelContext(try store.container(Schema(versionedSchema: Three.self), plan: Plan.self))
      #expect(try context.all(Three.Job.self).map(\.level) == [.high])
    }
  }
}
