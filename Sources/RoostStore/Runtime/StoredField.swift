@_spi(Reflection) import Swift

/// A stored property of a class or struct, found without an instance.
///
/// `Mirror` needs an instance and gives no offsets, so this uses the standard library's walk over a type's fields.
package struct StoredField: Sendable {
  package let name: String
  /// Bytes from the start of the value or, for a class, from the object's address.
  package let offset: Int
  package let type: Any.Type

  /// The stored properties of a class (its superclasses' first) or struct. Other types have none.
  package static func all(of type: Any.Type) -> [StoredField] {
    // For an enum the runtime would read the case from an instance that is not there.
    [.class, .struct].contains(_MetadataKind(of: type)) ? fields(of: type) : []
  }

  private static func fields(of type: Any.Type) -> [StoredField] {
    var fields: [StoredField] = []
    // These are `classType` and `ignoreUnknown`, which Swift 6 refuses to read because they are static variables.
    let options: _EachFieldOptions = _EachFieldOptions(rawValue: (type is AnyClass ? 1 : 0) | 2)
    _forEachField(of: type, options: options) { name, offset, type, _ in
      fields.append(StoredField(name: plainName(String(cString: name)), offset: offset, type: type))
      return true
    }
    return fields
  }

  /// The elements of a tuple under the keys that an enum codes them with, or any other type as the only one.
  static func payload(_ type: Any.Type) -> [StoredField] {
    guard _MetadataKind(of: type) == .tuple else { return [StoredField(name: "_0", offset: 0, type: type)] }
    return fields(of: type).enumerated().map { index, field in
      let isUnlabelled: Bool = field.name.isEmpty || field.name.hasPrefix(".")
      return StoredField(name: isUnlabelled ? "_\(index)" : field.name, offset: field.offset, type: field.type)
    }
  }

  /// The runtime has a raw identifier in its backticks, and with no-break spaces for its spaces.
  static func plainName(_ name: String) -> String {
    name.first == "`" ? String(name.dropFirst().dropLast().map { $0 == "\u{A0}" ? " " : $0 }) : name
  }
}

extension _MetadataKind {
  /// The kind is the first word of a type's metadata, by Swift's ABI. The standard library keeps its own reader private.
  fileprivate init(of type: Any.Type) {
    self =
      type is AnyClass ? .class : Self(rawValue: unsafeBitCast(type, to: UnsafePointer<UInt>.self).pointee) ?? .unknown
  }
}
