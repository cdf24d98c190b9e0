/// Judges, from the catalog alone, whether a program can read and save in a store that another build has shaped.
struct Compatibility {
  let view: SchemaView
  let stored: Layout

  private var own: Layout { view.layout }

  /// A sentence for each thing in the way, by the program's own names.
  var obstacles: [String] {
    let ledger: Ledger = stored.catalog.ledgerOrFirst
    guard ledger.shapes.contains(where: { ($0.outline, $0.numbers) == (view.anchor.outline, view.anchor.numbers) })
    else {
      return ["It does not remember the schema that this container opened, as after a restore from an earlier backup."]
    }
    guard ledger.stageCount <= view.anchor.stageCount else {
      return ["A custom stage has run since version \(view.anchor.version), and may have changed what values mean."]
    }
    return own.catalog.entities.flatMap { entity in
      if let obstacle = obstacle(to: entity) { return [obstacle] }
      return entity.attributes.compactMap { attribute in
        obstacle(to: attribute, of: entity).map { "\(entity.name).\(attribute.name) \($0)." }
      }
        + entity.relationships.compactMap { relationship in
          obstacle(to: relationship, of: entity).map { "\(entity.name).\(relationship.name) \($0)." }
        }
    }
  }

  private func obstacle(to entity: Catalog.Entity) -> String? {
    guard let twin = stored.entity(ifAny: entity.id) else { return "\(entity.name) \(absence(of: entity.id))." }
    guard own.entity(entity.id).lineage.allSatisfy(twin.lineage.contains), twin.definition.keyShifts == entity.keyShifts
    else { return "\(entity.name) has moved to another place among the classes." }
    return nil
  }

  private func obstacle(to attribute: Catalog.Attribute, of entity: Catalog.Entity) -> String? {
    guard let twin = stored.attribute(ifAny: attribute.id) else { return absence(of: attribute.id) }
    let isNeeded: Bool = !twin.isOptional || twin.initialValue != nil
    guard isInherited(attribute.id, by: entity), !isNeeded || !hasSpread(attribute.id, beyond: entity) else {
      return "has moved to another class"
    }
    // Format 1 has no forms, and may have laid a struct with its own coding out in another way.
    let hasForms: Bool = stored.catalog.ledger != nil
    guard twin.changedColumn(in: attribute) == nil || (!hasForms && twin.columns[0].role == .remainder),
      !hasForms || twin.valueForm.takesWhenFilled(attribute.valueForm)
    else { return "has another type in the store" }
    let isUnfilled: Bool = stored.catalog.ledger?.backlog?.defaults.contains(attribute.id) == true
    return isUnfilled ? "is new, and the opening that gives rows its default has not ended" : nil
  }

  private func obstacle(to relationship: Catalog.Relationship, of entity: Catalog.Entity) -> String? {
    guard let twin = stored.relationship(ifAny: relationship.id) else { return absence(of: relationship.id) }
    guard isInherited(relationship.id, by: entity), !twin.isRequiredToOne || !hasSpread(relationship.id, beyond: entity)
    else { return "has moved to another class" }
    guard let destination = stored.entity(ifAny: own.destination(of: relationship).definition.id) else {
      return "leads to a model that the store lacks"
    }
    guard twin.isToMany == relationship.isToMany, twin.link.isInOwnersRow == relationship.link.isInOwnersRow,
      destination.lineage.contains(stored.destination(of: twin).definition.id)
    else { return "has another type in the store" }
    let sharing: [String] = stored.opposites(of: twin).compactMap { own.relationship(ifAny: $0.id)?.name }
    let isOwnInverse: Bool = own.isOwnInverse(relationship)
    if let inverse = relationship.inverse, !isOwnInverse {
      return sharing == [inverse] ? nil : "no longer shares its links with its inverse, \(inverse)"
    }
    guard sharing.isEmpty, isOwnInverse == stored.isOwnInverse(twin), twin.isToMany || twin.link.isInOwnersRow else {
      return "has another inverse in the store"
    }
    return twin.hasFallenBehind == true ? "has not followed the changes to its former inverse" : nil
  }

  private func isInherited(_ property: Int, by entity: Catalog.Entity) -> Bool {
    stored.entity(entity.id).lineage.contains(stored.owner(ofProperty: property).definition.id)
  }

  /// Whether the store gives a property to more of the program's classes, whose new rows would then lack it.
  private func hasSpread(_ property: Int, beyond entity: Catalog.Entity) -> Bool {
    stored.owner(ofProperty: property).family.contains { own.entity(ifAny: $0)?.lineage.contains(entity.id) == false }
  }

  private func absence(of part: Int) -> String {
    part < 0 ? "is not in the store" : "has been dropped, or has another type in the store"
  }
}

extension Layout {
  /// An inverse of the same name may also be another class's.
  fileprivate func isOwnInverse(_ relationship: Catalog.Relationship) -> Bool {
    relationship.inverse == relationship.name
      && owner(ofProperty: relationship.id).root == destination(of: relationship).root
      && opposites(of: relationship).isEmpty
  }
}
