import CSQLite
import RoostStore

/// A connection with Roost's SQL functions, and its transactions.
final class SQLiteConnection: SQLConnection {
  private let handle: DatabaseHandle
  private let beginImmediate: SQLiteStatement
  private let beginDeferred: SQLiteStatement
  private let commitStatement: SQLiteStatement
  /// Prepared ahead, so that giving up never depends on compiling.
  private let rollBackStatement: SQLiteStatement
  private let look: SQLiteStatement
  private let log: WriteAheadLog?
  /// The frames in the log after a commit that wrote some, until the log has been told.
  private var logLength: Int?
  private var isLogging: Bool = false
  private var savepointCover: SavepointCover = SavepointCover()
  private var mark: LogMark = LogMark()
  /// The rows that the connection had changed when its write transaction began.
  private var earlierChanges: Int32 = 0
  private var rollbackCount: Int64 = 0

  init(_ handle: DatabaseHandle, log: WriteAheadLog?) throws {
    try handle.registerFunctions()
    self.handle = handle
    self.log = log
    beginImmediate = try SQLiteStatement("BEGIN IMMEDIATE", results: [], on: handle)
    beginDeferred = try SQLiteStatement("BEGIN DEFERRED", results: [], on: handle)
    commitStatement = try SQLiteStatement("COMMIT", results: [], on: handle)
    rollBackStatement = try SQLiteStatement("ROLLBACK", results: [], on: handle)
    look = try SQLiteStatement("PRAGMA data_version", results: [.integer], on: handle)
    // This takes the place of the hook that runs SQLite's automatic checkpoints.
    sqlite3_wal_hook(
      handle.pointer,
      { pointer, _, _, frames in
        (borrowedObject(pointer) as SQLiteConnection).logLength = Int(frames)
        return SQLITE_OK
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  deinit {
    sqlite3_wal_hook(handle.pointer, nil, nil)
    // A statement that outlives the connection keeps the database open, and must not keep its lock too.
    rollBack()
  }

  func prepare(_ sql: String, results: [ScalarType]) throws -> any SQLStatement {
    try SQLiteStatement(sql, results: results, on: handle)
  }

  func prepare(_ sql: String, results: [ScalarType], or second: SecondWay) throws -> any SQLStatement {
    statement(try SQLiteStatement(sql, results: results, on: handle), or: second)
  }

  func statement(_ first: SQLiteStatement, or second: SecondWay?) -> any SQLStatement {
    switch second {
    case nil: first
    case .scan(let scan, let hasSameOrder): RestartableQuery(first, or: scan, hasSameOrder: hasSameOrder, on: self)
    case .trustingLinks(let trusting, let strays, let third):
      TrustingQuery(first, or: (trusting, third), unless: strays, on: self)
    }
  }

  func prepare(_ short: ShortSort, results: [ScalarType], before whole: any SQLStatement) throws -> any SQLStatement {
    ShortSortQuery(try SQLiteStatement(short.sql, results: results, on: handle), as: short, before: whole, on: self)
  }

  func selectWithoutWriting(_ sql: String, _ arguments: [Value], body: ([String], Row) throws -> Void) throws {
    let statement = try SQLiteStatement(sql, results: [], on: handle)
    guard !statement.writes else { throw StoreError.sqlWrites }
    guard statement.parameterCount <= arguments.count else {
      throw StoreError.invalidSQL(
        "The SQL has a placeholder of its own.", remedy: #"Interpolate the value, as in \(limit)."#)
    }
    statement.allowCancelling()
    let names: [String] = statement.columnNames
    try statement.run(arguments) { try body(names, $0) }
  }

  func beginWriting() throws {
    // SQLite lets a read-only connection begin, and fails only at the first change.
    guard handle.source.access == .readWrite else { throw StoreError.openedReadOnly(handle.source.location) }
    // In WAL mode SQLite goes on writing to a file that has lost its name, and those saves would be lost with it.
    var hasMoved: Int32 = 0
    sqlite3_file_control(handle.pointer, nil, SQLITE_FCNTL_HAS_MOVED, &hasMoved)
    guard hasMoved == 0 else { throw StoreError.moved(handle.source.location) }
    if !isLogging, !isInTransaction {
      try handle.switchToWriteAheadLog()
      isLogging = true
    }
    try begin(with: beginImmediate)
    handle.expectsToBeWriting = true
    earlierChanges = sqlite3_total_changes(handle.pointer)
  }

  func beginReading() throws {
    try begin(with: beginDeferred)
  }

  /// A full disk shows when the changed pages go to the log.
  func prepareCommit() throws {
    try handle.check(sqlite3_db_cacheflush(handle.pointer))
  }

  func commit() throws {
    if let loss = handle.transactionLoss { throw loss }
    if handle.expectsToBeWriting, sqlite3_total_changes(handle.pointer) != earlierChanges {
      try mark.renewIfCopied(on: handle)
    }
    do {
      try commitStatement.run([])
    } catch var error as StoreError where handle.expectsToBeWriting && [.inputOutput, .diskFull].contains(error.kind) {
      if !erasedFailedCommit() {
        error.cause += " The change could not be erased, and may still appear after a restart."
      }
      throw error
    }
    forgetTransaction()
    if let length = logLength.take() { log?.didCommit(length: length) }
  }

  /// A commit whose sync failed lies whole in the log, where the recovery after a crash would take it for a real one.
  private func erasedFailedCommit() -> Bool {
    rollBack()
    defer { rollBack() }
    return (try? beginWriting()) != nil && handle.trimLogToLastCommit()
  }

  func rollBack() {
    // If this fails, SQLite has dropped the transaction anyway: in WAL mode nothing on disk needs undoing.
    if isInTransaction { _ = try? rollBackStatement.run([]) }
    forgetTransaction()
  }

  func willOpenSavepoint() throws { try savepointCover.enter(on: handle) }
  func didCloseSavepoint() { savepointCover.leave(on: handle) }

  func notedValue(ofCounter counter: Int) -> Int64? { notes?[counter] }
  func note(_ value: Int64, ofCounter counter: Int) { notes?[counter] = value }

  private var notes: CounterNotes? { handle.source.memory == nil ? CounterNotes(path: handle.source.path) : nil }

  var isInTransaction: Bool { handle.isInTransaction }
  var pageCount: Int { pagesInFile(of: handle.pointer) }

  var dataVersion: Int {
    var version: UInt32 = 0
    sqlite3_file_control(handle.pointer, nil, SQLITE_FCNTL_DATA_VERSION, &version)
    return Int(version)
  }

  func lookForCommits() throws -> Bool {
    try look.run([])
    return true
  }

  /// Changes when anything has changed the store but this connection's own writes: another's commit, or a rollback.
  func foreignChanges() throws -> [Int64] {
    var commits: Int64 = 0
    try look.run([]) { commits = $0[0].integer ?? 0 }
    return [commits, rollbackCount]
  }

  func didUndoWrites() { rollbackCount += 1 }

  private func begin(with statement: SQLiteStatement) throws {
    if !isInTransaction { forgetTransaction() }
    try statement.run([])
  }

  private func forgetTransaction() {
    handle.expectsToBeWriting = false
    handle.transactionLoss = nil
    savepointCover.leaveAll(on: handle)
  }
}
