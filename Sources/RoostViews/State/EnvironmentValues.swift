/// Names a value in the environment, and gives its default.
public protocol EnvironmentKey {
  associatedtype Value

  static var defaultValue: Value { get }
}

/// The values that a view hands down to all the views within it.
public struct EnvironmentValues {
  /// A list that is only ever added to at its head, so that an element and its children share most of it.
  private var head: Entry?

  /// Creates an environment in which every value has its default.
  public init() {}

  /// The value for a key, or its default.
  public subscript<Key: EnvironmentKey>(key: Key.Type) -> Key.Value {
    get { value(Key.Value.self, for: key) ?? Key.defaultValue }
    set { head = TypedEntry(key, newValue, next: head) }
  }

  /// The object of a class that an enclosing view has put in the environment.
  public subscript<Object: AnyObject & Observable>(objectType: Object.Type) -> Object? {
    get { value(Object?.self, for: objectType) ?? nil }
    set { head = TypedEntry(objectType, newValue, next: head) }
  }

  private func value<Value>(_ type: Value.Type, for key: Any.Type) -> Value? {
    let wanted = ObjectIdentifier(key)
    var entry: Entry? = head
    while let current = entry, current.key != wanted { entry = current.next }
    return entry.map { unsafeDowncast($0, to: TypedEntry<Value>.self).value }
  }

  func isEquivalent(to other: EnvironmentValues) -> Bool {
    var (mine, theirs): (Entry?, Entry?) = (head, other.head)
    while mine !== theirs {
      guard let first = mine, let second = theirs, first.key == second.key, first.hasValue(of: second) else {
        return false
      }
      (mine, theirs) = (first.next, second.next)
    }
    return true
  }
}

private class Entry {
  let key: ObjectIdentifier
  let next: Entry?

  init(key: Any.Type, next: Entry?) {
    self.key = ObjectIdentifier(key)
    self.next = next
  }

  func hasValue(of other: Entry) -> Bool { self === other }
}

private final class TypedEntry<Value>: Entry {
  let value: Value

  init(_ key: Any.Type, _ value: Value, next: Entry?) {
    self.value = value
    super.init(key: key, next: next)
  }

  override func hasValue(of other: Entry) -> Bool { isSame(value, unsafeDowncast(other, to: TypedEntry.self).value) }
}

extension View {
  /// Sets a value for the views within this one.
  public func environment<Value>(_ keyPath: WritableKeyPath<EnvironmentValues, Value>, _ value: Value) -> some View {
    changingEnvironment { $0[keyPath: keyPath] = value }
  }

  /// Makes an object available to the views within this one, by its class.
  public func environment<Object: AnyObject & Observable>(_ object: Object?) -> some View {
    changingEnvironment { $0[Object.self] = object }
  }

  /// Changes a value for the views within this one.
  public func transformEnvironment<Value>(
    _ keyPath: WritableKeyPath<EnvironmentValues, Value>, transform: @escaping (inout Value) -> Void
  ) -> some View {
    changingEnvironment { transform(&$0[keyPath: keyPath]) }
  }

  package func changingEnvironment(_ change: @escaping (inout EnvironmentValues) -> Void) -> some View {
    EnvironmentWriter(content: self, change: change)
  }
}

private struct EnvironmentWriter<Content: View>: StructuralView {
  let content: Content
  let change: (inout EnvironmentValues) -> Void

  static var isSingleItem: Bool { Content.makesOneRow }
  var body: Never { noBody }

  func showChildren(in element: Element) {
    var environment: EnvironmentValues = element.environment
    change(&environment)
    element.show(content, in: environment)
  }
}
