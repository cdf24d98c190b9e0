#if Sync || SyncServer
  import RoostStore

  /// Reads the saves that the ledger has not seen into it. History is thus the outbox, and a save does no work for sync.
  final class Scan {
    /// What some saves have done to one row.
    private struct Change {
      let place: RowKey
      var model: RowModel
      var birth: (id: GlobalID, stamp: Stamp)?
      var edits: [(field: Int, stamp: Stamp)] = []
    }

    private let ledger: SyncLedger
    private let storeIdentifier: String
    private let links: LinkComparison
    @exclusivity(unchecked) private var changes: [Change] = []
    /// Finds a row among those.
    @exclusivity(unchecked) private var numbers: RowIndex = RowIndex()
    private var deaths: [RowKey: Stamp] = [:]
    /// By list, the owners that history names, and the last time that it does.
    private var lists: [LinkSide: [Key: Stamp]] = [:]

    init(_ ledger: SyncLedger, storeIdentifier: String) {
      (self.ledger, self.storeIdentifier) = (ledger, storeIdentifier)
      links = LinkComparison(ledger)
    }

    private var schema: SyncSchema { ledger.schema }
    private var isDevice: Bool { ledger.progress.role == .device }

    func run() throws {
      let realignment: Realignment? = try Realignment(ledger)
      lists = realignment?.unsentLists ?? [:]
      // A gap is what a restore or an erasure leaves. The ledger went back with the rows, so it hides nothing.
      var reached: SaveNumber = try SyncNotes(ledger.channel).read(SyncNotes.scanned) ?? 0
      while reached < ledger.transaction.head().number {
        let records: [HistoryRecord] = try ledger.transaction.history(after: reached, limit: 256)
        for record in records { try take(record) }
        reached = records.last?.number ?? .max
      }
      try flush()
      if !deaths.isEmpty { try Burial(ledger, deaths: deaths).run() }
      for side in schema.links.flatMap(\.sides) {
        for owners in (lists[side] ?? [:]).sorted(by: <).batches {
          try links.compare(side, owners: Dictionary(uniqueKeysWithValues: owners.map { ($0.key, $0.value) }))
          try ledger.saveBatch()
        }
      }
      let adoption = Adoption(ledger, storeIdentifier: storeIdentifier, links: links)
      try realignment?.finish(links: links, adoption: adoption)
      try adoption.adoptStrangers()
    }

    private func take(_ record: HistoryRecord) throws {
      let isByHook: Bool = ledger.migrations.hookSaves.contains {
        $0.first ?? 0 <= record.number && $0.last ?? 0 >= record.number
      }
      let stamp: Stamp = isByHook ? .hook : max(Stamp(record.time) + ledger.progress.offset, .unknownPast)
      let groups: [(group: ChangeGroup, model: RowModel)] = record.groups.compactMap { group in
        schema.model(group.entity).map { (group, $0) }
      }
      // Targets come before the rows that link to them, which spares the other side a second reading.
      for (group, model) in groups.sorted(by: { schema.rank(of: $0.model.root) < schema.rank(of: $1.model.root) }) {
        let origin: GlobalID? =
          group.kind == .insert
          ? GlobalID(Digest(of: "\(storeIdentifier) \(model.id) \(record.moment.mark ?? 0)")) : nil
        let (fields, sides): ([Int], [LinkSide]) = parts(
          named: group.kind == .update ? group.properties : [], of: model)
        for key in group.keys where key > 0 {
          let place = RowKey(root: model.root, key: model.shifted(key))
          guard group.kind != .delete else {
            deaths[place] = stamp
            continue
          }
          for side in sides { lists[side, default: [:]][place.key] = max(stamp, lists[side]?[place.key] ?? stamp) }
          guard origin != nil || !fields.isEmpty else { continue }
          let number: Int = numbers[place.words] ?? changes.count
          if number == changes.count {
            numbers.set(number, for: place.words)
            changes.append(Change(place: place, model: model))
          }
          if let origin {
            // A row that undo has brought back is still the same row, and keeps the id of its first insertion.
            changes[number].birth = (changes[number].birth?.id ?? origin.advanced(by: key), stamp)
            changes[number].model = model
            if !deaths.isEmpty { deaths[place] = nil }
          }
          for field in fields {
            // A hook's edit must not hide an earlier one by a person.
            let earlier: Stamp? = changes[number].edits.first { $0.field == field }?.stamp
            changes[number].edits.removeAll { $0.field == field }
            changes[number].edits.append((field, max(stamp, earlier ?? stamp)))
          }
          if changes.count >= SyncTables.longestRun { try flush() }
        }
      }
    }

    /// The fields and the lists that history's numbers stand for.
    private func parts(named properties: [Int], of model: RowModel) -> (fields: [Int], lists: [LinkSide]) {
      var parts: (fields: [Int], lists: [LinkSide]) = ([], [])
      for property in properties.map({ ledger.migrations.successors[$0] ?? $0 }) {
        guard let side = schema.side(of: property) else {
          if model.slot(of: property) != nil { parts.fields.append(property) }
          continue
        }
        if schema.layout.relationship(property).isToMany {
          parts.lists.append(side)
        } else if side.isForward {
          parts.fields += [side.link.targetField, side.link.positionField]
        } else if !isDevice {
          parts.fields.append(side.link.farField)
        }
      }
      return parts
    }

    private func flush() throws {
      guard !changes.isEmpty else { return }
      try ledger.rows.fetch(changes.map(\.place))
      let present: [Int] = changes.map(\.place.root).grouped { $0 }.map(\.key)
      for link in schema.links where present.contains(link.ownerRoot) && link.isColumn {
        try dropConsequences(in: link)
        try noteRelinksOfRevivedRows(in: link)
      }
      for change in changes {
        guard let row = try row(at: change.place, for: change) else {
          links.noteStranger(change.place)
          continue
        }
        // A device pulls everything again after a migration. Only where it has unsent edits does a hook know better.
        let hookStamp: Stamp? =
          !isDevice ? .hook : ledger.isUnsent(row.entry.version) ? row.entry.marks.highestStamp : nil
        for (field, time) in change.edits {
          guard let stamp = time == .hook ? hookStamp : time else { continue }
          row.entry.marks.edit(field, at: stamp, version: ledger.rows.revise(row))
        }
      }
      try ledger.saveBatch()
      for link in schema.links where present.contains(link.ownerRoot) { try followLinks(in: link) }
      try ledger.saveBatch()
      changes.removeAll(keepingCapacity: true)
      numbers.removeAll()
    }

    /// Nil for a row whose insertion is not in history.
    private func row(at place: RowKey, for change: Change) throws -> WorkingRow? {
      let known: WorkingRow? = try ledger.rows.row(at: place)
      guard let birth = change.birth else { return known?.isLive == true ? known : nil }
      if let known, known.isLive {
        noteRevival(of: known)
        return known
      }
      // A tombstone is for ever, so a row that comes back after one is a new row with the same key.
      if let known {
        ledger.rows.remove(known)
        let former: Entry = known.entry
        let moved: WorkingRow = ledger.rows.add(
          former.id, of: known.model, key: nil, marks: former.marks, version: former.version)
        (moved.entry.state, moved.entry.others) = (former.state, former.others)
      }
      let mark = Mark(stamp: isDevice ? birth.stamp : max(birth.stamp, .unknownPast), version: ledger.versions.first)
      return ledger.rows.add(
        birth.id, of: change.model, key: place.key, marks: Marks(mark), version: ledger.versions.next())
    }

    /// Undo has brought back a row whose deletion the ledger never saw. History does not say whether that save also edited
    /// it, so each attribute beats the value that this store had, and gives way to an edit that was made elsewhere.
    private func noteRevival(of row: WorkingRow) {
      let version: Version = ledger.rows.revise(row)
      for slot in row.model.slots {
        if slot.link == nil { row.entry.marks.edit(slot.property, at: .unknownPast, version: version) }
        // It may have another position now, and is to get the server's again.
        if let link = slot.link, link.isOrdered {
          row.entry.marks.edit(link.positionField, at: .hook, version: version)
        }
      }
    }

    private func noteRelinksOfRevivedRows(in link: SyncLink) throws {
      let revived: [Key] = ledger.rows.all.filter { row in
        row.isLive && row.entry.place.root == link.ownerRoot
          && numbers[row.entry.place.words].map { changes[$0].birth != nil } == true
      }.map(\.key)
      for key in try links.holdersWithOtherTargets(among: revived, in: link) {
        guard let number = numbers[RowKey(root: link.ownerRoot, key: key).words],
          let stamp = changes[number].birth?.stamp
        else { continue }
        changes[number].edits += [(link.targetField, stamp), (link.positionField, stamp)]
      }
    }

    private func holders(of link: SyncLink, where isWanted: (Change) -> Bool) -> [Key] {
      changes.compactMap { $0.place.root == link.ownerRoot && isWanted($0) ? $0.place.key : nil }
    }

    /// A link that only went with its target is no edit. It must not beat one that another device has made.
    private func dropConsequences(in link: SyncLink) throws {
      guard !LinkSide(link: link, isForward: false).guardsDeletion else { return }
      let edited: [Key] = holders(of: link) { $0.edits.contains { $0.field == link.targetField } }
      for key in try links.holdersThatLostTheirTargets(among: edited, in: link) {
        guard let number = numbers[RowKey(root: link.ownerRoot, key: key).words] else { continue }
        changes[number].edits.removeAll { abs($0.field) == link.number }
      }
    }

    private func followLinks(in link: SyncLink) throws {
      guard !link.isColumn else {
        let keys: [Key] = holders(of: link) { $0.birth != nil || $0.edits.contains { $0.field == link.targetField } }
        return try links.noteTargets(of: keys, in: link)
      }
      let born: [(Key, Stamp)] = changes.filter { $0.place.root == link.ownerRoot }.compactMap { change in
        change.birth.map { (change.place.key, $0.stamp) }
      }
      try links.compare(LinkSide(link: link, isForward: true), owners: Dictionary(uniqueKeysWithValues: born))
    }
  }
#endif
