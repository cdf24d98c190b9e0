/// A part of an entity: an attribute, a relationship, an index or a uniqueness constraint.
public protocol SchemaProperty: Codable, Hashable {
  /// The property's name in its model.
  var name: String { get set }
  /// The name that the property had in an earlier schema; empty if it was not renamed.
  var originalName: String { get set }
  /// The property's type, as declared.
  var valueType: any Any.Type { get set }
  /// Whether the property holds a value of its own.
  var isAttribute: Bool { get }
  /// Whether the property refers to other models.
  var isRelationship: Bool { get }
  /// Whether the property's value is left out of the store.
  var isTransient: Bool { get }
  /// Whether the property may be nil.
  var isOptional: Bool { get }
  /// Whether no two models may have the same value.
  var isUnique: Bool { get }
}

extension SchemaProperty {
  public var isAttribute: Bool { self is Schema.Attribute }
  public var isRelationship: Bool { self is Schema.Relationship }
  public var isTransient: Bool { false }
  public var isOptional: Bool { SchemaValueType(valueType).isOptional }
}

extension Schema {
  /// What `@Model` records about one property of a class.
  public struct PropertyMetadata {
    // Programs read these through `Mirror`, so their names and order are part of the API.
    let name: String
    let keypath: AnyKeyPath
    let defaultValue: Any?
    let metadata: (any SchemaProperty)?

    /// Describes a property, with the attribute, relationship or constraint that was declared for it, if any.
    public init(name: String, keypath: AnyKeyPath, defaultValue: Any? = nil, metadata: (any SchemaProperty)? = nil) {
      self.name = name
      self.keypath = keypath
      self.defaultValue = defaultValue
      self.metadata = metadata
    }
  }
}
