import Foundation
import RoostStore

extension StoreFile {
  package static let sideFiles: [String] = logSuffixes + ["-shm"]

  /// Has `fill` write a database to a draft, which then takes this path in one step.
  func create(replacing: Bool, fill: (DatabaseSource) throws -> Void) throws {
    let target: StoreFile = replacing ? try StoreFile(path: resolvedPath) : self
    if replacing { try target.requireUnused() } else { try requireVacant() }
    let missing: [String] = Array(
      sequence(first: target.folder) { try? StoreFile(path: $0).folder }.prefix {
        $0 != "/" && Self.status(of: $0) == nil
      })
    // This removes only folders that have stayed empty, which is after a failure.
    defer { for folder in missing { rmdir(folder) } }
    try target.createFolder()

    let draft: String = "\(target.folder)/.roost-backup-\(UUID().uuidString)"
    let descriptor: Int32 = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw StoreError.cannotWrite(path, systemError: errno) }
    defer {
      close(descriptor)
      for suffix in [""] + Self.sideFiles { unlink(draft + suffix) }
    }
    let source = DatabaseSource(
      path: draft, location: path, access: .readWrite, lockTimeout: .seconds(30))
    try fill(source)
    // This folds any log in. It also shows ``StrayLog`` that a log beside the file, wherever it is put, is not its own.
    guard try DatabaseHandle(source, creating: false).value(of: "PRAGMA journal_mode = DELETE") == .text("delete")
    else { throw StoreError.inputOutput(path, reason: "another program has opened its draft") }
    guard fsync(descriptor) == 0 else { throw StoreError.cannotWrite(path, systemError: errno) }
    if replacing { try target.replace(with: draft) } else { try publish(draft) }
    try sync(target.folder)
  }

  /// Refuses the name of another database's log or index.
  package func requireOwnName() throws {
    let name: String = resolvedPath
    for suffix in Self.sideFiles where name.hasSuffix(suffix) && access(String(name.dropLast(suffix.count)), F_OK) == 0
    {
      throw StoreError(
        .cannotOpen, "\(path) is the name of another database's \(suffix) file.", remedy: "Choose another path.")
    }
  }

  private func requireVacant() throws {
    guard access(path, F_OK) != 0 else { throw occupied }
    try requireOwnName()
    guard isSelfContained else {
      throw StoreError(
        .cannotOpen, "A -wal or -journal file of an earlier database at \(path) would damage a copy put there.",
        remedy: "Choose another path, or move that file away.")
    }
  }

  /// A program that has the old file open would go on saving to it, and its log would damage the new one.
  private func requireUnused() throws {
    guard let status = Self.status(of: path) else { return }
    guard status.st_mode & S_IFMT == S_IFREG else { throw StoreError.cannotOpen(path, reason: "it is not a file") }
    guard access(path, R_OK) == 0 else { throw StoreError.cannotOpen(path, reason: systemMessage(errno)) }
    // Every connection in WAL mode keeps a lock on the file.
    guard LastingLocks.isLocked(path) else { return }
    throw StoreError(
      .locked, "A program has the store at \(path) open, so its file cannot be replaced.",
      remedy: "Stop that program and try again, or restore into the store with roost restore.")
  }

  private func replace(with draft: String) throws {
    try requireUnused()
    // A kill before the rename must leave the old store its logged commits. One too damaged for this has none to lose.
    if !isSelfContained {
      let old = DatabaseSource(path: path, location: path, access: .readWrite, lockTimeout: .zero)
      try? DatabaseHandle(old, creating: false).execute("PRAGMA schema_version; PRAGMA wal_checkpoint(TRUNCATE)")
    }
    // An administrator who restores a service's store must leave it to the service. Others have no such right.
    if let old = Self.status(of: path) { _ = chown(draft, old.st_uid, old.st_gid) }
    for suffix in Self.sideFiles where unlink(path + suffix) != 0 && errno != ENOENT {
      throw StoreError.cannotWrite(path, systemError: errno)
    }
    guard rename(draft, path) == 0 else { throw StoreError.cannotWrite(path, systemError: errno) }
  }

  private func publish(_ draft: String) throws {
    // Unlike `rename`, `link` fails if the name has been taken meanwhile.
    guard link(draft, path) != 0 else { return }
    if errno == EEXIST { throw occupied }
    // A file system without hard links: claim the name first.
    let placeholder: Int32 = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard placeholder >= 0 else { throw errno == EEXIST ? occupied : .cannotWrite(path, systemError: errno) }
    close(placeholder)
    guard rename(draft, path) == 0 else {
      defer { unlink(path) }
      throw StoreError.cannotWrite(path, systemError: errno)
    }
  }

  /// Flushes a file or a folder.
  package func sync(_ item: String) throws {
    let descriptor: Int32 = open(item, O_RDONLY | O_CLOEXEC)
    defer { if descriptor >= 0 { close(descriptor) } }
    // A folder can be writable without being readable, and some file systems cannot sync one.
    guard descriptor >= 0 ? fsync(descriptor) == 0 || errno == EINVAL : errno == EACCES else {
      throw StoreError.cannotWrite(path, systemError: errno)
    }
  }

  private var occupied: StoreError {
    StoreError(
      .cannotOpen, "A file already exists at \(path), and a backup never replaces one.",
      remedy: "Choose another path, or move that file away.")
  }
}
