/// What a store's layout has and a program's lacks.
extension Layout {
  /// Whether the entity's rows may have values or links in use that the program cannot see.
  func hidesParts(of entity: Int, from view: Layout) -> Bool {
    guard view.entity(ifAny: entity) != nil else { return true }
    let lineage: [Int] = self.entity(entity).lineage
    return catalog.entities.contains { owner in
      let isOwn: Bool = lineage.contains(owner.id)
      return owner.relationships.contains {
        !$0.isRetired && view.relationship(ifAny: $0.id) == nil
          && (isOwn || lineage.contains(destination(of: $0).definition.id))
      }
        || isOwn
          && owner.attributes.contains { stored in
            view.attribute(ifAny: stored.id)?.valueForm.lacksMembers(of: stored.valueForm) ?? !stored.isRetired
          }
    }
  }

  /// The tables with a unique key that the program does not declare under the same names.
  func tablesWithKeys(unknownTo view: Layout) -> Set<String> {
    let entities: [Catalog.Entity] = catalog.entities.filter { entity in
      let known: [Catalog.Index] = view.entity(ifAny: entity.id)?.definition.indexes.filter(\.isUnique) ?? []
      return entity.indexes.contains { key in key.isUnique && !known.contains { $0.paths == key.paths } }
    }
    return Set(entities.map(\.table))
  }
}
