import Foundation
import RoostStore
import Testing

@Suite struct CodedValueTests {
  typealias F = CodingFixtures

  /// Compares the encodings, which tell -0 from 0 and one spelling from another, and hold NaN equal.
  private func expectRoundTrip<T: Codable & Equatable>(_ value: T) throws {
    let coded = try CodedValue(encoding: value)
    for source in [coded, try F.parse(coded.json)] {
      let decoded = try source.decode(T.self)
      #expect(try CodedValue(encoding: decoded) == coded)
      #expect(decoded == value || coded.json.contains("NaN"))
    }
  }

  private func failure(_ body: () throws -> Any) -> StoreError? {
    #expect(throws: StoreError.self) { try body() }
  }

  @Test func extremesReadBack() throws {
    try expectRoundTrip([Double.nan, .infinity, -.infinity, -0.0, .leastNonzeroMagnitude, .greatestFiniteMagnitude])
    try expectRoundTrip([Float.nan, -.infinity, -0.0, 0.1, .leastNonzeroMagnitude, .greatestFiniteMagnitude])
    try expectRoundTrip([Int64.min, .max])
    try expectRoundTrip([UInt64.max])
    try expectRoundTrip([Int128.min, .max, 0, 1000])
    try expectRoundTrip(UInt128.max)
    try expectRoundTrip([Decimal.nan, .greatestFiniteMagnitude, -.greatestFiniteMagnitude, .leastNonzeroMagnitude, .pi])
    try expectRoundTrip([Date.distantPast, Date(timeIntervalSinceReferenceDate: .infinity)])
    try expectRoundTrip(["", "\0\u{1F}\"\\\n\r\t/", "e\u{301}", "\u{FEFF}a", "NaN", "👍\u{2028}"])
  }

  @Test func compositesReadBack() throws {
    try expectRoundTrip(F.person)
    try expectRoundTrip(Int?.none)
    try expectRoundTrip([[1, nil], nil, []] as [[Int?]?])
    try expectRoundTrip([F.Suit.hearts: [1: Data()], .clubs: [:]])
    try expectRoundTrip([F.Number.whole(1), .real(1)])
    try expectRoundTrip(SIMD3<Float>(1, 2, 3))
  }

  @Test func randomScalarsReadBack() throws {
    var random = TextSamples(state: 5)
    for _ in 0..<500 {
      let wider = UInt128.random(in: 0...(.max), using: &random) >> Int.random(in: 0..<128, using: &random)
      let price = try #require(Decimal(string: "-\(wider)e\(Int.random(in: -120...120, using: &random))"))
      try expectRoundTrip(
        F.Scalars(
          flag: .random(using: &random), small: Int8(truncatingIfNeeded: random.next()), large: random.next(),
          wide: Int128(truncatingIfNeeded: wider), wider: wider, ratio: Float(bitPattern: UInt32(random.next() >> 32)),
          price: price, date: Date(timeIntervalSinceReferenceDate: Double(bitPattern: random.next())),
          id: withUnsafeBytes(of: wider) { UUID(uuid: $0.loadUnaligned(as: uuid_t.self)) },
          data: Data(random.bytes(from: [0, 0x7F, 0xFF], length: 0...7)),
          url: URL(fileURLWithPath: random.text(from: "ab/. é%#?:{", length: 1...6))))
      try expectRoundTrip([random.text(from: TextSamples.mixed): random.text(from: TextSamples.mixed)])
    }
  }

  @Test func classesUseEveryContainer() throws {
    let dog = F.Dog()
    (dog.legs, dog.name, dog.tricks) = (3, "Rex", [7])
    let json = try CodedValue(encoding: dog).json
    #expect(json == #"{"details":{"name":"Rex"},"super":{"legs":3},"tricks":[[7],null]}"#)
    let decoded = try F.parse(json).decode(F.Dog.self)
    #expect(decoded.legs == 3 && decoded.name == "Rex" && decoded.tricks == [7])
  }

  @Test func unorderedCollectionsHaveOneEncoding() throws {
    #expect(try CodedValue(encoding: Set(1...9)).json == "[1,2,3,4,5,6,7,8,9]")
    let pairs: [F.Suit: Int] = [.spades: 1, .hearts: 2, .clubs: 3]
    #expect(try CodedValue(encoding: pairs).json == #"["clubs",3,"hearts",2,"spades",1]"#)
  }

  @Test func nestingIsBounded() throws {
    let links = (0...Limits.nesting).map { _ in F.Link() }
    for (link, next) in zip(links, links.dropFirst()) { link.next = next }
    let deepest = try CodedValue(encoding: links[1])
    #expect(try CodedValue(encoding: F.parse(deepest.json).decode(F.Link.self)) == deepest)
    #expect(failure { try CodedValue(encoding: links[0]) }?.kind == .tooLarge)
    #expect(
      failure { try CodedValue.object(["number": .integer(0), "next": deepest]).decode(F.Link.self) }?.kind == .tooLarge
    )
    links[0].next = links[0]
    defer { links[0].next = nil }
    #expect(failure { try CodedValue(encoding: links[0]) }?.kind == .tooLarge)
  }

  @Test func recursionWithoutNestingIsBounded() {
    struct Endless: Codable {
      init() {}
      init(from decoder: any Decoder) throws { self = try decoder.singleValueContainer().decode(Endless.self) }
      func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(self)
      }
    }
    #expect(failure { try CodedValue(encoding: Endless()) }?.kind == .tooLarge)
    #expect(failure { try CodedValue.null.decode(Endless.self) }?.kind == .tooLarge)
  }

  @Test func conflictingContainersThrow() {
    struct Torn: Encodable {
      func encode(to encoder: any Encoder) throws {
        try [1].encode(to: encoder)
        try 2.encode(to: encoder)
      }
    }
    #expect(failure { try CodedValue(encoding: Torn()) }?.kind == .unencodable)
  }

  @Test func errorsGivePathAndTypeButNoValue() throws {
    func cause(_ path: [String], _ value: CodedValue?) throws -> String? {
      var coded = try CodedValue(encoding: F.person)
      coded[path: path] = value
      return failure { try coded.decode(F.Person.self) }?.cause
    }
    let start = "What is stored at Person"
    #expect(try cause(["suit"], .string("hunter2")) == "\(start).suit cannot be decoded as Suit (the type refuses it).")
    #expect(try cause(["home", "street"], nil) == "\(start).home.street cannot be decoded as String (it is missing).")
    #expect(try cause(["tags"], .array([.null])) == "\(start).tags[0] cannot be decoded as String (it is missing).")
    #expect(
      try cause(["scores", "hunter2"], .real(0.5))
        == "\(start).scores[key] cannot be decoded as Int (it is of another type).")
    #expect(
      failure { try CodedValue(encoding: ["hunter2": F.Secret()]) }?.cause
        == "The Secret at Dictionary<String, Secret>[key] cannot be encoded (Refusal).")
    #expect(
      failure { try CodedValue.string("hunter2").decode(F.Secret.self) }?.cause
        == "What is stored at Secret cannot be decoded as Secret (Refusal).")
  }

  @Test func numbersOutOfRangeThrow() {
    #expect(failure { try F.parse("128").decode(Int8.self) }?.kind == .undecodable)
    #expect(failure { try F.parse("-1").decode(UInt.self) }?.kind == .undecodable)
    #expect(failure { try F.parse("1e39").decode(Float.self) }?.kind == .undecodable)
    #expect(failure { try F.parse("1e999").decode(Double.self) }?.kind == .undecodable)
    #expect(failure { try F.parse("1e99999999999999999999").decode(Decimal.self) }?.kind == .undecodable)
  }

  @Test func pathsReachThroughObjects() {
    var value = CodedValue.null
    value[path: ["a", "b"]] = .bool(true)
    value[path: ["a", "c"]] = .null
    value[path: ["x", "y"]] = nil
    #expect(value.json == #"{"a":{"b":true,"c":null}}"#)
    #expect(value[path: ["a", "b"]] == .bool(true) && value[path: ["a", "b", "c"]] == nil && value[path: []] == value)
    value[path: ["a", "b"]] = nil
    #expect(value.json == #"{"a":{"c":null}}"#)
  }
}
