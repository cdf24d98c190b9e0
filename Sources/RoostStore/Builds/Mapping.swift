/// Where the parts of one program's view are in the store as it is now.
///
/// The SQL engine works on ``layout``, which is the store's own catalog, so that every build obeys all of its rules.
/// The view decides only which rows a query sees and which cells they have.
package final class Mapping: Sendable {
  /// The store's catalog, in which all that the program declares counts as not retired, and has the stricter of both
  /// rules. An attribute's columns begin with the program's, in its order.
  package let layout: Layout
  let view: SchemaView
  /// That of the catalog which this was made for.
  package let fingerprint: UInt64
  let format: Int
  /// The attributes whose values the program and the store hold in different ways.
  let adapters: [Int: AttributeAdapter]
  /// The attributes whose values the program may read otherwise than SQL does, such as a case in an old spelling.
  let respelled: Set<Int>
  /// Nil if the program's change sets say all that the store needs.
  let completion: Completion?
  /// The entities whose rows may have values or links in use that the program cannot see.
  let partlyHidden: Set<Int>
  /// The tables with a unique key that the program does not check for itself.
  let tablesWithUnseenKeys: Set<String>
  /// Those that the store has, whatever the program declares.
  let searchIndexes: [TableIndex]
  private let stored: Layout
  /// The attributes whose derived columns are not yet filled.
  private let unfilled: [Int]
  private let hasMergedAttributes: Bool
  private let plans: Locked<[RowPlan.Shape: RowPlan]> = Locked([:])
  private let knownIndexes: Locked<[TableIndex]?> = Locked(nil)

  /// - Throws: ``StoreError/Kind/schemaChanged``, which names all that the program can no longer work with.
  init(_ view: SchemaView, to metadata: Metadata, at location: String) throws {
    let catalog: Catalog = metadata.described
    let stored = Layout(catalog)
    let obstacles: [String] = Compatibility(view: view, stored: stored).obstacles
    guard obstacles.isEmpty else {
      var error: StoreError = .outgrown(location, version: catalog.version, obstacles)
      if catalog.version.isVersion(before: view.anchor.version) {
        error.remedy = "That is earlier than this build's version. Open a new container, which migrates the store."
      }
      throw error
    }
    var merged: Catalog = catalog
    var (adapters, respelled): ([Int: AttributeAdapter], Set<Int>) = ([:], [])
    for (index, entity) in catalog.entities.enumerated() {
      if view.layout.entity(ifAny: entity.id) != nil { merged.entities[index].isRetired = false }
      for (place, attribute) in entity.attributes.enumerated() {
        guard let own = view.layout.attribute(ifAny: attribute.id) else { continue }
        let joined: Catalog.Attribute = attribute.joined(with: own)
        merged.entities[index].attributes[place] = joined
        adapters[own.id] = AttributeAdapter(own: own, stored: joined, label: view.layout.label(ofProperty: own.id))
        if attribute.hasOtherSpellings == true || view.mayRead(casesOf: attribute, as: own)
          || own.valueForm.mayJoinElements(of: attribute.storedForm)
        {
          respelled.insert(own.id)
        }
      }
      for (place, relationship) in entity.relationships.enumerated() {
        guard let own = view.layout.relationship(ifAny: relationship.id) else { continue }
        merged.entities[index].relationships[place] = relationship.joined(with: own)
      }
    }
    layout = Layout(merged)
    (self.view, self.adapters, self.respelled) = (view, adapters, respelled)
    (fingerprint, format) = (metadata.fingerprint, metadata.catalog.format)
    (self.stored, searchIndexes) = (stored, catalog.searchIndexes)
    unfilled = catalog.ledger?.backlog?.sortKeys ?? []
    completion = Completion(layout: layout, view: view.layout, adapters: adapters)
    partlyHidden = Set(merged.entities.map(\.id).filter { [layout] in layout.hidesParts(of: $0, from: view.layout) })
    tablesWithUnseenKeys = layout.tablesWithKeys(unknownTo: view.layout)
    hasMergedAttributes = merged.entities.contains { $0.attributes.contains { $0.formerIDs != nil } }
  }

  /// Whether another build has shaped the store since the program's.
  var isBehind: Bool { layout.catalog.ledger.map { $0.shapes.last != view.anchor } ?? false }

  /// Those that can serve a comparison or a sort. Opening a store does not need them.
  var indexes: [TableIndex] {
    knownIndexes.withLock { known in
      known = known ?? layout.catalog.tableIndexes.filter { $0.kind == .plain || $0.kind == .unique }
      return known ?? []
    }
  }

  /// The records, with each attribute that has since been merged into another under the number of that.
  func renumbering(_ records: [HistoryRecord]) -> [HistoryRecord] {
    guard hasMergedAttributes else { return records }
    var records: [HistoryRecord] = records
    for index in records.indices {
      for (place, group) in records[index].groups.enumerated() {
        let lineage: [Int] = layout.entity(ifAny: group.entity)?.lineage ?? []
        guard lineage.count > 1 else { continue }
        let attributes: [Catalog.Attribute] = lineage.flatMap { layout.entity($0).definition.attributes }
        records[index].groups[place].properties = group.properties.map { id in
          (attributes.first { $0.id == id } ?? attributes.first { $0.formerIDs?.contains(id) == true })?.id ?? id
        }
      }
    }
    return records
  }

  /// The entity and those of its subclasses that the program has.
  func family(of entity: Int) -> [Int] { view.layout.entity(entity).family }

  /// Whether the program takes every row of the entity's table for one of its family.
  func fillsTable(_ entity: Int) -> Bool {
    family(of: entity).count == layout.hierarchy(of: layout.entity(entity)).count
  }

  /// The program's own destination, which may be narrower than the store's.
  func destination(ofRelationship id: Int) -> Layout.Entity {
    layout.entity(view.layout.destination(of: view.layout.relationship(id)).definition.id)
  }

  /// The column that a term reads. Nil if a newer build has taken it away, or has not yet filled it.
  func storedColumn(of term: Term) -> Catalog.Column? {
    guard let id = term.reading?.attribute, adapters[id]?.hasOwnColumns != false else { return nil }
    let attribute: Catalog.Attribute = layout.attribute(id)
    switch term {
    case .column(_, _, let index): return attribute.columns[index]
    case .derived(let role, _, _, let index) where !unfilled.contains(id):
      return attribute.derivedColumn(role, of: attribute.columns[index])
    default: return nil
    }
  }

  func staleIndexes(ofAttribute id: Int) -> [TableIndex] {
    layout.attribute(id).staleIndexes(in: layout.owner(ofProperty: id).definition.table)
  }

  /// Nil unless the store has a filled index over just the strings that the program's entity declares.
  func searchIndex(of entity: Int) -> TableIndex? {
    let definition: Catalog.Entity = stored.entity(entity).definition
    let texts: Set<Catalog.SearchedText> = stored.catalog.searchedTexts(of: definition)
    guard texts == view.layout.catalog.searchedTexts(of: view.layout.entity(entity).definition),
      !texts.contains(where: { unfilled.contains($0.attribute) })
    else { return nil }
    return stored.catalog.searchIndex(of: definition)
  }

  func plan(for rows: RowChanges) -> RowPlan {
    let shape = RowPlan.Shape(kind: rows.kind, entity: rows.entity, properties: rows.properties)
    return plans.withLock { plans in
      if let known = plans[shape] { return known }
      if plans.count >= 1024 { plans.removeAll() }
      let made = RowPlan(shape, layout: layout, searchIndexes: searchIndexes)
      plans[shape] = made
      return made
    }
  }

  func counter(of entity: Int) -> Reservations.Counter {
    let stored: Layout.Entity = layout.entity(entity)
    return Reservations.Counter(id: stored.root, table: stored.definition.table)
  }
}

extension Catalog.Attribute {
  fileprivate func joined(with own: Catalog.Attribute) -> Catalog.Attribute {
    var joined: Catalog.Attribute = self
    joined.isOptional = isOptional || (isRetired && own.isOptional)
    joined.isRetired = false
    joined.isPreserved = own.isPreserved || (isPreserved && !isRetired)
    if let twins = twins(of: own.columns) { joined.columns = twins + columns.filter { !twins.contains($0) } }
    return joined
  }
}

extension Catalog.Relationship {
  fileprivate func joined(with own: Catalog.Relationship) -> Catalog.Relationship {
    var joined: Catalog.Relationship = self
    joined.isRetired = false
    joined.isOptional = own.isOptional && (isOptional || isRetired)
    if isRetired || own.deleteRule == .cascade || own.deleteRule == .deny { joined.deleteRule = own.deleteRule }
    joined.minimumCount = max(own.minimumCount, isRetired ? 0 : minimumCount)
    joined.maximumCount = [own.maximumCount, isRetired ? 0 : maximumCount].filter { $0 > 0 }.min() ?? 0
    return joined
  }
}

extension SchemaView {
  /// Whether the program's type may decode a case that a newer build has added, as one of its own.
  fileprivate func mayRead(casesOf stored: Catalog.Attribute, as own: Catalog.Attribute) -> Bool {
    guard let form = stored.form, own.valueForm.lacksCases(of: form) else { return false }
    guard case .cases(let known) = own.valueForm, case .cases(let all) = form,
      let type = attributeType(layout.owner(ofProperty: own.id).definition.name, own.name)
    else { return true }
    return Set(all).subtracting(known).contains { spelling in
      var json: String = spelling
      return (try? type.recode(json.withUTF8 { try CodedValue(json: $0) })) != nil
    }
  }
}

extension StoreError {
  package static func outgrown(_ location: String, version: String, _ obstacles: [String]) -> StoreError {
    StoreError(
      .schemaChanged,
      "\(location) has been migrated to another schema, at version \(version), which this build cannot work with.\n"
        + obstacles.map { "- \($0)\n" }.joined(),
      remedy:
        "Open a new container, with the models that the store now has. To go back to this build's models for good, "
        + "raise their version above \(version), with a stage that leads there if there is a plan.")
  }
}
