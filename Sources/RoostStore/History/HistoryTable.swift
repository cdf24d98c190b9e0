import Foundation

/// Reads and writes history. The newest row always stays, if only as a gap without changes, because it holds the head.
struct HistoryTable {
  private static let program: String = ProcessInfo.processInfo.processName
  private static let process: Int = Int(getpid())
  private static let types: [ScalarType] = [.integer, .date, .text, .text, .integer, .data, .integer]
  private static let insertion: RowWriter.Shape = RowWriter.Shape(
    kind: .insert, table: Names.history, columns: ["number", "time", "author", "program", "process", "changes"])

  let channel: Channel

  private var table: String { channel.table(Names.history) }

  /// The record of a save by this process, at this moment.
  static func record(of groups: [ChangeGroup], author: String?, number: SaveNumber) -> HistoryRecord {
    HistoryRecord(number: number, time: Date(), author: author, program: program, process: process, groups: groups)
  }

  func append(_ record: HistoryRecord) throws {
    try RowWriter(channel: channel).run(Self.insertion, 1) { _, values in
      values.append(.integer(record.number))
      record.appendValues(to: &values)
    }
  }

  /// Gives the numbers of saves that never committed records of no changes. A number that is missing for good then always
  /// means that history was deleted.
  func fill(_ numbers: SaveNumbers) throws {
    try channel.enqueueUnlogged(
      """
      INSERT INTO \(table) ("number", "time", "changes") \
      SELECT value, \(channel.dialect.placeholder(1, type: .date)), \(channel.dialect.placeholder(2, type: .data)) \
      FROM (\(channel.keys(at: 0))) k
      """, [Value(keys: numbers.ranges.joined()), .real(Date().timeIntervalSinceReferenceDate), .blob(Data())])
  }

  /// Has a record say that all saves before it have ended. Only for a writer that has the store to itself.
  func markSettled(at number: SaveNumber) throws {
    try channel.enqueueUnlogged(
      "UPDATE \(table) SET \(Names.settled.quoted) = NULL WHERE \"number\" = \(start)", [.integer(number)])
  }

  /// Moves the head without saying what changed, which makes every reader refresh all that it holds.
  @discardableResult func appendGap(number: SaveNumber) throws -> Moment {
    let time = Date()
    try channel.enqueue(
      """
      INSERT INTO \(table) ("number", "time") \
      VALUES (\(channel.dialect.placeholder(0)), \(channel.dialect.placeholder(1)))
      """, [.integer(number), .real(time.timeIntervalSinceReferenceDate)])
    return Moment(number: number, time: time)
  }

  func records(after number: SaveNumber, limit: Int) throws -> [HistoryRecord] {
    var records: [HistoryRecord] = []
    let sql: String = selection(where: "\"number\" > \(start) AND \(StoredTable.isSave)")
    try channel.select(sql, [.integer(number), .integer(Int64(limit)), .integer(number)], as: Self.types) {
      records.append(try HistoryRecord($0))
    }
    return records
  }

  /// The same for a reader outside a write, which is given no record while an earlier one may still come.
  func settledRecords(after number: SaveNumber, limit: Int) throws -> [HistoryRecord] {
    let found: [HistoryRecord] = try records(after: number, limit: limit)
    guard channel.status.readsOpenNumbers, let last = found.last else { return found }
    // A record that is missing among them may have come since they were read.
    let isWhole: Bool = last.number == number + SaveNumber(found.count)
    if isWhole, try channel.status.read().head.settled >= last.number { return found }
    let end: SaveNumber = try settledNumber()
    return try records(after: number, limit: limit).filter { $0.number <= end }
  }

  /// The head, after a wait for the saves that were numbered before it. Where no wait is possible, it is before those.
  func settledNumber() throws -> SaveNumber {
    let head: Head = try channel.status.read().head
    guard !head.open.isEmpty, let sharing = channel.dialect.sharing else { return head.number }
    return try channel.unlogged { try channel.integers(sharing.waitForNumbered).isEmpty ? head.settled : head.number }
  }

  func sequel(to head: Head, towards target: Head, limit: Int) throws -> Sequel {
    var reader = SequelReader(from: head, towards: target, limit: limit)
    try channel.select(selection(where: isFromStart), arguments(for: reader), as: Self.types) {
      reader.take($0, towards: target)
    }
    return reader.sequel
  }

  /// Has the rows for a reader come with the next round trip.
  func enqueueRows(for reader: SequelReader, body: @escaping (Row) -> Void) throws {
    let (sql, arguments): (String, [Value]) = (selection(where: isFromStart), arguments(for: reader))
    try channel.logged(sql, arguments) {
      try channel.prepared(sql, results: Self.types).statement.enqueue(arguments, forEachRow: body)
    }
  }

  private func arguments(for reader: SequelReader) -> [Value] {
    [.integer(reader.first), .integer(Int64(reader.limit + 1)), .integer(reader.head.number)]
  }

  private var start: String { integer(at: 0) }

  /// With its type, which saves a server a round trip to find it.
  private func integer(at argument: Int) -> String { channel.dialect.placeholder(argument, type: .integer) }

  private var isFromStart: String { "\"number\" >= \(start)" }

  /// It takes a number to start from, a limit, and the number of a record whose changes are left out.
  private func selection(where condition: String) -> String {
    """
    SELECT "number", "time", "author", "program", "process", CASE WHEN "number" <> \(integer(at: 2)) THEN "changes" END, \
    (SELECT max("next") FROM \(channel.table(Names.counters)) WHERE "counter" <> \(Reservations.positions)) \
    FROM \(table) WHERE \(condition) ORDER BY "number" LIMIT \(integer(at: 1))
    """
  }

  /// - Parameters:
  ///   - numbers: Nil for all.
  ///   - last: No later record is deleted.
  func delete(_ numbers: [SaveNumber]?, upTo last: SaveNumber, head: SaveNumber) throws {
    let chosen: String = numbers == nil ? "" : " AND \"number\" IN (\(channel.keys(at: 1)))"
    try channel.enqueue(
      "DELETE FROM \(table) WHERE \"number\" <= \(start)\(chosen)",
      [.integer(min(last, head - 1))] + (numbers.map { [Value(keys: $0)] } ?? []))
    if channel.status.readsOpenNumbers { try markSettled(at: head) }
    guard head <= last, numbers?.contains(head) ?? true else { return }
    // It keeps its time, by which readers know it.
    try channel.enqueue(
      """
      UPDATE \(table) SET "author" = NULL, "program" = NULL, "process" = NULL, "changes" = NULL \
      WHERE "number" = \(start)
      """, [.integer(head)])
  }

  /// Deletes the records before the first one that is not older than `time`. It reads no further than that one.
  func prune(before time: Date, upTo last: SaveNumber) throws {
    try channel.enqueue(
      """
      DELETE FROM \(table) WHERE "number" < (SELECT "number" FROM \(table) \
      WHERE "time" >= \(channel.dialect.placeholder(0)) ORDER BY "number" LIMIT 1) AND "number" <= \(integer(at: 1))
      """, [.real(time.timeIntervalSinceReferenceDate), .integer(last)])
  }
}

extension HistoryRecord {
  /// From its columns, and then a bound on the store's keys.
  init(_ row: Row) throws {
    guard let number = row[0].integer, case .real(let time) = row[1], case .blob(let bytes) = row[5] else {
      throw HistoryCoding.damage
    }
    let author: String? = if case .text(let text) = row[2] { CanonicalText.unescaped(text) } else { nil }
    self.init(
      number: number, time: Date(timeIntervalSinceReferenceDate: time), author: author, program: row[3].text ?? "",
      process: Int(row[4].integer ?? 0), groups: try HistoryCoding.decode(bytes, keyLimit: row[6].integer ?? 0))
  }

  /// Its time, author, program, process and changes, as their columns hold them.
  func appendValues(to values: inout [Value]) {
    values += [
      .real(time.timeIntervalSinceReferenceDate), author.map { .text(CanonicalText.canonical($0) ?? $0) } ?? .null,
      .text(program), .integer(Int64(process)), .blob(HistoryCoding.encode(groups)),
    ]
  }
}
