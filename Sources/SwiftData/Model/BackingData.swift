/// The stored properties of one model, by key path.
///
/// Apple declares each accessor several times over, once for each kind of property. One of each serves here, since the
/// property says what kind it is.
public protocol BackingData<Model> {
  /// The class whose properties these are.
  associatedtype Model: PersistentModel

  /// Creates the data of a new model, with its defaults.
  init(for modelType: Model.Type)
  /// The identifier of the model behind the data.
  var persistentModelID: PersistentIdentifier? { get set }
  /// The model's ``PersistentModel/schemaMetadata``.
  var metadata: Any { get }
  /// Reads a stored property.
  func getValue<Value>(forKey keyPath: KeyPath<Model, Value>) -> Value
  /// Writes a stored property, without running its `willSet` and `didSet`.
  func setValue<Value>(forKey keyPath: KeyPath<Model, Value>, to newValue: Value)
}

extension BackingData {
  /// Reads a transformable property.
  public func getTransformableValue<Value>(forKey keyPath: KeyPath<Model, Value>) -> Value {
    getValue(forKey: keyPath)
  }

  /// Writes a transformable property.
  public func setTransformableValue<Value>(forKey keyPath: KeyPath<Model, Value>, to newValue: Value) {
    setValue(forKey: keyPath, to: newValue)
  }
}

extension PersistentModel {
  public init(backingData: any BackingData<Self>) {
    let source: Instance? = (backingData as? any InstanceView)?.instance
    self.init(_blank: _Blank { property in source.flatMap { property.value(in: $0) } })
    if let source { Instance(self).copyValues(from: source) }
  }

  public var persistentBackingData: any BackingData<Self> {
    get { FieldView<Self>(instance: Instance(self)) }
    set { if let source = (newValue as? any InstanceView)?.instance { Instance(self).copyValues(from: source) } }
  }

  /// Creates the data of a new model, with its defaults.
  public static func createBackingData<P: PersistentModel>() -> some BackingData<P> {
    FieldView<P>(for: P.self)
  }

  /// Reads a stored property.
  public func getValue<Value>(forKey keyPath: KeyPath<Self, Value>) -> Value {
    self[keyPath: keyPath]
  }

  /// Writes a stored property, without running its `willSet` and `didSet`.
  public func setValue<Value>(forKey keyPath: KeyPath<Self, Value>, to newValue: Value) {
    let instance: Instance = Instance(self)
    guard let property = instance.type.property(for: keyPath) else {
      preconditionFailure("setValue(forKey:to:) takes the key path of a stored property of \(instance.type.name).")
    }
    instance.resolved.assign(newValue, to: property)
  }

  /// Reads a transformable property.
  public func getTransformableValue<Value>(forKey keyPath: KeyPath<Self, Value>) -> Value {
    getValue(forKey: keyPath)
  }

  /// Writes a transformable property.
  public func setTransformableValue<Value>(forKey keyPath: KeyPath<Self, Value>, to newValue: Value) {
    setValue(forKey: keyPath, to: newValue)
  }

  /// Tells observation that a property is being read. Stored properties do so themselves.
  public func access<Member>(keyPath: KeyPath<Self, Member>) {
    Instance(self).registrar.access(self, keyPath: keyPath)
  }

  /// Tells observers that a property changes. Stored properties do so themselves.
  public func withMutation<Member, Result>(
    keyPath: KeyPath<Self, Member>, _ mutation: () throws -> Result
  ) rethrows -> Result {
    try Instance(self).registrar.withMutation(of: self, keyPath: keyPath, mutation)
  }
}

private protocol InstanceView {
  var instance: Instance { get }
}

/// Values live in the model's own fields, so its backing data is only a view of them.
private struct FieldView<Model: PersistentModel>: BackingData, InstanceView {
  let instance: Instance
  private var assignedID: PersistentIdentifier?

  init(instance: Instance) {
    self.instance = instance
  }

  init(for modelType: Model.Type) {
    instance = Instance(modelType.init(_blank: .placeholders))
  }

  var persistentModelID: PersistentIdentifier? {
    get { assignedID ?? instance.identifier }
    set { assignedID = newValue }
  }

  var metadata: Any { instance.type.schemaMetadata }

  func getValue<Value>(forKey keyPath: KeyPath<Model, Value>) -> Value {
    unsafeDowncast(instance.object, to: Model.self).getValue(forKey: keyPath)
  }

  func setValue<Value>(forKey keyPath: KeyPath<Model, Value>, to newValue: Value) {
    unsafeDowncast(instance.object, to: Model.self).setValue(forKey: keyPath, to: newValue)
  }
}

extension Instance {
  fileprivate func copyValues(from source: Instance) {
    for property in type.properties where source.type.inherits(from: property.owner) {
      property.copy(from: source.resolved, to: resolved)
    }
  }
}
