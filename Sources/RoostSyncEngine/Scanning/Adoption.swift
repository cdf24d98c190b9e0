#if Sync || SyncServer
  import RoostStore

  /// Enters rows into the ledger whose insertion is not in history: it was deleted before the store synced, or done in SQL.
  ///
  /// Such a row's id comes from its values, so that copies of a store agree on the rows that they share.
  struct Adoption {
    private let ledger: SyncLedger
    private let storeIdentifier: String
    private let links: LinkComparison

    init(_ ledger: SyncLedger, storeIdentifier: String, links: LinkComparison) {
      (self.ledger, self.storeIdentifier, self.links) = (ledger, storeIdentifier, links)
    }

    private var channel: Channel { ledger.channel }

    /// Those that the scan has met, and then those that they link to.
    func adoptStrangers() throws {
      while case let strangers = links.takeStrangers(), !strangers.isEmpty {
        for (root, places) in strangers.grouped(by: \.root) {
          for keys in places.map(\.key).batches { try adopt(keys, root: root) }
        }
      }
    }

    func adoptAll() throws {
      let key: String = Names.key.quoted
      for root in ledger.schema.layout.catalog.entities where root.parent == nil {
        let sql: String =
          "SELECT \(key) FROM \(channel.table(root.table)) WHERE \(key) > \(channel.number(at: 0)) ORDER BY 1 LIMIT 1000"
        var last: Key = 0
        while case let keys = try channel.integers(sql, [.integer(last)]), let end = keys.last {
          let known: Int = try EntryTable(channel).parts(with: keys, root: root.id).reduce(0) { $0 + $1.offsets.count }
          if known < keys.count { try adopt(keys, root: root.id) }
          last = end
        }
      }
    }

    private func adopt(_ candidates: [Key], root: Int) throws {
      try ledger.rows.fetch(candidates.map { RowKey(root: root, key: $0) })
      let keys: [Key] = try candidates.filter { try $0 > 0 && ledger.rows.row(at: RowKey(root: root, key: $0)) == nil }
      guard !keys.isEmpty, let layout = Optional(ledger.schema.layout), let top = layout.entity(ifAny: root) else {
        return try ledger.saveBatch()
      }
      var adopted: [Key] = []
      for model in layout.hierarchy(of: top).compactMap({ ledger.schema.model($0.id) }) {
        let attributes: [Catalog.Attribute] = model.slots.compactMap(\.attribute).filter { !$0.isRetired }
        let columns: [Catalog.Column] = attributes.flatMap(\.columns)
        let sql: String = """
          SELECT \(([Names.key] + columns.map(\.name)).map(\.quoted).joined(separator: ", ")) FROM \(channel.table(model.table)) \
          WHERE \(channel.isAmong(Names.key.quoted, listAt: 0)) \
          AND \(layout.catalog.condition(forRowsOf: [model.entity.definition])) ORDER BY 1
          """
        try channel.select(sql, [Value(keys: keys)], as: [.integer] + columns.map(\.type)) { row in
          let key: Key = row[0].integer ?? 0
          var (content, start): ([UInt8], Int) = (Array("\(storeIdentifier) \(model.id) \(key) ".utf8), 1)
          for attribute in attributes {
            CodedValue.array([(try? attribute.columns.gather(from: row, at: start)) ?? .null]).appendJSON(to: &content)
            start += attribute.columns.count
          }
          let version: Version = ledger.versions.next()
          ledger.rows.add(
            GlobalID(Digest(of: content)), of: model, key: key,
            marks: Marks(Mark(stamp: .unknownPast, version: version)),
            version: version)
          adopted.append(key)
        }
      }
      try ledger.saveBatch()
      let stamps = [Key: Stamp](uniqueKeysWithValues: adopted.map { ($0, .unknownPast) })
      for side in ledger.schema.sides(at: root) where side.isForward {
        try side.link.isColumn ? links.noteTargets(of: adopted, in: side.link) : links.compare(side, owners: stamps)
      }
      try ledger.saveBatch()
    }
  }
#endif
