import Foundation
import RoostAppleFiles
import RoostSQLite
import RoostStore

struct SQLitePlace: StorePlace {
  let path: String

  let databaseName: String = "SQLite"
  let indexesQuery: String = "SELECT name FROM sqlite_schema WHERE type = 'index' OR rootpage = 0"
  let columnsQuery: String = """
    SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.rootpage > 0
    """

  var name: String { path }

  func identities() -> Set<String> {
    Set(
      ([""] + StoreFile.sideFiles).compactMap { StoreFile.status(of: resolvedPath + $0) }.map {
        "\($0.st_dev) \($0.st_ino)"
      })
  }

  private var resolvedPath: String { (try? StoreFile(path: path))?.resolvedPath ?? path }

  func read<Result>(_ body: (Database) throws -> Result) throws -> Result {
    try requireFile()
    guard try AppleFile.open(path, lockTimeout: StorePlaces.lockTimeout) == nil else {
      throw CommandError(
        "\(path) is a file of Apple's SwiftData, which only inspect and diagram read.",
        remedy: "Open it once with the program's ModelContainer, which converts it.")
    }
    return try SQLiteDriver.visit(path: path, lockTimeout: StorePlaces.lockTimeout) { try body(database(on: $0)) }
  }

  func edit<Result>(_ body: (Database) throws -> Result) throws -> Result {
    try requireFile()
    return try body(database(on: SQLiteDriver(path: path, isReadOnly: false, lockTimeout: StorePlaces.lockTimeout)))
  }

  func create(replacing: Bool, fill: (Database) throws -> Void) throws {
    try SQLiteDriver.createFile(atPath: path, replacing: replacing, fill: fill)
  }

  /// Copies pages, which is quicker than copying rows, and keeps whatever else the file holds.
  func backUp(to destination: SQLitePlace, replacing: Bool) throws {
    try read { database in
      try database.withSnapshot { _ in }
      try database.backUp(toPath: destination.path, replacing: replacing)
    }
  }

  /// A file that is too damaged to write to gives way to a new one, and is kept beside it for what can be salvaged.
  func restore(from backup: Database, progress: ProgressHandler) throws {
    try requireRoom(replacing: true)
    if StoreFile.status(of: path) != nil {
      do {
        return try edit { try $0.restore(from: backup, progress: progress) }
      } catch let error as StoreError where error.kind == .damaged || error.isAboutBrokenHeader {
        // Last, so that an attempt which fails leaves no copy.
        return try create(replacing: true) {
          try $0.restore(from: backup, progress: progress)
          try keepDamagedFiles()
        }
      }
    }
    try create(replacing: true) { try $0.restore(from: backup, progress: progress) }
  }

  private func keepDamagedFiles() throws {
    let kept: String = resolvedPath + SQLiteDriver.damagedInfix + String(Int(Date().timeIntervalSince1970))
    for suffix in ["", "-wal"] where StoreFile.status(of: resolvedPath + suffix) != nil {
      try FileManager.default.copyItem(atPath: resolvedPath + suffix, toPath: kept + suffix)
    }
  }

  func requireRoom(replacing: Bool) throws {
    let status: stat? = StoreFile.status(of: path)
    guard !path.hasSuffix("/"), status.map({ $0.st_mode & S_IFMT }) != S_IFDIR else {
      throw CommandError("\(path) is a folder.", remedy: "Give the path of the new file.")
    }
    try StoreFile(path: path).requireOwnName()
    if status != nil, !replacing { throw CommandError.occupied("\(path) already exists.") }
  }

  func describeForeignStore() throws -> StoreReport? {
    guard let file = try AppleFile.open(path, lockTimeout: StorePlaces.lockTimeout) else { return nil }
    var report = StoreReport(try file.catalog(), at: self, layout: "Apple")
    let counts: [String: Int] = try file.rowCounts()
    for (index, model) in report.models.enumerated() { report.models[index].rows = counts[model.name] ?? 0 }
    report.identifier = file.identifier?.uuidString
    report.coreDataVersion = file.frameworkVersion
    report.bytes = ["", "-wal"].reduce(0) { $0 + (StoreFile.status(of: file.path + $1)?.st_size ?? 0) }
    return report
  }

  func integrityProblems(on channel: Channel) throws -> [String] {
    var problems: [String] = []
    try channel.select("PRAGMA integrity_check", as: [.text]) { row in
      problems += (row[0].text ?? "").split(separator: "\n").filter { $0 != "ok" && !$0.hasPrefix("***") }.map(
        String.init)
    }
    return problems
  }

  func sizes(of _: [String], on channel: Channel) throws -> (total: Int, tables: [String: Int]) {
    let total: Int64? = try channel.integers("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
      .first
    var tables: [String: Int] = [:]
    // Not every build of SQLite has dbstat.
    try? channel.select(
      "SELECT tbl_name, sum(pgsize) FROM dbstat('main', 1) JOIN sqlite_schema USING (name) GROUP BY 1",
      as: [.text, .integer]
    ) { tables[$0[0].text ?? ""] = $0[1].integer.map(Int.init) }
    return (Int(total ?? 0), tables)
  }

  private func database(on driver: SQLiteDriver) -> Database {
    Database(
      driver: driver, dialect: SQLiteDialect(), identity: resolvedPath,
      lockTimeout: StorePlaces.lockTimeout)
  }

  private func requireFile() throws {
    guard access(path, F_OK) != 0, errno == ENOENT else { return }
    throw CommandError("There is no store at \(path).", remedy: "Check the path.")
  }
}
