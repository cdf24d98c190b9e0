import RoostStore

/// Writes rows a batch at a time, so that memory stays flat. They leave no history.
struct RowBuffer {
  static let batchSize: Int = 1024
  private static let batchBytes: Int = 4 << 20

  private let table: String
  private let columns: [String]
  private let write: (RowBatch) throws -> Void
  private var rows: [[Value]] = []
  private var bytes: Int = 0

  init(table: String, columns: [String], write: @escaping (RowBatch) throws -> Void) {
    self.table = table
    self.columns = columns
    self.write = write
  }

  /// - Parameter row: The key, and a value for each column.
  mutating func append(_ row: [Value]) throws {
    rows.append(row)
    bytes += row.reduce(0) { $0 + $1.bulk }
    if rows.count >= Self.batchSize || bytes >= Self.batchBytes { try flush() }
  }

  mutating func flush() throws {
    try write(RowBatch(table: table, columns: columns, count: rows.count) { [rows] in $1 += rows[$0] })
    (rows, bytes) = ([], 0)
  }
}
