import CSQLite
import Foundation
import RoostSQLite
import RoostStore
import Testing

@Suite struct OpeningTests {
  private let folder: TemporaryFolder

  init() throws {
    folder = try TemporaryFolder()
  }

  @Test func aPathIsNeverAURI() throws {
    let name = "file:a b%41?mode=ro#x"
    try connect(to: "\(folder.path)/\(name)").createItems()
    #expect(try Array(folder.files().keys) == [name])
  }

  @Test func openingAStoreWritesNothing() throws {
    try connect(to: folder.store).createItems(10)
    let before = try folder.files()
    #expect(try connect(to: folder.store).itemCount() == 10)
    #expect(try folder.files() == before)
  }

  @Test(
    arguments: [
      "CREATE TABLE t (x)", "PRAGMA application_id = 7", "PRAGMA journal_mode = WAL; CREATE TABLE t (x)",
    ], [true, false])
  func anotherProgramsDatabaseIsRefusedUntouched(sql: String, leavesLog: Bool) throws {
    var database: OpaquePointer?
    try #require(sqlite3_open(folder.store, &database) == SQLITE_OK)
    try #require(roost_set_option(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, leavesLog ? 1 : 0) == SQLITE_OK)
    try #require(sqlite3_exec(database, sql, nil, nil, nil) == SQLITE_OK)
    sqlite3_close(database)
    let before = try folder.files().filter { !$0.key.hasSuffix("-shm") }
    let error = try #require(failure { try connect(to: folder.store) })
    #expect(error.kind == .notAStore && error.cause.contains("another program's database"))
    #expect(try folder.files().filter { !$0.key.hasSuffix("-shm") } == before)
  }

  @Test(arguments: [1, 50, 4_096]) func aFileThatIsNoDatabaseIsRefusedUntouched(length: Int) throws {
    let content = Data(repeating: 65, count: length)
    try content.write(to: URL(filePath: folder.store))
    let error = try #require(failure { try connect(to: folder.store) })
    #expect(error.kind == .notAStore && error.cause.contains(folder.store))
    #expect(try folder.files() == ["test.store": content])
  }

  @Test(arguments: [1, 4_096, 50_000]) func aTruncatedStoreIsRefusedUntouched(missing: Int) throws {
    try connect(to: folder.store).createItems(100)
    let content = try Data(contentsOf: URL(filePath: folder.store)).dropLast(missing)
    try content.write(to: URL(filePath: folder.store))
    #expect(failure { try connect(to: folder.store) }?.kind == .damaged)
    #expect(try folder.files() == ["test.store": content])
  }

  @Test func aPathThatCannotBeAFileIsRefused() throws {
    try Data().write(to: URL(filePath: folder.store))
    for path in ["", folder.path, "\(folder.store)/below", "\(folder.path)/a\0b"] {
      #expect(failure { try connect(to: path) }?.kind == .cannotOpen)
    }
  }

  @Test func aReadOnlyDriverNeitherCreatesNorWrites() throws {
    #expect(failure { try connect(to: "\(folder.path)/a/b", isReadOnly: true) }?.kind == .cannotOpen)
    #expect(try folder.files().isEmpty)
    let writer = try connect(to: folder.store)
    try writer.createItems(1)
    let reader = try connect(to: folder.store, isReadOnly: true)
    #expect(failure { try reader.beginWriting() }?.kind == .readOnly)
    #expect(failure { try reader.addItems(1) }?.kind == .readOnly)
    try writer.addItems(1)
    #expect(try reader.itemCount() == 2)
  }

  @Test func aStoreInAReadOnlyFolderCanOnlyBeRead() async throws {
    let path = "\(folder.path)/50% of a?.store"
    try connect(to: path).createItems(3)
    chmod(path, 0o666)
    chmod(folder.path, 0o555)
    await #expect(processExitsWith: .success) { [path = path as String] in
      // Permissions do not bind the superuser.
      if getuid() == 0 { try #require(setuid(65_534) == 0) }
      let driver = try SQLiteDriver(path: path, isReadOnly: true, lockTimeout: .zero)
      for _ in 0..<2 { #expect(try driver.connect().itemCount() == 3) }
      for refused in [path, path + ".new", path + ".folder/new"] {
        #expect(failure { try connect(to: refused) }?.kind == .readOnly)
      }
    }
  }

  @Test func aStoreThatHasBeenMovedTakesNoMoreSaves() throws {
    let connection = try Medium.file.driver(in: folder).connect()
    try connection.createItems()
    rename(folder.store, folder.store + ".old")
    #expect(failure { try connection.beginWriting() }?.cause.contains("moved or deleted") == true)
  }

  @Test func aDeletedStoreDoesNotComeBackEmpty() throws {
    let driver = try Medium.file.driver(in: folder)
    try driver.connect().createItems()
    unlink(folder.store)
    #expect(failure { try driver.connect() }?.cause.contains("moved or deleted") == true)
    #expect(access(folder.store, F_OK) != 0)
  }
}
