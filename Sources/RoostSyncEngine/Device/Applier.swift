#if Sync || SyncServer
  import RoostStore

  /// Writes an answer into a device's store, around the edits that are still unsent.
  final class Applier {
    /// The answer and an unsent edit do not go together. The server has to judge that edit first.
    struct Clash: Error {}

    private let ledger: SyncLedger
    private let editor: Editor
    private let names: Vocabulary
    /// Nil for a value that the device has already.
    private let blob: (BlobReference) throws -> [UInt8]?
    private let isBusy: Bool
    /// Whether the device sends its edits, so that another exchange would settle them.
    private let isHeard: Bool
    /// The rows that have been linked to, and have not arrived yet.
    private var awaited: [RowKey: RowID] = [:]
    private var doomed: [RowID] = []
    /// The targets that one-to-ones have taken.
    private var taken: [LinkSide: [Key]] = [:]
    private var highestPosition: Int64?

    init(_ ledger: SyncLedger, isHeard: Bool, blob: @escaping (BlobReference) throws -> [UInt8]?) throws {
      (self.ledger, editor, names, self.blob) = (ledger, try Editor(ledger), ledger.schema.own, blob)
      self.isHeard = isHeard
      isBusy = try ledger.channel.countChanges(after: ledger.progress.acknowledged) > 0
    }

    /// Returns the groups of its history record.
    func apply(_ answer: StagedAnswer) throws -> [ChangeGroup] {
      let unsent: [(list: ListOrder, moves: [(member: Key, anchor: Anchor<Key>)])] =
        isBusy ? try UnsentPlaces(ledger, since: ledger.progress.acknowledged).survey(in: names) : []
      for aliases in answer.aliases.batches { try rebind(aliases) }
      try answer.forEachLine { bytes in
        switch try Line(bytes, in: names) {
        case .rows(let line): for range in line.batches { try take(line, range) }
        case .deletions(_, let items): try take(items)
        case .pairs(let list, let items): try take(items, of: list.side)
        case .losses(let items): try takeLosses(items)
        case .places: throw SyncError.malformed("an answer has places")
        }
      }
      try deleteDoomed()
      if let place = try editor.settleKeys().first {
        guard !isBusy, let model = try ledger.rows.row(at: place)?.model else { throw Clash() }
        throw SyncError(
          .serverIsOlder,
          "The account has rows that break a unique key of this device: \(model.uniqueKeys.map(\.index.label).joined(separator: " or ")).",
          remedy: "Upgrade the server to models with that key. The device keeps its changes until then.")
      }
      if let highestPosition {
        try ledger.transaction.raisePositions(past: highestPosition)
        ledger.progress.highestPosition = max(ledger.progress.highestPosition, highestPosition)
      }
      for (list, moves) in unsent { try editor.reorder(list, by: moves) }
      if isBusy { try checkRules() }
      return try editor.historyGroups()
    }

    private func isUnsent(_ mark: Mark) -> Bool { mark.version > ledger.progress.acknowledged }
    private func hasUnsentChanges(_ row: WorkingRow) -> Bool { ledger.isUnsent(row.entry.version) }

    private func checkRules() throws {
      guard try editor.bounds.culprits(in: ledger).isEmpty else { throw Clash() }
      for (side, targets) in taken {
        for keys in targets.batches {
          let links: [Pair] = try ledger.channel.links(of: side, owners: keys)
          guard Set(links.map(\.owner)).count == links.count else { throw Clash() }
        }
      }
    }

    /// A row that the server has merged into another takes that one's id, unless the device has both.
    private func rebind(_ aliases: [(old: GlobalID, new: GlobalID)]) throws {
      try ledger.rows.fetch(aliases.flatMap { [$0.old, $0.new] })
      for (old, new) in aliases where old != new {
        guard let row = try ledger.rows.row(old) else { continue }
        if let twin = try ledger.rows.row(new) {
          guard !twin.isLive, !hasUnsentChanges(twin) else {
            try doom(row, as: .absent)
            continue
          }
          ledger.rows.remove(twin)
        }
        ledger.rows.rebind(row, to: new)
      }
      try editor.flush()
    }

    // MARK: - Rows

    private func take(_ line: RowsLine, _ range: Range<Int>) throws {
      try ledger.rows.fetch(line.ids(in: range))
      let stored: [WorkingRow] = try line.items[range].compactMap { try ledger.rows.row($0.id) }.filter(\.isLive)
      guard stored.allSatisfy({ $0.model === line.model.rows }) else {
        throw SyncError.malformed("a row has changed its class")
      }
      try ledger.rows.load(line.fields.compactMap(\.slot).grouped(by: \.index).map(\.elements[0]), into: stored)
      for item in line.items[range] {
        guard let row = try row(for: item, in: line) else { continue }
        for (index, field) in line.fields.enumerated() {
          let isKept: Bool = isBusy && isUnsent(row.entry.marks[field.number])
          switch field.kind {
          case .attribute(let slot) where !isKept: try set(slot, of: row, to: line.value(of: item, at: index))
          case .target(let slot, let link):
            let position: Int64? = try line.positions[index].flatMap { try line.value(of: item, at: $0).position() }
            try relink(row, in: slot, link, to: line.target(of: item, at: index), at: position, isKept: isKept)
          case .position(let slot, let link) where !isKept && line.positions[index] == nil:
            guard !isUnsent(row.entry.marks[link.targetField]) else { continue }
            let position: Int64? = note(try line.value(of: item, at: index).position())
            editor.link(row, in: slot, to: row.target(in: slot), at: position, by: .row(item.id))
          default: break
          }
          if !isKept { row.entry.marks[field.number] = Mark(stamp: item.stamps[index], version: 0) }
        }
      }
      try editor.flush()
    }

    /// Nil if the device has nothing to write to.
    private func row(for item: RowItem, in line: RowsLine) throws -> WorkingRow? {
      let (known, model): (WorkingRow?, RowModel) = (try ledger.rows.row(item.id), line.model.rows)
      if let known, known.isLive, !known.isMissing { return known }
      if let known, known.entry.state == .deleted, hasUnsentChanges(known) {
        // The server is to report an edit that the deletion has not seen, and would not once the cursor has passed it.
        guard item.stamps.highest <= known.entry.marks.base.stamp else { throw Clash() }
        return nil
      }
      guard line.isWhole else { return nil }
      let row: WorkingRow = try placeholder(for: item.id, of: model)
      guard row.entry.place.root == model.root else { throw SyncError.malformed("a row has changed its class") }
      if !awaited.isEmpty { awaited[row.entry.place] = nil }
      row.start(as: model, cells: Array(repeating: .null, count: model.columns.count))
      row.entry.marks = Marks(Mark(stamp: item.stamps.first, version: 0))
      editor.insert(row, by: .row(item.id))
      for slot in model.retiredRequiredSlots {
        guard let attribute = slot.attribute else { continue }
        row.set(
          slot, to: slot.values(for: try attribute.initialValue?.maker(for: attribute.columns)()) ?? [],
          as: .changed)
      }
      return row
    }

    /// The entry of a row that is to come. One that comes back after its deletion was refused has its old key.
    private func placeholder(for id: GlobalID, of model: RowModel) throws -> WorkingRow {
      if let known = try ledger.rows.row(id) {
        if known.key > 0 { return known }
        ledger.rows.remove(known)
      }
      let row: WorkingRow = ledger.rows.add(
        id, of: model, key: try editor.newKey(for: model), marks: Marks(Mark(stamp: .hook, version: 0)),
        version: ledger.versions.nextReceived())
      row.entry.state = .absent
      return row
    }

    /// The key of a row at one end of a link. Nil if the device has deleted it, and the server has yet to hear.
    private func key(of id: GlobalID, at side: LinkSide) throws -> Key? {
      let known: WorkingRow? = try ledger.rows.row(id)
      if let known, known.isLive, known.entry.place.root == side.root { return known.key }
      let widest: RowModel? = side.classes.compactMap(ledger.schema.model).min {
        ($0.entity.lineage.count, $0.id) < ($1.entity.lineage.count, $1.id)
      }
      guard known.map({ $0.entry.place.root == side.root }) != false, let model = widest else {
        throw SyncError.malformed("a link leads to a row of another model")
      }
      if let known, known.entry.state == .deleted, hasUnsentChanges(known) { return nil }
      let row: WorkingRow = try placeholder(for: id, of: model)
      awaited[row.entry.place] = row.rowID
      return row.key
    }

    private func set(_ slot: RowModel.Slot, of row: WorkingRow, to wire: CodedValue) throws {
      if row.isNew, let cell = slot.plainCell(for: wire) { return row.set(slot, toPlain: cell) }
      let value: CodedValue? = try WireValue.unwrapping(wire) { reference in
        if let fetched = try blob(reference) { return fetched }
        guard let own = try? row.value(in: slot)?.jsonBytes, BlobReference(of: own).hash == reference.hash
        else {
          throw Clash()
        }
        return own
      }
      guard value != nil || slot.isOptional, let cells = slot.values(for: value) else {
        throw SyncError.malformed("\(row.model.name).\(slot.attribute?.name ?? "") has a value of another type")
      }
      if row.isNew || !row[slot].elementsEqual(cells) { row.set(slot, to: cells, as: .changed) }
    }

    private func relink(
      _ row: WorkingRow, in slot: RowModel.Slot, _ link: SyncLink, to id: GlobalID?, at position: Int64?, isKept: Bool
    )
      throws
    {
      let far = LinkSide(link: link, isForward: false)
      guard !isKept else {
        // Each change of a one-to-one is a change of several rows, and half of one would not hold together.
        if link.isOneToOne, try id.flatMap(ledger.rows.row)?.key != row.target(in: slot) { throw Clash() }
        return
      }
      let target: Key? = try id.map { try key(of: $0, at: far) ?? { throw Clash() }() }
      if isBusy, link.isOneToOne, let target { taken[far, default: []].append(target) }
      let isPlaced: Bool =
        target == row.target(in: slot) && (position == nil || isUnsent(row.entry.marks[link.positionField]))
      editor.link(
        row, in: slot, to: target, at: isPlaced ? row.position(in: slot) : note(position), by: .row(row.entry.id))
    }

    private func note(_ position: Int64?) -> Int64? {
      if let position, position > highestPosition ?? 0 { highestPosition = position }
      return position
    }

    // MARK: - Pairs

    private func take(_ items: [PairItem], of side: LinkSide) throws {
      try ledger.rows.fetch(items.flatMap { [$0.owner, $0.member] })
      let known: [(item: PairItem, pair: Pair)] = try items.compactMap { item in
        guard try item.isPresent || [item.owner, item.member].allSatisfy({ try ledger.rows.row($0)?.isLive == true }),
          let owner = try key(of: item.owner, at: side), let member = try key(of: item.member, at: side.opposite)
        else { return nil }
        return (item, side.oriented(Pair(owner: owner, member: member)))
      }
      for (entry, item) in zip(try ledger.pairs.fetch(known.map(\.pair), of: side.link), known.map(\.item))
      where !isUnsent(entry.marks[PairEntry.presence]) {
        var positions: [Int: Int64?] = [
          side.pairField: item.positions.own, side.opposite.pairField: item.positions.inverse,
        ]
        var marks = Marks(Mark(stamp: item.stamps.first, version: 0))
        for (index, field) in [side.pairField, side.opposite.pairField].enumerated() {
          let isKept: Bool = entry.isPresent && isUnsent(entry.marks[field])
          marks[field] = isKept ? entry.marks[field] : Mark(stamp: item.stamps[index + 1], version: 0)
          positions[field] =
            isKept
            ? (field == PairEntry.position ? entry.positions?.own : entry.positions?.inverse)
            : note(positions[field] ?? nil)
        }
        if entry.version == 0 { entry.version = ledger.versions.nextReceived() }
        entry.marks = marks
        let placed: (Int64?, Int64?) = (
          positions[PairEntry.position] ?? nil, positions[PairEntry.inversePosition] ?? nil
        )
        editor.set(entry, to: item.isPresent ? placed : nil, by: .row(item.owner))
      }
      try editor.flush()
    }

    // MARK: - Deletions and losses

    private func take(_ items: [DeletionItem]) throws {
      try ledger.rows.fetch(items.map(\.id))
      for item in items {
        guard let row = try ledger.rows.row(item.id), row.entry.state != .deleted else { continue }
        try doom(row, as: .deleted)
        row.entry.marks = Marks(Mark(stamp: item.seen, version: 0))
      }
      try editor.flush()
    }

    private func doom(_ row: WorkingRow, as state: Entry.State) throws {
      if hasUnsentChanges(row), row.entry.state != .absent {
        // The server has to record the loss first.
        guard !isHeard else { throw Clash() }
        try DeviceLosses(ledger).giveUpEdits(of: row)
      }
      if row.isLive { doomed.append(row.rowID) }
      row.entry.state = state
    }

    private func deleteDoomed() throws {
      let rows: [RowID] = doomed + awaited.values
      for (entity, alike) in isBusy ? rows.grouped(by: \.entity) : [] {
        for side in ledger.schema.sides(at: ledger.schema.layout.entity(entity).root) where !side.link.isColumn {
          for keys in alike.map(\.key).batches {
            let pairs: [PairEntry] = try ledger.pairs.fetch(of: side, owners: keys)
            if pairs.contains(where: { $0.isPresent && isUnsent($0.marks[PairEntry.presence]) }) { throw Clash() }
            try ledger.saveBatch()
          }
        }
      }
      let survivors: [ChangeGroup] = try editor.delete(rows)
      for group in isBusy ? survivors : [] {
        let fields: [Int] = group.properties.compactMap(ledger.schema.side).filter { $0.isForward && $0.link.isColumn }
          .map(\.link.number)
        for key in fields.isEmpty ? [] : group.keys {
          let row: WorkingRow? = try ledger.rows.row(
            at: RowKey(root: ledger.schema.layout.entity(group.entity).root, key: key))
          if let row, fields.contains(where: { isUnsent(row.entry.marks[$0]) }) { throw Clash() }
        }
      }
      try editor.flush()
    }

    private func takeLosses(_ items: [(id: GlobalID, value: CodedValue)]) throws {
      for (id, value) in items {
        let content: CodedValue? = try WireValue.unwrapping(value) { try blob($0) ?? [] }
        guard let loss = content.flatMap(Loss.init) else { throw SyncError.malformed("a loss lacks a part") }
        try DeviceLosses(ledger).take(loss, id: id)
      }
      // Reading a row gives it back a unique key that was held back, which has to be written.
      try editor.flush()
    }
  }
#endif
