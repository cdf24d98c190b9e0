import Foundation
import RoostStore

extension SQLiteDriver {
  /// Deleted rows linger in free pages, in the unused parts of others, and in the log. `VACUUM` writes the file anew.
  package func purge(tables _: [String]) throws {
    guard source.memory == nil, let log else { return }
    try DatabaseHandle(source, creating: false).execute("PRAGMA synchronous = FULL; VACUUM")
    unlink(try StoreFile(path: source.path).resolvedPath + StrayLog.keptSuffix)
    guard try log.empty(patience: source.lockTimeout) else {
      throw StoreError(
        .locked, "The models are deleted, but a long read of \(location) keeps their bytes in its files.",
        remedy: "Erase it again when that read has ended.")
    }
  }
}
