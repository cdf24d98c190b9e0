import RoostStore

/// Copies the links between rows. A to-many is put in the order of its members' keys, unless Core Data kept one.
struct LinkCopier {
  let file: AppleFile
  let model: AppleModel
  let layout: Layout
  let transaction: SQLTransaction

  func copy() throws {
    var highest: Int64 = 0
    for entity in model.entities {
      for stored in entity.relationships {
        // Of two inverses, the one that has the storage here brings the links.
        guard let pairs = stored.pairs,
          let relationship = layout.entity(named: entity.name)?.definition.relationships
            .first(where: { $0.name == stored.declaration.name }), relationship.link == relationship.link.storage
        else { continue }
        let label: String = "The column \(pairs.table).\(pairs.keyColumn) (\(entity.name).\(relationship.name))"
        try StoreError.blaming(label, of: file.path) {
          highest = max(highest, try copy(query(for: stored, of: entity, in: pairs), into: relationship))
        }
      }
    }
    if highest > 0 { _ = try transaction.reservePositions(Int(highest)) }
  }

  /// A query for each owner and member, with their ranks. Apple leaves the links to a deleted row where they are if
  /// no inverse leads back; they read as absent, and so are left out.
  private func query(for relationship: AppleModel.Relationship, of entity: AppleModel.Entity, in own: AppleModel.Pairs)
    throws -> String
  {
    let inverse: AppleModel.Relationship? = model.inverse(of: relationship)?.relationship
    // A one-to-one has a column at each end, and a relationship that is its own inverse may hold either way round.
    let sources: [AppleModel.Pairs] = [own] + [inverse?.pairs?.reversed].compactMap { $0 == own ? nil : $0 }
    let union: String = sources.map { pairs in
      """
      SELECT \(pairs.owner.quoted) o, \(pairs.member.quoted) m, \(pairs.position?.quoted ?? "NULL") p, \
      \(pairs.inversePosition?.quoted ?? "NULL") q FROM \(pairs.table.quoted)
      """
    }.joined(separator: " UNION ALL ")
    let isBroken: String = ["o", "m"].map { "typeof(\($0)) NOT IN ('integer', 'null')" }.joined(separator: " OR ")
    guard try !file.exists("SELECT 1 FROM (\(union)) WHERE \(isBroken)") else {
      throw StoreError.malformed("It holds something other than a key.")
    }
    func keys(of name: String) -> String {
      let table: String = model.entity(named: name)?.table ?? ""
      return "(SELECT \(AppleModel.key) FROM \(table.quoted) WHERE \(model.membership(of: name)))"
    }
    // With a plus sign, SQLite does not try each owner with each member.
    let query: String = """
      SELECT o, m, coalesce(max(p) + 1, m), coalesce(max(q) + 1, o) FROM (\(union)) \
      WHERE +o IN \(keys(of: entity.name)) AND +m IN \(keys(of: relationship.declaration.destination)) GROUP BY o, m
      """
    if !relationship.declaration.isToMany, sources.count > 1 {
      for end in ["o", "m"] where try file.exists("SELECT 1 FROM (\(query)) GROUP BY \(end) HAVING count(*) > 1") {
        throw StoreError.malformed("It and its inverse's column link one row to several.")
      }
    }
    return query
  }

  /// Returns the highest rank.
  private func copy(_ query: String, into relationship: Catalog.Relationship) throws -> Int64 {
    let link: Catalog.Link = relationship.link
    let writer: RowWriter = try transaction.rowWriter
    var owners = RowBuffer(
      table: link.table, columns: [link.member, link.inversePosition].compactMap { $0 }, write: writer.update)
    var pairs: [PlacedPair] = []
    func flushPairs() throws {
      try writer.link(pairs, in: link)
      pairs = []
    }
    var highest: Int64 = 0
    try file.select(query) { row in
      let numbers: [Int64] = row.compactMap(\.integer)
      guard numbers.count == row.count, numbers.allSatisfy(RowCopier.keys.contains) else {
        throw StoreError.malformed("The order of its links is out of range.")
      }
      highest = max(highest, numbers[2], numbers[3])
      let (position, back): (Int64, Int64) = (
        numbers[2] * Catalog.Link.positionStep, numbers[3] * Catalog.Link.positionStep
      )
      if link.kind == .joinTable {
        pairs.append(
          PlacedPair(.init(owner: numbers[0], member: numbers[1]), position: position, inversePosition: back))
        if pairs.count >= RowBuffer.batchSize { try flushPairs() }
      } else {
        try owners.append(([numbers[0], numbers[1]] + (link.inversePosition == nil ? [] : [back])).map(Value.integer))
      }
    }
    if link.kind == .joinTable { try flushPairs() } else { try owners.flush() }
    return highest
  }
}

extension AppleModel.Pairs {
  fileprivate var keyColumn: String { member == AppleModel.key ? owner : member }
}
