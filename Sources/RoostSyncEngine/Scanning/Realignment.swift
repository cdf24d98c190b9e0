#if Sync || SyncServer
  import RoostStore

  /// Brings a ledger in line with a catalog that it has not seen: after a migration, and when it is new.
  struct Realignment {
    /// The lists in which a device has unsent changes, and whose links now have another place.
    private(set) var unsentLists: [LinkSide: [Key: Stamp]] = [:]
    private let ledger: SyncLedger
    private let isFirst: Bool
    /// Those of which the ledger has no copy.
    private let newLinks: [SyncLink]

    /// Does what has to come before history is read. Nil if the ledger follows the catalog already.
    init?(_ ledger: SyncLedger) throws {
      let fingerprint: String = String(ledger.schema.fingerprint, radix: 16)
      guard ledger.progress.fingerprint != fingerprint else { return nil }
      func isKept(_ record: Progress.LinkRecord, as link: SyncLink) -> Bool {
        (record.number, record.isColumn, record.roots) == (link.number, link.isColumn, link.record.roots)
      }
      let former: [Progress.LinkRecord] = ledger.progress.links
      (self.ledger, isFirst) = (ledger, ledger.progress.fingerprint == nil)
      newLinks = ledger.schema.links.filter { link in !former.contains { isKept($0, as: link) } }
      for record in former where !ledger.schema.links.contains(where: { isKept(record, as: $0) }) { try drop(record) }
      if !isFirst { try followRows() }
      (ledger.progress.fingerprint, ledger.progress.links) = (fingerprint, ledger.schema.links.map(\.record))
    }

    private var channel: Channel { ledger.channel }
    private var rows: String { channel.table(SyncTables.rows.name) }

    /// Enters whatever the tables have and history has not told of.
    func finish(links: LinkComparison, adoption: Adoption) throws {
      try adoption.adoptAll()
      for link in newLinks where try !isCopied(link) {
        let owner: String = link.storage.owner.quoted
        let uncopied: String = """
          NOT EXISTS (SELECT 1 FROM \(channel.table(SyncTables.links.name)) c \
          WHERE c."link" = \(link.number) AND c."holder" = t.\(owner))
          """
        let sql: String = """
          SELECT DISTINCT \(owner) FROM \(channel.table(link.storage.table)) t \
          WHERE \(owner) > \(channel.number(at: 0)) AND \(link.isColumn ? uncopied : "TRUE") ORDER BY 1 LIMIT 1000
          """
        var last: Key = 0
        while case let keys = try channel.integers(sql, [.integer(last)]), let end = keys.last {
          let stamps = [Key: Stamp](uniqueKeysWithValues: keys.map { ($0, isFirst ? .unknownPast : .hook) })
          try link.isColumn ? links.noteTargets(of: keys, in: link) : links.compare(link.sides[0], owners: stamps)
          try ledger.saveBatch()
          last = end
        }
      }
    }

    /// Each copy of a new link is one that the scan has just made of a row, so counting tells.
    private func isCopied(_ link: SyncLink) throws -> Bool {
      let sql: String = """
        SELECT (SELECT count(*) FROM \(channel.table(link.storage.table))) \
        - (SELECT count(*) FROM \(channel.table(SyncTables.links.name)) WHERE "link" = \(link.number))
        """
      return try link.isColumn && channel.integers(sql) == [0]
    }

    private mutating func drop(_ record: Progress.LinkRecord) throws {
      let table: String = channel.table((record.isColumn ? SyncTables.links : SyncTables.pairs).name)
      let ends: [(relationship: Int?, column: String, root: Int?)] = [
        (record.forward, "owner", record.roots.first), (record.backward, "member", record.roots.last),
      ]
      for (relationship, column, root) in ends where ledger.progress.role == .device && !record.isColumn {
        guard let root,
          let side = relationship.flatMap({ ledger.schema.side(of: ledger.migrations.successors[$0] ?? $0) })
        else { continue }
        let key: String = "p.\(column.quoted)"
        let start: String = EntryTable(channel).start(atOrBefore: key, in: "key", of: "\"root\" = \(root)")
        let sql: String = """
          SELECT \(key), r."entity", max(p."stamp") FROM \(table) p \
          JOIN \(rows) r ON r."root" = \(root) AND r."key" = \(start) AND \(key) < r."key" + r."count" \
          WHERE p."link" = \(record.number) AND p."version" > \(ledger.progress.acknowledged) GROUP BY 1, 2
          """
        try channel.select(sql, as: [.integer, .integer, .integer]) { row in
          guard let model = ledger.schema.model(Int(row[1].integer ?? 0)), let key = row[0].integer else { return }
          unsentLists[side, default: [:]][model.shifted(key)] = row[2].integer
        }
      }
      try channel.enqueue("DELETE FROM \(table) WHERE \"link\" = \(record.number)")
    }

    /// A class may have been dropped, or have moved into another's table.
    private func followRows() throws {
      let entities: [Catalog.Entity] = ledger.schema.layout.catalog.entities
      try channel.enqueue(
        "DELETE FROM \(rows) WHERE NOT (\(channel.isAmong("\"entity\"", listAt: 0)))",
        [Value(keys: entities.map { Key($0.id) })])
      for entity in entities where entity.parent != nil {
        let root: Int = ledger.schema.layout.entity(entity.id).root
        let key: String = (entity.keyShifts ?? []).reduce("\"key\"") {
          "(\($0) + CASE WHEN \($0) BETWEEN 1 AND \($1 - 1) THEN \($1) ELSE 0 END)"
        }
        try channel.enqueue(
          "UPDATE \(rows) SET \"root\" = \(root), \"key\" = \(key) WHERE \"entity\" = \(entity.id) AND \"root\" <> \(root)"
        )
      }
    }
  }
#endif
