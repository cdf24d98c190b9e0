/// Checks the minimum and maximum counts of the to-manys that a save touched, once all of it is written.
struct CountCheck {
  let channel: Channel
  let layout: Layout

  func check(_ groups: [ChangeGroup]) throws {
    for group in groups where group.kind != .delete {
      for id in layout.entity(group.entity).lineage {
        for relationship in layout.entity(id).definition.relationships
        where relationship.hasCountBounds && !relationship.isRetired
          && (group.kind == .insert || group.properties.contains(relationship.id))
        {
          try check(relationship, owners: group)
        }
      }
    }
  }

  func counts(of relationship: Catalog.Relationship, owners: [Key]) throws -> [(owner: Key, count: Int)] {
    let link: Catalog.Link = relationship.link
    let destination: Layout.Entity = layout.destination(of: relationship)
    // A to-one may belong to more classes than its inverse holds.
    let classes: String = destination.family.map { layout.entity($0).definition.name.literal }.joined(separator: ", ")
    let filter: String =
      link.kind == .memberColumn && !destination.fillsTable ? " AND l.\(Names.entity.quoted) IN (\(classes))" : ""
    let sql: String = """
      SELECT o.\(Names.key.quoted), (SELECT count(l.\(link.member.quoted)) FROM \(channel.table(link.table)) l \
      WHERE l.\(link.owner.quoted) = o.\(Names.key.quoted)\(filter)) \
      FROM \(channel.table(layout.owner(ofProperty: relationship.id).definition.table)) o \
      WHERE o.\(Names.key.quoted) IN (\(channel.keys(at: 0)))
      """
    var counts: [(owner: Key, count: Int)] = []
    try channel.select(sql, [Value(keys: owners)], as: [.integer, .integer]) { row in
      if let key = row[0].integer, let count = row[1].integer { counts.append((key, Int(count))) }
    }
    return counts
  }

  private func check(_ relationship: Catalog.Relationship, owners: ChangeGroup) throws {
    let faulty: [RowID] = try counts(of: relationship, owners: owners.keys)
      .filter { !relationship.allows(count: $0.count) }.map { RowID(entity: owners.entity, key: $0.owner) }
    guard !faulty.isEmpty else { return }
    let bounds: [String] = [("at least", relationship.minimumCount), ("at most", relationship.maximumCount)]
      .filter { $0.1 > 0 }.map { "\($0.0) \($0.1)" }
    throw StoreError(
      .ruleViolated,
      "\(layout.label(ofProperty: relationship.id)) must have \(bounds.joined(separator: " and ")) members.",
      remedy: "Add or remove members and save again, or roll back.", rows: faulty)
  }
}

extension Catalog.Relationship {
  /// An optional to-many may be empty whatever its minimum, as on Apple's systems.
  package func allows(count: Int) -> Bool {
    (count >= minimumCount || (count == 0 && isOptional)) && (maximumCount <= 0 || count <= maximumCount)
  }
}
