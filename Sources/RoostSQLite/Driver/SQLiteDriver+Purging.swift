import Foundation
import RoostStore

extension SQLiteDriver {
  /// Stands between a store's name and a time, in the name under which a restore keeps a damaged file.
  package static let damagedInfix: String = ".damaged-"

  /// Deleted rows linger in free pages, in the unused parts of others, and in the log. `VACUUM` writes the file anew.
  package func purge(tables _: [String]) throws {
    guard source.memory == nil, let log else { return }
    try DatabaseHandle(source, creating: false).execute("PRAGMA synchronous = FULL; VACUUM")
    try removeKeptFiles()
    guard try log.empty(patience: source.lockTimeout) else {
      throw StoreError(
        .locked, "The models are deleted, but a long read of \(location) keeps their bytes in its files.",
        remedy: "Erase it again when that read has ended.")
    }
  }

  /// Deletes what was set aside when the store's file was replaced: its earlier log, and a file that was damaged.
  private func removeKeptFiles() throws {
    let file = try StoreFile(path: StoreFile(path: source.path).resolvedPath)
    unlink(file.path + StrayLog.keptSuffix)
    file.removeSiblings(marked: Self.damagedInfix, then: #/\d+(-wal)?/#)
  }
}

extension StoreFile {
  /// Deletes the files whose names are this one's, then `mark`, and then a match for `pattern`.
  package func removeSiblings<Output>(marked mark: String, then pattern: Regex<Output>) {
    let stem: String = URL(filePath: path).lastPathComponent + mark
    for name in (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
    where name.hasPrefix(stem) && name.dropFirst(stem.count).wholeMatch(of: pattern) != nil {
      unlink("\(folder)/\(name)")
    }
  }
}
