#if Sync || SyncServer
  import RoostStore

  typealias Pair = MemberChanges.Pair

  /// What the ledger knows of one pair of a join table, which may have been removed from there.
  final class PairEntry {
    /// The fields that have marks.
    static let (presence, position, inversePosition): (Int, Int, Int) = (0, 1, 2)

    let link: SyncLink
    let pair: Pair
    var version: Version = 0 { didSet { isSaved = false } }
    var marks: Marks = Marks(Mark(stamp: .hook, version: 0)) { didSet { isSaved = false } }
    /// Its places in the owner's list and in the member's. Nil if the pair is not linked.
    var positions: (own: Int64?, inverse: Int64?)? { didSet { isSaved = false } }
    fileprivate var isSaved: Bool = true

    fileprivate init(_ pair: Pair, in link: SyncLink) {
      (self.pair, self.link) = (pair, link)
    }

    var isPresent: Bool { positions != nil }
    var ends: (owner: RowKey, member: RowKey) {
      (RowKey(root: link.ownerRoot, key: pair.owner), RowKey(root: link.memberRoot, key: pair.member))
    }
  }

  /// The pairs of the batch that is being worked on.
  final class PairCache {
    private struct Place: Hashable {
      let link: Int
      let pair: Pair
    }

    private static let pairsPerStatement: Int = 64

    private let channel: Channel
    private let schema: SyncSchema
    private var entries: [Place: PairEntry] = [:]
    private var all: [PairEntry] = []

    init(channel: Channel, schema: SyncSchema) {
      (self.channel, self.schema) = (channel, schema)
    }

    private var table: String { channel.table(SyncTables.pairs.name) }

    /// An entry for each, which for one that the ledger lacks is absent and has no version.
    @discardableResult func fetch(_ pairs: [Pair], of link: SyncLink) throws -> [PairEntry] {
      let wanted: [Pair] = pairs.filter { entries[Place(link: link.number, pair: $0)] == nil }
      let width: Int = wanted.count == 1 ? 1 : Self.pairsPerStatement
      // An outer join makes every planner start from the list.
      lazy var sql: String = """
        SELECT p.* FROM (VALUES \((0..<width).map { "(\(channel.number(at: 2 * $0)), \(channel.number(at: 2 * $0 + 1)))" }
        .joined(separator: ", "))) v \
        LEFT JOIN \(table) p ON p."link" = \(link.number) AND p."owner" = v.column1 AND p."member" = v.column2
        """
      for start in stride(from: 0, to: wanted.count, by: width) {
        let keys: [Value] = (start..<(start + width)).map { wanted[min($0, wanted.count - 1)] }.flatMap {
          [.integer($0.owner), .integer($0.member)]
        }
        try channel.select(sql, keys, as: SyncTables.pairs.columns.map(\.type)) {
          if !$0[0].isNull { _ = try read($0) }
        }
      }
      return pairs.map { entries[Place(link: link.number, pair: $0)] ?? keep(PairEntry($0, in: link)) }
    }

    func fetch(after version: Version, limit: Int) throws -> [PairEntry] {
      try read(
        where: "\"version\" > \(channel.number(at: 0)) ORDER BY \"version\" NULLS FIRST LIMIT \(channel.number(at: 1))",
        [.integer(version), .integer(Int64(limit))])
    }

    /// Those that have one of the rows at one end.
    func fetch(of side: LinkSide, owners: [Key]) throws -> [PairEntry] {
      try read(where: condition(side), [Value(keys: owners)])
    }

    func forget(_ side: LinkSide, owners: [Key]) throws {
      try save()
      try channel.enqueue("DELETE FROM \(table) WHERE \(condition(side))", [Value(keys: owners)])
    }

    /// Has an entry written again that ``forget(_:owners:)`` has taken away.
    func restore(_ entry: PairEntry) {
      guard entries[Place(link: entry.link.number, pair: entry.pair)] == nil else { return }
      keep(entry).isSaved = false
    }

    func save() throws {
      let changed: [PairEntry] = all.filter { !$0.isSaved }
      try channel.put(changed.count, into: SyncTables.pairs) { index, values in
        let entry: PairEntry = changed[index]
        values += [Int64(entry.link.number), entry.pair.owner, entry.pair.member, entry.version].map(Value.integer)
        entry.marks.appendValues(to: &values)
        values += [.integer(entry.isPresent ? 1 : 0), Value(entry.positions?.own), Value(entry.positions?.inverse)]
      }
      (entries, all) = ([:], [])
    }

    private func condition(_ side: LinkSide) -> String {
      "\"link\" = \(side.link.number) AND \(channel.isAmong(side.isForward ? "\"owner\"" : "\"member\"", listAt: 0))"
    }

    private func read(where condition: String, _ arguments: [Value]) throws -> [PairEntry] {
      var found: [PairEntry] = []
      try channel.select(from: SyncTables.pairs, where: condition, arguments) { found.append(try read($0)) }
      return found
    }

    private func read(_ row: Row) throws -> PairEntry {
      guard let link = row[0].integer.flatMap({ schema.side(of: Int($0)) })?.link, let owner = row[1].integer,
        let member = row[2].integer, let version = row[3].integer
      else { throw StoreError.damagedSyncTables }
      let entry = PairEntry(Pair(owner: owner, member: member), in: link)
      if let known = entries[Place(link: link.number, pair: entry.pair)] { return known }
      (entry.version, entry.marks) = (version, try Marks(row, at: 4) { $0 })
      entry.positions = row[7].integer == 1 ? (row[8].integer, row[9].integer) : nil
      entry.isSaved = true
      return keep(entry)
    }

    private func keep(_ entry: PairEntry) -> PairEntry {
      entries[Place(link: entry.link.number, pair: entry.pair)] = entry
      all.append(entry)
      return entry
    }
  }
#endif
