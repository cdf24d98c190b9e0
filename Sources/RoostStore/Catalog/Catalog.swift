import Foundation

/// A schema as plain data. A store keeps its own, so that it can be migrated and read without the program's classes.
///
/// A program declares a catalog with names and types alone. Migration gives each part its number and its place in
/// the tables.
package struct Catalog: Codable, Equatable, Sendable {
  /// The schema's version identifier, such as "1.0.0".
  package var version: String
  /// Whether the models have left the shape of `version` without passing a stage, as those beyond a plan do.
  package var hasDeparted: Bool = false
  /// Superclasses come before their subclasses.
  package var entities: [Entity]
  /// The next number for an entity or a property. History refers to these numbers, so none is used twice.
  package var nextID: Int = 1
  /// Nil in a store of format 1, and in what a program declares.
  package var ledger: Ledger?

  package init(version: String, entities: [Entity]) {
    self.version = version
    self.entities = entities
  }

  /// The store format that a stored catalog needs.
  package var format: Int { ledger == nil ? 1 : 2 }

  /// Whether this catalog's version is below the other's.
  package func precedes(_ other: Catalog) -> Bool { version.isVersion(before: other.version) }

  package func entity(named name: String) -> Entity? {
    entities.first { $0.name == name }
  }

  /// The entity and its superclasses, root first.
  package func lineage(of name: String) -> [Entity] {
    var lineage: [Entity] = []
    var next: Entity? = entity(named: name)
    while let current = next, lineage.count < entities.count {
      lineage.insert(current, at: 0)
      next = current.parent.flatMap(entity(named:))
    }
    return lineage
  }

  /// The entity and its subclasses, to any depth.
  package func family(of name: String) -> [Entity] {
    var names: Set<String> = [name]
    return entities.filter { entity in
      if let parent = entity.parent, names.contains(parent) { names.insert(entity.name) }
      return names.contains(entity.name)
    }
  }

  /// The relationship that leads back along `relationship`.
  package func inverse(of relationship: Relationship) -> Relationship? {
    guard let name = relationship.inverse else { return nil }
    return lineage(of: relationship.destination).reversed().flatMap(\.relationships).first {
      $0.name == name && $0.isRetired == relationship.isRetired
    }
  }
}

extension Catalog {
  package struct Entity: Codable, Equatable, Sendable {
    package var id: Int = 0
    package var name: String
    /// Stays in the stored catalog, so that an older program finds what was renamed; so does a property's.
    package var originalName: String?
    package var parent: String?
    /// Shared by a whole class hierarchy.
    package var table: String = ""
    /// Not declared by the newest build. Its data is kept.
    package var isRetired: Bool = false
    /// Its own, without its superclasses'; the same goes for relationships and indexes.
    package var attributes: [Attribute] = []
    package var relationships: [Relationship] = []
    package var indexes: [Index] = []
    /// The strings that its search index covers, as an ``Index`` names them. Nil if it declares none.
    package var searchPaths: [[String]]?
    /// The names that its rows' identifiers may still have.
    package var formerNames: [String]?
    /// An identifier with a lower key is of an earlier entity of this name.
    package var firstKey: Key?
    /// Each time that its rows have moved into another table, what was added to their keys. All keys were lower.
    package var keyShifts: [Key]?

    package init(name: String, originalName: String? = nil, parent: String? = nil) {
      self.name = name
      self.originalName = originalName
      self.parent = parent
    }
  }

  package struct Index: Codable, Hashable, Sendable {
    /// Each is a property's name, followed by coding keys where it is a member of a struct.
    package var paths: [[String]]
    package var isUnique: Bool

    package init(paths: [[String]], isUnique: Bool) {
      self.paths = paths
      self.isUnique = isUnique
    }

    package var label: String { paths.map { $0.joined(separator: ".") }.joined(separator: ", ") }
  }
}
