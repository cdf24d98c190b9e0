/// A way to read and write a value that something else owns.
@propertyWrapper @dynamicMemberLookup public struct Binding<Value>: DynamicProperty {
  private let location: Location<Value>

  init(location: Location<Value>) {
    self.location = location
  }

  /// Creates a binding from two closures. A view that reads it depends on whatever `get` reads.
  public init(get: @escaping () -> Value, set: @escaping (Value) -> Void) {
    location = ComputedLocation(get: get, set: set)
  }

  public init(projectedValue: Binding<Value>) {
    self = projectedValue
  }

  /// Creates a binding to an optional value's content, if it has any. Should that go, it reads as it last did.
  public init?(_ base: Binding<Value?>) {
    guard var last = base.wrappedValue else { return nil }
    self.init {
      last = base.wrappedValue ?? last
      return last
    } set: {
      base.wrappedValue = $0
    }
  }

  /// Creates a binding to an optional, which ignores being set to nil.
  public init<Wrapped>(_ base: Binding<Wrapped>) where Value == Wrapped? {
    self.init(get: { base.wrappedValue }, set: { if let value = $0 { base.wrappedValue = value } })
  }

  /// A binding that ignores being set.
  public static func constant(_ value: Value) -> Binding<Value> {
    Binding(get: { value }, set: { _ in })
  }

  /// The value.
  public var wrappedValue: Value {
    get { location.value }
    nonmutating set { location.value = newValue }
  }

  /// The binding itself, to hand on.
  public var projectedValue: Binding<Value> { self }

  /// A binding to a part of the value.
  public subscript<Subject>(dynamicMember keyPath: WritableKeyPath<Value, Subject>) -> Binding<Subject> {
    Binding<Subject> {
      wrappedValue[keyPath: keyPath]
    } set: {
      // Writing the object back would count as a change to whatever holds it.
      if let keyPath = keyPath as? ReferenceWritableKeyPath<Value, Subject> {
        let object: Value = wrappedValue
        object[keyPath: keyPath] = $0
      } else {
        wrappedValue[keyPath: keyPath] = $0
      }
    }
  }

  /// The same binding, as changes are not animated.
  public func animation(_ animation: Animation? = .default) -> Binding<Value> { self }
}

extension Binding: @unchecked Sendable where Value: Sendable {}

extension Binding: Identifiable where Value: Identifiable {
  public var id: Value.ID { wrappedValue.id }
}

extension Binding where Value: MutableCollection {
  /// A binding to an element. Once the collection has shrunk past it, it reads as it last did and ignores being set.
  public subscript(position: Value.Index) -> Binding<Value.Element> {
    element(at: position, lastSeen: wrappedValue[position])
  }

  /// The same, for a position that the collection may already have shrunk past, or that another element may take.
  func element(
    at position: Value.Index, lastSeen: Value.Element,
    isSame: @escaping (Value.Element, Value.Element) -> Bool = { _, _ in true }
  ) -> Binding<Value.Element> {
    var last: Value.Element = lastSeen
    return Binding<Value.Element> {
      let collection: Value = wrappedValue
      if position < collection.endIndex, isSame(collection[position], last) { last = collection[position] }
      return last
    } set: {
      guard position < wrappedValue.endIndex, isSame(wrappedValue[position], last) else { return }
      (last, wrappedValue[position]) = ($0, $0)
    }
  }
}

/// Where a binding's value is kept.
class Location<Value> {
  var value: Value {
    get { preconditionFailure("A subclass keeps the value.") }
    set { preconditionFailure("A subclass keeps the value.") }
  }
}

private final class ComputedLocation<Value>: Location<Value> {
  private let read: () -> Value
  private let write: (Value) -> Void

  init(get: @escaping () -> Value, set: @escaping (Value) -> Void) {
    read = get
    write = set
  }

  override var value: Value {
    get { read() }
    set { write(newValue) }
  }
}

/// Makes bindings to the properties of an observable object.
@propertyWrapper @dynamicMemberLookup public struct Bindable<Value> {
  public var wrappedValue: Value

  @available(*, unavailable, message: "The wrapped value must be an object that conforms to Observable")
  public init(wrappedValue: Value) {
    self.wrappedValue = wrappedValue
  }

  public var projectedValue: Bindable<Value> { self }
}

extension Bindable where Value: AnyObject {
  /// A binding to a property of the object.
  public subscript<Subject>(dynamicMember keyPath: ReferenceWritableKeyPath<Value, Subject>) -> Binding<Subject> {
    Binding(get: { wrappedValue[keyPath: keyPath] }, set: { wrappedValue[keyPath: keyPath] = $0 })
  }
}

extension Bindable where Value: AnyObject & Observable {
  public init(wrappedValue: Value) {
    self.wrappedValue = wrappedValue
  }

  public init(_ wrappedValue: Value) {
    self.wrappedValue = wrappedValue
  }

  public init(projectedValue: Bindable<Value>) {
    self = projectedValue
  }
}

extension Bindable: Identifiable where Value: Identifiable {
  public var id: Value.ID { wrappedValue.id }
}

extension Bindable: Sendable where Value: Sendable {}
