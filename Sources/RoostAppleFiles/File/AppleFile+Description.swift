import RoostStore

extension AppleFile {
  /// The file's schema, for a person to read.
  ///
  /// Tables and the columns of attributes have their names in the file. A struct has a column for each member, an
  /// archive or an enum without raw values has one of type `json`, and links are empty.
  package func catalog() throws -> Catalog {
    var catalog = Catalog(version: version ?? "", entities: [])
    func newID() -> Int {
      catalog.nextID += 1
      return catalog.nextID - 1
    }
    let entities: [Catalog.Entity] = try model().entities.map { stored in
      var entity = Catalog.Entity(name: stored.name, parent: stored.parent)
      (entity.id, entity.table, entity.indexes) = (newID(), stored.table, stored.indexes)
      entity.attributes = stored.attributes.map {
        var attribute = Catalog.Attribute(
          name: $0.name, isOptional: $0.isOptional, columns: $0.describedColumns())
        (attribute.id, attribute.isExternal, attribute.isPreserved) = (newID(), $0.isExternal, $0.isPreserved)
        return attribute
      }
      entity.relationships = stored.relationships.map {
        var relationship: Catalog.Relationship = $0.declaration
        relationship.id = newID()
        return relationship
      }
      return entity
    }
    catalog.entities = entities
    return catalog
  }

  /// By entity, the number of rows that are of just that class.
  package func rowCounts() throws -> [String: Int] {
    var counts: [String: Int] = [:]
    let model: AppleModel = try model()
    for entity in model.entities {
      if entity.parent == nil { try requireKnownClasses(under: entity, of: model) }
      let rows: String = "\(entity.table.quoted) WHERE \(AppleModel.discriminator) = \(entity.number)"
      counts[entity.name] = Int(try integer("SELECT count(*) FROM \(rows)") ?? 0)
    }
    return counts
  }
}
