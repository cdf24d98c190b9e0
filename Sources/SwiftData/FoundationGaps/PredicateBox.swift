import Foundation

/// Holds the expression of a called predicate, so that a chain of calls is freed in a loop and not by recursion.
// Unchecked because `stored` changes in `deinit` alone.
final class PredicateBox<Output>: @unchecked Sendable {
  private var stored: (any StandardPredicateExpression<Output>)?

  var expression: any StandardPredicateExpression<Output> { stored.unsafelyUnwrapped }

  init(_ expression: any StandardPredicateExpression<Output>) {
    stored = expression
  }

  deinit {
    ReleaseQueue.withCurrent { queue in
      queue.pending.append(expression)
      stored = nil
    }
  }
}

/// What the outermost box being freed on a thread has yet to release.
private final class ReleaseQueue {
  private static let key: pthread_key_t = {
    var key: pthread_key_t = pthread_key_t()
    let status: CInt = pthread_key_create(&key, nil)
    precondition(status == 0, "The process has used up its thread-specific keys.")
    return key
  }()

  var pending: [any Sendable] = []

  /// Passes the thread's queue to `body`. The call that had to make the queue also empties it.
  static func withCurrent(_ body: (ReleaseQueue) -> Void) {
    if let current = pthread_getspecific(key) {
      return body(Unmanaged<ReleaseQueue>.fromOpaque(current).takeUnretainedValue())
    }
    let queue = ReleaseQueue()
    pthread_setspecific(key, Unmanaged.passUnretained(queue).toOpaque())
    body(queue)
    // Releasing an expression can add to `pending`, so it has to outlive the access that removes it.
    while let expression = queue.pending.popLast() { withExtendedLifetime(expression) {} }
    pthread_setspecific(key, nil)
  }
}
