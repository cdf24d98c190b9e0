import Foundation
import Synchronization

/// Lines up this process's writers to one database, so that they need not poll its lock, and so that a thread that
/// would wait for itself is told.
struct WriterLock: Sendable {
  private final class Turn: @unchecked Sendable {
    let condition: NSCondition = NSCondition()
    var holder: pthread_t?
  }

  private struct WeakTurn {
    weak var turn: Turn?
  }

  private static let turns: Mutex<[String: WeakTurn]> = Mutex([:])

  private let turn: Turn
  private let location: String
  private let timeout: Duration

  init(identity: String, location: String, timeout: Duration) {
    self.location = location
    self.timeout = timeout
    turn = Self.turns.withLock { turns in
      if let turn = turns[identity]?.turn { return turn }
      let turn: Turn = Turn()
      turns = turns.filter { $0.value.turn != nil }
      turns[identity] = WeakTurn(turn: turn)
      return turn
    }
  }

  func acquire() throws {
    turn.condition.lock()
    defer { turn.condition.unlock() }
    if turn.holder == pthread_self() {
      throw StoreError(
        .other, "This thread is already writing to \(location) through another context.",
        remedy: "Save this context after the transaction or migration ends, or make the change in that one.")
    }
    var deadline: Date?
    while turn.holder != nil {
      let limit: Date = deadline ?? Date(timeIntervalSinceNow: timeout / .seconds(1))
      deadline = limit
      guard turn.condition.wait(until: limit) || turn.holder == nil else {
        throw StoreError(
          .locked, "Another context kept \(location) locked for more than \(timeout).",
          remedy: "Try again, keep transactions short, or raise ModelConfiguration.lockTimeout.")
      }
    }
    turn.holder = pthread_self()
  }

  func release() {
    turn.condition.lock()
    turn.holder = nil
    turn.condition.signal()
    turn.condition.unlock()
  }
}
