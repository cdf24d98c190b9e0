/// What one program declares, with the numbers under which a store knows each part.
///
/// It lasts as long as the container, whatever other builds do to the store. Numbers survive a rename, so a ``Mapping``
/// can always tell where a part is now, or that it has gone.
package final class SchemaView: @unchecked Sendable {
  /// The program's own names, types and rules.
  package let layout: Layout
  /// A shape that the store had. A store that does not remember it may have given the numbers to other parts.
  let anchor: Ledger.Shape
  let attributeType: (_ entity: String, _ attribute: String) -> Migration.AttributeType?

  /// The view of a build that has given the store `shape`.
  package convenience init(_ program: Migration.Target, as shape: Ledger.Shape, in stored: Catalog) {
    self.init(program, numbers: shape.numbers(for: program.catalog), anchor: shape, in: stored)
  }

  /// The view of a program whose parts the store has under the same names, or had before their last rename.
  package convenience init(_ program: Migration.Target, byNamesIn stored: Catalog) {
    var named: [PropertyName: Int] = [:]
    var claimed: Set<Int> = []
    func claim(_ name: PropertyName, among parts: [some CatalogProperty]) {
      let free = parts.filter { !claimed.contains($0.id) }
      named[name] =
        (free.first { $0.name == name.property && !$0.isRetired } ?? free.last { $0.name == name.property }
        ?? free.last { $0.originalName == name.property })?.id
      if let id = named[name] { claimed.insert(id) }
    }
    for entity in program.catalog.entities {
      guard
        let twin = stored.entity(named: entity.name) ?? stored.entities.last(where: { $0.originalName == entity.name })
      else { continue }
      named[PropertyName(entity.name, "")] = twin.id
      let lineage: [Catalog.Entity] = twin.parent == nil ? [twin] : stored.lineage(of: twin.name).reversed()
      let (attributes, links) = (lineage.flatMap(\.attributes), lineage.flatMap(\.relationships))
      for attribute in entity.attributes { claim(PropertyName(entity.name, attribute.name), among: attributes) }
      for relationship in entity.relationships { claim(PropertyName(entity.name, relationship.name), among: links) }
    }
    let ledger: Ledger = stored.ledgerOrFirst
    var anchor: Ledger.Shape = ledger.shapes.last ?? Ledger.Shape(of: stored, version: "", stageCount: 0)
    anchor.stageCount = max(anchor.stageCount, ledger.stageCount)
    self.init(program, numbers: named, anchor: anchor, in: stored)
  }

  /// A part that the store lacks gets a number that no store has.
  private init(_ program: Migration.Target, numbers: [PropertyName: Int], anchor: Ledger.Shape, in stored: Catalog) {
    let parts = Layout(stored)
    var (catalog, lacking): (Catalog, Int) = (program.catalog, 0)
    func number(_ entity: String, _ property: String = "") -> Int {
      if let known = numbers[PropertyName(entity, property)] { return known }
      lacking -= 1
      return lacking
    }
    for (index, entity) in catalog.entities.enumerated() {
      var entity: Catalog.Entity = entity
      entity.id = number(entity.name)
      if let twin = parts.entity(ifAny: entity.id)?.definition { entity.takePlace(of: twin) }
      for place in entity.attributes.indices {
        entity.attributes[place].id = number(entity.name, entity.attributes[place].name)
        guard let twin = parts.attribute(ifAny: entity.attributes[place].id) else { continue }
        entity.attributes[place].columns =
          twin.twins(of: entity.attributes[place].columns) ?? entity.attributes[place].columns
        entity.attributes[place].derivedColumns = twin.derivedColumns
      }
      for place in entity.relationships.indices {
        entity.relationships[place].id = number(entity.name, entity.relationships[place].name)
        if let twin = parts.relationship(ifAny: entity.relationships[place].id) {
          entity.relationships[place].link = twin.link
        }
      }
      catalog.entities[index] = entity
    }
    layout = Layout(catalog)
    self.anchor = anchor
    attributeType = program.attributeType
  }
}

extension Catalog.Entity {
  fileprivate mutating func takePlace(of stored: Catalog.Entity) {
    (table, firstKey, keyShifts) = (stored.table, stored.firstKey, stored.keyShifts)
    formerNames = (stored.formerNames ?? []) + [stored.originalName, stored.name].compactMap { $0 }
  }

  /// The key that a row has now, given the name and the key in an identifier. Nil if it cannot be one of this entity's.
  package func key(identifiedAs name: String, _ key: Key) -> Key? {
    guard name == self.name || formerNames?.contains(name) == true, key >= firstKey ?? .min else { return nil }
    return keyShifts?.reduce(key) { $0 < $1 ? $0 + $1 : $0 } ?? key
  }
}
