import Foundation

extension UnsafeBufferPointer<UInt8> {
  /// Decodes the scalar at `index` and steps past it.
  ///
  /// A byte that starts no valid sequence reads as `0x110000` plus itself, so different bytes never decode alike, and
  /// every byte but a continuation byte starts a scalar.
  @inline(__always) func scalar(at index: inout Int) -> UInt32 {
    let lead = UInt32(self[index])
    index += 1
    if lead < 0x80 { return lead }
    if lead >= 0xC2, lead < 0xE0, continuesScalar(at: index) {
      index += 1
      return (lead & 0x1F) << 6 | UInt32(self[index - 1] & 0x3F)
    }
    return longScalar(lead: lead, at: &index) ?? 0x110000 + lead
  }

  @inline(__always) func continuesScalar(at index: Int) -> Bool {
    index < count && self[index] & 0xC0 == 0x80
  }

  @inline(__always) func hasDigit(at index: Int) -> Bool {
    index < count && self[index] &- UInt8(ascii: "0") < 10
  }

  private func longScalar(lead: UInt32, at index: inout Int) -> UInt32? {
    guard (0xE0...0xF4).contains(lead) else { return nil }
    let end: Int = index + (lead < 0xF0 ? 2 : 3)
    var value: UInt32 = lead & 0x0F
    for position in index..<end {
      guard continuesScalar(at: position) else { return nil }
      value = value << 6 | UInt32(self[position] & 0x3F)
    }
    guard value >= (lead < 0xF0 ? 0x800 : 0x10000), Unicode.Scalar(value) != nil else { return nil }
    index = end
    return value
  }
}

extension Unicode.Scalar {
  /// The canonical decomposition, which Unicode promises never to change.
  var decomposition: [Unicode.Scalar] {
    value < 0xC0 ? [self] : Array(String(self).decomposedStringWithCanonicalMapping.unicodeScalars)
  }
}
