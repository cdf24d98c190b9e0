#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// Bytes that may be too many for memory. Past a megabyte they go to a file without a name, which no crash leaves behind.
  package final class Spool {
    private static let memoryLimit: Int = 1 << 20

    private let folder: String
    private var file: FileHandle?
    /// The bytes after those in the file.
    private var tail: [UInt8] = []
    package private(set) var count: Int = 0

    package init(in folder: String) {
      self.folder = folder
    }

    package func append(_ bytes: some Collection<UInt8>) throws {
      tail.append(contentsOf: bytes)
      count += bytes.count
      guard tail.count > Self.memoryLimit else { return }
      try withFile {
        try $0.seek(toOffset: UInt64(count - tail.count))
        try $0.write(contentsOf: tail)
      }
      tail = []
    }

    package func truncate(to length: Int) {
      tail.removeLast(min(tail.count, count - length))
      count = length
    }

    package func bytes(_ range: Range<Int>) throws -> [UInt8] {
      let written: Int = count - tail.count
      let (early, late): (Range<Int>, Range<Int>) = (range.clamped(to: 0..<written), range.clamped(to: written..<count))
      var bytes: [UInt8] = []
      if !early.isEmpty {
        try withFile {
          try $0.seek(toOffset: UInt64(early.lowerBound))
          bytes = [UInt8](try $0.read(upToCount: early.count) ?? Data())
        }
      }
      bytes += tail[(late.lowerBound - written)..<(late.upperBound - written)]
      return bytes
    }

    func digest(of range: Range<Int>) throws -> Digest {
      var digest = Digest()
      for start in stride(from: range.lowerBound, to: range.upperBound, by: Self.memoryLimit) {
        try bytes(start..<min(start + Self.memoryLimit, range.upperBound)).withUnsafeBufferPointer { digest.add($0) }
      }
      return digest
    }

    /// Calls `body` with each line that is not empty and its place, until that returns false.
    ///
    /// - Parameter limit: The most bytes in a line.
    func forEachLine(in range: Range<Int>, limit: Int, body: (ArraySlice<UInt8>, Range<Int>) throws -> Bool) throws {
      var (start, window): (Int, Int) = (range.lowerBound, 1 << 19)
      while start < range.upperBound {
        let end: Int = min(start + window, range.upperBound)
        let read: [UInt8] = try bytes(start..<end)
        var next: Int = 0
        while next < read.count, let stop = read.lineEnd(from: next) ?? (end == range.upperBound ? read.count : nil) {
          guard stop - next <= limit else { throw SyncError.pastLimit("the bytes of a line", of: limit) }
          if stop > next, try !body(read[next..<stop], (start + next)..<(start + stop)) { return }
          next = stop + 1
        }
        guard next > 0 || window <= limit else { throw SyncError.pastLimit("the bytes of a line", of: limit) }
        (start, window) = (start + next, next > 0 ? window : 2 * window)
      }
    }

    private func withFile(_ body: (FileHandle) throws -> Void) throws {
      do {
        if file == nil {
          var path: [CChar] = Array("\(folder)/.roost-sync-XXXXXX".utf8CString)
          let descriptor: Int32 = mkstemp(&path)
          guard descriptor >= 0 else { throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
          unlink(path)
          _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
          file = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
        }
        try file.map(body)
      } catch {
        throw StoreError(
          .inputOutput, "Sync could not use a temporary file in \(folder). \(error.localizedDescription)",
          remedy: "Make room there, and check the folder's permissions.")
      }
    }
  }

  extension [UInt8] {
    func lineEnd(from start: Int) -> Int? {
      withUnsafeBytes { bytes in
        guard let base = bytes.baseAddress else { return nil }
        return memchr(base + start, 10, count - start).map { UnsafeRawPointer($0) - base }
      }
    }
  }
#endif
