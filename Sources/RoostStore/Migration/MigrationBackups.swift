/// Where the copies go that are made of a store before a migration drops values.
package protocol MigrationBackups {
  /// Copies the store as others see it, and returns the copy's name.
  func write(_ database: Database, version: String) throws -> String
  func remove(_ name: String) throws
  func removeAll() throws
}

extension MigrationBackups {
  /// Stands between the store's name and its version.
  package static var infix: String { ".backup-" }

  package static func name(stem: String, isTaken: (String) -> Bool) -> String {
    (1...).lazy.map { $0 == 1 ? stem : "\(stem)-\($0)" }.first { !isTaken($0) } ?? stem
  }
}
