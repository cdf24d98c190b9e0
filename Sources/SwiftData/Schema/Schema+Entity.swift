extension Schema {
  /// The description of one model class.
  public final class Entity: Codable, Hashable, CustomDebugStringConvertible, @unchecked Sendable {
    /// The name of the class, without its module or enclosing types.
    public var name: String
    /// The name of the entity that this one inherits from.
    public var superentityName: String?
    /// The entity that this one inherits from. The schema keeps it alive; its subentities do not.
    public weak var superentity: Entity?
    /// The entities that inherit directly from this one.
    public var subentities: Set<Entity> = []

    /// The properties that the class itself declares.
    public var storedProperties: [any SchemaProperty] = []
    /// The properties that its superclasses declare.
    public var inheritedProperties: [any SchemaProperty] = []
    /// The inherited properties, followed by the class's own.
    public var properties: [any SchemaProperty] { inheritedProperties + storedProperties }
    /// The class's own properties, keyed by name.
    public var storedPropertiesByName: [String: any SchemaProperty] = [:]
    /// The inherited properties, keyed by name.
    public var inheritedPropertiesByName: [String: any SchemaProperty] = [:]

    /// All attributes, inherited ones included.
    public var attributes: Set<Attribute> = []
    /// All attributes, keyed by name.
    public var attributesByName: [String: Attribute] = [:]
    /// All relationships, inherited ones included.
    public var relationships: Set<Relationship> = []
    /// All relationships, keyed by name.
    public var relationshipsByName: [String: Relationship] = [:]

    /// The names of the properties in each uniqueness constraint.
    public var uniquenessConstraints: [[String]] = []
    /// Each index as its kind followed by the names of its properties, as in `["binary", "title"]`.
    public var indices: [[String]] = []

    /// Nil for an entity that was built by hand or decoded.
    var modelType: (any PersistentModel.Type)?

    /// Creates an entity that has no properties.
    public init(_ name: String) {
      self.name = name
    }

    /// Creates an entity with the given properties.
    public convenience init(_ name: String, properties: any SchemaProperty...) {
      self.init(name)
      setProperties(stored: properties, inherited: [])
    }

    /// Creates an entity with the given properties, and makes the subentities inherit them.
    public convenience init(_ name: String, subentities: Entity..., properties: any SchemaProperty...) {
      self.init(name)
      self.subentities = Set(subentities)
      setProperties(stored: properties, inherited: [])
      adoptSubentities()
    }

    /// Replaces the properties and the collections derived from them, and adds a uniqueness constraint for each unique
    /// attribute or relationship that lacks one.
    func setProperties(stored: [any SchemaProperty], inherited: [any SchemaProperty]) {
      storedProperties = stored
      inheritedProperties = inherited
      storedPropertiesByName = Self.byName(stored)
      inheritedPropertiesByName = Self.byName(inherited)
      let all: [String: any SchemaProperty] = inheritedPropertiesByName.merging(storedPropertiesByName) { $1 }
      attributesByName = all.compactMapValues { $0 as? Attribute }
      relationshipsByName = all.compactMapValues { $0 as? Relationship }
      attributes = Set(attributesByName.values)
      relationships = Set(relationshipsByName.values)
      for property in properties where property.isUnique && (property.isAttribute || property.isRelationship) {
        if !uniquenessConstraints.contains([property.name]) { uniquenessConstraints.append([property.name]) }
      }
    }

    /// Points all descendants at their superentities, and hands down the properties that they inherit.
    func adoptSubentities() {
      for subentity in subentities {
        subentity.superentity = self
        subentity.superentityName = name
        subentity.setProperties(stored: subentity.storedProperties, inherited: properties)
        subentity.adoptSubentities()
      }
    }

    /// Indices and constraints may have no name.
    private static func byName(_ properties: [any SchemaProperty]) -> [String: any SchemaProperty] {
      Dictionary(properties.lazy.filter { !$0.name.isEmpty }.map { ($0.name, $0) }, uniquingKeysWith: { $1 })
    }

    public var debugDescription: String {
      var lines: [String] = ["Entity \(name)" + (superentityName.map { ": \($0)" } ?? "")]
      lines += storedProperties.filter { !($0 is any SchemaConstraint) }.map { String(reflecting: $0) }
      lines += uniquenessConstraints.map { "Unique \($0.joined(separator: ", "))" }
      lines += indices.map { "Index \($0.joined(separator: ", "))" }
      return lines.joined(separator: "\n  ")
    }

    /// Compares contents, whatever order the properties, constraints and indices were declared in.
    public static func == (lhs: Entity, rhs: Entity) -> Bool {
      lhs.name == rhs.name && lhs.superentityName == rhs.superentityName && lhs.subentities == rhs.subentities
        && lhs.attributesByName == rhs.attributesByName && lhs.relationshipsByName == rhs.relationshipsByName
        && Set(lhs.uniquenessConstraints) == Set(rhs.uniquenessConstraints) && Set(lhs.indices) == Set(rhs.indices)
    }

    /// Hashes the name alone, so that an entity's other details can change while it is in a set.
    public func hash(into hasher: inout Hasher) {
      hasher.combine(name)
    }

    private struct Record: Codable {
      let name: String
      let superentityName: String?
      let subentities: [Entity]
      let storedProperties: [SchemaCodedProperty]
      let inheritedProperties: [SchemaCodedProperty]
      let uniquenessConstraints: [[String]]
      let indices: [[String]]
    }

    public convenience init(from decoder: any Decoder) throws {
      let record = try Record(from: decoder)
      self.init(record.name)
      superentityName = record.superentityName
      subentities = Set(record.subentities)
      setProperties(
        stored: record.storedProperties.map(\.property), inherited: record.inheritedProperties.map(\.property))
      uniquenessConstraints = record.uniquenessConstraints
      indices = record.indices
      for subentity in subentities { subentity.superentity = self }
    }

    public func encode(to encoder: any Encoder) throws {
      try Record(
        name: name, superentityName: superentityName, subentities: subentities.sorted { $0.name < $1.name },
        storedProperties: storedProperties.compactMap(SchemaCodedProperty.init),
        inheritedProperties: inheritedProperties.compactMap(SchemaCodedProperty.init),
        uniquenessConstraints: uniquenessConstraints, indices: indices
      ).encode(to: encoder)
    }
  }
}
