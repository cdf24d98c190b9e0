import CSQLite
import Foundation
import RoostStore

extension SQLiteDriver {
  /// The copy appears whole or not at all, and never replaces a file. It is no more readable than the store.
  package func backUp(toPath path: String) throws {
    let target: StoreFile = try StoreFile(path: path)
    guard access(target.path, F_OK) != 0 else { throw Self.occupied(target.path) }
    guard target.isSelfContained else {
      throw StoreError(
        .cannotOpen, "A -wal or -journal file of an earlier database at \(target.path) would damage a copy put there.",
        remedy: "Choose another path, or move that file away.")
    }
    try target.createFolder()

    let draft: String = "\(target.folder)/.roost-backup-\(UUID().uuidString)"
    let permissions: mode_t? = source.memory == nil ? try StoreFile(path: source.path).permissions : nil
    let descriptor: Int32 = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (permissions ?? 0o644) | 0o600)
    guard descriptor >= 0 else { throw StoreError.cannotWrite(target.path, systemError: errno) }
    defer {
      close(descriptor)
      unlink(draft)
    }
    try copyPages(
      to: DatabaseSource(path: draft, location: target.path, access: .readWrite, lockTimeout: source.lockTimeout))
    guard fsync(descriptor) == 0 else { throw StoreError.cannotWrite(target.path, systemError: errno) }
    try Self.publish(draft, as: target)
  }

  private func copyPages(to destination: DatabaseSource) throws {
    let reader: DatabaseHandle = try DatabaseHandle(source, creating: false)
    let writer: DatabaseHandle = try DatabaseHandle(destination, creating: false)
    defer { withExtendedLifetime((reader, writer)) {} }
    // Starting the read here blames the store, not the copy, if it cannot be read.
    try reader.execute("BEGIN; PRAGMA schema_version")
    // A failed draft is thrown away, so it needs no journal.
    try writer.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    guard let backup = sqlite3_backup_init(writer.pointer, "main", reader.pointer, "main") else {
      throw writer.failure(sqlite3_extended_errcode(writer.pointer))
    }
    // In one step, since every commit between two steps would restart the copy. A reader blocks no writer.
    let code: Int32 = sqlite3_backup_step(backup, -1)
    try writer.check(sqlite3_backup_finish(backup))
    guard code == SQLITE_DONE else { throw writer.failure(code) }
  }

  private static func publish(_ draft: String, as target: StoreFile) throws {
    // Unlike `rename`, `link` fails if the name has been taken meanwhile.
    if link(draft, target.path) != 0 {
      if errno == EEXIST { throw occupied(target.path) }
      try renameOverPlaceholder(draft, to: target.path)
    }
    let folder: Int32 = open(target.folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    guard folder >= 0 else { return }
    defer { close(folder) }
    // Some file systems cannot sync a folder.
    guard fsync(folder) == 0 || errno == EINVAL else { throw StoreError.cannotWrite(target.path, systemError: errno) }
  }

  /// For file systems without hard links: claims the name first.
  private static func renameOverPlaceholder(_ draft: String, to path: String) throws {
    let placeholder: Int32 = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard placeholder >= 0 else { throw errno == EEXIST ? occupied(path) : .cannotWrite(path, systemError: errno) }
    close(placeholder)
    guard rename(draft, path) == 0 else {
      defer { unlink(path) }
      throw StoreError.cannotWrite(path, systemError: errno)
    }
  }

  private static func occupied(_ path: String) -> StoreError {
    StoreError(
      .cannotOpen, "A file already exists at \(path), and a backup never replaces one.",
      remedy: "Choose another path, or move that file away.")
  }
}
