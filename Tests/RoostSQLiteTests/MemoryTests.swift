import CSQLite
import RoostStore
import Testing

@testable import RoostSQLite

@Suite struct MemoryTests {
  @Test func twoDatabasesShareNothing() throws {
    let (first, second) = (try connectInMemory(), try connectInMemory())
    try first.createItems(1)
    try second.createItems(2)
    #expect(try [first.itemCount(), second.itemCount()] == [1, 2])
  }

  @Test func theDatabaseGoesWithItsLastUser() throws {
    var driver: SQLiteDriver? = try SQLiteDriver.inMemory(lockTimeout: .zero)
    let name = try #require(driver?.source.vfs)
    try driver?.connect().createItems(5)
    var connection = try driver?.connect()
    driver = nil
    #expect(try connection?.itemCount() == 5)
    #expect(sqlite3_vfs_find(name) != nil)
    connection = nil
    #expect(sqlite3_vfs_find(name) == nil)
  }

  @Test func theDatabaseSpillsShrinksAndGrowsAgain() throws {
    let connection = try connectInMemory()
    try connection.createItems(6_000)
    #expect(try connection.column("SELECT body FROM item ORDER BY body", as: .data).count == 6_000)
    try connection.execute("DELETE FROM item WHERE id > 10")
    try connection.execute("VACUUM")
    #expect(try connection.column("PRAGMA wal_checkpoint(TRUNCATE)") == [.integer(0)])
    try connection.addItems(90)
    #expect(try connection.itemCount() == 100)
    #expect(try connection.isIntact())
  }

  @Test func aWaitingWriterKeepsNewReadersOut() {
    var locks = FileLocks()
    var (writer, reader, latecomer) = (SQLITE_LOCK_NONE, SQLITE_LOCK_NONE, SQLITE_LOCK_NONE)
    let granted = [
      locks.raise(&writer, to: SQLITE_LOCK_SHARED), locks.raise(&writer, to: SQLITE_LOCK_RESERVED),
      locks.raise(&reader, to: SQLITE_LOCK_SHARED), locks.raise(&reader, to: SQLITE_LOCK_RESERVED),
      locks.raise(&writer, to: SQLITE_LOCK_EXCLUSIVE), locks.raise(&latecomer, to: SQLITE_LOCK_SHARED),
    ]
    #expect(granted == [true, true, true, false, false, false])
    locks.lower(&reader, to: SQLITE_LOCK_NONE)
    _ = locks.raise(&writer, to: SQLITE_LOCK_EXCLUSIVE)
    #expect(writer == SQLITE_LOCK_EXCLUSIVE)
  }
}
