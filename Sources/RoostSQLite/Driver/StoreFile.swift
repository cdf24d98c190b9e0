import Foundation
import RoostStore

/// A database's place in the file system.
package struct StoreFile {
  /// The files that complete a database.
  package static let logSuffixes: [String] = ["-wal", "-journal"]

  /// Absolute, so that it still holds after the process changes directory.
  package let path: String

  package init(path: String) throws {
    guard !path.isEmpty, !path.utf8.contains(0) else {
      throw StoreError(
        .cannotOpen, "The store's path is empty or holds a NUL character.", remedy: "Give the path of a file.")
    }
    self.path = path.utf8.first == UInt8(ascii: "/") ? path : "\(FileManager.default.currentDirectoryPath)/\(path)"
  }

  package var folder: String { Self.parent(of: path) }
  package var isFolderWritable: Bool { access(Self.parent(of: resolvedPath), W_OK) == 0 }
  package var size: Int { Self.status(of: path).map { Int($0.st_size) } ?? 0 }
  package var permissions: mode_t? { Self.status(of: path).map { $0.st_mode & 0o777 } }

  /// Whether the file holds the whole database, with nothing in a log or journal beside it.
  package var isSelfContained: Bool {
    let resolved: String = resolvedPath
    return Self.logSuffixes.allSatisfy { (Self.status(of: resolved + $0)?.st_size ?? 0) == 0 }
  }

  /// Creates missing folders, and reports what SQLite would only call "unable to open database file".
  package func prepareForOpening(isReadOnly: Bool) throws {
    if let status = Self.status(of: path) {
      guard status.st_mode & S_IFMT == S_IFREG else { throw StoreError.cannotOpen(path, reason: "it is not a file") }
      guard access(path, R_OK) == 0 else { throw StoreError.cannotOpen(path, reason: systemMessage(errno)) }
      // SQLite would quietly open it for reading, and leave read-only -wal and -shm files that block later writers.
      guard isReadOnly || access(path, W_OK) == 0 else { throw StoreError.readOnlyFile(path) }
    } else if errno != ENOENT {
      throw StoreError.cannotOpen(path, reason: systemMessage(errno))
    } else if isReadOnly {
      throw StoreError(
        .cannotOpen, "There is no store at \(path), and a read-only store is never created.",
        remedy: "Check the path, or open it once with allowsSave: true.")
    } else {
      try createFolder()
      guard access(folder, W_OK) == 0 else { throw StoreError.cannotWrite(path, systemError: errno) }
    }
  }

  /// Left to SQLite, the file would be readable by all. Its side files take its permissions.
  func createIfMissing() throws {
    guard Self.status(of: path) == nil else { return }
    // Without O_EXCL, which would not follow a symbolic link to a file that is yet to be made.
    let descriptor: Int32 = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw StoreError.cannotWrite(path, systemError: errno) }
    close(descriptor)
  }

  func createFolder() throws {
    var missing: [String] = []
    for ancestor in sequence(first: folder, next: { $0 == "/" ? nil : Self.parent(of: $0) }) {
      guard Self.status(of: ancestor) == nil else { break }
      missing.append(ancestor)
    }
    // Another process may be creating the same folders.
    for ancestor in missing.reversed() where mkdir(ancestor, 0o700) != 0 && errno != EEXIST {
      throw StoreError.cannotWrite(path, systemError: errno)
    }
  }

  /// SQLite keeps its side files beside the target of a symbolic link.
  package var resolvedPath: String {
    guard let resolved = realpath(path, nil) else { return path }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  private static func parent(of path: String) -> String {
    guard let slash = path.utf8.lastIndex(of: UInt8(ascii: "/")), slash != path.startIndex else { return "/" }
    return String(decoding: path.utf8[..<slash], as: UTF8.self)
  }

  package static func status(of path: String) -> stat? {
    var status: stat = stat()
    return stat(path, &status) == 0 ? status : nil
  }
}
