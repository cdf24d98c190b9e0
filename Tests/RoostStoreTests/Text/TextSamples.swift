import RoostStore

/// Seeded random text, the same on every run.
struct TextSamples: RandomNumberGenerator {
  static let ascii = "aAbBsSzZ0019 _-.,(&+$"
  static let latin = "aAeEoOsSnNcC éÉèêëåÅäñÑöøØçłŁđšžßæÆǽệİı"
  static let mixed =
    latin
    + "0019-\0\u{1}\u{2}\u{3}\t\u{AD}\u{301}\u{323}\u{308}\u{212B}\u{344}ªﬁfi…σςΣάᾷйиЁеかカが\u{3099}한\u{1112}\u{1161}漢👍\u{FE0F}€"

  var state: UInt64

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    let mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    return mixed ^ (mixed >> 27)
  }

  mutating func text(from alphabet: String, length: ClosedRange<Int> = 0...5) -> String {
    let scalars = Array(alphabet.unicodeScalars)
    let picked = (0..<Int.random(in: length, using: &self)).map { _ in scalars.randomElement(using: &self)! }
    return String(String.UnicodeScalarView(picked))
  }

  mutating func bytes(from alphabet: [UInt8], length: ClosedRange<Int>) -> [UInt8] {
    (0..<Int.random(in: length, using: &self)).map { _ in alphabet.randomElement(using: &self)! }
  }

  static func canonical(_ text: String) -> [UInt8] {
    Array((CanonicalText.canonical(text) ?? text).utf8)
  }

  static func order(_ a: [UInt8], _ b: [UInt8]) -> Int {
    a == b ? 0 : a.lexicographicallyPrecedes(b) ? -1 : 1
  }
}
