import Foundation
import RoostSQLite
import RoostStore

/// Keeps threads and processes from reading or converting one of Apple's files while another converts it.
///
/// The lock is on the folder: the file is replaced meanwhile, and a lock file would need a folder that can be written.
enum FolderLock {
  static func holding<Result>(
    _ file: StoreFile, exclusively: Bool, timeout: Duration, _ body: () throws -> Result
  ) throws -> Result {
    let folder: Int32 = open(file.folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    guard folder >= 0 else {
      if exclusively { throw StoreError.cannotOpen(file.path, reason: systemMessage(errno)) }
      return try body()
    }
    defer {
      // A child process may hold a copy of the descriptor.
      flock(folder, LOCK_UN)
      close(folder)
    }
    try LockWaiter(timeout: timeout).retryingWhileLocked {
      guard flock(folder, (exclusively ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0 else { return }
      guard errno == EWOULDBLOCK else {
        // Where there are no locks nobody converts, so reading is safe.
        if exclusively { throw StoreError.cannotOpen(file.path, reason: "its folder cannot be locked") }
        return
      }
      throw StoreError(
        .locked, "A store in the folder of \(file.path) is still being converted; the limit is \(timeout).",
        remedy: "Try again, or raise ModelConfiguration.lockTimeout.")
    }
    return try body()
  }
}
