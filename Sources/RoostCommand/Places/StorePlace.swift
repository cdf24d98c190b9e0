import Foundation
import RoostStore

/// Where a store is, or is to be, with all that only its kind of database can do.
protocol StorePlace {
  /// For messages. It holds no password.
  var name: String { get }
  /// "SQLite" or "PostgreSQL".
  var databaseName: String { get }

  /// What it takes up. Two places that share any of these cannot be read and written at once.
  func identities() throws -> Set<String>
  /// Lends a database through which nothing is changed or created.
  func read<Result>(_ body: (Database) throws -> Result) throws -> Result
  /// Lends the database of a store that exists.
  func edit<Result>(_ body: (Database) throws -> Result) throws -> Result
  /// Lends a database to make a store in. If `fill` throws, the place is left as it was.
  func create(replacing: Bool, fill: (Database) throws -> Void) throws
  /// Gives the place the content of a backup, whether it has a sound store, a damaged one or none.
  func restore(from backup: Database, progress: ProgressHandler) throws
  /// Throws if a new store may not be put here.
  func requireRoom(replacing: Bool) throws
  /// Describes what is here if it is another program's store, in a layout that Roost can read.
  func describeForeignStore() throws -> StoreReport?

  /// The SQL for rows of a table's name and one of its columns'.
  var columnsQuery: String { get }
  /// The SQL for the names of the indexes.
  var indexesQuery: String { get }
  /// What the database's own check finds.
  func integrityProblems(on channel: Channel) throws -> [String]
  /// The bytes of the store that has these tables and, where they can be had, of each table with its indexes.
  func sizes(of tables: [String], on channel: Channel) throws -> (total: Int, tables: [String: Int])
}

extension StorePlace {
  func withSnapshot<Result>(_ body: (Snapshot) throws -> Result) throws -> Result {
    try read { try $0.withSnapshot(body) }
  }
}

extension CommandError {
  static func occupied(_ cause: String) -> CommandError {
    CommandError(cause, remedy: "Choose another place, or replace it with --force.")
  }
}

enum StorePlaces {
  static let lockTimeout: Duration = .seconds(30)

  static func place(_ operand: String, namespace: String?) throws -> any StorePlace {
    if isPostgres(operand) { return try postgres(url: operand, namespace: namespace) }
    guard namespace == nil else { throw UsageError("Only a PostgreSQL URL has a namespace.", in: nil) }
    if operand.hasPrefix("file:///"), let url = URL(string: operand) { return SQLitePlace(path: url.path) }
    // Taken for a path, a mistyped URL would show its password, or even become a folder with that in its name.
    guard !mayHoldPassword(operand), !operand.isEmpty, operand != "-" else {
      throw UsageError("A store is the path of a file, or a URL that begins with postgresql://.", in: nil)
    }
    return SQLitePlace(path: operand)
  }

  static func isPostgres(_ operand: String) -> Bool {
    operand.hasPrefix("postgresql://") || operand.hasPrefix("postgres://")
  }

  static func mayHoldPassword(_ argument: String) -> Bool {
    argument.contains("://") || argument.contains("password=") || argument.contains(#/^postgres(ql)?:/#)
  }

  private static func postgres(url: String, namespace: String?) throws -> any StorePlace {
    #if Postgres
      try PostgresPlace(url: url, namespace: namespace)
    #else
      throw CommandError(
        "This roost was built without PostgreSQL.",
        remedy: "Install libpq's headers, and build it again with: make install SWIFT_FLAGS=\"--traits Postgres\"")
    #endif
  }
}
