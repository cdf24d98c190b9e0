#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// A row of a model's table, by the root of its hierarchy.
  struct RowKey: Hashable {
    let root: Int
    let key: Key

    var words: (UInt64, UInt64) { (UInt64(truncatingIfNeeded: root), UInt64(truncatingIfNeeded: key)) }

    func advanced(by count: Int) -> RowKey { RowKey(root: root, key: key + Key(count)) }
  }

  /// What the ledger knows of one global id.
  struct Entry {
    enum State: Int64 {
      case live
      /// A tombstone. Its stamp is the highest that the row had.
      case deleted
      /// On the server: another id for the row that ``Entry/others`` names.
      case alias
      /// On a device: the row is not here, and its absence is nothing to tell the server.
      case absent
    }

    /// The key is below zero where no row has had it.
    let place: RowKey
    var version: Version
    var marks: Marks
    var id: GlobalID
    var entity: Int
    var state: State = .live
    /// For a device's tombstone, the owners whose deletion took the row along.
    var others: [GlobalID] = []
  }

  /// Entries that are alike, but for keys, versions and ids that count up together. Those of one save's new rows are.
  ///
  /// The ledger stores runs, and so takes next to no room for rows that have not been edited since.
  struct EntryRun {
    let first: Entry
    private(set) var count: Int = 1

    init(_ first: Entry) {
      self.first = first
    }

    /// From the columns of ``SyncTables/rows``.
    init(_ row: Row, renumbering: (Int) -> Int) throws {
      guard let root = row[0].integer, let key = row[1].integer, let version = row[2].integer,
        let id = GlobalID(row[6]), let entity = row[7].integer, let state = row[8].integer.flatMap(Entry.State.init),
        let count = row[10].integer.map(Int.init), (1...SyncTables.longestRun).contains(count),
        max(key, version) < .max - Int64(count)
      else { throw StoreError.damagedSyncTables }
      var entry = Entry(
        place: RowKey(root: Int(root), key: key), version: version,
        marks: try Marks(row, at: 3, renumbering: renumbering), id: id, entity: Int(entity), state: state)
      if case .blob(let bytes) = row[9] {
        entry.others = String(decoding: bytes, as: UTF8.self).split(separator: " ").compactMap { GlobalID(String($0)) }
      }
      (first, self.count) = (entry, count)
    }

    subscript(offset: Int) -> Entry {
      Entry(
        place: first.place.advanced(by: offset),
        version: first.version + Version(offset), marks: first.marks, id: first.id.advanced(by: Key(offset)),
        entity: first.entity, state: first.state, others: first.others)
    }

    subscript(offsets: Range<Int>) -> EntryRun {
      var part = EntryRun(self[offsets.lowerBound])
      part.count = offsets.count
      return part
    }

    /// Returns false unless the entry comes next.
    mutating func append(_ entry: borrowing Entry) -> Bool {
      guard count < SyncTables.longestRun, entry.place.key == first.place.key + Key(count),
        entry.version == first.version + Version(count), first.id.distance(to: entry.id) == count,
        entry.entity == first.entity, entry.state == first.state, entry.marks == first.marks,
        entry.others == first.others
      else { return false }
      count += 1
      return true
    }

    func appendValues(to values: inout [Value]) {
      values += [.integer(Int64(first.place.root)), .integer(first.place.key), .integer(first.version)]
      first.marks.appendValues(to: &values)
      let others: Value =
        first.others.isEmpty ? .null : .blob(Data(first.others.map(\.text).joined(separator: " ").utf8))
      values += [first.id.value, .integer(Int64(first.entity)), .integer(first.state.rawValue), others]
      values.append(.integer(Int64(count)))
    }
  }
#endif
