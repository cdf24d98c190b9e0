import Foundation
import RoostStore

extension SQLiteDriver {
  /// Whether its connections see what others commit. Those that read without locks do not.
  package var seesCommits: Bool { source.access != .immutable }

  /// Lends a read-only driver, and leaves no -wal or -shm file where there was none. `body` must not keep the driver.
  package static func visit<Result>(
    path: String, lockTimeout: Duration, _ body: (SQLiteDriver) throws -> Result
  ) throws -> Result {
    let file = try StoreFile(path: path)
    try file.prepareForOpening(isReadOnly: true)
    var source = DatabaseSource(
      path: file.path, location: file.path, access: .readWrite, lockTimeout: lockTimeout)
    let isAtRest: Bool = file.isSelfContained && access(file.resolvedPath + "-wal", F_OK) != 0
    guard isAtRest, access(file.path, W_OK) != 0 || !file.isFolderWritable else {
      // A reader makes both files, and only a connection that may write removes them, if it is the last to close.
      defer {
        if isAtRest, file.isSelfContained {
          try? DatabaseHandle(source, creating: false).execute("PRAGMA user_version")
        }
      }
      return try body(SQLiteDriver(path: path, isReadOnly: true, lockTimeout: lockTimeout))
    }
    // Side files that this user made could not be removed, and would keep the store's owner from writing.
    source.access = .immutable
    let before: [Int] = file.lastChange
    _ = try file.openChecked(source)
    // A change can also make a sound store seem damaged.
    let result: Swift.Result<Result, any Error> = Swift.Result { try body(SQLiteDriver(source)) }
    guard file.lastChange == before else {
      throw StoreError(
        .locked, "A program changed the store at \(file.path) while it was being read without locks.",
        remedy: "Try again, or read it as a user who may write to it and its folder.")
    }
    return try result.get()
  }
}

extension StoreFile {
  fileprivate var lastChange: [Int] {
    Self.status(of: path).map { [$0.st_mtim.tv_sec, $0.st_mtim.tv_nsec, $0.st_size] } ?? []
  }
}
