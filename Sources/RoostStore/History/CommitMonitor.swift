import Dispatch

/// Tells listeners that a store may have a new history record. It watches for other processes only while it has one,
/// and for a moment longer: a watch takes a descriptor or a thread, which a run of short listeners should share.
package final class CommitMonitor: Sendable {
  /// Listening ends when this is released.
  package final class Subscription: Sendable {
    fileprivate let monitor: CommitMonitor

    fileprivate init(_ monitor: CommitMonitor) {
      self.monitor = monitor
    }

    deinit {
      monitor.remove(ObjectIdentifier(self))
    }
  }

  private struct State {
    var listeners: [ObjectIdentifier: @Sendable () -> Void] = [:]
    var watch: (any Sendable)?
    var isEnding: Bool = false
  }

  private static let linger: DispatchTimeInterval = .seconds(1)

  /// Where listeners read what is new. A queue for each would take a thread for each.
  package let queue: DispatchQueue = DispatchQueue(label: "roost.history")
  private let driver: any SQLDriver
  private let state: Locked<State> = Locked(State())

  init(driver: any SQLDriver) {
    self.driver = driver
  }

  /// `listener` runs on any thread, under no lock, and must return at once.
  package func subscribe(_ listener: @escaping @Sendable () -> Void) -> Subscription {
    let subscription = Subscription(self)
    state.withLock { state in
      state.listeners[ObjectIdentifier(subscription)] = listener
      if state.watch == nil { state.watch = driver.watchCommits { [weak self] in self?.tellListeners() } }
    }
    return subscription
  }

  /// Tells of this process's own commit.
  func announce() {
    driver.announceCommit()
    tellListeners()
  }

  private func tellListeners() {
    for listener in state.withLock({ Array($0.listeners.values) }) { listener() }
  }

  private func remove(_ id: ObjectIdentifier) {
    let mayEnd: Bool = state.withLock { state in
      state.listeners[id] = nil
      guard state.listeners.isEmpty, !state.isEnding else { return false }
      state.isEnding = true
      return true
    }
    if mayEnd { queue.asyncAfter(deadline: .now() + Self.linger) { [weak self] in self?.endUnusedWatch() } }
  }

  private func endUnusedWatch() {
    // The watch ends outside the lock, since its callback takes it.
    _ = state.withLock { state -> (any Sendable)? in
      state.isEnding = false
      return state.listeners.isEmpty ? state.watch.take() : nil
    }
  }
}
