import Foundation
import SwiftData
import Testing

/// A store with two docks, `north` with the boat `tern` and `south` with none, the boat `gull` at sea, and a spare dinghy.
struct Harbour {
  @Model final class Dock {
    @Attribute(.unique) var name: String
    var depth = 0
    var revision = 0
    @Relationship(deleteRule: .cascade, inverse: \Boat.dock) var boats: [Boat] = []
    var flagship: Boat?
    var isVacant: Bool { boats.isEmpty }

    init(_ name: String, depth: Int = 0, boats: [Boat] = []) {
      self.name = name
      self.depth = depth
      self.boats = boats
    }
  }

  @Model final class Boat {
    var name: String
    var length = 0
    var draught = 0.0
    var dock: Dock?
    @Relationship(deleteRule: .cascade, inverse: \Dinghy.boat) var dinghy: Dinghy?
    @Relationship(inverse: \Route.boats) var routes: [Route] = []
    @Attribute(.externalStorage) var chart = Data()
    @Transient var remark = ""

    init(_ name: String, length: Int = 0) {
      self.name = name
      self.length = length
    }
  }

  @Model final class Dinghy {
    var boat: Boat?
    @Transient var remark = ""
    init() {}
  }

  @Model final class Route {
    var boats: [Boat] = []
    init() {}
  }

  static let schema = Schema([Dock.self])

  let container: ModelContainer
  let mine: ModelContext
  let theirs: ModelContext
  /// What has reached an error handler.
  let reports = Recorder<any Error>()

  init(_ given: ModelContainer? = nil) throws {
    container = try given ?? .scratch(Self.schema)
    container.errorHandler = reports.append
    let (context, tern) = (ModelContext(container), Boat("tern"))
    tern.chart = Data([7])
    for dock in [Dock("north", boats: [tern]), Dock("south")] { context.insert(dock) }
    context.insert(Boat("gull"))
    context.insert(Dinghy())
    context.insert(Route())
    try context.save()
    (mine, theirs) = (ModelContext(container), ModelContext(container))
  }

  var fresh: ModelContext { ModelContext(container) }

  /// Each stored dock with its boats.
  func berths() throws -> [String] {
    let context = fresh
    return try context.all(Dock.self).map { ([$0.name] + $0.boats.map(\.name)).joined(separator: " ") }
  }

  func boats() throws -> [String] { try fresh.all(Boat.self).map(\.name) }

  func hasReported(_ kind: SwiftDataError) -> Bool { reports.values.contains { kind ~= $0 } }
}

extension ModelContext {
  func dock(_ name: String) throws -> Harbour.Dock {
    try #require(all(Harbour.Dock.self, #Predicate { $0.name == name }).first)
  }

  func boat(_ name: String) throws -> Harbour.Boat {
    try #require(all(Harbour.Boat.self, #Predicate { $0.name == name }).first)
  }
}
