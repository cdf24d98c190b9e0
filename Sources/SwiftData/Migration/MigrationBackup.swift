import Foundation
import RoostSQLite
import RoostStore

/// A copy of a store as it was before a migration that drops values.
final class MigrationBackup {
  private static let infix: String = ".backup-"

  private let database: Database
  private let stem: String?
  private var written: String?

  init(of database: Database, beside file: String?, version: String) {
    self.database = database
    stem = file.map { $0 + Self.infix + version }
  }

  /// The migration's own changes are not committed yet, so another connection still reads the old store.
  func writeOnce() throws {
    guard let stem, written == nil else { return }
    var (path, number): (String, Int) = (stem, 1)
    while FileManager.default.fileExists(atPath: path) {
      number += 1
      path = "\(stem)-\(number)"
    }
    try database.backUp(toPath: path)
    written = path
  }

  func discard() {
    if let written { unlink(written) }
  }

  /// Deletes the copies that migrations have left beside a store.
  static func removeAll(beside configuration: ModelConfiguration) {
    guard configuration.place != nil else { return }
    try? StoreFile(path: configuration.url.path).removeSiblings(
      marked: infix, then: #/\d+\.\d+\.\d+(-\d+)?(-wal|-shm)?/#)
  }
}
