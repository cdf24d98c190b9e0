import Foundation
import Synchronization

/// A store in an SQL database, as one program sees it.
///
/// Each read and each transaction compares the catalog's fingerprint with that of the ``Mapping`` which it has used.
/// If another build has migrated the store, it hands on no row, makes a new mapping and starts again.
package final class SQLStore: Store {
  package let identifier: String
  package let commits: CommitMonitor
  package let database: Database
  let sharing: Sharing?
  /// A checksum of the identifier.
  let identity: UInt64
  private let view: SchemaView
  /// Every mapping so far, which keeps `newest` valid without a lock.
  private let mappings: Locked<[Mapping]>
  private let newest: Atomic<Unmanaged<Mapping>>
  /// The metadata at opening, for as long as its description is still to be saved.
  let undescribed: Locked<Metadata?>?

  /// - Parameter commits: That of another store on the same database, whose listeners are to hear of this one's commits.
  /// - Throws: ``StoreError/Kind/schemaChanged`` if the view does not fit the store.
  package init(database: Database, metadata: Metadata, view: SchemaView, commits: CommitMonitor? = nil) throws {
    let mapping: Mapping = try Self.map(view, to: metadata, in: database)
    self.database = database
    self.view = view
    sharing = Sharing(database)
    identifier = metadata.identifier
    identity = Names.checksum(of: identifier)
    self.commits = commits ?? CommitMonitor(driver: database.driver)
    undescribed = metadata.isDescriptionNew ? Locked(metadata) : nil
    mappings = Locked([mapping])
    newest = Atomic(.passUnretained(mapping))
  }

  package var layout: Layout { view.layout }
  package var mapping: Mapping { newest.load(ordering: .acquiring).takeUnretainedValue() }
  package var mayHaveOtherWriters: Bool { database.otherWriters.mayExist }

  @discardableResult
  package func read(_ query: Query, _ arguments: [Value], body: (Row) throws -> Void) throws -> Head {
    try whileCurrent { channel, mapping in
      let status: StoreStatus = try channel.read(query, arguments, through: mapping, identity: identity, body: body)
      return status.isAsExpected(by: mapping, identity: identity) ? channel.status.head(at: status.head) : nil
    }
  }

  package func read(_ query: WrittenQuery, body: (NamedRow) throws -> Void) throws {
    _ = try whileCurrent { channel, mapping in
      try channel.connection.reading {
        let status: StoreStatus = try channel.status.read()
        guard status.isAsExpected(by: mapping, identity: identity) else { return nil }
        try channel.select(query, through: mapping, body: body)
        return channel.status.head(at: status.head)
      }
    }
  }

  package func explain(_ query: Query, _ arguments: [Value]) throws -> Explanation {
    _ = try head()
    return try database.withChannel { try $0.explain(query, arguments, through: mapping) }
  }

  package func head() throws -> Head {
    try whileCurrent { channel, mapping in
      let status: StoreStatus = try channel.status.read()
      return status.isAsExpected(by: mapping, identity: identity) ? channel.status.head(at: status.head) : nil
    }
  }

  package func history(after number: SaveNumber, limit: Int) throws -> [HistoryRecord] {
    try database.withChannel { channel in
      channel.adopt(mapping)
      return mapping.renumbering(try HistoryTable(channel: channel).settledRecords(after: number, limit: limit))
    }
  }

  package func sequel(to head: Head, towards target: Head, limit: Int) throws -> Sequel {
    try database.withChannel { try HistoryTable(channel: $0).sequel(to: head, towards: target, limit: limit) }
  }

  package func beginTransaction(expecting makeForecast: () -> Forecast) throws -> any StoreTransaction {
    let forecast: Forecast? = sharing == nil ? nil : makeForecast()
    if let forecast, case let mapping = mapping,
      let shared = try sharing?.begin(forecast, through: mapping, identity: identity)
    {
      return SQLTransaction(
        store: self, mapping: mapping, lease: shared.lease, head: shared.head, emptyLookups: shared.emptyLookups,
        shared: shared)
    }
    var attempt: Int = 0
    while true {
      if let transaction = try beginAlone(expecting: forecast, through: mapping) { return transaction }
      try remap(attempt: &attempt)
    }
  }

  /// Nil if the store is not as the mapping has it.
  private func beginAlone(expecting forecast: Forecast?, through mapping: Mapping) throws -> SQLTransaction? {
    let renumbers: Bool = try sharing?.isPermitted(under: mapping) ?? false
    let lease = try WriteLease(database)
    let channel: Channel = lease.channel
    channel.adopt(mapping)
    if channel.status.known?.isOwnCommit != true { database.reservations.withLock { $0.doubt() } }
    // On a server, the lock and all that a save needs take one round trip.
    let emptyLookups: [BoundQuery] =
      try forecast.map { forecast in
        try channel.readAhead(forecast.lookups, through: mapping, identity: identity) {
          for counter in [.positions] + forecast.insertions.keys.map(mapping.counter) {
            try Reservations.readAhead(counter, on: channel)
          }
        }
      } ?? []
    let status: StoreStatus = try channel.status.current()
    guard status.isAsExpected(by: mapping, identity: identity) else {
      lease.rollBack()
      return nil
    }
    // No other save is under way, so those that are still open have died.
    var head: Head = status.head
    if !head.open.isEmpty { try HistoryTable(channel: channel).fill(exchange(&head.open, with: SaveNumbers())) }
    return SQLTransaction(
      store: self, mapping: mapping, lease: lease, head: head, emptyLookups: emptyLookups,
      renumbers: renumbers)
  }

  /// Takes the store to itself, for a caller that works on its tables.
  package func beginWriting() throws -> SQLTransaction {
    var attempt: Int = 0
    while true {
      if let transaction = try beginAlone(expecting: nil, through: mapping) { return transaction }
      try remap(attempt: &attempt)
    }
  }

  package func addSyncTables() throws {
    try database.addSyncTables(knowing: undescribed?.withLock { $0 })
  }

  package func withDatabase(_ body: (Database) throws -> Void) throws {
    try body(database)
  }

  package func restore(from backup: Database) throws {
    try database.restore(from: backup)
    commits.announce()
  }

  package func purge() throws {
    try database.driver.purge(tables: mapping.layout.catalog.allTables.filter { $0.kind != .counters }.map(\.name))
  }

  package func setLog(_ log: StatementHandler?) {
    database.setLog(log)
  }

  package func supports(_ function: Term.Function) -> Bool {
    database.dialect.support(for: function) != .missing
  }

  // MARK: - Following migrations

  /// - Parameter body: Returns nil if the store is not as the mapping has it.
  @inline(__always) private func whileCurrent(_ body: (Channel, Mapping) throws -> Head?) throws -> Head {
    var attempt: Int = 0
    while true {
      let head: Head? = try database.withChannel { channel in
        let mapping: Mapping = mapping
        channel.adopt(mapping)
        return try body(channel, mapping)
      }
      if let head { return head }
      try remap(attempt: &attempt)
    }
  }

  private func remap(attempt: inout Int) throws {
    let location: String = database.driver.location
    attempt += 1
    guard attempt <= 16 else { throw StoreError.migratedMeanwhile(location) }
    guard let metadata = try database.metadata(), metadata.identifier == identifier else {
      throw StoreError(
        .replaced, "Another store has taken the place of \(location) since this container opened it.",
        remedy: "Open a new container.")
    }
    guard metadata.fingerprint != mapping.fingerprint else { return }
    let made: Mapping = try Self.map(view, to: metadata, in: database)
    mappings.withLock {
      $0.append(made)
      newest.store(.passUnretained(made), ordering: .releasing)
    }
  }

  private static func map(_ view: SchemaView, to metadata: Metadata, in database: Database) throws -> Mapping {
    if !database.driver.isReadOnly { try metadata.catalog.requireFeaturesToWrite(at: database.driver.location) }
    return try Mapping(view, to: metadata, at: database.driver.location)
  }

  // MARK: - Lost commits

  /// Finds out whether a commit whose connection was lost has happened, and throws unless it has.
  func settle(_ receipt: Receipt, after loss: StoreError) throws -> HistoryRecord {
    switch outcome(of: receipt) {
    case .committed(let record): return record
    case .lost: throw StoreError(.interrupted, loss.cause, remedy: "It did not, and nothing was saved: try again.")
    case .unknown:
      var doubt: StoreError = loss
      doubt.receipt = receipt
      throw doubt
    }
  }

  private func outcome(of receipt: Receipt) -> Receipt.Outcome {
    let deadline: ContinuousClock.Instant = .now + database.driver.recoveryTimeout
    var pause: UInt32 = 10_000
    repeat {
      if let outcome = try? confirmedOutcome(of: receipt) { return outcome }
      usleep(pause)
      pause = min(pause * 2, 250_000)
    } while .now < deadline
    return .unknown
  }

  private func confirmedOutcome(of receipt: Receipt) throws -> Receipt.Outcome {
    let transaction: any StoreTransaction = try beginTransaction()
    defer { transaction.rollBack() }
    let outcome: Receipt.Outcome = try receipt.outcome(in: transaction)
    if case .unknown = outcome { return outcome }
    try transaction.commit()
    return outcome
  }
}
