import CSQLite
import Foundation

/// Ties a log to the file that it continues. SQLite does not: it replays a log over whatever file has the right name.
///
/// The first commit after a checkpoint puts a new random number in the database's `user_version`, next to the one that
/// it replaces. So the file that a log continues has a number which the log names, and an earlier copy has another.
struct LogMark {
  private static let tag: UInt32 = 1 << 30
  private static let bits: UInt32 = 15
  private static let mask: UInt32 = (1 << bits) - 1
  private static let offsetInHeader: Int = 60

  /// The state of the log when its mark was last found not to have reached the file.
  private var checked: DatabaseHandle.LogProgress?

  /// Call it before committing a change.
  mutating func renewIfCopied(on handle: DatabaseHandle) throws {
    guard handle.source.memory == nil, let progress = handle.logProgress, progress != checked,
      case .integer(let newest) = try handle.value(of: "PRAGMA user_version"), let copied = Self.inFile(of: handle)
    else { return }
    guard UInt32(truncatingIfNeeded: newest) == copied else {
      checked = progress
      return
    }
    let next: UInt32 = (copied &+ .random(in: 1...Self.mask)) & Self.mask
    try handle.execute("PRAGMA user_version = \(Self.tag | (copied & Self.mask) << Self.bits | next)")
  }

  /// Whether the log at `path` is known to continue some other file than the connection's. Nobody may be writing.
  static func isForeign(logAt path: String, to handle: DatabaseHandle) -> Bool {
    guard let own = inFile(of: handle), var log = LogFrames(path: path) else { return false }
    var isMarked: Bool = false
    while let (page, isCopied) = log.nextFirstPage() {
      let mark: UInt32 = page.bigEndianWord(at: offsetInHeader)
      let isTagged: Bool = mark >> (2 * bits) == 1
      if mark == own || (isTagged && !isCopied && (mark >> bits) & mask == own & mask) { return false }
      isMarked = isMarked || isTagged
    }
    return isMarked
  }

  private static func inFile(of handle: DatabaseHandle) -> UInt32? {
    var mark: UInt32 = 0
    guard let file = handle.file(SQLITE_FCNTL_FILE_POINTER),
      file.pointee.pMethods.pointee.xRead(file, &mark, 4, Int64(offsetInHeader)) == SQLITE_OK
    else { return nil }
    return mark.bigEndian
  }
}

/// Reads the frames of a log for as long as their checksums hold: https://sqlite.org/fileformat.html#wal_file_format
private struct LogFrames {
  private static let frameHeaderSize: Int = 24

  private let file: FileHandle
  private let pageSize: Int
  private let isBigEndian: Bool
  private var sum: (UInt32, UInt32)
  /// How many of the frames still to be read a checkpoint has copied.
  private var copiedCount: Int

  init?(path: String) {
    guard let file = FileHandle(forReadingAtPath: path), let header = try? file.read(upToCount: 32), header.count == 32
    else { return nil }
    self.file = file
    pageSize = Int(header.bigEndianWord(at: 8))
    isBigEndian = header.bigEndianWord(at: 0) & 1 == 1
    sum = (header.bigEndianWord(at: 24), header.bigEndianWord(at: 28))
    copiedCount = Self.copiedCount(inIndexAt: path.dropLast("wal".count) + "shm", salts: header[16..<24])
    guard (512...65_536).contains(pageSize), pageSize.nonzeroBitCount == 1 else { return nil }
  }

  /// Zero unless the index is that of the log with these salts: https://sqlite.org/walformat.html#the_wal_index_header
  private static func copiedCount(inIndexAt path: String, salts: Data) -> Int {
    guard let index = try? FileHandle(forReadingAtPath: path)?.read(upToCount: 100), index.count == 100,
      index[32..<40] == salts
    else { return 0 }
    return Int(index.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: 96, as: UInt32.self) })
  }

  /// The next version of the database's first page, and whether it has reached the file.
  mutating func nextFirstPage() -> (page: Data, isCopied: Bool)? {
    let size: Int = Self.frameHeaderSize + pageSize
    while let frame = try? file.read(upToCount: size), frame.count == size {
      let page: Data = frame.dropFirst(Self.frameHeaderSize)
      add(frame.prefix(8))
      add(page)
      guard sum == (frame.bigEndianWord(at: 16), frame.bigEndianWord(at: 20)) else { return nil }
      copiedCount -= 1
      if frame.bigEndianWord(at: 0) == 1 { return (page, copiedCount >= 0) }
    }
    return nil
  }

  private mutating func add(_ data: Data) {
    data.withUnsafeBytes { bytes in
      func word(at offset: Int) -> UInt32 {
        let stored: UInt32 = bytes.loadUnaligned(fromByteOffset: offset, as: UInt32.self)
        return isBigEndian ? stored.bigEndian : stored.littleEndian
      }
      for offset in stride(from: 0, to: bytes.count, by: 8) {
        sum.0 &+= word(at: offset) &+ sum.1
        sum.1 &+= word(at: offset + 4) &+ sum.0
      }
    }
  }
}

extension Data {
  fileprivate func bigEndianWord(at offset: Int) -> UInt32 {
    withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: UInt32.self).bigEndian }
  }
}
