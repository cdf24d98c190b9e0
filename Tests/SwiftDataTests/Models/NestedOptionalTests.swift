import Foundation
import SwiftData
import Testing

@Suite(.except(on: .custom, "JSON has one null.")) struct NestedOptionalTests {
  struct Address: Codable, Equatable {
    var city: String
  }

  /// Nil leaves a field as it is, and `.some(nil)` clears it.
  struct Patch: Codable, Equatable {
    var name: String??
    var age: Int??
    var address: Address??
    var tags: [String]??
  }

  @Model final class Request {
    var patch: Patch
    var earlier: [Patch] = []
    var levels: [Int??] = []
    var levelsByName: [String: Int??] = [:]
    var deep: Int???
    var name: String??
    init(_ patch: Patch) { (self.patch, name) = (patch, patch.name) }
  }

  private let store = TestStore()
  private let patches = [
    Patch(), Patch(name: .some(nil), age: .some(nil), address: .some(nil), tags: .some(nil)),
    Patch(name: "Ann", age: 3, address: Address(city: "Oslo"), tags: ["a"]),
  ]

  @Test func aMemberKeepsBothNils() throws {
    let context = try store.open(Request.self)
    let requests = patches.map(Request.init)
    for request in requests { context.insert(request) }
    requests[0].earlier = patches
    try context.save()
    #expect(try store.open(Request.self).all(Request.self).map(\.patch) == patches)
    #expect(try store.open(Request.self).all(Request.self)[0].earlier == patches)
    (requests[0].patch, requests[1].patch) = (patches[1], patches[0])
    try context.save()
    #expect(try store.open(Request.self).all(Request.self).map(\.patch) == [patches[1], patches[0], patches[2]])
    #expect(try context.container.faults() == [])
  }

  @Test func aPredicateTellsThemApart() throws {
    let context = try store.open(Request.self)
    for patch in patches { context.insert(Request(patch)) }
    try context.save()
    let (cleared, ann): (String??, String??) = (.some(nil), "Ann")
    let predicates: [Predicate<Request>] = [
      #Predicate { $0.patch.name == nil }, #Predicate { $0.patch.age != nil }, #Predicate { $0.patch.name == cleared },
      #Predicate { $0.patch.name != ann }, #Predicate { $0.patch.address == nil }, #Predicate { $0.patch.tags == nil },
      #Predicate { $0.name == nil }, #Predicate { $0.name == cleared }, #Predicate { $0.name != ann },
    ]
    for predicate in predicates {
      let expected = try patches.filter { try predicate.evaluate(Request($0)) }
      #expect(try store.open(Request.self).all(Request.self, predicate).map(\.patch) == expected, "\(predicate)")
    }
  }

  @Test(arguments: 0..<3) func anInnerNilThatCannotBeKeptIsRefused(place: Int) throws {
    let (context, request) = (try store.open(Request.self), Request(Patch()))
    (request.levels, request.levelsByName, request.deep) = ([nil, 1], ["a": nil], .some(nil))
    context.insert(request)
    try context.save()
    switch place {
    case 0: request.levels = [.some(nil)]
    case 1: request.levelsByName = ["a": .some(nil)]
    default: request.deep = .some(.some(nil))
    }
    #expect(#expect(throws: SwiftDataError.self) { try context.save() }?.description.contains(".some(nil)") == true)
    let stored = try store.open(Request.self).all(Request.self)[0]
    #expect(stored.levels == [nil, 1] && stored.levelsByName == ["a": nil] && stored.deep == .some(nil))
  }
}
