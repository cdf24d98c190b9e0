import RoostStore

/// Snapshots give each link from both ends, and a store may keep only one or let them disagree. A link stands if either
/// end names it, except that a to-one decides between owners that both list it.
extension SnapshotImporter {
  private typealias Pair = MemberChanges.Pair

  /// One end of a link, for the rows whose snapshots have it.
  private struct End {
    let relationship: RelationshipProperty
    let binding: EntityBinding
    var wanted: [Key: [Key]] = [:]
    var stored: [Key: [Key]] = [:]

    var id: Int { binding.id(of: relationship) }
  }

  func planLinks(into changes: inout ChangeSet) throws {
    for binding in replica.core.bound.entities {
      for relationship in binding.type.relationships where relationship.owner === binding.type {
        guard let link = binding.links[relationship.index], link == link.storage else { continue }
        try plan(relationship, into: &changes)
      }
    }
  }

  private func plan(_ relationship: RelationshipProperty, into changes: inout ChangeSet) throws {
    guard let near = try end(relationship) else { return }
    let far: End? = try relationship.inverse.flatMap(end)
    let stored = Set<Pair>(Self.pairs(near.stored) + Self.pairs(far?.stored ?? [:]).map(\.reversed))
    let wanted: Set<Pair> = Self.agree(near, far)
    let (added, removed): (Set<Pair>, Set<Pair>) = (wanted.subtracting(stored), stored.subtracting(wanted))
    changes.add(plan(near, wanted: wanted, added: added, removed: removed))
    guard let far, far.id != near.id else { return }
    changes.add(
      plan(far, wanted: wanted.map(\.reversed), added: added.map(\.reversed), removed: removed.map(\.reversed)))
  }

  /// The changes at one end, which has the pairs' owners.
  private func plan(
    _ end: End, wanted: some Sequence<Pair>, added: some Sequence<Pair>, removed: some Sequence<Pair>
  ) -> (rows: [RowChanges], members: MemberChanges?) {
    var members = MemberChanges(relationship: end.id)
    members.removed = Array(removed)
    members.added = added.sorted { $0.member < $1.member }.enumerated().map { MemberChanges.Addition($1, rank: $0) }
    members.orders = end.relationship.kind == .toMany ? orders(of: end, pairs: wanted) : []
    var targets: [Key: Value] = [:]
    for owner in members.removed.map(\.owner) + members.orders.map(\.owner) { targets[owner] = .null }
    for pair in added { targets[pair.owner] = .integer(pair.member) }
    let declarer: ModelType = end.relationship.owner
    let hasValues: Bool = end.binding.links[end.relationship.index]?.isInOwnersRow == true
    let classes: [Int?: [Key]] = Dictionary(grouping: targets.keys.sorted()) { key in
      binding(ofKey: key, among: declarer).flatMap { $0.type.inherits(from: declarer) ? $0.id : nil }
    }
    let rows: [RowChanges] = classes.compactMap { entity, keys in
      entity.map {
        RowChanges(.update, entity: $0, properties: [end.id], keys: keys) { [targets] in
          if hasValues { $1.append(targets[keys[$0]] ?? .null) }
        }
      }
    }
    return (rows, end.relationship.kind == .toMany ? members : nil)
  }

  /// Nil if the class that declares the relationship is not in the store.
  private func end(_ relationship: RelationshipProperty) throws -> End? {
    let schema: BoundSchema = replica.core.bound
    guard let binding = schema.binding(of: relationship.owner) else { return nil }
    var end = End(relationship: relationship, binding: binding)
    for entry in entries where entry.binding.type.inherits(from: relationship.owner) {
      guard let targets = try entry.snapshot.map({ try $0.targets(of: relationship) }) ?? [] else { continue }
      var seen: Set<Key> = []
      end.wanted[entry.key] = targets.compactMap { key(for: $0, among: relationship.destination) }.filter {
        seen.insert($0).inserted
      }
    }
    guard !end.wanted.isEmpty else { return end }
    let query = Query(
      .keys, from: try schema.requiredBinding(of: relationship.destination).id,
      source: .membersOfMany(relationship: end.id))
    try transaction.read(query, [Value(keys: Array(end.wanted.keys))]) { row in
      end.stored[row[row.count - 1].integer ?? 0, default: []].append(row[0].integer ?? 0)
    }
    return end
  }

  private static func pairs(_ members: [Key: [Key]]) -> [Pair] {
    members.sorted { $0.key < $1.key }.flatMap { owner, keys in keys.map { Pair(owner: owner, member: $0) } }
  }

  private static func agree(_ near: End, _ far: End?) -> Set<Pair> {
    var (owners, members): (Set<Key>, Set<Key>) = ([], [])
    return Set(
      (pairs(near.wanted) + pairs(far?.wanted ?? [:]).map(\.reversed)).filter { pair in
        if near.relationship.kind == .toOne, owners.contains(pair.owner) { return false }
        if far?.relationship.kind == .toOne, members.contains(pair.member) { return false }
        owners.insert(pair.owner)
        members.insert(pair.member)
        return true
      })
  }

  /// Members that only the other end names go last.
  private func orders(of end: End, pairs: some Sequence<Pair>) -> [MemberChanges.Order] {
    let destination: ModelType = end.relationship.destination
    return Dictionary(grouping: pairs, by: \.owner).compactMap { owner, pairs in
      guard let listed = end.wanted[owner] else { return nil }
      let stored: [Key] = end.stored[owner] ?? []
      var unplaced = Set(pairs.map(\.member))
      let order: [Key] = (listed + stored + unplaced.sorted()).filter {
        unplaced.remove($0) != nil && binding(ofKey: $0, among: destination)?.type.inherits(from: destination) == true
      }
      return order == stored ? nil : MemberChanges.Order(owner: owner, members: order, moved: Set(order))
    }
  }
}

extension ChangeSet {
  fileprivate mutating func add(_ part: (rows: [RowChanges], members: MemberChanges?)) {
    rows += part.rows
    if let more = part.members { members.append(more) }
  }
}
