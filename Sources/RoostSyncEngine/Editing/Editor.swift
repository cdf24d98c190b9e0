#if Sync || SyncServer
  import RoostStore

  /// Writes what the other side has sent to the models' tables, a batch at a time, and keeps the ledger's copies in step.
  ///
  /// It applies no rule and gives no stamp: a server and a device each decide those in their own way.
  final class Editor {
    private struct Shape: Hashable {
      let isNew: Bool
      let states: [WorkingRow.SlotState]
    }

    let ledger: SyncLedger
    let keys: KeyQueue
    @exclusivity(unchecked) private(set) var bounds: Bounds
    /// Whether it has written anything but deletions and places.
    private(set) var hasGrown: Bool = false
    private let writer: UncheckedWriter
    @exclusivity(unchecked) private var history: HistoryNotes = HistoryNotes()
    /// The pairs of this batch that have changed, and whether the table has them.
    private var changedPairs: [(entry: PairEntry, isStored: Bool)] = []
    private var changedPairIDs: Set<ObjectIdentifier> = []
    /// By the root of a hierarchy.
    private var spareKeys: [Int: Range<Key>] = [:]
    private var reservedKeyCount: Int = 0

    init(_ ledger: SyncLedger) throws {
      (self.ledger, keys, bounds) = (ledger, KeyQueue(ledger), Bounds(ledger.schema))
      writer = try UncheckedWriter(ledger.transaction)
      ledger.rows.didRead = { [weak keys] in keys?.giveBack(to: $0) }
    }

    /// Whether this exchange has inserted it.
    func hasInserted(_ row: WorkingRow) -> Bool { row.isNew || history.isNew(row.entry.place) }

    /// It reserves more at a time as the exchange grows, so a small one leaves no gap.
    func newKey(for model: RowModel) throws -> Key {
      if let key = spareKeys[model.root]?.popFirst() { return key }
      let count: Int = min(reservedKeyCount / 16 + 1, SyncTables.longestRun)
      let first: Key = try ledger.transaction.reserveKeys(count, root: model.root)
      (spareKeys[model.root], reservedKeyCount) = ((first + 1)..<(first + Key(count)), reservedKeyCount + count)
      return first
    }

    /// Call it once the row has been started.
    func insert(_ row: WorkingRow, by cause: Culprit) {
      history.noteInsertion(of: row)
      bounds.noteBirth(of: row, by: cause)
    }

    /// The slot must have been read.
    func link(_ row: WorkingRow, in slot: RowModel.Slot, to target: Key?, at position: Int64?, by cause: Culprit) {
      guard let link = slot.link, case let former = row.target(in: slot) else { return }
      let position: Int64? = target == nil || slot.cells.count == 1 ? nil : position
      guard former != target || row.position(in: slot) != position else { return }
      row.set(slot, toTarget: target, at: position, as: former == target ? .moved : .changed)
      let far = LinkSide(link: link, isForward: false)
      history.noteChange(at: far, of: former)
      history.noteChange(at: far, of: target)
      guard former != target else { return }
      if let former { bounds.note(Pair(owner: row.key, member: former), in: link, isAdded: false, by: cause) }
      if let target { bounds.note(Pair(owner: row.key, member: target), in: link, isAdded: true, by: cause) }
    }

    /// - Parameter positions: Nil to unlink the pair.
    func set(_ entry: PairEntry, to positions: (own: Int64?, inverse: Int64?)?, by cause: Culprit) {
      let new: (own: Int64?, inverse: Int64?)? = positions.map {
        ($0, entry.link.isOrdered ? $1 : nil)
      }
      let (old, isRelinked): ((own: Int64?, inverse: Int64?)?, Bool) = (
        entry.positions, entry.isPresent != (new != nil)
      )
      guard isRelinked || old?.own != new?.own || old?.inverse != new?.inverse else { return }
      if changedPairIDs.insert(ObjectIdentifier(entry)).inserted { changedPairs.append((entry, entry.isPresent)) }
      entry.positions = new
      for (side, hasMoved) in zip(entry.link.sides, [old?.own != new?.own, old?.inverse != new?.inverse])
      where hasMoved || isRelinked {
        history.noteChange(at: side, of: side.oriented(entry.pair).owner)
      }
      if isRelinked { bounds.note(entry.pair, in: entry.link, isAdded: new != nil, by: cause) }
    }

    func reorder(_ list: ListOrder, by moves: [(member: Key, anchor: Anchor<Key>)]) throws {
      if try list.apply(moves) { history.noteChange(at: list.side, of: list.owner) }
    }

    /// Writes the batch. Its rows and pairs must not be used afterwards.
    func flush() throws {
      for (_, rows) in ledger.rows.all.filter({ $0.isLive && $0.needsWriting }).grouped(by: \.model.id) {
        try keys.holdBackClashes(among: rows)
        for (shape, alike) in rows.grouped(by: { Shape(isNew: $0.isNew, states: $0.states) }).sorted(by: {
          !$0.key.isNew && $1.key.isNew
        }) {
          try write(alike, as: shape)
        }
      }
      for (_, changes) in changedPairs.grouped(by: \.entry.link.number) {
        let pairs: [PlacedPair] = changes.compactMap { entry, _ in
          entry.positions.map { PlacedPair(entry.pair, position: $0.own, inversePosition: $0.inverse) }
        }
        hasGrown = hasGrown || !pairs.isEmpty
        try writer.link(
          pairs, unlinking: changes.filter(\.isStored).map(\.entry.pair), in: changes[0].entry.link.storage)
      }
      (changedPairs, changedPairIDs) = ([], [])
      try ledger.saveBatch()
    }

    private func write(_ rows: [WorkingRow], as shape: Shape) throws {
      let (model, layout): (RowModel, Layout) = (rows[0].model, ledger.schema.layout)
      let slots: [RowModel.Slot] = model.slots.filter { shape.states[$0.index] > .known }
      var positions: [Catalog.Link: [(row: Key, position: Int64)]] = [:]
      for slot in slots {
        guard let link = slot.link else { continue }
        positions[link.storage] = rows.compactMap { row in row.position(in: slot).map { (row.key, $0) } }
        try ledger.channel.put(rows.count, into: SyncTables.links) { index, values in
          values.append(.integer(Int64(link.number)))
          values.append(.integer(rows[index].key))
          values.append(Value(rows[index].target(in: slot)))
          values.append(Value(rows[index].position(in: slot)))
        }
      }
      let cells: [Range<Int>] = slots.map { $0.link == nil ? $0.cells : $0.cells.prefix(1) }
      let changes = RowChanges(
        shape.isNew ? .insert : .update, entity: model.id, properties: slots.map(\.property), keys: rows.map(\.key)
      ) {
        index, values in
        for range in cells { rows[index].appendCells(range, to: &values) }
      }
      try writer.write([changes], positions: positions)
      hasGrown = hasGrown || shape.isNew || slots.contains { $0.link == nil }
      guard !shape.isNew else { return }
      let properties: [Int] = slots.filter { shape.states[$0.index] == .changed }.flatMap { slot in
        slot.link?.sides[0].properties(of: model.id, in: layout) ?? [slot.property]
      }
      history.noteUpdate(of: changes.keys, entity: model.id, properties: properties)
    }

    /// Tries the unique keys that were held back, and returns the rows that still cannot have theirs.
    func settleKeys() throws -> [RowKey] {
      var count: Int
      repeat {
        count = keys.waitingRows.count
        for places in keys.waitingRows.batches {
          try ledger.rows.fetch(places)
          try flush()
        }
      } while keys.waitingRows.count < count && count > 0
      return keys.waitingRows
    }

    /// Deletes just these rows and their links, and returns the survivors that lose one. Their entries are the caller's.
    @discardableResult func delete(_ rows: [RowID]) throws -> [ChangeGroup] {
      guard !rows.isEmpty else { return [] }
      let layout: Layout = ledger.schema.layout
      for (root, alike) in rows.grouped(by: { layout.entity($0.entity).root }) {
        for keys in alike.map(\.key).batches {
          for key in keys { self.keys.forget(RowKey(root: root, key: key)) }
          for side in ledger.schema.sides(at: root) where bounds.watches(side.opposite) {
            try ledger.rows.fetch(keys.map { RowKey(root: root, key: $0) })
            for pair in try ledger.channel.links(of: side, owners: keys) {
              guard let id = try ledger.rows.row(at: RowKey(root: root, key: pair.owner))?.entry.id else { continue }
              bounds.note(side.oriented(pair), in: side.link, isAdded: false, by: .deletion(id))
            }
          }
          try ledger.forgetLinks(ofRows: keys, root: root)
        }
      }
      let groups: [ChangeGroup] = try writer.delete(rows)
      history.note(groups, in: layout)
      return groups.filter { $0.kind == .update }
    }

    func historyGroups() throws -> [ChangeGroup] { try history.groups(in: ledger) }
  }
#endif
