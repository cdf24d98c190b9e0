import Foundation
import RoostStore

/// Swift's string operations on canonical text. SQLite's own work on code points or bytes, not on characters.
enum TextFunctions {
  private typealias Bytes = UnsafeBufferPointer<UInt8>

  /// `roost_search(text, needle)`
  static func search(_ call: FunctionCall) throws -> Value {
    let fold: SearchFold = try call.cached(1) { SearchFold(needle: CanonicalText.unescaped($0)) }
    return truth(fold.isFound(in: try call.text(0)))
  }

  /// `roost_contains(text, needle)`
  static func contains(_ call: FunctionCall) throws -> Value {
    let (text, needle): (Bytes, Bytes) = try (call.text(0), call.text(1))
    guard let needleStart = needle.baseAddress, !needle.isEmpty else { return truth(true) }
    if let start = text.baseAddress, hasOneBytePerCharacter(text), hasOneBytePerCharacter(needle) {
      let offsets: Range<Int> = 0..<max(0, text.count - needle.count + 1)
      return truth(offsets.contains { start[$0] == needle[0] && memcmp(start + $0, needleStart, needle.count) == 0 })
    }
    // On arrays, because for two strings Foundation's overload would be chosen.
    let characters: [Character] = try call.cached(1) { Array(CanonicalText.unescaped($0)) }
    return truth(Array(CanonicalText.unescaped(text)).contains(characters))
  }

  /// `roost_starts(text, prefix)`
  static func starts(_ call: FunctionCall) throws -> Value {
    let (text, prefix): (Bytes, Bytes) = try (call.text(0), call.text(1))
    // The byte after the prefix may join its last character.
    if hasOneBytePerCharacter(prefix), hasOneBytePerCharacter(Bytes(rebasing: text.prefix(prefix.count + 1))) {
      return truth(text.starts(with: prefix))
    }
    return truth(CanonicalText.unescaped(text).starts(with: try call.cached(1, CanonicalText.unescaped)))
  }

  /// `roost_length(text)`
  static func length(_ call: FunctionCall) throws -> Value {
    let text: Bytes = try call.text(0)
    return .integer(Int64(hasOneBytePerCharacter(text) ? text.count : CanonicalText.unescaped(text).count))
  }

  /// `roost_compare_caseless(left, right)`
  static func compareCaseless(_ call: FunctionCall) throws -> Value {
    let (left, right): (Bytes, Bytes) = try (call.text(0), call.text(1))
    guard hasOneBytePerCharacter(left), hasOneBytePerCharacter(right) else {
      let other: String = try call.cached(1, CanonicalText.unescaped)
      return .integer(Int64(CanonicalText.unescaped(left).caseInsensitiveCompare(other).rawValue))
    }
    for (first, second) in zip(left, right) where lowercased(first) != lowercased(second) {
      return .integer(lowercased(first) < lowercased(second) ? -1 : 1)
    }
    return .integer(Int64((left.count - right.count).signum()))
  }

  /// `roost_compare_localized(left, right)`
  static func compareLocalized(_ call: FunctionCall) throws -> Value {
    .integer(Int64(NaturalOrder.compare(try call.text(0), try call.text(1), numeric: false)))
  }

  /// `roost_compare_natural(left, right)`
  static func compareNatural(_ call: FunctionCall) throws -> Value {
    .integer(Int64(NaturalOrder.compare(try call.text(0), try call.text(1), numeric: true)))
  }

  /// True for ASCII with no escape and no carriage return, which makes one character with a following line feed.
  private static func hasOneBytePerCharacter(_ bytes: Bytes) -> Bool {
    bytes.allSatisfy { $0 > 1 && $0 < 0x80 && $0 != UInt8(ascii: "\r") }
  }

  private static func lowercased(_ byte: UInt8) -> UInt8 {
    byte >= UInt8(ascii: "A") && byte <= UInt8(ascii: "Z") ? byte | 0x20 : byte
  }

  private static func truth(_ isTrue: Bool) -> Value {
    .integer(isTrue ? 1 : 0)
  }
}
