extension NaturalOrder {
  /// Bytes that `memcmp`, shorter first on a tie, orders as `compare(_:_:numeric: true)` orders the canonical text.
  ///
  /// File format, in this order:
  ///
  /// - For each element with a primary weight, its rank as a byte, then for a member of a group its code point in three
  ///   bytes, big-endian. A number of *n* digits after its leading zeros is the rank of "0" plus `min(n - 1, 9)`, then
  ///   from ten digits on *n* as a count, then its digits, two to a byte, the last half-byte padded with zero. Then `00`.
  /// - The accents, the tertiary weights and the leading zeros: three lists with a weight for each element. A list holds
  ///   only the weights above zero. Each is `01` for every 254 zeros before it, `FF` less the zeros left over, and the
  ///   weight as a count. `00` ends a list.
  /// - If any element is a variant, the text itself. Otherwise nothing, and the `00` of the last list is left off, as
  ///   are those of the empty lists just before it.
  ///
  /// A count below `F0` is one byte. A larger one is `F0` plus its length in bytes, then those bytes, big-endian.
  /// So a word in small Latin, Greek or Cyrillic letters takes a byte a letter and one more, and no key is empty.
  package static func key(_ bytes: UnsafeBufferPointer<UInt8>) -> [UInt8] {
    var key: [UInt8] = []
    key.reserveCapacity(bytes.count + 8)
    var (accents, cases, zeros): (SparseWeights, SparseWeights, SparseWeights) = (.init(), .init(), .init())
    var hasVariant: Bool = false
    var cursor = CollationCursor(bytes, numeric: true)
    while let element = cursor.next() {
      if !cursor.digits.isEmpty {
        key.append(number: cursor.digits)
      } else if element.primary & 0xFF_FFFF != 0 {
        key.append(bigEndian: Int(element.primary), length: 4)
      } else if element.primary != 0 {
        key.append(UInt8(element.primary >> 24))
      }
      accents.append(Int(element.secondary))
      cases.append(Int(element.tertiary))
      zeros.append(cursor.leadingZeros)
      hasVariant = hasVariant || element.tertiary & CollationElement.variant != 0
    }
    key.append(0)
    key += accents.bytes
    guard !cases.bytes.isEmpty || !zeros.bytes.isEmpty else { return key }
    key.append(0)
    key += cases.bytes
    guard hasVariant || !zeros.bytes.isEmpty else { return key }
    key.append(0)
    key += zeros.bytes
    guard hasVariant else { return key }
    key.append(0)
    key += bytes
    return key
  }
}

/// A list of weights that are mostly zero, in bytes that sort as the list does.
private struct SparseWeights {
  private(set) var bytes: [UInt8] = []
  private var gap: Int = 0

  @inline(__always) mutating func append(_ weight: Int) {
    guard weight != 0 else {
      gap += 1
      return
    }
    bytes += repeatElement(1, count: gap / 254)
    bytes.append(UInt8(0xFF - gap % 254))
    bytes.append(count: weight)
    gap = 0
  }
}

extension [UInt8] {
  fileprivate mutating func append(number digits: UnsafeBufferPointer<UInt8>) {
    append(UInt8(Int(CollationElement.digitRank) + Swift.min(digits.count - 1, 9)))
    if digits.count >= 10 { append(count: digits.count) }
    for index in stride(from: 0, to: digits.count, by: 2) {
      append(digits[index] << 4 | (index + 1 < digits.count ? digits[index + 1] & 0x0F : 0))
    }
  }

  fileprivate mutating func append(count value: Int) {
    guard value >= 0xF0 else { return append(UInt8(value)) }
    let length: Int = (value.bitWidth - value.leadingZeroBitCount + 7) / 8
    append(UInt8(0xF0 + length))
    append(bigEndian: value, length: length)
  }

  fileprivate mutating func append(bigEndian value: Int, length: Int) {
    for place in (0..<length).reversed() { append(UInt8(truncatingIfNeeded: value >> (8 * place))) }
  }
}
