import Foundation
import RoostAppleFiles
import RoostSQLite
import RoostStore

extension ModelConfiguration: StoreSource {
  package var place: String? { isInMemory ? nil : url.resolvingSymlinksInPath().path }

  /// Core Data's way to ask for a store in memory is this URL, and some programs still use it.
  private var isInMemory: Bool { isStoredInMemoryOnly || url.path == "/dev/null" }

  package func openStore(with migrator: StoreMigrator) throws -> any RoostStore.Store {
    guard url.isFileURL || url.scheme == nil else {
      throw SwiftDataError.loadIssueModelContainer.because(
        "The URL of the configuration \(name) names no file.", remedy: "Make it with URL(filePath:).")
    }
    let database = Database(
      driver: try driver(converter: StoreConverter(migrator: migrator)), dialect: SQLiteDialect(),
      identity: place ?? UUID().uuidString, lockTimeout: lockTimeout)
    return try migrator.open(database, backingUpBeside: isInMemory ? nil : url.path)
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
