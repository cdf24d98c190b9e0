import Foundation
import RoostStore
import SwiftData

#if Postgres
  import RoostPostgres
#endif

extension TestStore {
  /// How the `roost` command names the store.
  var operands: [String] {
    #if Postgres
      if kind == .postgres { return [Self.server.absoluteString, "--namespace", namespace] }
    #endif
    return [url.path]
  }

  func operands(restoring backup: String) -> [String] {
    operands + (kind == .postgres ? [operands[0], "--from-namespace", backup] : [folder.appending(path: backup).path])
  }

  /// The names of the copies that migrations have kept.
  func backups() throws -> [String] {
    guard kind == .postgres else { return try fileContents().keys.filter { $0.contains(".backup-") }.sorted() }
    return try StoreInspector(self).rows(
      "SELECT nspname FROM pg_namespace WHERE nspname LIKE '\(folder.lastPathComponent).backup-%'")
  }

  func preview(_ schema: Schema, plan: (any SchemaMigrationPlan.Type)? = nil) throws -> MigrationPreview {
    #if Postgres
      if kind == .postgres {
        return try ModelContainer.previewMigration(for: schema, migrationPlan: plan, configurations: [postgres])[0]
      }
    #endif
    return try ModelContainer.previewMigration(
      for: schema, migrationPlan: plan, configurations: [ModelConfiguration(url: url)])[0]
  }

  func metadata(_ name: String) throws -> String {
    try StoreInspector(self).rows("SELECT value FROM _roost_metadata WHERE name = '\(name)'")[0]
  }

  /// Changes the catalog's JSON as another version of Roost might.
  func editCatalog(_ edit: (String) -> String) throws {
    let json = edit(try metadata("catalog"))
    try StoreInspector(self).rows(
      """
      UPDATE _roost_metadata SET value = CASE name WHEN 'catalog' THEN \(json.literal) \
      ELSE '\(String(Names.checksum(of: json), radix: 16))' END WHERE name IN ('catalog', 'fingerprint')
      """)
  }
}
