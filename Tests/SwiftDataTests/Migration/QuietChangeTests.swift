import Foundation
import SwiftData
import Testing

/// Changes that leave the tables as they are, or nearly, and would change what their values say.
@Suite(.except(on: .custom, "A custom store has no catalog.")) struct QuietChangeTests {
  enum Before {
    struct Coded: Codable {
      enum Key: CodingKey { case alpha }
      var value = "text"
      init() {}
      init(from decoder: any Decoder) throws {
        value = try decoder.container(keyedBy: Key.self).decode(String.self, forKey: .alpha)
      }
      func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: Key.self)
        try container.encode(value, forKey: .alpha)
      }
    }

    @Model final class Box {
      var numbers = [3, 1, 1]
      var distinct = [3, 1]
      var span = 1...5
      var counts = ["1": 1, "01": 2]
      var amount = Measurement(value: 1, unit: UnitLength.meters)
      var coded = Coded()
      init() {}
    }
  }

  enum After {
    struct Coded: Codable {
      enum Key: CodingKey { case alpha }
      var value = 0
      init() {}
      init(from decoder: any Decoder) throws {
        value = try decoder.container(keyedBy: Key.self).decode(Int.self, forKey: .alpha)
      }
      func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: Key.self)
        try container.encode(value, forKey: .alpha)
      }
    }

    @Model final class Box {
      var numbers: Set<Int> = []
      var distinct: Set<Int> = []
      var span = 0..<1
      var counts: [Int: Int] = [:]
      var amount = Measurement(value: 1, unit: UnitMass.grams)
      var coded = Coded()
      init() {}
    }
  }

  enum Distinct {
    @Model final class Box {
      var distinct: Set<Int> = []
      init() {}
    }
  }

  enum Named {
    @Model final class Box {
      var left = "left"
      var right = "right"
      init() {}
    }
  }

  enum Swapped {
    @Model final class Box {
      @Attribute(originalName: "right") var left = ""
      @Attribute(originalName: "left") var right = ""
      init() {}
    }
  }

  enum Counted {
    @Model final class Box {
      var left = "left"
      var right = "right"
      @Relationship(minimumModelCount: 1) var parts: [Box] = []
      init() {}
    }
  }

  enum Keyed {
    @Model final class Box {
      var left = "left"
      var right = "right"
      @Attribute(.unique) var slug = ""
      init() {}
    }
  }

  enum Apart {
    @Model final class Cat {
      @Attribute(.preserveValueOnDeletion) var name = "Tom"
      init() {}
    }

    @Model final class Dog {
      @Attribute(.preserveValueOnDeletion) var name = "Rex"
      init() {}
    }
  }

  enum Together {
    @Model class Pet {
      @Attribute(.preserveValueOnDeletion) var name = ""
      init() {}
    }

    @Model final class Cat: Pet {}
    @Model final class Dog: Pet {}
  }

  enum Erasing: SchemaMigrationPlan {
    enum First: VersionedSchema {
      static let versionIdentifier = Schema.Version(1, 0, 0)
      static var models: [any PersistentModel.Type] { [Named.Box.self] }
    }

    enum Second: VersionedSchema {
      static let versionIdentifier = Schema.Version(2, 0, 0)
      static var models: [any PersistentModel.Type] { [Distinct.Box.self] }
    }

    static var schemas: [any VersionedSchema.Type] { [First.self, Second.self] }
    static var stages: [MigrationStage] {
      [
        .custom(
          fromVersion: First.self, toVersion: Second.self, willMigrate: { try $0.container.erase() }, didMigrate: nil)
      ]
    }
  }

  private let store = TestStore()

  @discardableResult private func save<Model: PersistentModel>(_ model: Model) throws -> ModelContext {
    let context = try store.open(Model.self)
    context.insert(model)
    try context.save()
    return context
  }

  @Test func typesThatEncodeAlikeAreToldApart() throws {
    try save(Before.Box())
    StoreInspector.expect(
      .migrationRequired, saying: "Box.numbers", "Box.span", "Box.counts", "Box.amount", "Box.coded"
    ) { try store.open(After.Box.self) }
    #expect(try store.open(Distinct.Box.self).all(Distinct.Box.self).map(\.distinct) == [[1, 3]])
  }

  @Test func namesAreNotSwapped() throws {
    try save(Named.Box())
    StoreInspector.expect(.migrationRequired, saying: "Box.left swaps") { try store.open(Swapped.Box.self) }
  }

  @Test func aStoreThatWasMadeWithSwappedNamesOpens() throws {
    try save(Swapped.Box())
    #expect(try store.open(Swapped.Box.self).all(Swapped.Box.self).count == 1)
  }

  @Test func aCountThatARunningBuildCannotMeetIsForeseen() throws {
    let old = try store.open(Named.Box.self)
    #expect(try !store.preview(Schema([Counted.Box.self])).runningBuildsSurvive)
    _ = try store.open(Counted.Box.self)
    old.insert(Named.Box())
    StoreInspector.expect(.modelValidationFailure, saying: "Box.parts", "newer") { try old.save() }
    old.rollback()
  }

  @Test func aNewerRuleIsCalledThat() throws {
    let old = try save(Named.Box())
    #expect(try !store.preview(Schema([Keyed.Box.self])).runningBuildsSurvive)
    _ = try store.open(Keyed.Box.self)
    old.insert(Named.Box())
    StoreInspector.expect(.modelValidationFailure, saying: "newer", "raise their version") { try old.save() }
    old.rollback()
  }

  @Test func historyFollowsAttributesThatBecomeOne() throws {
    let old = try store.open(Apart.Cat.self, Apart.Dog.self)
    let (cat, dog) = (Apart.Cat(), Apart.Dog())
    old.insert(cat)
    old.insert(dog)
    try old.save()
    old.delete(cat)
    old.delete(dog)
    try old.save()
    let new = try store.open(Together.Pet.self, Together.Cat.self, Together.Dog.self)
    var names: Set<String?> = []
    for case .delete(let change) in try new.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>()).flatMap(
      \.changes)
    {
      let cat = (change as? DefaultHistoryDelete<Together.Cat>)?.tombstone[\.name]
      names.insert((cat ?? (change as? DefaultHistoryDelete<Together.Dog>)?.tombstone[\.name]) as? String)
    }
    #expect(names == ["Tom", "Rex"])
  }

  @Test func aHookThatErasesLeavesTheBackup() throws {
    try save(Named.Box())
    let container = try store.container(Schema(versionedSchema: Erasing.Second.self), plan: Erasing.self)
    #expect(try ModelContext(container).all(Distinct.Box.self).isEmpty)
    #expect(try store.backups().count == 1)
  }
}
