#if Sync || SyncServer
  import RoostStore

  /// Writes what has changed in a ledger after some version, with the values that the tables have now.
  ///
  /// A device's request and a server's answer are both such listings.
  final class Listing {
    /// Takes a value that is too large for a line: its JSON, and the attribute that has it, unless it is a loss.
    typealias BlobHandler = (BlobReference, [UInt8], Origin) throws -> Void

    enum Origin {
      case attribute(WorkingRow, Vocabulary.Field)
      case loss(GlobalID)
    }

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
    private let takeBlob: BlobHandler
    @exclusivity(unchecked) private var out: LineWriter
    /// A device says where its members go by their neighbours, and a server by their positions.
    private let places: UnsentPlaces?
    private var blobBytes: Int = 0

    /// - Parameter own: A version to leave out.
    init(
      _ ledger: SyncLedger, in names: Vocabulary, since: Version, without own: Version? = nil, to spool: Spool,
      takeBlob: @escaping BlobHandler
    ) {
      (self.ledger, self.names, self.since, self.own, self.spool, self.takeBlob) = (
        ledger, names, since, own, spool, takeBlob
      )
      out = LineWriter(spool)
      places = ledger.progress.role == .device ? UnsentPlaces(ledger, since: since) : nil
    }

    /// Returns the version that it has reached, or nil once it has written everything.
    ///
    /// - Parameter budget: With one, it stops soon after that many entries, or once it has about a megabyte.
    func write(after start: Version, budget: Int = .max) throws -> Version? {
      var (reached, limit, count): (Version, Int, Int) = (start, min(16, budget), 0)
      while count < budget, budget == .max || spool.count + blobBytes / 16 < WireLimits.partBytes {
        let before: Int = spool.count + blobBytes
        let rows: [WorkingRow] = try ledger.rows.fetch(after: reached, limit: limit)
        let pairs: [PairEntry] = try ledger.pairs.fetch(after: reached, limit: limit)
        let losses: [LossLog.Item] =
          places == nil ? try LossLog(ledger.channel).items(after: reached, limit: limit) : []
        // Each kind may go on past the last of it that was read.
        let end: Version? = [rows.map(\.entry.version), pairs.map(\.version), losses.map(\.version)]
          .filter { $0.count == limit }.compactMap(\.last).min()
        try write(rows.filter { $0.entry.version <= end ?? .max })
        try write(pairs.filter { $0.version <= end ?? .max })
        try write(losses.filter { $0.version <= end ?? .max })
        try ledger.saveBatch()
        guard let end else {
          try places?.write(in: names, to: &out)
          try out.finish()
          return nil
        }
        let isHeavy: Bool = spool.count + blobBytes - before > 1 << 20
        (reached, count, limit) = (end, count + limit, isHeavy ? max(limit / 4, 2) : min(2 * limit, Line.mostItems))
      }
      try out.finish()
      return reached
    }

    private func isDue(_ mark: Mark) -> Bool { mark.version > since && mark.version != own }

    // MARK: - Rows

    private func write(_ rows: [WorkingRow]) throws {
      let known: [WorkingRow] = rows.filter { names.model($0.model.id) != nil }
      for (shape, alike) in known.filter({ $0.isLive || $0.entry.state == .deleted }).grouped(by: shape) {
        guard let model = names.model(shape.entity) else { continue }
        let due: [Vocabulary.Field] = shape.fields?.map { model.fields[$0] } ?? model.fields
        guard shape.isWhole || !due.isEmpty else { continue }
        // An external value may be of any size, and is read only with a few others.
        let size: Int =
          due.contains { $0.slot?.attribute.map { $0.isExternal || $0.columns[0].type == .data } == true }
          ? 16 : alike.count
        for start in stride(from: 0, to: alike.count, by: size) {
          try write(Array(alike[start...].prefix(size)), fields: due, of: model, isWhole: shape.isWhole)
        }
      }
      for row in known where row.entry.state == .deleted {
        if let model = names.model(row.model.id) { try writeTombstone(of: row, as: model) }
      }
    }

    private func shape(of row: WorkingRow) -> RowShape {
      let marks: Marks = row.entry.marks
      guard row.isLive, let fields = names.model(row.model.id)?.fields else {
        return RowShape(entity: row.model.id, isWhole: false, fields: [])
      }
      guard !isDue(marks.base) else { return RowShape(entity: row.model.id, isWhole: true, fields: nil) }
      return RowShape(
        entity: row.model.id, isWhole: false, fields: fields.indices.filter { isDue(marks[fields[$0].number]) })
    }

    private func write(_ rows: [WorkingRow], fields due: [Vocabulary.Field], of model: Vocabulary.Model, isWhole: Bool)
      throws
    {
      try ledger.rows.load(due.compactMap(\.slot).grouped(by: \.index).map(\.elements[0]), into: rows)
      let fields: [Vocabulary.Field] = places == nil ? due : due.filter { !$0.isPosition }
      let targets: [[Key?]] = try fields.map { try self.targets(of: rows, in: $0) }
      var members: [String: CodedValue] = [
        "model": .string(model.name), "properties": .array(fields.map { .string($0.name) }),
      ]
      if isWhole { members["whole"] = .bool(true) }
      let opening: [UInt8] = LineWriter.opening(members, items: "rows")
      for (index, row) in rows.enumerated() where !row.isMissing {
        for field in due where field.isPosition { places?.note(row, in: field) }
        guard isWhole || !fields.isEmpty else { continue }
        try out.begin(row.entry.id, under: opening)
        let marks: Marks = row.entry.marks
        out.add(
          stamps: fields.isEmpty || marks.exceptedFields.isEmpty
            ? [marks.base.stamp] : fields.map { marks[$0.number].stamp })
        for (field, keys) in zip(fields, targets) {
          switch field.kind {
          case .attribute(let slot): try writeValue(in: slot, of: row, as: field)
          case .target, .holder: try writeLink(to: keys[index], of: row, as: field)
          case .position(let slot, _):
            out.add(row.target(in: slot).map { _ in row.position(in: slot) ?? Self.position(for: row.key) })
          }
        }
        for slot in model.rows.slots where slot.link == nil { row.forget(slot) }
      }
    }

    /// A member without a position comes before the others, by its key. Keys differ between stores, so it is given one.
    private static func position(for key: Key) -> Int64 { key - Limits.keys }

    private func targets(of rows: [WorkingRow], in field: Vocabulary.Field) throws -> [Key?] {
      guard let side = field.side else { return [] }
      var keys: [Key?] = field.slot.map { slot in rows.map { $0.target(in: slot) } } ?? []
      if !side.isForward {
        let holders = [Key: Key](
          try ledger.channel.links(of: side, owners: rows.map(\.key)).map { ($0.owner, $0.member) }
        ) { $1 }
        keys = rows.map { holders[$0.key] }
      }
      try ledger.rows.fetch(keys.compactMap { $0.map { RowKey(root: side.opposite.root, key: $0) } })
      return keys
    }

    private func writeLink(to key: Key?, of row: WorkingRow, as field: Vocabulary.Field) throws {
      guard let side = field.side else { return }
      let target: WorkingRow? = try key.flatMap { try ledger.rows.row(at: RowKey(root: side.opposite.root, key: $0)) }
      let id: GlobalID? = target.flatMap { $0.isLive && names.model($0.model.id) != nil ? $0.entry.id : nil }
      if id == nil, !field.isOptional,
        target != nil || !side.relationships.contains(where: { $0.isRequiredToOne && !$0.isRetired })
      {
        throw unreadable(field, of: row)
      }
      out.add(id)
    }

    private func writeValue(in slot: RowModel.Slot, of row: WorkingRow, as field: Vocabulary.Field) throws {
      let value: CodedValue?
      do {
        value = try row.value(in: slot)
        if value == nil, !slot.isOptional, slot.attribute?.isRetired == false {
          throw StoreError(.undecodable, "It has no value.", remedy: "")
        }
      } catch let error as StoreError {
        throw StoreError(
          .undecodable,
          "\(row.model.name).\(slot.attribute?.name ?? field.name) of row \(row.key) cannot be synced. \(error.cause)",
          remedy: "Give it a value, or delete the row.", rows: [row.rowID])
      }
      guard value != nil || field.isOptional else { throw unreadable(field, of: row) }
      try write(value, from: .attribute(row, field))
    }

    private func write(_ value: CodedValue?, from origin: Origin) throws {
      switch value {
      case nil, .bool?, .integer?, .real?, .date?, .uuid?: return out.add(value ?? .null)
      case .string(let text)? where text.utf8.count < 256: return out.add(.string(text))
      default: break
      }
      let json: [UInt8] = WireValue.wrapping(value).jsonBytes
      guard let value,
        json.count > WireLimits.inlineValueBytes || out.itemSize > WireLimits.partBytes
          || value.isNested(deeperThan: WireLimits.inlineNesting)
      else { return out.add(json: json) }
      let bare: [UInt8] = json.starts(with: "{\"$\":".utf8) ? value.jsonBytes : json
      let reference = BlobReference(of: bare)
      try takeBlob(reference, bare, origin)
      blobBytes += bare.count
      out.add(reference.coded)
    }

    private func unreadable(_ field: Vocabulary.Field, of row: WorkingRow) -> SyncError {
      SyncError(
        .deviceIsOlder,
        "Some \(row.model.name) has no \(field.name) that this device could read, and its build needs one.",
        remedy: "Upgrade the app. Its unsent changes are kept.")
    }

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
        try write(LossLog(ledger.channel).content(of: loss.id), from: .loss(loss.id))
      }
    }
  }
#endif
