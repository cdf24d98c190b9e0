import Foundation
import RoostSQLite
import RoostStore

#if Postgres
  import RoostPostgres
#endif

/// An empty database of the kind under test. Each opening knows nothing of the earlier ones.
struct ScratchDatabase {
  /// Gives "table.column" for each column.
  static let columnQuery =
    TestStore.kind == .postgres
    ? """
    SELECT relname || '.' || attname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid \
    WHERE relnamespace = quote_ident(current_schema())::regnamespace AND relkind = 'r' AND attnum > 0 AND NOT attisdropped
    """
    : "SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'"
  /// Gives the name of each index but those of primary keys.
  static let indexQuery =
    TestStore.kind == .postgres
    ? """
    SELECT relname FROM pg_class JOIN pg_index ON indexrelid = oid \
    WHERE relnamespace = quote_ident(current_schema())::regnamespace AND NOT indisprimary
    """
    : "SELECT name FROM sqlite_schema WHERE type = 'index' AND sql NOT NULL"

  private let store = TestStore()
  private let memory: SQLiteDriver

  init() throws {
    memory = try .inMemory(lockTimeout: .zero)
  }

  func open() throws -> Database {
    #if Postgres
      if store.kind == .postgres {
        // For the tests' own SQL, which names no namespace.
        let path = URLQueryItem(name: "options", value: "-csearch_path=\"\(store.namespace)\"")
        return try PostgresConfiguration(
          url: TestStore.server.appending(queryItems: [path]), namespace: store.namespace
        )
        .settings.database()
      }
    #endif
    return Database(driver: memory, dialect: SQLiteDialect(), identity: UUID().uuidString, lockTimeout: .zero)
  }
}
