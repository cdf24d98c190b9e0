import Foundation
import RoostAppleFiles
import RoostSQLite
import RoostStore
import Testing

@Suite struct ArchiveTests {
  static let squares = (0..<120).map { (number: Int) in String(number * number % 97) }.joined(separator: " ")
  static let text = Array("\(squares)\(String(repeating: "x", count: 600))".utf8)
  /// ``text`` as zlib deflates it, with codes of its own and with the fixed ones.
  static let packed = [
    """
    7ZDbDcMgDEVXOSPEBgxs1vF7YIWqf7FQlJD79EPQ2USRg1b0TXVW0MhOn8wkaUElW0RjPkQyGlu0XAV874yHRQ1yshajk8lSTalBBKsoGYuWhE\
    h2Yw3mZvps99xPL/1VByRUgjTJcYWUU1RpDbTRTMt1zI1wgsQNVSegMQ1rZIPXLZGnjqWs1k5Jq1q43fKuYLuL4PlpJ5933vnDfAE=
    """,
    """
    M1AwVDBRsFQwNFMwMlUwNlMwsVQwM1GwMFQwVjAyUTAxVzA3UjBSMDZUMDNSsASqMFYwN1AwNFIwNVawBKoG6gUaAGSbKJgaKFgomJkqGJkrWF\
    gomJooGBkpWABNAxplqmBoqGBhpmAG1GGhYGykYAhUqWBprGBhqmBuqWAOJI3BCMwFCgKlzECKgEqBGoDagJoNwQYBjQMaCjQaaAHQGqBlQCst\
    QJYDnQByiCHYUWYgBwKdCXQs0MlAh5uBPWEE8g7QU0CvGYM8CfQq0MPGYM8Dg8ASGBaGCgYUhUnFKBgFNAAA
    """,
  ].map { Array(Data(base64Encoded: $0) ?? Data()) }

  static let id = UUID(uuid: (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16))
  static let day = Date(timeIntervalSinceReferenceDate: -0.5)

  static func sampleArchive() throws -> Data {
    let url = try #require(NSURL(string: "https://example.com/a"))
    let members: [Any] = [
      true, -1, 255, UInt64.max, 0.25, "plain", "naïve 🪺", day, Data([1, 2]), NSUUID(uuidString: id.uuidString) as Any,
      url, NSNull(), NSSet(array: ["one"]), NSOrderedSet(array: [3, 2]), NSDictionary(dictionary: [7: "seven"]),
    ]
    return Data.archiving(NSArray(array: members))
  }

  /// A binary property list of these objects, of which the first is the top.
  static func list(_ objects: [[UInt8]]) -> Data {
    var (bytes, offsets) = (Array("bplist00".utf8), [UInt8]())
    for object in objects {
      offsets += [UInt8(bytes.count >> 8), UInt8(bytes.count & 0xFF)]
      bytes += object
    }
    let trailer = [0x0201, objects.count, 0, bytes.count].flatMap { withUnsafeBytes(of: $0.bigEndian, Array.init) }
    return Data(bytes + offsets + trailer)
  }

  @Test func eachKindOfBlockInflates() throws {
    for packed in Self.packed + [Array(Data(Self.text).deflated)] {
      #expect(try Inflater.inflate(packed, limit: Self.text.count) == Self.text)
      #expect(throws: StoreError.self) { try Inflater.inflate(packed, limit: Self.text.count - 1) }
      #expect(throws: StoreError.self) { try Inflater.inflate(packed.dropLast(), limit: .max) }
    }
  }

  @Test func foundationsValuesAreRead() throws {
    let url = try #require(URL(string: "https://example.com/a"))
    let expected: [CodedValue] = [
      .bool(true), .integer(-1), .integer(255), .unsigned(.max), .real(0.25), .string("plain"), .string("naïve 🪺"),
      .date(Self.day), .data(Data([1, 2])), .uuid(Self.id), .url(url), .null, .array([.string("one")]),
      .array([.integer(3), .integer(2)]), .object(["7": .string("seven")]),
    ]
    #expect(try CodedValue(unpacking: Self.sampleArchive()) == .array(expected))
  }

  /// Foundation on Linux cannot archive one.
  @Test func aDecimalKeepsItsDigits() throws {
    let names = [
      "$archiver", "$objects", "$top", "root", "$class", "NS.exponent", "NS.length", "NS.negative", "NS.mantissa",
      "$classname", "NSDecimalNumberPlaceholder",
    ]
    let top: [UInt8] = [0xD3, 1, 2, 3, 1, 12, 13]
    let strings: [[UInt8]] = names.map { [0x5F, 0x10, UInt8($0.utf8.count)] + Array($0.utf8) }
    let rest: [[UInt8]] = [
      [0xA3, 1, 16, 17], [0xD1, 4, 14], [0x80, 1], [0x80, 2], [0xD5, 5, 6, 7, 8, 9, 15, 18, 19, 20, 21],
      [0xD1, 10, 11],
      [0x13, 255, 255, 255, 255, 255, 255, 255, 254], [0x10, 2], [0x09], [0x44, 0x87, 0xD6, 0x12, 0],
    ]
    let decimal = try CodedValue(unpacking: Self.list([top] + strings + rest)).decode(Decimal.self)
    #expect(decimal.description == "-12345.67")
  }

  @Test func aGivenAllowanceHoldsWhateverTheSize() throws {
    let bytes = Array(Data.archiving(NSArray(array: Array(repeating: NSData(data: Data(count: 1000)), count: 50))))
    #expect(throws: Never.self) { try PropertyList(bytes).value() }
    #expect(throws: (any Error).self) { try PropertyList(bytes, allowance: 20_000).value() }
  }

  @Test func endlessTreesAndUnknownClassesAreErrors() throws {
    let cycle = Self.list([[0xA1, 0]])
    let doubling = Self.list((1...60).map { [0xA2, UInt8($0), UInt8($0)] } + [[0x09]])
    #expect(try CodedValue(unpacking: Self.list([[0xA2, 1, 1], [0x09]])) == .array([.bool(true), .bool(true)]))
    for bytes in [cycle, doubling, Data.archiving(ArchivedPart([:]))] {
      #expect(throws: StoreError.self) { try CodedValue(unpacking: bytes) }
    }
  }

  /// Any other end, such as a trap or another kind of error, fails the test.
  static func mutate(_ original: [UInt8], times: Int, read: ([UInt8]) throws -> Void) throws {
    let scale = ProcessInfo.processInfo.environment["ROOST_MUTATIONS"].flatMap { Int($0) } ?? 1
    var (random, refused) = (SeededRandom(seed: original.count), 0)
    for _ in 0..<(times * scale) {
      var bytes = original
      for _ in 0..<Int.random(in: 1...3, using: &random) {
        // A property list's sizes and counts are at its end.
        let start = Int.random(in: 0..<8, using: &random) == 0 ? max(bytes.count - 32, 0) : 0
        guard let index = bytes.indices.dropFirst(start).randomElement(using: &random) else { break }
        switch Int.random(in: 0..<16, using: &random) {
        case 0: bytes.removeLast(bytes.count - index)
        case 1: bytes.remove(at: index)
        case 2..<5: bytes[index] = [0, 0x7F, 0x80, 0xAF, 0xDF, 0xFF].randomElement(using: &random) ?? 0
        case 5..<10: bytes[index] ^= 1 << UInt8.random(in: 0..<8, using: &random)
        default: bytes[index] = .random(in: 0...255, using: &random)
        }
      }
      do { try read(bytes) } catch is StoreError { refused += 1 }
    }
    #expect((1..<(times * scale)).contains(refused))
  }

  @Test func mutatedArchivesEndInErrorsOnly() throws {
    let list = try PropertyListSerialization.data(
      fromPropertyList: ["a": [1, 2.5, "é", Self.day, Data([3])] as [Any]], format: .binary, options: 0)
    for bytes in [try Self.sampleArchive(), list] {
      try Self.mutate(Array(bytes), times: 1_500) { _ = try CodedValue(unpacking: Data($0)) }
    }
    for packed in Self.packed {
      try Self.mutate(packed, times: 300) { _ = try Inflater.inflate($0, limit: 1 << 16) }
    }
  }

  @Test func mutatedModelsEndInErrorsOnly() throws {
    for fixture in [try LinkLayoutTests.fixture(), try ValueLayoutTests.fixture()] {
      try Self.mutate(Array(fixture.model), times: 100) { bytes in
        try fixture.execute("PRAGMA synchronous = OFF; UPDATE Z_MODELCACHE SET Z_CONTENT = \(Data(bytes).sql)")
        guard let file = try AppleFile.open(fixture.url.path) else { return }
        _ = Layout(try file.catalog())
        let driver = try SQLiteDriver.inMemory(lockTimeout: .zero)
        try OriginalTests.convert(
          file, into: Database(driver: driver, dialect: SQLiteDialect(), identity: fixture.url.path, lockTimeout: .zero)
        )
      }
    }
  }
}
