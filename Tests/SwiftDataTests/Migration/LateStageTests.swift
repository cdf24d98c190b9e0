import Foundation
import SwiftData
import Testing

/// Stages that meet a store which has never had a plan.
@Suite(.except(on: .custom, "A custom store takes no plan.")) struct LateStageTests {
  enum Euros: VersionedSchema {
    static let versionIdentifier = Schema.Version(1, 0, 0)
    static var models: [any PersistentModel.Type] { [Ticket.self] }

    @Model final class Ticket {
      var price = 5
      var seat = "12"
      init() {}
    }
  }

  enum Cents: VersionedSchema {
    static let versionIdentifier = Schema.Version(2, 0, 0)
    static var models: [any PersistentModel.Type] { [Ticket.self] }

    @Model final class Ticket {
      var price = 700
      var seat = "13"
      init() {}
    }
  }

  enum Numbered: VersionedSchema {
    static let versionIdentifier = Schema.Version(3, 0, 0)
    static var models: [any PersistentModel.Type] { [Ticket.self] }

    @Model final class Ticket {
      var price = 700
      var seat = 0
      init() {}
    }
  }

  enum Plan: SchemaMigrationPlan {
    @TaskLocal static var stages: [MigrationStage] = [
      .custom(fromVersion: Euros.self, toVersion: Cents.self, willMigrate: nil) { context in
        for ticket in try context.all(Cents.Ticket.self) { ticket.price *= 100 }
      },
      .custom(fromVersion: Cents.self, toVersion: Numbered.self, willMigrate: nil) { context in
        for ticket in try context.fetch(FetchDescriptor<Numbered.Ticket>(predicate: #Predicate { $0.seat == 0 })) {
          ticket.seat = Int(try ticket.formerValue(of: \.seat, as: String.self)) ?? -1
        }
      },
    ]
    static var schemas: [any VersionedSchema.Type] { [Euros.self, Cents.self, Numbered.self] }
  }

  private let store = TestStore()

  init() throws {
    let context = try open(Euros.self)
    context.insert(Euros.Ticket())
    try context.save()
  }

  private func open(_ version: any VersionedSchema.Type, plan: (any SchemaMigrationPlan.Type)? = nil) throws
    -> ModelContext
  {
    try store.container(Schema(versionedSchema: version), plan: plan).quietContext()
  }

  @Test func aStageRunsOnceThoughAProgramWithoutThePlanCameFirst() throws {
    _ = try open(Cents.self)
    for _ in 0..<2 { #expect(try open(Cents.self, plan: Plan.self).all(Cents.Ticket.self).map(\.price) == [500]) }
  }

  @Test func ifThatProgramHasSavedTheStoreIsRefused() throws {
    let planless = try open(Cents.self)
    planless.insert(Cents.Ticket())
    try planless.save()
    StoreInspector.expect(.migrationRequired, saying: "1.0.0 to 2.0.0", "has not run", "lightweight") {
      try open(Cents.self, plan: Plan.self)
    }
    _ = try Plan.$stages.withValue([]) { try open(Cents.self, plan: Plan.self) }
    #expect(try open(Cents.self, plan: Plan.self).all(Cents.Ticket.self).map(\.price) == [5, 700])
  }

  @Test func aHooksPredicateSeesTheDefaultThatAnUnsetValueReadsAs() throws {
    _ = try open(Cents.self)
    let tickets = try open(Numbered.self, plan: Plan.self).all(Numbered.Ticket.self)
    #expect(tickets.map { [$0.price, $0.seat] } == [[500, 12]])
  }
}
