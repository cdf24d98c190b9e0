import Foundation
import RoostStore

/// Decides when a database's log is copied into its file, in place of SQLite's automatic checkpoints: often enough to
/// keep the log short whatever readers do, and at the end, so that the file is whole by itself.
final class WriteAheadLog: Sendable {
  private struct State {
    /// Opened at the first commit, while the path still leads to this file.
    var checkpointer: Checkpointer?
    /// How often in a row readers have outlasted the wait for them.
    var failedWaits: Int = 0
  }

  private struct Entry {
    weak var log: WriteAheadLog?
    /// A forked child inherits the list, and must leave its parent's connections alone.
    let process: pid_t = getpid()
  }

  private struct Registry {
    var logs: [ObjectIdentifier: Entry] = [:]
    var isExiting: Bool = false
  }

  /// In frames, each of which holds a page: about 4 MB.
  private static let usualLength: Int = 1_000
  /// Readers that overlap keep the log from starting again. Past this length, a save waits for them.
  private static let longestLength: Int = 4_000
  /// What the log's file shrinks to when it starts again. It would otherwise keep the size of the largest save.
  static let keptBytes: Int = 16 << 20
  private static let shortWait: Duration = .milliseconds(250)

  private static let registry: Locked<Registry> = {
    atexit { WriteAheadLog.processWillExit() }
    return Locked(Registry())
  }()

  private let source: DatabaseSource
  private let state: Locked<State> = Locked(State())

  init(_ source: DatabaseSource) {
    self.source = source
    if source.memory == nil { Self.registry.withLock { $0.logs[ObjectIdentifier(self)] = Entry(log: self) } }
  }

  deinit {
    guard source.memory == nil else { return }
    Self.registry.withLock { $0.logs[ObjectIdentifier(self)] = nil }
    // SQLite does this only for the last connection of all, and not for a file that has been moved or replaced.
    state.withLock { _ = try? $0.checkpointer?.finish(truncating: true, patience: .zero) }
  }

  /// The commit is safe in the log already, so a checkpoint that fails is only left to the next one.
  ///
  /// - Parameter length: The frames that the log has now.
  func didCommit(length: Int) {
    // Another exit handler, which has run after Roost's, has saved.
    guard !Self.registry.withLock({ $0.isExiting }) else { return emptyAtExit() }
    state.withLock { state in
      // The first commit goes into the file at once, so that no copy of the closed store passes for the log's own file.
      let isFirst: Bool = state.checkpointer == nil
      guard source.memory == nil || length >= Self.usualLength, let checkpointer = try? checkpointer(in: &state) else {
        return
      }
      if length < Self.longestLength { state.failedWaits = 0 }
      guard length >= Self.usualLength || isFirst else { return }
      try? checkpointer.copy()
      // Both double, so that slow readers are outwaited in the end, and one that never ends costs few waits.
      guard length >= Self.longestLength << state.failedWaits else { return }
      let patience: Duration = min(Self.shortWait * (1 << state.failedWaits), source.lockTimeout / 4)
      let isDone: Bool = (try? checkpointer.finish(truncating: false, patience: patience)) == true
      state.failedWaits = isDone ? 0 : state.failedWaits + 1
    }
  }

  /// Leaves everything in the database's file and nothing in the log. Returns false if others were in the way.
  func empty(patience: Duration) throws -> Bool {
    try state.withLock { try checkpointer(in: &$0).finish(truncating: true, patience: patience) }
  }

  private func checkpointer(in state: inout State) throws -> Checkpointer {
    let checkpointer: Checkpointer = try state.checkpointer ?? Checkpointer(source)
    state.checkpointer = checkpointer
    return checkpointer
  }

  private func emptyAtExit() {
    _ = try? empty(patience: Self.shortWait)
  }

  private static func processWillExit() {
    let logs: [WriteAheadLog] = registry.withLock { registry in
      registry.isExiting = true
      return registry.logs.values.filter { $0.process == getpid() }.compactMap(\.log)
    }
    for log in logs { log.emptyAtExit() }
  }
}
