import Foundation
import SwiftData
import Testing

@Suite(.except(on: .custom, "A custom store takes no plan.")) struct HookTests {
  enum V1: VersionedSchema {
    static let versionIdentifier = Schema.Version(1, 0, 0)
    static var models: [any PersistentModel.Type] { [Basket.self] }

    @Model final class Basket {
      var weight: String?
      @Relationship(deleteRule: .cascade, inverse: \Good.basket) var goods: [Good] = []
      init(_ weight: String?) { self.weight = weight }
    }

    @Model final class Good {
      var name: String
      var basket: Basket?
      init(_ name: String) { self.name = name }
    }
  }

  enum V2: VersionedSchema {
    static let versionIdentifier = Schema.Version(2, 0, 0)
    static var models: [any PersistentModel.Type] { [Basket.self] }

    @Model final class Basket {
      var weight: Int? = 0
      var names: [String] = []
      init() {}
    }
  }

  enum Plan: SchemaMigrationPlan {
    @TaskLocal static var stages: [MigrationStage] = []
    static var schemas: [any VersionedSchema.Type] { [V2.self, V1.self] }
  }

  final class Kept: @unchecked Sendable {
    var baskets: [V1.Basket] = []
    var context: ModelContext?
  }

  private let store = TestStore()
  private let old: ModelContext

  init() throws {
    old = try store.container(Schema(versionedSchema: V1.self), plan: Plan.self).quietContext()
    for weight in ["8", "heavy", nil] { old.insert(V1.Basket(weight)) }
    try old.all(V1.Basket.self)[0].goods = ["tea", "jam"].map(V1.Good.init)
    try old.save()
  }

  private static let convert: @Sendable (ModelContext) throws -> Void = { context in
    for basket in try context.all(V2.Basket.self) {
      basket.weight = try basket.formerValue(of: \.weight, as: String?.self).flatMap { Int($0) }
    }
  }

  @discardableResult private func open(
    _ schema: Schema = Schema(versionedSchema: V2.self), will: (@Sendable (ModelContext) throws -> Void)? = nil,
    did: @escaping @Sendable (ModelContext) throws -> Void = Self.convert
  ) throws -> ModelContext {
    try Plan.$stages.withValue([.custom(fromVersion: V1.self, toVersion: V2.self, willMigrate: will, didMigrate: did)])
    {
      try store.container(schema, plan: Plan.self).quietContext()
    }
  }

  @Test func aHookConvertsFromTheFormerValues() throws {
    let baskets = try open().all(V2.Basket.self)
    #expect(baskets.map(\.weight) == [8, nil, nil])
    #expect(try StoreInspector(store).columns(of: "Basket").sorted() == ["_key", "names", "weight"])
    StoreInspector.expect(.migrationRequired, saying: "didMigrate") {
      try baskets[0].formerValue(of: \.weight, as: String.self)
    }
  }

  @Test func oneThatOverlooksThemIsRefusedAndToldHow() throws {
    let before = try StoreInspector(store).dump()
    StoreInspector.expect(.migrationRequired, saying: "Basket.weight", #"formerValue(of: \.weight, as: String?.self)"#)
    {
      try open(did: { try $0.all(V2.Basket.self)[0].weight = 8 })
    }
    StoreInspector.expect(.invalidValue, saying: "Basket.weight") {
      try open(did: { _ = try $0.all(V2.Basket.self)[0].formerValue(of: \.weight, as: Int.self) })
    }
    #expect(try StoreInspector(store).dump() == before && store.backups() == [])
  }

  @Test(arguments: [false, true]) func aConversionThatIsRolledBackDoesNotCount(isInTransaction: Bool) throws {
    StoreInspector.expect(.migrationRequired, saying: "Basket.weight", "has not replaced") {
      try open(did: { context in
        guard isInTransaction else {
          try Self.convert(context)
          return context.rollback()
        }
        try? context.transaction {
          try Self.convert(context)
          try context.save()
          throw CancellationError()
        }
      })
    }
    let baskets = try open(did: { context in
      for basket in try context.all(V2.Basket.self) {
        if try basket.formerValue(of: \.weight, as: String?.self) == "8" { basket.weight = 8 }
      }
    }).all(V2.Basket.self)
    #expect(baskets.map(\.weight) == [8, nil, nil])
  }

  @Test func modelsThatAreKeptLoadWhatTheStageDrops() throws {
    let kept = Kept()
    let keep: @Sendable (ModelContext) throws -> Void = { kept.baskets = try $0.all(V1.Basket.self) }
    let context = try open(will: keep) { context in
      for (old, new) in zip(kept.baskets, try context.all(V2.Basket.self)) {
        (new.names, new.weight) = (old.goods.map(\.name), old.weight?.count)
      }
    }
    #expect(
      try context.all(V2.Basket.self).map { "\($0.names) \($0.weight ?? -1)" } == [
        #"["tea", "jam"] 1"#, "[] 5", "[] -1",
      ])
  }

  @Test func aSecondContextReadsAndSavesWithinTheMigration() throws {
    let kept = Kept()
    func migrate(failing: Bool) throws -> ModelContext {
      try open(will: nil) { context in
        let (container, done) = (context.container, DispatchSemaphore(value: 0))
        Thread.detachNewThread {
          defer { done.signal() }
          #expect(throws: Never.self) {
            let other = ModelContext(container)
            try Self.convert(other)
            other.insert(V2.Basket())
            try other.save()
            kept.context = other
          }
        }
        done.wait()
        #expect(try context.all(V2.Basket.self).map(\.weight) == [8, nil, nil, 0])
        if failing { throw CancellationError() }
      }
    }
    #expect(throws: CancellationError.self) { try migrate(failing: true) }
    #expect(try old.count(V1.Basket.self) == 3)
    #expect(try migrate(failing: false).count(V2.Basket.self) == 4)
    kept.context?.insert(V2.Basket())
    try kept.context?.save()
    #expect(try open().count(V2.Basket.self) == 5)
  }

  @Test func whatItDropsCanBeRestored() throws {
    try open()
    let backup = try #require(store.backups().first)
    try Workbench().roost(["restore"] + store.operands(restoring: backup))
    #expect(try store.open(V1.Basket.self).all(V1.Basket.self).map(\.goods.count) == [2, 0, 0])
    try open().container.erase()
    #expect(try store.backups() == [])
  }

  @Test func aBuildFromBeforeACustomStageIsRefused() throws {
    try open()
    StoreInspector.expect(.storeSchemaChanged, saying: "custom stage", "raise their version") {
      try old.all(V1.Basket.self)
    }
    StoreInspector.expect(.backwardMigration, saying: "custom stage") { try store.open(V1.Basket.self) }
  }

  @Test(arguments: [Schema.Version(1, 0, 0), V2.versionIdentifier])
  func aProgramWithoutThePlanCannotPassAStage(version: Schema.Version) throws {
    let before = try StoreInspector(store).dump()
    StoreInspector.expect(.migrationRequired, saying: "has a migration plan", "lists no schemas") {
      try store.container(Schema([V2.Basket.self], version: version))
    }
    #expect(try StoreInspector(store).dump() == before)
    try open()
    #expect(try ModelContext(store.container(Schema([V2.Basket.self], version: version))).count(V2.Basket.self) == 3)
  }

  enum Loose {
    @Model final class Good {
      var name = ""
      init() {}
    }
  }

  @Test func aModelThatTheContainerDeclaresIsNotDropped() throws {
    let context = try open(Schema([V2.Basket.self, Loose.Good.self]))
    #expect(try context.all(Loose.Good.self).map(\.name).sorted() == ["jam", "tea"])
    #expect(try context.all(V2.Basket.self).map(\.weight) == [8, nil, nil])
  }

  @Test func anIdentifierOfADroppedModelFindsNoLaterOne() throws {
    let identifiers = try old.all(V1.Good.self).map(\.persistentModelID)
    try open()
    let context = try open(Schema([V2.Basket.self, Loose.Good.self]))
    for _ in 0..<8 { context.insert(Loose.Good()) }
    try context.save()
    #expect(identifiers.compactMap { context.registeredModel(for: $0) as Loose.Good? } == [])
    #expect(try context.count(Loose.Good.self, #Predicate { identifiers.contains($0.persistentModelID) }) == 0)
  }

  @Test func aStageThatWouldNeverRunIsRefused() throws {
    let stage = MigrationStage.custom(
      fromVersion: V1.self, toVersion: V2.self, willMigrate: nil, didMigrate: Self.convert)
    Plan.$stages.withValue([stage, stage]) {
      _ = StoreInspector.expect(.migrationRequired, saying: "would never run") {
        try store.container(Schema(versionedSchema: V2.self), plan: Plan.self)
      }
    }
  }
}
