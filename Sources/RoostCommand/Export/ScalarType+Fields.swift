import Foundation
import RoostStore

/// What is wrong with a line of an export, as the end of a sentence that begins with the line's number.
struct BadLine: Error {
  let problem: String

  init(_ problem: String) {
    self.problem = problem
  }
}

/// How one column's value is written in an export. Most programs read a JSON number into a `Double`, so a number that
/// would not survive that is a string.
extension ScalarType {
  private static let largestSafeInteger: UInt64 = 1 << 53
  private static let safeDigits: Int = 15

  /// Text and JSON are strings, exactly as they are stored.
  func field(for value: Value) -> CodedValue {
    switch value {
    case .null, .list: return .null
    case .integer(let number) where self == .bool: return .bool(number != 0)
    case .integer(let number): return .numeral(String(number), isSafe: number.magnitude <= Self.largestSafeInteger)
    case .unsigned(let number): return .numeral(String(number), isSafe: number <= Self.largestSafeInteger)
    case .real(let number):
      if self == .date, let text = DateText.text(number) { return .string(text) }
      return number.isFinite
        ? .number(number.description) : .string(number.isNaN ? "NaN" : number < 0 ? "-Infinity" : "Infinity")
    case .decimal(let number):
      let text: String = number.isNaN ? "NaN" : number.description
      return .numeral(text, isSafe: !number.isNaN && text.count(where: \.isNumber) <= Self.safeDigits)
    case .text(let text): return .string(text)
    case .uuid(let uuid): return .string(uuid.uuidString)
    case .blob(let data): return .string(data.base64EncodedString())
    }
  }

  /// The reverse of ``field(for:)``.
  func value(for field: CodedValue, named name: String) throws -> Value {
    guard [.text, .url, .json].contains(self), let text = field.string else {
      guard self != .json || field == .null, let value = try leaf(for: field, named: name).value(as: self) else {
        throw misfit(name)
      }
      return value
    }
    guard !text.utf8.contains(0) else { throw BadLine("\(name) holds a NUL, which is stored as \\u0001\\u0002") }
    return .text(text)
  }

  /// The field as the leaf that a program would have encoded, so that its column holds it with no remainder.
  func leaf(for field: CodedValue, named name: @autoclosure () -> String) throws -> CodedValue {
    guard field != .null, self != .json else { return field }
    guard let leaf = typed(field) else { throw misfit(name()) }
    return leaf
  }

  private func typed(_ field: CodedValue) -> CodedValue? {
    switch (self, field) {
    case (.bool, .bool), (.text, .string), (.text, .word): return field
    case (.integer, .number(let text)), (.integer, .string(let text)): return Int64(text).map(CodedValue.integer)
    case (.unsigned, .number(let text)), (.unsigned, .string(let text)): return UInt64(text).map(CodedValue.unsigned)
    case (.decimal, .number(let text)), (.decimal, .string(let text)): return Self.decimal(text).map(CodedValue.decimal)
    case (.real, _), (.date, _):
      var number: Double?
      if self == .date, case .string(let text) = field { number = DateText.seconds(text) }
      if number == nil, case .real(let value)? = field.value(as: .real) { number = value }
      return number.map { self == .real ? .real($0) : .date(Date(timeIntervalSinceReferenceDate: $0)) }
    case (.uuid, .string(let text)): return UUID(uuidString: text).map(CodedValue.uuid)
    case (.url, .string(let text)): return URLText.url(text).map(CodedValue.url)
    case (.data, .string(let text)): return Data(base64Encoded: text).map(CodedValue.data)
    default: return nil
    }
  }

  /// `Decimal(string:)` stops at the first character that it does not know, and drops the digits that it cannot hold.
  private static func decimal(_ text: String) -> Decimal? {
    func significant(_ text: String) -> String {
      String(text.prefix { $0 != "e" && $0 != "E" }.filter(\.isNumber)).trimmingCharacters(in: ["0"])
    }
    if text == "NaN" { return .nan }
    guard text.utf8.allSatisfy("0123456789+-.eE".utf8.contains), let rough = Double(text), rough.isFinite else {
      return nil
    }
    // Any 38 digits fit, and the checks below cost more than all the rest of a row.
    if text.utf8.count <= 38, !text.utf8.contains(where: "eE".utf8.contains) { return Decimal(string: text) }
    guard rough != 0 else { return significant(text).isEmpty ? 0 : nil }
    guard let exact = Decimal(string: text), Double(exact.description) == rough,
      significant(exact.description) == significant(text)
    else { return nil }
    return exact
  }

  private func misfit(_ name: String) -> BadLine {
    let form: String =
      switch self {
      case .bool: "true or false"
      case .integer: "an integer of 64 bits"
      case .unsigned: "an unsigned integer of 64 bits"
      case .real: "a number"
      case .decimal: "a number that a Decimal holds exactly"
      case .date: "a date with a time zone, such as \"2024-02-29T13:05:00Z\""
      case .text, .json: "a string"
      case .uuid: "a UUID"
      case .url: "a URL"
      case .data: "a string in Base64"
      }
    return BadLine("\(name) is not \(form)")
  }
}

extension CodedValue {
  fileprivate static func numeral(_ text: String, isSafe: Bool) -> CodedValue {
    isSafe ? .number(text) : .string(text)
  }

  var members: [String: CodedValue]? {
    if case .object(let members) = self { members } else { nil }
  }

  var string: String? {
    switch self {
    case .string(let text), .word(let text): text
    default: nil
    }
  }

  var integer: Int? {
    if case .number(let text) = self { Int(text) } else { nil }
  }
}
