import Foundation
import RoostStore

/// A folder that only its user can enter. It goes when nothing holds it, or at the latest when the process exits.
package final class ScratchFolder: Sendable {
  private static let live: Locked<Set<String>> = {
    atexit { for path in ScratchFolder.live.withLock({ $0 }) { try? FileManager.default.removeItem(atPath: path) } }
    return Locked([])
  }()

  package let path: String

  package static func temporary() throws -> ScratchFolder {
    try ScratchFolder(FileManager.default.temporaryDirectory.appending(path: "roost-\(UUID().uuidString)").path)
  }

  /// Replaces whatever a killed process has left at `path`.
  package init(_ path: String) throws {
    try? FileManager.default.removeItem(atPath: path)
    guard mkdir(path, 0o700) == 0 else { throw StoreError.cannotWrite(path, systemError: errno) }
    self.path = path
    Self.live.withLock { _ = $0.insert(path) }
  }

  deinit {
    try? FileManager.default.removeItem(atPath: path)
    Self.live.withLock { _ = $0.remove(path) }
  }
}
