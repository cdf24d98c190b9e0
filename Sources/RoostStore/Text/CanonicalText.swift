/// The form in which text is stored, so that comparing bytes gives what Swift's `==` and `<` give.
///
/// File format: the text's NFC in UTF-8, with each byte `00` replaced by `01 02` and each byte `01` by `01 03`.
/// Databases cut text at a NUL or refuse it; this escape removes NUL and keeps the order.
package enum CanonicalText {
  /// The byte that opens an escape.
  static let escape: UInt8 = 1

  /// The canonical form of `text`, or nil when that is `text` itself, byte for byte.
  package static func canonical(_ text: String) -> String? {
    var text: String = text
    if text.withUTF8(isPlainlyCanonical) { return nil }
    var bytes: [UInt8] = text.nfcBytes
    if bytes.contains(where: { $0 <= escape }) {
      bytes = bytes.flatMap { $0 <= escape ? [escape, $0 + 2] : [$0] }
    }
    return text.withUTF8 { $0.elementsEqual(bytes) } ? nil : String(decoding: bytes, as: UTF8.self)
  }

  /// The NFC string that canonical bytes stand for. Invalid UTF-8 is repaired, and a broken escape kept as it is.
  package static func unescaped(_ bytes: UnsafeBufferPointer<UInt8>) -> String {
    guard bytes.contains(escape) else { return String(decoding: bytes, as: UTF8.self) }
    var result: [UInt8] = []
    result.reserveCapacity(bytes.count)
    var index: Int = 0
    while index < bytes.count {
      let isEscape: Bool = bytes[index] == escape && index + 1 < bytes.count && (2...3).contains(bytes[index + 1])
      result.append(isEscape ? bytes[index + 1] - 2 : bytes[index])
      index += isEscape ? 2 : 1
    }
    return String(decoding: result, as: UTF8.self)
  }

  /// Lends `body` the canonical bytes of `text`.
  static func withBytes<Result>(of text: String, _ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
    var text: String = canonical(text) ?? text
    return text.withUTF8(body)
  }

  /// Lends `body` one scalar, escaped but not normalised.
  static func withBytes<Result>(ofScalar scalar: Unicode.Scalar, _ body: (UnsafeBufferPointer<UInt8>) -> Result)
    -> Result
  {
    guard scalar.value > escape else { return withBytes(of: String(scalar), body) }
    var text = String(scalar)
    return text.withUTF8(body)
  }

  /// Whether all bytes lie in `02..<CC`: nothing to escape, and nothing from U+0300 on, where normalisation begins.
  private static func isPlainlyCanonical(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    let ones: UInt64 = 0x0101_0101_0101_0101
    var index: Int = 0
    while index + 8 <= bytes.count {
      let word: UInt64 = UnsafeRawBufferPointer(bytes).loadUnaligned(fromByteOffset: index, as: UInt64.self)
      let tooLow: UInt64 = (word &- ones * 2) & ~word
      let tooHigh: UInt64 = ((word & (ones * 0x7F)) &+ ones * (0x100 - 0xCC)) & word
      if (tooLow | tooHigh) & (ones * 0x80) != 0 { return false }
      index += 8
    }
    while index < bytes.count {
      if bytes[index] <= escape || bytes[index] >= 0xCC { return false }
      index += 1
    }
    return true
  }
}
