import CSQLite
import Foundation
import RoostStore

/// The -wal and -shm files that an earlier database has left at a path. SQLite knows them by name alone, and would
/// replay them over the file that has taken its place.
///
/// Three signs are certain. A file that is not in WAL mode has no log, and Roost writes its backups so. An index is
/// another file's if someone is using it while nobody has this file open. And a ``LogMark`` names the file of its log.
struct StrayLog {
  /// The log may hold the last saves of a store that was only moved aside, so it is kept under this name.
  static let keptSuffix: String = "-wal.replaced"

  private enum Content {
    case nothing, storeWithoutLog, storeWithLog, other
  }

  private let handle: DatabaseHandle
  private let file: UnsafeMutablePointer<sqlite3_file>
  private let path: String

  /// Nil if there are no side files.
  ///
  /// - Parameter handle: A connection that has not read anything yet. Its own file is used, because closing another
  ///   descriptor would drop the locks of a plain SQLite connection in this process.
  init?(beside store: StoreFile, on handle: DatabaseHandle) {
    var level: Int32 = SQLITE_LOCK_NONE
    sqlite3_file_control(handle.pointer, nil, SQLITE_FCNTL_LOCKSTATE, &level)
    guard handle.source.access != .immutable, level == SQLITE_LOCK_NONE,
      let file = handle.file(SQLITE_FCNTL_FILE_POINTER)
    else { return nil }
    (self.handle, self.file, path) = (handle, file, store.resolvedPath)
    guard hasSideFiles else { return nil }
  }

  /// Takes the side files away if they are another database's.
  func clear() throws {
    try handle.waiter.retryingWhileLocked {
      defer { _ = methods.xUnlock(file, SQLITE_LOCK_NONE) }
      try handle.check(methods.xLock(file, SQLITE_LOCK_SHARED))
      let content: Content = readContent()
      guard content != .other, hasSideFiles else { return }
      guard handle.source.access == .readWrite else {
        let isStray: Bool = content == .storeWithoutLog ? hasFrames : !isIndexInUse && isMarkedForOtherFile
        // A writer may have come meanwhile, and moved the log on.
        if isStray, content == .storeWithoutLog || !isIndexInUse { throw refusal }
        return
      }
      if content == .storeWithLog {
        guard lockExclusively() == SQLITE_OK, isIndexInUse || isMarkedForOtherFile else { return }
      } else {
        try handle.check(lockExclusively())
      }
      try remove()
    }
  }

  private var methods: sqlite3_io_methods { file.pointee.pMethods.pointee }
  private var hasSideFiles: Bool { ["-wal", "-shm"].contains { access(path + $0, F_OK) == 0 } }
  private var hasFrames: Bool { (StoreFile.status(of: path + "-wal")?.st_size ?? 0) > 0 }
  private var isIndexInUse: Bool { LastingLocks.isLocked(path + "-shm") }
  private var isMarkedForOtherFile: Bool { LogMark.isForeign(logAt: path + "-wal", to: handle) }

  private func lockExclusively() -> Int32 {
    let code: Int32 = methods.xLock(file, SQLITE_LOCK_RESERVED)
    return code == SQLITE_OK ? methods.xLock(file, SQLITE_LOCK_EXCLUSIVE) : code
  }

  /// https://sqlite.org/fileformat.html#the_database_header
  private func readContent() -> Content {
    let (modeOffset, ownerOffset): (Int, Int) = (18, 68)
    var size: Int64 = 0
    if methods.xFileSize(file, &size) == SQLITE_OK, size == 0 { return .nothing }
    var header: [UInt8] = Array(repeating: 0, count: 100)
    guard methods.xRead(file, &header, Int32(header.count), 0) == SQLITE_OK else { return .other }
    let owner: Int32 = header.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: ownerOffset, as: Int32.self) }
    guard owner.bigEndian == SQLiteDriver.applicationID else { return .other }
    return switch (header[modeOffset], header[modeOffset + 1]) {
    case (1, 1): .storeWithoutLog
    case (2, 2): .storeWithLog
    default: .other
    }
  }

  private func remove() throws {
    let outcome: Int32 = hasFrames ? rename(path + "-wal", path + Self.keptSuffix) : unlink(path + "-wal")
    guard outcome == 0 || errno == ENOENT, unlink(path + "-shm") == 0 || errno == ENOENT else {
      throw StoreError.cannotWrite(path, systemError: errno)
    }
  }

  private var refusal: StoreError {
    StoreError(
      .cannotOpen, "The -wal file beside the store at \(path) is that of a database which the store has replaced.",
      remedy: "Move the -wal and -shm files away, or open the store once for saving.")
  }
}
