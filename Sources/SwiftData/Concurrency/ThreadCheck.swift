import Foundation
import Synchronization

/// Stops a debug build in which two threads use one context at once.
struct ThreadCheck: ~Copyable {
  private let owner: Atomic<UInt> = Atomic(0)

  @inline(__always) func guarding<Result>(_ body: () throws -> Result) rethrows -> Result {
    #if DEBUG
      let thread = UInt(pthread_self())
      let (isFree, current): (Bool, UInt) = owner.compareExchange(expected: 0, desired: thread, ordering: .relaxed)
      precondition(
        isFree || current == thread,
        "Two threads are using one ModelContext or its models at once. Give each its own context, or use a @ModelActor."
      )
      defer { if isFree { owner.store(0, ordering: .relaxed) } }
    #endif
    return try body()
  }
}
