import Foundation
import Synchronization

/// A pool of connections to one database. It knows nothing of what the tables mean.
package final class Database: Sendable {
  private struct Pool: @unchecked Sendable {
    var idle: [Channel] = []
    var log: StatementHandler?
  }

  private static let idleLimit: Int = 8

  package let driver: any SQLDriver
  let dialect: any SQLDialect
  let writerLock: WriterLock
  /// Guarded by the writer lock as well. The mutex only says so to the compiler.
  let reservations: Mutex<Reservations> = Mutex(Reservations())
  private let pool: Mutex<Pool> = Mutex(Pool())

  /// - Parameter identity: The same for every `Database` of this process on the same data.
  package init(driver: any SQLDriver, dialect: any SQLDialect, identity: String, lockTimeout: Duration) {
    self.driver = driver
    self.dialect = dialect
    self.writerLock = WriterLock(identity: identity, location: driver.location, timeout: lockTimeout)
  }

  package func setLog(_ log: StatementHandler?) {
    pool.withLock { $0.log = log }
  }

  package func withChannel<Result>(_ body: (Channel) throws -> Result) throws -> Result {
    let channel: Channel = try borrow()
    defer { giveBack(channel) }
    return try body(channel)
  }

  func borrow() throws -> Channel {
    let taken: Loan = pool.withLock { Loan(channel: $0.idle.popLast(), log: $0.log) }
    let channel: Channel = try taken.channel ?? Channel(connection: driver.connect(), dialect: dialect)
    channel.log = taken.log
    return channel
  }

  func giveBack(_ channel: Channel) {
    guard !channel.connection.isInTransaction else { return }
    let loan: Loan = Loan(channel: channel, log: nil)
    pool.withLock { if $0.idle.count < Self.idleLimit, let channel = loan.channel { $0.idle.append(channel) } }
  }

  /// A channel on its way into or out of the pool, which hands it to one thread at a time.
  private struct Loan: @unchecked Sendable {
    let channel: Channel?
    let log: StatementHandler?
  }
}
