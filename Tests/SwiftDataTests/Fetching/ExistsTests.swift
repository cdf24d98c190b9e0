import Foundation
import SwiftData
import Testing

/// SQLite 3.51.0 to 3.53.0 turn `EXISTS` into a join, and then count an offset in members and not in owners.
@Test func aPageOfOwnersDoesNotDependOnHowManyMembersEachHas() throws {
  let context = try ModelContainer.scratch(Kitchen.schema).quietContext()
  for number in 0..<12 {
    let shelf = Kitchen.Shelf("\(number)")
    context.insert(shelf)
    shelf.jars = (0..<3).map { Kitchen.Jar("\(number) \($0)") }
  }
  try context.save()
  let predicates: [Predicate<Kitchen.Shelf>] = [
    #Predicate { !$0.jars.isEmpty }, #Predicate { $0.jars.contains { $0.label != "" } },
  ]
  for predicate in predicates {
    var page = FetchDescriptor(predicate: predicate)
    (page.fetchOffset, page.fetchLimit) = (4, 4)
    #expect(try context.fetch(page).map(\.name) == ["4", "5", "6", "7"])
  }
}
