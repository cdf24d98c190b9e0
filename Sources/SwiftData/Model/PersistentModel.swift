@_exported import Observation

/// A class whose instances a ``ModelContext`` keeps in a store. Adopt it with the ``Model()`` macro.
public protocol PersistentModel: AnyObject, Observable, Hashable, Identifiable, SendableMetatype {
  /// The class at the top of the model's hierarchy.
  associatedtype Root: PersistentModel = Self

  /// Creates a model with the values of `backingData`.
  init(backingData: any BackingData<Self>)
  /// A view of the model's stored properties. Setting it copies the values in.
  var persistentBackingData: any BackingData<Self> { get set }
  /// The model's stored properties, indexes and constraints.
  static var schemaMetadata: [Schema.PropertyMetadata] { get }

  init(_blank: _Blank)
  var _$state: _ModelState { get }
  static var _$declarations: [_Declaration] { get }
}

extension PersistentModel {
  /// Identifies the model's row. It is temporary until the first save.
  public var persistentModelID: PersistentIdentifier { Instance(self).identifier }

  /// The same as ``persistentModelID``, unless the class declares an `id` of its own.
  public var id: PersistentIdentifier { persistentModelID }

  /// The context that the model was inserted in or fetched from; nil once its deletion is saved.
  public var modelContext: ModelContext? { Instance(self).resolved.session?.queue.context }

  /// Whether the model has an insertion, an edit or a deletion that is not saved.
  public var hasChanges: Bool { Instance(self).resolved.isPending }

  /// Whether the next save deletes the model.
  public var isDeleted: Bool { Instance(self).resolved.isDeleted }

  /// Models are equal only if they are the same instance.
  public static func == (lhs: Self, rhs: Self) -> Bool { lhs === rhs }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(ObjectIdentifier(self))
  }

  public static var schemaMetadata: [Schema.PropertyMetadata] { ModelType.of(Self.self).schemaMetadata }
}

extension PersistentModel {
  /// The compiler shows the message to a class that adopts the protocol by hand.
  @available(*, unavailable, message: "mark the class @Model, and remove the members that the macro writes")
  public static var _$declarations: [_Declaration] { [] }
}

/// An array of models, or an optional one: the type of a to-many relationship.
public protocol RelationshipCollection {
  /// The class of the members.
  associatedtype PersistentElement: PersistentModel
}

extension Array: RelationshipCollection where Element: PersistentModel {
  public typealias PersistentElement = Element
}

extension Optional: RelationshipCollection where Wrapped: Sequence, Wrapped.Element: PersistentModel {
  public typealias PersistentElement = Wrapped.Element
}
