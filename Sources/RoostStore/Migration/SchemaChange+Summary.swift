extension SchemaChange {
  /// One difference between the catalogs, for people.
  package struct Item {
    package let isAddition: Bool
    package let text: String

    fileprivate init(_ text: String, isAddition: Bool = false) {
      (self.text, self.isAddition) = (text, isAddition)
    }
  }

  package var summary: [Item] {
    let (before, after): (Layout, Layout) = (Layout(stored), Layout(catalog))
    let succeeded = Set<Int>(predecessors.values.joined())
    var items: [Item] = []
    for entity in catalog.entities where !entity.isRetired {
      guard let old = before.entity(ifAny: entity.id)?.definition, !old.isRetired else {
        items.append(Item("Add \(entity.name).", isAddition: true))
        continue
      }
      if old.name != entity.name { items.append(Item("Rename \(old.name) to \(entity.name).")) }
      if before.entity(old.id).lineage != after.entity(old.id).lineage {
        items.append(Item("Move \(entity.name) under \(entity.parent ?? "no class")."))
      }
      for attribute in entity.attributes where !attribute.isRetired {
        let former: Catalog.Attribute? = before.attribute(ifAny: attribute.id)
        let isSame: Bool = former.map { $0.isDeclaredLike(attribute, comparingForms: stored.ledger != nil) } ?? false
        items += describe(attribute, from: former, isSame: isSame, before: before, after: after)
        items += former.map { attribute.memberItems(since: $0, label: after.label(ofProperty: attribute.id)) } ?? []
      }
      for relationship in entity.relationships where !relationship.isRetired {
        let former: Catalog.Relationship? = before.relationship(ifAny: relationship.id)
        items += describe(
          relationship, from: former, isSame: former?.hasRules(of: relationship) == true, before: before, after: after)
      }
      items += entity.indexes.filter { !old.indexes.contains($0) }.map {
        Item("Add \($0.text(of: entity)).", isAddition: true)
      }
      items += old.indexes.filter { !entity.indexes.contains($0) }.map { Item("Remove \($0.text(of: old)).") }
      if entity.searchPaths != old.searchPaths {
        let verb: String = old.searchPaths == nil ? "Add" : entity.searchPaths == nil ? "Remove" : "Change"
        items.append(Item("\(verb) the search index of \(entity.name).", isAddition: old.searchPaths == nil))
      }
    }
    for entity in stored.entities where !entity.isRetired {
      func removal(of name: String, isRetired: Bool?) -> [Item] {
        isRetired == false ? [] : [Item("\(isRetired == nil ? "Drop" : "Retire") \(name).")]
      }
      let gone: [Item] = removal(of: entity.name, isRetired: after.entity(ifAny: entity.id)?.definition.isRetired)
      items += gone
      for property in entity.properties where gone.isEmpty && !property.isRetired && !succeeded.contains(property.id) {
        let isRetired: Bool? =
          after.attribute(ifAny: property.id)?.isRetired ?? after.relationship(ifAny: property.id)?.isRetired
        items += removal(of: "\(entity.name).\(property.name)", isRetired: isRetired)
      }
    }
    return items
  }

  private func describe<Property: CatalogProperty>(
    _ property: Property, from former: Property?, isSame: Bool, before: Layout, after: Layout
  ) -> [Item] {
    let label: String = after.label(ofProperty: property.id)
    if let sources = predecessors[property.id] {
      let names: String = sources.map(before.label).joined(separator: " and ")
      return [Item(names == label ? "Convert \(label) to its new type." : "Make \(names) into \(label).")]
    }
    guard let former, !former.isRetired else { return [Item("Add \(label).", isAddition: true)] }
    let hasMoved: Bool =
      before.owner(ofProperty: former.id).definition.id != after.owner(ofProperty: former.id).definition.id
    return
      (hasMoved || former.name != property.name
      ? [Item("Rename \(before.label(ofProperty: former.id)) to \(label).")] : [])
      + (isSame ? [] : [Item("Change the type or the rules of \(label).")])
  }
}

extension Catalog.Attribute {
  /// A struct's member that has another key is one that is retired and one that is new, which is easily overlooked.
  fileprivate func memberItems(since former: Catalog.Attribute, label: String) -> [SchemaChange.Item] {
    func names(in attribute: Catalog.Attribute, notIn other: Catalog.Attribute) -> [String] {
      attribute.columns.filter { !$0.path.isEmpty && other.columnIndex(at: $0.path) == nil }
        .map { ([label] + $0.path).joined(separator: ".") }
    }
    return names(in: self, notIn: former).map { SchemaChange.Item("Add \($0).", isAddition: true) }
      + names(in: former, notIn: self).map { SchemaChange.Item("Remove \($0).") }
  }

  fileprivate func isDeclaredLike(_ other: Catalog.Attribute, comparingForms: Bool) -> Bool {
    (isOptional, isExternal, isPreserved) == (other.isOptional, other.isExternal, other.isPreserved)
      && hasColumns(of: other) && (!comparingForms || form == other.form)
  }
}

extension Catalog.Relationship {
  fileprivate func hasRules(of other: Catalog.Relationship) -> Bool {
    (isOptional, deleteRule, minimumCount, maximumCount) == (
      other.isOptional, other.deleteRule, other.minimumCount, other.maximumCount
    )
  }
}

extension Catalog.Index {
  fileprivate func text(of entity: Catalog.Entity) -> String {
    "\(isUnique ? "a unique key" : "an index") on \(entity.name) (\(label))"
  }
}
