import Foundation
import SwiftData
import Testing

@Suite(.except(on: .custom, "It has no SQL.")) struct WrittenSQLTests {
  typealias Ticket = Tracker.Ticket

  let context: ModelContext
  let tickets: [Ticket]
  let label = Tracker.Label("bug")

  init() throws {
    let project = Tracker.Project("p")
    tickets = [
      Ticket("it's\0 'a'; --").with { ($0.priority, $0.cost, $0.project) = (1, Decimal(string: "0.1")!, project) },
      Tracker.Bug("b").with {
        ($0.priority, $0.cost, $0.status, $0.pinnedIn) = (2, Decimal(string: "10.2")!, .closed, project)
      },
      Ticket("c").with {
        ($0.priority, $0.created, $0.desk.keys) = (4, Date(timeIntervalSinceReferenceDate: 1.5), ["k"])
      },
    ]
    label.tickets = [tickets[2], tickets[0]]
    context = try Tracker.context(tickets)
  }

  @Test func rowsDecodeByTheNamesOfTheirColumns() throws {
    struct Line: Decodable, Equatable {
      var status: Tracker.Status
      var ticketCount: Int
      var total: Int
      var mean: Double
      var cost: Decimal
      var body: String?
    }
    let lines = try context.fetch(
      Line.self,
      sql: """
        SELECT \(\Ticket.status), count(*) AS ticketCount, sum(\(\Ticket.priority)) AS total, -- it's a comment?
          avg(\(\Ticket.priority)) AS mean, sum(\(\Ticket.cost)) + \(Decimal(string: "0.2")!) AS cost, max(\(\Ticket.body)) AS body
        FROM \(Ticket.self) WHERE \(\Ticket.cost) < 5 GROUP BY 1;
        """)
    #expect(lines == [Line(status: .open, ticketCount: 2, total: 5, mean: 2.5, cost: Decimal(string: "0.3")!)])
  }

  @Test func eachKindOfValueIsBoundAndReadBack() throws {
    func check<Value: Codable & Equatable>(_ keyPath: KeyPath<Ticket, Value>, at place: Int) throws {
      let value = tickets[place][keyPath: keyPath]
      for test: FetchSQL in ["= \(value)", "IN \([value])"] {
        let sql: FetchSQL = "SELECT \(keyPath) FROM \(Ticket.self) WHERE \(keyPath) \(sql: test)"
        #expect(try context.fetch(Value.self, sql: sql) == [value])
      }
    }
    try check(\.title, at: 0)
    try check(\.status, at: 1)
    try check(\.cost, at: 1)
    try check(\.token, at: 2)
    try check(\.created, at: 2)
    let sql: FetchSQL =
      "SELECT \(\Ticket.desk.keys) FROM \(Ticket.self) WHERE \(\Ticket.desk.city) = \("Oslo") ORDER BY 1"
    #expect(try context.fetch([String].self, sql: sql) == [["k"], [], []])
    #expect(try context.fetch(Bool?.self, sql: "SELECT \(true) UNION ALL SELECT \(Bool?.none)") == [true, nil])
    #expect(try context.fetch(Int.self, sql: "SELECT 1 WHERE 1 IN \([Int]())") == [])
  }

  @Test func modelsComeInTheOrderOfTheSQL() throws {
    let byLabel: FetchSQL = """
      SELECT t.\(\Ticket.persistentModelID) FROM \(\Tracker.Label.tickets) AS l
      JOIN \(Ticket.self) AS t ON t.\(\Ticket.persistentModelID) = l.member WHERE l.owner = \(label) ORDER BY l.position
      """
    #expect(try context.fetch(Ticket.self, sql: byLabel) == [tickets[2], tickets[0]])
    #expect(
      try context.fetch(Ticket.self, sql: "SELECT * FROM \(Tracker.Bug.self) WHERE NOT \(\Tracker.Bug.isCrash)") == [
        tickets[1]
      ])
    let linked: FetchSQL = """
      SELECT b.\(\Ticket.title) FROM \(Tracker.Project.self), \(Tracker.Bug.self) AS b
      WHERE b.\(\Ticket.pinnedIn) = \(\Tracker.Project.persistentModelID) AND \(\Tracker.Project.pinned) = b.\(\Ticket.persistentModelID)
      """
    #expect(try context.fetch(String.self, sql: linked) == ["b"])
    context.delete(tickets[2])
    #expect(try context.fetch(Ticket.self, sql: byLabel) == [tickets[0]])
  }

  @Test func sqlWorksAsPeopleWriteIt() throws {
    struct Priced: Decodable, Equatable { var cost: Decimal }
    func priorities(_ condition: FetchSQL) throws -> [Int] {
      try context.fetch(
        Int.self, sql: "SELECT \(\Ticket.priority) FROM \(Ticket.self) WHERE \(sql: condition) ORDER BY 1")
    }
    #expect(try priorities("\(\Ticket.priority) IN (\([1, 4]))") == [1, 4])
    #expect(try priorities("\(\Ticket.persistentModelID) IN \(Array(tickets[1...]))") == [2, 4])
    #expect(try priorities("substr(\(\Ticket.title), \(1), \(2)) = \("it is".prefix(2))") == [1])
    let bare: FetchSQL = "SELECT b.\(\Ticket.cost) FROM \(Tracker.Bug.self) b"
    #expect(try context.fetch(Priced.self, sql: bare) == [Priced(cost: tickets[1].cost)])
    let both: FetchSQL = """
      SELECT \(\Ticket.priority) FROM \(Ticket.self), \(Tracker.Bug.self) WHERE \(\Ticket.priority) > \(\Tracker.Bug.priority)
      """
    #expect(try context.fetch(Int.self, sql: both) == [4])
  }

  @Test func anotherTablesKeysAreNeverTakenForTheModels() {
    for sql: FetchSQL in [
      "SELECT * FROM \(Tracker.Label.self)", "SELECT * FROM \(Tracker.Label.self), \(Ticket.self)",
    ] { StoreInspector.expect(.invalidSQL, saying: "several tables") { try context.fetch(Ticket.self, sql: sql) } }
  }

  @Test(.only(on: .sqlite)) func syntaxThatOnlySQLiteHasThrows() throws {
    for sql in ["SELECT #id", "SELECT 1 AS [it's]; -- x"] as [FetchSQL] {
      #expect(throws: SwiftDataError.invalidSQL) { try context.fetch(Int.self, sql: sql) }
    }
  }

  @Test func itCannotWriteEvenInsideATransaction() throws {
    let writes: [FetchSQL] = [
      "DELETE FROM \(Ticket.self)", "WITH x AS (SELECT 1) DELETE FROM \(Ticket.self) RETURNING 1", "COMMIT",
      "SELECT 1; DELETE FROM \(Ticket.self)", "WITH x AS (DELETE FROM \(Ticket.self) RETURNING 1) SELECT * FROM x",
      "SELECT * INTO copied FROM \(Ticket.self)", "PRAGMA user_version = 1", "",
    ]
    func tryAll() {
      for sql in writes { #expect(throws: SwiftDataError.invalidSQL) { try context.fetch(Int.self, sql: sql) } }
    }
    tryAll()
    try context.transaction {
      context.insert(Ticket("d"))
      try context.save()
      tryAll()
      #expect(try context.fetch(Int.self, sql: "SELECT count(*) FROM \(Ticket.self)") == [4])
      context.insert(Ticket("e"))
    }
    #expect(try context.container.quietContext().count(Ticket.self) == 5)
  }

  @Test func mistakesAreNamed() throws {
    struct Named: Decodable { var name: String }
    let text = "a"
    StoreInspector.expect(.invalidSQL, saying: "within quotes") {
      try context.fetch(String.self, sql: "SELECT '%\(text)%'")
    }
    StoreInspector.expect(.invalidSQL, saying: "placeholder") {
      try context.fetch(String.self, sql: "SELECT ?, \(text)")
    }
    StoreInspector.expect(.invalidSQL, saying: "absent") {
      try context.fetch(Int.self, sql: "SELECT absent FROM \(Ticket.self)")
    }
    StoreInspector.expect(.invalidSQL, saying: "no key") { try context.fetch(Ticket.self, sql: "SELECT 1") }
    StoreInspector.expect(.invalidValue, saying: "name") { try context.fetch(Named.self, sql: "SELECT 1 AS one") }
    StoreInspector.expect(.invalidValue, saying: "null") { try context.fetch(Int.self, sql: "SELECT NULL") }
    StoreInspector.expect(.invalidValue) { try context.fetch(Int.self, sql: "SELECT 1.5") }
    StoreInspector.expect(.unsupportedKeyPath) { try context.fetch(Int.self, sql: "SELECT \(\Ticket.project?.name)") }
    guard TestStore.kind == .sqlite else { return }
    StoreInspector.expect(.invalidSQL, saying: "15 digits") {
      try context.fetch(Decimal.self, sql: "SELECT \(Decimal(string: "1234567890.1234567")!)")
    }
  }
}
