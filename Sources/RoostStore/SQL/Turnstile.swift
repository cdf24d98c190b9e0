import Foundation

/// Lets a bounded number of threads through at once, in the order in which they came, so that none starves.
final class Turnstile: @unchecked Sendable {
  private let capacity: Int
  private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
  /// `NSCondition` waits on the wall clock, which can be set while a thread waits.
  private let change: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)
  @exclusivity(unchecked) private var insideCount: Int = 0
  @exclusivity(unchecked) private var lastToEnter: pthread_t?
  @exclusivity(unchecked) private var line: [pthread_t] = []

  init(capacity: Int) {
    self.capacity = capacity
    var attributes = pthread_condattr_t()
    pthread_condattr_init(&attributes)
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC)
    pthread_cond_init(change, &attributes)
    pthread_mutex_init(mutex, nil)
  }

  deinit {
    pthread_cond_destroy(change)
    pthread_mutex_destroy(mutex)
    change.deallocate()
    mutex.deallocate()
  }

  /// For a capacity of one: whether the calling thread is the one inside.
  var holdsThisThread: Bool {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return insideCount > 0 && lastToEnter == pthread_self()
  }

  /// Returns false if the thread's turn has not come in time.
  func enter(within timeout: Duration) -> Bool {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    guard (insideCount < capacity && line.isEmpty) || waitInLine(for: timeout) else { return false }
    insideCount += 1
    lastToEnter = pthread_self()
    return true
  }

  func leave() {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    insideCount -= 1
    if !line.isEmpty { pthread_cond_broadcast(change) }
  }

  private func waitInLine(for timeout: Duration) -> Bool {
    let thread: pthread_t = pthread_self()
    line.append(thread)
    defer {
      line.removeAll { $0 == thread }
      if !line.isEmpty { pthread_cond_broadcast(change) }
    }
    var deadline = timespec()
    clock_gettime(CLOCK_MONOTONIC, &deadline)
    let nanoseconds: Int = deadline.tv_nsec + Int(min(max(timeout, .zero), .seconds(Int32.max)) / .nanoseconds(1))
    (deadline.tv_sec, deadline.tv_nsec) = (deadline.tv_sec + nanoseconds / 1_000_000_000, nanoseconds % 1_000_000_000)
    var isTurn: Bool { insideCount < capacity && line.first == thread }
    while !isTurn, pthread_cond_timedwait(change, mutex, &deadline) == 0 {}
    return isTurn
  }
}
