import RoostStore

/// Writes rows a batch at a time, so that memory stays flat. They leave no history.
struct RowBuffer {
  static let batchSize: Int = 1024
  private static let batchBytes: Int = 4 << 20

  private let kind: WritableKeyPath<ChangeSet, [RowBatch]>
  private let table: String
  private let columns: [String]
  private let transaction: any StoreTransaction
  private var rows: [[Value]] = []
  private var bytes: Int = 0

  init(
    _ kind: WritableKeyPath<ChangeSet, [RowBatch]>, table: String, columns: [String],
    in transaction: any StoreTransaction
  ) {
    self.kind = kind
    self.table = table
    self.columns = columns
    self.transaction = transaction
  }

  /// - Parameter row: The key, and a value for each column.
  mutating func append(_ row: [Value]) throws {
    rows.append(row)
    bytes += row.reduce(0) { $0 + $1.bulk }
    if rows.count >= Self.batchSize || bytes >= Self.batchBytes { try flush() }
  }

  mutating func flush() throws {
    var changes: ChangeSet = ChangeSet()
    changes[keyPath: kind] = [RowBatch(table: table, columns: columns, count: rows.count) { [rows] in $1 += rows[$0] }]
    _ = try transaction.apply(changes)
    (rows, bytes) = ([], 0)
  }
}
