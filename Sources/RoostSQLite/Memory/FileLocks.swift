import CSQLite

/// SQLite's five levels of lock on one file: https://sqlite.org/lockingv3.html
///
/// Each holder keeps its own level, and passes it in.
struct FileLocks {
  /// How many hold `SHARED` or more.
  private var readerCount: Int = 0
  /// The level of the one holder above `SHARED`, or `NONE`.
  private var writerLevel: Int32 = SQLITE_LOCK_NONE

  var hasWriter: Bool { writerLevel != SQLITE_LOCK_NONE }

  /// Returns false if another holder is in the way.
  mutating func raise(_ held: inout Int32, to wanted: Int32) -> Bool {
    guard held < wanted else { return true }
    if wanted == SQLITE_LOCK_SHARED {
      guard writerLevel < SQLITE_LOCK_PENDING else { return false }
      readerCount += 1
      held = wanted
      return true
    }
    guard held > SQLITE_LOCK_SHARED || !hasWriter else { return false }
    // `PENDING` keeps new readers out while the present ones finish.
    held = wanted == SQLITE_LOCK_EXCLUSIVE && readerCount > 1 ? SQLITE_LOCK_PENDING : wanted
    writerLevel = held
    return held == wanted
  }

  mutating func lower(_ held: inout Int32, to wanted: Int32) {
    guard held > wanted else { return }
    if held > SQLITE_LOCK_SHARED { writerLevel = SQLITE_LOCK_NONE }
    if wanted == SQLITE_LOCK_NONE { readerCount -= 1 }
    held = wanted
  }
}
