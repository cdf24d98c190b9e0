import CSQLite
import Foundation
import RoostStore

/// What SQLite reports about a failed call, and its translation: https://sqlite.org/rescode.html
///
/// SQLite's messages name tables and columns but no bound value, so they are safe to pass on.
struct SQLiteFailure {
  /// How SQLite's messages begin when a statement passes a limit. These have no result code of their own.
  private static let complexityMessages: [String] = [
    "parser stack overflow", "Recursion limit", "Expression tree is too large", "at most ", "too many ",
    "variable number must be between", "integer overflow",
  ]

  /// The extended result code.
  var code: Int32
  var message: String
  /// The `errno` behind the failure, or 0.
  var systemError: Int32 = 0

  private var primaryCode: Int32 { code & 0xFF }

  func storeError(in source: DatabaseSource) -> StoreError {
    let location: String = source.location
    if code == ROOST_IOERR_NOMEM { return .outOfMemory }
    if [ENOSPC, EDQUOT, EFBIG].contains(systemError) { return .diskFull(location, reason: reason) }
    switch primaryCode {
    case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL:
      return lockError(in: source)
    case SQLITE_READONLY:
      return readOnlyError(in: source)
    case SQLITE_CONSTRAINT, SQLITE_MISMATCH:
      return constraintError(at: location)
    case SQLITE_NOMEM:
      return .outOfMemory
    case SQLITE_FULL:
      return .diskFull(location, reason: reason)
    case SQLITE_CORRUPT:
      return .damaged(location, reason: reason)
    case SQLITE_NOTADB:
      return .notADatabase(location)
    case SQLITE_CANTOPEN, SQLITE_PERM, SQLITE_NOLFS:
      return .cannotOpen(location, reason: reason)
    case SQLITE_IOERR:
      return .inputOutput(location, reason: reason)
    case SQLITE_TOOBIG:
      return StoreError(
        .tooLarge, "A value or row is too large for the store at \(location).",
        remedy: "Split the value, or keep it in a file of its own.")
    case SQLITE_ERROR where message.hasPrefix("too many columns on"):
      return StoreError(
        .tooLarge, "A table is too wide for the store at \(location) (\(reason)).",
        remedy: "Move some of the model's properties to a related model.")
    case SQLITE_ERROR where message == "no such module: fts5":
      return StoreError(
        .cannotOpen, "The store at \(location) has a search index, and this SQLite was built without FTS5.",
        remedy: "Use an SQLite that has it, as those of Debian, Ubuntu and Fedora do.")
    case SQLITE_ERROR where Self.complexityMessages.contains(where: message.hasPrefix):
      return StoreError(
        .queryTooComplex, "A query is too complex for the store at \(location) (\(reason)).",
        remedy: "Simplify the predicate, or split it over several fetches.")
    default:
      return StoreError(
        .other, "SQLite failed with code \(code) on the store at \(location) (\(reason)).",
        remedy: "If no other program has changed the store's tables, report this as a bug in Roost.")
    }
  }

  private var reason: String {
    systemError == 0 ? message : "\(message): \(systemMessage(systemError))"
  }

  private func lockError(in source: DatabaseSource) -> StoreError {
    if code == ROOST_BUSY_SNAPSHOT || primaryCode == SQLITE_LOCKED {
      return StoreError(
        .locked, "The store at \(source.location) cannot be changed during a read that is still going on (\(reason)).",
        remedy: "Finish reading, then try again.")
    }
    return StoreError(
      .locked, "Another connection kept the store at \(source.location) locked; the limit is \(source.lockTimeout).",
      remedy: "Try again, shorten the other transaction, or raise ModelConfiguration.lockTimeout.")
  }

  private func readOnlyError(in source: DatabaseSource) -> StoreError {
    if code == ROOST_READONLY_DBMOVED { return .moved(source.location) }
    if code == ROOST_READONLY_DIRECTORY { return .readOnlyFolder(source.location) }
    if code == SQLITE_READONLY && source.access != .readWrite { return .openedReadOnly(source.location) }
    return .readOnlyFile(source.location)
  }

  private func constraintError(at location: String) -> StoreError {
    if [ROOST_CONSTRAINT_UNIQUE, ROOST_CONSTRAINT_PRIMARYKEY, ROOST_CONSTRAINT_ROWID].contains(code) {
      return StoreError(
        .notUnique, "Two rows of the store at \(location) would share a unique value (\(message)).",
        remedy: "Change or delete one of them.")
    }
    return StoreError(
      .ruleViolated, "A change breaks a rule of the store at \(location) (\(message)).",
      remedy: "Correct the change, or roll it back.")
  }
}

extension SQLiteFailure {
  /// Collects the details of the call on `database` that has just returned `code`.
  init(code: Int32, database: OpaquePointer?) {
    self.init(code: code, message: String(cString: sqlite3_errmsg(database)))
    guard let database, primaryCode == SQLITE_IOERR || primaryCode == SQLITE_CANTOPEN else { return }
    systemError = sqlite3_system_errno(database)
    // A failed commit leaves its errno only with the file that it was writing.
    for request in [SQLITE_FCNTL_JOURNAL_POINTER, SQLITE_FCNTL_FILE_POINTER]
    where systemError == 0 && primaryCode == SQLITE_IOERR {
      var file: UnsafeMutablePointer<sqlite3_file>?
      sqlite3_file_control(database, nil, request, &file)
      _ = file?.pointee.pMethods?.pointee.xFileControl?(file, SQLITE_FCNTL_LAST_ERRNO, &systemError)
    }
  }
}

/// The system's words for an `errno`.
package func systemMessage(_ number: Int32) -> String {
  String(cString: strerror(number))
}
