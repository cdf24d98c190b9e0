#if Sync || SyncServer
  import RoostStore

  /// Makes tombstones of the rows that saves have deleted.
  ///
  /// A device's tombstone also says what the server needs in order to apply the delete rules to the right rows: which
  /// owners took the row along, and which links had been undone first.
  struct Burial {
    private let ledger: SyncLedger
    private let deaths: [RowKey: Stamp]

    init(_ ledger: SyncLedger, deaths: [RowKey: Stamp]) {
      (self.ledger, self.deaths) = (ledger, deaths)
    }

    private var isDevice: Bool { ledger.progress.role == .device }

    func run() throws {
      let batches: [(root: Int, keys: [Key])] = deaths.keys.sorted { ($0.root, $0.key) < ($1.root, $1.key) }
        .grouped(by: \.root).flatMap { root, places in places.map(\.key).batches.map { (root, $0) } }
      var (owners, released): ([RowKey: [RowKey]], [RowKey: [Int]]) = ([:], [:])
      var unlinked: [PairEntry] = []
      for (root, keys) in isDevice ? batches : [] {
        try ledger.rows.fetch(keys.map { RowKey(root: root, key: $0) })
        for side in ledger.schema.sides(at: root) {
          if !side.link.isColumn {
            try examinePairs(of: side, keys: keys, owners: &owners, unlinked: &unlinked)
          } else if side.isForward, side.guardsDeletion || side.opposite.has(.cascade) {
            try examineColumn(of: side, keys: keys, owners: &owners, released: &released)
          }
        }
        try ledger.saveBatch()
      }
      for (root, keys) in batches {
        let places: [RowKey] = keys.map { RowKey(root: root, key: $0) }
        try ledger.rows.fetch(places + places.flatMap { owners[$0] ?? [] })
        for place in places {
          guard let row = try ledger.rows.row(at: place), row.isLive else { continue }
          // The server's own hook decides what a migration deletes. If it has kept the row, the next pull brings it back.
          guard !isDevice || deaths[place] != .hook else {
            row.entry.state = .absent
            continue
          }
          ledger.bury(row)
          row.entry.others = try (owners[place] ?? []).compactMap { try ledger.rows.row(at: $0)?.entry.id }
          for field in released[place] ?? [] {
            row.entry.marks.edit(field, at: .unknownPast, version: row.entry.version)
          }
        }
        try ledger.forgetLinks(ofRows: keys, root: root)
      }
      for entry in unlinked { ledger.pairs.restore(entry) }
      try ledger.saveBatch()
    }

    private func diedTogether(_ one: RowKey, _ other: RowKey) -> Bool { deaths[one] == deaths[other] }

    private func examineColumn(
      of side: LinkSide, keys: [Key], owners: inout [RowKey: [RowKey]], released: inout [RowKey: [Int]]
    ) throws {
      let (link, channel): (SyncLink, Channel) = (side.link, ledger.channel)
      var copies: [(holder: RowKey, target: RowKey?)] = []
      try channel.select(
        from: SyncTables.links, where: "\"link\" = \(link.number) AND \(channel.isAmong("\"holder\"", listAt: 0))",
        [Value(keys: keys)]
      ) {
        copies.append(
          (
            RowKey(root: link.ownerRoot, key: $0[1].integer ?? 0),
            $0[2].integer.map { RowKey(root: link.memberRoot, key: $0) }
          ))
      }
      for (holder, target) in copies {
        guard let row = try ledger.rows.row(at: holder) else { continue }
        let isUnsent: Bool = ledger.isUnsent(row.entry.marks[link.targetField].version)
        if side.guardsDeletion, isUnsent || target.map({ deaths[$0] == nil }) == true {
          released[holder, default: []].append(link.targetField)
        }
        guard let target, !isUnsent, diedTogether(holder, target) else { continue }
        if side.has(.cascade) { owners[target, default: []].append(holder) }
        if side.opposite.has(.cascade) { owners[holder, default: []].append(target) }
      }
    }

    private func examinePairs(
      of side: LinkSide, keys: [Key], owners: inout [RowKey: [RowKey]], unlinked: inout [PairEntry]
    )
      throws
    {
      guard side.guardsDeletion else { return }
      for entry in try ledger.pairs.fetch(of: side, owners: keys) {
        let pair: Pair = side.oriented(entry.pair)
        let (near, far): (RowKey, RowKey) = (
          RowKey(root: side.root, key: pair.owner), RowKey(root: side.opposite.root, key: pair.member)
        )
        let isUnsent: Bool = ledger.isUnsent(entry.marks[PairEntry.presence].version)
        if entry.isPresent, deaths[far] == nil {
          (entry.version, entry.positions) = (ledger.versions.next(), nil)
          entry.marks.edit(PairEntry.presence, at: deaths[near] ?? .hook, version: entry.version)
          unlinked.append(entry)
        } else if !entry.isPresent, isUnsent {
          unlinked.append(entry)
        } else if entry.isPresent, !isUnsent, side.has(.cascade), diedTogether(near, far) {
          owners[far, default: []].append(near)
        }
      }
    }
  }

  extension SyncLedger {
    /// Makes a row's entry a tombstone, as a change of this store's.
    func bury(_ row: WorkingRow, seen: Stamp = .hook) {
      row.entry.marks = Marks(Mark(stamp: max(row.entry.marks.highestStamp, seen), version: rows.revise(row)))
      row.entry.state = .deleted
    }

    /// A tombstone says that all links of its row have gone. This ends the batch.
    func forgetLinks(ofRows keys: [Key], root: Int) throws {
      try saveBatch()
      for side in schema.sides(at: root) {
        if !side.link.isColumn {
          try pairs.forget(side, owners: keys)
        } else if side.isForward {
          try channel.enqueue(
            """
            DELETE FROM \(channel.table(SyncTables.links.name)) \
            WHERE "link" = \(side.link.number) AND \(channel.isAmong("\"holder\"", listAt: 0))
            """, [Value(keys: keys)])
        }
      }
    }
  }
#endif
