#if Postgres
  /// PostgreSQL's binary `numeric`: a count, the first group's power of 10,000, a sign and a scale, then groups of four
  /// digits.
  enum Numeric {
    private static let negative: UInt16 = 0x4000
    /// It stands for a decimal NaN because it sorts first, as that does in Swift. PostgreSQL's own NaN sorts last.
    private static let negativeInfinity: UInt16 = 0xF000

    /// - Parameter text: Digits, with perhaps a minus and a point; nil for NaN.
    static func append(_ text: String?, to writer: inout WireWriter) {
      guard let text else {
        for word in [0, 0, negativeInfinity, 0] { writer.append(word) }
        return
      }
      let parts: [Substring.UTF8View] = text.drop { $0 == "-" }.split(separator: ".").map(\.utf8)
      let (whole, fraction): (Int, Int) = (parts[0].count, parts.count > 1 ? parts[1].count : 0)
      let lead: Int = (4 - whole % 4) % 4
      var groups: [UInt16] = Array(repeating: 0, count: (lead + whole + fraction + 3) / 4)
      for (place, digit) in zip(lead..., parts.joined()) {
        groups[place / 4] += UInt16(digit - UInt8(ascii: "0")) * [1000, 100, 10, 1][place % 4]
      }
      let head: [UInt16] = [
        UInt16(groups.count), UInt16((lead + whole) / 4 - 1), text.hasPrefix("-") ? negative : 0, UInt16(fraction),
      ]
      for word in head + groups { writer.append(word) }
    }

    /// The number without an exponent or trailing zeros after its point, or nil if it is not finite.
    static func digits(of bytes: UnsafeRawBufferPointer) -> String? {
      func word(_ index: Int) -> UInt16 {
        UInt16(bigEndian: bytes.loadUnaligned(fromByteOffset: index * 2, as: UInt16.self))
      }
      guard word(2) <= negative else { return nil }
      let (count, weight): (Int, Int) = (Int(word(0)), Int(Int16(bitPattern: word(1))))
      var text: [UInt8] = word(2) == negative ? [UInt8(ascii: "-")] : []
      let lowest: Int = min(weight - count + 1, 0)
      for power in (lowest...max(weight, 0)).reversed() {
        if power == -1 { text.append(UInt8(ascii: ".")) }
        let group: UInt16 = (0..<count).contains(weight - power) ? word(4 + weight - power) : 0
        for unit: UInt16 in [1000, 100, 10, 1] { text.append(UInt8(ascii: "0") + UInt8(group / unit % 10)) }
      }
      while lowest < 0, text.last == UInt8(ascii: "0") { text.removeLast() }
      return String(decoding: text, as: UTF8.self)
    }
  }
#endif
