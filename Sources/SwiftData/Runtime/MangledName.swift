/// Converts between types and the names by which the runtime can find them again in another process.
enum MangledName {
  static func of(_ type: Any.Type) -> String? {
    _mangledTypeName(type)
  }

  /// Nil for a type that this program lacks, or that is private or local.
  static func type(named name: String) -> Any.Type? {
    _typeByName(name)
  }
}
