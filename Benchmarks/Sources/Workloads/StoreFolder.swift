import Foundation

/// A folder that holds one store, with whatever files a side keeps beside it.
package struct StoreFolder {
  private let folder: URL

  package init(named name: String, in directory: URL) {
    folder = directory.appending(path: name)
  }

  package var file: URL { folder.appending(path: "library.store") }

  /// Calls `body` with a new directory under `TMPDIR`, and removes it afterwards.
  package static func withTemporaryDirectory(_ body: (URL) throws -> Void) throws {
    let directory: URL = FileManager.default.temporaryDirectory.appending(path: "roost-bench-\(UUID())")
    try FileManager.default.createDirectory(at: directory, withIntermediateDirectories: true)
    defer { try? FileManager.default.removeItem(at: directory) }
    try body(directory)
  }

  func create() throws {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  }

  /// Flushes the copy to disk, or else the workload's first `fsync` would pay for writing it.
  package func copy(to destination: StoreFolder) throws {
    try FileManager.default.copyItem(at: folder, to: destination.folder)
    for name in try FileManager.default.contentsOfDirectory(atPath: destination.folder.path) {
      let handle = try FileHandle(forReadingFrom: destination.folder.appending(path: name))
      try handle.synchronize()
      try handle.close()
    }
  }

  package func remove() throws {
    try FileManager.default.removeItem(at: folder)
  }
}
