import Foundation
import RoostStore
import Testing

@Suite struct NaturalOrderTests {
  private func key(_ text: String) -> [UInt8] {
    TextSamples.canonical(text).withUnsafeBufferPointer(NaturalOrder.key)
  }

  private func compare(_ a: [UInt8], _ b: [UInt8], numeric: Bool = true) -> Int {
    a.withUnsafeBufferPointer { a in b.withUnsafeBufferPointer { NaturalOrder.compare(a, $0, numeric: numeric) } }
  }

  private func expectAscending(_ texts: [String]) {
    for (index, a) in texts.enumerated() {
      for b in texts[(index + 1)...] {
        #expect(NaturalOrder.compare(a, b, numeric: true) == -1, "\(a) < \(b)")
        #expect(NaturalOrder.compare(b, a, numeric: true) == 1, "\(b) > \(a)")
        #expect(key(a).lexicographicallyPrecedes(key(b)), "\(a) < \(b)")
      }
    }
  }

  @Test(arguments: [
    ["", " ", "_", "-", "+", "👍", "$", "0", "00", "1", "9", "10", "a", "A", "a2", "A10", "b", "z", "α", "я", "漢"],
    ["a1", "a01", "A1", "á1", "a01b", "a1c"],
    ["cote", "Cote", "coté", "côte", "côté", "cotes"],
    ["Masse", "Maße", "Mast"],
    ["ad", "ae", "æ", "Æ", "af", "d", "đ", "e", "l", "ł", "m", "o", "ö", "ø", "oa", "œ", "z", "þ"],
    ["άλφα", "Βήτα", "ως", "ёж", "ель", "иней", "йод", "Яма"],
  ])
  func sortsAsExpected(texts: [String]) {
    expectAscending(texts)
  }

  @Test func longRunsKeepTheirOrder() {
    let lengths = [1, 8, 9, 10, 11, 239, 240, 253, 254, 255, 256, 508, 509, 70_000]
    expectAscending(lengths.flatMap { [String(repeating: "1", count: $0), String(repeating: "9", count: $0)] })
    expectAscending(lengths.map { String(repeating: "0", count: $0) + "7" })
    expectAscending(
      lengths.dropLast().reversed().map {
        String(repeating: "a", count: $0) + "A" + String(repeating: "a", count: 600 - $0)
      })
  }

  @Test func withoutTheNumberRuleDigitsAreCharacters() {
    let sorted = ["b", "a2", "A10", "a01"].sorted { NaturalOrder.compare($0, $1, numeric: false) < 0 }
    #expect(sorted == ["a01", "A10", "a2", "b"])
  }

  @Test func agreesWithFoundationOnOrdinaryText() {
    let words = """
      apple Apple APPLE apples Äpfel éclair Eclair école Zoë zoo naïve nail Ångström angle São Sao señor sensor Straße
      strand Łódź lodge Øresund order Œuvre Çelik cello Dvořák Đakovo file2 file10 File3 v1.9 v1.10 IMG_0012 IMG_0100
      O'Brien O’Neil Oak re-do redo (draft) #1 $5 €5 Αθήνα βιβλίο Ωμέγα Москва мир Ёлка яблоко 東京 大阪
      """.split(whereSeparator: \.isWhitespace).map(String.init)
    let characters = (0x20..<0x7F).map { String(Unicode.Scalar(UInt8($0))) }
    let texts = words + characters + ["New York", "Newark", "Chapter 9", "Chapter 10"]
    for a in texts {
      for b in texts {
        #expect(NaturalOrder.compare(a, b, numeric: true) == a.localizedStandardCompare(b).rawValue, "\(a), \(b)")
      }
    }
  }

  @Test(arguments: [TextSamples.ascii, TextSamples.latin, TextSamples.mixed, "sSßſ\u{AD}\u{36F}", "01aAáª"])
  func keysOrderAsTheComparisonDoes(alphabet: String) {
    var samples = TextSamples(state: 2)
    let texts = (0..<1500).map { _ in samples.text(from: alphabet) }
    let sorted = texts.map { (text: $0, key: key($0)) }.sorted { $0.key.lexicographicallyPrecedes($1.key) }
    for (a, b) in Array(zip(sorted, sorted.dropFirst())) + zip(sorted, sorted.shuffled(using: &samples)) {
      let order = NaturalOrder.compare(a.text, b.text, numeric: true)
      #expect(order == TextSamples.order(a.key, b.key), "\(a.text), \(b.text)")
      #expect((order == 0) == (a.text == b.text))
      if !(a.text + b.text).contains(where: \.isNumber) {
        #expect(NaturalOrder.compare(a.text, b.text, numeric: false) == order)
      }
    }
  }

  @Test func invalidBytesAreOrderedToo() {
    var samples = TextSamples(state: 3)
    let alphabet: [UInt8] = [0, 1, 0x30, 0x31, 0x65, 0x80, 0x81, 0xA9, 0xC0, 0xC3, 0xCC, 0xE0, 0xED, 0xF0, 0xF4, 0xFF]
    for _ in 0..<10_000 {
      let prefix = samples.bytes(from: alphabet, length: 0...9)
      let a = prefix + samples.bytes(from: alphabet, length: 0...3)
      let b = prefix + samples.bytes(from: alphabet, length: 0...3)
      let keys = [a, b].map { $0.withUnsafeBufferPointer(NaturalOrder.key) }
      #expect(compare(a, b) == TextSamples.order(keys[0], keys[1]))
    }
  }

  @Test func keysAreCompact() {
    #expect(["", "hello", "Hello", "привет", "2024", "café"].map { key($0).count } == [1, 6, 9, 7, 4, 7])
  }

  /// Stored keys depend on these weights. If this fails, indexes in existing stores no longer match the comparison.
  @Test func everyScalarKeepsItsOwnKey() {
    let scalars = [0..<0x3200, 0xFB00..<0xFF00, 0x1F000..<0x1F010].joined().compactMap { Unicode.Scalar(UInt32($0)) }
    let keys = scalars.map { Array(String($0).utf8).withUnsafeBufferPointer(NaturalOrder.key) }
    #expect(Set(keys).count == keys.count)
    let digest = keys.joined().reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    #expect(NaturalOrder.version == 1)
    #expect(digest == 504_078_738_475_028_346)
  }
}
