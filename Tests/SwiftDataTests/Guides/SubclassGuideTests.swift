import Foundation
import SwiftData
import Testing

/// Models shaped like those of Apple's article on adopting inheritance.
@Suite struct SubclassGuideTests {
  @Model class Event {
    @Attribute(.preserveValueOnDeletion) var title: String
    @Attribute(.preserveValueOnDeletion) var day: Date
    @Relationship(deleteRule: .cascade, inverse: \Venue.event) var venue: Venue?

    init(title: String, day: Double) {
      self.title = title
      self.day = Date(timeIntervalSince1970: day * 86_400)
    }
  }

  @available(iOS 26, *)
  @Model class Conference: Event {
    var fee: Fee
    @Relationship(deleteRule: .cascade, inverse: \Talk.event) var talks: [Talk]

    init(title: String, day: Double, fee: Fee, talks: [Talk]) {
      self.fee = fee
      self.talks = talks
      super.init(title: title, day: day)
    }
  }

  @available(iOS 26, *)
  @Model class Party: Event {
    enum Occasion: String, CaseIterable, Codable, Identifiable {
      case birthday, farewell
      var id: Self { self }
    }

    var occasion: Occasion = Occasion.birthday
    var speeches: [Talk] = []
  }

  enum Fee: Codable, Equatable {
    case waived(Party.Occasion)
    case daily(rate: Double)
  }

  @Model class Venue {
    var event: Event?
    init() {}
  }

  /// Points at the base class, though only a subclass points back.
  @Model class Talk {
    var event: Event?
    init() {}
  }

  private let store = TestStore()

  private func open() throws -> ModelContext { try store.open(Event.self, Conference.self, Party.self) }

  init() throws {
    let context = try open()
    let conference = Conference(title: "Café summit", day: 3, fee: .daily(rate: 9.5), talks: [Talk(), Talk()])
    let party = Party(title: "Cafe night", day: 2)
    conference.venue = Venue()
    party.speeches = [Talk()]
    party.speeches[0].event = party
    for event in [conference, party, Event(title: "Walk", day: 1)] { context.insert(event) }
    try context.save()
  }

  @Test func searchesAndClassFiltersCombine() throws {
    func titles(_ text: String, _ kind: Predicate<Event>?) throws -> [String] {
      let search = #Predicate<Event> { text.isEmpty ? true : $0.title.localizedStandardContains(text) }
      let filter = kind.map { kind in #Predicate<Event> { kind.evaluate($0) && search.evaluate($0) } } ?? search
      return try open().all(Event.self, filter, by: SortDescriptor(\.day)).map(\.title)
    }
    #expect(try titles("", nil) == ["Walk", "Cafe night", "Café summit"])
    #expect(try titles("CAFE", nil) == ["Cafe night", "Café summit"])
    #expect(try titles("", #Predicate { $0 is Party }) == ["Cafe night"])
    #expect(try titles("cafe", #Predicate { $0 is Conference }) == ["Café summit"])
  }

  @Test func inheritedAndOwnRelationshipsCascade() throws {
    let context = try open()
    #expect(try context.all(Conference.self).map(\.fee) == [.daily(rate: 9.5)])
    #expect(
      try context.all(Talk.self).compactMap(\.event?.title).sorted() == ["Cafe night", "Café summit", "Café summit"])
    let other = try open()
    try other.all(Event.self).forEach(other.delete)
    try other.save()
    #expect(try open().count(Venue.self) == 0)
    #expect(try open().all(Talk.self).map(\.event) == [nil])
  }
}
