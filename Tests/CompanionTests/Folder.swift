import Foundation

/// A temporary folder, which goes with its last reference.
final class Folder {
  let url = FileManager.default.temporaryDirectory.appending(path: "roost-companion-\(UUID())")

  deinit {
    try? FileManager.default.removeItem(at: url)
  }

  @discardableResult func write(_ content: some DataProtocol, to path: String) throws -> URL {
    let file = url.appending(path: path)
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(content).write(to: file)
    return file
  }

  @discardableResult func write(_ text: String, to path: String) throws -> URL {
    try write(Data(text.utf8), to: path)
  }
}
