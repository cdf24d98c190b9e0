import Foundation

/// A value behind a lock. Publishers take closures that are not `Sendable`, and leave their threads to the program.
final class Guarded<Value>: @unchecked Sendable {
  private let lock: NSLock = NSLock()
  private var stored: Value

  init(_ value: Value) {
    stored = value
  }

  var value: Value {
    get { lock.withLock { stored } }
    set { _ = exchange(newValue) }
  }

  /// The old value is released outside the lock, since that may cancel a subscription.
  func exchange(_ new: Value) -> Value {
    lock.withLock { Swift.exchange(&stored, with: new) }
  }

  func change<Result>(_ body: (inout Value) -> Result) -> Result {
    lock.withLock { body(&stored) }
  }
}
