import CSQLite
import Foundation
import RoostSQLite
import RoostStore

/// Looking at a file that may be Apple's. An ordinary connection would not do: it makes side files, and it could fold
/// a log into the original, even the log of the store that has just taken the original's place.
extension StoreFile {
  /// The file behind any symbolic links, unless it is plainly not Apple's. That is never a Roost store, which the
  /// process may have open.
  func resolvedIfPossiblyApples() -> StoreFile? {
    guard let status = Self.status(of: path), status.st_mode & S_IFMT == S_IFREG,
      let file = try? StoreFile(path: resolvedPath), (try? file.mayBeApples) == true
    else { return nil }
    return file
  }

  private var mayBeApples: Bool {
    get throws {
      let handle = try DatabaseHandle(.unchanging(path, location: path), creating: false)
      // Or a file that a checkpoint has left short of pages would count as damaged.
      try handle.check(roost_set_option(handle.pointer, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1))
      guard try handle.value(of: "PRAGMA application_id") == .integer(0) else { return false }
      guard try handle.value(of: "PRAGMA schema_version") != .integer(0) else { return try loggedOwner() == 0 }
      let count: Value? = try? handle.value(of: "SELECT count(*) FROM sqlite_schema WHERE name = 'Z_METADATA'")
      // Without its log, the schema may be torn.
      return count.map { $0 == .integer(1) } ?? !isSelfContained
    }
  }

  /// The `application_id` in the log's first copy of the first page: https://sqlite.org/fileformat.html#wal_file_format
  private func loggedOwner() throws -> UInt64? {
    let log = try FileHandle(forReadingFrom: URL(filePath: path + "-wal"))
    func word(at offset: UInt64) throws -> UInt64? {
      try log.seek(toOffset: offset)
      return try log.read(upToCount: 4).flatMap { $0.count == 4 ? PropertyList.bigEndian(ArraySlice($0)) : nil }
    }
    let (headerSize, frameHeaderSize, ownerOffset): (UInt64, UInt64, UInt64) = (32, 24, 68)
    guard let pageSize = try word(at: 8) else { return nil }
    var frame: UInt64 = headerSize
    while let page = try word(at: frame) {
      if page == 1 { return try word(at: frame + frameHeaderSize + ownerOffset) }
      frame += frameHeaderSize + pageSize
    }
    return nil
  }

  /// Copies the file and its log, checkpoints the copy, and returns its path.
  func foldLog(into scratch: ScratchFolder) throws -> String {
    let copy: String = scratch.path + "/folded"
    for suffix in [""] + Self.logSuffixes where Self.status(of: path + suffix) != nil {
      try Self.copy(path + suffix, to: copy + suffix, permissions: 0o600)
    }
    let source = DatabaseSource(path: copy, location: path, access: .readWrite, lockTimeout: .zero)
    try DatabaseHandle(source, creating: false).execute("PRAGMA schema_version; PRAGMA wal_checkpoint(TRUNCATE)")
    return copy
  }

  /// Copies the bytes behind `source`, a piece at a time, to a new file.
  static func copy(_ source: String, to target: String, permissions: mode_t) throws {
    let input: Int32 = open(source, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
    guard input >= 0 else { throw StoreError.cannotOpen(source, reason: systemMessage(errno)) }
    defer { close(input) }
    let output: Int32 = open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions)
    guard output >= 0 else { throw StoreError.cannotWrite(target, systemError: errno) }
    defer { close(output) }
    var buffer: [UInt8] = Array(repeating: 0, count: 1 << 18)
    var remaining: Int = status(of: source).map { Int($0.st_size) } ?? 0
    while remaining > 0 {
      let count: Int = read(input, &buffer, min(buffer.count, remaining))
      guard count > 0 else {
        throw StoreError.inputOutput(source, reason: count == 0 ? "it has shrunk" : systemMessage(errno))
      }
      var written: Int = 0
      while written < count {
        let step: Int = buffer[written..<count].withUnsafeBytes { write(output, $0.baseAddress, $0.count) }
        guard step > 0 else { throw StoreError.cannotWrite(target, systemError: errno) }
        written += step
      }
      remaining -= count
    }
  }
}

extension DatabaseSource {
  /// Reads a file as it is, without its log, its locks or any side file.
  static func unchanging(_ path: String, location: String) -> DatabaseSource {
    DatabaseSource(path: path, location: location, access: .immutable, lockTimeout: .zero)
  }
}
