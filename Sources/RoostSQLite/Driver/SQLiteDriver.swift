import CSQLite
import Foundation
import RoostStore

/// Opens connections to one SQLite database in WAL mode, in a file or in memory.
package final class SQLiteDriver: SQLDriver {
  /// The `application_id` of every Roost store: "Roos" in ASCII.
  package static let applicationID: Int32 = 0x526F_6F73

  let source: DatabaseSource
  package let place: String
  /// Nil where no other process can write.
  let logPath: String?
  /// Nil where nothing is written.
  let log: WriteAheadLog?
  /// The connection that checked the file. It has read the schema already, so it is the first to be handed out.
  private let spare: Locked<DatabaseHandle?>

  package var location: String { source.location }
  package var isReadOnly: Bool { source.access != .readWrite }

  /// Opens the file at `path`, or creates it and its folders. Anything but a Roost store or an empty database is
  /// refused untouched.
  ///
  /// - Parameter vfs: The name of a registered SQLite VFS to use in place of the default one.
  package convenience init(path: String, isReadOnly: Bool, lockTimeout: Duration, vfs: String? = nil) throws {
    let file = try StoreFile(path: path)
    try file.prepareForOpening(isReadOnly: isReadOnly)
    var source = DatabaseSource(
      path: file.path, location: file.path, access: isReadOnly ? .readOnly : .readWrite, lockTimeout: lockTimeout,
      vfs: vfs)
    let handle: DatabaseHandle
    do {
      handle = try file.openChecked(source)
    } catch let error as StoreError
      where isReadOnly && [.readOnly, .cannotOpen].contains(error.kind) && file.isSelfContained
      && !file.isFolderWritable
    {
      // Even a reader needs a -wal and a -shm file. Where neither exists or can be made, it has to do without locks.
      source.access = .immutable
      handle = try file.openChecked(source)
    }
    try self.init(source: source, first: handle)
  }

  /// Opens or creates a database that is this process's own, and so needs no checking.
  package convenience init(_ source: DatabaseSource) throws {
    try self.init(source: source, first: DatabaseHandle(source, creating: true))
  }

  private init(source: DatabaseSource, first handle: sending DatabaseHandle) throws {
    var source: DatabaseSource = source
    source.identity = handle.identity
    self.source = source
    // A file system may give a new file the number of one that was just deleted. Its device's number can change.
    place = (handle.identity.map { "file \($0.inode) \(roost_birth_time(source.path))" } ?? "memory").literal
    logPath = Self.logPath(of: source)
    try handle.makeDurable()
    // A backup stays out of WAL mode until it is written to, so that ``StrayLog`` still knows one that was only read.
    if source.access == .readWrite, try handle.value(of: "PRAGMA application_id") == .integer(0) {
      try handle.switchToWriteAheadLog()
    }
    log = source.access == .readWrite ? WriteAheadLog(source) : nil
    spare = Locked(handle)
  }

  /// A new, empty database that lasts as long as the driver or any of its connections.
  package static func inMemory(lockTimeout: Duration) throws -> SQLiteDriver {
    let memory = try MemoryFileSystem()
    var source = DatabaseSource(
      path: "/store", location: "<memory>", access: .readWrite, lockTimeout: lockTimeout, vfs: memory.name)
    source.memory = memory
    return try SQLiteDriver(source)
  }

  /// Makes a folder for stores, and those that lead to it, where they are missing. Only their owner can enter them.
  package static func createFolder(atPath path: String) throws {
    try StoreFile(path: path + "/store").createFolder()
  }

  package func connect() throws -> any SQLConnection {
    if let handle = spare.withLock({ $0.take() }) { return try SQLiteConnection(handle, log: log) }
    // Not creating: a store that was deleted while in use must not come back empty.
    let handle = try DatabaseHandle(source, creating: false)
    try handle.makeDurable()
    return try SQLiteConnection(handle, log: log)
  }
}

extension DatabaseHandle {
  /// The changed pages that a transaction keeps in memory, about 6 MB. With SQLite's 2 MB, a large save writes the
  /// pages of its indexes to the log again and again.
  static let usualSpill: String = "PRAGMA cache_spill = 1500"

  fileprivate func makeDurable() throws {
    try execute("PRAGMA synchronous = FULL; PRAGMA journal_size_limit = \(WriteAheadLog.keptBytes)")
    try execute(Self.usualSpill)
  }

  /// Writes nothing if the database is in WAL mode already.
  func switchToWriteAheadLog() throws {
    // The switch upgrades a read lock, and SQLite skips the busy handler there because waiting could deadlock.
    let mode: Value? = try waiter.retryingWhileLocked { try value(of: "PRAGMA journal_mode = WAL") }
    guard mode == .text("wal") else {
      throw StoreError(
        .cannotOpen, "The file system of \(source.location) does not support SQLite's write-ahead log.",
        remedy: "Keep the store on a local disk.")
    }
  }
}
