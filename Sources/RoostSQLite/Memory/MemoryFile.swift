import Foundation
import RoostStore

/// One file of a ``MemoryFileSystem``: what all who have it open share.
final class MemoryFile: Sendable {
  let content: Locked<FileContent> = Locked(FileContent())
  let locks: Locked<FileLocks> = Locked(FileLocks())
  let sharedMemory: Locked<SharedMemory> = Locked(SharedMemory())
}

/// A file's bytes, in chunks so that growing never copies them. Bytes past the end are zero.
struct FileContent: ~Copyable, @unchecked Sendable {
  private static let chunkSize: Int = 32 * 1024

  private var chunks: [UnsafeMutableRawPointer] = []
  private(set) var count: Int = 0

  deinit {
    for chunk in chunks { free(chunk) }
  }

  /// Returns false if the file ends before the buffer is full. The rest is then zeroed, as SQLite requires.
  func read(into buffer: UnsafeMutableRawPointer, count wanted: Int, at offset: Int) -> Bool {
    let available: Int = max(0, min(wanted, count - offset))
    forEachPiece(count: available, at: offset) { piece, done, length in memcpy(buffer + done, piece, length) }
    memset(buffer + available, 0, wanted - available)
    return available == wanted
  }

  /// Returns false if memory has run out.
  mutating func write(_ bytes: UnsafeRawPointer, count written: Int, at offset: Int) -> Bool {
    guard offset + written <= count || resize(to: offset + written) else { return false }
    forEachPiece(count: written, at: offset) { piece, done, length in memcpy(piece, bytes + done, length) }
    return true
  }

  /// Returns false if memory has run out.
  mutating func resize(to newCount: Int) -> Bool {
    let needed: Int = (newCount + Self.chunkSize - 1) / Self.chunkSize
    while chunks.count > needed { free(chunks.removeLast()) }
    while chunks.count < needed {
      guard let chunk = calloc(1, Self.chunkSize) else { return false }
      chunks.append(chunk)
    }
    if newCount < count {
      forEachPiece(count: needed * Self.chunkSize - newCount, at: newCount) { piece, _, length in
        memset(piece, 0, length)
      }
    }
    count = newCount
    return true
  }

  private func forEachPiece(
    count total: Int, at offset: Int, _ body: (_ piece: UnsafeMutableRawPointer, _ done: Int, _ length: Int) -> Void
  ) {
    var done: Int = 0
    while done < total {
      let (chunk, start): (Int, Int) = (offset + done).quotientAndRemainder(dividingBy: Self.chunkSize)
      let length: Int = min(total - done, Self.chunkSize - start)
      body(chunks[chunk] + start, done, length)
      done += length
    }
  }
}
