import RoostStore
import Synchronization

/// A stored property that leads to other models.
class RelationshipProperty: Property, @unchecked Sendable {
  let destinationClass: any PersistentModel.Type
  let deleteRule: Schema.Relationship.DeleteRule
  /// Set while the class is worked out.
  @exclusivity(unchecked) final var destination: ModelType!
  /// A subclass that is met later may name this as its inverse, while other threads are using it. Neither a property nor
  /// a shared inverse is ever freed.
  private let ownInverse: Atomic<Unmanaged<RelationshipProperty>?> = Atomic(nil)
  private let commonInverse: Atomic<Unmanaged<SharedInverse>?> = Atomic(nil)
  /// Its place among the to-ones, or among the to-manys, of any class that has it.
  @exclusivity(unchecked) final var slot: Int = 0

  init<M: PersistentModel, V>(
    _ place: Place, _ keyPath: KeyPath<M, V>, _ options: (any SchemaProperty)?, kind: Kind, isOptional: Bool,
    destination: any PersistentModel.Type
  ) {
    destinationClass = destination
    deleteRule = (options as? Schema.Relationship)?.deleteRule ?? .nullify
    super.init(place, keyPath, options, kind: kind, isOptional: isOptional)
  }

  @inline(__always) final var inverse: RelationshipProperty? {
    get { ownInverse.load(ordering: .acquiring)?.takeUnretainedValue() }
    set { ownInverse.store(newValue.map(Unmanaged.passUnretained), ordering: .releasing) }
  }

  @inline(__always) final var sharedInverse: SharedInverse? {
    get { commonInverse.load(ordering: .acquiring)?.takeUnretainedValue() }
    set { commonInverse.store(newValue.map(Unmanaged.passRetained), ordering: .releasing) }
  }

  final var declared: Schema.Relationship? { options as? Schema.Relationship }

  @inline(__always) final func instance(_ object: AnyObject) -> Instance { Instance(object, in: destination) }

  override final func copy(from source: Instance, to destination: Instance) {
    destination.setLinks(source.links(self), of: self)
  }

  // MARK: - The field

  // A reference, or an array of references, is laid out alike whatever the class. Reading fields as `AnyObject` keeps
  // this code from being generic, which would look up type metadata on every call.

  /// What the field holds, whether or not the property is optional.
  @inline(__always) private func content<Content>(in instance: Instance, as type: Content.Type) -> Content? {
    isOptional
      ? instance.field(of: self, as: Content?.self).pointee.value ?? nil
      : instance.field(of: self, as: Content.self).pointee.value
  }

  @inline(__always) fileprivate final func setContent<Content>(_ content: Content?, in instance: Instance) {
    if isOptional {
      instance.field(of: self, as: Content?.self).pointee.value = .some(content)
    } else {
      instance.field(of: self, as: Content.self).pointee.value = content
    }
  }

  /// Empties the field.
  @inline(__always) fileprivate final func takeContent<Content>(in instance: Instance, as type: Content.Type)
    -> Content?
  {
    isOptional
      ? instance.field(of: self, as: Content?.self).pointee.value.take() ?? nil
      : instance.field(of: self, as: Content.self).pointee.value.take()
  }

  /// The value that a setter was given.
  @inline(__always) fileprivate final func content<Content>(at value: UnsafeRawPointer, as type: Content.Type)
    -> Content?
  {
    isOptional ? value.load(as: Content?.self) : value.load(as: Content.self)
  }

  /// A to-one's target, if the field holds one.
  @inline(__always) final func object(in instance: Instance) -> AnyObject? {
    kind == .toOne ? content(in: instance, as: AnyObject.self) : nil
  }

  /// Writes a to-one's field and tells no one.
  @inline(__always) final func setObject(_ object: AnyObject?, in instance: Instance) {
    setContent(object, in: instance)
  }

  /// Whether a to-many's field holds its array.
  @inline(__always) final func isCached(in instance: Instance) -> Bool {
    kind == .toMany && content(in: instance, as: [AnyObject].self) != nil
  }

  final func cachedMembers(in instance: Instance) -> [AnyObject]? { content(in: instance, as: [AnyObject].self) }

  /// False also where the field holds an optional's nil.
  @inline(__always) final func isFieldEmpty(in instance: Instance) -> Bool {
    guard isOptional else { return object(in: instance) == nil && !isCached(in: instance) }
    return kind == .toOne
      ? instance.field(of: self, as: AnyObject?.self).pointee.value == nil
      : instance.field(of: self, as: [AnyObject]?.self).pointee.value == nil
  }

  override final func clear(in instance: Instance) {
    if kind == .toOne {
      _ = takeContent(in: instance, as: AnyObject.self)
    } else {
      _ = takeContent(in: instance, as: [AnyObject].self)
    }
  }

  /// Links what was put in the field before the runtime met the model.
  @inline(__always) final func adoptInitialValue(in instance: Instance) {
    if kind == .toOne {
      guard let target = object(in: instance) else { return }
      clear(in: instance)
      instance.setTarget(self.instance(target).resolved, of: self)
    } else if let members = content(in: instance, as: [AnyObject].self), !members.isEmpty {
      clear(in: instance)
      instance.setLinks(members.map(self.instance), of: self)
    }
  }

  override final func assign(valueAt value: UnsafeRawPointer, in instance: Instance) {
    if ModelWatch.mayHaveLosers, let last = targets(at: value).last.map(self.instance),
      instance.leads(to: last, along: self) != true
    {
      last.watch?.noteThat(last, is: "linked")
    }
    guard let sharedInverse else { return link(valueAt: value, in: instance) }
    let old: [Instance] = instance.links(self)
    sharedInverse.willSet(self, of: instance, to: targets(at: value).map(self.instance))
    link(valueAt: value, in: instance)
    sharedInverse.didSet(self, of: instance, from: old)
  }

  private func targets(at value: UnsafeRawPointer) -> [AnyObject] {
    kind == .toMany
      ? content(at: value, as: [AnyObject].self) ?? [] : content(at: value, as: AnyObject.self).map { [$0] } ?? []
  }

  @inline(__always) private func link(valueAt value: UnsafeRawPointer, in instance: Instance) {
    guard kind == .toMany else {
      return instance.assignTarget(content(at: value, as: AnyObject.self).map { self.instance($0).resolved }, of: self)
    }
    let members: [AnyObject]? = content(at: value, as: [AnyObject].self)
    let isVerbatim: Bool = (members ?? []).withUnsafeBytes {
      instance.setMembers($0.assumingMemoryBound(to: Unmanaged<AnyObject>.self), of: self)
    }
    if isVerbatim { setContent(members ?? [], in: instance) } else { clear(in: instance) }
  }

  /// Keeps a to-many's array, if the field holds it, in step with its ``Members``.
  @inline(__always) final func appendToCache(_ object: AnyObject, in instance: Instance) {
    // An array that is only ever filled from the other side is not worth keeping twice.
    guard content(in: instance, as: [AnyObject].self)?.isEmpty == false else { return clear(in: instance) }
    editCache(in: instance, appending: object, removingAt: nil)
  }

  final func removeFromCache(at index: Int, in instance: Instance) {
    if isCached(in: instance) { editCache(in: instance, appending: nil, removingAt: index) }
  }

  /// Changing the array may allocate another, which has to be of the members' own class.
  fileprivate func editCache(in instance: Instance, appending object: AnyObject?, removingAt index: Int?) {}
}

/// The field holds the target once it is loaded. Until then the model's link word says which it is.
final class ToOne: RelationshipProperty, @unchecked Sendable {
  override func produceValue(in instance: Instance, into result: UnsafeMutableRawPointer) {
    let target: AnyObject? = instance.target(of: self)?.object
    if isOptional {
      result.initializeMemory(as: AnyObject?.self, to: target)
    } else {
      result.initializeMemory(as: AnyObject.self, to: target ?? destination.makePlaceholder(nil).object)
    }
  }
}

/// The model's ``Members`` say who belongs. The field holds the same as a typed array, so that reading it is free.
final class ToMany<Member: PersistentModel>: RelationshipProperty, @unchecked Sendable {
  fileprivate override func editCache(in instance: Instance, appending object: AnyObject?, removingAt index: Int?) {
    guard var members = takeContent(in: instance, as: [Member].self) else { return }
    if let object { members.append(unsafeDowncast(object, to: Member.self)) }
    if let index { members.remove(at: index) }
    setContent(members, in: instance)
  }

  override func produceValue(in instance: Instance, into result: UnsafeMutableRawPointer) {
    // An optional to-many is nil only until it is set, or has had a member or a context.
    let isNil: Bool = isOptional && instance.status == .unmanaged && instance.existingMembers(of: self) == nil
    let members: [Member]? = isNil ? nil : Array(unchecked: instance.members(of: self))
    if instance.status != .saved || instance.existingMembers(of: self)?.isLoaded == true {
      setContent(members, in: instance)
      instance.existingMembers(of: self)?.noteShown(length: members?.count ?? 0)
    }
    if isOptional {
      result.initializeMemory(as: [Member]?.self, to: members)
    } else {
      result.initializeMemory(as: [Member].self, to: members ?? [])
    }
  }
}
