import Foundation
import RoostSQLite
import RoostStore
import Testing

@Suite struct TransactionTests {
  private let folder: TemporaryFolder

  init() throws {
    folder = try TemporaryFolder()
  }

  @Test(arguments: Medium.allCases) func everyConnectionIsDurable(medium: Medium) throws {
    let driver = try medium.driver(in: folder)
    for connection in [try driver.connect(), try driver.connect()] {
      #expect(try connection.column("PRAGMA journal_mode", as: .text) == [.text("wal")])
      #expect(try connection.column("PRAGMA synchronous") == [.integer(2)])
      #expect(try connection.column("PRAGMA foreign_keys") == [.integer(0)])
    }
  }

  @Test(arguments: Medium.allCases) func aReaderKeepsItsMomentAndBlocksNobody(medium: Medium) throws {
    let driver = try medium.driver(in: folder, lockTimeout: .zero)
    let (reader, writer) = (try driver.connect(), try driver.connect())
    try writer.createItems(1)
    try writer.beginWriting()
    // More than the page cache holds, and enough to start a checkpoint.
    try writer.addItems(6_000)
    try reader.beginReading()
    #expect(try reader.itemCount() == 1)
    let version = reader.dataVersion
    try writer.commit()
    #expect(try reader.itemCount() == 1)
    #expect(reader.dataVersion == version)
    try reader.commit()
    #expect(try reader.itemCount() == 6_001)
    #expect(reader.dataVersion != version)
    #expect(try reader.isIntact())
  }

  @Test(arguments: Medium.allCases) func aSecondWriterTimesOut(medium: Medium) throws {
    let driver = try medium.driver(in: folder, lockTimeout: .milliseconds(20))
    let (first, second) = (try driver.connect(), try driver.connect())
    try first.beginWriting()
    let error = try #require(failure { try second.beginWriting() })
    #expect(error.kind == .locked && error.remedy.contains("ModelConfiguration.lockTimeout"))
    #expect(!second.isInTransaction)
    first.rollBack()
    try second.beginWriting()
    #expect(second.isInTransaction)
  }

  @Test(arguments: Medium.allCases) func threadsTakeTurns(medium: Medium) throws {
    let driver = try medium.driver(in: folder)
    try driver.connect().createItems()
    DispatchQueue.concurrentPerform(iterations: 4) { _ in
      let error = failure {
        for _ in 0..<50 {
          let connection = try driver.connect()
          try connection.beginWriting()
          try connection.execute("INSERT INTO item (id) VALUES (?1)", .integer(Int64(try connection.itemCount())))
          try connection.commit()
        }
      }
      #expect(error == nil)
    }
    #expect(try driver.connect().itemCount() == 200)
  }

  @Test func eightProcessesCreateAndFillOneStore() async throws {
    let path = "\(folder.path)/new/folder/test.store"
    let meetingPlace = folder.path
    await withTaskGroup { group in
      for _ in 0..<8 {
        group.addTask {
          await #expect(processExitsWith: .success) { [path = path as String, meetingPlace = meetingPlace as String] in
            try Data().write(to: URL(filePath: "\(meetingPlace)/\(getpid())"))
            for _ in 0..<10_000 where try FileManager.default.contentsOfDirectory(atPath: meetingPlace).count < 8 {
              usleep(1_000)
            }
            let connection = try connect(to: path)
            for _ in 0..<500 { try connection.createItems(1) }
          }
        }
      }
    }
    #expect(try connect(to: path).itemCount() == 4_000)
  }

  @Test(arguments: Medium.allCases) func nothingIsWrittenAfterATransactionVanishes(medium: Medium) throws {
    let connection = try medium.driver(in: folder).connect()
    try connection.createItems(1)
    try connection.execute("PRAGMA max_page_count = 20")
    try connection.beginWriting()
    try connection.addItems(1)
    let error = failure { try connection.execute("INSERT INTO item (body) VALUES (?1)", .blob(Data(count: 200_000))) }
    #expect(error?.kind == .diskFull)
    try #require(!connection.isInTransaction)
    #expect(failure { try connection.addItems(1) } == error)
    #expect(failure { try connection.commit() } == error)
    connection.rollBack()
    try connection.addItems(1)
    #expect(try connection.itemCount() == 2)
  }

  @Test func aCommitThatCannotGrowTheFileNamesTheSystemsReason() async throws {
    let path = folder.store
    await #expect(processExitsWith: .success) { [path = path as String] in
      let connection = try connect(to: path)
      try connection.createItems(1)
      signal(SIGXFSZ, SIG_IGN)
      var limit = rlimit(rlim_cur: 100_000, rlim_max: 100_000)
      try #require(setrlimit(__rlimit_resource_t(RLIMIT_FSIZE.rawValue), &limit) == 0)
      try connection.beginWriting()
      try connection.addItems(200)
      let error = try #require(failure { try connection.commit() })
      #expect(error.kind == .diskFull && error.cause.contains(String(cString: strerror(EFBIG))))
    }
    #expect(try connect(to: path).itemCount() == 1)
  }
}
