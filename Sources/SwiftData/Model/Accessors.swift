// What the accessors that `@Model` writes call. `index` counts the stored properties that `M` itself declares.

@inlinable @inline(__always)
public func _get<M: PersistentModel, V>(_ model: M, _ index: Int, _ field: _Field<V>) -> V {
  let type: UnsafeRawPointer? = model._$state.type
  if let value = field.value, type != nil, !ObservationTracking.isActive { return value }
  return read(model, type, M.self, index)
}

@inlinable @inline(__always)
public func _set<M: PersistentModel, V>(_ model: M, _ index: Int, _ value: V) {
  write(model, model._$state.type, M.self, index, value)
}

public func _set<M: PersistentModel, V>(
  _ model: M, _ index: Int, _ value: V, willSet: (V) -> Void, didSet: (V) -> Void
) {
  let thread: UnsafeMutablePointer<ThreadState> = ThreadState.current
  let instance: Instance = Instance(model)
  let property: Property = instance.type.property(index, declaredBy: M.self)
  let entry: (object: ObjectIdentifier, property: Int) = (ObjectIdentifier(model), property.index)
  let isInitial: Bool = thread.pointee.isInitialAssignment
  thread.pointee.isInitialAssignment = false
  guard !isInitial, property.canBeRead(in: instance), !thread.pointee.runningObservers.contains(where: { $0 == entry })
  else { return instance.resolved.assign(value, to: property) }
  thread.pointee.runningObservers.append(entry)
  defer { thread.pointee.runningObservers.removeLast() }
  let old: V = instance.resolved.value(of: property)
  willSet(value)
  instance.resolved.assign(value, to: property)
  didSet(old)
}

/// Reads a value in order to change it in place. A to-many's array is moved out, so that changing it copies nothing.
public func _take<M: PersistentModel, V>(_ model: M, _ index: Int) -> V {
  let instance: Instance = Instance(model).resolved
  let property: Property = instance.type.property(index, declaredBy: M.self)
  if ObservationTracking.isActive { property.access(in: instance) }
  let value: V = instance.value(of: property)
  if property.kind == .toMany { instance.field(of: property, as: V.self).pointee = _Field() }
  return value
}

public func _initial<V>(_ value: V) -> V {
  ThreadState.current.pointee.isInitialAssignment = true
  return value
}

public func _consumeInitial() {
  ThreadState.current.pointee.isInitialAssignment = false
}

public func _didInitialize(_ model: some PersistentModel) {
  _ = Instance(model)
}

@usableFromInline
func read<V>(_ object: AnyObject, _ type: UnsafeRawPointer?, _ declarer: AnyClass, _ index: Int) -> V {
  let instance: Instance = Instance(object, type: type).resolved
  let property: Property = instance.type.property(index, declaredBy: declarer)
  if ObservationTracking.isActive { property.access(in: instance) }
  return instance.value(of: property)
}

@usableFromInline
func write<V>(_ object: AnyObject, _ type: UnsafeRawPointer?, _ declarer: AnyClass, _ index: Int, _ value: V) {
  let instance: Instance = Instance(object, type: type).resolved
  instance.assign(value, to: instance.type.property(index, declaredBy: declarer))
}

extension Instance {
  /// - Parameter V: Must be the property's type.
  @inline(__always) func field<V>(of property: Property, as type: V.Type) -> UnsafeMutablePointer<_Field<V>> {
    (address + property.offset).assumingMemoryBound(to: _Field<V>.self)
  }

  func value<V>(of property: Property) -> V {
    if let value = field(of: property, as: V.self).pointee.value { return value }
    return withUnsafeTemporaryAllocation(of: V.self, capacity: 1) { result in
      property.produceValue(in: self, into: UnsafeMutableRawPointer(result.baseAddress.unsafelyUnwrapped))
      return result.moveElement(from: 0)
    }
  }

  func assign<V>(_ value: V, to property: Property) {
    if property.kind == .variable, state.pointee.session == nil, state.pointee.extras == nil {
      field(of: property, as: V.self).pointee.value = value
    } else if property.isRelationship, let undo = session?.undo {
      undo.grouping { withUnsafePointer(to: value) { property.assign(valueAt: $0, in: self) } }
    } else {
      withUnsafePointer(to: value) { property.assign(valueAt: $0, in: self) }
    }
  }
}
