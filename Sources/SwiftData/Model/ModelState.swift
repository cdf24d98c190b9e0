import Observation
import RoostStore

/// What the runtime knows about one model. It lies inside the model, which saves an allocation for each.
public struct _ModelState {
  /// Nil until the runtime first meets the model. Types are never freed.
  @usableFromInline var type: UnsafeRawPointer?
  var extras: Extras?
  /// See ``Instance/subscript(linkWord:)``. Further to-ones are in `extras`.
  var firstLinkWord: Int64 = 0
  var secondLinkWord: Int64 = 0
  var standing: Standing = Standing()
  var mark: PendingMark = PendingMark()
  /// The reasons for which getters tell the runtime of each read, as bits, so that they test one byte.
  @usableFromInline var readAlerts: UInt8 = 0
  /// Zero unless it was loaded after its context had gone. Then it rises along each chain of links that are kept.
  var chainLength: UInt8 = 0

  /// Whether a getter may take a loaded value without calling the runtime.
  @inlinable @inline(__always) var allowsPlainReads: Bool { type != nil && readAlerts == 0 }

  /// See ``RemoteChanges``.
  @inline(__always) var hasUnseenChanges: Bool {
    get { readAlerts & 1 != 0 }
    set { readAlerts = newValue ? readAlerts | 1 : readAlerts & ~1 }
  }

  /// See ``ModelWatch``.
  @inline(__always) var isWatched: Bool {
    get { readAlerts & 2 != 0 }
    set { readAlerts = newValue ? readAlerts | 2 : readAlerts & ~2 }
  }

  @inlinable public init() {}
}

/// The parts of a model's state that most models never need.
final class Extras {
  /// A registrar's size is known only at run time. Held directly, it would slow the making and freeing of all extras.
  final class Observers {
    let registrar: ObservationRegistrar = ObservationRegistrar()
  }

  @exclusivity(unchecked) var observers: Observers?
  /// The properties that have changed since the model was loaded or saved.
  @exclusivity(unchecked) var edits: Edits = []
  /// By ``RelationshipProperty/slot``.
  @exclusivity(unchecked) var members: [Members?] = []
  @exclusivity(unchecked) var linkWords: [Int64] = []
  @exclusivity(unchecked) var temporaryIdentity: TemporaryIdentity?
  @exclusivity(unchecked) var formerIdentity: FormerIdentity?
  @exclusivity(unchecked) var remoteChanges: RemoteChanges = RemoteChanges()
  @exclusivity(unchecked) var watch: ModelWatch?
}

/// The storage of one property. It is empty where the value is not loaded, or not yet set.
public struct _Field<V> {
  @usableFromInline var value: V?

  @inlinable public init() {}

  @inlinable public init(_ value: V) {
    self.value = value
  }

  /// A default such as `UUID()` costs more than reading a row, so it is not evaluated for a model being loaded.
  @inlinable public init(default value: @autoclosure () -> V) {
    if !ThreadState.isLoading { self.value = value() }
  }
}

/// Selects the initialiser that makes a model for the runtime to fill, and supplies its `let` properties.
public struct _Blank {
  private let supply: ((Property) -> Any?)?

  init(supply: ((Property) -> Any?)?) {
    self.supply = supply
  }

  static var placeholders: _Blank { _Blank(supply: nil) }

  public func constant<M: PersistentModel, V>(_ type: M.Type, _ index: Int) -> V {
    let modelType: ModelType = ModelType.of(type)
    let property: Property = modelType.properties[modelType.inheritedCount + index]
    if let supplied = supply?(property), let value = supplied as? V { return value }
    return property.placeholder()
  }
}
