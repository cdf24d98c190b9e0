import Foundation
import RoostStore

/// Fills an empty database from one of Apple's files.
///
/// The rows first go into a store with just the file's models. Automatic migration then takes that to the program's,
/// so what is added, renamed, retired and refused is the same as for any store.
package struct AppleImport {
  /// For an attribute of an entity, the coding path of each struct member whose properties spell another path.
  package typealias CodingPaths = (_ entity: String, _ attribute: String) -> [[String]: [String]]

  let file: AppleFile
  let model: AppleModel
  let target: Migration.Target
  private let codingPaths: CodingPaths

  /// - Parameter foreign: The models of a container's other stores, for which Core Data makes empty tables too.
  package init(
    _ file: AppleFile, as target: Migration.Target, without foreign: Set<String>, codingPaths: @escaping CodingPaths
  ) throws {
    let whole: AppleModel = try file.model(expecting: target, codingPaths: codingPaths)
    let linked = Set<String>(
      whole.entities.filter { !foreign.contains($0.name) }.flatMap(\.relationships).map(\.declaration.destination))
    let tables: [String: [AppleModel.Entity]] = Dictionary(grouping: whole.entities, by: \.table)
    let idle: [String] = try tables.filter { table, entities in
      try entities.allSatisfy { foreign.contains($0.name) && !linked.contains($0.name) }
        && !file.exists("SELECT 1 FROM \(table.quoted)")
    }.map(\.key)
    let trimmed = AppleModel(entities: whole.entities.filter { !idle.contains($0.table) })
    let isClosed: Bool = trimmed.entities.flatMap(\.relationships).allSatisfy {
      trimmed.entity(named: $0.declaration.destination) != nil
    }
    self.file = file
    self.target = target
    self.codingPaths = codingPaths
    model = isClosed ? trimmed : whole
  }

  package func run(into database: Database) throws {
    let externalData = ExternalData(ofStoreAt: file.path)
    var readers: [String: [AttributeReader]] = [:]
    for entity in model.entities {
      readers[entity.name] = entity.attributes.map {
        AttributeReader($0, as: expectation(for: $0, of: entity), externalData: externalData)
      }
    }
    let migration = try Migration(database)
    defer { migration.rollBack() }
    let original = Migration.Target(catalog: catalog(readers)) { _, _ in nil }
    try migration.migrate(to: original, mode: .automatic)
    try migration.fill(as: original) { layout, transaction in
      try RowCopier(file: file, model: model, layout: layout, transaction: transaction).copy(by: readers)
      try LinkCopier(file: file, model: model, layout: layout, transaction: transaction).copy()
    }
    try migration.migrate(to: target, mode: .automatic)
    try migration.commit()
    // With the file's own identifier and keys, every temporary copy of it gives a model the same identifier.
    guard let identifier = file.identifier else { return }
    try database.withChannel {
      _ = try $0.execute(
        "UPDATE \(Names.metadata.quoted) SET \"value\" = ? WHERE \"name\" = 'identifier'",
        [.text(identifier.uuidString)])
    }
  }

  /// The file's models. Indexes and required links are left for migration, which checks them against the rows.
  private func catalog(_ readers: [String: [AttributeReader]]) -> Catalog {
    let entities: [Catalog.Entity] = model.entities.map { stored in
      var entity = Catalog.Entity(name: stored.name, parent: stored.parent)
      entity.attributes = readers[stored.name]?.map(\.attribute) ?? []
      entity.relationships = stored.relationships.map {
        var relationship: Catalog.Relationship = $0.declaration
        relationship.isOptional = true
        return relationship
      }
      return entity
    }
    return Catalog(version: target.catalog.version, entities: entities)
  }

  /// The declared attribute that migration will give the stored one's values to.
  func expectation(for stored: AppleModel.Attribute, of entity: AppleModel.Entity) -> Expectation? {
    let catalog: Catalog = target.catalog
    guard
      let own = catalog.entity(named: entity.name) ?? catalog.entities.first(where: { $0.originalName == entity.name })
    else { return nil }
    for owner in catalog.lineage(of: own.name).reversed() + catalog.family(of: own.name).dropFirst() {
      let renamed: Catalog.Attribute? = owner.attributes.first { declared in
        declared.originalName == stored.name && !entity.attributes.contains { $0.name == declared.name }
      }
      guard let declared = renamed ?? owner.attributes.first(where: { $0.name == stored.name }) else { continue }
      return Expectation(
        declared, type: target.attributeType(owner.name, declared.name),
        codingPaths: stored.kind == .structure ? codingPaths(owner.name, declared.name) : [:])
    }
    return nil
  }
}
