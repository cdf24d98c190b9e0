/// A channel that holds the write lock. Letting go of it without a commit rolls back.
///
/// On a database that a migration has lent, it is a savepoint of the migration's transaction.
final class WriteLease {
  let database: Database
  let channel: Channel
  private(set) var isOpen: Bool = true
  private let outer: WriteLease?
  private let mode: WriterLock.Mode

  init(_ database: Database, _ mode: WriterLock.Mode = .exclusive) throws {
    guard !database.driver.isReadOnly else { throw StoreError.openedReadOnly(database.driver.location) }
    (self.database, self.mode) = (database, mode)
    if let outer = try database.loan?.beginWriting() {
      (self.outer, channel, isOpen) = (outer, outer.channel, false)
      do { try outer.openSavepoint() } catch {
        database.loan?.endWriting()
        throw error
      }
      isOpen = true
      return
    }
    outer = nil
    channel = try database.borrowForWriting(mode)
    try mode == .shared ? channel.connection.beginSharing() : channel.connection.beginWriting()
  }

  deinit {
    rollBack()
  }

  /// After a full disk or an I/O error the database may have ended the transaction by itself. Later statements would
  /// then commit one by one.
  func requireTransaction() throws {
    guard isOpen, outer?.isOpen != false, channel.connection.isInTransaction else {
      throw StoreError(
        .inputOutput, "An earlier failure ended the transaction on \(database.driver.location).",
        remedy: "Nothing of it was saved: run it again from its start.")
    }
  }

  /// - Parameter status: The store's status once this has committed.
  func commit(leaving status: StoreStatus) throws {
    defer { rollBack() }
    try requireTransaction()
    if let outer { try outer.releaseSavepoint() } else { try channel.connection.commit() }
    channel.status.note(status)
    close()
  }

  func rollBack() {
    guard isOpen else { return }
    if let outer {
      outer.rollBackToSavepoint()
    } else {
      channel.connection.rollBack()
      channel.connection.didUndoWrites()
      database.reservations.withLock { $0.forfeit() }
    }
    if outer?.isOpen != false { channel.status.note(nil) }
    close()
  }

  private func close() {
    isOpen = false
    if outer?.isOpen != false { channel.counters = [:] }
    guard outer == nil else { return database.loan?.endWriting() ?? () }
    database.giveBack(channel, afterWriting: mode)
  }

  // MARK: - Savepoints

  func openSavepoint() throws {
    try requireTransaction()
    // What was queued before is not this savepoint's to take back.
    try channel.connection.flush()
    try channel.connection.willOpenSavepoint()
    do { try channel.enqueue("SAVEPOINT roost") } catch {
      channel.connection.didCloseSavepoint()
      throw error
    }
  }

  /// If this throws, the savepoint is still to be rolled back to.
  func releaseSavepoint() throws {
    try requireTransaction()
    try channel.enqueue("RELEASE roost")
    try channel.connection.flush()
    channel.connection.didCloseSavepoint()
  }

  func rollBackToSavepoint() {
    do {
      try requireTransaction()
      try? channel.connection.flush()
      try channel.enqueue("ROLLBACK TO roost")
      try releaseSavepoint()
      channel.counters = [:]
      channel.connection.didUndoWrites()
      database.reservations.withLock { $0.forfeit() }
    } catch {
      // Half a save must never be committed, so the whole transaction goes.
      outer?.rollBack()
      rollBack()
    }
  }
}
