import RoostStore

/// A stored property that leads to other models.
class RelationshipProperty: Property, @unchecked Sendable {
  let destinationClass: any PersistentModel.Type
  let deleteRule: Schema.Relationship.DeleteRule
  /// Both are set while the class is worked out.
  final var destination: ModelType!
  final var inverse: RelationshipProperty?
  /// Its place among the to-ones, or among the to-manys, of any class that has it.
  final var slot: Int = 0

  init<M: PersistentModel, V>(
    _ place: Place, _ keyPath: KeyPath<M, V>, _ options: (any SchemaProperty)?, kind: Kind, isOptional: Bool,
    destination: any PersistentModel.Type
  ) {
    destinationClass = destination
    deleteRule = (options as? Schema.Relationship)?.deleteRule ?? .nullify
    super.init(place, keyPath, options, kind: kind, isOptional: isOptional)
  }

  final var declared: Schema.Relationship? { options as? Schema.Relationship }

  @inline(__always) final func instance(_ object: AnyObject) -> Instance { Instance(object, in: destination) }

  override final func copy(from source: Instance, to destination: Instance) {
    destination.setLinks(source.links(self), of: self)
  }

  // MARK: - For the typed subclasses

  /// Links what was put in the field before the runtime met the model.
  func adoptInitialValue(in instance: Instance) {}

  /// A to-one's target, if the field holds one.
  func object(in instance: Instance) -> AnyObject? { nil }

  /// Writes a to-one's field and tells no one.
  func setObject(_ object: AnyObject?, in instance: Instance) {}

  /// Whether a to-many's field holds its array.
  func isCached(in instance: Instance) -> Bool { false }

  /// Keeps a to-many's array, if the field holds it, in step with its ``Members``.
  func appendToCache(_ object: AnyObject, in instance: Instance) {}

  func removeFromCache(at index: Int, in instance: Instance) {}
}

/// The field holds the target once it is loaded. Until then the model's link word says which it is.
final class ToOne<Target: PersistentModel>: RelationshipProperty, @unchecked Sendable {
  init<M: PersistentModel, V>(
    _ place: Place, _ keyPath: KeyPath<M, V>, _ options: (any SchemaProperty)?, isOptional: Bool
  ) {
    super.init(place, keyPath, options, kind: .toOne, isOptional: isOptional, destination: Target.self)
  }

  override func object(in instance: Instance) -> AnyObject? {
    isOptional
      ? instance.field(of: self, as: Target?.self).pointee.value ?? nil
      : instance.field(of: self, as: Target.self).pointee.value
  }

  override func setObject(_ object: AnyObject?, in instance: Instance) {
    let target: Target? = object.map { unsafeDowncast($0, to: Target.self) }
    if isOptional {
      instance.field(of: self, as: Target?.self).pointee.value = .some(target)
    } else {
      instance.field(of: self, as: Target.self).pointee.value = target
    }
  }

  override func clear(in instance: Instance) {
    if isOptional {
      instance.field(of: self, as: Target?.self).pointee.value = nil
    } else {
      setObject(nil, in: instance)
    }
  }

  override func produceValue(in instance: Instance, into result: UnsafeMutableRawPointer) {
    let target: Target? = instance.target(of: self).map { unsafeDowncast($0.object, to: Target.self) }
    if isOptional {
      result.initializeMemory(as: Target?.self, to: target)
    } else {
      result.initializeMemory(
        as: Target.self, to: target ?? unsafeDowncast(destination.makePlaceholder(nil).object, to: Target.self))
    }
  }

  override func assign(valueAt value: UnsafeRawPointer, in instance: Instance) {
    let target: Target? =
      isOptional
      ? value.assumingMemoryBound(to: Target?.self).pointee : value.assumingMemoryBound(to: Target.self).pointee
    instance.setTarget(target.map { self.instance($0).resolved }, of: self)
  }

  override func adoptInitialValue(in instance: Instance) {
    guard let target = object(in: instance) else { return }
    clear(in: instance)
    instance.setTarget(self.instance(target).resolved, of: self)
  }
}

/// The model's ``Members`` say who belongs. The field holds the same as a typed array, so that reading it is free.
final class ToMany<Member: PersistentModel>: RelationshipProperty, @unchecked Sendable {
  init<M: PersistentModel, V>(
    _ place: Place, _ keyPath: KeyPath<M, V>, _ options: (any SchemaProperty)?, isOptional: Bool
  ) {
    super.init(place, keyPath, options, kind: .toMany, isOptional: isOptional, destination: Member.self)
  }

  /// Takes the array out of the field.
  private func takeCache(in instance: Instance) -> [Member]? {
    isOptional
      ? instance.field(of: self, as: [Member]?.self).pointee.value.take() ?? nil
      : instance.field(of: self, as: [Member].self).pointee.value.take()
  }

  private func setCache(_ members: [Member]?, in instance: Instance) {
    if isOptional {
      instance.field(of: self, as: [Member]?.self).pointee.value = .some(members)
    } else {
      instance.field(of: self, as: [Member].self).pointee.value = members
    }
  }

  override func isCached(in instance: Instance) -> Bool {
    isOptional
      ? (instance.field(of: self, as: [Member]?.self).pointee.value ?? nil) != nil
      : instance.field(of: self, as: [Member].self).pointee.value != nil
  }

  override func clear(in instance: Instance) {
    _ = takeCache(in: instance)
  }

  override func appendToCache(_ object: AnyObject, in instance: Instance) {
    // An array that is only ever filled from the other side is not worth keeping twice.
    guard var members = takeCache(in: instance), !members.isEmpty else { return }
    members.append(unsafeDowncast(object, to: Member.self))
    setCache(members, in: instance)
  }

  override func removeFromCache(at index: Int, in instance: Instance) {
    guard var members = takeCache(in: instance) else { return }
    members.remove(at: index)
    setCache(members, in: instance)
  }

  override func produceValue(in instance: Instance, into result: UnsafeMutableRawPointer) {
    // An optional to-many is nil only until it has had a member or a context, as on Apple's systems.
    let isNil: Bool = isOptional && instance.status == .unmanaged && instance.existingMembers(of: self) == nil
    let members: [Member]? = isNil ? nil : instance.members(of: self).map { unsafeDowncast($0, to: Member.self) }
    if instance.status != .saved || instance.existingMembers(of: self)?.isLoaded == true {
      setCache(members, in: instance)
    }
    if isOptional {
      result.initializeMemory(as: [Member]?.self, to: members)
    } else {
      result.initializeMemory(as: [Member].self, to: members ?? [])
    }
  }

  override func assign(valueAt value: UnsafeRawPointer, in instance: Instance) {
    let members: [Member]? =
      isOptional
      ? value.assumingMemoryBound(to: [Member]?.self).pointee : value.assumingMemoryBound(to: [Member].self).pointee
    let isVerbatim: Bool = (members ?? []).withUnsafeBytes {
      instance.setMembers($0.assumingMemoryBound(to: Unmanaged<AnyObject>.self), of: self)
    }
    if isVerbatim, members != nil || instance.status == .unmanaged {
      setCache(members, in: instance)
    } else {
      clear(in: instance)
    }
  }

  override func adoptInitialValue(in instance: Instance) {
    guard isCached(in: instance), let members = takeCache(in: instance) else { return }
    if members.isEmpty {
      setCache(members, in: instance)
    } else {
      instance.setLinks(members.map(self.instance), of: self)
    }
  }
}
