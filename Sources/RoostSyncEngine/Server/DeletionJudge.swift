#if Sync || SyncServer
  import RoostStore

  /// Takes a request's deletions, by the ordinary rules. A deletion beats an edit, and what it takes unseen is reported.
  final class DeletionJudge {
    private struct Request {
      let row: RowID
      let id: GlobalID
      let seen: Stamp
      /// Nil for a row that was deleted in its own right.
      let owners: [RowKey]?
    }

    private let hearing: Hearing
    private let links: LinkJudge
    private var requests: [RowKey: Request] = [:]
    private var order: [RowKey] = []

    init(_ hearing: Hearing, links: LinkJudge) {
      (self.hearing, self.links) = (hearing, links)
    }

    private var ledger: SyncLedger { hearing.ledger }

    /// Whether the row is expected to go, so that a new one can have its unique key.
    func isDoomed(_ row: WorkingRow) -> Bool {
      requests[row.entry.place] != nil && !hearing.rulings.survivors.contains(row.entry.id)
    }

    func take(_ items: [DeletionItem], of model: Vocabulary.Model) throws {
      try ledger.rows.fetch(items.flatMap { [$0.id] + $0.owners })
      for item in items {
        guard let row = try hearing.find(item.id) else {
          hearing.addTombstone(item.id, of: model.rows, seen: item.seen)
          continue
        }
        guard row.isLive else { continue }
        guard row.model === model.rows else { throw SyncError.malformed("a row has changed its class") }
        let owners: [RowKey] = try item.owners.compactMap(hearing.find).map(\.entry.place)
        let request = Request(
          row: row.rowID, id: row.entry.id, seen: item.seen, owners: item.owners.isEmpty ? nil : owners)
        if requests.updateValue(request, forKey: row.entry.place) == nil { order.append(row.entry.place) }
        for field in item.released where hearing.rulings.withdrawn[.field(item.id, field.number)] == nil {
          guard let side = field.side,
            let stamp = hearing.stamp(for: item.seen + 1, over: row.entry.marks[field.number].stamp)
          else { continue }
          _ = try links.set(
            side, of: row, to: nil, at: nil, stamp: stamp, isAsSent: false, by: .field(item.id, field.number))
        }
      }
      try hearing.editor.flush()
      links.endBatch()
    }

    /// Call it once all links are written.
    func carryOut() throws {
      guard !requests.isEmpty else { return }
      let (survey, refused): (DeletionSurvey, Set<RowKey>) = try survey()
      let doomed = Set<RowKey>(survey.doomed.map(place))
      for rows in survey.doomed.batches {
        try ledger.rows.fetch(rows.map(place))
        for row in try rows.compactMap({ try ledger.rows.row(at: place($0)) }) { try reportUnseen(in: row) }
        try hearing.editor.flush()
      }
      try hearing.editor.delete(survey.doomed)
      for rows in survey.doomed.batches {
        try ledger.rows.fetch(rows.map(place))
        for row in try rows.compactMap({ try ledger.rows.row(at: place($0)) }) {
          ledger.bury(row, seen: requests[row.entry.place]?.seen ?? .hook)
        }
        try hearing.editor.flush()
      }
      for (root, places) in order.filter({ !doomed.contains($0) }).grouped(by: \.root) {
        for batch in places.batches { try giveBack(batch, root: root, refused: refused) }
      }
    }

    private func place(_ row: RowID) -> RowKey {
      RowKey(root: ledger.schema.layout.entity(row.entity).root, key: row.key)
    }

    /// Leaves out the deletions that a rule refuses, and the rows that went only with an owner which they no longer have.
    private func survey() throws -> (DeletionSurvey, refused: Set<RowKey>) {
      var (ownerCounts, dependents): ([RowKey: Int], [RowKey: [RowKey]]) = ([:], [:])
      for (root, owners) in order.grouped(by: \.root) {
        for side in ledger.schema.sides(at: root) where side.has(.cascade) {
          for pair in try owners.map(\.key).batches.flatMap({ try ledger.channel.links(of: side, owners: $0) }) {
            let (owner, member): (RowKey, RowKey) = (
              RowKey(root: root, key: pair.owner), RowKey(root: side.opposite.root, key: pair.member)
            )
            guard requests[member]?.owners?.contains(owner) == true else { continue }
            ownerCounts[member, default: 0] += 1
            dependents[owner, default: []].append(member)
          }
        }
      }
      var kept: [RowID] = []
      for case .deletion(let id) in hearing.rulings.withdrawn.keys {
        kept += [try ledger.rows.row(id)?.rowID].compactMap { $0 }
      }
      var (spared, refused): (Set<RowKey>, Set<RowKey>) = ([], [])
      var sparing: [RowKey] = order.filter { requests[$0]?.owners != nil && ownerCounts[$0] == nil }
      for _ in 0..<Judge.mostTries {
        while let next = sparing.popLast() {
          guard spared.insert(next).inserted else { continue }
          for member in dependents[next] ?? [] {
            ownerCounts[member, default: 1] -= 1
            if ownerCounts[member] == 0 { sparing.append(member) }
          }
        }
        let rows: [RowID] = order.filter { !spared.contains($0) }.compactMap { requests[$0]?.row }
        let survey: DeletionSurvey = try UncheckedWriter(ledger.transaction).survey(deleting: rows, keeping: kept)
        sparing = rows.filter(survey.blocked.contains).map(place)
        guard !sparing.isEmpty else { return (survey, refused) }
        refused.formUnion(sparing)
      }
      throw Judge.tooTangled
    }

    /// All of a row that the device has not deleted itself, and otherwise the edits that it had not received.
    private func reportUnseen(in row: WorkingRow) throws {
      let (request, seen): (Request?, Version) = (requests[row.entry.place], hearing.header.cursor?.version ?? 0)
      let fields: [Vocabulary.Field] = (ledger.schema.own.model(row.model.id)?.fields ?? []).filter { field in
        guard let request else { return !field.isPosition }
        let mark: Mark = row.entry.marks[field.number]
        return !field.isPosition && mark.version > seen && mark.version < hearing.own && mark.stamp > request.seen
      }
      guard request == nil || !fields.isEmpty else { return }
      try ledger.rows.load(fields.compactMap(\.slot), into: [row])
      let values: [(String, CodedValue)] = try fields.map {
        (hearing.name(of: $0), try hearing.ledger.rows.storedValue(of: $0, in: row))
      }
      try hearing.lose(Dictionary(values) { $1 }, of: row.entry.id, row.model, for: .deleted)
      for slot in row.model.slots { row.forget(slot) }
    }

    /// The device has dropped these rows with all their links, and gets them again.
    private func giveBack(_ places: [RowKey], root: Int, refused: Set<RowKey>) throws {
      try ledger.rows.fetch(places)
      for place in places {
        guard let row = try ledger.rows.row(at: place) else { continue }
        row.entry.marks.renew(at: ledger.rows.revise(row))
        if refused.contains(place), requests[place]?.owners?.contains(where: refused.contains) != true {
          try hearing.lose([:], of: row.entry.id, row.model, for: .deletionRefused)
        }
      }
      for side in ledger.schema.sides(at: root) {
        if !side.link.isColumn {
          for entry in try ledger.pairs.fetch(of: side, owners: places.map(\.key)) {
            entry.version = ledger.versions.next()
          }
          continue
        }
        guard !side.isForward || side.link.isOneToOne else { continue }
        let others: [RowKey] = try ledger.channel.links(of: side, owners: places.map(\.key)).map {
          RowKey(root: side.opposite.root, key: $0.member)
        }
        let fields: [Int] = side.isForward ? [side.link.farField] : [side.link.targetField, side.link.positionField]
        try ledger.rows.fetch(others)
        for row in try others.compactMap(ledger.rows.row(at:)) {
          for field in fields { hearing.mark(field, of: row, stamp: row.entry.marks[field].stamp, isAsSent: false) }
        }
      }
      try hearing.editor.flush()
    }
  }
#endif
