import CSQLite
import RoostStore

extension StoreFile {
  /// Opens the file, and makes sure, without changing it, that it is a Roost store or an empty database.
  func openChecked(_ source: DatabaseSource) throws -> DatabaseHandle {
    let handle = try DatabaseHandle(source, creating: true)
    try StrayLog(beside: self, on: handle)?.clear()
    let hasLog: Bool = !isSelfContained
    // Closing a refused database must not fold its log into it.
    try handle.check(roost_set_option(handle.pointer, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, hasLog ? 1 : 0))
    // One snapshot, because another process may be creating the store right now.
    try handle.execute("BEGIN")
    try checkOwner(handle)
    try checkLength(handle)
    try handle.execute("COMMIT")
    try handle.check(roost_set_option(handle.pointer, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0))
    return handle
  }

  private func checkOwner(_ handle: DatabaseHandle) throws {
    // This also makes SQLite compare the header with the file's length, and parse the schema.
    let isEmpty: Bool = try handle.value(of: "SELECT 1 FROM sqlite_schema LIMIT 1") == nil
    let owner: Value? = try handle.value(of: "PRAGMA application_id")
    guard owner == .integer(Int64(SQLiteDriver.applicationID)) || (isEmpty && owner == .integer(0)) else {
      throw StoreError(
        .notAStore, "The file at \(path) is another program's database, not a Roost store.",
        remedy: "Choose another path, or move that file away.")
    }
  }

  /// SQLite notices missing pages, but pads a partial last page with zeros and takes a file of one byte for empty.
  private func checkLength(_ handle: DatabaseHandle) throws {
    guard case .integer(let pageSize) = try handle.value(of: "PRAGMA page_size") else { return }
    let length: Int = size
    // After an interrupted checkpoint, the rest of the page is still in the log.
    guard !length.isMultiple(of: Int(pageSize)), isSelfContained else { return }
    throw length == 1 ? StoreError.notADatabase(path) : .damaged(path, reason: "it ends in the middle of a page")
  }
}
