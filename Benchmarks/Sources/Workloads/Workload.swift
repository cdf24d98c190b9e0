/// A job that both sides do. A new case compiles once it has a plan here and a method on each side.
package enum Workload: String, CaseIterable, Codable, Sendable {
  case insert
  case insertGraph = "insert-graph"
  case fetch
  case lookup
  case filter
  case walk
  case update
  case cascade
  case smallSaves = "small-saves"

  package var plan: Plan {
    switch self {
    case .insert: Plan("Insert and save books", from: .empty, writes: true, goal: 1.0)
    case .insertGraph: Plan("Insert and save authors with books", from: .empty, writes: true, goal: 1.15)
    case .fetch: Plan("Fetch books, read every attribute", from: .library, writes: false, goal: 1.7, memoryGoal: 55)
    case .lookup: Plan("Look up authors by unique name", from: .library, writes: false, goal: 1.5)
    case .filter: Plan("Filter, sort, limit 20 on an index", from: .library, writes: false, goal: 2.1)
    case .walk: Plan("Walk from authors to their books", from: .library, writes: false, goal: 2.3)
    case .update: Plan("Fetch books, change a field, save", from: .library, writes: true, goal: 1.2)
    case .cascade: Plan("Delete authors, cascading to books", from: .library, writes: true, goal: 1.05)
    case .smallSaves: Plan("Save one new book at a time", from: .library, writes: true, goal: 1.2)
    }
  }

  package init(named name: String) throws {
    guard let workload = Workload(rawValue: name) else {
      throw Failure("There is no workload '\(name)'. Choose from: \(Self.names).")
    }
    self = workload
  }

  package static var names: String { allCases.map(\.rawValue).joined(separator: ", ") }
}

/// What a store holds when a workload begins.
package enum Fixture: String, Codable, Sendable {
  /// The tables, with no rows.
  case empty
  /// Every author, book and tag of the `Dataset`, linked.
  case library
}

/// How a workload is set up and judged.
package struct Plan: Sendable {
  package let summary: String
  package let fixture: Fixture
  /// Whether the store is read back and compared after each sample.
  package let writes: Bool
  /// The most CPU time that Roost should take, as a multiple of the floor's.
  package let goal: Double
  /// The most memory that Roost's process should hold at scale 1, in MiB.
  package let memoryGoal: Double?

  init(_ summary: String, from fixture: Fixture, writes: Bool, goal: Double, memoryGoal: Double? = nil) {
    self.summary = summary
    self.fixture = fixture
    self.writes = writes
    self.goal = goal
    self.memoryGoal = memoryGoal
  }
}
