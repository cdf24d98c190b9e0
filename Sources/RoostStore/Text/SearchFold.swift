/// A search that ignores case and accents, as `localizedStandardContains` does, whatever the locale.
///
/// Needle and haystack are both folded: case is levelled ("ß" becomes "ss"), combining marks are dropped, and Latin,
/// Greek and Cyrillic letters lose the accents of their canonical decomposition, so "ø" and "ł" stay themselves.
/// A match covers whole scalars of the haystack: "s" is not found in "ß". A needle that folds to nothing is never found.
package struct SearchFold: Sendable {
  /// What a scalar folds to: up to three units of 21 bits, the first lowest. No unit is zero.
  private typealias Folded = UInt64
  private static let unitWidth: Folded = 21
  private static let unitMask: Folded = 1 << unitWidth - 1

  private static let latin1: [Folded] = (0x80..<0x100).map(compute)
  private static let alphabets: [Folded] = (0x100..<0x590).map(compute)
  private static let extended: [Folded] = (0x1E00..<0x2000).map(compute)

  private let units: [Folded]

  package init(needle: String) {
    units = CanonicalText.withBytes(of: needle) { bytes in
      var units: [Folded] = []
      var index: Int = 0
      while index < bytes.count { Self.forEachUnit(in: bytes, at: &index) { units.append(Folded($0)) } }
      return units
    }
  }

  /// Whether canonical text holds the needle.
  package func isFound(in bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    guard let first = units.first else { return false }
    var index: Int = 0
    while index < bytes.count {
      let start: Int = index
      if Self.fold(bytes, at: &index) & Self.unitMask == first, matches(bytes, from: start) { return true }
    }
    return false
  }

  /// Whether any string holds the needle.
  package func isFound(in text: String) -> Bool {
    CanonicalText.withBytes(of: text) { isFound(in: $0) }
  }

  /// The folded needle. A unit is a scalar's value, or else stands for an escape.
  package var foldedUnits: [UInt64] { units }

  /// What a scalar folds to, which for a combining mark is nothing.
  package static func units(of scalar: Unicode.Scalar) -> [UInt64] {
    var folded: Folded = CanonicalText.withBytes(ofScalar: scalar) {
      var index: Int = 0
      return fold($0, at: &index)
    }
    var units: [Folded] = []
    while folded != 0 {
      units.append(folded & unitMask)
      folded >>= unitWidth
    }
    return units
  }

  /// Calls `body` with each unit that the scalar at `index` folds to, and steps past it.
  @inline(__always) static func forEachUnit(
    in bytes: UnsafeBufferPointer<UInt8>, at index: inout Int, _ body: (UInt32) -> Void
  ) {
    var folded: Folded = fold(bytes, at: &index)
    while folded != 0 {
      body(UInt32(truncatingIfNeeded: folded & unitMask))
      folded >>= unitWidth
    }
  }

  private func matches(_ bytes: UnsafeBufferPointer<UInt8>, from start: Int) -> Bool {
    var index: Int = start
    var folded: Folded = 0
    for unit in units {
      while folded == 0 {
        guard index < bytes.count else { return false }
        folded = Self.fold(bytes, at: &index)
      }
      guard folded & Self.unitMask == unit else { return false }
      folded >>= Self.unitWidth
    }
    return folded == 0
  }

  /// Folds the scalar at `index` and steps past it.
  @inline(__always) private static func fold(_ bytes: UnsafeBufferPointer<UInt8>, at index: inout Int) -> Folded {
    let byte: UInt8 = bytes[index]
    guard byte > CanonicalText.escape, byte < 0x80 else { return foldUnusual(bytes, at: &index) }
    index += 1
    return Folded(byte &- UInt8(ascii: "A") < 26 ? byte | 0x20 : byte)
  }

  private static func foldUnusual(_ bytes: UnsafeBufferPointer<UInt8>, at index: inout Int) -> Folded {
    let scalar: UInt32 = bytes.scalar(at: &index)
    switch scalar {
    case 0..<0x80:
      // An escape is one unit, beyond all scalars, so that its second byte matches nothing by itself.
      guard index < bytes.count else { return unitMask }
      index += 1
      return unitMask - Folded(bytes[index - 1])
    case 0x80..<0x100: return latin1[Int(scalar) - 0x80]
    case 0x100..<0x590: return alphabets[Int(scalar) - 0x100]
    case 0x1E00..<0x2000: return extended[Int(scalar) - 0x1E00]
    default: return Unicode.Scalar(scalar).map(levelled) ?? Folded(scalar)
    }
  }

  private static func compute(_ value: UInt32) -> Folded {
    Unicode.Scalar(value).map { levelled($0.decomposition[0]) } ?? Folded(value)
  }

  private static func levelled(_ scalar: Unicode.Scalar) -> Folded {
    if scalar.properties.isGraphemeExtend { return 0 }
    // Dotless "ı" is a letter of its own, though its capital is "I".
    guard scalar.properties.changesWhenCaseMapped, scalar != "ı" else { return Folded(scalar.value) }
    return scalar.properties.lowercaseMapping.uppercased().lowercased().unicodeScalars.reversed()
      .reduce(0) { $0 << unitWidth | Folded($1.value) }
  }
}
