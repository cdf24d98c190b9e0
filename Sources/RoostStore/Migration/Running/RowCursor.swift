/// Goes through a table in the order of its keys, a window at a time.
///
/// Each statement reads a window by its key alone. One that filtered could scan the whole table, for each window, when
/// the planner knows nothing of a new column.
struct RowCursor {
  private struct Enough: Error {}

  private static let windowSize: Int = 2048

  private var last: Key = 0
  private(set) var isAtEnd: Bool = false

  /// Calls `body` with those of the next window that are among `rows`, until it returns false.
  mutating func advance(
    through rows: RowSet, reading columns: [Catalog.Column], on channel: Channel, body: (Key, Row) throws -> Bool
  ) throws {
    let key: String = Names.key.quoted
    let selected: [String] = [key, "CASE WHEN \(rows.condition) THEN \(key) END"] + columns.map(\.name.quoted)
    let query: String = """
      SELECT \(selected.joined(separator: ", ")) FROM \(channel.table(rows.table)) \
      WHERE \(key) > \(channel.dialect.placeholder(0)) ORDER BY 1 LIMIT \(Self.windowSize)
      """
    var count: Int = 0
    do {
      try channel.select(query, [.integer(last)], as: [.integer, .integer] + columns.map(\.type)) { row in
        (last, count) = (row[0].integer ?? .max, count + 1)
        if !row[1].isNull, try !body(last, Row(rebasing: row[2...])) { throw Enough() }
      }
      isAtEnd = count < Self.windowSize
    } catch is Enough {}
  }
}

extension RowSet {
  func contains(reading columns: [Catalog.Column], on channel: Channel, where test: (Row) throws -> Bool) throws -> Bool
  {
    var (cursor, isFound): (RowCursor, Bool) = (RowCursor(), false)
    while !cursor.isAtEnd, !isFound {
      try cursor.advance(through: self, reading: columns, on: channel) { _, row in
        isFound = try test(row)
        return !isFound
      }
    }
    return isFound
  }
}
