import Foundation
import RoostStore
import Testing

@Suite struct CodedFormatTests {
  typealias F = CodingFixtures

  static let id = UUID(uuid: (0xAB, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1))
  static let leaves: [(CodedValue, ScalarType, String, Value)] = [
    (.null, .text, "null", .null),
    (.bool(true), .bool, "true", .integer(1)),
    (.integer(-5), .integer, "-5", .integer(-5)),
    (.unsigned(.max), .unsigned, "18446744073709551615", .unsigned(.max)),
    (.real(-0.0), .real, "-0.0", .real(-0.0)),
    (.real(1e-7), .real, "1e-07", .real(1e-7)),
    (.real(-.infinity), .real, #""-Infinity""#, .real(-.infinity)),
    (.decimal(1.5), .decimal, "1.5", .decimal(1.5)),
    (.decimal(.nan), .decimal, #""NaN""#, .decimal(.nan)),
    (.date(Date(timeIntervalSinceReferenceDate: 2)), .date, "2.0", .real(2)),
    (.string("é\0\n\"/"), .text, #""é\u0000\n\"/""#, .text("é\u{1}\u{2}\n\"/")),
    (.uuid(id), .uuid, #""AB000000-0000-0000-0000-000000000001""#, .uuid(id)),
    (.data(Data([255])), .data, #""/w==""#, .blob(Data([255]))),
    (.url(URL(fileURLWithPath: "/a b")), .url, #""file:///a%20b""#, .text("file:///a%20b")),
    (.object(["b": .array([]), "B": .null]), .json, #"{"B":null,"b":[]}"#, .text(#"{"B":null,"b":[]}"#)),
  ]

  private func read(_ value: Value, as type: ScalarType) throws -> CodedValue {
    switch value {
    case .null, .list: try CodedValue(.null, as: type)
    case .integer(let value): try CodedValue(.integer(value), as: type)
    case .unsigned(let value): try CodedValue(.unsigned(value), as: type)
    case .real(let value): try CodedValue(.real(value), as: type)
    case .decimal(let value): try CodedValue(.decimal(value), as: type)
    case .text(let text): try Array(text.utf8).withUnsafeBufferPointer { try CodedValue(.text($0), as: type) }
    case .uuid(let id): try read(.blob(withUnsafeBytes(of: id.uuid) { Data($0) }), as: type)
    case .blob(let data): try Array(data).withUnsafeBufferPointer { try CodedValue(.blob($0), as: type) }
    }
  }

  @Test func leavesKeepTheirStoredForms() throws {
    for (leaf, type, json, column) in Self.leaves {
      #expect(leaf.json == json)
      #expect(leaf.value(as: type) == column)
      #expect(try F.parse(json).value(as: type) == column)
      #expect(try read(column, as: type) == leaf)
    }
  }

  @Test func otherTypesDoNotFitAColumn() {
    #expect(CodedValue.string("1").value(as: .integer) == nil)
    #expect(CodedValue.number("1.5").value(as: .integer) == nil)
    #expect(CodedValue.integer(-1).value(as: .unsigned) == nil)
    #expect(CodedValue.array([]).value(as: .text) == nil)
    let misfits: [(Value, ScalarType)] = [
      (.integer(2), .bool), (.text("1"), .integer), (.blob(Data([1])), .uuid), (.text("{"), .url), (.text("{"), .json),
    ]
    for (value, type) in misfits {
      #expect(#expect(throws: StoreError.self) { try read(value, as: type) }?.kind == .undecodable)
    }
  }

  @Test func urlsReadBackEqual() throws {
    let base = try #require(URL(string: "https://example.com/a/"))
    let relative = try #require(URL(string: "b?c", relativeTo: base))
    #expect(URLText.text(base) == "https://example.com/a/")
    #expect(URLText.text(relative) == #"{"base":"https://example.com/a/","relative":"b?c"}"#)
    let urls: [URL?] = [
      base, relative, URL(string: "d", relativeTo: relative), URL(string: "{x}"), URLComponents().url,
      URLComponents().url(relativeTo: base), URL(fileURLWithPath: "a b/é"),
      URL(fileURLWithPath: "/x", isDirectory: true),
    ]
    for url in urls {
      #expect(try URLText.url(URLText.text(#require(url))) == url)
    }
  }

  @Test func parsesWhatOthersWrite() throws {
    let parsed = try F.parse(#" { "a" : [ 1E+2 , -0.50 , { } ] ,\#t"\u00E9":"\ud83d\udc4d\/\b\f" } "#)
    #expect(parsed[path: ["a"]] == .array([.number("1E+2"), .number("-0.50"), .object([:])]))
    #expect(parsed[path: ["é"]] == .string("👍/\u{8}\u{C}"))
  }

  @Test(arguments: [
    "", " ", "01", "1.", ".5", "+1", "-", "1e", "NaN", "tru", "nulll", "[1,]", "[1 2]", "[", "{a:1}", #"{"a"}"#,
    #"{"a":1,}"#, #"{"a":1,"a":2}"#, "\"", "\"\n\"", "\"\\", #""\x""#, #""\u12""#, #""\ud800""#, #""\udc00\udc00""#,
    #""\ud800\u0041""#, "1\0", "\u{FEFF}1",
  ])
  func refusesMalformedJSON(json: String) {
    #expect(#expect(throws: StoreError.self) { try F.parse(json) }?.kind == .undecodable)
  }

  @Test func refusesEndlessNesting() {
    #expect(
      #expect(throws: StoreError.self) { try F.parse(String(repeating: "[", count: 1_000_000)) }?.kind == .tooLarge)
  }

  @Test func damagedJSONThrowsOrReadsAsValidJSON() throws {
    var random = TextSamples(state: 6)
    let original = Array(try CodedValue(encoding: F.person).json.utf8)
    var refused = 0
    for _ in 0..<3000 {
      var bytes = original
      let start = Int.random(in: bytes.indices, using: &random)
      bytes.replaceSubrange(
        start..<min(start + 2, bytes.count), with: random.bytes(from: Array(#""\u{}[]:,-e0é"#.utf8), length: 0...3))
      do {
        let value = try bytes.withUnsafeBufferPointer(CodedValue.init(json:))
        #expect(String(validating: bytes, as: UTF8.self) != nil)
        #expect(try F.parse(value.json) == value)
        _ = try value.decode(F.Person.self)
      } catch let error as StoreError {
        #expect(error.kind == .undecodable)
        refused += 1
      }
    }
    #expect((1..<3000).contains(refused))
  }
}
