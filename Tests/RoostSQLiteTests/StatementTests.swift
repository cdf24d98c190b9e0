import Foundation
import RoostSQLite
import RoostStore
import Testing

@Suite struct StatementTests {
  private struct Stop: Error {}

  @Test func everyArgumentOfAWideStatementSurvivesTheOthers() throws {
    let rows = (1...768).map { "(?\($0))" }.joined(separator: ",")
    let statement = try connectInMemory().prepare("VALUES \(rows)", results: [.text])
    for length in [1, 400, 3] {
      let arguments = (0..<768).map { Value.text(String(repeating: "\($0)", count: length)) }
      var read: [Value] = []
      try statement.run(arguments + [.text("surplus")]) { read.append($0[0].value(as: .text)) }
      #expect(read == arguments)
    }
  }

  /// The scan gives its numbers another sign, to show which of the two gave each row.
  @Test(arguments: [false, true]) func aLongWalkOfAnIndexGivesWayToAScan(hasSameOrder: Bool) throws {
    let folder = try TemporaryFolder()
    let connection = try connect(to: folder.store)
    try connection.createItems(12_000)
    try connection.execute("UPDATE item SET name = id * 7919 % 12007")
    let rest = "WHERE (id + length(hex(body))) % ?1 = 0 ORDER BY name LIMIT ?2"
    let scan = "SELECT -id FROM item NOT INDEXED \(rest)"
    let statement = try connection.prepare(
      "SELECT id FROM item \(rest)", results: [.integer], or: .scan(sql: scan, hasSameOrder: hasSameOrder))
    func check(every step: Int64, limit: Int64) throws -> [Bool] {
      var given: [Int64] = []
      try statement.run([.integer(step), .integer(limit)]) { given.append($0[0].integer ?? 0) }
      #expect(try given.map { .integer(-abs($0)) } == connection.column(scan, .integer(step), .integer(limit)))
      return [given.contains { $0 > 0 }, given.contains { $0 < 0 }]
    }
    #expect(try check(every: 10, limit: 12_000) == [true, hasSameOrder])
    #expect(try check(every: 1, limit: 50) == [true, false])
    #expect(!connection.isInTransaction)
  }

  /// The whole query gives its numbers another sign, to show which of the two gave each row.
  @Test func aShortSortGivesWayAtTheFirstTie() throws {
    let connection = try connectInMemory()
    try connection.execute(
      "CREATE TABLE t AS SELECT value AS id, min(value, 4) AS rank FROM roost_list(?1)", Value(keys: 1...6))
    let whole = try connection.prepare("SELECT -id, rank FROM t ORDER BY rank, id LIMIT ?1 OFFSET ?2", results: [])
    let short = ShortSort(sql: "SELECT id, rank FROM t ORDER BY rank, id DESC LIMIT ?1 OFFSET ?2", cell: 1, page: 0)
    let statement = try connection.prepare(short, results: [], before: whole)
    func page(_ limit: Int64, after offset: Int64 = 0) throws -> [Int64?] {
      var given: [Int64?] = []
      try statement.run([.integer(limit), .integer(offset)]) { given.append($0[0].integer) }
      return given
    }
    #expect(
      try [page(3), page(2, after: 1), page(4), page(3)] == [[1, 2, 3], [-2, -3], [1, 2, 3, -4], [-1, -2, -3]])
    #expect(try (0..<20).map { _ in try page(1) }.last == [1] && !connection.isInTransaction)
  }

  /// The count of links alone is negative, to show which way was taken.
  @Test func linksAreTrustedOnlyUntilAnotherConnectionCommits() throws {
    let folder = try TemporaryFolder()
    let connection = try connect(to: folder.store)
    try connection.createItems(10_000)
    try connection.execute("CREATE TABLE link AS SELECT id AS item FROM item")
    let statement = try connection.prepare(
      "SELECT count(*) FROM link CROSS JOIN item ON id = item WHERE link.rowid <= ?1", results: [.integer],
      or: .trustingLinks(
        sql: "SELECT -count(*) FROM link WHERE rowid <= ?1",
        strays: "SELECT 1 FROM link WHERE item NOT IN (SELECT id FROM item)"))
    func count(upTo limit: Int64) throws -> Int64 {
      var rows: [Int64] = []
      try statement.run([.integer(limit)]) { rows.append($0[0].integer ?? 0) }
      return try #require(rows.count == 1 ? rows[0] : nil)
    }
    #expect(try [count(upTo: 5), count(upTo: 10_000), count(upTo: 5)] == [5, -10_000, -5])

    try connection.beginWriting()
    try connection.execute("UPDATE item SET name = 'own' WHERE id = 1")
    #expect(try count(upTo: 5) == -5)
    try connection.commit()
    #expect(try count(upTo: 5) == -5)

    try connect(to: folder.store).execute("UPDATE item SET name = 'first' WHERE id = 1")
    let small = try (0..<100).map { _ in try count(upTo: 100) }
    #expect(small.first == 100 && small.last == -100, "Many small counts pay for the pass too.")

    try connect(to: folder.store).execute("DELETE FROM item WHERE id = 2")
    #expect(try [count(upTo: 5), count(upTo: 10_000), count(upTo: 5)] == [4, 9_999, 4])
    #expect(!connection.isInTransaction)
  }

  @Test func aStatementRunsAgainAfterAThrowAndInsideItself() throws {
    let statement = try connectInMemory().prepare("SELECT value FROM roost_list(?1)", results: [.integer])
    #expect(throws: Stop.self) { try statement.run([Value(keys: [8, 9])]) { _ in throw Stop() } }
    var seen: [Int64?] = []
    try statement.run([Value(keys: [1, 2])]) { outer in
      try statement.run([Value(keys: [7])]) { seen.append($0[0].integer) }
      seen.append(outer[0].integer)
    }
    #expect(seen == [7, 1, 7, 2])
  }

  @Test func runCountsOnlyItsOwnChanges() throws {
    let connection = try connectInMemory()
    try connection.createItems(3)
    #expect(try connection.execute("DELETE FROM item WHERE id < 3") == 2)
    #expect(try connection.execute("CREATE TABLE other (x)") == 0)
  }

  @Test func aStatementOutlivesItsConnectionWithoutKeepingItsLock() throws {
    let driver = try SQLiteDriver.inMemory(lockTimeout: .zero)
    var connection: (any SQLConnection)? = try driver.connect()
    try connection?.createItems(1)
    try connection?.beginWriting()
    let statement = try #require(try connection?.prepare("DELETE FROM item", results: []))
    try statement.run([])
    connection = nil
    try driver.connect().addItems(1)
    #expect(try statement.run([]) == 2)
  }

  @Test func aUniqueViolationNamesTheColumnButNotTheValue() throws {
    let connection = try connectInMemory()
    try connection.createItems(2)
    let error = try #require(failure { try connection.execute("UPDATE item SET name = ?1", .text("secret")) })
    #expect(error.kind == .notUnique)
    #expect(error.cause.contains("item.name") && !error.description.contains("secret"))
  }

  @Test(
    arguments: [
      "SELECT " + String(repeating: "(?1 + ", count: 10_100) + "1" + String(repeating: ")", count: 10_100),
      "SELECT ?1" + String(repeating: " + ?1", count: 10_100),
      "SELECT 1 FROM item" + (0..<70).map { ", item AS t\($0)" }.joined(),
      "SELECT ?2000000000",
      "SELECT 1" + String(repeating: " UNION SELECT 1", count: 600),
    ].enumerated().map { Oversized(number: $0, sql: $1) })
  func anOversizedStatementIsTooComplex(statement: Oversized) throws {
    let connection = try connectInMemory()
    try connection.createItems()
    #expect(failure { try connection.prepare(statement.sql, results: []) }?.kind == .queryTooComplex)
  }

  struct Oversized: CustomTestStringConvertible {
    let number: Int
    let sql: String
    var testDescription: String { "statement \(number)" }
  }

  @Test func otherFailuresHaveTheirKinds() throws {
    let connection = try connectInMemory()
    try connection.execute("CREATE TABLE t (x NOT NULL)")
    #expect(failure { try connection.execute("INSERT INTO t VALUES (NULL)") }?.kind == .ruleViolated)
    #expect(failure { try connection.execute("SELECT zeroblob(3000000000)") }?.kind == .tooLarge)
    #expect(failure { try connection.execute(#"SELECT "missing" FROM t"#) }?.kind == .other)
  }
}
