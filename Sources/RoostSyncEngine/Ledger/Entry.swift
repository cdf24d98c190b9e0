#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// A row of a model's table, by the root of its hierarchy.
  struct RowKey: Hashable {
    let root: Int
    let key: Key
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

    func appendValues(to values: inout [Value]) {
      values.append(.integer(Int64(place.root)))
      values.append(.integer(place.key))
      values.append(.integer(version))
      marks.appendValues(to: &values)
      values.append(id.value)
      values.append(.integer(Int64(entity)))
      values.append(.integer(state.rawValue))
      values.append(others.isEmpty ? .null : .blob(Data(others.map(\.text).joined(separator: " ").utf8)))
    }
  }

  extension Entry {
    /// From the columns of ``SyncTables/rows``.
    init(_ row: Row, renumbering: (Int) -> Int) throws {
      guard let root = row[0].integer, let key = row[1].integer, let version = row[2].integer,
        let id = GlobalID(row[6]),
        let entity = row[7].integer, let state = row[8].integer.flatMap(State.init)
      else { throw StoreError.damagedSyncTables }
      self.init(
        place: RowKey(root: Int(root), key: key), version: version,
        marks: try Marks(row, at: 3, renumbering: renumbering),
        id: id, entity: Int(entity), state: state)
      guard case .blob(let bytes) = row[9] else { return }
      others = String(decoding: bytes, as: UTF8.self).split(separator: " ").compactMap { GlobalID(String($0)) }
    }
  }

  extension Channel {
    /// Reads whole rows of one of the ``SyncTables``.
    func select(from table: StoredTable, where condition: String, _ arguments: [Value], body: (Row) throws -> Void)
      throws
    {
      try select(
        "SELECT * FROM \(self.table(table.name)) WHERE \(condition)", arguments, as: table.columns.map(\.type),
        body: body)
    }

    /// The place of a number among a statement's arguments.
    func number(at index: Int) -> String { dialect.placeholder(index, type: .integer) }
  }
#endif
