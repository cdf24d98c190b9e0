#if Sync || SyncServer
  import RoostStore

  /// Finds and replaces the stored runs of a ledger's entries.
  struct EntryTable {
    /// Some entries of a run.
    typealias Part = (run: EntryRun, offsets: Range<Int>)

    private static let rangesPerStatement: Int = 64

    private let channel: Channel
    private let table: String
    private let successors: [Int: Int]

    /// - Parameter successors: The properties that migrations have replaced.
    init(_ channel: Channel, successors: [Int: Int] = [:]) {
      (self.channel, table, self.successors) = (channel, channel.table(SyncTables.rows.name), successors)
    }

    func parts(with keys: [Key], root: Int) throws -> [Part] {
      try parts(with: keys, in: "key", of: "\"root\" = \(root)", type: .integer, start: \.place.key)
    }

    func parts(with ids: [GlobalID]) throws -> [Part] {
      try parts(with: ids, in: "id", of: "TRUE", type: .uuid, start: \.id)
    }

    /// The next runs in the order of their versions.
    func parts(after version: Version, limit: Int) throws -> [Part] {
      var parts: [Part] = []
      try channel.select(
        from: SyncTables.rows, where: "\(isLater) ORDER BY \"version\" NULLS FIRST LIMIT \(channel.number(at: 1))",
        [.integer(version), .integer(Int64(limit))]
      ) {
        let run: EntryRun = try run($0)
        parts.append((run, (version < run.first.version ? 0 : Int(version - run.first.version) + 1)..<run.count))
      }
      return parts
    }

    func count(after version: Version) throws -> Int {
      let limit: String = channel.number(at: 0)
      let sql: String = """
        SELECT CAST(sum(CASE WHEN "version" > \(limit) THEN "count" ELSE "version" + "count" - 1 - \(limit) END) AS bigint) \
        FROM \(table) WHERE \(isLater)
        """
      return Int(try channel.integers(sql, [.integer(version)]).first ?? 0)
    }

    /// - Parameter starts: The places at which the runs begin that are to go.
    func replace(_ starts: [RowKey], with runs: [EntryRun]) throws {
      for (root, places) in starts.grouped(by: \.root) {
        try channel.enqueue(
          "DELETE FROM \(table) WHERE \"root\" = \(channel.number(at: 0)) AND \(channel.isAmong("\"key\"", listAt: 1))",
          [.integer(Int64(root)), Value(keys: places.map(\.key))])
      }
      try channel.put(runs.count, into: SyncTables.rows) { runs[$0].appendValues(to: &$1) }
    }

    /// Where the last run starts that does not start after a value. It is that value if there is none.
    func start(atOrBefore value: String, in column: String, of scope: String) -> String {
      // PostgreSQL uses an index only for its very order, and has nulls last in a primary key and first in the others.
      """
      coalesce((SELECT s."\(column)" FROM \(table) s WHERE \(scope) AND s."\(column)" <= \(value) \
      ORDER BY s."\(column)" DESC\(column == "key" ? "" : " NULLS LAST") LIMIT 1), \(value))
      """
    }

    /// The condition that a run goes on past the version in the first argument.
    private var isLater: String {
      let limit: String = channel.number(at: 0)
      return
        "\"version\" >= \(start(atOrBefore: limit, in: "version", of: "TRUE")) AND \"version\" + \"count\" - 1 > \(limit)"
    }

    private func run(_ row: Row) throws -> EntryRun {
      try EntryRun(row) { successors.isEmpty ? $0 : SyncLink.renumbering($0, by: successors) }
    }

    /// Neighbours are asked for as one range.
    private func parts<Number: RunNumber>(
      with numbers: [Number], in column: String, of scope: String, type: ScalarType, start first: (Entry) -> Number
    ) throws -> [Part] {
      var ranges: [(low: Number, high: Number)] = []
      for number in numbers.sorted() {
        if let last = ranges.last, let gap = last.high.distance(to: number), gap <= 1 {
          ranges[ranges.count - 1].high = number
        } else {
          ranges.append((number, number))
        }
      }
      let width: Int = ranges.count <= 2 ? 2 : Self.rangesPerStatement
      let list: [String] = (0..<width).map { index in
        "(\(index), \((0...1).map { channel.dialect.placeholder(2 * index + $0, type: type) }.joined(separator: ", ")))"
      }
      // An outer join makes every planner start from the list.
      let sql: String = """
        SELECT r.*, v.column1 FROM (VALUES \(list.joined(separator: ", "))) v LEFT JOIN \(table) r \
        ON \(scope) AND r."\(column)" <= v.column3 AND r."\(column)" >= \(start(atOrBefore: "v.column2", in: column, of: scope))
        """
      var parts: [Part] = []
      for next in stride(from: 0, to: ranges.count, by: width) {
        let bounds: [Value] = (next..<(next + width)).flatMap {
          $0 < ranges.count ? [ranges[$0].low.value, ranges[$0].high.value] : [.null, .null]
        }
        try channel.select(sql, bounds, as: SyncTables.rows.columns.map(\.type) + [.integer]) { row in
          guard !row[0].isNull, let index = row.last?.integer else { return }
          let (run, range): (EntryRun, (low: Number, high: Number)) = (try run(row), ranges[next + Int(index)])
          let start: Number = first(run.first)
          guard let low = start.distance(to: max(range.low, start)), low < run.count else { return }
          parts.append((run, low..<(min(start.distance(to: range.high) ?? .max, run.count - 1) + 1)))
        }
      }
      return parts
    }
  }

  /// What counts up along a run, and can be looked up.
  private protocol RunNumber: Comparable {
    var value: Value { get }

    /// Nil unless the other is this one or a later one, and counting up leads to it.
    func distance(to other: Self) -> Int?
  }

  extension GlobalID: RunNumber {}

  extension Key: RunNumber {
    fileprivate var value: Value { .integer(self) }

    fileprivate func distance(to other: Key) -> Int? {
      other < self ? nil : Int(exactly: UInt64(truncatingIfNeeded: other &- self))
    }
  }
#endif
