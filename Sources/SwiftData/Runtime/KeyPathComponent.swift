/// One step of a key path.
///
/// Unlike whole key paths, steps compare without regard to the root type: `\Base.name`, `\Sub.name` and the last
/// step of `\Book.author?.name` are equal when they name one declaration.
enum KeyPathComponent: Hashable, Sendable {
  /// A field of a struct or tuple, or a stored property of a class that cannot be overridden.
  case stored(offset: Int)
  /// A property read through a getter.
  ///
  /// A protocol requirement never equals the property that satisfies it, and unless the protocol's module is built
  /// for library evolution, two spellings of one requirement may differ too. Different properties never share an `id`.
  case computed(id: Int, isProtocolRequirement: Bool)
  case optionalChain
  case optionalForce
  case optionalWrap
  /// A subscript, or a stored property of function type.
  case other
}
