import CSQLite
import Foundation
import RoostStore

extension Database {
  /// Copies the store to a new SQLite file, whichever kind of database it is in, while others go on using it.
  ///
  /// - Parameter replacing: Whether the copy may take the place of a file that no program has open.
  package func backUp(toPath path: String, replacing: Bool = false) throws {
    guard let sqlite = driver as? SQLiteDriver else {
      return try SQLiteDriver.createFile(atPath: path, replacing: replacing) { try copy(to: $0) }
    }
    try sqlite.backUp(toPath: path, replacing: replacing)
  }
}

extension SQLiteDriver {
  /// Copies pages. The copy appears whole or not at all, and only its owner can read it.
  package func backUp(toPath path: String, replacing: Bool = false) throws {
    try StoreFile(path: path).create(replacing: replacing, fill: copyPages)
  }

  /// Makes a store in a new file, which appears whole or not at all. `fill` must not keep the database.
  package static func createFile(atPath path: String, replacing: Bool = false, fill: (Database) throws -> Void) throws {
    try StoreFile(path: path).create(replacing: replacing) { draft in
      try fill(
        Database(
          driver: try SQLiteDriver(draft), dialect: SQLiteDialect(), identity: draft.path,
          lockTimeout: draft.lockTimeout))
    }
  }

  /// Lends the store in a file for reading, once SQLite has found nothing wrong with it. `body` must not keep it.
  package static func withBackup(atPath path: String, _ body: (Database) throws -> Void) throws {
    guard access(path, F_OK) == 0 || errno != ENOENT else {
      throw StoreError(.cannotOpen, "There is no backup at \(path).", remedy: "Check the path.")
    }
    let timeout: Duration = .seconds(30)
    try visit(path: path, lockTimeout: timeout) { driver in
      // Reading the rows would not show every kind of damage, and a restore cannot be taken back.
      guard try DatabaseHandle(driver.source, creating: false).value(of: "PRAGMA quick_check(1)") == .text("ok") else {
        throw StoreError(.damaged, "The backup at \(path) is damaged.", remedy: "Choose another backup.")
      }
      try body(Database(driver: driver, dialect: SQLiteDialect(), identity: path, lockTimeout: timeout))
    }
  }

  private func copyPages(to destination: DatabaseSource) throws {
    let reader = try DatabaseHandle(source, creating: false)
    let writer = try DatabaseHandle(destination, creating: false)
    defer { withExtendedLifetime((reader, writer)) {} }
    // Starting the read here blames the store, not the copy, if it cannot be read.
    try reader.execute("BEGIN; PRAGMA schema_version")
    // A failed draft is thrown away, so it needs no journal.
    try writer.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    guard let backup = sqlite3_backup_init(writer.pointer, "main", reader.pointer, "main") else {
      throw writer.failure(sqlite3_extended_errcode(writer.pointer))
    }
    // In one step, since every commit between two steps would restart the copy. A reader blocks no writer.
    let code: Int32 = sqlite3_backup_step(backup, -1)
    try writer.check(sqlite3_backup_finish(backup))
    guard code == SQLITE_DONE else { throw writer.failure(code) }
    // Or the copy would seem never to have moved, once it was written over the store's own file.
    if try writer.value(of: "SELECT 1 FROM sqlite_schema WHERE name = \(Names.metadata.literal)") != nil {
      try writer.execute("DELETE FROM \(Names.metadata.quoted) WHERE name = \(Names.keyFloor.literal)")
    }
  }
}
