import Testing

@testable import RoostStore

@Suite struct CanonicalTextTests {
  @Test func standardLibraryGivesNFC() {
    #expect("e\u{301}".nfcBytes == [0xC3, 0xA9])
    #expect("\u{212B}".nfcBytes == [0xC3, 0x85])
    #expect("\u{1112}\u{1161}\u{11AB}".nfcBytes == Array("\u{D55C}".utf8))
    #expect("q\u{307}\u{323}".nfcBytes == Array("q\u{323}\u{307}".utf8))
  }

  @Test(arguments: ["", "plain", "a longer text, crème brûlée", "漢字 и 👍", "\u{2}\u{3}", "q\u{301}"])
  func canonicalTextIsLeftAlone(text: String) {
    #expect(CanonicalText.canonical(text) == nil)
  }

  @Test(arguments: 0..<18) func changesAreFoundAtEveryOffset(offset: Int) {
    let padding = String(repeating: "x", count: offset)
    for (text, stored) in [("\0", "\u{1}\u{2}"), ("\u{1}", "\u{1}\u{3}"), ("e\u{301}", "\u{E9}")] {
      #expect(TextSamples.canonical(padding + text + "tail") == Array((padding + stored + "tail").utf8))
    }
  }

  @Test func bytesCompareAsStringsDoAndReadBack() {
    var samples = TextSamples(state: 1)
    for _ in 0..<5000 {
      let prefix = samples.text(from: TextSamples.mixed, length: 0...3)
      let a = prefix + samples.text(from: TextSamples.mixed, length: 0...2)
      let b = prefix + samples.text(from: TextSamples.mixed, length: 0...2)
      let bytes = TextSamples.canonical(a)
      #expect(TextSamples.order(bytes, TextSamples.canonical(b)) == (a == b ? 0 : a < b ? -1 : 1))
      #expect(!bytes.contains(0))
      #expect(bytes.withUnsafeBufferPointer(CanonicalText.unescaped) == a)
    }
  }

  @Test func damagedBytesAreRepaired() {
    #expect([0xFF, 1, 0x41, 1].withUnsafeBufferPointer(CanonicalText.unescaped) == "\u{FFFD}\u{1}A\u{1}")
  }
}
