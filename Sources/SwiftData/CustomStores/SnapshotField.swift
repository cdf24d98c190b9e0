import Foundation
import RoostStore

/// One property of a ``DefaultSnapshot``.
enum SnapshotField: Sendable {
  /// With its type where that is known, so that a coder meets the value itself and applies its strategies.
  case value(CodedValue, type: (any CodableType.Type)?)
  /// What the property's type reads of a stored value that has more keys, which are written back with it.
  case part(CodedValue, of: CodedValue)
  case target(PersistentIdentifier)
  case members([PersistentIdentifier])
  /// Taking a snapshot cannot throw, so using it does.
  case unencodable(any Error)

  typealias CodableType = Codable & SendableMetatype

  static var null: SnapshotField { .value(.null, type: nil) }

  init(_ value: Any, of attribute: AttributeProperty) {
    do {
      var coded: CodedValue?
      try attribute.encoding(nil) { coded = try attribute.coded(value) }
      self = coded.map { .value($0, type: attribute.codedType) } ?? .null
    } catch {
      self = .unencodable(error)
    }
  }

  var coded: CodedValue {
    get throws {
      switch self {
      case .value(let coded, _), .part(let coded, _): coded
      case .target(let identifier): try CodedValue(encoding: identifier)
      case .members(let identifiers): try CodedValue(encoding: identifiers)
      case .unencodable(let error): throw error
      }
    }
  }

  var identifiers: [PersistentIdentifier] {
    get throws {
      switch self {
      case .target(let identifier): [identifier]
      case .members(let identifiers): identifiers
      case .value(.null, _): []
      case .value(.array, _): try coded.decode([PersistentIdentifier].self)
      default: [try coded.decode(PersistentIdentifier.self)]
      }
    }
  }

  func remapped(by identifiers: [PersistentIdentifier: PersistentIdentifier]) -> SnapshotField {
    switch self {
    case .target(let target): .target(identifiers[target] ?? target)
    case .members(let members): .members(members.map { identifiers[$0] ?? $0 })
    default: self
    }
  }

  /// What does not decode as the property is kept as it stands, so that a store can write it back unharmed.
  init<CodedKey>(from container: KeyedDecodingContainer<CodedKey>, forKey key: CodedKey, as property: Property?) throws
  {
    let attribute: AttributeProperty? = property as? AttributeProperty
    if try container.decodeNil(forKey: key) {
      self = .null
    } else if let type = attribute?.codedType, let value = try? container.decode(type, forKey: key) {
      let coded = try CodedValue(encoding: value)
      let whole: CodedValue? =
        attribute?.isNative == true ? nil : try? container.decode(UntypedValue.self, forKey: key).coded
      self = whole.flatMap { coded.hasKeys(of: $0) ? nil : .part(coded, of: $0) } ?? .value(coded, type: type)
    } else if attribute == nil, let members = try? container.decode([PersistentIdentifier].self, forKey: key) {
      self = .members(members)
    } else if attribute == nil, let target = try? container.decode(PersistentIdentifier.self, forKey: key) {
      self = .target(target)
    } else {
      self = .value(try container.decode(UntypedValue.self, forKey: key).coded, type: nil)
    }
  }

  func encode<CodedKey>(to container: inout KeyedEncodingContainer<CodedKey>, forKey key: CodedKey) throws {
    switch self {
    case .target(let target): try container.encode(target, forKey: key)
    case .members(let members): try container.encode(members, forKey: key)
    case .part(_, let whole): try container.encode(UntypedValue(whole), forKey: key)
    case .value(.null, _): try container.encodeNil(forKey: key)
    case .value(let coded, let type?) where coded.isFinite: try container.encode(coded.decode(type), forKey: key)
    default: try container.encode(UntypedValue(coded), forKey: key)
    }
  }
}

extension AttributeProperty {
  /// The type whose coded form the attribute's is.
  fileprivate var codedType: (any SnapshotField.CodableType.Type)? {
    (options as? Schema.Attribute)?.isTransformable == true
      ? Data.self : wrappedType as? any SnapshotField.CodableType.Type
  }
}
