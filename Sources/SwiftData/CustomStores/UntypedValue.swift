import Foundation
import RoostStore

/// Takes a value through any coder without knowing its type.
struct UntypedValue: Codable {
  let coded: CodedValue

  init(_ coded: CodedValue) {
    self.coded = coded
  }

  init(from decoder: any Decoder) throws {
    let container: any SingleValueDecodingContainer = try decoder.singleValueContainer()
    if container.decodeNil() {
      coded = .null
    } else if let text = try? container.decode(String.self) {
      coded = .string(text)
    } else if let flag = try? container.decode(Bool.self) {
      coded = .bool(flag)
    } else if let number = Self.number(in: container) {
      coded = number
    } else if let elements = try? container.decode([UntypedValue].self) {
      coded = .array(elements.map(\.coded))
    } else if let members = try? container.decode([String: UntypedValue].self) {
      coded = .object(members.mapValues(\.coded))
    } else if let date = try? container.decode(Date.self) {
      coded = .date(date)
    } else {
      coded = .data(try container.decode(Data.self))
    }
  }

  /// A fraction is kept as its digits, which serve a `Double` and a `Decimal` alike.
  private static func number(in container: any SingleValueDecodingContainer) -> CodedValue? {
    guard let real = try? container.decode(Double.self) else { return nil }
    guard real.isFinite, real != 0 || real.sign == .plus else { return .real(real) }
    if let integer = try? container.decode(Int64.self), Double(integer) == real { return .integer(integer) }
    if let unsigned = try? container.decode(UInt64.self), Double(unsigned) == real { return .unsigned(unsigned) }
    let digits: String? = (try? container.decode(Decimal.self))?.description
    return .number(digits.flatMap { Double($0) == real ? $0 : nil } ?? real.description)
  }

  func encode(to encoder: any Encoder) throws {
    var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
    switch coded {
    case .null: try container.encodeNil()
    case .array(let elements): try container.encode(elements.map(UntypedValue.init))
    case .object(let members): try container.encode(members.mapValues(UntypedValue.init))
    // JSON has no such numbers, so they go as the strings that a coded value reads them from.
    case _ where !coded.isFinite: try container.encode(coded.json.filter { $0 != "\"" })
    case .bool(let value): try container.encode(value)
    case .integer(let value): try container.encode(value)
    case .unsigned(let value): try container.encode(value)
    case .real(let value): try container.encode(value)
    case .decimal(let value): try container.encode(value)
    case .string(let value), .word(let value): try container.encode(value)
    case .date(let value): try container.encode(value)
    case .uuid(let value): try container.encode(value)
    case .data(let value): try container.encode(value)
    case .url(let value): try container.encode(value)
    case .number(let digits):
      let real: Double = try coded.decode(Double.self)
      if real.description != digits, let decimal = Decimal(string: digits) {
        try container.encode(decimal)
      } else {
        try container.encode(real)
      }
    }
  }
}

extension CodedValue {
  /// Whether it has no NaN and no infinity in it.
  var isFinite: Bool {
    switch self {
    case .real(let value): value.isFinite
    case .decimal(let value): value.isFinite
    case .date(let value): value.timeIntervalSinceReferenceDate.isFinite
    case .array(let elements): elements.allSatisfy(\.isFinite)
    case .object(let members): members.values.allSatisfy(\.isFinite)
    default: true
    }
  }
}
