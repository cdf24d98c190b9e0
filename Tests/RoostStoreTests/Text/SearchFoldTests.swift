import Foundation
import RoostStore
import Testing

@Suite struct SearchFoldTests {
  @Test(arguments: [TextSamples.ascii + "%", TextSamples.latin, "sSßẞaä", "σςΣάαйиЁе"])
  func agreesWithFoundation(alphabet: String) {
    var samples = TextSamples(state: 4)
    for _ in 0..<4000 {
      let text = samples.text(from: alphabet, length: 0...10)
      let needle = samples.text(from: alphabet, length: 0...3)
      // Foundation lets any accented letter stand for the second half of a needle's "ß": it finds "ß" in "Sä".
      let expected = text.localizedStandardContains(needle.replacing(/[ßẞ]/, with: "ss"))
      #expect(SearchFold(needle: needle).isFound(in: text) == expected, "\(needle) in \(text)")
    }
  }

  @Test func agreesWithFoundationOnEveryLatinLetter() {
    for text in [0xA0..<0x180, 0x1EA0..<0x1EFA].joined().map({ String(Unicode.Scalar(UInt32($0))!) }) {
      for needle in "abcdeghijklnorstuwyz".map(String.init) + [text.uppercased(), text.lowercased()] {
        let expected = text.localizedStandardContains(needle)
        #expect(SearchFold(needle: needle).isFound(in: text) == expected, "\(needle) in \(text)")
      }
    }
  }

  @Test(arguments: [
    ("Cafe\u{301} noir", "É N", true), ("q\u{301}r", "QR", true), ("東京都", "京", true), ("abc", "", false),
    ("é", "\u{301}", false), ("a\0b", "\0B", true), ("a\0b", "\u{2}b", false), ("a\0b", "a\u{1}", false),
    ("a\u{1}\u{2}", "\u{2}", true), ("ﬁne", "FINE", true), ("STRASSE", "ß", true), ("Sä", "ß", false),
  ])
  func finds(text: String, needle: String, expected: Bool) {
    #expect(SearchFold(needle: needle).isFound(in: text) == expected)
  }

  @Test func searchesPastInvalidBytes() {
    let bytes: [UInt8] = [0xFF, 0xE2, 0x82, 0x41, 0x62, 0, 0xC3, 1]
    #expect(bytes.withUnsafeBufferPointer { SearchFold(needle: "ab").isFound(in: $0) })
    #expect(!bytes.withUnsafeBufferPointer { SearchFold(needle: "abc").isFound(in: $0) })
  }
}
