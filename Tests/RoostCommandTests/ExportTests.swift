import Foundation
import RoostStore
import SwiftData
import Testing

@testable import RoostCommand

@Suite struct ExportTests {
  /// Writes an integer where its `init(from:)` asks for a real, so the value stays in the remainder.
  struct Loose: Codable {
    enum CodingKeys: CodingKey { case size }

    var size = 3.0

    init() {}
    init(from decoder: any Decoder) throws {
      size = try decoder.container(keyedBy: CodingKeys.self).decode(Double.self, forKey: .size)
    }

    func encode(to encoder: any Encoder) throws {
      var container = encoder.container(keyedBy: CodingKeys.self)
      try container.encode(3, forKey: .size)
    }
  }

  // swift-format-ignore: AlwaysUseLowerCamelCase
  @Model final class Specimen {
    #Index<Specimen>([\.text])
    var _key: Int?
    var unsigned: UInt64?
    var real: Double?
    var decimal: Decimal?
    var date: Date?
    var text: String?
    var uuid: UUID?
    var url: URL?
    var data: Data?
    var reals: [Double?]?
    var address: Library.Address?
    var loose: Loose?

    init() {}
  }

  let bench: Workbench

  init() throws { bench = try Workbench() }

  func roundTrip(_ store: String) throws -> [String] {
    let export = try bench.roost("export", store)
    try bench.roost("import", bench.path("new"), "--force", input: export.output)
    try bench.expectEqual(store, bench.path("new"))
    return export.lines
  }

  /// The format is public, so this test changes only with its version.
  @Test func theFormatIsAsDocumented() throws {
    let lines = try roundTrip(bench.library())
    #expect(lines[0].hasPrefix(#"{"_roost":{"catalog":{"entities":["#))
    #expect(lines[0].contains(#"},"export":1,"format":2,"identifier":""#))
    let expected = [
      #"{"_key":1,"_model":"Author","address":{"since":"1809-07-07T23:59:59.75Z","town":"Chawton"},"name":"Jane Austen"}"#,
      #"{"_key":2,"_model":"Author","address":null,"name":"Mark Twain"}"#,
      #"{"_key":3,"_model":"Atlas","_positions":{"author":4096},"author":2,"maps":["Mississippi"],"pages":0,"title":"Rivers"}"#,
      #"{"_key":1,"_model":"Portrait","image":"AQID","sitter":1}"#,
      #"{"_link":{"member_key":2,"member_position":9216,"owner_key":3,"owner_position":13312,"table":"Book_tags"}}"#,
      #"{"_counter":{"counter":1,"next":4}}"#,
    ]
    for line in expected { #expect(lines.contains(line)) }
    #expect(lines[lines.count - 2].hasPrefix(#"{"_history":{"author":"editor","changes":""#))
    #expect(lines.last == #"{"_end":{"rows":\#(lines.count - 2)}}"#)
  }

  @Test func oneModelComesWithItsSubclassesAndNothingElse() throws {
    struct Row: Decodable { let title: String }
    let store = try bench.library()
    let lines = try bench.roost("export", store, "--model", "Book").lines
    #expect(
      try lines.map { try JSONDecoder().decode(Row.self, from: Data($0.utf8)).title } == [
        "Emma", "Persuasion", "Rivers",
      ])
    #expect(try bench.roost("export", store, "--model", "Atlas").lines == [lines[2]])
    try bench.expectFailure("export", store, "--model", "book", saying: "Its models are: Author, Book")
  }

  /// Returns a part of each row's line.
  @discardableResult static func saveAwkwardValues(at path: String) throws -> [String] {
    let context = try Library.open(path, [Specimen.self])
    var expected: [String] = []
    func add<V>(_ path: ReferenceWritableKeyPath<Specimen, V?>, _ cases: [(V?, String)]) {
      for (value, field) in cases {
        let specimen = Specimen()
        specimen[keyPath: path] = value
        context.insert(specimen)
        expected.append(field)
      }
    }
    func date(_ seconds: Double) -> Date { Date(timeIntervalSinceReferenceDate: seconds) }
    add(\._key, [(1 << 53, #""__key":9007199254740992"#), (.min, #""__key":"-9223372036854775808""#)])
    add(\.unsigned, [(.max, #""unsigned":"18446744073709551615""#), (7, #""unsigned":7"#)])
    add(
      \.real,
      [
        (.nan, #""real":"NaN""#), (-0.0, #""real":-0.0"#), (-.infinity, #""-Infinity""#),
        (.leastNonzeroMagnitude, "5e-324"),
      ])
    add(\.decimal, [(.nan, #""decimal":"NaN""#), (-10.5, #""decimal":-10.5"#), (0, #""decimal":0"#)])
    add(\.decimal, [(.greatestFiniteMagnitude, #""decimal":"3402823669"#), (Decimal(string: "1e-128"), #"01""#)])
    add(
      \.date,
      [(date(0.1), "2001-01-01T00:00:00.1Z"), (.distantPast, "0000-12-30T00:00:00Z"), (date(-0.0), #""date":-0.0"#)])
    add(\.date, [(date(1e300), #""date":1e+300"#), (date(.nan), #""date":"NaN""#), (date(1e-9), #""date":1e-09"#)])
    add(
      \.text,
      [("a\0b\u{1}", #""a\u0000b\u0001""#), ("e\u{301}", "e\u{301}"), ("", #""text":"""#), ("NaN\r\n", #"NaN\r\n"#)])
    add(\.uuid, [(UUID(uuidString: "e621e1f8-c36c-495a-93fc-0c247a3e6e5f"), "E621E1F8-C36C-")])
    add(\.url, [(URL(string: "b", relativeTo: URL(string: "file:///a/")), #"\"relative\":\"b\""#)])
    add(\.data, [(Data(), #""data":"""#), (Data([0, 255]), #""data":"AP8=""#)])
    add(\.reals, [([1, nil, -0.0, .nan], #""reals":[1.0,null,-0.0,"NaN"]"#)])
    add(\.address, [(Library.Address(town: "e\u{301}\0"), "{\"town\":\"e\u{301}\\u0000\"}")])
    add(\.loose, [(Loose(), #""_columns":{"loose":"{\"size\":3}","loose_size":3.0}"#)])
    try context.save()
    return expected
  }

  @Test func awkwardValuesKeepEveryBit() throws {
    let expected = try Self.saveAwkwardValues(at: bench.path("values"))
    let lines = try roundTrip(bench.path("values")).dropFirst()
    for (line, field) in zip(lines, expected) { #expect(Data(line.utf8).contains(Data(field.utf8)), "\(line)") }
    #expect(lines.count { $0.contains("_columns") } == 1)
  }

  @Test func jsonThatNoFieldCanHoldIsKeptAsItsColumn() throws {
    let store = try bench.library()
    let deepest = String(repeating: "[", count: Limits.nesting) + String(repeating: "]", count: Limits.nesting)
    for json in ["null", "[ 1 ]", deepest] {
      try bench.execute("UPDATE Book SET maps = '\(json)' WHERE _key = 3", on: store)
      #expect(try roundTrip(store).contains { $0.hasPrefix(#"{"_columns":{"maps":"\#(json)"}"#) })
    }
  }

  @Test func aStructThatLacksAMemberIsKeptAsItsColumns() throws {
    let store = try bench.library()
    try bench.execute("UPDATE Author SET address_town = NULL", on: store)
    #expect(try roundTrip(store)[1].hasPrefix(#"{"_columns":{"address":"{}","address_since":"1809-"#))
  }

  @Test func everyDateReadsBackTheSame() {
    var dice = SeededRandom(seed: 1)
    for _ in 0..<3000 {
      let seconds = Double.random(in: -6...25, using: &dice) * pow(10, Double(dice.roll(11)))
      #expect(DateText.text(seconds).flatMap(DateText.seconds) == seconds)
    }
    let spellings = ["2001-01-01T01:30:00.50+01:30", "2001-01-01 01:30:00.5+0130", "2000-12-31T22:00:00.5-02"]
    #expect(spellings.map(DateText.seconds) == [0.5, 0.5, 0.5])
    let malformed = [
      "2001-02-30T00:00:00Z", "2001-01-01T00:00:00", "2001-01-01T00:00:00.Z", "2001-01-01T00:00:0xZ", "01/02/2001",
    ]
    #expect(malformed.compactMap(DateText.seconds).isEmpty)
  }

  @Test func aDecimalIsNeverRoundedOrCut() {
    let refused = [
      "12abc", "1-2", "1.2.3", "1,5", "1e400", "1e-400", "1e-130", "1e200", "", "0x10",
      "1." + String(repeating: "1", count: 45),
    ]
    #expect(refused.compactMap { try? ScalarType.decimal.value(for: .string($0), named: "") }.isEmpty)
    #expect(
      (try? ScalarType.decimal.value(for: .number("1e-05"), named: "")) == Decimal(string: "0.00001").map(Value.decimal)
    )
  }

  @Test func aValueOfTheWrongTypeStopsTheExportBeforeItsEnd() throws {
    let store = try bench.library()
    try bench.execute("UPDATE Book SET pages = 'many' WHERE _key = 2", on: store)
    let outcome = try bench.run(["export", store])
    #expect(
      outcome.status == 1 && outcome.errors.contains("Row 2 of the table Book") && !outcome.output.contains("_end"))
  }
}
