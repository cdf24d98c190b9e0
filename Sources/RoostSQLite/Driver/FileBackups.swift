import Foundation
import RoostStore

/// Keeps copies of a store in files beside its own.
package struct FileBackups: MigrationBackups {
  private let path: String

  package init(ofStoreAt path: String) {
    self.path = path
  }

  package func write(_ database: Database, version: String) throws -> String {
    let name: String = Self.name(stem: path + Self.infix + version, isTaken: FileManager.default.fileExists)
    try database.backUp(toPath: name)
    return name
  }

  package func remove(_ name: String) {
    unlink(name)
  }

  package func removeAll() {
    try? StoreFile(path: path).removeSiblings(marked: Self.infix, then: #/\d+\.\d+\.\d+(-\d+)?(-wal|-shm)?/#)
  }
}
