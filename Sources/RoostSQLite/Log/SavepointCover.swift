import CSQLite

/// Keeps changed pages in memory while a savepoint is open, where the library has ``KnownFaults/dropsChecksums``.
/// Outside savepoints they overflow into the log as usual, so a long transaction of many saves takes flat memory.
struct SavepointCover {
  private static let largestCache: Int32 = 8 << 20

  private var depth: Int = 0

  mutating func enter(on handle: DatabaseHandle) throws {
    guard KnownFaults.dropsChecksums else { return }
    if depth == 0 {
      var (bytes, peak): (Int32, Int32) = (0, 0)
      sqlite3_db_status(handle.pointer, SQLITE_DBSTATUS_CACHE_USED, &bytes, &peak, 0)
      if bytes > Self.largestCache { try handle.check(sqlite3_db_cacheflush(handle.pointer)) }
      // Within a transaction OFF has no effect, and a number has. Its low byte must not be zero, which would mean OFF.
      try handle.execute("PRAGMA cache_spill = \(Int32.max)")
    }
    depth += 1
  }

  mutating func leave(on handle: DatabaseHandle) {
    guard depth > 0 else { return }
    depth -= 1
    if depth == 0 { try? handle.execute(DatabaseHandle.usualSpill) }
  }

  /// The end of a transaction closes all of its savepoints.
  mutating func leaveAll(on handle: DatabaseHandle) {
    depth = min(depth, 1)
    leave(on: handle)
  }
}
