import Foundation

/// A store in an SQL database, under one catalog.
package final class SQLStore: Store {
  package let identifier: String
  package let layout: Layout
  package let commits: CommitMonitor
  let database: Database
  let fingerprint: UInt64
  /// A checksum of the identifier.
  let identity: UInt64
  private let plans: Locked<[RowPlan.Shape: RowPlan]> = Locked([:])

  package init(database: Database, metadata: Metadata) {
    self.database = database
    identifier = metadata.identifier
    identity = Names.checksum(of: identifier)
    layout = Layout(metadata.catalog)
    fingerprint = metadata.fingerprint
    commits = CommitMonitor(driver: database.driver)
  }

  package var mayHaveOtherWriters: Bool { database.otherWriters.mayExist }

  @discardableResult
  package func read(_ query: Query, _ arguments: [Value], body: (Row) throws -> Void) throws -> Head {
    try database.withChannel { channel in
      do {
        return try head(
          of: channel.read(query, arguments, layout: layout, identity: identity, body: body), on: channel)
      } catch let error as StoreError where error.kind == .other {
        if let status = try? channel.status.read() { try requireCurrent(status) }
        throw error
      }
    }
  }

  package func explain(_ query: Query, _ arguments: [Value]) throws -> Explanation {
    try database.withChannel { try $0.explain(query, arguments, layout: layout) }
  }

  package func head() throws -> Head {
    try database.withChannel { try head(of: $0.status.read(), on: $0) }
  }

  private func head(of status: StoreStatus, on channel: Channel) throws -> Head {
    try requireSame(status)
    return channel.status.head(at: status.moment)
  }

  package func history(after number: SaveNumber, limit: Int) throws -> [HistoryRecord] {
    try database.withChannel { try HistoryTable(channel: $0).records(after: number, limit: limit) }
  }

  package func sequel(to moment: Moment, limit: Int) throws -> Sequel {
    try database.withChannel { try HistoryTable(channel: $0).sequel(to: moment, limit: limit) }
  }

  package func beginTransaction(expecting forecast: () -> Forecast) throws -> any StoreTransaction {
    let lease = try WriteLease(database)
    if lease.channel.status.known?.isOwnCommit != true { database.reservations.withLock { $0.doubt() } }
    let emptyLookups: [BoundQuery] = try lease.channel.isRemote ? readAhead(forecast(), on: lease.channel) : []
    let status: StoreStatus = try lease.channel.status.current()
    try requireCurrent(status)
    return SQLTransaction(store: self, lease: lease, moment: status.moment, emptyLookups: emptyLookups)
  }

  func plan(for rows: RowChanges) -> RowPlan {
    let shape = RowPlan.Shape(kind: rows.kind, entity: rows.entity, properties: rows.properties)
    return plans.withLock { plans in
      if let known = plans[shape] { return known }
      if plans.count >= 1024 { plans.removeAll() }
      let made = RowPlan(shape, layout: layout)
      plans[shape] = made
      return made
    }
  }

  func counter(of root: Int) -> Reservations.Counter {
    Reservations.Counter(id: root, table: layout.entity(root).definition.table)
  }

  /// Takes the lock and reads what a save needs in one round trip. Returns the lookups that find nothing.
  private func readAhead(_ forecast: Forecast, on channel: Channel) throws -> [BoundQuery] {
    var emptyLookups: [BoundQuery] = forecast.lookups
    do {
      try channel.status.enqueue()
      for counter in [.positions] + forecast.roots.map(counter) { try Reservations.readAhead(counter, on: channel) }
      for lookup in forecast.lookups {
        try channel.enqueue(lookup, layout: layout) { _ in emptyLookups.removeAll { $0 == lookup } }
      }
      try channel.connection.flush()
    } catch {
      // A migration may have taken away a table that a lookup reads.
      if let status = channel.status.known { try requireCurrent(status) }
      throw error
    }
    return emptyLookups
  }

  package func withDatabase(_ body: (Database) throws -> Void) throws {
    try body(database)
  }

  package func restore(from backup: Database) throws {
    try database.restore(from: backup)
    commits.announce()
  }

  package func purge() throws {
    try database.driver.purge(tables: layout.catalog.storedTables.map(\.name) + [Names.history])
  }

  package func setLog(_ log: StatementHandler?) {
    database.setLog(log)
  }

  package func supports(_ function: Term.Function) -> Bool {
    database.dialect.support(for: function) != .missing
  }

  /// Finds out whether a commit whose connection was lost has happened, and throws unless it has.
  func settle(_ receipt: Receipt, after loss: StoreError) throws {
    switch outcome(of: receipt) {
    case .committed: return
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
    if case .committed = outcome { try transaction.commit() }
    return outcome
  }

  private func requireSame(_ status: StoreStatus) throws {
    guard status.identity != identity else { return }
    throw StoreError(
      .replaced, "Another store has taken the place of \(database.driver.location) since this container opened it.",
      remedy: "Open a new container.")
  }

  private func requireCurrent(_ status: StoreStatus) throws {
    try requireSame(status)
    guard status.fingerprint != fingerprint else { return }
    throw StoreError(
      .schemaChanged, "\(database.driver.location) has been migrated to another schema since this container opened it.",
      remedy: "Open a new container, with the models that the store now has.")
  }
}
