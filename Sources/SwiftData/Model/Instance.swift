import Observation
import RoostStore

/// A model as the runtime handles it, whatever its class.
struct Instance: Hashable {
  let object: AnyObject
  /// Points into `object`.
  let state: UnsafeMutablePointer<_ModelState>

  /// For a model that the runtime has met.
  @inline(__always) init(known object: AnyObject, stateOffset: Int) {
    self.object = object
    state = (Unmanaged.passUnretained(object).toOpaque() + stateOffset).assumingMemoryBound(to: _ModelState.self)
  }

  @inline(__always) init(_ object: AnyObject, type: UnsafeRawPointer?) {
    guard let type else {
      self.init(meeting: object)
      return
    }
    self.init(known: object, stateOffset: Unmanaged<ModelType>.fromOpaque(type)._withUnsafeGuaranteedRef(\.stateOffset))
  }

  init(_ model: some PersistentModel) {
    self.init(model, type: model._$state.type)
  }

  /// For any model of the hierarchy of `type`.
  @inline(__always) init(_ object: AnyObject, in type: ModelType) {
    self.init(known: object, stateOffset: type.stateOffset)
    if state.pointee.type == nil { self.init(meeting: object) }
  }

  /// A new model with empty fields, and without the defaults of its stored properties.
  @inline(__always)
  init(blank: _Blank, of swiftType: any PersistentModel.Type, typeAddress: UnsafeRawPointer, stateOffset: Int) {
    let thread: UnsafeMutablePointer<ThreadState> = ThreadState.current
    let wasLoading: Bool = thread.pointee.isLoading
    thread.pointee.isLoading = true
    self.init(known: swiftType.init(_blank: blank), stateOffset: stateOffset)
    thread.pointee.isLoading = wasLoading
    state.pointee.type = typeAddress
  }

  private init(meeting object: AnyObject) {
    let type: ModelType = ThreadState.current.pointee.modelType(of: Swift.type(of: object))
    if !type.hasKnownLayout { fatalError(LayoutCheck.fault(in: type.name)) }
    self.init(known: object, stateOffset: type.stateOffset)
    guard state.pointee.type == nil else { return }
    state.pointee.type = type.address
    // A model that was made during the loading of another, as the default of a `@Transient`, has skipped its defaults.
    for relationship in type.relationships where relationship.isFieldEmpty(in: self) {
      relationship.restoreDefault?(self)
    }
    // Defaults and early assignments in an initialiser go straight into the fields, with no inverse kept up.
    for relationship in type.relationships { relationship.adoptInitialValue(in: self) }
    for relationship in type.relationships { relationship.sharedInverse?.didSet(relationship, of: self, from: []) }
  }

  @inline(__always) var address: UnsafeMutableRawPointer { Unmanaged.passUnretained(object).toOpaque() }
  @inline(__always) var id: ObjectIdentifier { ObjectIdentifier(object) }

  @inline(__always) var type: ModelType {
    Unmanaged<ModelType>.fromOpaque(state.pointee.type.unsafelyUnwrapped).takeUnretainedValue()
  }

  var model: any PersistentModel { type.model(object) }

  @inline(__always) var session: Session? { state.pointee.standing.session }
  @inline(__always) var status: Standing.Status { state.pointee.standing.status }
  @inline(__always) var key: Key { state.pointee.standing.key }
  @inline(__always) var isDeleted: Bool { state.pointee.mark.isDeleted }
  @inline(__always) var isPending: Bool { state.pointee.mark.isPending }
  /// Whether a batch or another context has deleted its row.
  var isLostElsewhere: Bool { status == .removed && formerIdentity?.loss != .ownSave }
  /// Whether it has no row, or will have none after the next save.
  @inline(__always) var isGone: Bool { isDeleted || status == .removed }

  var extras: Extras {
    if let extras = state.pointee.extras { return extras }
    let extras = Extras()
    state.pointee.extras = extras
    return extras
  }

  /// The instance that answers for this one.
  @inline(__always) var resolved: Instance { status == .alias ? successor : self }

  private var successor: Instance {
    var current: Instance = self
    while current.status == .alias, let next = current.formerIdentity?.successor { current = next }
    return current
  }

  static func == (left: Instance, right: Instance) -> Bool { left.state == right.state }

  func hash(into hasher: inout Hasher) {
    hasher.combine(state)
  }

  // MARK: - Identity

  var identifier: PersistentIdentifier {
    if let permanentID { return permanentID }
    let identity: TemporaryIdentity = extras.temporaryIdentity ?? TemporaryIdentity(of: self)
    extras.temporaryIdentity = identity
    return PersistentIdentifier(.temporary(identity.uuid), entityName: type.name, storeIdentifier: nil)
  }

  var permanentID: PersistentIdentifier? {
    switch status {
    case .saved: session?.schema.binding(of: type)?.identifier(key: key)
    case .removed, .unmanaged, .inserted: formerIdentity?.identifier
    case .alias: resolved.identifier
    }
  }

  /// The ``rowKey`` or, while it has none, a negative number that no row and no other live model has.
  var lookupKey: Key { rowKey != 0 ? rowKey : -Key(Int(bitPattern: address)) }

  /// Called before each change to a property, by a setter or by inverse upkeep.
  @inline(__always) func willChange(_ property: Property) {
    announce(property)
    if let session {
      session.willChange(property, of: self)
    } else if status == .removed, let identity = formerIdentity, identity.loss == .conflicting {
      identity.failures?.block(by: SwiftDataError.editOfDeletedRow(self))
    }
  }

  // MARK: - Observation

  var registrar: ObservationRegistrar {
    let observers: Extras.Observers = extras.observers ?? Extras.Observers()
    extras.observers = observers
    return observers.registrar
  }

  @inline(__always) var isObserved: Bool { state.pointee.extras?.observers != nil }

  /// Tells observers of a change. While the session holds a lock they are told afterwards.
  @inline(__always) func announce(_ property: Property) {
    guard isObserved else { return }
    if let session { session.announcer.announce(property, of: self) } else { property.announce(in: self) }
  }
}
