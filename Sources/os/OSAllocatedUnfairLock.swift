import Foundation

/// A lock, and the state that it guards. Copies share both.
public struct OSAllocatedUnfairLock<State>: @unchecked Sendable {
  private final class Box {
    var state: State

    init(_ state: State) {
      self.state = state
    }
  }

  private let mutex: NSLock = NSLock()
  private let box: Box

  public init(uncheckedState initialState: State) {
    box = Box(initialState)
  }

  public init(initialState: State) where State: Sendable {
    self.init(uncheckedState: initialState)
  }

  public func withLockUnchecked<Result>(_ body: (inout State) throws -> Result) rethrows -> Result {
    try mutex.withLock { try body(&box.state) }
  }

  public func withLock<Result: Sendable>(_ body: @Sendable (inout State) throws -> Result) rethrows -> Result {
    try withLockUnchecked(body)
  }
}

extension OSAllocatedUnfairLock<Void> {
  public init() {
    self.init(initialState: ())
  }

  public func withLock<Result: Sendable>(_ body: @Sendable () throws -> Result) rethrows -> Result {
    try mutex.withLock(body)
  }

  public func lock() { mutex.lock() }
  public func unlock() { mutex.unlock() }
}
