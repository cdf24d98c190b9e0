import Foundation
import RoostStore

/// What a query can do with the values of a type, worked out once for each type.
final class ValueKind: @unchecked Sendable {
  struct Case {
    let value: Any
    /// As its column holds it.
    let stored: Value
  }

  private static let known: Locked<[ObjectIdentifier: ValueKind]> = Locked([:])

  /// The type without its `Optional`.
  let type: Any.Type
  let isOptional: Bool
  /// One null cannot stand for two nils, so what a predicate asks of such values runs in memory.
  let nestsOptionals: Bool
  /// For a ``Scalar``, and for an enum with `cases`.
  let scalarType: ScalarType?
  /// Every value of `Bool`, or of an enum without payloads. Anything can be asked of these by asking it of each.
  let cases: [Case]?
  /// For an enum of one byte, that byte for each of the `cases`. An optional one has the same.
  let caseBytes: [UInt8]
  /// For an array or a set.
  let elementType: Any.Type?
  let isScalar: Bool
  private let wholeType: Locked<ScalarType?> = Locked(nil)

  static func of(_ type: Any.Type) -> ValueKind {
    if let kind = known.withLock({ $0[ObjectIdentifier(type)] }) { return kind }
    let kind = ValueKind(type)
    known.withLock { $0[ObjectIdentifier(type)] = kind }
    return kind
  }

  private init(_ declared: Any.Type) {
    let wrapped: Any.Type? = (declared as? any OptionalValue.Type)?.wrappedType
    type = wrapped ?? declared
    (isOptional, nestsOptionals) = (wrapped != nil, AmbiguousNil.canOccur(in: declared))
    elementType = CodedShape.element(of: type)
    if let scalar = type as? any Scalar.Type {
      (scalarType, isScalar, caseBytes) = (scalar.scalarType, true, [])
      cases = type == Bool.self ? [false, true].map { Case(value: $0, stored: $0.storedValue) } : nil
    } else {
      let table: (type: ScalarType, cases: [Case])? = (type as? any Codable.Type).flatMap { Self.cases(of: $0) }
      (scalarType, cases, isScalar) = (table?.type, table?.cases, false)
      caseBytes = table?.cases.compactMap { ($0.value as? any Encodable).flatMap { Self.soleByte(of: $0) } } ?? []
    }
  }

  /// What holds a value of this type in one column, or stands for it in a program's own SQL.
  var columnType: ScalarType {
    if let scalarType { return scalarType }
    guard type != PersistentIdentifier.self else { return .integer }
    return wholeType.withLock { known in
      known = known ?? CodedShape(of: type).leaves.first(where: \.path.isEmpty)?.type ?? .json
      return known ?? .json
    }
  }

  private static func soleByte<T: Encodable>(of value: T) -> UInt8? {
    MemoryLayout<T>.size == 1 ? unsafeBitCast(value, to: UInt8.self) : nil
  }

  private static func cases<T: Codable>(of type: T.Type) -> (type: ScalarType, cases: [Case])? {
    let values: [T] = EnumCases.plain(of: type)
    guard !values.isEmpty, let leaf = CodedShape(of: type).leaves.first, leaf.path.isEmpty else { return nil }
    let cases: [Case] = values.compactMap { value in
      (try? CodedValue(encoding: value))?.value(as: leaf.type).flatMap {
        $0.isNull ? nil : Case(value: value, stored: $0)
      }
    }
    return Set(cases.map(\.stored)).count == values.count ? (leaf.type, cases) : nil
  }
}

/// The value inside any number of `Optional`s.
func unwrapped(_ value: Any) -> Any? {
  guard type(of: value) is any OptionalValue.Type, let optional = value as? any OptionalValue else { return value }
  return optional.wrappedValue.flatMap(unwrapped)
}

extension AnyKeyPath {
  /// What a model has there, without any `Optional` round it.
  func value(in model: AnyObject) -> Any? { (model as Any)[keyPath: self].flatMap(unwrapped) }
}
