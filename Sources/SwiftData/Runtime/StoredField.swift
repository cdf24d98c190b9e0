/// A stored property of a class or struct, found without an instance.
///
/// `Mirror` needs an instance and gives no offsets, so this calls the runtime entry points that lie beneath it.
struct StoredField {
  let name: String
  /// Bytes from the start of the value or, for a class, from the object's address.
  let offset: Int
  let type: Any.Type

  /// The stored properties of a class (its superclasses' first) or struct. Other types have none.
  static func all(of type: Any.Type) -> [StoredField] {
    // For an enum the runtime would read the case from an instance that is not there.
    guard [classKind, structKind].contains(metadataKind(of: type)) else { return [] }
    return (0..<fieldCount(of: type)).map { index in
      var details: FieldDetails = FieldDetails()
      let typeOfField: Any.Type = fieldType(of: type, index: index, details: &details)
      defer { details.freeName?(details.name) }
      return StoredField(
        name: details.name.map { plainName(String(cString: $0)) } ?? "",
        offset: fieldOffset(of: type, index: index),
        type: typeOfField)
    }
  }

  /// The runtime has a raw identifier in its backticks, and with no-break spaces for its spaces.
  private static func plainName(_ name: String) -> String {
    name.first == "`" ? String(name.dropFirst().dropLast().map { $0 == "\u{A0}" ? " " : $0 }) : name
  }

  private static let classKind: UInt = 0
  private static let structKind: UInt = 0x200
}

/// Laid out as the runtime's `_FieldReflectionMetadata`.
private struct FieldDetails {
  var name: UnsafePointer<CChar>?
  var freeName: (@convention(c) (UnsafePointer<CChar>?) -> Void)?
  var isStrong: Bool = false
  var isVariable: Bool = false
}

@_silgen_name("swift_getMetadataKind")
private func metadataKind(of type: Any.Type) -> UInt

@_silgen_name("swift_reflectionMirror_recursiveCount")
private func fieldCount(of type: Any.Type) -> Int

@_silgen_name("swift_reflectionMirror_recursiveChildMetadata")
private func fieldType(of type: Any.Type, index: Int, details: UnsafeMutablePointer<FieldDetails>) -> Any.Type

@_silgen_name("swift_reflectionMirror_recursiveChildOffset")
private func fieldOffset(of type: Any.Type, index: Int) -> Int
