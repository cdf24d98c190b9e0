/// Stops a program's `init(from:)` before it gets a made-up value that it would go on to convert.
///
/// One that asks for just what it stores is taken to store it. One that asks for text and stores a `TimeZone` may well
/// force the conversion, and trap. The toolchain's own types are trusted to throw instead.
struct Caution {
  private static let converting: Locked<Set<ObjectIdentifier>> = Locked([])

  let type: Any.Type
  let escape: Escape

  static func isKnownToConvert(_ type: Any.Type) -> Bool {
    converting.withLock { $0.contains(ObjectIdentifier(type)) }
  }

  static func isNeeded(for type: Any.Type) -> Bool {
    let name: String = _typeName(type, qualified: true)
    return !name.hasPrefix("Swift.") && !name.hasPrefix("Foundation")
  }

  /// Returns only if the request is for something that the type stores.
  func allow(_ requested: Any.Type, for key: String?) {
    var stored: [Any.Type] = (StoredField.all(of: type) + EnumCases.declared(by: type).flatMap(\.payload)).map(\.type)
    if let key, case .keys(let keys) = FirstRequest(of: type), let name = keys.first(where: { $0.key == key })?.name,
      let field = StoredField.named(name, in: type)
    {
      stored = [field.type]
    }
    stored += stored.compactMap(CodedShape.element)
    guard !stored.contains(where: { Self.unwrapped($0) == Self.unwrapped(requested) }) else { return }
    _ = Self.converting.withLock { $0.insert(ObjectIdentifier(type)) }
    escape.leave()
  }

  private static func unwrapped(_ type: Any.Type) -> Any.Type {
    if case .optional(let wrapped) = (type as? any StandardContainer.Type)?.content { unwrapped(wrapped) } else { type }
  }
}
