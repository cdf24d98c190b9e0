import RoostStore

/// What a container asks of a configuration, whichever kind of store it names.
package protocol StoreSource: Sendable {
  var name: String { get }
  /// The models that the store holds; nil for all of the container's.
  var schema: Schema? { get }
  var allowsSave: Bool { get }
  var allowsMigration: Bool { get }
  /// Nil if the store needs none, or is not Roost's to copy.
  var migrationBackups: (any MigrationBackups)? { get }
  /// Names the data, without any secret, and alike for two configurations that share it. Nil if none can.
  var place: String? { get }
  func validate() throws
  func openStore(with migrator: StoreMigrator) throws -> any Store
}

/// A configuration whose store Roost migrates.
package protocol MigratedSource: StoreSource {
  func preview(with migrator: StoreMigrator) throws -> MigrationPreview
}
