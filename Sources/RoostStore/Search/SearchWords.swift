/// Splits text into the words that a search finds, by one rule for memory and for every store.
///
/// File format: each word with a space on both sides, so that any word, prefix or phrase is a substring. Text is folded
/// as by ``SearchFold``. A word is a run of letters and digits, cut at 64 scalars. In scripts that put no spaces between
/// words each character is a word, and a run of them is found as a phrase.
package struct SearchWords {
  private enum Kind {
    case letter, wordByItself, separator, invisible
  }

  /// Names these rules in a store's ledger. Any change to them needs another name.
  static let feature: String = "search 1"

  private static let longestWord: Int = 64
  private static let space: UInt8 = UInt8(ascii: " ")
  /// Thai and Lao, Myanmar, Hangul's letters, Khmer, kana, and Hangul's syllables. Han has a property of its own.
  private static let unspaced: [ClosedRange<UInt32>] = [
    0x0E00...0x0EFF, 0x1000...0x109F, 0x1100...0x11FF, 0x1780...0x17FF, 0x3005...0x31FF, 0xAC00...0xD7FF,
    0xFF66...0xFFDC,
  ]

  private static let keepingMarks: [ClosedRange<UInt32>] = [0x0900...0x109F, 0x1780...0x17FF]
  private static let stroked: [Unicode.Scalar: Unicode.Scalar] = ["ł": "l", "ø": "o", "đ": "d", "ħ": "h", "ı": "i"]

  private var bytes: [UInt8] = []
  private var wordCount: Int = 0
  /// The scalars of the word under way, or zero between words.
  private var length: Int = 0

  /// The words of any string, as a column holds them.
  package static func spaced(_ text: String) -> String {
    CanonicalText.withBytes(of: text, spaced(canonical:))
  }

  static func spaced(canonical text: UnsafeBufferPointer<UInt8>) -> String {
    var words = SearchWords()
    words.bytes.reserveCapacity(text.count + text.count / 4 + 2)
    words.add(text)
    return words.finish()
  }

  /// Each word with its place in the string.
  package static func located(in text: String) -> [(word: Substring.UTF8View, range: Range<String.Index>)] {
    var (words, ranges): (SearchWords, [Range<String.Index>]) = (SearchWords(), [])
    for start in text.indices {
      let (end, wasInWord): (String.Index, Bool) = (text.index(after: start), words.length > 0)
      CanonicalText.withBytes(of: String(text[start])) { words.add($0) }
      if words.wordCount > ranges.count {
        ranges += repeatElement(start..<end, count: words.wordCount - ranges.count)
      } else if wasInWord, words.length > 0, let last = ranges.popLast() {
        ranges.append(last.lowerBound..<end)
      }
    }
    return Array(zip(words.finish().utf8.split(separator: space), ranges))
  }

  /// How many words a column holds.
  package static func count(in spaced: String) -> Int { spaced.utf8.count { $0 == space } / 2 }

  private mutating func add(_ text: UnsafeBufferPointer<UInt8>) {
    var index: Int = 0
    while index < text.count {
      // In the scripts of India and South-East Asia, which have no case, the marks are vowels and tones.
      if text[index] == 0xE0 || text[index] == 0xE1 {
        var end: Int = index
        if case let scalar = text.scalar(at: &end), Self.keepingMarks.contains(where: { $0.contains(scalar) }) {
          add(unit: scalar)
          index = end
          continue
        }
      }
      SearchFold.forEachUnit(in: text, at: &index) { add(unit: $0 < 0x80 ? $0 : Self.plain($0)) }
    }
  }

  @inline(__always) private mutating func add(unit: UInt32) {
    switch Self.kind(of: unit) {
    case .letter: append(unit)
    case .separator: endWord()
    case .invisible: break
    case .wordByItself:
      endWord()
      append(unit)
      endWord()
    }
  }

  /// The letter that people type for one which the fold leaves as it is.
  private static func plain(_ unit: UInt32) -> UInt32 {
    switch unit {
    // Input methods for Chinese and Japanese type Latin letters and digits at full width.
    case 0xFF01...0xFF5E: unit - 0xFEE0
    case 0x622, 0x623, 0x625: 0x627  // The forms of alef.
    default: Unicode.Scalar(unit).flatMap { stroked[$0] }?.value ?? unit
    }
  }

  @inline(__always) private mutating func append(_ unit: UInt32) {
    if length == 0 {
      bytes.append(Self.space)
      wordCount += 1
    }
    guard length < Self.longestWord else { return }
    length += 1
    if unit < 0x80 { bytes.append(UInt8(unit)) } else if let scalar = Unicode.Scalar(unit) { bytes += scalar.utf8 }
  }

  @inline(__always) private mutating func endWord() {
    if length > 0 { bytes.append(Self.space) }
    length = 0
  }

  private mutating func finish() -> String {
    endWord()
    return String(decoding: bytes, as: UTF8.self)
  }

  @inline(__always) private static func kind(of unit: UInt32) -> Kind {
    guard unit < 0x80 else { return Unicode.Scalar(unit).map(kind(of:)) ?? .separator }
    return unit &- 0x61 < 26 || unit &- 0x30 < 10 ? .letter : .separator
  }

  private static func kind(of scalar: Unicode.Scalar) -> Kind {
    switch scalar.properties.generalCategory {
    case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter, .spacingMark,
      .nonspacingMark,
      .decimalNumber, .letterNumber, .otherNumber:
      let isAlone: Bool =
        scalar.value >= 0x0E00 && (scalar.properties.isIdeographic || unspaced.contains { $0.contains(scalar.value) })
      return isAlone ? .wordByItself : .letter
    // A soft hyphen or a joiner stands inside a word. A space without width stands between two.
    case .format: return scalar == "\u{200B}" ? .separator : .invisible
    default: return .separator
    }
  }
}
