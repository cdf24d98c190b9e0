import Foundation
import Synchronization
import Testing

@testable import SwiftData

/// What makes Roost fast, counted and not timed.
@Suite struct CostTests {
  enum Colour: String, Codable {
    case red, green

    static let codings = Atomic(0)

    init(from decoder: any Decoder) throws {
      Self.codings.add(1, ordering: .relaxed)
      self = try decoder.singleValueContainer().decode(String.self) == "green" ? .green : .red
    }
  }

  @Model final class Crate {
    @Relationship(deleteRule: .cascade, inverse: \Apple.crate) var apples: [Apple] = []
    init() {}
  }

  @Model final class Apple {
    var name = "apple"
    var weight = 0.0
    var crate: Crate?
    init(_ weight: Double) { self.weight = weight }
  }

  @Model final class Pear {
    static let defaults = Atomic(0)

    var serial = Pear.defaults.add(1, ordering: .relaxed).newValue
    var colour: Colour
    init(_ colour: Colour) { self.colour = colour }
  }

  static func fill(_ context: ModelContext, apples: Int) throws {
    let crate = Crate()
    context.insert(crate)
    crate.apples = (0..<apples).map { Apple(Double($0)) }
    try context.save()
  }

  @Test(.only(on: .sqlite)) func rowsAreWrittenSixtyFourToAStatementThatNeedsNoJournal() throws {
    let container = try ModelContainer.scratch(Crate.self)
    let context = ModelContext(container)
    let inserts = try container.statements { try Self.fill(context, apples: 640) }.filter { $0.contains("\"Apple\"") }
    #expect(inserts.count == 10 && inserts.allSatisfy { $0.hasPrefix("INSERT OR FAIL") })
    for apple in try context.all(Apple.self) { apple.weight += 1 }
    let updates = try container.statements { try context.save() }
    #expect(updates.count == 11 && !updates.contains { $0.contains("\"name\"") })
  }

  @Test func aSmallSaveIsItsRowAndItsHistoryRecord() throws {
    let container = try ModelContainer.scratch(Crate.self)
    let context = ModelContext(container)
    let statements = try container.statements {
      for _ in 0..<200 {
        context.insert(Apple(1))
        try context.save()
      }
    }
    #expect((400...410).contains(statements.count))
  }

  @Test func loadingEvaluatesNoDefaultAndDecodesEachCaseOnce() throws {
    let container = try ModelContainer.scratch(Pear.self)
    let context = ModelContext(container)
    for index in 0..<100 { context.insert(Pear(index % 2 == 0 ? .red : .green)) }
    try context.save()
    let (defaults, codings) = (Pear.defaults.load(ordering: .relaxed), Colour.codings.load(ordering: .relaxed))
    #expect(try ModelContext(container).all(Pear.self).count { $0.colour == .green && $0.serial > 0 } == 50)
    #expect(Pear.defaults.load(ordering: .relaxed) == defaults)
    #expect(Colour.codings.load(ordering: .relaxed) == codings + 2)
  }

  @Test func aModelThatIsOnlyReadIsOneAllocation() throws {
    let container = try ModelContainer.scratch(Crate.self)
    try Self.fill(ModelContext(container), apples: 10)
    let context = ModelContext(container)
    let apples = try context.all(Apple.self)
    #expect(apples.allSatisfy { $0.name == "apple" && $0.crate != nil })
    #expect(apples.allSatisfy { Instance($0).state.pointee.extras == nil })
  }

  @Test func aPlainFetchIsTranslatedOnceAndStillAnswersForEachValue() throws {
    let container = try ModelContainer.scratch(Crate.self)
    let context = ModelContext(container)
    try Self.fill(context, apples: 10)
    func between(_ low: Double, _ high: Double, _ order: SortOrder = .forward, limit: Int? = nil) -> FetchDescriptor<
      Apple
    > {
      var descriptor = FetchDescriptor<Apple>(
        predicate: #Predicate { $0.weight > low && $0.weight <= high }, sortBy: [SortDescriptor(\.weight, order: order)]
      )
      descriptor.fetchLimit = limit
      return descriptor
    }
    func isKnown(_ descriptor: FetchDescriptor<Apple>) -> Bool {
      PlainFetch(descriptor, in: container.core.bound).flatMap { container.core.bound.plainFetches[$0] } != nil
    }
    #expect(!isKnown(between(0, 2)))
    #expect(try context.fetch(between(0, 2)).map(\.weight) == [1, 2])
    #expect(isKnown(between(6, 99)) && !isKnown(between(6, .nan)) && !isKnown(between(6, 99, .reverse)))
    #expect(try context.fetch(between(6, 99)).map(\.weight) == [7, 8, 9])
    #expect(try context.fetch(between(6, .nan)).isEmpty)
    for limit in 1...2 {
      #expect(try context.fetch(between(6, 99, .reverse, limit: limit)).map(\.weight) == Array([9, 8].prefix(limit)))
    }
    context.insert(Apple(50))
    #expect(try context.fetch(between(8, 99)).map(\.weight) == [9, 50])
    context.rollback()
  }
}
