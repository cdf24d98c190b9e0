import RoostPublishers

/// An observable object that a view is given.
@propertyWrapper public struct ObservedObject<ObjectType: ObservableObject>: DynamicProperty {
  /// Makes bindings to the object's properties.
  @dynamicMemberLookup public struct Wrapper {
    fileprivate let object: ObjectType

    /// A binding to a property of the object.
    public subscript<Subject>(dynamicMember keyPath: ReferenceWritableKeyPath<ObjectType, Subject>) -> Binding<Subject>
    {
      Bindable(object)[dynamicMember: keyPath]
    }
  }

  public var wrappedValue: ObjectType
  private let watch: ObjectWatch = ObjectWatch()

  public init(wrappedValue: ObjectType) {
    self.wrappedValue = wrappedValue
  }

  public init(initialValue: ObjectType) {
    wrappedValue = initialValue
  }

  /// Makes bindings to the object's properties.
  public var projectedValue: Wrapper { Wrapper(object: wrappedValue) }

  public func update() {
    watch.follow(wrappedValue)
  }
}

/// An observable object that a view makes once, and owns.
@propertyWrapper public struct StateObject<ObjectType: ObservableObject>: DynamicProperty {
  private struct Owner: BoundProperty {
    let make: () -> ObjectType
    var storage: StateStorage<ObjectType>?

    mutating func bind(to slot: inout AnyObject?, in environment: EnvironmentValues) -> Bool {
      storage = slot as? StateStorage<ObjectType> ?? StateStorage(make())
      slot = storage
      return false
    }
  }

  private let owner: Owner
  private let watch: ObjectWatch = ObjectWatch()

  public init(wrappedValue thunk: @autoclosure @escaping () -> ObjectType) {
    owner = Owner(make: thunk)
  }

  public var wrappedValue: ObjectType { owner.storage?.value ?? owner.make() }

  /// Makes bindings to the object's properties.
  public var projectedValue: ObservedObject<ObjectType>.Wrapper { .init(object: wrappedValue) }

  public func update() {
    watch.follow(wrappedValue)
  }
}

/// An observable object that an enclosing view has passed to `environmentObject(_:)`.
@propertyWrapper public struct EnvironmentObject<ObjectType: ObservableObject>: DynamicProperty {
  private let object: Environment<ObjectType> = Environment(ObjectType.self)
  private let given: Environment<ObjectType?> = Environment(ObjectType.self)
  private let watch: ObjectWatch = ObjectWatch()

  public init() {}

  public var wrappedValue: ObjectType { object.wrappedValue }

  /// Makes bindings to the object's properties.
  public var projectedValue: ObservedObject<ObjectType>.Wrapper { .init(object: wrappedValue) }

  /// A view may declare an object that it is not given, for as long as it does not read it.
  public func update() {
    if let object = given.wrappedValue { watch.follow(object) }
  }
}

extension View {
  /// Makes an object available to the views within this one, by its class.
  public func environmentObject(_ object: some ObservableObject) -> some View { environment(object) }
}

/// Has a view's body run again whenever an object says that it will change.
private struct ObjectWatch: BoundProperty {
  private final class Slot: ElementSlot {
    var subscription: (object: AnyObject, handle: AnyCancellable)?
    var invalidate: () -> Void = {}
  }

  private var slot: Slot?

  mutating func bind(to slot: inout AnyObject?, in environment: EnvironmentValues) -> Bool {
    self.slot = slot as? Slot ?? Slot()
    slot = self.slot
    return false
  }

  func follow(_ object: some ObservableObject) {
    guard let slot, slot.subscription?.object !== object else { return }
    slot.subscription = (object, object.objectWillChange.sink { [weak slot] _ in slot?.invalidate() })
  }
}
