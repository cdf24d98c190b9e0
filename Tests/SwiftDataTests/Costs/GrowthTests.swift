import Foundation
import RoostStore
import Testing

@testable import SwiftData

/// Work that must not grow with what is already there.
@Suite struct GrowthTests {
  typealias Boat = Harbour.Boat

  @Test func totalsFollowEveryKindOfChangeAndLookAtEachInsertionOnce() throws {
    let harbour = try Harbour()
    var random = SeededRandom(seed: 1)
    let (context, north) = (harbour.mine, try harbour.mine.dock("north"))
    let filter = #Predicate<Boat> { $0.length > 2 || $0.dock?.depth == 1 }
    for step in 0..<300 {
      let (boat, number) = (
        try context.all(Boat.self).randomElement(using: &random), Int.random(in: 0..<6, using: &random)
      )
      switch Int.random(in: 0..<24, using: &random) {
      case 0: boat?.length = number
      case 1: boat?.dock = north
      case 2: north.depth = number % 2
      case 3: boat.map { context.delete($0) }
      case 4: if number == 0 { try context.save() }
      case 5: try harbour.theirs.update(model: Boat.self, .set(\.draught, to: Double(step) / 7))
      default:
        let new = Boat("skua")
        context.insert(new)
        (new.length, new.draught) = (number, Double(step) / 3)
      }
      let expected = try context.all(Boat.self).filter(filter.evaluate)
      try #require(context.count(Boat.self, filter) == expected.count)
      let sum = try context.fetchAggregate(model: Boat.self, where: filter, .sum(\.draught))
      try #require(sum == expected.reduce(0) { $0 + $1.draught })
      try #require(
        context.fetchAggregate(model: Boat.self, where: filter, .maximum(\.length)) == expected.map(\.length).max())
    }

    var looks = 0
    let plan = try FetchPlan(FetchDescriptor<Boat>(), in: context.session)
    try context.save()
    for count in 1...50 {
      north.boats.append(Boat("skua"))
      let total = try context.session.addInsertions(to: 0, basis: 0, asking: plan.question(), in: plan) { total, _ in
        (total, looks) = (total + 1, looks + 1)
      }
      #expect(total == count)
    }
    #expect(looks == 50)
  }

  @Test(arguments: 0..<20) func anEditToALongListIsNarrowedToItsStretch(seed: Int) {
    var random = SeededRandom(seed: seed)
    let old = Array(1...Int.random(in: 1..<2000, using: &random))
    let start = Int.random(in: 0...old.count, using: &random)
    let range = start..<min(start + seed % 3, old.count)
    var new = old
    new.replaceSubrange(range, with: [-1])
    let found = old.withUnsafeBytes { old in new.withUnsafeBytes { ListDifference(from: old, to: $0) } }
    #expect(found.old == range && found.new == start..<(start + 1))
  }

  @Test func theNewestTransactionsAreReadFromTheEnd() throws {
    let harbour = try Harbour(.inMemory(Harbour.Dock.self))
    let (context, north) = (harbour.mine, try harbour.mine.dock("north"))
    for depth in 2...600 {
      (north.depth, context.author) = (depth, depth % 280 == 0 ? "pilot" : nil)
      try context.save()
    }
    var newest = HistoryDescriptor<DefaultHistoryTransaction>()
    (newest.sortBy, newest.fetchLimit) = ([SortDescriptor(\.transactionIdentifier, order: .reverse)], 3)
    let statements = try harbour.container.statements {
      let found = try context.fetchHistory(newest)
      #expect(found.map(\.transactionIdentifier) == [600, 599, 598])
    }
    #expect(statements.count == 2)
    newest.predicate = #Predicate { $0.author == "pilot" }
    #expect(try context.fetchHistory(newest).map(\.transactionIdentifier) == [560, 280])
  }
}
