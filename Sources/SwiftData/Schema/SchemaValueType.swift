import RoostStore

/// The type of a schema property, in a form that can be compared and coded.
///
/// Types compare by unqualified name, so that `V1.Trip` matches `V2.Trip`, and a decoded type that this program lacks
/// still matches the one that was encoded.
struct SchemaValueType: Equatable, Codable {
  /// `Any` for a decoded type that the runtime cannot find.
  let type: Any.Type
  private let decoded: Record?

  init(_ type: Any.Type) {
    self.type = type
    self.decoded = nil
  }

  var name: String {
    decoded?.name ?? String(describing: type)
  }

  var isOptional: Bool {
    decoded?.isOptional ?? (type is any OptionalValue.Type)
  }

  /// Whether the type is an array or an optional array.
  var isArray: Bool {
    decoded?.isArray ?? (((type as? any OptionalValue.Type)?.wrappedType ?? type) is any ArrayValueType.Type)
  }

  static func == (lhs: SchemaValueType, rhs: SchemaValueType) -> Bool {
    lhs.name == rhs.name
  }

  init(from decoder: any Decoder) throws {
    let record = try Record(from: decoder)
    self.type = record.mangledName.flatMap(MangledName.type(named:)) ?? Any.self
    self.decoded = record
  }

  func encode(to encoder: any Encoder) throws {
    try (decoded ?? Record(name: name, mangledName: findableName, isOptional: isOptional, isArray: isArray))
      .encode(to: encoder)
  }

  /// The mangled name of a private or local type holds an address, which would make each run's encoding differ.
  private var findableName: String? {
    MangledName.of(type).flatMap { MangledName.type(named: $0) == nil ? nil : $0 }
  }

  private struct Record: Codable {
    let name: String
    let mangledName: String?
    let isOptional: Bool
    let isArray: Bool
  }
}

private protocol ArrayValueType {}

extension Array: ArrayValueType {}
