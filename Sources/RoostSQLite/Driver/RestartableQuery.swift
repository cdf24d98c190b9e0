import RoostStore

/// A query that may go by an index, and reads the table straight through if that turns out to be the slower way.
///
/// The planner cannot know how many rows a filter lets pass. If they are few, walking an index visits the table's pages in
/// random order, and so reads each of them many times. No query thus reads much more than twice the store.
final class RestartableQuery: SQLStatement {
  private let indexed: SQLiteStatement
  private let scan: String
  private let budget: ReadBudget
  private let connection: SQLiteConnection

  init(_ indexed: SQLiteStatement, or scan: String, hasSameOrder: Bool, on connection: SQLiteConnection) {
    (self.indexed, self.scan, self.connection) = (indexed, scan, connection)
    budget = ReadBudget(.pagesOfFile, endsAtFirstRow: !hasSameOrder)
  }

  func allowCancelling() {
    indexed.allowCancelling()
  }

  func run(_ arguments: [Value]) throws -> Int { try indexed.run(arguments) }

  func run(_ arguments: [Value], forEachRow body: (Row) throws -> Void) throws {
    try connection.reading {
      try indexed.run(arguments, within: budget, orElse: { try indexed.variant(scan) }, forEachRow: body)
    }
  }
}
