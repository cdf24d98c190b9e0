#if Postgres
  import CPostgres
  import RoostStore

  /// A session on the server. It queues what need not be answered at once, and sends that with the next statement.
  ///
  /// Between transactions it replaces a link that was lost. Within one, everything fails until the rollback.
  final class PostgresConnection: SQLConnection {
    private enum State {
      case idle, reading, writing
    }

    /// Enough to save round trips, and few enough to keep a large save's memory flat.
    private static let longestQueue: Int = 128
    private static let fewestToDeallocate: Int = 32

    private let driver: PostgresDriver
    private(set) var link: ServerLink
    private var state: State = .idle
    /// Whether the server has been sent any of the transaction.
    private var hasBegun: Bool = false
    private var queue: [Request] = []
    /// The exchange whose rows are being read.
    private var current: Exchange?
    private var commands: [String: ServerStatement] = [:]
    /// Behind a pooler, a name that another client also chose would run that client's statement.
    private let namePrefix: String = "roost_\(String(UInt64.random(in: 0...UInt64.max), radix: 36))_"
    private var statementCount: Int = 0
    private var planAge: PlanAge = PlanAge()
    private var discarded: [String] = []
    private(set) var dataVersion: Int = 0

    init(driver: PostgresDriver, link: ServerLink) {
      self.driver = driver
      self.link = link
    }

    var isRemote: Bool { true }
    var isInTransaction: Bool { state != .idle }

    // MARK: - Transactions

    func beginWriting() {
      // Under READ COMMITTED, what follows the lock sees all that the lock's last holder wrote.
      begin(.writing, "BEGIN ISOLATION LEVEL READ COMMITTED", "SELECT pg_advisory_xact_lock(\(driver.lockNumber))")
    }

    func beginReading() {
      begin(.reading, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    }

    func liftTimeLimit() {
      queue.append(command("SET LOCAL statement_timeout = 0"))
      link.patience = nil
    }

    func shortenLockWaits() {
      queue.append(command("SET LOCAL lock_timeout = 100"))
    }

    func commit() throws {
      defer { rollBack() }
      // In a transaction that has failed, COMMIT rolls back and reports no error. NOTIFY does report one.
      let ending: [String] = state == .writing ? ["NOTIFY \(driver.channelName)", "COMMIT"] : ["COMMIT"]
      if !hasBegun || link.isLost { try flush() }
      try requireLink()
      queue += ending.map(command)
      do {
        try flush()
      } catch let loss as StoreError where link.isLost && state == .writing {
        throw StoreError(
          .outcomeUnknown, "\(loss.cause) The commit that was under way may have happened.",
          remedy: "Once the server is back, save the same context again, which writes nothing twice. Before running a "
            + "transaction block again, fetch to see whether its changes are there.")
      }
    }

    func rollBack() {
      queue = []
      current?.drain()
      if hasBegun, !link.isLost, link.transactionStatus != PQTRANS_IDLE {
        queue = [command("ROLLBACK")]
        try? flush()
      }
      (state, hasBegun) = (.idle, false)
      link.patience = driver.patience
    }

    private func begin(_ kind: State, _ statements: String...) {
      state = kind
      dataVersion += 1
      queue = statements.map(command)
    }

    // MARK: - Statements

    func prepare(_ sql: String, results: [ScalarType]) throws -> any SQLStatement {
      PostgresStatement(try describe(sql), results: results, on: self)
    }

    /// The savepoint lets even a write transaction be read-only for a while, and takes back any setting that was changed.
    func selectWithoutWriting(_ sql: String, _ arguments: [Value], body: ([String], Row) throws -> Void) throws {
      let statement: ServerStatement = makeStatement(sql)
      defer { discard(statement) }
      var names: [String] = []
      var request = Request(statement, kind: .run(try Arguments(arguments, for: statement)))
      (request.takeNames, request.isCancellable) = ({ names = $0 }, true)
      queue += ["SAVEPOINT reading", "SET LOCAL transaction_read_only = on"].map(command)
      defer { queue += ["ROLLBACK TO reading", "RELEASE reading"].map(command) }
      do {
        _ = try withoutActuallyEscaping(body) { body in try run(request) { try body(names, $0) } }
      } catch let error as StoreError where error.kind == .readOnly && error.cause.contains("read-only transaction") {
        throw StoreError.sqlWrites
      }
    }

    /// A statement with the types that the server expects of its arguments. Unless it casts each, that takes a round trip.
    func describe(_ sql: String) throws -> ServerStatement {
      let statement: ServerStatement = makeStatement(sql)
      guard statement.parameters.count <= UInt16.max else {
        throw StoreError(
          .queryTooComplex, "The query has more values than PostgreSQL takes.", remedy: "Evaluate it in memory.")
      }
      if statement.parameters.contains(0) { try send([Request(statement, kind: .describe)], isRepeatable: true) }
      return statement
    }

    func discard(_ statement: ServerStatement) {
      if statement.link === link { discarded.append(statement.name) }
    }

    func enqueue(_ request: Request) throws {
      queue.append(request)
      planAge.noteWrites(1)
      if queue.count >= Self.longestQueue { try flush() }
    }

    func flush() throws {
      guard !queue.isEmpty else { return }
      try send(takeQueue(), isRepeatable: false, isAtomic: false)
    }

    /// Runs a request after all that is queued, and returns the number of rows that it changed.
    func run(_ request: Request, forEachRow body: ((Row) throws -> Void)?) throws -> Int {
      if planAge.isOld() { queue.append(command("DISCARD PLANS")) }
      return try send(takeQueue() + [request], isRepeatable: body != nil, body: body)
    }

    func load(_ batch: RowBatch) throws -> Bool {
      guard batch.count >= BulkLoad.fewestRows else { return false }
      guard let load = try BulkLoad(batch, into: driver.dialect.table(batch.table), on: self) else { return false }
      try flush()
      current?.drain()
      try requireLink()
      try load.run(on: link)
      planAge.noteWrites(batch.count)
      return true
    }

    private func takeQueue() -> [Request] {
      defer { queue = [] }
      return queue
    }

    private func makeStatement(_ sql: String) -> ServerStatement {
      statementCount += 1
      return ServerStatement(sql, name: namePrefix + String(statementCount))
    }

    private func command(_ sql: String) -> Request {
      let statement: ServerStatement = commands[sql] ?? makeStatement(sql)
      commands[sql] = statement
      return Request(statement, kind: .run(Arguments()))
    }

    // MARK: - Round trips

    /// - Parameters:
    ///   - isRepeatable: Whether the requests change nothing by themselves.
    ///   - isAtomic: Whether a transaction goes on after a failure of the last one. By PostgreSQL's own rule it does not.
    @discardableResult private func send(
      _ requests: [Request], isRepeatable: Bool, isAtomic: Bool = true, body: ((Row) throws -> Void)? = nil
    ) throws -> Int {
      current?.drain()
      let outer: Exchange? = current
      defer { current = outer }
      let isDescribing: Bool = requests.last?.isDescription == true
      let isFirst: Bool = !hasBegun
      // A transaction's first round trip has nothing to lose, as long as it does not commit.
      var attempts: Int = isFirst && (isRepeatable || state != .idle) ? 3 : 1
      let isGuarded: Bool = isAtomic && hasBegun
      let batch: [Request] =
        isGuarded
        ? requests.dropLast() + [command("SAVEPOINT statement")] + requests.suffix(1) + [command("RELEASE statement")]
        : requests
      while true {
        attempts -= 1
        if isFirst { try prepareLink() } else { try requireLink() }
        if state == .idle { dataVersion += 1 } else if !isDescribing { hasBegun = true }
        let exchange = Exchange(
          batch, main: batch.count - (isGuarded ? 2 : 1), on: link,
          recovery: isGuarded ? [command("ROLLBACK TO statement"), command("RELEASE statement")] : [])
        exchange.isDispensable = state == .idle && outer == nil
        exchange.isCancellable = state != .writing && requests.last?.isCancellable == true
        current = exchange
        do {
          return try exchange.run(forEachRow: body)
        } catch let error as StoreError
          where error.kind == .interrupted && attempts > 0 && !exchange.hasGivenRows && (link.isLost || state == .idle)
        {
          hasBegun = false
        }
      }
    }

    private func requireLink() throws {
      if link.isLost { throw StoreError(losing: driver.location, message: "An earlier statement found it so.") }
    }

    /// The upkeep that can only be done outside a transaction.
    private func prepareLink() throws {
      if !link.isLost, discarded.count >= Self.fewestToDeallocate {
        let requests: [Request] = discarded.map {
          Request(ServerStatement("DEALLOCATE \($0)", name: ""), kind: .run(Arguments()))
        }
        discarded = []
        _ = try? Exchange(requests, main: 0, on: link).run(forEachRow: nil)
      }
      guard link.isLost else { return }
      let fresh: ServerLink = try driver.openLink()
      // If only the network failed, the old session is still there, and may hold the write lock. One that waits for a
      // standby is left alone: ending it would show its commit before that is safe.
      _ = try? fresh.ask(
        """
        SELECT pg_terminate_backend(pid) FROM pg_stat_get_activity($1) \
        WHERE extract(epoch FROM backend_start) = $2 AND wait_event IS DISTINCT FROM 'SyncRep'
        """,
        [String(link.processID), link.sessionStart ?? "0"])
      fresh.patience = link.patience
      (link, discarded) = (fresh, [])
    }
  }
#endif
