import Foundation
import SwiftData

/// The models of the tests of plans, pages, reports, search and SQL.
enum Tracker {
  enum Status: String, Codable { case open, closed }

  struct Place: Codable, Equatable {
    struct Seat: Codable, Equatable {
      var row = 1
      var side = "left"
    }

    var city: String
    var floor: Int?
    var seat = Seat()
    var keys: [String] = []
  }

  @Model final class Project {
    var name: String
    @Relationship(deleteRule: .cascade, maximumModelCount: 5000, inverse: \Ticket.project) var tickets: [Ticket] = []
    @Relationship(inverse: \Ticket.pinnedIn) var pinned: Ticket?

    init(_ name: String) { self.name = name }
  }

  @Model final class Label {
    var name: String
    var tickets: [Ticket]?

    init(_ name: String) { self.name = name }
  }

  @Model class Ticket {
    #Index<Ticket>([\.status], [\.priority], [\.updated], [\.project, \.created], [\.title])
    #SearchIndex<Ticket>([\.title, \.body], weights: [3, 1])

    var title: String
    var body: String?
    var status = Status.open
    var priority = 0
    var tiny: Int8 = 0
    var cost: Decimal = 0
    var token = UUID()
    var created = Date(timeIntervalSinceReferenceDate: 0)
    var updated = Date(timeIntervalSinceReferenceDate: 0)
    var place: Place?
    var desk = Place(city: "Oslo")
    var project: Project?
    var pinnedIn: Project?
    @Relationship(inverse: \Label.tickets) var labels: [Label] = []

    init(_ title: String, _ body: String? = nil) { (self.title, self.body) = (title, body) }
  }

  @Model final class Bug: Ticket {
    var isCrash = false

    override init(_ title: String, _ body: String? = nil) { super.init(title, body) }
  }

  static var schema: Schema { Schema([Ticket.self, Bug.self]) }

  /// A context that has saved the tickets.
  static func context(_ tickets: [Ticket] = [], in store: TestStore = TestStore()) throws -> ModelContext {
    let context = try store.container(schema).quietContext()
    for ticket in tickets { context.insert(ticket) }
    try context.save()
    return context
  }
}

extension Tracker.Ticket {
  func with(_ edit: (Tracker.Ticket) -> Void) -> Tracker.Ticket {
    edit(self)
    return self
  }
}
