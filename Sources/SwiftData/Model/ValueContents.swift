// What an attribute's value can have inside it.

/// Whether `type` is a model class, or an optional or a collection of one, to any depth.
func holdsModels(_ type: Any.Type) -> Bool {
  type is any PersistentModel.Type || (type as? any Wrapper.Type).map { holdsModels($0.content) } == true
}

/// Whether `value` has an object in it. An earlier copy of such a value may have changed along with it.
func holdsReferences(_ value: Any) -> Bool {
  type(of: value) is AnyClass || Mirror(reflecting: value).children.contains { holdsReferences($0.value) }
}

/// Nil unless `type` is an array.
func emptyArray<V>(of type: V.Type) -> V? {
  (type as? any EmptyArray.Type).flatMap { $0.init() as? V }
}

private protocol Wrapper {
  static var content: Any.Type { get }
}

private protocol EmptyArray {
  init()
}

extension Optional: Wrapper {
  fileprivate static var content: Any.Type { Wrapped.self }
}

extension Array: Wrapper, EmptyArray {
  fileprivate static var content: Any.Type { Element.self }
}

extension Set: Wrapper {
  fileprivate static var content: Any.Type { Element.self }
}

extension Dictionary: Wrapper {
  fileprivate static var content: Any.Type { Value.self }
}
