/// The order of a file browser ("a2", "A10", "b"): one total order, the same on every machine and in every locale.
///
/// Text is read as ``CollationElement``s, a run of ASCII digits as a single one. The first of these levels to differ
/// anywhere decides:
///
/// 1. Primary weights: white space, punctuation, symbols, numbers by value, letters. A prefix comes first.
/// 2. Accents, from the left, the plain letter first.
/// 3. Case, from the left, the small letter first.
/// 4. Leading zeros, from the left, fewer first.
/// 5. Bytes, so that only equal text ties.
package enum NaturalOrder {
  /// Names this order and the layout of its keys. Keys of different versions cannot be compared.
  package static let version: Int = 1

  /// Compares canonical text, giving -1, 0 or 1. Without `numeric`, digits are characters like any other.
  package static func compare(_ a: UnsafeBufferPointer<UInt8>, _ b: UnsafeBufferPointer<UInt8>, numeric: Bool) -> Int {
    var start: Int = commonPrefixLength(a, b)
    if start == a.count, start == b.count { return 0 }
    while start > 0, a.continuesScalar(at: start) || b.continuesScalar(at: start) { start -= 1 }
    if numeric, a.hasDigit(at: start) || b.hasDigit(at: start) {
      while start > 0, a.hasDigit(at: start - 1) { start -= 1 }
    } else if let order = compareLatin1(a, b, at: start) {
      return order
    }
    return comparePrimaries(a, b, from: start, numeric: numeric) ?? breakTie(a, b, from: start, numeric: numeric)
  }

  /// Compares any two strings, giving -1, 0 or 1; 0 exactly when `a == b`.
  package static func compare(_ a: String, _ b: String, numeric: Bool) -> Int {
    CanonicalText.withBytes(of: a) { a in
      CanonicalText.withBytes(of: b) { b in compare(a, b, numeric: numeric) }
    }
  }

  @inline(__always)
  private static func commonPrefixLength(_ a: UnsafeBufferPointer<UInt8>, _ b: UnsafeBufferPointer<UInt8>) -> Int {
    let limit: Int = min(a.count, b.count)
    var index: Int = 0
    while index + 8 <= limit {
      let difference: UInt64 =
        UnsafeRawBufferPointer(a).loadUnaligned(fromByteOffset: index, as: UInt64.self)
        ^ UnsafeRawBufferPointer(b).loadUnaligned(fromByteOffset: index, as: UInt64.self)
      if difference != 0 { return index + difference.littleEndian.trailingZeroBitCount / 8 }
      index += 8
    }
    while index < limit, a[index] == b[index] { index += 1 }
    return index
  }

  /// The usual case: two different Latin-1 letters at the first difference.
  @inline(__always)
  private static func compareLatin1(
    _ a: UnsafeBufferPointer<UInt8>, _ b: UnsafeBufferPointer<UInt8>, at start: Int
  ) -> Int? {
    guard start < a.count, start < b.count else { return nil }
    var (leftIndex, rightIndex): (Int, Int) = (start, start)
    let (leftScalar, rightScalar): (UInt32, UInt32) = (a.scalar(at: &leftIndex), b.scalar(at: &rightIndex))
    guard leftScalar | rightScalar < 0x100 else { return nil }
    let primaries: UnsafePointer<UInt32> = CollationTable.latin1.primaries
    let (left, right): (UInt32, UInt32) = (primaries[Int(leftScalar)], primaries[Int(rightScalar)])
    return left == 0 || right == 0 ? nil : order(left, right)
  }

  private static func comparePrimaries(
    _ a: UnsafeBufferPointer<UInt8>, _ b: UnsafeBufferPointer<UInt8>, from start: Int, numeric: Bool
  ) -> Int? {
    var left = CollationCursor(a, from: start, numeric: numeric)
    var right = CollationCursor(b, from: start, numeric: numeric)
    while true {
      let primary: UInt32 = left.nextPrimary()
      if let order = order(primary, right.nextPrimary()) { return order }
      if primary == 0 { return nil }
      if let order = order(left.digits.count, right.digits.count) { return order }
      for index in 0..<left.digits.count {
        if let order = order(left.digits[index], right.digits[index]) { return order }
      }
    }
  }

  /// Levels 2 to 5, for different text with the same primary weights.
  private static func breakTie(
    _ a: UnsafeBufferPointer<UInt8>, _ b: UnsafeBufferPointer<UInt8>, from start: Int, numeric: Bool
  ) -> Int {
    var left = CollationCursor(a, from: start, numeric: numeric)
    var right = CollationCursor(b, from: start, numeric: numeric)
    var byCase: Int?
    var byZeros: Int?
    while true {
      let (first, second): (CollationElement?, CollationElement?) = (left.next(), right.next())
      if let order = order(first?.secondary ?? 0, second?.secondary ?? 0) { return order }
      guard let first, let second else { break }
      byCase = byCase ?? order(first.tertiary, second.tertiary)
      byZeros = byZeros ?? order(left.leadingZeros, right.leadingZeros)
    }
    return byCase ?? byZeros ?? (a.lexicographicallyPrecedes(b) ? -1 : 1)
  }

  @inline(__always) private static func order<Weight: Comparable>(_ a: Weight, _ b: Weight) -> Int? {
    a == b ? nil : a < b ? -1 : 1
  }
}
