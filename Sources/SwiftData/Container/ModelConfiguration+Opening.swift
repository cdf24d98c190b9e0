import Foundation
import RoostAppleFiles
import RoostSQLite
import RoostStore

extension ModelConfiguration: MigratedSource {
  package var place: String? { isInMemory ? nil : url.resolvingSymlinksInPath().path }
  package var migrationBackups: (any MigrationBackups)? { isInMemory ? nil : FileBackups(ofStoreAt: url.path) }

  /// Core Data's way to ask for a store in memory is this URL, and some programs still use it.
  private var isInMemory: Bool { isStoredInMemoryOnly || url.path == "/dev/null" }

  package func openStore(with migrator: StoreMigrator) throws -> any RoostStore.Store {
    try requireFile()
    return try migrator.open(
      database(on: driver(converter: StoreConverter(migrator: migrator))), backups: migrationBackups)
  }

  package func preview(with migrator: StoreMigrator) throws -> MigrationPreview {
    try requireFile()
    guard !isInMemory, FileManager.default.fileExists(atPath: url.path) else { return migrator.preview(.create) }
    guard try AppleConversion(path: url.path, lockTimeout: lockTimeout) == nil else {
      return migrator.preview(.convert)
    }
    return try SQLiteDriver.visit(path: url.path, lockTimeout: lockTimeout) {
      try migrator.preview(of: database(on: $0))
    }
  }

  private func requireFile() throws {
    guard !url.isFileURL, url.scheme != nil else { return }
    throw SwiftDataError.loadIssueModelContainer.because(
      "The URL of the configuration \(name) names no file.", remedy: "Make it with URL(filePath:).")
  }

  private func database(on driver: SQLiteDriver) -> Database {
    Database(driver: driver, dialect: SQLiteDialect(), identity: place ?? UUID().uuidString, lockTimeout: lockTimeout)
  }

  private func driver(converter: StoreConverter) throws -> SQLiteDriver {
    guard !isInMemory else { return try SQLiteDriver.inMemory(lockTimeout: lockTimeout) }
    if let conversion = try AppleConversion(path: url.path, lockTimeout: lockTimeout) {
      if allowsSave {
        try conversion.replace(by: converter.convert)
      } else if let copy = try conversion.temporaryCopy(by: converter.convert) {
        return copy
      }
    }
    // A store that allows no saves is still created if it is missing, as on Apple's systems.
    let isReadOnly: Bool = !allowsSave && FileManager.default.fileExists(atPath: url.path)
    return try SQLiteDriver(path: url.path, isReadOnly: isReadOnly, lockTimeout: lockTimeout, vfs: fileSystem)
  }
}
