extension Catalog {
  /// What a program declares, without numbers, storage, retired parts or the order of declaration.
  /// A store whose shape equals the program's needs no migration.
  package var shape: [Entity] {
    entities.filter { !$0.isRetired }.map(\.shape).sorted { $0.name < $1.name }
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
    let (mine, theirs): ([Entity], [Entity]) = (shape, other.shape)
    var lines: [String] = Self.differences(mine, theirs, name: \.name, prefix: "") { $0.parent == $1.parent }
    for entity in mine {
      guard let twin = theirs.first(where: { $0.name == entity.name }) else { continue }
      let prefix: String = entity.name + "."
      lines += Self.differences(entity.attributes, twin.attributes, name: \.name, prefix: prefix, agree: ==)
      lines += Self.differences(entity.relationships, twin.relationships, name: \.name, prefix: prefix, agree: ==)
      if entity.indexes != twin.indexes { lines.append("\(entity.name) has other indexes or unique constraints.") }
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
  fileprivate var shape: Catalog.Entity {
    var shape = Catalog.Entity(name: name, parent: parent)
    shape.attributes = attributes.filter { !$0.isRetired }.map(\.shape).sorted { $0.name < $1.name }
    shape.relationships = relationships.filter { !$0.isRetired }.map(\.shape).sorted { $0.name < $1.name }
    shape.indexes = indexes.sorted { ($0.label, $0.isUnique ? 1 : 0) < ($1.label, $1.isUnique ? 1 : 0) }
    return shape
  }
}

extension Catalog.Attribute {
  fileprivate var shape: Catalog.Attribute {
    let columns: [Catalog.Column] = columns.map {
      Catalog.Column($0.role, path: $0.path, type: $0.type, isOptional: $0.isOptional)
    }
    var shape = Catalog.Attribute(name: name, isOptional: isOptional, columns: columns)
    shape.isExternal = isExternal
    shape.isPreserved = isPreserved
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

extension Catalog {
  /// This catalog with all that `declared` leaves out marked as retired, if `declared` asks for nothing else: that is,
  /// if its models can read the tables as they are.
  package func narrowed(to declared: Catalog) -> Catalog? {
    var narrowed: Catalog = self
    for (index, entity) in entities.enumerated() {
      let twin: Entity? = declared.entity(named: entity.name)
      narrowed.entities[index].isRetired = twin == nil
      narrowed.entities[index].indexes = twin?.indexes ?? []
      for (place, attribute) in entity.attributes.enumerated() where !attribute.isRetired {
        narrowed.entities[index].attributes[place].isRetired =
          twin?.attributes.contains { $0.name == attribute.name } != true
      }
      for (place, relationship) in entity.relationships.enumerated() where !relationship.isRetired {
        let kept: Relationship? = twin?.relationships.first { $0.name == relationship.name }
        narrowed.entities[index].relationships[place].isRetired = kept == nil
        if kept?.inverse == nil { narrowed.entities[index].relationships[place].inverse = nil }
      }
    }
    return narrowed.shape == declared.shape ? narrowed : nil
  }
}
