/// Writes a change set to the tables, and says for history what has happened.
///
/// Links are written before rows are deleted, so that a cascade follows them as they now are. Unique keys are given up
/// first and taken last, so that two rows can swap theirs and a row can take that of one just deleted.
struct ChangeWriter {
  let channel: Channel
  let mapping: Mapping
  /// Nil for a writer that has the store to itself.
  let locks: RowLocks?
  /// Gives the first of a number of positions after all others.
  let reservePositions: (Int) throws -> Int64

  /// Returns the groups of a history record, and how many of them, at the end, tell of deletions and their effects.
  func write(_ changes: ChangeSet) throws -> (groups: [ChangeGroup], consequenceCount: Int) {
    try write(
      changes, positions: NewPositions(for: changes.members, layout: mapping.layout, reserving: reservePositions))
  }

  func write(_ changes: ChangeSet, positions: NewPositions) throws -> (groups: [ChangeGroup], consequenceCount: Int) {
    let (layout, writer): (Layout, RowWriter) = (mapping.layout, RowWriter(channel: channel))
    let plans: [(rows: RowChanges, plan: RowPlan)] = changes.rows.map { ($0, mapping.plan(for: $0)) }
    for (rows, plan) in plans where rows.kind == .update && plan.hasColumns {
      try changingWords(of: rows, plan) { try writer.update(plan.batchWithoutUniqueKeys(rows, positions: positions)) }
    }
    for members in changes.members { try writePairs(of: members, in: changes, positions: positions) }
    var consequences: [ChangeGroup] = []
    if !changes.deletes.isEmpty {
      var deletion = Deletion(channel: channel, layout: layout, searchIndexes: mapping.searchIndexes, locks: locks)
      consequences = try deletion.delete(changes.deletes)
    }
    for (rows, plan) in plans where rows.kind == .update && plan.hasUniqueKeys {
      try changingWords(of: rows, plan) {
        try takeKeys(in: plan.batchOfUniqueKeys(rows, positions: positions), of: rows, by: writer.update)
      }
    }
    for (rows, plan) in plans where rows.kind == .insert {
      try takeKeys(in: plan.batch(rows, positions: positions), of: rows, by: writer.insert)
      try channel.index(rows.keys, in: plan.searchIndexes)
    }
    for members in changes.members where !members.orders.isEmpty {
      let link: Catalog.Link = layout.relationship(members.relationship).link
      for order in members.orders {
        try Placement(channel: channel, link: link, order: order).apply(reserving: reservePositions)
      }
    }
    var groups: [ChangeGroup] = Self.groups(of: changes)
    if !consequences.isEmpty { groups += consequences }
    return (groups, consequences.count)
  }

  private func changingWords(of rows: RowChanges, _ plan: RowPlan, by update: () throws -> Void) throws {
    try channel.unindex(rows.keys, from: plan.searchIndexes)
    try update()
    try channel.index(rows.keys, in: plan.searchIndexes)
  }

  /// A program has resolved the clashes on its own unique keys. Of any other, only the database tells.
  private func takeKeys(in batch: RowBatch, of rows: RowChanges, by write: (RowBatch) throws -> Void) throws {
    guard !mapping.tablesWithUnseenKeys.isEmpty, mapping.tablesWithUnseenKeys.contains(batch.table) else {
      return try write(batch)
    }
    try channel.write(rows: batch.count) { range in
      try write(batch[range])
    } blame: { index, reason in
      var error: StoreError = reason
      error.rows = [rows.row(at: index)]
      return error
    }
  }

  /// A pair of a many-to-many is given from both ends and stored once, by the end that the table is named for.
  private func writePairs(of members: MemberChanges, in changes: ChangeSet, positions: NewPositions) throws {
    let link: Catalog.Link = mapping.layout.relationship(members.relationship).link
    guard link.kind == .joinTable,
      link == link.storage
        || !changes.members.contains(where: { mapping.layout.relationship($0.relationship).link == link.storage })
    else { return }
    let writer = RowWriter(channel: channel)
    try writer.unlink(members.removed, in: link)
    var pairs: [PlacedPair] = positions.pairs(in: link)
    // Two saves that add the same pairs in different orders would each wait for the other.
    if locks != nil { pairs.sort { ($0.pair.owner, $0.pair.member) < ($1.pair.owner, $1.pair.member) } }
    try writer.link(pairs, in: link)
  }

  private static func groups(of changes: ChangeSet) -> [ChangeGroup] {
    // A row may be updated only to let go of its targets before it is deleted.
    let deleted: Set<RowID> = changes.rows.contains { $0.kind == .update } ? Set(changes.deletes) : []
    var groups: [ChangeGroup] = []
    for rows in changes.rows where !rows.keys.isEmpty {
      if rows.kind == .update {
        let keys: [Key] =
          deleted.isEmpty ? rows.keys : rows.keys.filter { !deleted.contains(RowID(entity: rows.entity, key: $0)) }
        guard !keys.isEmpty else { continue }
        groups.append(ChangeGroup(.update, entity: rows.entity, properties: rows.properties, keys: keys))
      } else if let entities = rows.entities {
        let places: [[Int]] = Dictionary(grouping: entities.indices) { entities[$0] }.values.sorted { $0[0] < $1[0] }
        groups += places.map { ChangeGroup(.insert, entity: entities[$0[0]], keys: $0.map { rows.keys[$0] }) }
      } else {
        groups.append(ChangeGroup(.insert, entity: rows.entity, keys: rows.keys))
      }
    }
    return groups
  }
}
