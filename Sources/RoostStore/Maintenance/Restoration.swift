/// One transaction in which a store is made from its rows, under the identifier and the catalog that it had.
///
/// Nothing is visible to others, or survives a crash, before ``commit()``.
package final class Restoration {
  /// A row that the database would not take.
  package struct Refusal: Error {
    /// What the row was appended with.
    package let tag: Int
    package let reason: StoreError
  }

  private static let batchRows: Int = 4096
  private static let batchBytes: Int = 4 << 20

  private let lease: WriteLease
  private let metadata: Metadata
  private let former: FormerStore?
  private var table: StoredTable?
  private var batch: [(values: [Value], tag: Int)] = []
  private var bytes: Int = 0

  private var channel: Channel { lease.channel }

  /// - Parameter replacing: Whether a store that the database already holds is replaced, in the same transaction.
  package init(in database: Database, identifier: String, catalog: Catalog, replacing: Bool) throws {
    try catalog.requireFeaturesToWrite(at: "a copy of the store")
    let lease = try WriteLease(database)
    let (channel, location): (Channel, String) = (lease.channel, database.driver.location)
    try channel.connection.liftTimeLimit()
    former = try FormerStore(on: channel, location: location)
    guard former == nil || replacing else {
      throw StoreError(
        .cannotOpen, "\(location) already holds a store.", remedy: "Choose another place, or replace it with --force.")
    }
    let hasTables: Bool = try former?.makeRoom(for: catalog) ?? false
    channel.forgetStatements()
    if !hasTables {
      _ = try Metadata.create(on: channel, location: location)
      for table in catalog.storedTables + catalog.syncTables {
        try channel.execute(table.definition(in: channel.dialect))
      }
    }
    self.lease = lease
    metadata = try Metadata.write(identifier: identifier, catalog: catalog, on: channel)
    // These come first, so that a row which breaks one can be named. The others are quicker to build at the end.
    try addIndexes(where: \.isUnique)
  }

  /// Adds a row with a value for each column. Rows are written in batches, so a ``Refusal`` may be of an earlier one.
  package func append(_ values: [Value], to table: StoredTable, tag: Int = 0) throws {
    if table.name != self.table?.name || batch.count >= Self.batchRows || bytes >= Self.batchBytes {
      try flush()
      self.table = table
    }
    batch.append((values, tag))
    for value in values { bytes += value.bulk }
  }

  /// Writes the last rows and builds the indexes. The result shows what ``commit()`` would keep.
  @discardableResult package func finish() throws -> Snapshot {
    try flush()
    try KeyFloor(channel: channel).raise(past: former?.keyLimit ?? 0)
    try addIndexes { !$0.isUnique }
    try channel.analyzeIfLarge(metadata.catalog)
    return Snapshot(channel: channel, metadata: metadata)
  }

  /// Moves the head past that of the replaced store, so that whoever was reading it refreshes and goes on.
  func succeedFormerStore() throws {
    try HistoryTable(channel: channel).appendGap(
      number: max(former?.head ?? 0, channel.status.read().moment.number) + 1)
  }

  package func commit() throws {
    channel.forgetStatements()
    lease.database.reservations.withLock { $0 = Reservations() }
    try lease.commit(leaving: channel.status.read())
  }

  package func rollBack() {
    channel.forgetStatements()
    lease.rollBack()
  }

  /// Writes the rows that are waiting.
  package func flush() throws {
    guard let table, !batch.isEmpty else { return }
    defer { (batch, bytes) = ([], 0) }
    try channel.write(
      rows: batch.count, by: { try insert($0, into: table) }, blame: { Refusal(tag: batch[$0].tag, reason: $1) })
  }

  private func addIndexes(where isWanted: (TableIndex) -> Bool) throws {
    for index in metadata.catalog.tableIndexes where try isWanted(index) && !channel.has(index.name) {
      try channel.create(index)
    }
  }

  private func insert(_ range: Range<Int>, into table: StoredTable) throws {
    let (writer, columns): (RowWriter, [String]) = (RowWriter(channel: channel), table.columns.map(\.name))
    let fill: (Int, inout [Value]) -> Void = { [batch] in $1 += batch[range.lowerBound + $0].values }
    if table.kind == .models {
      try writer.insert(
        RowBatch(table: table.name, columns: Array(columns.dropFirst()), count: range.count, fill: fill))
    } else {
      try writer.run(RowWriter.Shape(kind: .insert, table: table.name, columns: columns), range.count, fill)
    }
  }
}
