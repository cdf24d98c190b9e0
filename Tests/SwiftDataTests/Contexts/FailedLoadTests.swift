import Foundation
import Testing

@testable import SwiftData

@Suite struct FailedLoadTests {
  typealias Dock = Harbour.Dock

  enum First: VersionedSchema {
    static let versionIdentifier = Schema.Version(1, 0, 0)
    static var models: [any PersistentModel.Type] { [Buoy.self] }

    @Model final class Buoy {
      var name: String
      init(_ name: String) { self.name = name }
    }
  }

  enum Second: VersionedSchema {
    static let versionIdentifier = Schema.Version(2, 0, 0)
    static var models: [any PersistentModel.Type] { [Buoy.self] }

    @Model final class Buoy {
      var name: String
      var depth: Int
      var isAdrift: Bool { name == "adrift" }

      init(_ name: String) {
        self.name = name
        depth = 0
      }
    }
  }

  enum Plan: SchemaMigrationPlan {
    static var schemas: [any VersionedSchema.Type] { [First.self, Second.self] }
    static var stages: [MigrationStage] {
      [
        .custom(fromVersion: First.self, toVersion: Second.self, willMigrate: nil) { context in
          try context.all(Second.Buoy.self, #Predicate { $0.name == "moored" }).first?.depth = 4
          try context.delete(model: Second.Buoy.self, where: #Predicate { $0.isAdrift })
        }
      ]
    }
  }

  @Test(arguments: [false, true]) func nothingActsOnAListThatFailedToLoad(hasChanges: Bool) throws {
    let harbour = try Harbour()
    let (mine, vacant) = (harbour.mine, #Predicate<Dock> { $0.isVacant })
    try harbour.theirs.store(.null, as: \.length, of: harbour.theirs.boat("tern"))
    if hasChanges { try mine.dock("south").depth = 1 }
    #expect(throws: SwiftDataError.invalidValue) { try mine.delete(model: Dock.self, where: vacant) }
    #expect(throws: SwiftDataError.invalidValue) {
      try mine.update(model: Dock.self, where: vacant, .set(\.depth, to: 9))
    }
    #expect(throws: SwiftDataError.invalidValue) { try mine.count(Dock.self, vacant) }
    #expect(throws: SwiftDataError.invalidValue) { try mine.save() }
    #expect(try harbour.hasReported(.invalidValue) && harbour.fresh.all(Dock.self).map(\.depth) == [0, 0])
    // The earlier failure does not stand in the way of its remedy.
    try mine.update(model: Harbour.Boat.self, .set(\.length, to: 1))
    mine.rollback()
    try mine.delete(model: Dock.self, where: vacant)
    #expect(try harbour.berths() == ["north tern"])
  }

  @Test func aBatchInAMigrationStageWorksBesideUnsavedChanges() throws {
    let store = TestStore()
    let old = ModelContext(try store.container(Schema(versionedSchema: First.self)))
    for name in ["moored", "adrift"] { old.insert(First.Buoy(name)) }
    try old.save()
    let new = ModelContext(try store.container(Schema(versionedSchema: Second.self), plan: Plan.self))
    #expect(try new.all(Second.Buoy.self).map(\.depth) == [4])
  }

  /// Only a `Codable` model can stand in a predicate.
  @Model final class Flag: Codable {
    var waves = 0
    var isStill: Bool { waves == 0 }

    init() {}
    init(from decoder: any Decoder) {}
    func encode(to encoder: any Encoder) {}
  }

  @Test func aBatchNeverTakesAHeldModelForAnother() throws {
    let (context, kept) = (try ModelContainer.scratch(Flag.self).quietContext(), Flag())
    context.insert(kept)
    try context.save()
    context.insert(Flag())
    #expect(throws: SwiftDataError.unsupportedPredicate) {
      try context.delete(model: Flag.self, where: #Predicate { $0 != kept && $0.isStill })
    }
    #expect(kept.modelContext === context)
  }

  @Test func theAuditNoticesWhatIsLeftOut() throws {
    let harbour = try Harbour()
    let (context, tern) = (harbour.mine, try harbour.mine.boat("tern"))
    let instance = Instance(tern)
    let dock = try #require(instance.type.property(for: \Harbour.Boat.dock) as? RelationshipProperty)
    func breach() -> String? {
      do { try context.checkInvariants() } catch { return "\(error)" }
      return nil
    }
    #expect(tern.dock?.boats == [tern])
    instance.recordEdit(of: dock)
    #expect(breach() == "A changed Boat is not pending.")
    tern.length = 1
    #expect(breach() == "needsFullPlan misses a Boat.")
    instance.removeEdit(of: dock)
    try context.checkInvariants()
    instance.putTarget(nil, of: dock)
    #expect(breach() == "Boat.dock does not mirror Dock.boats.")
  }
}
