/// A connection with its prepared statements.
package final class Channel {
  struct Prepared {
    let sql: String
    let statement: any SQLStatement
    /// The arguments that it takes as search patterns.
    var patterns: Set<Int> = []
    /// What its rows go through before they are handed on.
    var inspection: RowInspection?
    /// The attributes whose sort keys it relies on, and which have no index of stale rows.
    var unwatchedSortKeys: [Int] = []
  }

  private static let cacheLimit: Int = 256

  let connection: any SQLConnection
  package let dialect: any SQLDialect
  let isRemote: Bool
  let status: StatusReader
  private let sortKeys: SortKeyCheck
  /// See ``SQLDriver/place``.
  let place: String
  @exclusivity(unchecked) var log: StatementHandler?
  /// The stored counters as a write transaction found them, where they were read ahead. Each is good until it is used.
  var counters: [Int: Reservations.Reading] = [:]
  var counterQueries: [Int: String] = [:]
  /// What the prepared statements were written for.
  @exclusivity(unchecked) private var mapping: Mapping?
  private var statements: [String: Prepared] = [:]
  private var queries: [Query: Prepared] = [:]
  @exclusivity(unchecked) private var keptQueries: [Int: Prepared] = [:]
  private var writes: [RowWriter.Shape: Prepared] = [:]

  init(connection: any SQLConnection, dialect: any SQLDialect, place: String, otherWriters: OtherWriters) {
    self.connection = connection
    (self.place, sortKeys) = (place, otherWriters.sortKeys)
    status = StatusReader(connection: connection, dialect: dialect, otherWriters: otherWriters)
    self.dialect = dialect
    isRemote = connection.isRemote
  }

  @discardableResult package func execute(_ sql: String, _ arguments: [Value] = []) throws -> Int {
    try execute(prepared(sql, results: []), arguments)
  }

  @discardableResult func execute(_ prepared: Prepared, _ arguments: [Value]) throws -> Int {
    try logged(prepared.sql, arguments) { try prepared.statement.run(arguments) }
  }

  /// Runs a statement within a transaction, perhaps only with the next one. See ``SQLStatement/enqueue(_:forEachRow:)``.
  package func enqueue(_ sql: String, _ arguments: [Value] = []) throws {
    try enqueue(prepared(sql, results: []), arguments)
  }

  /// The same for the store's own bookkeeping, which stays out of the log.
  func enqueueUnlogged(_ sql: String, _ arguments: [Value] = [], integer body: ((Int64?) -> Void)? = nil) throws {
    try prepared(sql, results: body == nil ? [] : [.integer]).statement.enqueue(
      arguments, forEachRow: body.map { body in { body($0[0].integer) } })
  }

  func enqueue(_ prepared: Prepared, _ arguments: [Value]) throws {
    try logged(prepared.sql, arguments) { try prepared.statement.enqueue(arguments, forEachRow: nil) }
  }

  func enqueue(_ bound: BoundQuery, through mapping: Mapping, body: @escaping (Row) -> Void) throws {
    let prepared: Prepared = try prepared(bound.query, through: mapping)
    try logged(prepared.sql, bound.arguments) { try prepared.statement.enqueue(bound.arguments, forEachRow: body) }
  }

  /// Sends all that is queued along with the status and some lookups, and returns those that find nothing.
  func readAhead(_ lookups: [BoundQuery], through mapping: Mapping, identity: UInt64, after queue: () throws -> Void)
    throws
    -> [BoundQuery]
  {
    var empty: [BoundQuery] = lookups
    do {
      try status.enqueue()
      try queue()
      for lookup in lookups { try enqueue(lookup, through: mapping) { _ in empty.removeAll { $0 == lookup } } }
      try connection.flush()
    } catch  where status.known?.isAsExpected(by: mapping, identity: identity) == false {
      // A migration has taken away a table that a lookup reads.
    }
    return empty
  }

  /// Returns whether the connection had a way to load that many rows at once.
  func load(_ batch: RowBatch) throws -> Bool {
    let start: ContinuousClock.Instant? = log == nil ? nil : .now
    guard try connection.load(batch) else { return false }
    if let start { log?("COPY \(table(batch.table)) FROM STDIN", [], .now - start) }
    return true
  }

  package func select(
    _ sql: String, _ arguments: [Value] = [], as results: [ScalarType], body: (Row) throws -> Void
  ) throws {
    let prepared: Prepared = try prepared(sql, results: results)
    try logged(sql, arguments) { try prepared.statement.run(arguments, forEachRow: body) }
  }

  /// The first column of each row that has an integer there.
  package func integers(_ sql: String, _ arguments: [Value] = []) throws -> [Int64] {
    var integers: [Int64] = []
    try select(sql, arguments, as: [.integer]) { if let integer = $0[0].integer { integers.append(integer) } }
    return integers
  }

  func select(_ query: Query, _ arguments: [Value], through mapping: Mapping, body: (Row) throws -> Void) throws {
    if isRemote, let sort = ClientSort(query, in: dialect) {
      return try sort.run(arguments, on: self, through: mapping, body: body)
    }
    try select(prepared(query, through: mapping), arguments, body: body)
  }

  /// Runs a query outside a write transaction, and returns the status at the moment that its rows describe.
  ///
  /// No row is handed on unless the status is as the mapping and the identity expect.
  func read(
    _ query: Query, _ arguments: [Value], through mapping: Mapping, identity: UInt64, body: (Row) throws -> Void
  ) throws
    -> StoreStatus
  {
    var seen: StoreStatus?
    var isExpected: Bool = false
    do {
      try selectWithStatus(query, arguments, through: mapping, seen: &seen) { row, seen in
        // While the cursor is open, the status is that of the rows.
        if !isExpected, seen == nil {
          seen = try status.current()
          isExpected = seen?.isAsExpected(by: mapping, identity: identity) == true
        }
        if isExpected { try body(row) }
      }
    } catch let error as StoreError where error.kind == .other && seen == nil {
      // A migration may have taken away what the statement names.
      guard let now = try? status.read(), !now.isAsExpected(by: mapping, identity: identity) else { throw error }
      return now
    }
    return try seen ?? status.current()
  }

  @inline(__always) private func selectWithStatus(
    _ query: Query, _ arguments: [Value], through mapping: Mapping, seen: inout StoreStatus?,
    body: (Row, inout StoreStatus?) throws -> Void
  ) throws {
    guard isRemote, let sort = ClientSort(query, in: dialect) else {
      let prepared: Prepared = try prepared(query, through: mapping)
      if isRemote {
        // First, so that the status goes with the query.
        try requireFreshSortKeys(for: prepared)
        try status.enqueue()
      }
      return try select(prepared, arguments) { try body($0, &seen) }
    }
    // First, so that a query which cannot be prepared leaves nothing begun or queued.
    _ = try prepared(sort.survey, through: mapping)
    try connection.reading {
      try status.enqueue()
      try sort.run(arguments, on: self, through: mapping) { try body($0, &seen) }
      seen = try seen ?? status.current()
    }
  }

  private func requireFreshSortKeys(for prepared: Prepared) throws {
    for attribute in prepared.unwatchedSortKeys {
      if let mapping, try sortKeys.findsStaleKeys(of: attribute, in: mapping, on: self) { throw StoreError.staleRows }
    }
  }

  private func select(_ prepared: Prepared, _ arguments: [Value], body: (Row) throws -> Void) throws {
    try requireFreshSortKeys(for: prepared)
    try logged(prepared.sql, arguments) {
      let arguments: [Value] = try bound(arguments, for: prepared)
      guard let inspection = prepared.inspection else { return try prepared.statement.run(arguments, forEachRow: body) }
      try inspection.run(prepared.statement, arguments, isRemote: isRemote, body: body)
    }
  }

  private func bound(_ arguments: [Value], for prepared: Prepared) throws -> [Value] {
    guard !prepared.patterns.isEmpty, let search = dialect.patternSearch else { return arguments }
    var arguments: [Value] = arguments
    for index in prepared.patterns {
      if case .text(let needle) = arguments[index] { arguments[index] = .text(try search.pattern(needle)) }
    }
    return arguments
  }

  func explain(_ query: Query, _ arguments: [Value], through mapping: Mapping) throws -> Explanation {
    let sort: ClientSort? = ClientSort(query, in: dialect)
    let prepared: Prepared = try prepared(sort?.survey ?? query, through: mapping)
    let explanation: (sql: String, results: [ScalarType]) = dialect.explanation(of: prepared.sql)
    var plan: [String] = []
    // It is not kept: SQLite would never compile it again, and so go on giving a plan that it no longer uses.
    let statement: any SQLStatement = try connection.prepare(explanation.sql, results: explanation.results)
    try select(Prepared(sql: explanation.sql, statement: statement), bound(arguments, for: prepared)) {
      plan.append($0.last?.text ?? "")
    }
    return Explanation(sql: prepared.sql, plan: plan, isSortedHere: sort != nil)
  }

  /// A table's or an index's name as statements spell it.
  package func table(_ name: String) -> String { dialect.table(name) }

  /// Whether the store has a table or an index of this name.
  package func has(_ name: String) throws -> Bool {
    try !integers(dialect.existenceQuery, [.text(name)]).isEmpty
  }

  /// The condition that `column` holds one of the values of the list at an argument.
  package func isAmong(_ column: String, listAt index: Int, type: ScalarType = .integer) -> String {
    dialect.isAmong(column, list: dialect.placeholder(index), type: type)
  }

  /// A subquery over the list of keys at an argument.
  func keys(at index: Int) -> String {
    dialect.values(ofList: dialect.placeholder(index), type: .integer)
  }

  func prepared(_ sql: String, results: [ScalarType]) throws -> Prepared {
    if let prepared = statements[sql] { return prepared }
    if statements.count >= Self.cacheLimit { statements.removeAll() }
    let prepared = Prepared(sql: sql, statement: try connection.prepare(sql, results: results))
    statements[sql] = prepared
    return prepared
  }

  func prepared(_ shape: RowWriter.Shape) throws -> Prepared {
    if let prepared = writes[shape] { return prepared }
    if writes.count >= Self.cacheLimit { writes.removeAll() }
    let sql: String = shape.sql(in: dialect)
    let prepared = Prepared(sql: sql, statement: try connection.prepare(sql, results: []))
    writes[shape] = prepared
    return prepared
  }

  /// For when tables have changed.
  func forgetStatements() {
    forgetQueries()
    status.forget()
    (mapping, status.readsOpenNumbers) = (nil, false)
  }

  /// Forgets the statements that were written for another mapping.
  @inline(__always) func adopt(_ mapping: Mapping) {
    guard self.mapping !== mapping else { return }
    if self.mapping != nil { forgetQueries() }
    self.mapping = mapping
    status.readsOpenNumbers = dialect.sharing(inFormat: mapping.format) != nil
  }

  private func forgetQueries() {
    counterQueries.removeAll()
    keptQueries.removeAll()
    writes.removeAll()
    statements.removeAll()
    queries.removeAll()
  }

  private func prepared(_ query: Query, through mapping: Mapping) throws -> Prepared {
    adopt(mapping)
    guard let identity = query.identity else { return try queries[query] ?? prepare(query, through: mapping) }
    if let prepared = keptQueries[identity] { return prepared }
    if keptQueries.count >= Self.cacheLimit { keptQueries.removeAll() }
    var plain: Query = query
    plain.identity = nil
    let prepared: Prepared = try prepared(plain, through: mapping)
    keptQueries[identity] = prepared
    return prepared
  }

  private func prepare(_ query: Query, through mapping: Mapping) throws -> Prepared {
    if queries.count >= Self.cacheLimit { queries.removeAll() }
    var renderer = QueryRenderer(mapping: mapping, dialect: dialect)
    let (sql, results): (String, [ScalarType]) = try renderer.render(query)
    let whole: any SQLStatement =
      try renderer.secondWay.map { try connection.prepare(sql, results: results, or: $0) }
      ?? connection.prepare(sql, results: results)
    let statement: any SQLStatement =
      try renderer.shortSort.map { try connection.prepare($0, results: results, before: whole) } ?? whole
    let stale: [TableIndex] = renderer.derived.sorted().flatMap(mapping.staleIndexes)
    let probe: (any SQLStatement)? =
      try stale.isEmpty ? nil : self.prepared(TableIndex.probe(of: stale, in: dialect), results: [.integer]).statement
    let prepared = Prepared(
      sql: sql, statement: statement, patterns: renderer.patterns,
      inspection: RowInspection(conversion: renderer.conversion, audit: renderer.audit, staleProbe: probe),
      unwatchedSortKeys: query.mayRunInMemory
        ? renderer.derived.filter { mapping.staleIndexes(ofAttribute: $0).isEmpty } : [])
    if query.mayRunInMemory { prepared.statement.allowCancelling() }
    queries[query] = prepared
    return prepared
  }

  /// Keeps the store's own upkeep out of the log.
  func unlogged<Result>(_ body: () throws -> Result) rethrows -> Result {
    let suspended: StatementHandler? = log.take()
    defer { log = suspended }
    return try body()
  }

  func logged<Result>(_ sql: String, _ arguments: [Value], _ run: () throws -> Result) rethrows -> Result {
    guard let log else { return try run() }
    let start: ContinuousClock.Instant = .now
    defer { log(sql, arguments, .now - start) }
    return try run()
  }
}
