/// Opens connections to one database.
package protocol SQLDriver: AnyObject, Sendable {
  /// Where the database is, for messages. Never holds a secret.
  var location: String { get }
  /// An SQL expression for some text that changes when the data is copied, restored or taken over by another server.
  var place: String { get }
  var isReadOnly: Bool { get }
  /// The most connections to have open, if there is a bound.
  var connectionLimit: Int? { get }
  /// How long to go on asking whether a commit happened, when its connection was lost.
  var recoveryTimeout: Duration { get }
  func connect() throws -> any SQLConnection
  /// Removes from the database's files what is left there of the rows that were deleted from `tables`.
  func purge(tables: [String]) throws
  /// Has `listener` called, on any thread, after commits through other drivers, for as long as the result is held.
  func watchCommits(_ listener: @escaping @Sendable () -> Void) -> (any Sendable)?
  /// Wakes those who watch.
  func announceCommit()
  /// Waits until no other program is working through the store's backlog. Nil where such work takes the write lock.
  func takeBackgroundTurn() throws -> (any BackgroundTurn)?
}

extension SQLDriver {
  package var connectionLimit: Int? { nil }
  package var recoveryTimeout: Duration { .zero }
  package func takeBackgroundTurn() -> (any BackgroundTurn)? { nil }
}

/// One connection, used by one thread at a time. Every failure is a ``StoreError``.
package protocol SQLConnection: AnyObject {
  /// Compiles one statement whose result columns have the given types.
  func prepare(_ sql: String, results: [ScalarType]) throws -> any SQLStatement
  /// The same for a query that has a second way, should the first turn out to be the slower one.
  func prepare(_ sql: String, results: [ScalarType], or second: SecondWay) throws -> any SQLStatement
  /// A statement that answers as `whole` does, and may try a query with a shorter sort first.
  func prepare(_ short: ShortSort, results: [ScalarType], before whole: any SQLStatement) throws -> any SQLStatement
  /// Runs a program's own statement within a transaction, and refuses it if it would change anything. `body` takes the
  /// names of the columns and each row.
  func selectWithoutWriting(_ sql: String, _ arguments: [Value], body: ([String], Row) throws -> Void) throws
  /// Starts a transaction that holds the write lock, waiting for it up to the driver's timeout.
  func beginWriting() throws
  /// The same with a lock that others can hold too, and that keeps out only those who called ``beginWriting()``.
  func beginSharing() throws
  /// Commits what a sharing transaction has done so far, without a wait for the disk, and starts another like it.
  func commitSoFar() throws
  /// Starts a transaction whose reads all see one moment.
  func beginReading() throws
  /// Writes out all that the transaction has changed, short of committing it.
  func prepareCommit() throws
  func commit() throws
  /// Ends the transaction, if a failure has not ended it already.
  func rollBack()
  var isInTransaction: Bool { get }
  /// A number that changes when this connection may have seen a commit, its own or another's. It costs no I/O.
  var dataVersion: Int { get }
  /// Brings ``dataVersion`` up to date, if that takes less than a query. Returns whether it has.
  func lookForCommits() throws -> Bool
  /// Whether each wait for an answer is a round trip, so that it pays to queue a question before it is needed.
  var isRemote: Bool { get }
  /// Runs all that is queued.
  func flush() throws
  /// Inserts many rows in a way that is quicker than statements, and returns whether it had one.
  func load(_ batch: RowBatch) throws -> Bool
  /// Lets the statements of this transaction take as long as they need.
  func liftTimeLimit() throws
  /// Lets them wait only for a moment for a table that others are reading, since all later readers queue behind them.
  func shortenLockWaits() throws
  /// These two go round each savepoint that the transaction may outlive a rollback to.
  func willOpenSavepoint() throws
  func didCloseSavepoint()
  /// Tells it that writes have been rolled back, and with them whatever it has learnt from those.
  func didUndoWrites()
  /// These two keep a counter beside the data too, if there is a place that a copy written over the data leaves alone.
  func note(_ value: Int64, ofCounter counter: Int)
  func notedValue(ofCounter counter: Int) -> Int64?
}

extension SQLConnection {
  package func prepare(_ sql: String, results: [ScalarType], or second: SecondWay) throws -> any SQLStatement {
    try prepare(sql, results: results)
  }
  package func prepare(_ short: ShortSort, results: [ScalarType], before whole: any SQLStatement) -> any SQLStatement {
    whole
  }
  /// Has all the statements of `body` see one moment.
  @inline(__always) package func reading<Result>(_ body: () throws -> Result) throws -> Result {
    guard !isInTransaction else { return try body() }
    try beginReading()
    defer { rollBack() }
    return try body()
  }

  package var isRemote: Bool { false }
  package func beginSharing() throws { try beginWriting() }
  package func commitSoFar() throws {
    try commit()
    try beginSharing()
  }
  package func lookForCommits() -> Bool { false }
  package func flush() {}
  package func prepareCommit() throws { try flush() }
  package func load(_ batch: RowBatch) -> Bool { false }
  package func liftTimeLimit() {}
  package func shortenLockWaits() {}
  package func willOpenSavepoint() {}
  package func didCloseSavepoint() {}
  package func didUndoWrites() {}
  package func note(_ value: Int64, ofCounter counter: Int) {}
  package func notedValue(ofCounter counter: Int) -> Int64? { nil }
}

/// Another form of a query, with the same answer.
package enum SecondWay {
  /// Reads the table straight through. `hasSameOrder` if it is certain to give its rows in the first form's order.
  case scan(sql: String, hasSameOrder: Bool)
  /// Reads links without a look at the rows that they lead to, in the first form's order. That is right only while
  /// `strays`, which finds a link whose row SQL has deleted, gives nothing.
  ///
  /// It may have a second way of its own.
  indirect case trustingLinks(sql: String, strays: String, or: SecondWay? = nil)
}

/// A query for one page, sorted by its first number or date alone. That is the whole order as long as no two rows tie.
package struct ShortSort {
  package let sql: String
  /// The cell that it sorts by.
  package let cell: Int
  /// See ``Query/page``.
  package let page: Int

  package init(sql: String, cell: Int, page: Int) {
    (self.sql, self.cell, self.page) = (sql, cell, page)
  }
}

/// A compiled statement, which can run many times. Another statement may run inside its row callback.
package protocol SQLStatement: AnyObject {
  /// Runs the statement, calls `body` with each row, and leaves the statement ready to run again even after a throw.
  func run(_ arguments: [Value], forEachRow body: (Row) throws -> Void) throws
  /// Runs a statement for its effect, and returns the number of rows that it changed.
  @discardableResult func run(_ arguments: [Value]) throws -> Int
  /// Runs the statement now, or else together with the connection's next one, which then throws its failure. A
  /// transaction can only be rolled back after that, whole or to a savepoint.
  func enqueue(_ arguments: [Value], forEachRow body: ((Row) -> Void)?) throws
  /// Has each later run throw `CancellationError` when a ``CancellationWatch`` says so, unless it is part of a write.
  func allowCancelling()
}

extension SQLStatement {
  package func enqueue(_ arguments: [Value], forEachRow body: ((Row) -> Void)?) throws {
    try run(arguments) { body?($0) }
  }
}
