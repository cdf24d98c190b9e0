#if Sync || SyncServer
  import RoostStore

  /// One place where links are kept, with all the relationships that read it.
  final class SyncLink: Sendable {
    /// The marks of a column's far end are numbered from here.
    private static let farFields: Int = 1 << 32

    /// That of one of its relationships.
    let number: Int
    /// From the end that has the column, or that owns the join table.
    let storage: Catalog.Link
    let (forward, backward): ([Catalog.Relationship], [Catalog.Relationship])
    let (ownerRoot, memberRoot): (Int, Int)
    /// The classes that can be at each end.
    let (owners, members): (Set<Int>, Set<Int>)
    /// Whether it is its own inverse, and so has each link both ways round.
    let isSymmetric: Bool
    let isColumn: Bool
    /// Whether a target has at most one holder.
    let isOneToOne: Bool
    /// Whether the far end's list has positions.
    let isOrdered: Bool

    init(_ stored: StoredLink, in layout: Layout) {
      func classes(_ names: [String]) -> Set<Int> { Set(names.flatMap(layout.catalog.family).map(\.id)) }
      func root(of table: String) -> Int { layout.catalog.entities.first { $0.table == table }?.id ?? 0 }
      (storage, forward, backward) = (
        stored.link, stored.forward.map(\.relationship), stored.backward.map(\.relationship)
      )
      number = (forward.isEmpty ? backward : forward).map(\.id).min() ?? 0
      (ownerRoot, memberRoot) = (root(of: stored.ownerTable), root(of: stored.memberTable))
      owners = classes(stored.forward.map(\.entity.name) + (forward.isEmpty ? backward.map(\.destination) : []))
      members = classes(forward.map(\.destination) + stored.backward.map(\.entity.name))
      isSymmetric = forward.contains { layout.catalog.inverse(of: $0)?.id == $0.id }
      (isColumn, isOrdered) = (storage.isInOwnersRow, storage.inversePosition != nil)
      isOneToOne = isColumn && (isSymmetric || backward.contains { !$0.isToMany && !$0.isRetired })
    }

    var sides: [LinkSide] { [LinkSide(link: self, isForward: true), LinkSide(link: self, isForward: false)] }

    /// The numbers of a column's marks: in its holder the link and its position, and in its target the way back.
    var targetField: Int { number }
    var positionField: Int { -number }
    var farField: Int { number + Self.farFields }

    /// A field's number after migrations have replaced properties.
    static func renumbering(_ field: Int, by successors: [Int: Int]) -> Int {
      let property: Int = Int(field.magnitude % UInt(farFields))
      return successors[property].map { field < 0 ? -$0 : field - property + $0 } ?? field
    }

    var record: Progress.LinkRecord {
      Progress.LinkRecord(
        number: number, isColumn: isColumn, roots: [ownerRoot, memberRoot], forward: forward.first?.id,
        backward: backward.first?.id)
    }
  }

  /// A link as it is seen from one of its ends.
  struct LinkSide: Hashable, Sendable {
    let link: SyncLink
    let isForward: Bool

    var opposite: LinkSide { LinkSide(link: link, isForward: !isForward) }
    var storage: Catalog.Link { isForward ? link.storage : link.storage.reversed }
    var relationships: [Catalog.Relationship] { isForward ? link.forward : link.backward }
    var root: Int { isForward ? link.ownerRoot : link.memberRoot }
    var classes: Set<Int> { isForward ? link.owners : link.members }
    /// For a join table, the field of a pair that has the position in this end's list.
    var pairField: Int { isForward ? PairEntry.position : PairEntry.inversePosition }

    func has(_ rule: Catalog.Relationship.DeleteRule) -> Bool {
      relationships.contains { $0.deleteRule == rule && !$0.isRetired }
    }

    /// Whether deleting a row at this end does more than unlink it.
    var guardsDeletion: Bool { has(.cascade) || has(.deny) }

    /// Turns a pair as it is stored into one whose owner is at this end, and back.
    func oriented(_ pair: Pair) -> Pair { isForward ? pair : pair.reversed }

    static func == (left: LinkSide, right: LinkSide) -> Bool {
      left.link === right.link && left.isForward == right.isForward
    }

    func hash(into hasher: inout Hasher) {
      hasher.combine(isForward ? link.number : -link.number)
    }
  }

  extension Channel {
    /// The links of some owners at one end, in each one's order.
    func links(of side: LinkSide, owners: [Key]) throws -> [Pair] {
      let link: Catalog.Link = side.storage
      let order: [String] = [link.owner, link.position, link.member].compactMap { $0?.quoted }
      let sql: String = """
        SELECT \(link.owner.quoted), \(link.member.quoted) FROM \(table(link.table)) \
        WHERE \(isAmong(link.owner.quoted, listAt: 0)) ORDER BY \(order.joined(separator: " NULLS FIRST, "))
        """
      var pairs: [Pair] = []
      try select(sql, [Value(keys: owners)], as: [.integer, .integer]) { row in
        if let owner = row[0].integer, let member = row[1].integer { pairs.append(Pair(owner: owner, member: member)) }
      }
      return pairs
    }
  }
#endif
