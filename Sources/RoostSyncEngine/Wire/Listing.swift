#if Sync || SyncServer
  import RoostStore

  /// Writes what has changed in a ledger after some version, with the values that the tables have now.
  ///
  /// A device's request and a server's answer are both such listings.
  final class Listing {
    private struct RowShape: Hashable {
      let entity: Int
      let isWhole: Bool
      /// The places of the fields, or nil for all.
      let fields: [Int]?
    }

    private let ledger: SyncLedger
    private let names: Vocabulary
    private let since: Version
    private let own: Version?
    private let spool: Spool
    private let values: ValueWriter
    @exclusivity(unchecked) private var out: LineWriter
    /// A device says where its members go by their neighbours, and a server by their positions.
    private let places: UnsentPlaces?

    /// - Parameter own: A version to leave out.
    init(
      _ ledger: SyncLedger, in names: Vocabulary, since: Version, without own: Version? = nil, to spool: Spool,
      takeBlob: @escaping ValueWriter.BlobHandler
    ) {
      (self.ledger, self.names, self.since, self.own, self.spool) = (ledger, names, since, own, spool)
      (out, values) = (LineWriter(spool), ValueWriter(takeBlob: takeBlob))
      places = ledger.progress.role == .device ? UnsentPlaces(ledger, since: since) : nil
    }

    /// Of the positions that a device's listing has offered.
    var highestPosition: Int64? { places?.highestOffer }

    /// Returns the version that it has reached, or nil once it has written everything.
    ///
    /// - Parameter budget: With one, it stops soon after that many entries, or once it has about a megabyte.
    func write(after start: Version, budget: Int = .max) throws -> Version? {
      var (reached, limit, count): (Version, Int, Int) = (start, min(16, budget), 0)
      while count < budget, budget == .max || spool.count + values.blobBytes / 16 < WireLimits.partBytes {
        let before: Int = spool.count + values.blobBytes
        let (rows, lastRow): ([WorkingRow], Version?) = try ledger.rows.fetch(after: reached, limit: limit) {
          $0.state != .live || !$0.marks.isUniform || isDue($0.marks.base)
        }
        let pairs: [PairEntry] = try ledger.pairs.fetch(after: reached, limit: limit)
        let losses: [LossLog.Item] =
          places == nil ? try LossLog(ledger.channel).items(after: reached, limit: limit) : []
        // Each kind may go on past the last of it that was read.
        let others: [[Version]] = [pairs.map(\.version), losses.map(\.version)].filter { $0.count == limit }
        let end: Version? = ([lastRow] + others.map(\.last)).compactMap { $0 }.min()
        try write(rows.filter { $0.entry.version <= end ?? .max })
        try write(pairs.filter { $0.version <= end ?? .max })
        try write(losses.filter { $0.version <= end ?? .max })
        try ledger.saveBatch()
        guard let end else {
          try places?.write(in: names, to: &out)
          try out.finish()
          return nil
        }
        let isHeavy: Bool = spool.count + values.blobBytes - before > 1 << 20
        (reached, count, limit) = (end, count + limit, isHeavy ? max(limit / 4, 2) : min(2 * limit, Line.mostItems))
      }
      try out.finish()
      return reached
    }

    private func isDue(_ mark: Mark) -> Bool { mark.version > since && mark.version != own }

    // MARK: - Rows

    private func write(_ rows: [WorkingRow]) throws {
      for (shape, alike) in rows.filter(\.isLive).grouped(by: shape) {
        guard let model = names.model(shape.entity) else { continue }
        let due: [Vocabulary.Field] = shape.fields?.map { model.fields[$0] } ?? model.fields
        guard shape.isWhole || !due.isEmpty else { continue }
        // An external value may be of any size, and is read only with a few others.
        let size: Int =
          due.contains { $0.slot?.attribute.map { $0.isExternal || $0.columns[0].type == .data } == true }
          ? 16 : alike.count
        let listing = RowListing(
          due, of: model, isWhole: shape.isWhole, in: names, ledger: ledger, values: values, places: places)
        for start in stride(from: 0, to: alike.count, by: size) {
          try listing.write(Array(alike[start...].prefix(size)), to: &out)
        }
      }
      for row in rows where row.entry.state == .deleted {
        if let model = names.model(row.model.id) { try writeTombstone(of: row, as: model) }
      }
    }

    private func shape(of row: WorkingRow) -> RowShape {
      guard !isDue(row.entry.marks.base) else { return RowShape(entity: row.model.id, isWhole: true, fields: nil) }
      let fields: [Vocabulary.Field] = names.model(row.model.id)?.fields ?? []
      return RowShape(
        entity: row.model.id, isWhole: false,
        fields: fields.indices.filter { isDue(row.entry.marks[fields[$0].number]) })
    }

    /// A member without a position comes before the others, by its key. Keys differ between stores, so it is given one.
    static func position(for key: Key) -> Int64 { key - Limits.keys }

    private func writeTombstone(of row: WorkingRow, as model: Vocabulary.Model) throws {
      try out.begin(row.entry.id, under: LineWriter.opening(["model": .string(model.name)], items: "deletions"))
      out.add(row.entry.marks.base.stamp)
      let released: [Vocabulary.Field] = model.fields.filter { row.entry.marks.exceptedFields.contains($0.number) }
      guard !released.isEmpty || !row.entry.others.isEmpty else { return }
      out.add(.array(row.entry.others.map { .string($0.text) }))
      out.add(.array(released.map { .string($0.name) }))
    }

    // MARK: - Pairs and losses

    private func write(_ pairs: [PairEntry]) throws {
      try ledger.rows.fetch(pairs.flatMap { [$0.ends.owner, $0.ends.member] })
      for (_, entries) in pairs.grouped(by: \.link.number) {
        guard let list = names.carrier(of: entries[0].link) else { continue }
        let (near, far): (Int, Int) = (list.side.pairField, list.side.opposite.pairField)
        let opening: [UInt8] = LineWriter.opening(
          ["model": .string(list.model), "relationship": .string(list.name)], items: "pairs")
        for entry in entries {
          guard let owner = try ledger.rows.row(at: entry.ends.owner),
            let member = try ledger.rows.row(at: entry.ends.member),
            [owner, member].allSatisfy({ names.model($0.model.id) != nil && ($0.isLive || !entry.isPresent) })
          else { continue }
          places?.note(entry)
          guard places == nil || isDue(entry.marks[PairEntry.presence]) else { continue }
          try out.begin((list.side.isForward ? owner : member).entry.id, under: opening)
          out.add((list.side.isForward ? member : owner).entry.id)
          out.add(
            stamps: (places == nil ? [PairEntry.presence, near, far] : [PairEntry.presence]).map {
              entry.marks[$0].stamp
            })
          out.add(.bool(entry.isPresent))
          guard places == nil, let positions = entry.positions else { continue }
          let both: [Int64] = [
            positions.own ?? Self.position(for: entry.pair.member),
            positions.inverse ?? Self.position(for: entry.pair.owner),
          ]
          for position in list.side.isForward ? both : both.reversed() { out.add(position) }
        }
      }
    }

    private func write(_ losses: [LossLog.Item]) throws {
      for loss in losses {
        try out.begin(loss.id, under: LineWriter.opening([:], items: "losses"))
        var json: [UInt8] = []
        try values.write(LossLog(ledger.channel).content(of: loss.id), from: .loss(loss.id), to: &json, itemStart: 0)
        out.add(elements: json[...])
      }
    }
  }
#endif
