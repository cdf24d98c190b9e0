import RoostStore

/// How much a statement may do before another form of it takes over.
struct ReadBudget {
  struct Spent: Error {}

  enum Limit {
    /// Reading as many pages as the store's file has.
    case pagesOfFile
    case instructions(Int)
  }

  /// Much of a young store may still be in its log.
  static let fewestPages: Int = 1000

  let endsAtFirstRow: Bool
  private(set) var isSpent: Bool = false
  private var limit: Limit
  private var start: Int?

  init(_ limit: Limit, endsAtFirstRow: Bool = false) {
    (self.limit, self.endsAtFirstRow) = (limit, endsAtFirstRow)
  }

  /// Called after each thousand of SQLite's instructions.
  mutating func check(_ database: OpaquePointer) -> Bool {
    if case .instructions(let left) = limit {
      (limit, isSpent) = (.instructions(left - 1000), left <= 1000)
    } else {
      let reads: Int = pagesRead(by: database)
      start = start ?? reads
      let pages = Int(UInt32(truncatingIfNeeded: reads - (start ?? reads)))
      isSpent = pages > Self.fewestPages && pages > pagesInFile(of: database)
    }
    return isSpent
  }
}

extension SQLiteStatement {
  /// Call it within a transaction: both statements then see the same rows, and the second can pass over those that the
  /// first has given.
  @inline(__always) func run(
    _ arguments: [Value], within budget: ReadBudget, orElse second: () throws -> any SQLStatement,
    forEachRow body: (Row) throws -> Void
  ) throws {
    var given: Int = 0
    do {
      try run(arguments, within: budget) {
        given += 1
        try body($0)
      }
    } catch is ReadBudget.Spent {
      try second().run(arguments, skipping: given, forEachRow: body)
    }
  }
}

extension SQLStatement {
  /// Takes over from another form of the same query, which has given `count` rows.
  func run(_ arguments: [Value], skipping count: Int, forEachRow body: (Row) throws -> Void) throws {
    var left: Int = count
    try run(arguments) { if left > 0 { left -= 1 } else { try body($0) } }
  }
}
