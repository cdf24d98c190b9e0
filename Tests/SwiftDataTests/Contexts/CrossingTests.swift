import Foundation
import Testing

@testable import SwiftData

/// Cases in which two features meet that each work alone.
@Suite struct CrossingTests {
  @Model final class Crate {
    @Relationship(deleteRule: .cascade, inverse: \Bottle.crate) var bottles: [Bottle] = []
    var label: String
    init(_ label: String) { self.label = label }
  }

  @Model final class Bottle {
    @Attribute(.unique) var code: Int
    var crate: Crate?
    var span = 0..<0
    init(_ code: Int) { self.code = code }
  }

  private let store = TestStore()

  private func stocked() throws -> ModelContext {
    let writer = try store.open(Crate.self)
    for (label, code) in [("a", 1), ("b", 2)] {
      let crate = Crate(label)
      writer.insert(crate)
      crate.bottles = [Bottle(code)]
      try writer.save()
    }
    return try store.open(Crate.self)
  }

  @Test func anUpsertAfterADeletionThatABatchHasOvertaken() throws {
    let context = try stocked()
    context.delete(try context.all(Crate.self)[0])
    try context.delete(model: Crate.self, where: #Predicate { $0.label == "a" })
    context.insert(Bottle(2))
    try context.save()
    #expect(try context.all(Bottle.self).map(\.crate?.label) == ["b"])
  }

  @Test func anEmptyRangeEqualsOnlyItself() throws {
    let context = try stocked()
    try context.all(Bottle.self)[1].span = 3..<3
    try context.save()
    let none = 0..<0
    #expect(try context.all(Bottle.self, #Predicate { $0.span == none }).map(\.code) == [1])
    #expect(try context.all(Bottle.self, #Predicate { $0.span != none }).map(\.code) == [2])
  }

  @Test(.except(on: .custom, "It keeps no history.")) func aTokenExpiresInAComposedPredicateToo() throws {
    let context = try stocked()
    let token = try context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>())[0].token
    let later = #Predicate<DefaultHistoryTransaction> { $0.token > token }
    let composed = [Predicate(all: [later]), #Predicate { later.evaluate($0) }]
    for predicate in composed { #expect(try context.fetchHistory(HistoryDescriptor(predicate: predicate)).count == 1) }
    try context.deleteHistory(HistoryDescriptor<DefaultHistoryTransaction>())
    for predicate in composed {
      #expect(throws: SwiftDataError.historyTokenExpired) {
        try context.fetchHistory(HistoryDescriptor(predicate: predicate))
      }
    }
  }

  @Test(.except(on: .custom, "It keeps no history.")) func historyFollowsASortWhoseOrderWasChanged() throws {
    var sort = SortDescriptor(\DefaultHistoryTransaction.transactionIdentifier)
    sort.order = .reverse
    let found = try stocked().fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>(sortBy: [sort]))
    #expect(found.map(\.transactionIdentifier) == [2, 1])
  }

  @Test func anErrorThatIsWrappedTwiceMatchesAllItsKinds() {
    let kinds: [SwiftDataError] = [.storeInterrupted, .storeUnavailable, .loadIssueModelContainer]
    let error: any Error = kinds[0].reported(as: kinds[1]).reported(as: kinds[2])
    #expect(kinds.allSatisfy { $0 ~= error } && !(SwiftDataError.invalidValue ~= error))
  }

  @Model final class Flock {
    @Relationship(inverse: \Bird.flock) var birds: [Bird] = []
    init() {}
  }

  @Model final class Bird {
    static let endings = Recorder<Int>()
    var flock: Flock?
    init() {}
    deinit { Self.endings.append(flock?.birds.count ?? 0) }
  }

  @Test func aDeinitThatFollowsLinksBackToItsOwnRowEnds() throws {
    let container = try store.container(Flock.self)
    func visit(_ body: (ModelContext) throws -> Bird) rethrows {
      let bird = try body(container.quietContext())
      withExtendedLifetime(bird) {}
    }
    try visit { context in
      let flock = Flock()
      context.insert(flock)
      flock.birds = [Bird(), Bird()]
      try context.save()
      return flock.birds[0]
    }
    try visit { try $0.all(Bird.self)[0] }
    #expect((4..<50).contains(Bird.endings.values.count))
  }
}
