import CSQLite
import Foundation
import RoostStore

/// Waits for another connection's lock.
///
/// SQLite's own handler sleeps for longer and longer, so that under contention whoever has waited most is least likely
/// to go next. Short pauses of random length give every waiter the same chance.
package final class LockWaiter {
  private static let pauseInMicroseconds: ClosedRange<UInt32> = 200...2_000

  private let timeout: Duration
  private var waitingSince: ContinuousClock.Instant = .now

  package init(timeout: Duration) {
    self.timeout = timeout
  }

  /// The waiter must outlive `database`.
  func install(on database: OpaquePointer) -> Int32 {
    sqlite3_busy_handler(
      database,
      { pointer, earlierCalls in
        let waiter: LockWaiter = borrowedObject(pointer)
        if earlierCalls == 0 { waiter.waitingSince = .now }
        return waiter.pause(waitingSince: waiter.waitingSince) ? 1 : 0
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  /// For the steps at which SQLite reports a lock without calling the handler.
  package func retryingWhileLocked<Result>(_ body: () throws -> Result) throws -> Result {
    let start: ContinuousClock.Instant = .now
    while true {
      do {
        return try body()
      } catch let error as StoreError where error.kind == .locked {
        guard pause(waitingSince: start) else { throw error }
      }
    }
  }

  /// Returns false, at once, when the time is up.
  private func pause(waitingSince start: ContinuousClock.Instant) -> Bool {
    guard start.duration(to: .now) < timeout else { return false }
    usleep(.random(in: Self.pauseInMicroseconds))
    return true
  }
}
