#if Sync || SyncServer
  import RoostStore

  /// The members of a device's lists whose places the server has not judged.
  ///
  /// The server appends a newly linked member, in the order of the request. So most lists need no more to be said of them.
  final class UnsentPlaces {
    private struct List {
      var members: [(key: Key, stamp: Stamp)] = []
      /// The position of the last, while all of them are appended in the order of their mention.
      var end: Int64?
    }

    private struct ListID: Hashable {
      let side: LinkSide
      let owner: Key
    }

    private let ledger: SyncLedger
    private let since: Version
    @exclusivity(unchecked) private var lists: [ListID: List] = [:]
    /// Of the positions that it has offered.
    private(set) var highestOffer: Int64?

    init(_ ledger: SyncLedger, since: Version) {
      (self.ledger, self.since) = (ledger, since)
    }

    /// When a device offers everything again, the server may have any part of a list.
    var offersPositions: Bool { since >= 0 }

    /// Returns the position to offer the server, which there is as long as those of the list rise.
    @discardableResult func note(_ row: WorkingRow, in field: Vocabulary.Field, of owner: Key, at position: Int64?)
      -> Int64?
    {
      guard case .position(_, let link) = field.kind else { return nil }
      let offer: Int64? = note(
        row.key, stamp: row.entry.marks[link.positionField].stamp,
        in: ListID(side: LinkSide(link: link, isForward: false), owner: owner),
        appendedAt: row.entry.marks[link.targetField].version > since ? position : nil)
      if let offer, offer > highestOffer ?? 0 { highestOffer = offer }
      return offer
    }

    func note(_ entry: PairEntry) {
      guard let positions = entry.positions else { return }
      for (side, position) in zip(entry.link.sides, [positions.own, positions.inverse])
      where side.storage.position != nil && entry.marks[side.pairField].version > since {
        let pair: Pair = side.oriented(entry.pair)
        note(
          pair.member, stamp: entry.marks[side.pairField].stamp, in: ListID(side: side, owner: pair.owner),
          appendedAt: entry.marks[PairEntry.presence].version > since && !entry.link.isSymmetric ? position : nil)
      }
    }

    @discardableResult private func note(_ member: Key, stamp: Stamp, in id: ListID, appendedAt position: Int64?)
      -> Int64?
    {
      func add(to list: inout List) -> Int64? {
        list.members.append((member, stamp))
        list.end = position.flatMap { $0 > list.end ?? .max ? $0 : nil }
        return list.end
      }
      return add(to: &lists[id, default: List(end: offersPositions ? ledger.progress.highestPosition : nil)])
    }

    func write(in names: Vocabulary, to out: inout LineWriter) throws {
      for (id, list) in sorted where list.end == nil {
        guard let name = names.lists.first(where: { $0.side == id.side }),
          let owner = try ledger.rows.row(at: RowKey(root: id.side.root, key: id.owner))?.entry.id
        else { continue }
        let opening: [UInt8] = LineWriter.opening(
          ["model": .string(name.model), "relationship": .string(name.name)], items: "places")
        let stamps = [Key: Stamp](list.members.map { ($0.key, $0.stamp) }) { $1 }
        func place(_ key: Key) -> RowKey { RowKey(root: id.side.opposite.root, key: key) }
        for moves in try anchors(of: id, list).batches {
          try ledger.rows.fetch(moves.map { place($0.member) })
          for (key, anchor) in moves {
            guard let member = try ledger.rows.row(at: place(key)) else { continue }
            try out.begin(owner, under: opening)
            out.add(member.entry.id)
            out.add(stamps: [stamps[key] ?? .hook])
            var neighbour: String = anchor == .first ? "first" : "last"
            if case .after(let key) = anchor, let row = try ledger.rows.row(at: place(key)) {
              neighbour = row.entry.id.text
            }
            out.add(.string(neighbour))
          }
          try ledger.saveBatch()
        }
      }
    }

    /// Finds all of them, with where they stand. An answer gives their neighbours new positions, and they have to follow.
    func survey(in names: Vocabulary) throws -> [(list: ListOrder, moves: [(member: Key, anchor: Anchor<Key>)])] {
      var next: Version? = since
      while let start = next {
        let rows: [WorkingRow]
        (rows, next) = try ledger.rows.fetch(after: start, limit: Line.mostItems)
        for (entity, alike) in rows.filter(\.isLive).grouped(by: \.model.id) {
          for field in names.model(entity)?.fields ?? [] where field.isPosition {
            guard let slot = field.slot else { continue }
            let moved: [WorkingRow] = alike.filter { $0.entry.marks[field.number].version > since }
            try ledger.rows.load([slot], into: moved)
            for row in moved {
              if let owner = row.target(in: slot) { note(row, in: field, of: owner, at: row.position(in: slot)) }
            }
          }
        }
        try ledger.saveBatch()
      }
      var reached: Version = since
      while case let pairs = try ledger.pairs.fetch(after: reached, limit: Line.mostItems), let last = pairs.last {
        for entry in pairs { note(entry) }
        reached = last.version
        try ledger.saveBatch()
      }
      return try sorted.map { (ListOrder(ledger: ledger, side: $0.side, owner: $0.owner), try anchors(of: $0, $1)) }
    }

    private var sorted: [(ListID, List)] {
      func rank(_ id: ListID) -> (Int, Int, Key) { (id.side.link.number, id.side.isForward ? 0 : 1, id.owner) }
      return lists.sorted { rank($0.key) < rank($1.key) }
    }

    private func anchors(of id: ListID, _ list: List) throws -> [(member: Key, anchor: Anchor<Key>)] {
      let members: [Key] = try ListOrder(ledger: ledger, side: id.side, owner: id.owner).members()
      let listed = Set<Key>(list.members.map(\.key))
      guard offersPositions else { return ListOrder.neighbours(in: members).filter { listed.contains($0.member) } }
      return ListOrder.anchors(in: members, of: listed.contains)
    }
  }
#endif
