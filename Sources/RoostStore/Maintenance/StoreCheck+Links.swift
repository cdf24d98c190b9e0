extension StoreCheck {
  func find(_ kind: Fault.Kind, _ message: String, in stored: StoredLink, where condition: String) throws {
    try find(kind, message, in: stored.link.table, isJoinTable: stored.link.kind == .joinTable, where: condition)
  }

  func checkTargets(of stored: StoredLink) throws {
    let link: Catalog.Link = stored.link
    let isMissing: String = "NOT \(exists(link.member, in: stored.memberTable, among: members(of: stored)))"
    try find(
      .danglingLink, "\(stored.label) leads to a row that is missing, or of another class.", in: stored,
      where: "\(isPair(in: stored)) AND \(isMissing)")
    guard link.kind == .joinTable else { return }
    try find(
      .danglingLink, "\(stored.label) has links from a row that is missing.", in: stored,
      where: "NOT \(exists(link.owner, in: stored.ownerTable, among: nil))")
  }

  /// Two relationships that share a place cannot disagree, unless a to-one finds several rows there, or one that is
  /// its own inverse lacks the pair the other way round.
  func checkInverses(of stored: StoredLink) throws {
    let (table, owner, member): (String, String, String) = (
      snapshot.channel.table(stored.link.table), stored.link.owner.quoted, stored.link.member.quoted
    )
    for end in stored.backward where !end.isRetired && !end.relationship.isToMany {
      let classes: [Catalog.Entity] = living(in: end.relationship.destination)
      try find(
        .brokenInverse, "\(end.label) is a to-one, and several rows lead back to one \(end.entity.name).", in: stored,
        where: """
          \(catalog.condition(forRowsOf: classes, as: "r")) AND r.\(member) IN (SELECT b.\(member) FROM \(table) b \
          WHERE \(catalog.condition(forRowsOf: classes, as: "b")) GROUP BY b.\(member) HAVING count(*) > 1)
          """)
    }
    for end in stored.forward where !end.isRetired && catalog.inverse(of: end.relationship)?.id == end.relationship.id {
      let classes: [Catalog.Entity] = living(in: end.relationship.destination)
      let ends: [String] = [stored.link.owner, stored.link.member].map {
        exists($0, in: stored.memberTable, among: classes)
      }
      try find(
        .brokenInverse, "\(end.label) is its own inverse, and a target does not lead back.", in: stored,
        where: """
          \(ends.joined(separator: " AND ")) AND NOT EXISTS \
          (SELECT 1 FROM \(table) b WHERE b.\(owner) = r.\(member) AND b.\(member) = r.\(owner))
          """)
    }
  }

  func checkCounts(withBounds: Bool = true) throws {
    for entity in catalog.entities where !entity.isRetired {
      for relationship in entity.relationships where !relationship.isRetired && (withBounds || !relationship.isToMany) {
        guard let (problem, test) = countTest(of: relationship) else { continue }
        try find(
          .count, "\(entity.name).\(relationship.name) \(problem).", in: entity.table,
          where: "\(catalog.condition(forRowsOf: living(in: entity.name), as: "r")) AND (\(test))")
      }
    }
  }

  private func countTest(of relationship: Catalog.Relationship) -> (problem: String, test: String)? {
    guard relationship.isRequiredToOne || relationship.hasCountBounds else { return nil }
    let link: Catalog.Link = relationship.link
    // A to-one may belong to more classes than its inverse holds.
    let isMember: String =
      link.kind == .memberColumn
      ? catalog.condition(forRowsOf: living(in: relationship.destination), as: "l")
      : "l.\(link.member.quoted) IS NOT NULL"
    let count: String = """
      (SELECT count(*) FROM \(snapshot.channel.table(link.table)) l WHERE l.\(link.owner.quoted) = r.\(Names.key.quoted) AND \(isMember))
      """
    guard relationship.isToMany else { return ("is not optional, and has no target", "\(count) = 0") }
    var bounds: [(words: String, test: String)] = []
    if relationship.minimumCount > 0 {
      let range: String = "\(relationship.isOptional ? 1 : 0) AND \(relationship.minimumCount - 1)"
      bounds.append(("at least \(relationship.minimumCount)", "\(count) BETWEEN \(range)"))
    }
    if relationship.maximumCount > 0 {
      bounds.append(("at most \(relationship.maximumCount)", "\(count) > \(relationship.maximumCount)"))
    }
    return (
      "must have \(bounds.map(\.words).joined(separator: " and ")) members",
      bounds.map(\.test).joined(separator: " OR ")
    )
  }

  private func living(in family: String) -> [Catalog.Entity] {
    catalog.family(of: family).filter { !$0.isRetired }
  }

  /// The classes that a link's members may have, by any relationship that uses it.
  private func members(of stored: StoredLink) -> [Catalog.Entity] {
    (stored.forward.map(\.relationship.destination) + stored.backward.map(\.entity.name)).flatMap(catalog.family)
  }

  /// A column keeps its values in the rows of a class that a migration has taken the property from. Nothing reads them.
  private func isPair(in stored: StoredLink) -> String {
    guard stored.link.kind == .ownerColumn else { return "TRUE" }
    let owners: [String] = stored.forward.map(\.entity.name) + stored.backward.map(\.relationship.destination)
    return "r.\(stored.link.member.quoted) IS NOT NULL AND "
      + catalog.condition(forRowsOf: owners.flatMap(catalog.family), as: "r")
  }

  private func exists(_ column: String, in table: String, among classes: [Catalog.Entity]?) -> String {
    snapshot.channel.dialect.exists(
      """
      SELECT 1 FROM \(snapshot.channel.table(table)) t WHERE t.\(Names.key.quoted) = r.\(column.quoted) \
      AND \(classes.map { catalog.condition(forRowsOf: $0, as: "t") } ?? "TRUE")
      """)
  }
}
