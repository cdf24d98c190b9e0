import Foundation
import RoostStore

/// One context's next autosave. It holds the context while that is due, so that letting go of it loses no change, and
/// no longer: the main queue may not run for a long time.
final class Autosave: Sendable {
  private struct State: @unchecked Sendable {
    var context: ModelContext?
    var isTimerSet: Bool = false
  }

  /// Long enough to gather the changes of one gesture, and short enough that little is at risk.
  private static let delay: DispatchTimeInterval = .milliseconds(20)

  private let state: Locked<State> = Locked(State())

  func schedule(for context: ModelContext) {
    let due = State(context: context, isTimerSet: true)
    let wasTimerSet: Bool = state.withLock { exchange(&$0, with: due).isTimerSet }
    ProcessExit.add(self)
    guard !wasTimerSet else { return }
    DispatchQueue.main.asyncAfter(deadline: .now() + Self.delay) { [self] in
      state.withLock { $0.isTimerSet = false }
      perform()
    }
  }

  func cancel() {
    _ = takeContext()
  }

  /// Runs on the main queue.
  func perform() {
    let context: ModelContext? = takeContext()
    withExtendedLifetime(context) { context?.session.queue.performAutosave() }
  }

  private func takeContext() -> ModelContext? {
    ProcessExit.remove(self)
    return state.withLock { $0.context.take() }
  }
}
