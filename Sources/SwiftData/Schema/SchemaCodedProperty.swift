/// An attribute or a relationship, tagged with its class so that a mixed list can be decoded.
enum SchemaCodedProperty: Codable {
  case attribute(value: Schema.Attribute)
  case composite(value: Schema.CompositeAttribute)
  case relationship(value: Schema.Relationship)

  /// Nil for an index or a constraint, which an entity codes by name.
  init?(_ property: any SchemaProperty) {
    switch property {
    case let composite as Schema.CompositeAttribute: self = .composite(value: composite)
    case let attribute as Schema.Attribute: self = .attribute(value: attribute)
    case let relationship as Schema.Relationship: self = .relationship(value: relationship)
    default: return nil
    }
  }

  var property: any SchemaProperty {
    switch self {
    case .attribute(let value): value
    case .composite(let value): value
    case .relationship(let value): value
    }
  }
}
