#if Sync || SyncServer
  import RoostStore

  /// The rows of the batch that is being worked on. Asking for many at once takes few statements.
  final class RowCache {
    /// Stands in the indexes for a row that the ledger is known to lack.
    private static let lacking: Int = -1

    private let channel: Channel
    private let table: EntryTable
    private let schema: SyncSchema
    private let versions: Versions
    /// In the order of their arrival.
    @exclusivity(unchecked) private(set) var all: [WorkingRow] = []
    @exclusivity(unchecked) private var byPlace: RowIndex = RowIndex()
    @exclusivity(unchecked) private var byID: RowIndex = RowIndex()
    /// The stored runs that rows have come from, each with the numbers of those rows.
    private var sources: [(run: EntryRun, rows: Range<Int>)] = []
    private var removed: Set<ObjectIdentifier> = []
    /// The last version before this batch.
    private var start: Version
    /// Hears of each row that comes from the ledger.
    var didRead: ((WorkingRow) -> Void)?

    init(channel: Channel, schema: SyncSchema, versions: Versions, successors: [Int: Int]) {
      (self.channel, self.schema, self.versions) = (channel, schema, versions)
      (table, start) = (EntryTable(channel, successors: successors), versions.last)
    }

    // MARK: - Entries

    func fetch(_ places: [RowKey]) throws {
      for (root, wanted) in places.filter({ byPlace[$0.words] == nil }).grouped(by: \.root) {
        for part in try table.parts(with: wanted.map(\.key), root: root) { try read(part) }
        for place in wanted where byPlace[place.words] == nil { byPlace.set(Self.lacking, for: place.words) }
      }
    }

    func fetch(_ ids: [GlobalID]) throws {
      let wanted: [GlobalID] = ids.filter { id in
        guard byID[id.words] == nil else { return false }
        byID.set(Self.lacking, for: id.words)
        return true
      }
      for part in wanted.isEmpty ? [] : try table.parts(with: wanted) { try read(part) }
    }

    /// The next entries in the order of their versions, and the version that it has reached unless there are no more.
    ///
    /// - Parameter isWanted: A run whose first entry is not is passed over, and counts as one.
    func fetch(after version: Version, limit: Int, where isWanted: (Entry) -> Bool = { _ in true }) throws -> (
      rows: [WorkingRow], reached: Version?
    ) {
      var (rows, reached, room, asked): ([WorkingRow], Version, Int, Int) = ([], version, limit, 2)
      while room > 0 {
        // One run may be enough, or it may take as many as entries.
        asked = min(8 * asked, room)
        let parts: [EntryTable.Part] = try table.parts(after: reached, limit: asked)
        for (run, offsets) in parts {
          guard room > 0 else { return (rows, reached) }
          let taken: Range<Int> = isWanted(run.first) ? offsets.prefix(room) : offsets.suffix(1)
          if isWanted(run.first) {
            try read((run, taken))
            rows += taken.compactMap { row(numbered: byPlace[run.first.place.advanced(by: $0).words]) }
          }
          (reached, room) = (run.first.version + Version(taken.upperBound - 1), room - taken.count)
        }
        guard parts.count == asked || room == 0 else { return (rows, nil) }
      }
      return (rows, reached)
    }

    func row(at place: RowKey) throws -> WorkingRow? {
      if let number = byPlace[place.words] { return row(numbered: number) }
      try fetch([place])
      return row(numbered: byPlace[place.words])
    }

    func row(_ id: GlobalID) throws -> WorkingRow? {
      if let number = byID[id.words] { return row(numbered: number) }
      try fetch([id])
      return row(numbered: byID[id.words])
    }

    /// - Parameter key: Nil for an id that no row has.
    @discardableResult func add(_ id: GlobalID, of model: RowModel, key: Key?, marks: Marks, version: Version)
      -> WorkingRow
    {
      let place = RowKey(root: model.root, key: key ?? -versions.next())
      let entry = Entry(place: place, version: version, marks: marks, id: id, entity: model.id)
      return keep(WorkingRow(entry, model: model, isSaved: false))
    }

    /// Gives a row a new version, once in a batch, and returns that.
    @discardableResult func revise(_ row: WorkingRow) -> Version {
      if row.entry.version <= start { row.entry.version = versions.next() }
      return row.entry.version
    }

    func rebind(_ row: WorkingRow, to id: GlobalID) {
      byID.set(Self.lacking, for: row.entry.id.words)
      byID.set(byPlace[row.entry.place.words] ?? Self.lacking, for: id.words)
      row.entry.id = id
    }

    /// The row must not be live.
    func remove(_ row: WorkingRow) {
      byID.set(Self.lacking, for: row.entry.id.words)
      byPlace.set(Self.lacking, for: row.entry.place.words)
      removed.insert(ObjectIdentifier(row))
    }

    /// Writes the entries that have changed, and forgets all rows. Their content is for the ``Editor`` to write first.
    func save() throws {
      var (starts, runs): ([RowKey], [EntryRun]) = ([], [])
      for (start, parts) in sources.grouped(by: \.run.first.place) {
        let changed: [Int] = parts.flatMap { all[$0.rows].filter { $0.hasUnsavedEntry || isRemoved($0) } }.map {
          Int($0.key - start.key)
        }
        guard !changed.isEmpty else { continue }
        starts.append(start)
        var next: Int = 0
        for offset in changed.sorted() + [parts[0].run.count] {
          if offset > next { runs.append(parts[0].run[next..<offset]) }
          next = offset + 1
        }
      }
      var open: EntryRun?
      for row in all where row.hasUnsavedEntry && !isRemoved(row) && open?.append(row.entry) != true {
        if let ended = exchange(&open, with: EntryRun(row.entry)) { runs.append(ended) }
      }
      if let open { runs.append(open) }
      try table.replace(starts, with: runs)
      all.removeAll(keepingCapacity: true)
      byPlace.removeAll()
      byID.removeAll()
      (sources, removed, start) = ([], [], versions.last)
    }

    private func isRemoved(_ row: WorkingRow) -> Bool { !removed.isEmpty && removed.contains(ObjectIdentifier(row)) }

    private func row(numbered number: Int?) -> WorkingRow? {
      if let number, number != Self.lacking { all[number] } else { nil }
    }

    private func read(_ part: EntryTable.Part) throws {
      guard let model = schema.model(part.run.first.entity) else { throw StoreError.damagedSyncTables }
      let before: Int = all.count
      for offset in part.offsets where byPlace[part.run.first.place.advanced(by: offset).words] == nil {
        let row: WorkingRow = keep(WorkingRow(part.run[offset], model: model, isSaved: true))
        didRead?(row)
      }
      if all.count > before { sources.append((part.run, before..<all.count)) }
    }

    private func keep(_ row: WorkingRow) -> WorkingRow {
      byPlace.set(all.count, for: row.entry.place.words)
      byID.set(all.count, for: row.entry.id.words)
      all.append(row)
      return row
    }

    // MARK: - Content

    /// Reads slots of rows of one model, where they are not known yet.
    func load(_ slots: [RowModel.Slot], into rows: [WorkingRow]) throws {
      let wanted: [WorkingRow] = rows.filter { row in !slots.allSatisfy(row.has) }
      guard let model = wanted.first?.model else { return }
      let columns: [StoredTable.Column] = slots.flatMap { model.columns[$0.cells] }
      var unread = [Key: WorkingRow](wanted.map { ($0.key, $0) }) { first, _ in first }
      try channel.select(slots, of: model, keys: wanted.map(\.key)) { key, cells in
        guard let row = unread.removeValue(forKey: key) else { return }
        var next: Int = 0
        for slot in slots {
          let places: Range<Int> = next..<(next + slot.cells.count)
          if !row.has(slot) {
            row.set(slot, to: places.lazy.map { cells[$0].value(as: columns[$0].type) }, as: .known)
          }
          next = places.upperBound
        }
      }
      for row in unread.values {
        row.isMissing = true
        for slot in slots where !row.has(slot) { row.set(slot, to: [], as: .known) }
      }
    }

    func target(of row: WorkingRow, in slot: RowModel.Slot) throws -> Key? {
      if !row.has(slot) { try load([slot], into: [row]) }
      return row.target(in: slot)
    }

    /// The stored value of a field, for a loss.
    func storedValue(of field: Vocabulary.Field, in row: WorkingRow) throws -> CodedValue {
      guard let slot = field.slot else { return .null }
      try load([slot], into: [row])
      guard let link = slot.link else { return (try? row.value(in: slot)) ?? .null }
      let target: WorkingRow? = try row.target(in: slot).flatMap {
        try self.row(at: RowKey(root: link.memberRoot, key: $0))
      }
      return target.map { .string($0.entry.id.text) } ?? .null
    }
  }
#endif
