import Foundation
import RoostStore

/// The failures that both SQLite and Roost's own file handling can meet.
extension StoreError {
  static let outOfMemory: StoreError = StoreError(
    .other, "SQLite ran out of memory.", remedy: "Fetch or save less at a time, or give the program more memory.")

  package static func cannotOpen(_ path: String, reason: String) -> StoreError {
    StoreError(
      .cannotOpen, "The store at \(path) cannot be opened (\(reason)).",
      remedy: "Check the path, and the permissions of the file and its folder.")
  }

  private static let brokenHeader: String = "is not a database, or its header is damaged."

  /// Tells what may be a damaged store from a sound database of another program's.
  package var isAboutBrokenHeader: Bool { kind == .notAStore && cause.hasSuffix(Self.brokenHeader) }

  static func notADatabase(_ path: String) -> StoreError {
    StoreError(
      .notAStore, "The file at \(path) \(Self.brokenHeader)",
      remedy: "Choose another path, or restore the store from a backup.")
  }

  static func damaged(_ path: String, reason: String) -> StoreError {
    StoreError(
      .damaged, "The store at \(path) is damaged or truncated (\(reason)).",
      remedy: "Restore it from a backup, or salvage a copy with the sqlite3 shell's .recover command.")
  }

  static func diskFull(_ path: String, reason: String) -> StoreError {
    StoreError(
      .diskFull, "There is no room to write the store at \(path) (\(reason)).",
      remedy: "Free some disk space or raise the quota, then try again.")
  }

  package static func inputOutput(_ path: String, reason: String) -> StoreError {
    StoreError(
      .inputOutput, "Reading or writing the store at \(path) failed (\(reason)).",
      remedy: "Check the disk and its file system, then try again.")
  }

  static func moved(_ path: String) -> StoreError {
    StoreError(
      .inputOutput, "The store at \(path) was moved or deleted while it was open.",
      remedy: "Open the store again, and release its containers before moving it.")
  }

  static func readOnlyFile(_ path: String) -> StoreError {
    StoreError(
      .readOnly, "The store at \(path), or its -wal or -shm file, is read-only.",
      remedy: "Make these files writable, or open the store with allowsSave: false.")
  }

  package static func readOnlyFolder(_ path: String) -> StoreError {
    StoreError(
      .readOnly, "The folder of the store at \(path) is read-only.",
      remedy: "Make the folder writable, choose another, or open an existing store with allowsSave: false.")
  }

  /// For a system call that failed to create or write something for the store at `path`.
  package static func cannotWrite(_ path: String, systemError number: Int32) -> StoreError {
    switch number {
    case EACCES, EPERM, EROFS: .readOnlyFolder(path)
    case ENOSPC, EDQUOT, EFBIG: .diskFull(path, reason: systemMessage(number))
    case EIO: .inputOutput(path, reason: systemMessage(number))
    default: .cannotOpen(path, reason: systemMessage(number))
    }
  }
}
