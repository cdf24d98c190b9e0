/// A case of an enum that a program stores as another number than the store has for it. That happens by itself when a case
/// is put before others whose numbers are not written out, and stored values would then read as other cases.
package struct Renumbering {
  /// Says what has changed.
  package let description: String
  private let rows: RowSet

  package static func all(in declared: Catalog, against stored: Catalog) -> [Renumbering] {
    declared.entities.flatMap { entity in
      entity.attributes.filter { $0.caseNumbers != nil }.flatMap { attribute -> [Renumbering] in
        guard let owner = stored.entity(named: entity.name) ?? entity.originalName.flatMap(stored.entity(named:)),
          let former = owner.attribute(named: attribute.name) ?? attribute.originalName.flatMap(owner.attribute(named:))
        else { return [] }
        return (former.caseNumbers ?? [:]).sorted { $0.key < $1.key }.compactMap { name, old in
          guard let new = attribute.caseNumbers?[name], new != old else { return nil }
          let isWhole: Bool = former.columns[0].role == .value && former.columns[0].type == .integer
          return Renumbering(
            description: "In \(entity.name).\(attribute.name), \(name) is stored as \(old) and declared as \(new).",
            rows: RowSet(
              table: owner.table,
              condition: isWhole ? "\(former.columns[0].name.quoted) = \(old)" : "NOT (\(former.isAbsent))"))
        }
      }
    }
  }

  /// Whether some row may hold the case.
  package func affectsRows(in database: Database) throws -> Bool {
    try database.withChannel { try !$0.integers(rows.keys(in: $0.dialect) + " LIMIT 1").isEmpty }
  }
}

extension Catalog.Entity {
  /// One that is in use comes before a retired one of the same name.
  fileprivate func attribute(named name: String) -> Catalog.Attribute? {
    attributes.first { $0.name == name && !$0.isRetired } ?? attributes.last { $0.name == name }
  }
}
