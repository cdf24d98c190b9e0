/// Deletes rows and applies every delete rule, by sets of keys and without loading a row.
struct Deletion {
  /// Rows of one entity that were found together.
  private struct Wave {
    let entity: Int
    var keys: [Key]
    /// Set where they are all the members of doomed owners through a column of theirs, which saves looking at it.
    let reachedBy: Catalog.Link?
  }

  private let channel: Channel
  let layout: Layout
  private let searchIndexes: [TableIndex]
  private let locks: RowLocks?
  private var waves: [Wave] = []
  /// The doomed keys of each table, by its root entity.
  private var doomed: [Int: KeySet] = [:]
  /// The properties of surviving rows that lose a link.
  private var survivors: [RowID: [Int]] = [:]

  init(channel: Channel, layout: Layout, searchIndexes: [TableIndex], locks: RowLocks?) {
    (self.channel, self.layout, self.searchIndexes, self.locks) = (channel, layout, searchIndexes, locks)
  }

  /// Returns what happened, for history.
  mutating func delete(_ rows: [RowID]) throws -> [ChangeGroup] {
    try followCascades(from: rows)
    // No link to or from a row can change while that is locked. So what was found holds, if all of it was locked.
    try locks?.require(doomedRows.map { RowUse(.whole, of: $0) })
    mergeWaves()
    for wave in waves { try checkDenials(of: wave) }
    for wave in waves { try findSurvivors(of: wave) }
    try locks?.require(survivors.lazy.map { RowUse(.change(properties: $1), of: $0) })
    let deleted: [ChangeGroup] = try waves.map(tombstones)
    try unlink()
    for wave in waves {
      let table: String = layout.tableName(of: wave.entity)
      try channel.unindex(wave.keys, from: searchIndexes.filter { $0.table == table })
      for batch in KeyBatch.batches(of: wave.keys) {
        try channel.enqueue(
          "DELETE FROM \(channel.table(table)) WHERE \(Names.key.quoted) \(batch.membership(in: channel.dialect))",
          batch.arguments)
      }
    }
    return updates + deleted
  }

  // MARK: - Finding

  mutating func followCascades(from rows: [RowID]) throws {
    doom(rows, reachedBy: nil)
    var next: Int = 0
    while next < waves.count {
      let wave: Wave = waves[next]
      for relationship in relationships(of: wave.entity) where relationship.deleteRule == .cascade {
        let members: [RowID] = try ends(of: relationship.link, layout.destination(of: relationship), from: wave.keys)
        doom(members, reachedBy: relationship.link.kind == .memberColumn ? relationship.link : nil)
      }
      next += 1
      if locks != nil, waves.count + (waves.last?.keys.count ?? 0) > 2 * RowLocks.limit { throw LockShortage() }
    }
  }

  var doomedRows: [RowID] { waves.flatMap { wave in wave.keys.map { RowID(entity: wave.entity, key: $0) } } }

  func relationships(of entity: Int) -> [Catalog.Relationship] {
    layout.entity(entity).lineage.flatMap { layout.entity($0).definition.relationships }.filter { !$0.isRetired }
  }

  func isDoomed(_ row: RowID) -> Bool {
    doomed[layout.entity(row.entity).root]?.contains(row.key) ?? false
  }

  private mutating func doom(_ rows: [RowID], reachedBy link: Catalog.Link?) {
    var start: Int = 0
    while start < rows.count {
      let entity: Layout.Entity = layout.entity(rows[start].entity)
      let end: Int = rows[start...].firstIndex { $0.entity != entity.definition.id } ?? rows.count
      defer { start = end }
      // Neither this build nor the newest can see a retired class, so none of its rows is destroyed.
      guard !entity.definition.isRetired else { continue }
      var known: KeySet = doomed.removeValue(forKey: entity.root) ?? KeySet()
      let keys: [Key] = rows[start..<end].compactMap { known.insert($0.key) ? $0.key : nil }
      doomed[entity.root] = known
      if !keys.isEmpty { waves.append(Wave(entity: entity.definition.id, keys: keys, reachedBy: link)) }
    }
  }

  /// A deep cascade comes in many small waves, which need not each have their own statements.
  private mutating func mergeWaves() {
    var merged: [Wave] = []
    for wave in waves {
      if let index = merged.firstIndex(where: { $0.entity == wave.entity && $0.reachedBy == wave.reachedBy }) {
        merged[index].keys += wave.keys
      } else {
        merged.append(wave)
      }
    }
    for index in merged.indices { merged[index].keys.sort() }
    waves = merged
  }

  /// The rows of `entity` at the member end of the pairs whose owners are `keys`, grouped by class.
  func ends(of link: Catalog.Link, _ entity: Layout.Entity, from keys: [Key]) throws -> [RowID] {
    var sql: String = "SELECT l.\(link.member.quoted)"
    var join: String = ""
    if entity.hasDiscriminator {
      sql += ", \(link.kind == .memberColumn ? "l" : "m").\(Names.entity.quoted)"
      if link.kind != .memberColumn {
        join = " JOIN \(channel.table(entity.definition.table)) m ON m.\(Names.key.quoted) = l.\(link.member.quoted)"
      }
    }
    let types: [ScalarType] = entity.hasDiscriminator ? [.integer, .text] : [.integer]
    var rows: [RowID] = []
    for batch in KeyBatch.batches(of: keys) {
      let from: String = batch.pairs(of: link, joining: join, in: channel.dialect)
      try channel.select("\(sql) FROM \(from)", batch.arguments, as: types) { row in
        let id: Int? = entity.hasDiscriminator ? layout.entity(named: row[1].text ?? "")?.definition.id : entity.root
        if let id, let key = row[0].integer { rows.append(RowID(entity: id, key: key)) }
      }
    }
    guard entity.hasDiscriminator else { return rows }
    // A to-one may belong to more classes than its inverse holds.
    return rows.filter { layout.entity($0.entity).lineage.contains(entity.definition.id) }.sorted {
      $0.entity < $1.entity
    }
  }

  /// Those of them that stay. A link may lead to a row that SQL has deleted, which then holds nothing back.
  func survivors(along link: Catalog.Link, _ entity: Layout.Entity, from keys: [Key]) throws -> [RowID] {
    let rows: [RowID] = try ends(of: link, entity, from: keys).filter { !isDoomed($0) }
    guard !rows.isEmpty, link.kind != .memberColumn else { return rows }
    let key: String = Names.key.quoted
    let sql: String =
      "SELECT \(key) FROM \(channel.table(entity.definition.table)) WHERE \(channel.isAmong(key, listAt: 0))"
    let stored = Set<Key>(try channel.integers(sql, [Value(keys: rows.map(\.key))]))
    return rows.filter { stored.contains($0.key) }
  }

  // MARK: - Rules

  private func checkDenials(of wave: Wave) throws {
    for relationship in relationships(of: wave.entity) where relationship.deleteRule == .deny {
      let destination: Layout.Entity = layout.destination(of: relationship)
      let blockers: [RowID] = try survivors(along: relationship.link, destination, from: wave.keys)
      guard !blockers.isEmpty else { continue }
      let owners: [RowID] = try ends(
        of: relationship.link.reversed, layout.entity(wave.entity), from: Array(Set(blockers.map(\.key))))
      throw StoreError.denied(layout.label(ofProperty: relationship.id), rows: Array(Set(owners.filter(isDoomed))))
    }
  }

  /// Every relationship, retired or not, that can lead to a row of `entity`.
  func relationships(leadingTo entity: Int) -> [Catalog.Relationship] {
    let lineage: [Int] = layout.entity(entity).lineage
    return layout.catalog.entities.flatMap(\.relationships).filter {
      lineage.contains(layout.destination(of: $0).definition.id)
    }
  }

  private mutating func findSurvivors(of wave: Wave) throws {
    for relationship in relationships(leadingTo: wave.entity) where relationship.link != wave.reachedBy {
      // The owners along the inverse of a cascade are all doomed, unless they are of a retired class.
      let owner: Layout.Entity = layout.owner(ofProperty: relationship.id)
      if !relationship.isRetired, owner.fillsTable,
        let inverse = layout.opposites(of: relationship).first(where: { !$0.isRetired && $0.deleteRule == .cascade }),
        layout.destination(of: inverse).fillsTable,
        layout.entity(wave.entity).lineage.contains(layout.owner(ofProperty: inverse.id).definition.id)
      {
        continue
      }
      let owners: [RowID] = try ends(of: relationship.link.reversed, owner, from: wave.keys).filter { !isDoomed($0) }
      if relationship.isRequiredToOne, !relationship.isRetired, !owners.isEmpty {
        throw StoreError.requiredLinkLost(layout.label(ofProperty: relationship.id), rows: owners)
      }
      for owner in owners where survivors[owner]?.contains(relationship.id) != true {
        survivors[owner, default: []].append(relationship.id)
      }
    }
  }

  // MARK: - Writing

  private func unlink() throws {
    var columns: [Catalog.Link: [Key]] = [:]
    for (row, properties) in survivors {
      for link in properties.map({ layout.relationship($0).link }) where link.kind == .ownerColumn {
        columns[link, default: []].append(row.key)
      }
    }
    for (link, keys) in columns { try remove(link, from: keys) }
    for wave in waves {
      let own: [Catalog.Relationship] = layout.entity(wave.entity).lineage.flatMap {
        layout.entity($0).definition.relationships
      }
      let links = Set<Catalog.Link>(own.map(\.link) + relationships(leadingTo: wave.entity).map(\.link.reversed))
      for link in links where link.kind == .joinTable { try remove(link, from: wave.keys) }
    }
  }

  private func remove(_ link: Catalog.Link, from owners: [Key]) throws {
    for batch in KeyBatch.batches(of: owners) {
      let condition: String = "\(link.owner.quoted) \(batch.membership(in: channel.dialect))"
      try channel.enqueue(channel.dialect.removal(from: link, where: condition), batch.arguments)
    }
  }

  private var updates: [ChangeGroup] {
    var groups: [ChangeGroup] = []
    for (row, properties) in survivors.sorted(by: { $0.key.key < $1.key.key }) {
      if let index = groups.firstIndex(where: { $0.entity == row.entity && $0.properties == properties }) {
        groups[index].keys.append(row.key)
      } else {
        groups.append(ChangeGroup(.update, entity: row.entity, properties: properties, keys: [row.key]))
      }
    }
    return groups
  }

  private func tombstones(of wave: Wave) throws -> ChangeGroup {
    let entity: Layout.Entity = layout.entity(wave.entity)
    let preserved: [Catalog.Attribute] = entity.lineage.flatMap { layout.entity($0).definition.attributes }
      .filter { $0.isPreserved && !$0.isRetired }
    guard !preserved.isEmpty else { return ChangeGroup(.delete, entity: wave.entity, keys: wave.keys) }
    var group = ChangeGroup(.delete, entity: wave.entity, properties: preserved.map(\.id), keys: [])
    let columns: [Catalog.Column] = preserved.flatMap(\.columns)
    let sql: String = """
      SELECT \(([Names.key] + columns.map(\.name)).map(\.quoted).joined(separator: ", ")) \
      FROM \(channel.table(entity.definition.table)) WHERE \(Names.key.quoted) IN (\(channel.keys(at: 0))) ORDER BY 1
      """
    try channel.select(sql, [Value(keys: wave.keys)], as: [.integer] + columns.map(\.type)) { row in
      group.keys.append(row[0].integer ?? 0)
      var start: Int = 1
      for attribute in preserved {
        // Deleting is the remedy for a value that no longer decodes, so such a value must not stop it.
        group.tombstones.append(((try? attribute.columns.gather(from: row, at: start)) ?? .null).json)
        start += attribute.columns.count
      }
    }
    return group
  }
}

extension SQLDialect {
  /// A statement that removes the pairs of a join table or of an owner's column, with their positions.
  func removal(from link: Catalog.Link, where condition: String) -> String {
    guard link.kind != .joinTable else { return "DELETE FROM \(table(link.table)) WHERE \(condition)" }
    let assignments: [String] = [link.member, link.inversePosition].compactMap { $0.map { "\($0.quoted) = NULL" } }
    return "UPDATE \(table(link.table)) SET \(assignments.joined(separator: ", ")) WHERE \(condition)"
  }
}

extension StoreError {
  package static func denied(_ relationship: String, rows: [RowID]) -> StoreError {
    StoreError(
      .ruleViolated, "\(relationship) has the delete rule .deny, and still has a target.",
      remedy: "Delete or unlink its targets too, or roll back.", rows: rows)
  }

  package static func requiredLinkLost(_ relationship: String, rows: [RowID]) -> StoreError {
    StoreError(
      .ruleViolated, "\(relationship) is not optional, and would be left without a target.",
      remedy: "Give it a target, delete its owner too, or make it optional.", rows: rows)
  }
}
