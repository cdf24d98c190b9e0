import Observation
import RoostStore

/// A stored property of a model class. Subclasses, generic over its type, read and write its field.
class Property: @unchecked Sendable {
  enum Kind {
    case variable, constant, toOne, toMany
  }

  /// Where a declaration stands in its class.
  struct Place {
    let owner: ModelType
    let name: String
    let index: Int
    let offset: Int
    /// Whether the field is the user's own `let`, and not a ``_Field``.
    let isConstant: Bool
  }

  /// The class that declares it.
  unowned(unsafe) let owner: ModelType
  let name: String
  /// Its place among the properties of any class that has it, superclasses' first.
  let index: Int
  let offset: Int
  /// The type that the field at `offset` must have.
  let fieldType: Any.Type
  let kind: Kind
  let isOptional: Bool
  let keyPath: AnyKeyPath
  /// The arguments of `@Attribute` or `@Relationship`.
  let options: (any SchemaProperty)?
  /// Puts a relationship's default into its field, if that is empty.
  private(set) final var restoreDefault: ((Instance) -> Void)?
  private let observe: (ObservationRegistrar, AnyObject, _ isChange: Bool) -> Void

  init<M: PersistentModel, V>(
    _ place: Place, _ keyPath: KeyPath<M, V>, _ options: (any SchemaProperty)?, kind: Kind, isOptional: Bool
  ) {
    (owner, name, index, offset) = (place.owner, place.name, place.index, place.offset)
    fieldType = place.isConstant ? V.self : _Field<V>.self
    self.kind = kind
    self.isOptional = isOptional
    self.keyPath = keyPath
    self.options = options
    observe = { registrar, object, isChange in
      let model: M = unsafeDowncast(object, to: M.self)
      if isChange {
        registrar.withMutation(of: model, keyPath: keyPath) {}
      } else {
        registrar.access(model, keyPath: keyPath)
      }
    }
  }

  /// "Book.title", for messages.
  final var label: String { "\(owner.name).\(name)" }
  final var valueType: Any.Type { type(of: keyPath).valueType }
  final var originalName: String? { options.flatMap { $0.originalName.isEmpty ? nil : $0.originalName } }
  final var isRelationship: Bool { kind == .toOne || kind == .toMany }

  /// - Parameter V: Must be the property's type.
  final func defaulting<V>(to makeDefault: (() -> V)?) -> Property {
    guard let makeDefault else { return self }
    restoreDefault = { [offset] instance in
      let field: UnsafeMutablePointer<_Field<V>> = (instance.address + offset).assumingMemoryBound(to: _Field<V>.self)
      if field.pointee.value == nil { field.pointee = _Field(makeDefault()) }
    }
    return self
  }

  final func access(in instance: Instance) {
    observe(instance.registrar, instance.object, false)
  }

  final func announce(in instance: Instance) {
    observe(instance.registrar, instance.object, true)
  }

  /// Some value of the property's type, for a model that has none and must not trap when read.
  final func placeholder<V>() -> V {
    guard let value = Placeholder.makeAtAnyRisk(V.self) else {
      preconditionFailure("\(label) has no value, and none can be made up for its type: give it a default.")
    }
    return value
  }

  // MARK: - For subclasses

  /// Initialises `result` with the value of a property whose field is empty.
  func produceValue(in instance: Instance, into result: UnsafeMutableRawPointer) {
    preconditionFailure("A subclass of Property reads its field.")
  }

  /// What the setter does. `value` points to the property's type.
  func assign(valueAt value: UnsafeRawPointer, in instance: Instance) {
    preconditionFailure("A subclass of Property writes its field.")
  }

  /// What an attribute's field holds, without loading it.
  func value(in instance: Instance) -> Any? { nil }

  /// Loads or defaults an empty attribute. False if it was never set, or cannot be loaded, which is reported.
  func canBeRead(in instance: Instance) -> Bool { true }

  func copy(from source: Instance, to destination: Instance) {
    preconditionFailure("A subclass of Property copies its field.")
  }

  /// Empties the field, unless it is a `let`.
  func clear(in instance: Instance) {
    preconditionFailure("A subclass of Property empties its field.")
  }
}
