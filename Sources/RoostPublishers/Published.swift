import Observation

/// A property that publishes each new value just before it takes it.
@propertyWrapper public struct Published<Value> {
  /// Publishes the property's value, and then each new one.
  public struct Publisher: RoostPublishers.Publisher {
    fileprivate let storage: Storage

    public func eraseToAnyPublisher() -> AnyPublisher<Value, Never> { storage.values.eraseToAnyPublisher() }
  }

  fileprivate final class Storage: Observable {
    let values: CurrentValueSubject<Value, Never>
    /// The subscriptions that set it.
    let sources: Guarded<[AnyCancellable]> = Guarded([])
    private let current: Guarded<Value>
    private let registrar: ObservationRegistrar = ObservationRegistrar()
    private let announce: Guarded<(() -> Void)?> = Guarded(nil)

    init(_ value: Value) {
      (values, current) = (CurrentValueSubject(value), Guarded(value))
    }

    var value: Value {
      get {
        registrar.access(self, keyPath: \.value)
        return current.value
      }
      set {
        announce.value?()
        values.send(newValue)
        registrar.withMutation(of: self, keyPath: \.value) { current.value = newValue }
      }
    }

    func owned(by owner: AnyObject) -> Storage {
      if announce.value == nil {
        announce.value = { [weak owner] in (owner as? any ObservableObject)?.announceChange() }
      }
      return self
    }
  }

  private let storage: Storage

  public init(wrappedValue: Value) {
    storage = Storage(wrappedValue)
  }

  public init(initialValue: Value) {
    self.init(wrappedValue: initialValue)
  }

  public var wrappedValue: Value {
    get { storage.value }
    set { storage.value = newValue }
  }

  /// Setting it does nothing, and is there for `assign(to:)`.
  public var projectedValue: Publisher {
    get { Publisher(storage: storage) }
    set {}
  }

  public static subscript<Owner: AnyObject>(
    _enclosingInstance owner: Owner, wrapped _: ReferenceWritableKeyPath<Owner, Value>,
    storage keyPath: ReferenceWritableKeyPath<Owner, Self>
  ) -> Value {
    get { owner[keyPath: keyPath].storage.value }
    set { owner[keyPath: keyPath].storage.owned(by: owner).value = newValue }
  }

  public static subscript<Owner: AnyObject>(
    _enclosingInstance owner: Owner, projected _: ReferenceWritableKeyPath<Owner, Publisher>,
    storage keyPath: ReferenceWritableKeyPath<Owner, Self>
  ) -> Publisher {
    get { Publisher(storage: owner[keyPath: keyPath].storage.owned(by: owner)) }
    set {}
  }
}

extension Publisher where Failure == Never {
  /// Sets a published property to each value, for as long as that property lasts.
  public func assign(to published: inout Published<Output>.Publisher) {
    let subscription: AnyCancellable = sink { [weak storage = published.storage] in storage?.value = $0 }
    published.storage.sources.change { $0.append(subscription) }
  }
}
