/// Reads canonical text as collation elements, without allocating.
struct CollationCursor {
  private let bytes: UnsafeBufferPointer<UInt8>
  private let numeric: Bool
  private var index: Int
  private var pending: CollationTable.Elements.Iterator = CollationTable.Elements(start: nil, count: 0).makeIterator()
  /// The digits of the last element after its leading zeros; empty unless it was a number.
  private(set) var digits: UnsafeBufferPointer<UInt8> = UnsafeBufferPointer(start: nil, count: 0)
  /// How many zeros led the last element.
  private(set) var leadingZeros: Int = 0

  /// `start` must lie between scalars and, if `numeric`, not inside a run of digits.
  @inline(__always) init(_ bytes: UnsafeBufferPointer<UInt8>, from start: Int = 0, numeric: Bool) {
    self.bytes = bytes
    self.numeric = numeric
    self.index = start
  }

  @inline(__always) mutating func next() -> CollationElement? {
    if let element = pending.next() { return element }
    digits = UnsafeBufferPointer(start: nil, count: 0)
    leadingZeros = 0
    guard index < bytes.count else { return nil }
    if numeric, bytes.hasDigit(at: index) { return number() }
    let scalar: UInt32 = bytes.scalar(at: &index)
    guard let elements = CollationTable.elements(of: scalar) else { return CollationElement(unlisted: scalar) }
    pending = elements.makeIterator()
    return pending.next()
  }

  /// The next primary weight, passing over accents and invisibles, or zero at the end.
  @inline(__always) mutating func nextPrimary() -> UInt32 {
    while let element = next() {
      if element.primary != 0 { return element.primary }
    }
    return 0
  }

  @inline(__always) private mutating func number() -> CollationElement {
    let start: Int = index
    while bytes[index] == UInt8(ascii: "0"), bytes.hasDigit(at: index + 1) { index += 1 }
    leadingZeros = index - start
    while bytes.hasDigit(at: index) { index += 1 }
    digits = UnsafeBufferPointer(rebasing: bytes[(start + leadingZeros)..<index])
    return CollationElement(primary: CollationElement.digitRank << 24)
  }
}
