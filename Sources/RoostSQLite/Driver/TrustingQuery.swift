import RoostStore

/// A query that looks up the row at the end of each link, until it has seen that no link lacks its row.
///
/// Roost deletes a row's links with it, and SQL by hand may not. One pass over the links tells, and its answer holds until
/// another connection commits. It is made once the lookups since then have cost about as much, so a small query in a
/// busy store never pays for it.
final class TrustingQuery: SQLStatement {
  private enum Knowledge {
    /// With the instructions that lookups may still take.
    case none(allowance: Int)
    /// The statement that is right, and quickest.
    case settled(any SQLStatement)
  }

  /// For each page of the file, since the pass reads no more than those.
  private static let instructionsPerPage: Int = 16

  private let checking: SQLiteStatement
  private let trusting: (sql: String, second: SecondWay?)
  private let strays: String
  private let connection: SQLiteConnection
  private var knowledge: Knowledge = .none(allowance: 0)
  /// What the knowledge is of.
  private var changes: [Int64]?

  init(
    _ checking: SQLiteStatement, or trusting: (sql: String, second: SecondWay?), unless strays: String,
    on connection: SQLiteConnection
  ) {
    (self.checking, self.trusting, self.strays, self.connection) = (checking, trusting, strays, connection)
  }

  func allowCancelling() {
    checking.allowCancelling()
  }

  func run(_ arguments: [Value]) throws -> Int { try checking.run(arguments) }

  func run(_ arguments: [Value], forEachRow body: (Row) throws -> Void) throws {
    try connection.reading {
      let now: [Int64] = try connection.foreignChanges()
      if exchange(&changes, with: now) != now {
        knowledge = .none(allowance: max(connection.pageCount, ReadBudget.fewestPages) * Self.instructionsPerPage)
      }
      switch knowledge {
      case .settled(let statement):
        try statement.run(arguments, forEachRow: body)
      case .none(let allowance):
        _ = checking.takeInstructionCount()
        try checking.run(arguments, within: ReadBudget(.instructions(allowance)), orElse: settle, forEachRow: body)
        guard case .none = knowledge else { return }
        let left: Int = allowance - checking.takeInstructionCount()
        if left > 0 { knowledge = .none(allowance: left) } else { _ = try settle() }
      }
    }
  }

  private func settle() throws -> any SQLStatement {
    var hasStrays: Bool = false
    try checking.variant(strays).run([]) { _ in hasStrays = true }
    let statement: any SQLStatement =
      try hasStrays ? checking : connection.statement(checking.variant(trusting.sql), or: trusting.second)
    knowledge = .settled(statement)
    return statement
  }
}
