import CSQLite
import Foundation
import SwiftData
import Testing

/// Looks into a store's file with SQLite alone, as another program would, or into its namespace on a server.
final class StoreInspector {
  struct Failure: Error {
    let message: String
  }

  private var database: OpaquePointer?
  #if Postgres
    private let server: ServerInspector?
  #endif

  init(_ store: TestStore) throws {
    #if Postgres
      server = store.kind == .postgres ? try ServerInspector(store) : nil
      if server != nil { return }
    #endif
    try FileManager.default.createDirectory(at: store.folder, withIntermediateDirectories: true)
    guard sqlite3_open(store.url.path, &database) == SQLITE_OK else { throw failure }
    try rows("PRAGMA synchronous = OFF")
  }

  deinit {
    sqlite3_close(database)
  }

  /// Each row as its columns, with bars between them.
  @discardableResult func rows(_ sql: String) throws -> [String] {
    #if Postgres
      if let server { return try server.rows(sql) }
    #endif
    var statement: OpaquePointer?
    guard sqlite3_prepare_v2(database, sql, -1, &statement, nil) == SQLITE_OK else { throw failure }
    defer { sqlite3_finalize(statement) }
    var rows: [String] = []
    while true {
      let code = sqlite3_step(statement)
      if code == SQLITE_DONE { return rows }
      guard code == SQLITE_ROW else { throw failure }
      let cells = (0..<sqlite3_column_count(statement)).map { column in
        sqlite3_column_text(statement, column).map { String(cString: $0) } ?? "NULL"
      }
      rows.append(cells.joined(separator: "|"))
    }
  }

  func columns(of table: String) throws -> [String] {
    #if Postgres
      if let server { return try server.columns(of: table) }
    #endif
    return try rows("SELECT name FROM pragma_table_info('\(table)')")
  }

  /// Every definition and every row.
  func dump() throws -> [String] {
    #if Postgres
      if let server { return try server.dump() }
    #endif
    var lines = try rows("SELECT sql FROM sqlite_schema ORDER BY name")
    for table in try rows("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name") {
      lines += try rows(
        "SELECT \(columns(of: table).map { "quote(\"\($0)\")" }.joined(separator: ", ")) FROM \"\(table)\"")
    }
    // Each file has a key floor of its own.
    return lines.filter { !$0.hasPrefix("'key floor'|") }
  }

  /// What SQLite finds wrong with the pages, the indexes and the links.
  func problems() throws -> [String] {
    #if Postgres
      if let server { return try server.problems() }
    #endif
    return try rows("PRAGMA integrity_check").filter { $0 != "ok" } + rows("PRAGMA foreign_key_check")
  }

  /// Expects an error of a kind, with some words in it.
  @discardableResult static func expect(
    _ kind: SwiftDataError, saying words: String..., sourceLocation: SourceLocation = #_sourceLocation,
    from body: () throws -> Any
  ) -> SwiftDataError? {
    guard
      let error = #expect(throws: SwiftDataError.self, sourceLocation: sourceLocation, performing: { _ = try body() })
    else { return nil }
    let isOfKind = kind ~= (error as any Error)
    #expect(isOfKind, "\(error)", sourceLocation: sourceLocation)
    for word in words { #expect(error.description.contains(word), sourceLocation: sourceLocation) }
    return error
  }

  private var failure: Failure { Failure(message: String(cString: sqlite3_errmsg(database))) }
}

extension TestStore {
  /// The content of each file in the folder, by name.
  func fileContents() throws -> [String: Data] {
    let names = try FileManager.default.contentsOfDirectory(atPath: folder.path)
    return Dictionary(uniqueKeysWithValues: try names.map { ($0, try Data(contentsOf: folder.appending(path: $0))) })
  }

  /// Something that any write to the store changes.
  func snapshot() throws -> [String: Data] {
    #if Postgres
      if kind == .postgres {
        return ["test.store": Data(try ServerInspector(self).dump().joined(separator: "\n").utf8)]
      }
    #endif
    return try fileContents()
  }

  func remove() throws {
    guard kind == .postgres else { return try FileManager.default.removeItem(at: folder) }
    try StoreInspector(self).rows("DROP SCHEMA \"\(folder.lastPathComponent)\" CASCADE")
  }

  /// The files as a crash at this moment would leave them to the next process.
  func crashImage() throws -> TestStore {
    let image = TestStore()
    try FileManager.default.createDirectory(at: image.folder, withIntermediateDirectories: true)
    for suffix in ["", "-wal", "-journal"] where FileManager.default.fileExists(atPath: url.path + suffix) {
      try FileManager.default.copyItem(atPath: url.path + suffix, toPath: image.url.path + suffix)
    }
    return image
  }
}
