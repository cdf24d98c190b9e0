/// A catalog, indexed for the questions that queries and saves ask of it.
package final class Layout: Sendable {
  package struct Entity: Sendable {
    package let definition: Catalog.Entity
    /// The number of the root of its hierarchy, which also stands for its table.
    package let root: Int
    /// Its own number and its superclasses'.
    package let lineage: [Int]
    /// Its own number and those of its subclasses, without the retired.
    package let family: [Int]
    /// Whether its table has a column that tells the classes apart.
    package let hasDiscriminator: Bool
    /// Whether every row of its table belongs to its family.
    package let fillsTable: Bool
  }

  /// One column of a fetched row, after the key and the discriminator.
  package struct SelectedColumn: Sendable {
    package let property: Int
    /// Its place among an attribute's columns.
    let index: Int
    let type: ScalarType
  }

  package let catalog: Catalog
  private let entities: [Int: Entity]
  private let entityIDs: [String: Int]
  private let attributes: [Int: Catalog.Attribute]
  private let relationships: [Int: Catalog.Relationship]
  private let owners: [Int: Int]
  private let relationshipsByLink: [Catalog.Link: [Catalog.Relationship]]

  package init(_ catalog: Catalog) {
    var entities: [Int: Entity] = [:]
    var attributes: [Int: Catalog.Attribute] = [:]
    var relationships: [Int: Catalog.Relationship] = [:]
    var owners: [Int: Int] = [:]
    let parents = Set<String>(catalog.entities.compactMap(\.parent))
    for entity in catalog.entities {
      let isAlone: Bool = entity.parent == nil && !parents.contains(entity.name)
      let lineage: [Catalog.Entity] = isAlone ? [entity] : catalog.lineage(of: entity.name)
      let family: [Int] = (isAlone ? [entity] : catalog.family(of: entity.name)).filter { !$0.isRetired }.map(\.id)
      entities[entity.id] = Entity(
        definition: entity, root: lineage[0].id, lineage: lineage.map(\.id), family: family, hasDiscriminator: !isAlone,
        fillsTable: isAlone || family.count == catalog.family(of: lineage[0].name).count)
      for attribute in entity.attributes { (attributes[attribute.id], owners[attribute.id]) = (attribute, entity.id) }
      for relationship in entity.relationships {
        (relationships[relationship.id], owners[relationship.id]) = (relationship, entity.id)
      }
    }
    self.catalog = catalog
    self.entities = entities
    self.entityIDs = Dictionary(catalog.entities.map { ($0.name, $0.id) }) { first, _ in first }
    self.attributes = attributes
    self.relationships = relationships
    self.owners = owners
    relationshipsByLink = Dictionary(grouping: catalog.entities.flatMap(\.relationships), by: \.link)
  }

  package func entity(_ id: Int) -> Entity { Self.part(id, of: entities) }
  func tableName(of entity: Int) -> String { entities[entity]?.definition.table ?? "" }
  package func attribute(_ id: Int) -> Catalog.Attribute { Self.part(id, of: attributes) }
  package func relationship(_ id: Int) -> Catalog.Relationship { Self.part(id, of: relationships) }
  package func entity(ifAny id: Int) -> Entity? { entities[id] }
  package func attribute(ifAny id: Int) -> Catalog.Attribute? { attributes[id] }
  package func relationship(ifAny id: Int) -> Catalog.Relationship? { relationships[id] }
  func isRelationship(_ id: Int) -> Bool { relationships[id] != nil }
  package func owner(ofProperty id: Int) -> Entity { entity(Self.part(id, of: owners)) }
  package func entity(named name: String) -> Entity? { entityIDs[name].map(entity) }

  package func destination(of relationship: Catalog.Relationship) -> Entity {
    entity(entityIDs[relationship.destination] ?? 0)
  }

  /// The relationships, retired or not, that read the same links from the other end.
  func opposites(of relationship: Catalog.Relationship) -> [Catalog.Relationship] {
    relationshipsByLink[relationship.link.reversed] ?? []
  }

  /// How many values a property has in ``RowChanges``.
  func width(ofProperty id: Int) -> Int {
    attributes[id]?.columns.count ?? (relationship(id).link.isInOwnersRow ? 1 : 0)
  }

  /// "Book.author", for messages.
  package func label(ofProperty id: Int) -> String {
    "\(owner(ofProperty: id).definition.name).\(attributes[id]?.name ?? relationship(id).name)"
  }

  /// The entities, retired or not, that share a table with `entity`.
  package func hierarchy(of entity: Entity) -> [Catalog.Entity] {
    entity.hasDiscriminator ? catalog.family(of: self.entity(entity.root).definition.name) : [entity.definition]
  }

  /// What a fetch from the entity's table reads. It is the same for a whole hierarchy, so one row reader serves all.
  package func selectedColumns(of entity: Entity) -> [SelectedColumn] {
    var columns: [SelectedColumn] = []
    for member in hierarchy(of: entity) where !member.isRetired {
      for attribute in member.attributes where !attribute.isRetired && !attribute.isExternal {
        columns += attribute.columns.enumerated().map {
          SelectedColumn(property: attribute.id, index: $0, type: $1.type)
        }
      }
      for relationship in member.relationships where !relationship.isRetired && relationship.link.kind == .ownerColumn {
        columns.append(SelectedColumn(property: relationship.id, index: 0, type: .integer))
      }
    }
    return columns
  }

  private static func part<Part>(_ id: Int, of parts: [Int: Part]) -> Part {
    guard let part = parts[id] else { preconditionFailure("The catalog has no part numbered \(id).") }
    return part
  }
}
