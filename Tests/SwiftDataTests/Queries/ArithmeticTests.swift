import Foundation
import SwiftData
import Testing

@Suite struct ArithmeticTests {
  typealias Ticket = Tracker.Ticket

  private static let (zero, least) = (0, Int.min)
  private static let isOdd = #Predicate<Ticket> { 1 / $0.priority == 1 }

  /// Each fails on a ticket whose priority is 0 and whose `tiny` is 100.
  private static let failing: [Predicate<Ticket>] = [
    #Predicate { 7 / $0.priority > 1 }, #Predicate { 7 % $0.priority > 1 }, #Predicate { $0.priority - least > 1 },
    #Predicate { -($0.priority + least) > 1 }, #Predicate { $0.tiny + $0.tiny > 1 },
    #Predicate { ($0.priority + least) % -1 == 0 }, #Predicate { $0.priority > 1 / zero },
    #Predicate { ticket in ticket.labels.contains { 1 / ticket.priority == $0.name.count } },
    #Predicate { ($0.place?.floor ?? 1 / $0.priority) == 1 }, Predicate(any: [#Predicate { $0.title == "b" }, isOdd]),
    #Predicate { $0.title.localizedStandardContains("A") && isOdd.evaluate($0) },
  ]

  private static let guarded: [Predicate<Ticket>] = [
    #Predicate { $0.priority == 0 || 7 / $0.priority > 1 },
    #Predicate { $0.priority == 0 ? true : 7 / $0.priority > 1 },
    #Predicate { $0.tiny + 27 > 1 },
    #Predicate { ticket in (ticket.place.flatMap { $0.seat.row / ticket.priority } ?? 1) == 1 },
    #Predicate { ticket in ticket.labels.allSatisfy { $0.name == "bug" || 1 / ticket.priority == 1 } },
    Predicate(any: [#Predicate { $0.title == "a" }, isOdd]),
  ]

  @Test(arguments: [false, true]) func itThrowsBeforeASaveAsAfterIt(isSaved: Bool) throws {
    let context = try Tracker.context()
    context.insert(Ticket("a").with { ($0.tiny, $0.labels) = (100, [Tracker.Label("bug")]) })
    if isSaved { try context.save() }
    for (place, predicate) in Self.failing.enumerated() {
      #expect(throws: SwiftDataError.unsupportedPredicate, "\(place)") { try context.all(Ticket.self, predicate) }
      #expect(throws: SwiftDataError.unsupportedPredicate, "\(place)") { try context.count(Ticket.self, predicate) }
    }
    for (place, predicate) in Self.guarded.enumerated() {
      #expect(try context.count(Ticket.self, predicate) == 1, "\(place)")
    }
  }

  @Test func aClosedRangeThatIsOutOfOrderDoesNotTrap() throws {
    let context = try Tracker.context()
    context.insert(Ticket("a"))
    let predicate = #Predicate<Ticket> { (5...$0.priority).contains(3) }
    #expect(throws: SwiftDataError.unsupportedPredicate) { try context.all(Ticket.self, predicate) }
    try context.save()
    #expect(throws: SwiftDataError.unsupportedPredicate) { try context.all(Ticket.self, predicate) }
  }
}
