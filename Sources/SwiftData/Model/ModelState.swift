import Observation
import RoostStore

/// What the runtime knows about one model. It lies inside the model, which saves an allocation for each.
public struct _ModelState {
  enum Status: UInt8 {
    /// In no context.
    case unmanaged
    case inserted
    case saved
    /// Its row has been deleted.
    case removed
    /// Merged into another instance by an upsert.
    case alias
  }

  /// Nil until the runtime first meets the model. Types are never freed.
  @usableFromInline var type: UnsafeRawPointer?
  var session: Session?
  var extras: Extras?
  /// Also set for an inserted model, while a save is writing it.
  var key: Key = 0
  /// See ``Instance/subscript(linkWord:)``. Further to-ones are in `extras`.
  var firstLinkWord: Int64 = 0
  var secondLinkWord: Int64 = 0
  var status: Status = .unmanaged
  var isDeleted: Bool = false
  /// Whether it is deleted only because a cascade reached it.
  var isCascaded: Bool = false
  /// Whether it is among its table's pending models.
  var isPending: Bool = false

  @inlinable public init() {}
}

/// The parts of a model's state that most models never need.
final class Extras {
  @exclusivity(unchecked) var registrar: ObservationRegistrar?
  /// The properties that have changed since the model was loaded or saved.
  @exclusivity(unchecked) var edits: Edits = []
  /// By ``RelationshipProperty/slot``.
  @exclusivity(unchecked) var members: [Members?] = []
  @exclusivity(unchecked) var linkWords: [Int64] = []
  @exclusivity(unchecked) var temporaryIdentity: TemporaryIdentity?
  @exclusivity(unchecked) var afterlife: Afterlife?
}

/// What is left of a model that no longer stands for a row.
final class Afterlife {
  let identifier: PersistentIdentifier?
  /// The instance that an upsert merged it into.
  let successor: Instance?

  init(identifier: PersistentIdentifier? = nil, successor: Instance? = nil) {
    self.identifier = identifier
    self.successor = successor
  }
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
