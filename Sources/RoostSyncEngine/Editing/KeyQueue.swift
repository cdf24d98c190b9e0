#if Sync || SyncServer
  import RoostStore

  /// Holds back a unique key that another row still has, so that changes can be written in any order.
  ///
  /// The row is written with one part of the key null. It gets that part again whenever it is next read, and is then tried anew.
  final class KeyQueue {
    typealias KeyValues = [Value]

    private let ledger: SyncLedger
    private var held: [RowKey: [(slot: RowModel.Slot, values: [Value])]] = [:]

    init(_ ledger: SyncLedger) {
      self.ledger = ledger
    }

    var waitingRows: [RowKey] { held.keys.sorted { ($0.root, $0.key) < ($1.root, $1.key) } }

    func giveBack(to row: WorkingRow) {
      guard !held.isEmpty else { return }
      for (slot, values) in held.removeValue(forKey: row.entry.place) ?? [] where row.isLive {
        row.set(slot, to: values, as: .changed)
      }
    }

    func forget(_ place: RowKey) {
      held[place] = nil
    }

    /// Call it before rows of one model are written.
    func holdBackClashes(among rows: [WorkingRow]) throws {
      for key in rows.first?.model.uniqueKeys ?? [] {
        let changed: [WorkingRow] = rows.filter { row in key.slots.contains { row.states[$0.index] == .changed } }
        try ledger.rows.load(key.slots, into: changed)
        let wanted: [KeyValues?] = changed.map { Self.values(of: key, in: $0) }
        var holders: [KeyValues: Key] = try holders(of: wanted.compactMap { $0 }, in: key)
        for (row, values) in zip(changed, wanted) {
          guard let values else { continue }
          if try holders[values, default: row.key] == row.key && !leadsToDeletedRow(key, in: row) {
            holders[values] = row.key
            continue
          }
          // A link that is null for a while would hide the row from the delete rules.
          let slot: RowModel.Slot = key.slots.first { $0.link == nil } ?? key.slots[0]
          held[row.entry.place, default: []].append((slot, Array(row[slot])))
          row.set(slot, to: repeatElement(.null, count: slot.cells.count), as: .changed)
        }
      }
    }

    private func leadsToDeletedRow(_ key: RowModel.UniqueKey, in row: WorkingRow) throws -> Bool {
      guard !row.isNew, key.slots.allSatisfy({ $0.link != nil }), let link = key.slots[0].link,
        let target = row.target(in: key.slots[0])
      else { return false }
      return try ledger.rows.row(at: RowKey(root: link.memberRoot, key: target))?.entry.state == .deleted
    }

    /// Nil if a part is null, since that never clashes. The key's slots must have been read.
    static func values(of key: RowModel.UniqueKey, in row: WorkingRow) -> KeyValues? {
      values(of: key) { row[$0][$1] }
    }

    static func values(of key: RowModel.UniqueKey, cell: (RowModel.Slot, Int) -> Value) -> KeyValues? {
      let values: KeyValues = key.parts.map { cell($0.slot, $0.cell).asCompared }
      return values.contains(where: \.isNull) ? nil : values
    }

    /// The stored rows that have some values of a key.
    func holders(of wanted: [KeyValues], in key: RowModel.UniqueKey) throws -> [KeyValues: Key] {
      guard !wanted.isEmpty else { return [:] }
      let (channel, index): (Channel, TableIndex) = (ledger.channel, key.index)
      let width: Int = wanted.count == 1 ? 1 : max(64 / index.columns.count, 1)
      let tests: [String] = zip(index.columns, index.types).enumerated().flatMap { place, column -> [String] in
        let (stored, given): (String, String) = ("t.\(column.0.quoted)", "v.column\(place + 1)")
        let starts: [String] = [stored, given].compactMap { channel.dialect.indexedStart(of: $0, type: column.1) }
        return ["\(stored) = \(given)"] + (starts.isEmpty ? [] : [starts.joined(separator: " = ")])
      }
      let rows: [String] = (0..<width).map { row in
        let places: [String] = index.types.enumerated().map {
          channel.dialect.placeholder(row * index.types.count + $0, type: $1)
        }
        return "(\((places + ["\(row)"]).joined(separator: ", ")))"
      }
      // An outer join makes every planner start from the list.
      let sql: String = """
        SELECT v.column\(index.columns.count + 1), t.\(Names.key.quoted) FROM (VALUES \(rows.joined(separator: ", "))) v \
        LEFT JOIN \(channel.table(index.table)) t ON \((tests + [index.condition].compactMap { $0 }).joined(separator: " AND "))
        """
      var holders: [KeyValues: Key] = [:]
      for start in stride(from: 0, to: wanted.count, by: width) {
        let asked: [KeyValues] = (start..<(start + width)).map { wanted[min($0, wanted.count - 1)] }
        try channel.select(sql, Array(asked.joined()), as: [.integer, .integer]) { row in
          if let place = row[0].integer, let holder = row[1].integer { holders[asked[Int(place)]] = holder }
        }
      }
      return holders
    }
  }

  extension Value {
    /// An index takes -0 for 0.
    fileprivate var asCompared: Value {
      if case .real(0) = self { .real(0) } else { self }
    }
  }
#endif
