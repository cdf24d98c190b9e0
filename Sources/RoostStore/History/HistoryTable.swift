import Foundation

/// Reads and writes history. The newest row always stays, if only as a gap without changes, because it holds the head.
struct HistoryTable {
  private static let program: String = ProcessInfo.processInfo.processName
  private static let process: Int = Int(getpid())
  private static let insertion: RowWriter.Shape = RowWriter.Shape(
    kind: .insert, table: Names.history, columns: ["number", "time", "author", "program", "process", "changes"])

  let channel: Channel

  private var table: String { channel.table(Names.history) }

  func append(_ groups: [ChangeGroup], author: String?, number: SaveNumber) throws -> HistoryRecord {
    let record = HistoryRecord(
      number: number, time: Date(), author: author, program: Self.program, process: Self.process, groups: groups)
    try RowWriter(channel: channel).run(Self.insertion, 1) { _, values in
      values += [
        .integer(number), .real(record.time.timeIntervalSinceReferenceDate),
        author.map { .text(CanonicalText.canonical($0) ?? $0) } ?? .null, .text(record.program),
        .integer(Int64(record.process)), .blob(HistoryCoding.encode(groups)),
      ]
    }
    return record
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
    try select(where: "\"number\" > \(start) AND \"changes\" IS NOT NULL", start: number, limit: limit) {
      records.append(try Self.record(in: $0))
    }
    return records
  }

  /// The newest row always stays, so a store with no row from the moment on has gone back to before it.
  func sequel(to moment: Moment, limit: Int) throws -> Sequel {
    var records: [HistoryRecord] = []
    var (isReached, isLost, hasGap): (Bool, Bool, Bool) = (moment.number <= 0, false, false)
    try select(where: "\"number\" >= \(start)", start: moment.number, limit: limit + 1) { row in
      let found = Moment(row)
      isReached = true
      if found.number == moment.number {
        isLost = !found.agrees(with: moment)
      } else if !hasGap, records.count < limit {
        // A damaged record counts as a gap: it says nothing that the rows do not.
        let isNext: Bool = found.number == (records.last?.number ?? moment.number) + 1
        if isNext, let record = try? Self.record(in: row) { records.append(record) } else { hasGap = true }
      }
    }
    return isLost || !isReached ? .lost : hasGap && records.isEmpty ? .gap : .records(records)
  }

  private var start: String { channel.dialect.placeholder(0) }

  /// The changes of the record at `start` itself are left out.
  private func select(where condition: String, start number: SaveNumber, limit: Int, body: (Row) throws -> Void) throws
  {
    let sql: String = """
      SELECT "number", "time", "author", "program", "process", CASE WHEN "number" > \(start) THEN "changes" END, \
      (SELECT max("next") FROM \(channel.table(Names.counters)) WHERE "counter" <> \(Reservations.positions)) \
      FROM \(table) WHERE \(condition) ORDER BY "number" LIMIT \(channel.dialect.placeholder(1))
      """
    let types: [ScalarType] = [.integer, .date, .text, .text, .integer, .data, .integer]
    try channel.select(sql, [.integer(number), .integer(Int64(limit))], as: types, body: body)
  }

  private static func record(in row: Row) throws -> HistoryRecord {
    guard let number = row[0].integer, case .real(let time) = row[1], case .blob(let bytes) = row[5] else {
      throw HistoryCoding.damage
    }
    var author: String?
    if case .text(let text) = row[2] { author = CanonicalText.unescaped(text) }
    return HistoryRecord(
      number: number, time: Date(timeIntervalSinceReferenceDate: time), author: author, program: row[3].text ?? "",
      process: Int(row[4].integer ?? 0), groups: try HistoryCoding.decode(bytes, keyLimit: row[6].integer ?? 0))
  }

  /// - Parameter numbers: Nil for all.
  func delete(_ numbers: [SaveNumber]?, head: SaveNumber) throws {
    let chosen: String = numbers == nil ? "" : " AND \"number\" IN (\(channel.keys(at: 1)))"
    try channel.enqueue(
      "DELETE FROM \(table) WHERE \"number\" <> \(start)\(chosen)",
      [.integer(head)] + (numbers.map { [Value(keys: $0)] } ?? []))
    guard numbers?.contains(head) ?? true else { return }
    // It keeps its time, by which readers know it.
    try channel.enqueue(
      """
      UPDATE \(table) SET "author" = NULL, "program" = NULL, "process" = NULL, "changes" = NULL \
      WHERE "number" = \(start)
      """, [.integer(head)])
  }

  /// Deletes the records before the first one that is not older than `time`. It reads no further than that one.
  func prune(before time: Date) throws {
    try channel.enqueue(
      """
      DELETE FROM \(table) WHERE "number" < (SELECT "number" FROM \(table) \
      WHERE "time" >= \(channel.dialect.placeholder(0)) ORDER BY "number" LIMIT 1)
      """, [.real(time.timeIntervalSinceReferenceDate)])
  }
}
