import Foundation
import SwiftData

enum Samples {
  static func insert(into context: ModelContext) {
    let fair = BusinessTrip(
      name: "Book fair", destination: "Frankfurt", startDate: day(12), endDate: day(15))
    fair.client = "Head office"
    fair.expenses = [Expense(purpose: "Train", amount: 140), Expense(purpose: "Hotel", amount: 420)]

    let coast = PersonalTrip(
      name: "A week by the sea", destination: "Lisbon", startDate: day(30), endDate: day(37))
    coast.sights = [Sight(name: "Belém Tower"), Sight(name: "Tram 28"), Sight(name: "Sintra")]

    let audit = BusinessTrip(
      name: "Harbour survey", destination: "Lisbon", startDate: day(58), endDate: day(60))

    let wedding = PersonalTrip(
      name: "Lakeside wedding", destination: "Zürich", startDate: day(90), endDate: day(92))
    wedding.occasion = .wedding

    for trip in [fair, coast, audit, wedding] { context.insert(trip) }
  }

  private static func day(_ offset: Int) -> Date {
    Date.now.addingTimeInterval(Double(offset) * 86_400)
  }
}
