import CSQLite

extension DatabaseHandle {
  /// Changes whenever a checkpoint has copied something, or the log has started again.
  struct LogProgress: Equatable {
    let salt: UInt64
    let copiedFrames: UInt32
  }

  var logProgress: LogProgress? {
    logIndex.map {
      LogProgress(
        salt: $0.load(fromByteOffset: 32, as: UInt64.self), copiedFrames: $0.load(fromByteOffset: 96, as: UInt32.self))
    }
  }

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

  /// The header of the log's index: https://sqlite.org/walformat.html#the_wal_index_header
  private var logIndex: UnsafeMutableRawPointer? {
    let regionSize: Int32 = 32_768
    var region: UnsafeMutableRawPointer?
    guard let database = file(SQLITE_FCNTL_FILE_POINTER),
      database.pointee.pMethods?.pointee.xShmMap?(database, 0, regionSize, 0, &region) == SQLITE_OK,
      let header = region, header.load(as: UInt32.self) == 3_007_000
    else { return nil }
    return header
  }

  private func endOfLastCommit() -> Int64? {
    let (logHeaderSize, frameHeaderSize): (Int64, Int64) = (32, 24)
    guard let header = logIndex else { return nil }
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
