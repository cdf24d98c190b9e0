/// Hears how many rows of a long task are done, and stops the task by throwing.
package typealias ProgressHandler = (_ completed: Int, _ total: Int) throws -> Void

/// A whole store as it was at one moment. Others go on writing meanwhile.
package struct Snapshot {
  /// A server sends all of a statement's rows, even to a reader that has stopped, so a scan asks for so many at a time.
  private static let pageSize: Int = 2048

  package let channel: Channel
  package let metadata: Metadata

  package var catalog: Catalog { metadata.catalog }

  package func rowCount(of table: String, where condition: String = "TRUE") throws -> Int {
    Int(try channel.integers("SELECT count(*) FROM \(channel.table(table)) WHERE \(condition)").first ?? 0)
  }

  package func rowCount(of tables: [StoredTable]) throws -> Int {
    try tables.reduce(0) { try $0 + rowCount(of: $1.name) }
  }

  /// The rows of exactly this class.
  package func rowCount(of entity: Catalog.Entity) throws -> Int {
    try rowCount(of: entity.table, where: catalog.condition(forRowsOf: [entity]))
  }

  package func head() throws -> SaveNumber {
    try channel.status.read().moment.number
  }

  /// A bound on the keys that the store has handed out.
  package func keyLimit() throws -> Key {
    try counters().filter { $0.key != Reservations.positions }.values.max() ?? 0
  }

  func counters() throws -> [Int: Int64] {
    var counters: [Int: Int64] = [:]
    try scan(.counters) { counters[Int($0[0].integer ?? 0)] = $0[1].integer ?? .min }
    return counters
  }

  /// Calls `body` with all the columns of each row, in the order of their keys, in flat memory.
  package func scan(_ table: StoredTable, where condition: String = "TRUE", body: (Row) throws -> Void) throws {
    let start: String = """
      SELECT \(table.columns.map(\.name.quoted).joined(separator: ", ")) FROM \(channel.table(table.name)) WHERE \(condition)
      """
    let places: String = (0..<table.keyWidth).map(channel.dialect.placeholder).joined(separator: ", ")
    let types: [ScalarType] = table.columns.map(\.type)
    var last: [Value] = []
    var count: Int
    repeat {
      let onward: String = last.isEmpty ? "" : " AND (\(table.keyList)) > (\(places))"
      count = 0
      try channel.select("\(start)\(onward) ORDER BY \(table.keyList) LIMIT \(Self.pageSize)", last, as: types) { row in
        count += 1
        if count == Self.pageSize { last = zip(row.prefix(table.keyWidth), types).map { $0.value(as: $1) } }
        try body(row)
      }
    } while count == Self.pageSize
  }
}

extension Database {
  package func withSnapshot<Result>(_ body: (Snapshot) throws -> Result) throws -> Result {
    try withChannel { channel in
      // Within a migration's hook, the snapshot is the migration's own transaction.
      guard !channel.connection.isInTransaction || loan == nil else {
        return try body(Snapshot(channel, location: driver.location))
      }
      defer { channel.connection.rollBack() }
      let snapshot: Snapshot = try outlastingMigrations {
        channel.connection.rollBack()
        try channel.connection.beginReading()
        try channel.connection.liftTimeLimit()
        return try Snapshot(channel, location: driver.location)
      }
      return try body(snapshot)
    }
  }
}

extension Snapshot {
  /// - Parameter channel: One that is in a transaction.
  init(_ channel: Channel, location: String) throws {
    guard let metadata = try Metadata.read(from: channel, location: location) else {
      throw StoreError(
        .notAStore, "\(location) holds no store.", remedy: "Check its name, or let the program create the store first.")
    }
    self.init(channel: channel, metadata: metadata)
  }
}

extension Catalog {
  /// The SQL condition that a row is of one of `classes`, which share a table.
  package func condition(forRowsOf classes: [Entity], as alias: String? = nil) -> String {
    guard let table = classes.first?.table else { return "FALSE" }
    guard entities.contains(where: { $0.table == table && $0.parent != nil }) else { return "TRUE" }
    let column: String = (alias.map { "\($0)." } ?? "") + Names.entity.quoted
    return "\(column) IN (\(classes.map(\.name.literal).joined(separator: ", ")))"
  }
}
