/// Values live in the model's own fields, so its backing data is only a view of them.
struct FieldView<Model: PersistentModel>: BackingData {
  let instance: Instance

  init(instance: Instance) {
    self.instance = instance
  }

  init(for modelType: Model.Type) {
    instance = Instance(modelType.init(_blank: .placeholders))
  }

  var persistentModelID: PersistentIdentifier? {
    get { instance.identifier }
    set { instance.pose(as: newValue) }
  }

  var metadata: Any { instance.type.schemaMetadata }

  // One of each serves for every kind of property, since the property says what kind it is.

  func getValue<Value>(forKey keyPath: KeyPath<Model, Value>) -> Value {
    unsafeDowncast(instance.object, to: Model.self)[keyPath: keyPath]
  }

  func setValue<Value>(forKey keyPath: KeyPath<Model, Value>, to newValue: Value) {
    instance.assign(newValue, at: keyPath)
  }

  func getTransformableValue<Value>(forKey keyPath: KeyPath<Model, Value>) -> Value {
    unsafeDowncast(instance.object, to: Model.self)[keyPath: keyPath]
  }

  func setTransformableValue<Value>(forKey keyPath: KeyPath<Model, Value>, to newValue: Value) {
    instance.assign(newValue, at: keyPath)
  }
}

extension PersistentModel {
  public init(backingData: any BackingData<Self>) {
    self.init(copying: backingData)
  }

  init(copying data: any BackingData) {
    let source: ModelType = data.modelType
    self.init(
      _blank: _Blank { property in
        source.inherits(from: property.owner) ? (property as? AttributeProperty).flatMap { data.value(of: $0) } : nil
      })
    Instance(self).copyValues(from: data)
  }

  public var persistentBackingData: any BackingData<Self> {
    get { FieldView<Self>(instance: Instance(self)) }
    set { Instance(self).resolved.copyValues(from: newValue) }
  }

  /// Creates the data of a new model, with its defaults.
  public static func createBackingData<P: PersistentModel>() -> some BackingData<P> {
    FieldView<P>(for: P.self)
  }
}

extension Instance {
  var backingData: any BackingData {
    func view<Model: PersistentModel>(as type: Model.Type) -> any BackingData { FieldView<Model>(instance: self) }
    return view(as: self.type.swiftType)
  }

  func assign<Model, Value>(_ value: Value, at keyPath: KeyPath<Model, Value>) {
    guard let property = type.property(for: keyPath) else {
      preconditionFailure("setValue(forKey:to:) takes the key path of a stored property of \(type.name).")
    }
    resolved.assign(value, to: property)
  }

  /// Gives a model that is in no context an identifier, so that a custom store can make a snapshot from it.
  fileprivate func pose(as identifier: PersistentIdentifier?) {
    if status == .unmanaged { becomeUnmanaged(posingAs: identifier) }
  }

  fileprivate func copyValues(from data: any BackingData) {
    guard data.viewedInstance != self else { return }
    for property in type.properties where data.modelType.inherits(from: property.owner) {
      if let relationship = property as? RelationshipProperty {
        setLinks(data.links(relationship), of: relationship)
      } else if let attribute = property as? AttributeProperty, let value = data.value(of: attribute) {
        attribute.assign(any: value, in: self)
      }
    }
    // A copy of a saved model is a new model.
    guard data.viewedInstance?.session == nil, let identifier = data.persistentModelID, !identifier.isTemporary else {
      return
    }
    pose(as: identifier)
  }
}
