#if Sync || SyncServer
  import RoostStore

  /// Finds what has happened to links. History names a to-many and not its members, so the ledger has a copy of each link,
  /// which this compares with the table. That takes time by the length of the list.
  final class LinkComparison {
    private let ledger: SyncLedger
    /// Rows that are linked or edited, and that the ledger did not know at the time.
    private var strangers: Set<RowKey> = []

    init(_ ledger: SyncLedger) {
      self.ledger = ledger
    }

    private var channel: Channel { ledger.channel }
    private var copies: String { channel.table(SyncTables.links.name) }

    func noteStranger(_ place: RowKey) {
      strangers.insert(place)
    }

    func takeStrangers() -> [RowKey] {
      defer { strangers = [] }
      return strangers.sorted { ($0.root, $0.key) < ($1.root, $1.key) }
    }

    /// Marks what differs in some owners' lists, each with its owner's stamp.
    func compare(_ side: LinkSide, owners: [Key: Stamp]) throws {
      guard !owners.isEmpty else { return }
      try side.link.isColumn ? compareColumn(side.link, owners: owners) : comparePairs(side, owners: owners)
    }

    // MARK: - Columns

    /// Copies the links of some holders as they are now.
    func noteTargets(of holders: [Key], in link: SyncLink) throws {
      guard !holders.isEmpty else { return }
      let (key, target): (String, String) = ("t.\(Names.key.quoted)", "t.\(link.storage.member.quoted)")
      let table: String = channel.table(link.storage.table)
      let (chosen, arguments): (String, [Value]) = channel.choice(of: holders, in: key)
      try channel.enqueue(
        """
        INSERT INTO \(copies) SELECT \(link.number), \(key), \(target), \(column(link.storage.inversePosition, of: "t")) \
        FROM \(table) t WHERE \(chosen) \
        ON CONFLICT ("link", "holder") DO UPDATE SET "target" = excluded."target", "position" = excluded."position"
        """, arguments)
      let targets: [Key] = try channel.integers(
        "SELECT DISTINCT \(target) FROM \(table) t WHERE \(chosen)", arguments)
      try noteStrangers(among: targets.map { RowKey(root: link.memberRoot, key: $0) })
    }

    func holdersThatLostTheirTargets(among holders: [Key], in link: SyncLink) throws -> [Key] {
      guard !holders.isEmpty, let targets = ledger.schema.model(link.memberRoot)?.table else { return [] }
      let key: String = Names.key.quoted
      return try channel.integers(
        """
        SELECT t.\(key) FROM \(channel.table(link.storage.table)) t \
        LEFT JOIN \(copies) c ON c."link" = \(link.number) AND c."holder" = t.\(key) \
        LEFT JOIN \(channel.table(targets)) g ON g.\(key) = c."target" \
        WHERE \(channel.isAmong("t.\(key)", listAt: 0)) AND t.\(link.storage.member.quoted) IS NULL \
        AND coalesce(c."target", 0) > 0 AND g.\(key) IS NULL
        """, [Value(keys: holders)])
    }

    func holdersWithOtherTargets(among holders: [Key], in link: SyncLink) throws -> [Key] {
      guard !holders.isEmpty else { return [] }
      let key: String = "t.\(Names.key.quoted)"
      return try channel.integers(
        """
        SELECT \(key) FROM \(channel.table(link.storage.table)) t \
        LEFT JOIN \(copies) c ON c."link" = \(link.number) AND c."holder" = \(key) \
        WHERE \(channel.isAmong(key, listAt: 0)) AND NOT (\(channel.dialect.isSame("t.\(link.storage.member.quoted)", "c.\"target\"")))
        """, [Value(keys: holders)])
    }

    private func compareColumn(_ link: SyncLink, owners: [Key: Stamp]) throws {
      let (key, target): (String, String) = ("t.\(Names.key.quoted)", "t.\(link.storage.member.quoted)")
      let sql: String = """
        SELECT \(key), \(target), c."target" FROM \(channel.table(link.storage.table)) t \
        LEFT JOIN \(copies) c ON c."link" = \(link.number) AND c."holder" = \(key) \
        WHERE \(channel.isAmong(target, listAt: 0)) AND NOT (\(channel.dialect.isSame(target, "c.\"target\"")) \
        AND \(channel.dialect.isSame(column(link.storage.inversePosition, of: "t"), "c.\"position\""))) ORDER BY 1
        """
      var found: [(holder: RowKey, stamp: Stamp, isRelinked: Bool)] = []
      try channel.select(sql, [Value(keys: owners.keys)], as: [.integer, .integer, .integer]) { row in
        let holder = RowKey(root: link.ownerRoot, key: row[0].integer ?? 0)
        found.append((holder, owners[row[1].integer ?? 0] ?? .hook, row[1].integer != row[2].integer))
      }
      for batch in found.batches {
        try ledger.rows.fetch(batch.map(\.holder))
        for (holder, stamp, isRelinked) in batch {
          guard let row = try ledger.rows.row(at: holder) else {
            strangers.insert(holder)
            continue
          }
          let version: Version = ledger.rows.revise(row)
          if isRelinked { row.entry.marks.edit(link.targetField, at: stamp, version: version) }
          row.entry.marks.edit(link.positionField, at: stamp, version: version)
        }
        try noteTargets(of: batch.map(\.holder.key), in: link)
        try ledger.saveBatch()
      }
    }

    // MARK: - Join tables

    private func comparePairs(_ side: LinkSide, owners: [Key: Stamp]) throws {
      let (link, storage): (SyncLink, Catalog.Link) = (side.link, side.link.storage)
      let (table, pairs): (String, String) = (channel.table(storage.table), channel.table(SyncTables.pairs.name))
      let (owner, member): (String, String) = ("t.\(storage.owner.quoted)", "t.\(storage.member.quoted)")
      let (own, inverse): (String, String) = (
        column(storage.position, of: "t"), column(storage.inversePosition, of: "t")
      )
      let match: String = "p.\"link\" = \(link.number) AND p.\"owner\" = \(owner) AND p.\"member\" = \(member)"
      let sql: String = """
        SELECT \(owner), \(member), 1, \(own), \(inverse) FROM \(table) t LEFT JOIN \(pairs) p ON \(match) \
        WHERE \(channel.isAmong(side.isForward ? owner : member, listAt: 0)) AND NOT (coalesce(p."present", 0) = 1 \
        AND \(channel.dialect.isSame(own, "p.\"position\"")) AND \(channel.dialect.isSame(inverse, "p.\"inverse_position\""))) \
        UNION ALL SELECT p."owner", p."member", 0, NULL, NULL FROM \(pairs) p LEFT JOIN \(table) t ON \(match) \
        WHERE p."link" = \(link.number) AND \(channel.isAmong(side.isForward ? "p.\"owner\"" : "p.\"member\"", listAt: 0)) \
        AND p."present" = 1 AND \(owner) IS NULL ORDER BY 4 NULLS FIRST, 1, 2
        """
      var found: [(pair: Pair, positions: (own: Int64?, inverse: Int64?)?)] = []
      try channel.select(sql, [Value(keys: owners.keys)], as: Array(repeating: .integer, count: 5)) { row in
        let pair = Pair(owner: row[0].integer ?? 0, member: row[1].integer ?? 0)
        found.append((pair, row[2].integer == 1 ? (row[3].integer, row[4].integer) : nil))
      }
      for batch in found.batches {
        let entries: [PairEntry] = try ledger.pairs.fetch(batch.map(\.pair), of: link)
        try noteStrangers(among: entries.flatMap { [$0.ends.owner, $0.ends.member] })
        for (entry, now) in zip(entries, batch.map(\.positions)) {
          var stamp: Stamp = owners[side.oriented(entry.pair).owner] ?? .hook
          if stamp == .hook, now != nil, !entry.isPresent, try hasUnsentEdits(entry.ends.owner) { stamp = .unknownPast }
          entry.version = ledger.versions.next()
          if let now, let former = entry.positions {
            if now.own != former.own { entry.marks.edit(PairEntry.position, at: stamp, version: entry.version) }
            if now.inverse != former.inverse {
              entry.marks.edit(PairEntry.inversePosition, at: stamp, version: entry.version)
            }
          } else {
            let former: Stamp = entry.marks.highestStamp
            entry.marks = Marks(Mark(stamp: stamp == .hook ? former : max(stamp, former + 1), version: entry.version))
          }
          entry.positions = now
        }
        try ledger.saveBatch()
      }
    }

    private func hasUnsentEdits(_ place: RowKey) throws -> Bool {
      try ledger.rows.row(at: place).map { ledger.isUnsent($0.entry.version) && $0.entry.marks.highestStamp > .hook }
        ?? false
    }

    private func noteStrangers(among places: [RowKey]) throws {
      try ledger.rows.fetch(places)
      for place in places where try ledger.rows.row(at: place) == nil { strangers.insert(place) }
    }

    private func column(_ name: String?, of alias: String) -> String {
      name.map { "\(alias).\($0.quoted)" } ?? "CAST(NULL AS bigint)"
    }
  }
#endif
