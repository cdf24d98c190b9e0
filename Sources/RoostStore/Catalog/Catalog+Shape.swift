extension Catalog {
  /// What a program declares, without numbers, storage, retired parts or the order of declaration.
  /// A store whose shape equals the program's needs no migration.
  package var shape: [Entity] { declaredParts.map { $0.shape(withForms: true) } }

  /// The shape without the forms of values, which is all that format 1 knew.
  package var outline: [Entity] { declaredParts.map { $0.shape(withForms: false) } }

  /// What is not retired, in the order of names.
  var declaredParts: [Entity] {
    entities.filter { !$0.isRetired }.sorted { $0.name < $1.name }.map { entity in
      var entity: Entity = entity
      entity.attributes = entity.attributes.filter { !$0.isRetired }.sorted { $0.name < $1.name }
      entity.relationships = entity.relationships.filter { !$0.isRetired }.sorted { $0.name < $1.name }
      return entity
    }
  }

  /// What the newest build declares.
  package var withoutRetiredParts: Catalog {
    var catalog = Catalog(version: version, entities: entities.filter { !$0.isRetired })
    for index in catalog.entities.indices {
      catalog.entities[index].attributes.removeAll(where: \.isRetired)
      catalog.entities[index].relationships.removeAll(where: \.isRetired)
      for place in catalog.entities[index].attributes.indices {
        catalog.entities[index].attributes[place].retiredColumns = []
      }
    }
    return catalog
  }

  /// The catalog as it was before anything was retired.
  package var withRetiredParts: Catalog {
    var catalog: Catalog = self
    for index in entities.indices {
      catalog.entities[index].isRetired = false
      for attribute in entities[index].attributes.indices {
        catalog.entities[index].attributes[attribute].isRetired = false
      }
      for relationship in entities[index].relationships.indices {
        catalog.entities[index].relationships[relationship].isRetired = false
      }
    }
    return catalog
  }

  /// Sentences that say how `other` differs from this catalog, by model and property.
  package func differences(from other: Catalog) -> [String] {
    let (mine, theirs): ([Entity], [Entity]) = ledger == nil ? (outline, other.outline) : (shape, other.shape)
    var lines: [String] = Self.differences(mine, theirs, name: \.name, prefix: "") { $0.parent == $1.parent }
    for entity in mine {
      guard let twin = theirs.first(where: { $0.name == entity.name }) else { continue }
      let prefix: String = entity.name + "."
      lines += Self.differences(entity.attributes, twin.attributes, name: \.name, prefix: prefix, agree: ==)
      lines += Self.differences(entity.relationships, twin.relationships, name: \.name, prefix: prefix, agree: ==)
      if entity.indexes != twin.indexes { lines.append("\(entity.name) has other indexes or unique constraints.") }
      if entity.searchPaths != twin.searchPaths { lines.append("\(entity.name) has another search index.") }
    }
    return lines
  }

  private static func differences<Part>(
    _ stored: [Part], _ declared: [Part], name: (Part) -> String, prefix: String, agree: (Part, Part) -> Bool
  ) -> [String] {
    let changed: [String] = stored.compactMap { part in
      guard let twin = declared.first(where: { name($0) == name(part) }) else {
        return "\(prefix)\(name(part)) is only in the store."
      }
      return agree(part, twin) ? nil : "\(prefix)\(name(part)) is declared differently."
    }
    let added: [Part] = declared.filter { part in !stored.contains { name($0) == name(part) } }
    return changed + added.map { "\(prefix)\(name($0)) is not in the store." }
  }
}

extension Catalog.Entity {
  fileprivate func shape(withForms: Bool) -> Catalog.Entity {
    var shape = Catalog.Entity(name: name, parent: parent)
    shape.attributes = attributes.map { $0.shape(withForm: withForms) }
    shape.relationships = relationships.map(\.shape)
    shape.searchPaths = searchPaths
    shape.indexes = indexes.sorted { ($0.label, $0.isUnique ? 1 : 0) < ($1.label, $1.isUnique ? 1 : 0) }
    return shape
  }
}

extension Catalog.Attribute {
  fileprivate func shape(withForm: Bool) -> Catalog.Attribute {
    var columns: [Catalog.Column] = columns.map { Catalog.Column($0.role, path: $0.path, type: $0.type) }
    if columns.count > 2 { columns.sort { $0.path.lexicographicallyPrecedes($1.path) } }
    var shape = Catalog.Attribute(name: name, isOptional: isOptional, columns: columns)
    shape.isExternal = isExternal
    shape.isPreserved = isPreserved
    if withForm { shape.form = form }
    return shape
  }
}

extension Catalog.Relationship {
  fileprivate var shape: Catalog.Relationship {
    var shape = Catalog.Relationship(
      name: name, destination: destination, inverse: inverse, isToMany: isToMany, isOptional: isOptional)
    shape.deleteRule = deleteRule
    shape.minimumCount = minimumCount
    shape.maximumCount = maximumCount
    return shape
  }
}
