/// A channel that holds the write lock. Letting go of it without a commit rolls back.
final class WriteLease {
  let database: Database
  let channel: Channel
  private(set) var isOpen: Bool = true

  init(_ database: Database) throws {
    guard !database.driver.isReadOnly else { throw StoreError.openedReadOnly(database.driver.location) }
    try database.writerLock.acquire()
    do {
      channel = try database.borrow()
    } catch {
      database.writerLock.release()
      throw error
    }
    self.database = database
    try channel.connection.beginWriting()
  }

  deinit {
    rollBack()
  }

  /// After a full disk or an I/O error the database may have ended the transaction by itself. Later statements would
  /// then commit one by one.
  func requireTransaction() throws {
    guard isOpen, channel.connection.isInTransaction else {
      throw StoreError(
        .inputOutput, "An earlier failure ended the transaction on \(database.driver.location).",
        remedy: "Nothing of it was saved: run it again from its start.")
    }
  }

  /// - Parameter status: The store's status once this has committed.
  func commit(leaving status: StoreStatus) throws {
    defer { rollBack() }
    try requireTransaction()
    try channel.connection.commit()
    channel.status.note(status)
    close()
  }

  func rollBack() {
    guard isOpen else { return }
    channel.connection.rollBack()
    channel.status.note(nil)
    database.reservations.withLock { $0.forfeit() }
    close()
  }

  private func close() {
    isOpen = false
    channel.counters = [:]
    database.giveBack(channel)
    database.writerLock.release()
  }
}
