/// The refusal of a `.some(nil)` that would read back as nil.
///
/// Both nils of a nested optional encode as null. A property or a struct's member can also be absent, which is then its
/// outer nil. Anywhere else, one null would have to stand for both.
package struct AmbiguousNil: Error {
  /// For a value that has encoded as null.
  static func check<T>(_ value: T) throws {
    guard (T.self as? any OptionalValue.Type)?.wrappedType is any OptionalValue.Type else { return }
    if (value as? any OptionalValue)?.wrappedValue != nil { throw AmbiguousNil() }
  }

  /// Whether a type is a nested optional, or a standard collection of them at any depth.
  package static func canOccur(in type: Any.Type) -> Bool {
    switch (type as? any StandardContainer.Type)?.content {
    case .optional(let inner): inner is any OptionalValue.Type || canOccur(in: inner)
    case .elements(let inner), .pairs(_, let inner): canOccur(in: inner)
    case nil: false
    }
  }
}
