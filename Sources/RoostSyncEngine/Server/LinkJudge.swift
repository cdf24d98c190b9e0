#if Sync || SyncServer
  import RoostStore

  /// Takes a request's links: to-ones, the pairs of join tables, and the places of members.
  final class LinkJudge {
    /// A row's position in the list that it joins.
    struct Place {
      let position: Int64
      /// Whether the device has just this position, with the link's stamp.
      var isAsSent: Bool = false
    }

    private struct Partner: Hashable {
      let link: Int
      let target: Key
    }

    private let hearing: Hearing
    /// Who holds the targets of one-to-ones, as this batch has left it.
    private var holders: [Partner: Key?] = [:]
    private var reorderings: [(list: ListOrder, moves: [(member: Key, anchor: Anchor<Key>)])] = []
    /// By link and owner, the last position that the request has offered.
    private var offers: [Int: RowIndex] = [:]

    init(_ hearing: Hearing) {
      self.hearing = hearing
    }

    private var ledger: SyncLedger { hearing.ledger }

    // MARK: - To-ones

    /// Looks up at once who holds some targets. It begins a batch.
    func prepare(for line: RowsLine, _ range: Range<Int>) throws {
      holders = [:]
      for (index, field) in line.fields.enumerated() {
        guard let side = field.side, side.link.isOneToOne else { continue }
        let ids: [GlobalID] = line.items[range].compactMap {
          side.isForward ? line.target(of: $0, at: index) : $0.id
        }
        let keys: [Key] = try ids.compactMap(ledger.rows.row).filter(\.isLive).map(\.key)
        for key in keys { holders[Partner(link: side.link.number, target: key)] = .some(nil) }
        for pair in try ledger.channel.links(of: side.link.sides[1], owners: keys) {
          holders[Partner(link: side.link.number, target: pair.owner)] = pair.member
        }
      }
    }

    /// Call it once for each line. Stores would order the members of a tie in different ways.
    func requireRisingOffers(in line: RowsLine) throws {
      for link in line.links {
        guard let column = line.positions[link] else { continue }
        var last: RowIndex = offers.removeValue(forKey: line.fields[link].number) ?? RowIndex()
        for item in line.items {
          guard let owner = line.target(of: item, at: link), let offer = try line.value(of: item, at: column).position()
          else { continue }
          guard last[owner.words] ?? .min < Int(offer) else {
            throw SyncError.malformed("the positions of a list do not rise")
          }
          last.set(Int(offer), for: owner.words)
        }
        offers[line.fields[link].number] = last
      }
    }

    func endBatch() {
      holders = [:]
    }

    /// Gives a row's to-one a target, unless a later edit has given that target to another row. Returns whether it has.
    ///
    /// - Parameter isAsSent: Whether the device has just this link and stamp.
    func set(
      _ side: LinkSide, of row: WorkingRow, to target: WorkingRow?, at place: Place?, stamp: Stamp, isAsSent: Bool,
      by cause: Culprit
    ) throws -> Bool {
      let link: SyncLink = side.link
      guard side.isForward else { return try setHolder(of: row, in: link, to: target, stamp: stamp, by: cause) }
      if link.isOneToOne, let target, let rival = try holder(of: target, in: link), rival !== row {
        guard rival.entry.marks[link.targetField].stamp <= stamp else { return false }
        try write(link, of: rival, to: nil, by: cause)
      }
      let former: WorkingRow? = try write(link, of: row, to: target, at: place?.position, by: cause)
      hearing.mark(link.targetField, of: row, stamp: stamp, isAsSent: isAsSent)
      if link.isOrdered {
        hearing.mark(
          link.positionField, of: row, stamp: stamp, isAsSent: isAsSent && (target == nil || place?.isAsSent == true))
      }
      guard link.isOneToOne, former !== target else { return true }
      if link.isSymmetric {
        if let former, former !== row, try self.target(of: former, in: link) === row {
          try write(link, of: former, to: nil, by: cause)
        }
        if let target, target !== row { try write(link, of: target, to: row, by: cause) }
      } else {
        // The same save may go on to give the former target another holder, and that must count as later.
        for case (let end?, let time) in [(former, stamp - 1), (target, stamp)] {
          hearing.mark(link.farField, of: end, stamp: max(time, end.entry.marks[link.farField].stamp), isAsSent: false)
        }
      }
      return true
    }

    /// The same for a device that has a one-to-one's column at the other end.
    private func setHolder(
      of row: WorkingRow, in link: SyncLink, to holder: WorkingRow?, stamp: Stamp, by cause: Culprit
    ) throws -> Bool {
      if let changed = try holder ?? self.holder(of: row, in: link) {
        let stored: Stamp = changed.entry.marks[link.targetField].stamp
        guard try stored <= stamp || target(of: changed, in: link) == nil,
          try set(
            link.sides[0], of: changed, to: holder == nil ? nil : row, at: nil, stamp: max(stamp, stored),
            isAsSent: false, by: cause)
        else { return false }
      }
      hearing.mark(link.farField, of: row, stamp: stamp, isAsSent: false)
      return true
    }

    /// Changes one column, without a new stamp, and returns the former target.
    @discardableResult private func write(
      _ link: SyncLink, of row: WorkingRow, to target: WorkingRow?, at position: Int64? = nil, by cause: Culprit
    ) throws -> WorkingRow? {
      guard let slot = row.model.slot(of: link.number) else { return nil }
      let formerKey: Key? = try ledger.rows.target(of: row, in: slot)
      hearing.editor.link(row, in: slot, to: target?.key, at: position, by: cause)
      guard link.isOneToOne else { return nil }
      let former: WorkingRow? = try formerKey.flatMap {
        try ledger.rows.row(at: RowKey(root: link.memberRoot, key: $0))
      }
      guard formerKey != target?.key else { return former }
      if let formerKey, holders[Partner(link: link.number, target: formerKey)] ?? row.key == row.key {
        holders[Partner(link: link.number, target: formerKey)] = .some(nil)
      }
      if let target { holders[Partner(link: link.number, target: target.key)] = row.key }
      hearing.mark(link.targetField, of: row, stamp: row.entry.marks[link.targetField].stamp, isAsSent: false)
      return former
    }

    private func target(of row: WorkingRow, in link: SyncLink) throws -> WorkingRow? {
      try row.model.slot(of: link.number).flatMap { try ledger.rows.target(of: row, in: $0) }
        .flatMap { try ledger.rows.row(at: RowKey(root: link.memberRoot, key: $0)) }
    }

    private func holder(of target: WorkingRow, in link: SyncLink) throws -> WorkingRow? {
      let key: Key? =
        try holders[Partner(link: link.number, target: target.key)]
        ?? (target.isNew ? nil : ledger.channel.links(of: link.sides[1], owners: [target.key]).first?.member)
      return try key.flatMap { try ledger.rows.row(at: RowKey(root: link.ownerRoot, key: $0)) }
    }

    // MARK: - Pairs

    func take(_ items: [PairItem], of list: Vocabulary.List) throws {
      let (side, link): (LinkSide, SyncLink) = (list.side, list.side.link)
      try ledger.rows.fetch(items.flatMap { [$0.owner, $0.member] })
      var known: [(item: PairItem, owner: WorkingRow, member: WorkingRow)] = []
      for item in items {
        let (owner, member): (WorkingRow?, WorkingRow?) = (
          try hearing.find(item.owner, at: side), try hearing.find(item.member, at: side.opposite)
        )
        if let owner, let member, owner.isLive, member.isLive {
          known.append((item, owner, member))
        } else if item.isPresent {
          if owner == nil || member == nil { try hearing.requireWholeOffer() }
          // A device that offers everything again repeats links which went with a row long ago.
          guard
            hearing.header.cursor != nil
              || [owner, member].allSatisfy({
                $0?.isLive != false || $0?.entry.marks.base.stamp ?? 0 < item.stamps.first
              })
          else { continue }
          try lose(
            item, of: side, owner: owner, member: member, for: owner?.isLive == false ? .deleted : .targetDeleted)
        }
      }
      let pairs: [Pair] = known.map { side.oriented(Pair(owner: $0.owner.key, member: $0.member.key)) }
      let entries: [PairEntry] = try ledger.pairs.fetch(pairs, of: link)
      let mirrors: [PairEntry] = link.isSymmetric ? try ledger.pairs.fetch(pairs.map(\.reversed), of: link) : []
      let first: Int64 = known.isEmpty ? 0 : try ledger.transaction.reservePositions(known.count)
      for (index, (item, owner, member)) in known.enumerated() {
        let entry: PairEntry = entries[index]
        let ends: [GlobalID] = link.isSymmetric ? [item.owner, item.member].sorted() : [item.owner, item.member]
        let cause: Culprit = .pair(link: link.number, ends[0], ends[1])
        // What a device's hook has linked counts only with a row that it has made.
        let isNews: Bool = entry.version == 0 && [owner, member].contains(where: hearing.editor.hasInserted)
        hearing.echo(entry)
        guard
          let stamp = hearing.stamp(for: item.stamps.first, over: isNews ? -1 : entry.marks[PairEntry.presence].stamp)
        else { continue }
        if let reason = hearing.rulings.withdrawn[cause] {
          try lose(item, of: side, owner: owner, member: member, for: reason)
          continue
        }
        // Two rows that were merged may each have had the link.
        let keepsPlace: Bool = entry.isPresent && (owner.entry.id != item.owner || member.entry.id != item.member)
        let position: Int64 = first + Int64(index) * Catalog.Link.positionStep
        entry.version = ledger.versions.next()
        entry.marks = Marks(Mark(stamp: stamp, version: entry.version))
        if !item.isPresent || !keepsPlace {
          hearing.editor.set(entry, to: item.isPresent ? (position, position) : nil, by: cause)
        }
        guard link.isSymmetric, mirrors[index].isPresent != item.isPresent else { continue }
        mirrors[index].version = ledger.versions.next()
        hearing.editor.set(mirrors[index], to: entry.positions, by: cause)
      }
      try hearing.editor.flush()
    }

    private func lose(
      _ item: PairItem, of side: LinkSide, owner: WorkingRow?, member: WorkingRow?, for reason: Loss.Reason
    ) throws {
      guard let model = owner?.model ?? ledger.schema.model(side.root), let name = side.relationships.last?.name else {
        return
      }
      let change: CodedValue = .object([
        item.isPresent ? "added" : "removed": .string((member?.entry.id ?? item.member).text)
      ])
      try hearing.lose([name: change], of: owner?.entry.id ?? item.owner, model, for: reason)
    }

    // MARK: - Places

    func take(_ items: [PlaceItem], of list: Vocabulary.List) throws {
      let side: LinkSide = list.side
      guard side.storage.position != nil else { return }
      for (ownerID, run) in items.grouped(by: \.owner) {
        try ledger.rows.fetch(run.map(\.member))
        guard let owner = try hearing.find(ownerID, at: side), owner.isLive else { continue }
        let members: [(item: PlaceItem, row: WorkingRow)] = try run.compactMap { item in
          try hearing.find(item.member, at: side.opposite).flatMap { $0.isLive ? (item, $0) : nil }
        }
        if !side.link.isColumn {
          try ledger.pairs.fetch(
            members.map { side.oriented(Pair(owner: owner.key, member: $0.row.key)) }, of: side.link)
        }
        var moves: [(member: Key, anchor: Anchor<Key>)] = []
        for (item, member) in members where try restamp(member, in: side, of: owner, with: item.stamp) {
          var anchor: Anchor<Key> = item.anchor == .first ? .first : .last
          if case .after(let id) = item.anchor, let neighbour = try hearing.find(id, at: side.opposite),
            neighbour.isLive
          {
            anchor = .after(neighbour.key)
          }
          moves.append((member.key, anchor))
        }
        try hearing.editor.flush()
        if let last = reorderings.last?.list, last.side == side, last.owner == owner.key {
          reorderings[reorderings.count - 1].moves += moves
        } else if !moves.isEmpty {
          reorderings.append((ListOrder(ledger: ledger, side: side, owner: owner.key), moves))
        }
      }
      try hearing.editor.flush()
    }

    /// Call it once all places are taken. It reads each list whole, which must not happen for each line.
    func reorder() throws {
      for (list, moves) in reorderings { try hearing.editor.reorder(list, by: moves) }
    }

    /// Returns whether the member is to move. One that this request has linked has only been appended so far.
    private func restamp(_ member: WorkingRow, in side: LinkSide, of owner: WorkingRow, with sent: Stamp) throws -> Bool
    {
      func stamp(over mark: Mark, linked: Mark) -> Stamp? {
        hearing.stamp(
          for: sent, over: linked.version >= hearing.own && linked.stamp == mark.stamp ? mark.stamp - 1 : mark.stamp)
      }
      guard side.link.isColumn else {
        let entry: PairEntry = try ledger.pairs.fetch(
          [side.oriented(Pair(owner: owner.key, member: member.key))], of: side.link)[0]
        hearing.echo(entry)
        guard entry.isPresent,
          let new = stamp(over: entry.marks[side.pairField], linked: entry.marks[PairEntry.presence])
        else {
          return false
        }
        entry.version = ledger.versions.next()
        entry.marks[side.pairField] = Mark(stamp: new, version: entry.version)
        return true
      }
      let (link, marks): (SyncLink, Marks) = (side.link, member.entry.marks)
      hearing.echo(link.positionField, of: member)
      guard try target(of: member, in: link) === owner,
        let new = stamp(over: marks[link.positionField], linked: marks[link.targetField])
      else { return false }
      hearing.mark(link.positionField, of: member, stamp: new, isAsSent: false)
      return true
    }
  }
#endif
