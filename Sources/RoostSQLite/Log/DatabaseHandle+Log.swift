import CSQLite

extension DatabaseHandle {
  /// Cuts off the write-ahead log after its last commit, and returns whether it now ends there. This needs neither
  /// room on the disk nor a write that succeeds.
  ///
  /// The caller holds the write lock, so the end cannot move, and no reader looks past it.
  func trimLogToLastCommit() -> Bool {
    guard let end = endOfLastCommit(), let log = file(SQLITE_FCNTL_JOURNAL_POINTER),
      let methods = log.pointee.pMethods?.pointee
    else { return false }
    var length: Int64 = 0
    guard methods.xFileSize(log, &length) == SQLITE_OK else { return false }
    guard length > end else { return true }
    guard methods.xTruncate(log, end) == SQLITE_OK else { return false }
    // A sync has just failed, so this one may too. Only a power cut would then show it.
    _ = methods.xSync(log, SQLITE_SYNC_FULL)
    return true
  }

  /// From the header of the log's index: https://sqlite.org/walformat.html#the_wal_index_header
  private func endOfLastCommit() -> Int64? {
    let (regionSize, logHeaderSize, frameHeaderSize): (Int32, Int64, Int64) = (32_768, 32, 24)
    var region: UnsafeMutableRawPointer?
    guard let database = file(SQLITE_FCNTL_FILE_POINTER),
      database.pointee.pMethods?.pointee.xShmMap?(database, 0, regionSize, 0, &region) == SQLITE_OK,
      let header = region, header.load(as: UInt32.self) == 3_007_000
    else { return nil }
    let pageSize = Int64(header.load(fromByteOffset: 14, as: UInt16.self))
    let frameCount = Int64(header.load(fromByteOffset: 16, as: UInt32.self))
    return logHeaderSize + frameCount * (frameHeaderSize + (pageSize == 1 ? 65_536 : pageSize))
  }

  func file(_ request: Int32) -> UnsafeMutablePointer<sqlite3_file>? {
    var file: UnsafeMutablePointer<sqlite3_file>?
    sqlite3_file_control(pointer, nil, request, &file)
    return file
  }
}
