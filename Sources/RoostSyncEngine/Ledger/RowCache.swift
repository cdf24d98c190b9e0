#if Sync || SyncServer
  import RoostStore

  /// The rows of the batch that is being worked on. Asking for many at once takes one statement.
  final class RowCache {
    private let channel: Channel
    private let schema: SyncSchema
    private let versions: Versions
    private let successors: [Int: Int]
    /// In the order of their arrival.
    @exclusivity(unchecked) private(set) var all: [WorkingRow] = []
    /// Nil for one that the ledger is known to lack.
    @exclusivity(unchecked) private var byPlace: [RowKey: WorkingRow?] = [:]
    @exclusivity(unchecked) private var byID: [GlobalID: WorkingRow?] = [:]
    /// The last version before this batch.
    private var start: Version
    /// Hears of each row that comes from the ledger.
    var didRead: ((WorkingRow) -> Void)?

    init(channel: Channel, schema: SyncSchema, versions: Versions, successors: [Int: Int]) {
      (self.channel, self.schema, self.versions, self.successors) = (channel, schema, versions, successors)
      start = versions.last
    }

    // MARK: - Entries

    func fetch(_ places: [RowKey]) throws {
      for (root, wanted) in places.filter({ byPlace[$0] == nil }).grouped(by: \.root) {
        for place in wanted { byPlace[place] = .some(nil) }
        try read(
          where: "\"root\" = \(channel.number(at: 0)) AND \(channel.isAmong("\"key\"", listAt: 1))",
          [.integer(Int64(root)), Value(keys: wanted.map(\.key))])
      }
    }

    func fetch(_ ids: [GlobalID]) throws {
      let wanted: [GlobalID] = ids.filter { id in
        guard byID[id] == nil else { return false }
        byID[id] = .some(nil)
        return true
      }
      guard !wanted.isEmpty else { return }
      try read(where: channel.isAmong("\"id\"", listAt: 0, type: .uuid), [.list(wanted.map(\.value))])
    }

    /// The next entries in the order of their versions.
    func fetch(after version: Version, limit: Int) throws -> [WorkingRow] {
      try read(
        where: "\"version\" > \(channel.number(at: 0)) ORDER BY \"version\" LIMIT \(channel.number(at: 1))",
        [.integer(version), .integer(Int64(limit))])
    }

    func row(at place: RowKey) throws -> WorkingRow? {
      if let known = byPlace[place] { return known }
      try fetch([place])
      return byPlace[place] ?? nil
    }

    func row(_ id: GlobalID) throws -> WorkingRow? {
      if let known = byID[id] { return known }
      try fetch([id])
      return byID[id] ?? nil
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
      (byID[row.entry.id], byID[id]) = (.some(nil), row)
      row.entry.id = id
    }

    func remove(_ row: WorkingRow) throws {
      let place: RowKey = row.entry.place
      try channel.enqueue(
        """
        DELETE FROM \(channel.table(SyncTables.rows.name)) \
        WHERE "root" = \(channel.number(at: 0)) AND "key" = \(channel.number(at: 1))
        """, [.integer(Int64(place.root)), .integer(place.key)])
      (byID[row.entry.id], byPlace[place]) = (.some(nil), .some(nil))
      all.removeAll { $0 === row }
    }

    /// Writes the entries that have changed, and forgets all rows. Their content is for the ``Editor`` to write first.
    func save() throws {
      let changed: [WorkingRow] = all.filter(\.hasUnsavedEntry)
      try channel.put(changed.count, into: SyncTables.rows) { changed[$0].entry.appendValues(to: &$1) }
      all.removeAll(keepingCapacity: true)
      byPlace.removeAll(keepingCapacity: true)
      byID.removeAll(keepingCapacity: true)
      start = versions.last
    }

    @discardableResult private func read(where condition: String, _ arguments: [Value]) throws -> [WorkingRow] {
      var found: [WorkingRow] = []
      try channel.select(from: SyncTables.rows, where: condition, arguments) { cells in
        let entry = try Entry(cells) { successors.isEmpty ? $0 : SyncLink.renumbering($0, by: successors) }
        if let known = byPlace[entry.place] ?? nil { return found.append(known) }
        guard let model = schema.model(entry.entity) else { throw StoreError.damagedSyncTables }
        found.append(keep(WorkingRow(entry, model: model, isSaved: true)))
        didRead?(found[found.count - 1])
      }
      return found
    }

    private func keep(_ row: WorkingRow) -> WorkingRow {
      all.append(row)
      (byPlace[row.entry.place], byID[row.entry.id]) = (row, row)
      return row
    }

    // MARK: - Content

    /// Reads slots of rows of one model, where they are not known yet.
    func load(_ slots: [RowModel.Slot], into rows: [WorkingRow]) throws {
      let wanted: [WorkingRow] = rows.filter { row in !slots.allSatisfy(row.has) }
      guard let model = wanted.first?.model else { return }
      let columns: [StoredTable.Column] = slots.flatMap { model.columns[$0.cells] }
      let sql: String = """
        SELECT \(([Names.key] + columns.map(\.name)).map(\.quoted).joined(separator: ", ")) \
        FROM \(channel.table(model.table)) WHERE \(channel.isAmong(Names.key.quoted, listAt: 0))
        """
      var unread = [Key: WorkingRow](wanted.map { ($0.key, $0) }) { first, _ in first }
      try channel.select(sql, [Value(keys: wanted.map(\.key))], as: [.integer] + columns.map(\.type)) { cells in
        guard let row = unread.removeValue(forKey: cells[0].integer ?? 0) else { return }
        var next: Int = 0
        for slot in slots {
          let places: Range<Int> = next..<(next + slot.cells.count)
          if !row.has(slot) {
            row.set(slot, to: places.lazy.map { cells[$0 + 1].value(as: columns[$0].type) }, as: .known)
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
