import RoostStore

/// A page that is read straight off an index, for as long as no two of its rows tie.
///
/// Ties follow their keys upward, also in "newest first", where the index gives them downward. To turn them round SQLite
/// puts every row through a sorter, which takes over a third of its time. Most lists have no ties, so this asks without
/// the sorter, and holds each row back until the next is seen to differ. At a tie the whole query takes over.
final class ShortSortQuery: SQLStatement {
  private struct Tie: Error {}

  /// A filter that few rows pass is left to the whole query, which knows when to give up the index.
  private static let instructionsPerRow: Int = 200
  private static let largestPage: Int64 = 10_000
  /// How many runs go straight to the whole query, after one that needed it.
  private static let pause: Int = 16

  private let short: SQLiteStatement
  private let whole: any SQLStatement
  private let cell: Int
  private let page: Int
  private let connection: SQLiteConnection
  private var runsToSkip: Int = 0

  init(_ short: SQLiteStatement, as sort: ShortSort, before whole: any SQLStatement, on connection: SQLiteConnection) {
    (self.short, self.whole, self.connection) = (short, whole, connection)
    (cell, page) = (sort.cell, sort.page)
  }

  func allowCancelling() {
    short.allowCancelling()
    whole.allowCancelling()
  }

  func run(_ arguments: [Value]) throws -> Int { try whole.run(arguments) }

  func run(_ arguments: [Value], forEachRow body: (Row) throws -> Void) throws {
    // With an offset, the first row could tie with one before it.
    guard runsToSkip == 0, case .integer(let limit) = arguments[page], limit <= Self.largestPage,
      case .integer(0) = arguments[page + 1]
    else {
      runsToSkip = max(runsToSkip - 1, 0)
      return try whole.run(arguments, forEachRow: body)
    }
    try connection.reading {
      var given: Int = 0
      do {
        try walk(arguments, limit: Int(limit), counting: &given, body)
      } catch  where error is Tie || error is ReadBudget.Spent {
        runsToSkip = Self.pause
        try whole.run(arguments, skipping: given, forEachRow: body)
      }
    }
  }

  private func walk(_ arguments: [Value], limit: Int, counting given: inout Int, _ body: (Row) throws -> Void) throws {
    var longer: [Value] = arguments
    longer[page] = .integer(Int64(limit + 1))
    let (held, cell): (HeldRow, Int) = (HeldRow(), cell)
    try short.run(longer, within: ReadBudget(.instructions((limit + 10) * Self.instructionsPerRow))) { row in
      if let previous = held.row {
        guard Self.differ(previous[cell], row[cell]) else { throw Tie() }
        given += 1
        try body(previous)
      }
      held.copy(row)
    }
    if given < limit, let last = held.row { try body(last) }
    withExtendedLifetime(held) {}
  }

  /// False if in doubt.
  @inline(__always) private static func differ(_ first: Cell, _ second: Cell) -> Bool {
    switch (first, second) {
    case (.integer(let first), .integer(let second)): first != second
    case (.real(let first), .real(let second)): first < second || first > second
    default: false
    }
  }
}
