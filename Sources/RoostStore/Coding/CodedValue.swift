import Foundation

/// What a `Codable` value encodes to: a tree that can be taken apart into columns, or written as JSON.
package enum CodedValue: Sendable {
  case null
  case bool(Bool)
  case integer(Int64)
  case unsigned(UInt64)
  case real(Double)
  /// Also `Int128` and `UInt128`, which a `Decimal` holds exactly.
  case decimal(Decimal)
  /// A JSON literal, kept as written until its type is known.
  case number(String)
  case string(String)
  /// The text "NaN", "Infinity" or "-Infinity". JSON has those strings for numbers too, and this one is known to be none.
  case word(String)
  case date(Date)
  case uuid(UUID)
  case data(Data)
  case url(URL)
  case array([CodedValue])
  case object([String: CodedValue])

  /// The value under `path` in nested objects; the empty path is the value itself.
  ///
  /// Setting a value makes an object of whatever is missing or in the way. Setting nil removes the key, and makes nothing.
  package subscript(path path: [String]) -> CodedValue? {
    get {
      var value: CodedValue = self
      for key in path {
        guard case .object(let members) = value, let member = members[key] else { return nil }
        value = member
      }
      return value
    }
    set {
      if newValue != nil || self[path: path] != nil { replace(at: path[...], with: newValue) }
    }
  }

  private mutating func replace(at path: ArraySlice<String>, with value: CodedValue?) {
    guard let key = path.first else {
      self = value ?? .null
      return
    }
    var members: [String: CodedValue] = if case .object(let members) = self { members } else { [:] }
    // Letting go of the dictionary spares a copy of it.
    self = .null
    if path.count == 1 {
      members[key] = value
    } else {
      members[key, default: .null].replace(at: path.dropFirst(), with: value)
    }
    self = .object(members)
  }
}

/// Equality is that of ``Value``: two spellings of one accented letter differ, so do 0 and -0, and NaN equals itself.
/// A leaf does not equal its JSON form.
extension CodedValue: Hashable {
  package static func == (left: CodedValue, right: CodedValue) -> Bool {
    switch (left, right) {
    case (.null, .null): true
    case (.bool(let left), .bool(let right)): left == right
    case (.integer(let left), .integer(let right)): left == right
    case (.unsigned(let left), .unsigned(let right)): left == right
    case (.real(let left), .real(let right)): Value.real(left) == .real(right)
    case (.decimal(let left), .decimal(let right)): left == right
    case (.number(let left), .number(let right)), (.word(let left), .word(let right)): left == right
    case (.string(let left), .string(let right)): Value.text(left) == .text(right)
    case (.date(let left), .date(let right)):
      Value.real(left.timeIntervalSinceReferenceDate) == .real(right.timeIntervalSinceReferenceDate)
    case (.uuid(let left), .uuid(let right)): left == right
    case (.data(let left), .data(let right)): left == right
    case (.url(let left), .url(let right)): left == right
    case (.array(let left), .array(let right)): left == right
    case (.object(let left), .object(let right)): left == right
    default: false
    }
  }

  package func hash(into hasher: inout Hasher) {
    switch self {
    case .null: hasher.combine(0)
    case .bool(let value): hasher.combine(value)
    case .integer(let value): hasher.combine(value)
    case .unsigned(let value): hasher.combine(value)
    case .real(let value): hasher.combine(Value.real(value))
    case .decimal(let value): hasher.combine(value)
    case .number(let value), .string(let value), .word(let value): hasher.combine(value)
    case .date(let value): hasher.combine(Value.real(value.timeIntervalSinceReferenceDate))
    case .uuid(let value): hasher.combine(value)
    case .data(let value): hasher.combine(value)
    case .url(let value): hasher.combine(value)
    case .array(let values): hasher.combine(values)
    case .object(let members): hasher.combine(members)
    }
  }
}
