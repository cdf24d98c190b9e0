import Foundation

extension CodedValue {
  /// The value as JSON. Equal values give the same text.
  ///
  /// File format: no white space, and keys in the order of their UTF-8.
  ///
  /// - A string keeps its bytes, but for `\"`, `\\`, `\n`, `\r`, `\t`, and `\u00xx` for the other bytes below a space.
  /// - A real has the shortest digits that read back as the same `Double`, always with a point or an exponent, or is
  ///   one of the strings "NaN", "Infinity" and "-Infinity". A date is a real: seconds since 2001.
  /// - Text that is one of those three has its first character escaped, and then does not read as a number.
  /// - A decimal has all its digits and no exponent, or is the string "NaN".
  /// - A UUID is a string in capitals, data a string in padded Base64, and a URL the string that ``URLText`` gives.
  package var json: String {
    var writer = JSONWriter()
    writer.bytes.reserveCapacity(96)
    writer.write(self)
    return String(decoding: writer.bytes, as: UTF8.self)
  }

  package func appendJSON(to bytes: inout [UInt8]) {
    var writer = JSONWriter()
    swap(&writer.bytes, &bytes)
    writer.write(self)
    swap(&writer.bytes, &bytes)
  }

  /// Parses JSON into nulls, booleans, numbers, strings, arrays and objects.
  ///
  /// Throws for anything outside RFC 8259, for invalid UTF-8, half a surrogate pair or a repeated key, and for nesting
  /// past ``Limits/nesting``.
  package init(json bytes: UnsafeBufferPointer<UInt8>) throws {
    var parser = JSONParser(bytes)
    self = try parser.document()
  }
}

private struct JSONWriter {
  var bytes: [UInt8] = []

  mutating func write(_ value: CodedValue) {
    switch value {
    case .null: write(verbatim: "null")
    case .bool(let value): write(verbatim: value ? "true" : "false")
    case .integer(let value): write(verbatim: String(value))
    case .unsigned(let value): write(verbatim: String(value))
    case .real(let value): write(real: value)
    case .decimal(let value): write(verbatim: value.isNaN ? "\"NaN\"" : value.description)
    case .number(let literal): write(verbatim: literal)
    case .string(let text): write(quoted: text)
    case .word(let text):
      write(verbatim: "\"\\u00\(String(text.utf8.first ?? 0, radix: 16))\(text.dropFirst())\"")
    case .date(let date): write(real: date.timeIntervalSinceReferenceDate)
    case .uuid(let uuid): write(quoted: uuid.uuidString)
    case .data(let data): write(quoted: data.base64EncodedString())
    case .url(let url): write(quoted: URLText.text(url))
    case .array(let elements):
      write(byte: "[")
      for (index, element) in elements.enumerated() {
        if index > 0 { write(byte: ",") }
        write(element)
      }
      write(byte: "]")
    case .object(let members):
      write(byte: "{")
      for (index, member) in members.sorted(by: { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) }).enumerated() {
        if index > 0 { write(byte: ",") }
        write(quoted: member.key)
        write(byte: ":")
        write(member.value)
      }
      write(byte: "}")
    }
  }

  private mutating func write(real value: Double) {
    if value.isFinite {
      write(verbatim: value.description)
    } else {
      write(quoted: value.isNaN ? "NaN" : value < 0 ? "-Infinity" : "Infinity")
    }
  }

  private mutating func write(quoted text: String) {
    var text: String = text
    write(byte: "\"")
    text.withUTF8 { text in
      var start: Int = 0
      for (index, byte) in text.enumerated()
      where byte < 0x20 || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\") {
        bytes += UnsafeBufferPointer(rebasing: text[start..<index])
        write(escaped: byte)
        start = index + 1
      }
      bytes += UnsafeBufferPointer(rebasing: text[start...])
    }
    write(byte: "\"")
  }

  private mutating func write(escaped byte: UInt8) {
    write(byte: "\\")
    switch Unicode.Scalar(byte) {
    case "\"", "\\": bytes.append(byte)
    case "\n": write(byte: "n")
    case "\r": write(byte: "r")
    case "\t": write(byte: "t")
    default: write(verbatim: (byte < 0x10 ? "u000" : "u00") + String(byte, radix: 16))
    }
  }

  private mutating func write(verbatim text: String) {
    var text: String = text
    text.withUTF8 { bytes += $0 }
  }

  private mutating func write(byte: Unicode.Scalar) {
    bytes.append(UInt8(ascii: byte))
  }
}
