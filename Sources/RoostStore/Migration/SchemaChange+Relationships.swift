extension SchemaChange {
  /// One end of a declared relationship, with the stored one that it continues.
  private struct End {
    let name: PropertyName
    var declared: Catalog.Relationship
    var stored: Catalog.Relationship?
    /// Whether it now applies to rows that it did not.
    let hasMoved: Bool
  }

  /// A relationship and its inverse, which share their storage. The first end is the one that holds a column.
  private struct Association {
    var first: End
    var second: End?
    /// The first end's link.
    var link: Catalog.Link?
    /// A table of the pairs that were stored in another form.
    var pairs: String?

    var kind: Catalog.Link.Kind { first.declared.isToMany ? .joinTable : .ownerColumn }
    var isOrderedBack: Bool { second?.declared.isToMany == true }
  }

  func changeRelationships(from stored: Catalog) throws {
    let matches: Matches<Catalog.Relationship> = match(\.relationships, in: stored) { reaches($0, $1.destination) }
    try refuseSplitsAndMerges(\.relationships, in: stored, matches: matches) { relationship, entity in
      try hasRows(of: entity, where: "\(Names.key.quoted) IN \(owners(in: relationship.link))")
    }
    var associations: [Association] = try declaredAssociations(matches, in: stored)
    var kept: Set<Catalog.Link> = []
    for index in associations.indices {
      if let link = reusableLink(of: associations[index]), kept.insert(link.storage).inserted {
        associations[index].link = link
      } else {
        associations[index].pairs = try savePairs(of: associations[index], in: "_roost_pairs_\(index)")
      }
    }
    let continued = Set<Int>(
      associations.flatMap { [$0.first.stored?.id, $0.second?.stored?.id] }.compactMap { $0 })
    try removeRelationships(except: continued, keeping: kept)

    for association in associations {
      let link: Catalog.Link =
        try association.link.map { try renamed($0, for: association) } ?? addLink(for: association)
      if let pairs = association.pairs { rowSteps.append { [unowned self] in try restore(pairs, into: link) } }
      add(association.first, link: link)
      if let second = association.second { add(second, link: link.reversed) }
    }
  }

  /// Whether the stored relationship's members can all be of `destination`'s hierarchy.
  private func reaches(_ stored: Catalog.Relationship, _ destination: String) -> Bool {
    catalog.lineage(of: stored.destination).contains { $0.name == destination }
  }

  private func declaredAssociations(_ matches: Matches<Catalog.Relationship>, in stored: Catalog) throws
    -> [Association]
  {
    var ends: [PropertyName: End] = [:]
    var order: [PropertyName] = []
    for entity in target.catalog.entities {
      for declared in entity.relationships {
        let name = PropertyName(entity.name, declared.name)
        let hasMoved: Bool = matches[name]?.owner != entity.name || hasAdopted(entity.name, since: stored)
        var end = End(name: name, declared: declared, stored: matches[name]?.property, hasMoved: hasMoved)
        if let old = end.stored, !reaches(old, declared.destination) {
          if mode != .customStage, try hasPairs(old.link) {
            refusals.append(
              "\(name) leads to \(old.destination) in the store and to \(declared.destination) now: give it a new name, or relink it in a custom stage."
            )
          }
          end.stored = nil
        }
        ends[name] = end
        order.append(name)
      }
    }
    return order.compactMap { name in
      guard let end = ends.removeValue(forKey: name) else { return nil }
      let inverse: End? = end.declared.inverse.flatMap { inverse in
        kin(of: end.declared.destination).compactMap { ends[PropertyName($0.name, inverse)] }
          .first { $0.declared.inverse == name.property && areKin($0.declared.destination, name.entity) }
      }
      guard let inverse else { return Association(first: end) }
      ends[inverse.name] = nil
      return leads(inverse, end) ? Association(first: inverse, second: end) : Association(first: end, second: inverse)
    }
  }

  private func areKin(_ first: String, _ second: String) -> Bool {
    kin(of: first).contains { $0.name == second }
  }

  /// Whether `end` and not `other` holds the column: a to-one does, and of two, the one that reaches further, that
  /// needs it for an index, or that has it.
  private func leads(_ end: End, _ other: End) -> Bool {
    func claims(_ end: End, against other: End) -> [Bool] {
      let coversOther: Bool =
        catalog.lineage(of: other.declared.destination).contains { $0.name == end.name.entity }
        && catalog.lineage(of: other.name.entity).contains { $0.name == end.declared.destination }
      let isIndexed: Bool = catalog.family(of: end.name.entity).flatMap(\.indexes).contains {
        $0.paths.contains([end.name.property])
      }
      let isStored: Bool = end.stored.map { $0.link == $0.link.storage } ?? false
      return [!end.declared.isToMany, coversOther, isIndexed, isStored, !end.declared.isOptional]
    }
    let difference: (Bool, Bool)? = zip(claims(end, against: other), claims(other, against: end)).first { $0 != $1 }
    return difference?.0 ?? (end.name.description < other.name.description)
  }

  /// The stored link, if it already has the form that the association needs.
  private func reusableLink(of association: Association) -> Catalog.Link? {
    guard let stored = association.first.stored, stored.link.kind == association.kind else { return nil }
    guard let second = association.second else {
      // A relationship that is its own inverse keeps each pair both ways round.
      return association.first.declared.inverse == nil || stored.inverse == stored.name ? stored.link : nil
    }
    guard let back = second.stored, back.link == stored.link.reversed, back.isToMany == second.declared.isToMany,
      back.isToMany || !(back.isRetired || stored.isRetired)
    else { return nil }
    return stored.link
  }

  private func pairQuery(_ link: Catalog.Link) -> String {
    let none: String = "CAST(NULL AS \(channel.dialect.columnType(.integer)))"
    return """
      SELECT \(link.owner.quoted) AS "owner", \(link.member.quoted) AS "member", \
      \(link.position?.quoted ?? none) AS "position", \(link.inversePosition?.quoted ?? none) AS "inverse" \
      FROM \(channel.table(link.table)) WHERE \(link.owner.quoted) IS NOT NULL AND \(link.member.quoted) IS NOT NULL
      """
  }

  /// A subquery for the keys of the rows that have a member.
  private func owners(in link: Catalog.Link) -> String {
    "(SELECT \"owner\" FROM (\(pairQuery(link))) p)"
  }

  private func hasPairs(_ link: Catalog.Link) throws -> Bool {
    try exists("SELECT 1 FROM (\(pairQuery(link))) p")
  }

  /// Copies what both ends have stored into `table`, from the first end's side. Nil if there is nothing.
  private func savePairs(of association: Association, in table: String) throws -> String? {
    var sources: [(link: Catalog.Link, isRetired: Bool)] = []
    if let stored = association.first.stored {
      sources.append((stored.link, stored.isRetired))
      if association.second == nil, association.first.declared.inverse != nil {
        sources.append((stored.link.reversed, stored.isRetired))
      }
    }
    if let stored = association.second?.stored { sources.append((stored.link.reversed, stored.isRetired)) }
    // A retired end has missed the changes that were made to the other since.
    if sources.contains(where: { !$0.isRetired }) { sources.removeAll(where: \.isRetired) }
    guard try sources.contains(where: { try hasPairs($0.link) }) else { return nil }
    try channel.execute(
      """
      CREATE TABLE \(channel.table(table)) AS SELECT "owner", "member", max("position") AS "position", max("inverse") AS "inverse" \
      FROM (\(sources.map { pairQuery($0.link) }.joined(separator: " UNION ALL "))) p GROUP BY "owner", "member"
      """)
    for (end, column) in [(association.first, "owner"), (association.second, "member")] {
      guard let end, !end.declared.isToMany,
        try exists("SELECT 1 FROM \(channel.table(table)) GROUP BY \(column.quoted) HAVING count(*) > 1")
      else { continue }
      refusals.append(
        "\(end.name) is a to-one, and some rows are linked to several models: unlink all but one in a custom stage's willMigrate."
      )
    }
    return table
  }

  private func restore(_ pairs: String, into link: Catalog.Link) throws {
    if link.kind == .joinTable {
      let columns: [String] = [link.owner, link.member, link.position, link.inversePosition].compactMap { $0?.quoted }
      let values: [String] = ["owner", "member", "position", "inverse"].prefix(columns.count).map(\.quoted)
      try channel.execute(
        """
        INSERT INTO \(channel.table(link.table)) (\(columns.joined(separator: ", "))) \
        SELECT \(values.joined(separator: ", ")) FROM \(channel.table(pairs))
        """)
    } else {
      let position: String = link.inversePosition.map { ", \($0.quoted) = p.\"inverse\"" } ?? ""
      try channel.execute(
        """
        UPDATE \(channel.table(link.table)) SET \(link.member.quoted) = p."member"\(position) FROM \(channel.table(pairs)) p \
        WHERE \(channel.table(link.table)).\(Names.key.quoted) = p."owner"
        """)
    }
    try channel.execute("DROP TABLE \(channel.table(pairs))")
  }

  /// Takes the continued relationships out of the catalog, retires or drops the rest, and drops the storage that
  /// nothing uses any more.
  private func removeRelationships(except continued: Set<Int>, keeping kept: Set<Catalog.Link>) throws {
    let before: [Catalog.Relationship] = catalog.entities.flatMap(\.relationships)
    for (index, entity) in catalog.entities.enumerated() {
      catalog.entities[index].relationships = entity.relationships.compactMap { relationship in
        let isRetained: Bool =
          isDeclared(entity) ? mode == .automatic || relationship.isRetired : !dropped.contains(entity.id)
        guard isRetained, !continued.contains(relationship.id) else { return nil }
        var retired: Catalog.Relationship = relationship
        retired.isRetired = true
        return retired
      }
    }
    let used: Set<Catalog.Link> = kept.union(catalog.entities.flatMap(\.relationships).map(\.link.storage))
    let copied = Set<Catalog.Link>(before.filter { continued.contains($0.id) }.map(\.link.storage))
    for link in Set(before.map(\.link.storage)).subtracting(used) {
      if !copied.contains(link), try hasPairs(link) { try willDropValues() }
      if link.kind == .joinTable {
        try editor.dropTable(link.table)
      } else {
        for column in [link.member, link.inversePosition].compactMap({ $0 }) {
          try editor.dropColumn(column, from: link.table)
        }
      }
    }
  }

  private func addLink(for association: Association) -> Catalog.Link {
    let name: PropertyName = association.first.name
    let owners: String = catalog.entities[index(ofEntity: name.entity)].table
    let members: String = catalog.entities[index(ofEntity: association.first.declared.destination)].table
    if association.kind == .joinTable {
      let table: String = editor.addJoinTable(
        like: "\(name.entity)_\(name.property)", owners: owners, members: members,
        isOrderedBothWays: association.isOrderedBack)
      return Catalog.Link(
        kind: .joinTable, table: table, owner: Names.ownerKey, member: Names.memberKey, position: Names.memberPosition,
        inversePosition: association.isOrderedBack ? Names.ownerPosition : nil)
    }
    let column: String = editor.addColumn(
      like: name.property + "_key", type: .integer, to: owners, referencing: members)
    let position: String? =
      association.isOrderedBack ? editor.addColumn(like: name.property + "_position", type: .integer, to: owners) : nil
    return Catalog.Link(kind: .ownerColumn, table: owners, owner: Names.key, member: column, inversePosition: position)
  }

  /// Keeps the names in the tables in step with a renamed relationship.
  private func renamed(_ link: Catalog.Link, for association: Association) throws -> Catalog.Link {
    let name: PropertyName = association.first.name
    guard association.first.stored?.name != name.property, link == link.storage else { return link }
    var renamed: Catalog.Link = link
    if link.kind == .joinTable {
      renamed.table = try editor.renameTable(link.table, like: "\(name.entity)_\(name.property)")
    } else {
      renamed.member = try editor.renameColumn(link.member, in: link.table, like: name.property + "_key")
      renamed.inversePosition = try link.inversePosition.map {
        try editor.renameColumn($0, in: link.table, like: name.property + "_position")
      }
    }
    for entity in catalog.entities.indices {
      for (index, retired) in catalog.entities[entity].relationships.enumerated() where retired.link.storage == link {
        catalog.entities[entity].relationships[index].link = retired.link == link ? renamed : renamed.reversed
      }
    }
    return renamed
  }

  private func add(_ end: End, link: Catalog.Link) {
    var relationship: Catalog.Relationship = end.declared
    relationship.id = end.stored?.id ?? newID()
    relationship.originalName = end.declared.originalName(continuing: end.stored)
    relationship.link = link
    catalog.entities[index(ofEntity: end.name.entity)].relationships.append(relationship)
    // The rows of a dropped subclass may have been its targets.
    let wasMet: Bool =
      end.stored.map { $0.isRequiredToOne && !$0.isRetired && !end.hasMoved && dropped.isEmpty } ?? false
    guard relationship.isRequiredToOne, !wasMet else { return }
    checks.append { [unowned self] in
      let unlinked: String = "\(Names.key.quoted) NOT IN \(owners(in: link))"
      guard try hasRows(of: end.name.entity, where: unlinked) else { return }
      refusals.append(
        "\(end.name) is not optional, and some rows have no target: make it optional, or link them in a custom stage.")
    }
  }
}
