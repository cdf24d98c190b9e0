import Foundation
import RoostSQLite
import RoostStore
import Testing

@Suite struct BackupTests {
  @Test(arguments: Medium.allCases) func aBackupHoldsWhatIsCommitted(medium: Medium) throws {
    let (folder, target) = (try TemporaryFolder(), try TemporaryFolder())
    let driver = try medium.driver(in: folder, lockTimeout: .zero)
    let writer = try driver.connect()
    try writer.createItems(100)
    try writer.beginWriting()
    try writer.addItems(1)
    try driver.backUp(toPath: target.store)
    try writer.commit()
    let files = try target.files()
    #expect(Array(files.keys) == ["test.store"])
    let reader = try SQLiteDriver(path: target.store, isReadOnly: true, lockTimeout: .zero).connect()
    #expect(try reader.itemCount() == 100)
    #expect(try reader.isIntact())
    #expect(try target.files() == files)
  }

  @Test(arguments: ["", "-wal"]) func aBackupLeavesAnEarlierDatabaseAlone(suffix: String) throws {
    let target = try TemporaryFolder()
    try Data([1]).write(to: URL(filePath: target.store + suffix))
    #expect(failure { try SQLiteDriver.inMemory(lockTimeout: .zero).backUp(toPath: target.store) }?.kind == .cannotOpen)
    #expect(try target.files() == ["test.store\(suffix)": Data([1])])
  }

  @Test func aPrivateStoreHasAPrivateBackup() throws {
    let folder = try TemporaryFolder()
    let driver = try Medium.file.driver(in: folder)
    chmod(folder.store, 0o600)
    try driver.backUp(toPath: "\(folder.path)/backups/copy")
    let attributes = try FileManager.default.attributesOfItem(atPath: "\(folder.path)/backups/copy")
    #expect((attributes[.posixPermissions] as? NSNumber)?.intValue == 0o600)
  }
}
