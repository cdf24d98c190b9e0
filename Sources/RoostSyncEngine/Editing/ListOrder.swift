#if Sync || SyncServer
  import RoostStore

  /// Where a member goes in its list.
  enum Anchor<Member: Hashable>: Hashable {
    case first, last
    case after(Member)
  }

  /// Puts members of one list in new places, and has the ledger follow.
  struct ListOrder {
    let ledger: SyncLedger
    let side: LinkSide
    let owner: Key

    func members() throws -> [Key] { try ledger.channel.links(of: side, owners: [owner]).map(\.member) }

    /// Where some members of a list stand. A run at its end says so, and thus stays after what others have appended.
    static func anchors(in members: [Key], of isWanted: (Key) -> Bool) -> [(member: Key, anchor: Anchor<Key>)] {
      let tail: Int = members.lastIndex { !isWanted($0) }.map { $0 + 1 } ?? 0
      return members.indices.filter { isWanted(members[$0]) }.map { index in
        (members[index], index == tail ? .last : index == 0 ? .first : .after(members[index - 1]))
      }
    }

    /// The same for a whole list, any part of which the other side may take.
    static func neighbours(in members: [Key]) -> [(member: Key, anchor: Anchor<Key>)] {
      members.indices.map { (members[$0], $0 == 0 ? .first : .after(members[$0 - 1])) }
    }

    /// Moves the members in turn. One whose neighbour has left the list goes last. Returns whether the order has changed.
    ///
    /// Each member whose position changes is marked, without a new stamp.
    func apply(_ moves: [(member: Key, anchor: Anchor<Key>)]) throws -> Bool {
      let stored: [Key] = try members()
      // A ring through zero, which is no key.
      var next = [Key: Key](uniqueKeysWithValues: zip([0] + stored, stored + [0]))
      var previous = [Key: Key](uniqueKeysWithValues: zip(stored + [0], [0] + stored))
      for (member, anchor) in moves where anchor != .after(member) {
        guard let before = previous[member], let after = next[member] else { continue }
        (next[before], previous[after]) = (after, before)
        var neighbour: Key = anchor == .first ? 0 : previous[0] ?? 0
        if case .after(let key) = anchor, next[key] != nil { neighbour = key }
        let following: Key = next[neighbour] ?? 0
        (next[neighbour], previous[member], next[member], previous[following]) = (member, neighbour, following, member)
      }
      let order: [Key] = Array(sequence(first: 0) { next[$0] }.dropFirst().prefix(stored.count))
      guard order != stored else { return false }
      try UncheckedWriter(ledger.transaction).place(
        MemberChanges.Order(owner: owner, members: order, moved: Set(moves.map(\.member))), in: side.storage)
      try LinkComparison(ledger).compare(side, owners: [owner: .hook])
      return true
    }
  }
#endif
