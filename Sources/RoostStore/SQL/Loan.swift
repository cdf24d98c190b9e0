import Foundation

/// A migration's transaction, lent to the contexts of its hooks, which could not otherwise see it or get past its lock.
///
/// They take turns on its one connection, from any thread. Between hooks the migration holds the turn itself. Once it has
/// ended, a context that is still about goes on as any other.
final class Loan: @unchecked Sendable {
  private let turn: NSRecursiveLock = NSRecursiveLock()
  private var lease: WriteLease?
  private var isWriting: Bool = false

  /// The thread that makes the loan must also end it.
  init(of lease: WriteLease) {
    self.lease = lease
    turn.lock()
  }

  /// Lets other threads have turns while a hook runs.
  func offer(during hook: () throws -> Void) rethrows {
    turn.unlock()
    defer { turn.lock() }
    try hook()
  }

  func end() {
    guard lease.take() != nil else { return }
    turn.unlock()
  }

  /// Nil once the loan has ended.
  func withChannel<Result>(_ body: (Channel) throws -> Result) throws -> Result? {
    try turn.withLock {
      try lease?.requireTransaction()
      return try lease.map { try body($0.channel) }
    }
  }

  /// Holds the turn until ``endWriting()``, unless it returns nil because the loan has ended.
  func beginWriting() throws -> WriteLease? {
    turn.lock()
    guard let lease, !isWriting else {
      defer { turn.unlock() }
      guard let location = self.lease?.database.driver.location else { return nil }
      throw StoreError.alreadyWriting(to: location)
    }
    isWriting = true
    return lease
  }

  func endWriting() {
    isWriting = false
    turn.unlock()
  }
}
