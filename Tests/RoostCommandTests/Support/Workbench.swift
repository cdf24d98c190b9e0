import Foundation
import RoostCommand
import RoostSQLite
import RoostStore
import Testing

/// A folder to run `roost` in, within this process.
final class Workbench: Sendable {
  struct Outcome {
    let status: Int32
    let output: String
    let errors: String

    var lines: [String] { output.components(separatedBy: "\n").dropLast() }
  }

  let folder = FileManager.default.temporaryDirectory.path + "/roost-command-\(UUID().uuidString)"

  init() throws {
    try FileManager.default.createDirectory(atPath: folder + "/streams", withIntermediateDirectories: true)
  }

  deinit {
    try? FileManager.default.removeItem(atPath: folder)
  }

  func path(_ name: String) -> String { "\(folder)/\(name)" }

  var files: [String] {
    get throws { try FileManager.default.contentsOfDirectory(atPath: folder).filter { $0 != "streams" }.sorted() }
  }

  func bytes(of path: String) throws -> Data { try Data(contentsOf: URL(filePath: path)) }

  func run(_ arguments: [String], input: Data = Data()) throws -> Outcome {
    let paths = ["in", "out", "errors"].map { path("streams/\($0)") }
    try input.write(to: URL(filePath: paths[0]))
    let streams = paths.map { open($0, $0 == paths[0] ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC, 0o600) }
    defer { for stream in streams { close(stream) } }
    let status = Command.run(arguments, input: streams[0], output: streams[1], errors: streams[2])
    let texts = try paths.dropFirst().map { String(decoding: try bytes(of: $0), as: UTF8.self) }
    return Outcome(status: status, output: texts[0], errors: texts[1])
  }

  /// Runs a command that must succeed without a word on standard error.
  @discardableResult
  func roost(_ arguments: String..., input: String = "", sourceLocation: SourceLocation = #_sourceLocation) throws
    -> Outcome
  {
    try roost(arguments, input: input, sourceLocation: sourceLocation)
  }

  @discardableResult
  func roost(_ arguments: [String], input: String = "", sourceLocation: SourceLocation = #_sourceLocation) throws
    -> Outcome
  {
    let outcome = try run(arguments, input: Data(input.utf8))
    let isQuiet = outcome.status == 0 && outcome.errors.isEmpty
    try #require(isQuiet, "\(outcome.errors)\(outcome.output.prefix(2000))", sourceLocation: sourceLocation)
    return outcome
  }

  /// Runs a command that must fail with a message that has `text` in it.
  func expectFailure(
    _ arguments: String..., input: String = "", status: Int32 = 1, saying text: String,
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let outcome = try run(arguments, input: Data(input.utf8))
    #expect(outcome.status == status, sourceLocation: sourceLocation)
    #expect(outcome.errors.contains(text), sourceLocation: sourceLocation)
  }

  func database(at path: String) throws -> Database {
    let driver = try SQLiteDriver(path: path, isReadOnly: false, lockTimeout: .seconds(30))
    return Database(driver: driver, dialect: SQLiteDialect(), identity: path, lockTimeout: .seconds(30))
  }

  func execute(_ script: String, on path: String) throws {
    try database(at: path).withChannel { channel in
      for statement in script.components(separatedBy: "; ") { try channel.execute(statement) }
    }
  }

  /// All that is in an SQLite file, as SQLite itself lists it: each cell to its last bit, each column's declaration
  /// and each index. Only the order of columns is left out.
  func contents(of path: String) throws -> [String: [[Value]]] {
    try database(at: path).withChannel { channel in
      func rows(_ sql: String) throws -> [[Value]] {
        var rows: [[Value]] = []
        try channel.select(sql, as: []) { rows.append($0.map { $0.value(as: .data) }) }
        return rows
      }
      var contents = [
        "indexes": try rows("SELECT name, sql FROM sqlite_schema WHERE type = 'index' ORDER BY 1"),
        "header": try rows("PRAGMA application_id"),
      ]
      // The planner's statistics and the inside of a search index are made anew for each file.
      let tables = try rows(
        "SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name NOT GLOB 'sqlite_*'")
      for case .text(let table) in tables.joined() {
        let columns = try rows("SELECT name, type, \"notnull\", pk FROM pragma_table_info(\(table.literal)) ORDER BY 1")
        let list = columns.compactMap { if case .text(let name) = $0[0] { name.quoted } else { nil } }
          .joined(separator: ", ")
        contents["columns of \(table)"] =
          try columns + rows("SELECT \"from\", \"table\" FROM pragma_foreign_key_list(\(table.literal)) ORDER BY 1")
        // Each file has a key floor of its own.
        contents["rows of \(table)"] = try rows("SELECT \(list) FROM \(table.quoted) ORDER BY \(list)")
          .filter { table != Names.metadata || $0[0] != .text(Names.keyFloor) }
      }
      return contents
    }
  }

  func expectEqual(_ first: String, _ second: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let (mine, theirs) = (try contents(of: first), try contents(of: second))
    for part in Set(mine.keys).union(theirs.keys) {
      #expect(mine[part] == theirs[part], "\(part)", sourceLocation: sourceLocation)
    }
  }
}
