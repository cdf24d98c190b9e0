import Foundation
import SystemSQLite
import Workloads

/// A connection, with no more around the C API than the checking of result codes.
final class Database {
  private let handle: OpaquePointer?

  /// One thread uses the connection, so it goes without SQLite's mutex.
  ///
  /// - Parameter schema: Run if the file is new.
  init(file: URL, schema: @autoclosure () -> String) throws {
    let isNew: Bool = !FileManager.default.fileExists(atPath: file.path)
    var handle: OpaquePointer?
    let flags: Int32 = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX
    let code: Int32 = sqlite3_open_v2(file.path, &handle, flags, nil)
    self.handle = handle
    guard code == SQLITE_OK else { throw Failure(lastErrorOf: handle) }
    try execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
    if isNew { try transaction { try execute(schema()) } }
  }

  deinit { sqlite3_close_v2(handle) }

  var lastInsertedKey: Int { Int(sqlite3_last_insert_rowid(handle)) }

  func execute(_ sql: String) throws {
    guard sqlite3_exec(handle, sql, nil, nil, nil) == SQLITE_OK else { throw Failure(lastErrorOf: handle) }
  }

  func prepare(_ sql: String) throws -> Statement {
    var statement: OpaquePointer?
    guard sqlite3_prepare_v2(handle, sql, -1, &statement, nil) == SQLITE_OK, let statement else {
      throw Failure(lastErrorOf: handle)
    }
    return Statement(statement)
  }

  /// An error ends the process, which is all the rollback that is needed.
  func transaction(_ body: () throws -> Void) throws {
    try execute("BEGIN IMMEDIATE")
    try body()
    try execute("COMMIT")
  }
}

extension Failure {
  init(lastErrorOf connection: OpaquePointer?) {
    self.init("SQLite: \(String(cString: sqlite3_errmsg(connection)))")
  }
}
