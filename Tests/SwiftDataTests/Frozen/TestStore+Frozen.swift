import Foundation

#if Postgres
  import RoostPostgres
  @testable import RoostPostgresDriver
#endif

extension TestStore {
  /// Makes it a copy of one of the stores in Frozen/Stores.
  func thaw(_ name: String) throws {
    let stores = URL(filePath: #filePath).resolvingSymlinksInPath().deletingLastPathComponent().appending(
      path: "Stores")
    #if Postgres
      if kind == .postgres {
        let link = try PostgresDriver(postgres.settings).openLink()
        let dump = try String(contentsOf: stores.appending(path: name + ".sql"), encoding: .utf8)
        let setup = ["CREATE SCHEMA \"\(namespace)\"", "SET search_path = \"\(namespace)\""]
        for statement in setup + dump.components(separatedBy: ";\n").dropLast() { try link.ask(statement) }
        return
      }
    #endif
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    try Data(contentsOf: stores.appending(path: name + ".store")).write(to: url)
  }
}
