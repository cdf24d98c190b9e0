/// What can stop a program that fits a store's catalog, depending on the rows that other builds save.
struct Hazards {
  /// Rows that the program could not read.
  private struct Unreadable {
    let label: String
    let problem: String
    let rows: RowSet
    /// Set if only decoding tells.
    var attribute: (columns: [Catalog.Column], type: Migration.AttributeType?)?
  }

  let view: SchemaView
  let stored: Layout

  /// Each as a sentence, whether or not such rows exist yet.
  var descriptions: [String] {
    let shared: [Catalog.Entity] = stored.catalog.entities.filter { entity in
      stored.entity(entity.id).family.contains { view.layout.entity(ifAny: $0) != nil }
    }
    return unreadable(trustingDefaults: true).map { "\($0.label) may come to hold \($0.problem)." }
      + shared.flatMap(unmetNeeds).map {
        "\(stored.label(ofProperty: $0)) needs a value that the build cannot give, so its insertions would throw."
      }
      + shared.flatMap(\.attributes).filter {
        !$0.isOptional && view.layout.attribute(ifAny: $0.id)?.isOptional == true
      }
      .map { "\(stored.label(ofProperty: $0.id)) is required, so the build's saves of nil would throw." }
  }

  /// The properties that the program lacks, and without which a new row of the entity is refused.
  private func unmetNeeds(of entity: Catalog.Entity) -> [Int] {
    let unique: [String] = entity.indexes.filter { $0.isUnique && $0.paths.count == 1 }.map { $0.paths[0][0] }
    let attributes: [Catalog.Attribute] = entity.attributes.filter { attribute in
      guard !attribute.isRetired else { return false }
      guard let own = view.layout.attribute(ifAny: attribute.id) else {
        guard let initial = attribute.initialValue else { return !attribute.isOptional }
        return initial.kind == .constant && unique.contains(attribute.name)
      }
      return attribute.valueForm.needsMembersInCollections(unknownTo: own.valueForm)
    }
    let links: [Catalog.Relationship] = entity.relationships.filter {
      !$0.isRetired && view.layout.relationship(ifAny: $0.id) == nil
        && ($0.isRequiredToOne || ($0.hasCountBounds && !$0.allows(count: 0)))
    }
    return attributes.map(\.id) + links.map(\.id)
  }

  /// A sentence for each property that some row has a value of, or lacks one of, which the program cannot read.
  func findUnreadableRows(on channel: Channel) throws -> [String] {
    try unreadable(trustingDefaults: false).filter { hazard in
      guard let (columns, type) = hazard.attribute else {
        return try channel.exists(hazard.rows.keys(in: channel.dialect))
      }
      return try hazard.rows.contains(reading: columns, on: channel) { row in
        (try? [columns.gather(from: row, at: 0).map { try type?.recode($0) }]) == nil
      }
    }.map { "\($0.label) holds \($0.problem)." }
  }

  var mayFindRows: Bool { !unreadable(trustingDefaults: false).isEmpty }

  /// - Parameter trustingDefaults: Whether to leave out the retired attributes that every build gives a default.
  private func unreadable(trustingDefaults: Bool) -> [Unreadable] {
    var found: [Unreadable] = []
    for entity in view.layout.catalog.entities {
      lazy var rows: RowSet = stored.catalog.rows(
        of: view.layout.entity(entity.id).family.map { stored.entity($0).definition.name },
        in: stored.entity(entity.id).definition.table)
      let missing: String = "no value in rows that were saved without it"
      for own in entity.attributes {
        let (twin, label): (Catalog.Attribute, String) = (stored.attribute(own.id), "\(entity.name).\(own.name)")
        if !own.isOptional, twin.isOptional || (twin.isRetired && !(trustingDefaults && twin.initialValue != nil)) {
          found.append(Unreadable(label: label, problem: missing, rows: rows.narrowed(to: twin.isAbsent)))
        }
        if stored.catalog.ledger != nil, !own.valueForm.takes(twin.valueForm) {
          found.append(
            Unreadable(
              label: label, problem: "values that this build's type does not decode", rows: rows,
              attribute: (twin.columns + twin.retiredColumns, view.attributeType(entity.name, own.name))))
        }
      }
      for own in entity.relationships where own.isRequiredToOne {
        let twin: Catalog.Relationship = stored.relationship(own.id)
        guard twin.isOptional || twin.isRetired, twin.link.isInOwnersRow else { continue }
        found.append(
          Unreadable(
            label: "\(entity.name).\(own.name)", problem: missing,
            rows: rows.narrowed(to: "\(twin.link.member.quoted) IS NULL")))
      }
    }
    return found
  }
}

extension SchemaView {
  package func fits(_ catalog: Catalog) -> Bool { obstacles(in: Layout(catalog)).isEmpty }

  /// What keeps the program from using a store with this catalog, whatever its rows.
  package func obstacles(in stored: Layout) -> [String] { Compatibility(view: self, stored: stored).obstacles }

  /// What keeps the program from using a store as it is: in its catalog, or else in its rows.
  package func obstacles(in catalog: Catalog, of database: Database) throws -> [String] {
    let stored = Layout(catalog)
    let (obstacles, hazards): ([String], Hazards) = (
      Compatibility(view: self, stored: stored).obstacles, Hazards(view: self, stored: stored)
    )
    guard obstacles.isEmpty, hazards.mayFindRows else { return obstacles }
    return try database.withSnapshot { snapshot in
      guard snapshot.metadata.described == catalog else { throw StoreError.migratedMeanwhile(database.driver.location) }
      return try hazards.findUnreadableRows(on: snapshot.channel)
    }
  }
}
