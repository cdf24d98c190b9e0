import Foundation
import SwiftData

@Model
class Trip {
  #SearchIndex<Trip>([\.name, \.destination], weights: [2, 1])

  var name: String
  var destination: String
  var startDate: Date
  var endDate: Date

  init(name: String, destination: String, startDate: Date, endDate: Date) {
    self.name = name
    self.destination = destination
    self.startDate = startDate
    self.endDate = endDate
  }
}

@available(iOS 26, macOS 26, *)
@Model
final class BusinessTrip: Trip {
  var client: String = ""
  @Relationship(deleteRule: .cascade, inverse: \Expense.trip) var expenses: [Expense] = []

  override init(name: String, destination: String, startDate: Date, endDate: Date) {
    super.init(name: name, destination: destination, startDate: startDate, endDate: endDate)
  }
}

@available(iOS 26, macOS 26, *)
@Model
final class PersonalTrip: Trip {
  enum Occasion: String, CaseIterable, Codable {
    case holiday = "Holiday"
    case family = "Family visit"
    case wedding = "Wedding"
  }

  var occasion: Occasion = Occasion.holiday
  @Relationship(deleteRule: .cascade, inverse: \Sight.trip) var sights: [Sight] = []

  override init(name: String, destination: String, startDate: Date, endDate: Date) {
    super.init(name: name, destination: destination, startDate: startDate, endDate: endDate)
  }
}

@Model
final class Expense {
  var purpose: String
  var amount: Int
  var trip: BusinessTrip?

  init(purpose: String, amount: Int) {
    self.purpose = purpose
    self.amount = amount
  }
}

@Model
final class Sight {
  var name: String
  var isSeen: Bool = false
  var trip: PersonalTrip?

  init(name: String) {
    self.name = name
  }
}
