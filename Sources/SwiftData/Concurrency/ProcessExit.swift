import Foundation
import RoostStore

/// What is left to do for contexts when the process exits: their autosaves, and telling of changes that are lost.
enum ProcessExit {
  private struct State {
    var autosaves: [ObjectIdentifier: Autosave] = [:]
    var handlers: [ObjectIdentifier: @Sendable (any Error) -> Void] = [:]
  }

  private static let state: Locked<State> = {
    atexit { ProcessExit.run() }
    return Locked(State())
  }()

  static func add(_ autosave: Autosave) {
    state.withLock { $0.autosaves[ObjectIdentifier(autosave)] = autosave }
  }

  static func remove(_ autosave: Autosave) {
    state.withLock { $0.autosaves[ObjectIdentifier(autosave)] = nil }
  }

  /// - Parameter handler: Who is to hear that the changes were never saved; nil once there are none.
  static func setHandler(_ handler: (@Sendable (any Error) -> Void)?, for changes: ObjectIdentifier) {
    // The former handler is released outside the lock.
    _ = state.withLock { exchange(&$0.handlers[changes], with: handler) }
  }

  private static func run() {
    // From any other thread, the main queue may be using its contexts at this very moment.
    if MainQueue.isCurrent {
      for autosave in state.withLock({ Array($0.autosaves.values) }) { autosave.perform() }
    }
    for handler in state.withLock({ Array($0.handlers.values) }) {
      handler(
        SwiftDataError.unsavedChanges.because(
          "The process ended while a context had unsaved changes.", remedy: "Call save() or rollback() before exiting.")
      )
    }
  }
}
