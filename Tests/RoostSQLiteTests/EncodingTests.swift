import Foundation
import RoostSQLite
import RoostStore
import Testing

@Suite struct EncodingTests {
  private static let ascending: [(ScalarType, String, [Value])] = [
    (.integer, "INTEGER", [Int64.min, -1, 0, .max].map(Value.integer)),
    (.unsigned, "INTEGER", [0, 1, UInt64(Int64.max), 1 << 63, 1 << 63 + 256, .max].map(Value.unsigned)),
    (.real, "REAL", [-.infinity, -1.5, 0, .leastNonzeroMagnitude, 2, .infinity, .nan].map(Value.real)),
    (.date, "NUMERIC", [-1, 0.1, 7e8].map(Value.real)),
    (.text, "TEXT", ["", "NaN", "a", "a\0b", "é", String(repeating: "ü", count: 200_000)].map(Value.text)),
    (.data, "BLOB", [Data(), Data([0]), Data(repeating: 7, count: 300_000)].map(Value.blob)),
    (.uuid, "BLOB", (0..<20).map { _ in UUID() }.sorted().map(Value.uuid)),
    (.decimal, "TEXT", decimals().map(Value.decimal)),
  ]

  private static func decimals() -> [Decimal] {
    var generator = SeededRandom(seed: 1)
    let random = (0..<1_000).compactMap { _ in
      let digits = (0..<Int.random(in: 1...38, using: &generator)).map { _ in
        String(Int.random(in: 0...9, using: &generator))
      }
      return Decimal(string: "\(digits.joined())e\(Int.random(in: -40...10, using: &generator))")
    }
    let edges = ["1", "10", "10.5", "10.55", "0.001", "1e-128", "1e127", "9999999999999999999", "18446744073709551616"]
    let positive = Set(random + edges.compactMap { Decimal(string: $0) } + [.greatestFiniteMagnitude])
      .filter { !$0.isZero }.sorted()
    return [.nan] + positive.reversed().map { -$0 } + [0] + positive
  }

  @Test(arguments: ascending.indices) func valuesReadBackEqualAndInSwiftsOrder(index: Int) throws {
    let (type, declaration, values) = Self.ascending[index]
    let connection = try connectInMemory()
    try connection.execute("CREATE TABLE t (x \(declaration))")
    let insert = try connection.prepare("INSERT INTO t VALUES (?1)", results: [])
    for value in values.reversed() + [.null] { try insert.run([value]) }
    #expect(try connection.column("SELECT x FROM t ORDER BY x", as: type) == [.null] + values)
    let listed = "SELECT x FROM t WHERE x IN (SELECT value FROM roost_list(?1)) ORDER BY x"
    #expect(try connection.column(listed, .list(Array(values.dropFirst())), as: type) == Array(values.dropFirst()))
  }

  @Test(arguments: [
    ("10.5", "p201105 10.5"), ("10.500", "p201105 10.5"), ("-10.5", "n798894~ -10.5"), ("0.00", "o 0"),
    ("1200", "p20312 1200"), ("0.012", "p19812 0.012"),
  ])
  func decimalsKeepTheirStoredForm(number: String, stored: String) throws {
    let value = Value.decimal(try #require(Decimal(string: number)))
    #expect(try connectInMemory().column("SELECT ?1", value, as: .text) == [.text(stored)])
  }

  @Test func otherValuesKeepTheirStoredForm() throws {
    let connection = try connectInMemory()
    let stored: [(Value, String)] = [
      (.real(.nan), "'NaN'"), (.decimal(.nan), "'NaN'"), (.unsigned(5), "5"), (.text(""), "''"), (.blob(Data()), "X''"),
      (.unsigned(1 << 63 + 1), "X'8000000000000001'"),
      (.uuid(UUID(uuid: (1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2))), "X'01000000000000000000000000000002'"),
    ]
    for (value, literal) in stored {
      #expect(try connection.column("SELECT quote(?1) || ''", value, as: .text) == [.text(literal)], "\(literal)")
    }
  }

  @Test func unexpectedValuesArePassedAsStored() throws {
    let connection = try connectInMemory()
    let misfits: [(ScalarType, Value)] = [
      (.unsigned, .integer(-1)), (.unsigned, .blob(Data([1]))), (.real, .text("soon")), (.decimal, .real(1.5)),
      (.decimal, .text("")), (.decimal, .text(" 1")), (.decimal, .text("p ")), (.decimal, .text("p2001 1.2.3")),
    ]
    for (type, value) in misfits { #expect(try connection.column("SELECT ?1", value, as: type) == [value]) }
  }
}
