import Foundation
import RoostStore

/// How an attribute's values go into its columns and come back.
struct AttributeCoding<V> {
  let columns: [Catalog.Column]
  /// Nil if the columns say all of it.
  var form: ValueForm?
  var caseNumbers: [String: Int64]?
  var shortcut: Shortcut = .none
  var isNative: Bool = false
  var wrappedType: Any.Type = V.self
  /// For an optional type, its nil.
  var none: V?
  var isNone: (V) -> Bool = { _ in false }
  /// Nil for nil.
  let coded: (V) throws -> CodedValue?
  let value: (CodedValue) throws -> V
  var decode: (Row, Int) throws -> V
  var encode: (V, inout [Value]) throws -> Void

  init(columns: [Catalog.Column], coded: @escaping (V) throws -> CodedValue?, value: @escaping (CodedValue) throws -> V)
  {
    self.columns = columns
    self.coded = coded
    self.value = value
    decode = { row, cell in
      guard let coded = try columns.gather(from: row, at: cell) else { throw StoreError.missingValue }
      return try value(coded)
    }
    encode = { value, values in
      guard let coded = try coded(value) else {
        return values.append(contentsOf: repeatElement(.null, count: columns.count))
      }
      columns.spread(coded, into: &values)
    }
  }

  var optional: AttributeCoding<V?> {
    var coding: AttributeCoding<V?> = AttributeCoding<V?>(columns: columns) {
      try $0.flatMap(coded)
    } value: {
      try value($0)
    }
    let width: Int = columns.count
    (coding.shortcut, coding.isNative, coding.wrappedType) = (
      shortcut.optional(fieldSize: MemoryLayout<V??>.size), isNative, V.self
    )
    (coding.form, coding.caseNumbers) = (form, caseNumbers)
    coding.none = .some(nil)
    coding.isNone = { $0 == nil }
    // A struct is nil when its remainder is, whatever a build that lacks one of its members has left in that column.
    let telling: Int = columns[0].role == .remainder ? 1 : width
    coding.decode = { row, cell in row[cell..<(cell + telling)].allSatisfy(\.isNull) ? nil : try decode(row, cell) }
    coding.encode = { value, values in
      if let value { try encode(value, &values) } else { values += repeatElement(.null, count: width) }
    }
    return coding
  }
}

extension AttributeCoding where V: Codable {
  static func codable(_ options: (any SchemaProperty)?) -> AttributeCoding {
    let isOpaque: Bool = (options as? Schema.Attribute)?.isCodable == true
    return (V.self as? any OptionalCodable.Type)?.coding(isOpaque: isOpaque) as? AttributeCoding
      ?? plain(isOpaque: isOpaque)
  }

  fileprivate static func plain(isOpaque: Bool) -> AttributeCoding {
    if let scalar = V.self as? any Scalar.Type, let coding = scalar.coding as? AttributeCoding { return coding }
    let shape = CodedShape(of: V.self)
    let columns: [Catalog.Column] =
      isOpaque ? [Catalog.Column(.value, type: .json)] : Catalog.Attribute.columns(for: shape)
    let direct: (any (DirectlyCoded & Codable).Type)? =
      AmbiguousNil.canOccur(in: V.self) ? nil : V.self as? any (DirectlyCoded & Codable).Type
    var coding: AttributeCoding =
      direct?.coding(columns: columns) as? AttributeCoding ?? AttributeCoding(columns: columns)
    coding.note(shape.form)
    if !shape.caseNumbers.isEmpty { coding.caseNumbers = shape.caseNumbers }
    if _isPOD(V.self), MemoryLayout<V?>.size == 1, columns[0].role == .value { coding.shortcut = .smallEnum }
    return coding
  }

  fileprivate mutating func note(_ form: ValueForm) {
    self.form = form == ValueForm(columns[0].type) ? nil : form
  }

  fileprivate init(columns: [Catalog.Column]) {
    self.init(columns: columns) {
      try CodedValue(encoding: $0)
    } value: {
      try $0.decode(V.self)
    }
  }
}

extension DirectlyCoded where Self: Codable {
  /// What does not fit goes the long way, whose error says where.
  fileprivate static func coding(columns: [Catalog.Column]) -> Any {
    AttributeCoding<Self>(columns: columns) {
      $0.coded
    } value: {
      try Self(coded: $0) ?? $0.decode(Self.self)
    }
  }
}

extension Scalar {
  fileprivate static var coding: Any {
    let isText: Bool = scalarType == .text
    var coding = AttributeCoding<Self>(
      columns: [Catalog.Column(.value, type: scalarType)] + (isText ? [.remainder] : []))
    (coding.shortcut, coding.isNative) = (Shortcut(Self.self), true)
    coding.note(CodedShape(of: Self.self).form)
    guard !isText else { return coding }
    coding.decode = { row, cell in
      guard let value = Self(cell: row[cell]) else {
        throw row[cell].isNull ? StoreError.missingValue : .mismatch(Self.self)
      }
      return value
    }
    coding.encode = { $1.append($0.storedValue) }
    return coding
  }
}

private protocol OptionalCodable {
  static func coding(isOpaque: Bool) -> Any
}

extension Optional: OptionalCodable where Wrapped: Codable {
  fileprivate static func coding(isOpaque: Bool) -> Any { AttributeCoding<Wrapped>.plain(isOpaque: isOpaque).optional }
}

extension StoreError {
  static let missingValue: StoreError = StoreError(.undecodable, "It has no value.", remedy: "")

  static func mismatch(_ type: Any.Type) -> StoreError {
    StoreError(.undecodable, "What is stored is not a valid \(type).", remedy: "")
  }
}
