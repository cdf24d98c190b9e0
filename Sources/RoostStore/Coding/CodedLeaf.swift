import Foundation

/// A type that is one ``CodedValue`` leaf, whatever its own `Codable` conformance would make of it.
protocol CodedLeaf {
  static var leafType: ScalarType { get }
  /// Reads the typed leaf or its JSON form.
  init?(coded: CodedValue)
  var coded: CodedValue { get }
}

extension CodedLeaf where Self: FixedWidthInteger {
  static var leafType: ScalarType { bitWidth > 64 ? .decimal : bitWidth == 64 && !isSigned ? .unsigned : .integer }

  /// Refuses "1.0", so that a type which tries `Int` before `Double` reads back what it wrote.
  init?(coded: CodedValue) {
    switch coded {
    case .integer(let value): self.init(exactly: value)
    case .unsigned(let value): self.init(exactly: value)
    case .decimal(let value): self.init(value.description)
    case .number(let literal): self.init(literal)
    default: return nil
    }
  }

  var coded: CodedValue {
    switch Self.leafType {
    case .integer: .integer(Int64(self))
    case .unsigned: .unsigned(UInt64(self))
    default: Decimal(string: description).map(CodedValue.decimal) ?? .number(description)
    }
  }
}

extension Int: CodedLeaf {}
extension Int8: CodedLeaf {}
extension Int16: CodedLeaf {}
extension Int32: CodedLeaf {}
extension Int64: CodedLeaf {}
extension Int128: CodedLeaf {}
extension UInt: CodedLeaf {
  static var leafType: ScalarType { .unsigned }
}
extension UInt8: CodedLeaf {}
extension UInt16: CodedLeaf {}
extension UInt32: CodedLeaf {}
extension UInt64: CodedLeaf {}
extension UInt128: CodedLeaf {}

extension Bool: CodedLeaf {
  static var leafType: ScalarType { .bool }
  var coded: CodedValue { .bool(self) }

  init?(coded: CodedValue) {
    guard case .bool(let value) = coded else { return nil }
    self = value
  }
}

extension Double: CodedLeaf {
  static var leafType: ScalarType { .real }
  var coded: CodedValue { .real(self) }

  init?(coded: CodedValue) {
    switch coded {
    case .real(let value): self = value
    case .integer(let value): self.init(value)
    case .unsigned(let value): self.init(value)
    case .number(let literal):
      guard let value = Double(literal), value.isFinite else { return nil }
      self = value
    case .string("NaN"): self = .nan
    case .string("Infinity"): self = .infinity
    case .string("-Infinity"): self = -.infinity
    default: return nil
    }
  }
}

extension Float: CodedLeaf {
  static var leafType: ScalarType { .real }
  var coded: CodedValue { .real(Double(self)) }

  init?(coded: CodedValue) {
    guard let value = Double(coded: coded), Float(value).isFinite == value.isFinite else { return nil }
    self.init(value)
  }
}

extension Decimal: CodedLeaf {
  static var leafType: ScalarType { .decimal }
  var coded: CodedValue { .decimal(self) }

  init?(coded: CodedValue) {
    switch coded {
    case .decimal(let value): self = value
    case .integer(let value): self.init(value)
    case .unsigned(let value): self.init(value)
    case .number(let literal): self.init(string: literal)
    case .string("NaN"): self = .nan
    default: return nil
    }
  }
}

extension String: CodedLeaf {
  static var leafType: ScalarType { .text }
  var coded: CodedValue { spellsNumber ? .word(self) : .string(self) }

  var spellsNumber: Bool {
    switch utf8.count {
    case 3: self == "NaN"
    case 8: self == "Infinity"
    case 9: self == "-Infinity"
    default: false
    }
  }

  init?(coded: CodedValue) {
    switch coded {
    case .string(let value), .word(let value): self = value
    default: return nil
    }
  }
}

extension Date: CodedLeaf {
  static var leafType: ScalarType { .date }
  var coded: CodedValue { .date(self) }

  init?(coded: CodedValue) {
    if case .date(let value) = coded {
      self = value
    } else {
      guard let seconds = Double(coded: coded) else { return nil }
      self.init(timeIntervalSinceReferenceDate: seconds)
    }
  }
}

extension UUID: CodedLeaf {
  static var leafType: ScalarType { .uuid }
  var coded: CodedValue { .uuid(self) }

  init?(coded: CodedValue) {
    switch coded {
    case .uuid(let value): self = value
    case .string(let text): self.init(uuidString: text)
    default: return nil
    }
  }
}

extension Data: CodedLeaf {
  static var leafType: ScalarType { .data }
  var coded: CodedValue { .data(self) }

  init?(coded: CodedValue) {
    switch coded {
    case .data(let value): self = value
    case .string(let text): self.init(base64Encoded: text)
    default: return nil
    }
  }
}

extension URL: CodedLeaf {
  static var leafType: ScalarType { .url }
  var coded: CodedValue { .url(self) }

  init?(coded: CodedValue) {
    if case .url(let value) = coded {
      self = value
    } else {
      guard let value = String(coded: coded).flatMap(URLText.url) else { return nil }
      self = value
    }
  }
}
