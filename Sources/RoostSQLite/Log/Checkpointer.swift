import CSQLite
import Foundation
import RoostStore

/// Copies a log into its database, on a connection of its own.
///
/// Where the library has ``KnownFaults/missesLogRestart``, a checkpoint is safe only under the write lock, or while
/// some connection is reading. A reader that uses the log keeps it from restarting, and one that does not use it keeps
/// the checkpoint from copying. So a second connection reads whenever a checkpoint goes ahead without the lock. Unlike
/// holding the lock, that delays no other program's save.
final class Checkpointer {
  /// SQLite waits for the reader of one slot at a time, and readers can hand a slot on for ever. Starting again makes
  /// it see that the slot's new reader is not in its way.
  private static let longestAttempt: Duration = .milliseconds(20)

  private let handle: DatabaseHandle
  private var reader: DatabaseHandle?
  private var attemptEnd: ContinuousClock.Instant = .now

  init(_ source: DatabaseSource) throws {
    handle = try DatabaseHandle(source, creating: false)
    // A connection finds the log at its first read.
    try handle.execute("PRAGMA synchronous = FULL; PRAGMA schema_version")
    sqlite3_busy_handler(
      handle.pointer, { pointer, _ in (borrowedObject(pointer) as Checkpointer).goesOnWaiting() ? 1 : 0 },
      Unmanaged.passUnretained(self).toOpaque())
  }

  /// Copies what no reader still needs, and waits for nobody.
  func copy() throws {
    defer { endReading() }
    try beginReading()
    try run(SQLITE_CHECKPOINT_PASSIVE)
  }

  /// Copies everything, and keeps writers out until the readers of the log have ended, so that it can start again.
  ///
  /// - Parameter truncating: Whether the log's file is cut to nothing as well.
  /// - Returns: False if others were still in the way after `patience`.
  func finish(truncating: Bool, patience: Duration) throws -> Bool {
    let deadline: ContinuousClock.Instant = .now + patience
    while true {
      defer { endReading() }
      attemptEnd = min(deadline, .now + Self.longestAttempt)
      if try run(truncating ? SQLITE_CHECKPOINT_TRUNCATE : SQLITE_CHECKPOINT_RESTART) { return true }
      guard .now < deadline else { return false }
      // SQLite does not wait at all for another checkpoint.
      usleep(500)
    }
  }

  @discardableResult private func run(_ mode: Int32) throws -> Bool {
    let code: Int32 = sqlite3_wal_checkpoint_v2(handle.pointer, "main", mode, nil, nil)
    if code & 0xFF == SQLITE_BUSY { return false }
    try handle.check(code)
    return true
  }

  /// When it is told to stop waiting for the write lock, SQLite goes ahead without.
  private func goesOnWaiting() -> Bool {
    guard .now < attemptEnd else {
      if (try? beginReading()) == nil { sqlite3_interrupt(handle.pointer) }
      return false
    }
    usleep(200)
    return true
  }

  private func beginReading() throws {
    guard KnownFaults.missesLogRestart else { return }
    let reader: DatabaseHandle = try reader ?? DatabaseHandle(handle.source, creating: false)
    self.reader = reader
    try reader.execute((reader.isInTransaction ? "" : "BEGIN; ") + "PRAGMA schema_version")
  }

  private func endReading() {
    if let reader, reader.isInTransaction { try? reader.execute("ROLLBACK") }
  }
}
