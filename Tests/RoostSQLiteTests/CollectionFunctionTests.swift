import RoostSQLite
import RoostStore
import Testing

@Suite struct CollectionFunctionTests {
  @Test(arguments: [
    "SELECT body FROM item WHERE id IN (SELECT value FROM roost_list(?1))",
    "SELECT body FROM item WHERE name IN (SELECT value FROM roost_list(?1))",
    "SELECT body FROM item JOIN roost_list(?1) ON id = value",
    "SELECT body FROM item JOIN roost_list(?1) ON name = value",
  ])
  func aListIsLookedUpInTheIndex(sql: String) throws {
    let connection = try connectInMemory()
    try connection.createItems()
    var steps: [String] = []
    try connection.prepare("EXPLAIN QUERY PLAN \(sql)", results: []).run([.list([])]) { steps.append($0[3].text ?? "") }
    #expect(steps.contains { $0.hasPrefix("SEARCH item") })
  }

  @Test func aListMayBeEmptyOrLongerThanTheLimitOnParameters() throws {
    let connection = try connectInMemory()
    let sql = "SELECT count(*) FROM roost_list(?1)"
    #expect(try connection.column(sql, Value(keys: 0..<300_000)) == [.integer(300_000)])
    #expect(try connection.column(sql, .list([])) == [.integer(0)])
    #expect(try connection.column(sql, .null) == [.integer(0)])
    #expect(failure { try connection.column(sql, .integer(1)) }?.kind == .other)
  }

  @Test func elementsFollowTheirRow() throws {
    let sql = "SELECT e.value FROM roost_elements(l.value) AS e, roost_list(?1) AS l"
    let documents = Value.list([.text(#"[1,"a"]"#), .null, .text("[]"), .text(#"[{"b":null}]"#)])
    let elements = try connectInMemory().column(sql, documents, as: .json)
    #expect(elements == ["1", #""a""#, #"{"b":null}"#].map(Value.text))
  }

  @Test(
    arguments: [
      (#"["a","n"]"#, .integer, .integer(3)), (#"["a","n"]"#, .real, .real(3)), (#"["s"]"#, .text, .text("\u{E9}")),
      (#"["a"]"#, .json, .text(#"{"n":3}"#)), (#"["z"]"#, .json, .null), (#"["gone","n"]"#, .integer, .null),
    ] as [(String, ScalarType, Value)])
  func aMemberReadsAsAColumnWould(path: String, type: ScalarType, expected: Value) throws {
    let document = Value.text(#"{"a":{"n":3},"s":"e\u0301","z":null}"#)
    let member = try connectInMemory().column(
      "SELECT roost_member(?1, ?2, ?3)", document, .text(path), .text(type.rawValue), as: type)
    #expect(member == [expected])
  }

  @Test func collectionsAreCounted() throws {
    let documents = Value.list([.text("[1,[2,3]]"), .text(#"{"a":1}"#), .text("[]"), .text("null"), .null])
    let counts = try connectInMemory().column("SELECT roost_count(value) FROM roost_list(?1)", documents)
    #expect(counts == [.integer(2), .integer(1), .integer(0), .null, .null])
  }

  @Test(arguments: [
    "SELECT roost_count('[1')", "SELECT roost_count('1')", "SELECT value FROM roost_elements('{')",
    "SELECT roost_member('{', '[]', 'text')", "SELECT roost_member('[]', '[]', 'integer')",
  ])
  func malformedContentIsUndecodable(sql: String) throws {
    #expect(failure { try connectInMemory().column(sql) }?.kind == .undecodable)
  }
}
