import Foundation
import SwiftData
import Testing

/// What programs and people do with a store's files.
@Suite(.only(on: .sqlite)) struct StoreFileTests {
  private let store = TestStore()

  private func backUp(_ context: ModelContext) throws -> URL {
    try context.container.backUp(to: store.file(".backup"))
    return store.file(".backup")
  }

  private func size(of suffix: String) -> Int {
    (try? FileManager.default.attributesOfItem(atPath: store.file(suffix).path))?[.size] as? Int ?? 0
  }

  @Test func aProgramThatCopiesItsStoreKeepsItsLaterSaves() async throws {
    let context = try store.open(Memo.self)
    try context.jot("before")
    for suffix in ["", "-wal", "-shm"] { _ = try Data(contentsOf: store.file(suffix)) }
    // SQLite alone, which would take itself for the last user and delete the log.
    await #expect(processExitsWith: .success) { [store = store as TestStore] in
      let texts = try StoreInspector(store).rows("SELECT text FROM Memo")
      #expect(texts == ["before"])
    }
    try context.jot("after")
    #expect(try store.crashImage().memos() == ["before", "after"])
  }

  @Test func theWriteLockOutlastsAReadOfTheFiles() async throws {
    let container = try store.container(Memo.self)
    let (isWriting, mayCommit) = (AsyncStream.makeStream(of: Void.self), DispatchSemaphore(value: 0))
    Thread.detachNewThread {
      try? ModelContext(container).transaction {
        isWriting.continuation.finish()
        mayCommit.wait()
      }
    }
    defer { mayCommit.signal() }
    for await _ in isWriting.stream {}
    for suffix in ["", "-wal", "-shm"] { _ = try Data(contentsOf: store.file(suffix)) }
    await #expect(processExitsWith: .success) { [store = store as TestStore] in
      let failure = #expect(throws: StoreInspector.Failure.self) { try StoreInspector(store).rows("BEGIN IMMEDIATE") }
      #expect(failure?.message == "database is locked")
    }
  }

  @Test func aWriterThatCameAfterAReaderStillCleansUp() throws {
    try store.open(Memo.self).jot("one")
    do {
      var reader: ModelContainer? = try store.container(Schema([Memo.self]), allowsSave: false)
      let writer = try store.open(Memo.self)
      withExtendedLifetime(reader) {}
      reader = nil
      try writer.jot("two")
    }
    #expect(try Array(store.fileContents().keys) == ["test.store"])
  }

  @Test(arguments: [false, true]) func theFileIsWholeAfterANormalExit(savesAtExit: Bool) async throws {
    await #expect(processExitsWith: .success) { [store = store as TestStore, savesAtExit = savesAtExit as Bool] in
      // Handlers run last to first, so this one runs after Roost's.
      if savesAtExit { atexit { try! StoreFileTests.survivor?.jot("saved") } }
      StoreFileTests.survivor = try store.open(Memo.self)
      if !savesAtExit { try StoreFileTests.survivor?.jot("saved") }
    }
    for suffix in ["-wal", "-shm"] { try FileManager.default.removeItem(at: store.file(suffix)) }
    #expect(try store.memos() == ["saved"])
  }

  nonisolated(unsafe) static var survivor: ModelContext?

  @Test(arguments: [false, true]) func aKilledProgramsLogIsNotReplayedOverABackup(isOverwritten: Bool) throws {
    let context = try store.open(Memo.self)
    try context.jot("one")
    let backup = try backUp(context)
    try context.jot("two")
    // A look inside must not make it a store like any other.
    #expect(
      try ModelContainer(for: Memo.self, configurations: ModelConfiguration(url: backup)).quietContext().memos() == [
        "one"
      ])
    let image = try store.crashImage()
    if isOverwritten {
      try Data(contentsOf: backup).write(to: image.url)
    } else {
      try #require(rename(backup.path, image.url.path) == 0)
    }
    StoreInspector.expect(.storeUnavailable, saying: "-wal") {
      try image.container(Schema([Memo.self]), allowsSave: false)
    }
    #expect(try image.memos() == ["one"])
    #expect(try Data(contentsOf: image.file("-wal.replaced")) == Data(contentsOf: store.file("-wal")))
  }

  @Test(arguments: [false, true]) func norOverAnEarlierPlainCopy(isOverwritten: Bool) throws {
    try store.open(Memo.self).jot("one")
    let copy = try Data(contentsOf: store.url)
    try store.open(Memo.self).jot("two")
    let context = try store.open(Memo.self)
    try context.jot("three")
    let image = try store.crashImage()
    try copy.write(to: image.url, options: isOverwritten ? [] : .atomic)
    StoreInspector.expect(.storeUnavailable, saying: "-wal") {
      try image.container(Schema([Memo.self]), allowsSave: false)
    }
    #expect(try image.memos() == ["one"])
    #expect(try Data(contentsOf: image.file("-wal.replaced")) == Data(contentsOf: store.file("-wal")))
  }

  @Test(arguments: [1, 3]) func norOverACopyFromJustBeforeTheProgramRan(saves: Int) throws {
    try store.open(Memo.self).jot("one")
    let copy = try Data(contentsOf: store.url)
    let context = try store.open(Memo.self)
    for _ in 0..<saves { try context.jot("later") }
    let (whole, image) = (try store.crashImage(), try store.crashImage())
    for killed in [whole, image] { try FileManager.default.copyItem(at: store.file("-shm"), to: killed.file("-shm")) }
    #expect(try whole.memos().count == 1 + saves)
    try copy.write(to: image.url)
    #expect(try image.memos() == ["one"])
  }

  @Test func aLogStillContinuesItsOwnFileAfterAnyCheckpoint() throws {
    let (context, other) = (try store.open(Memo.self), try StoreInspector(store))
    let statements = [
      "wal_checkpoint(PASSIVE)", "user_version = 7", "wal_checkpoint(RESTART)", "wal_checkpoint(TRUNCATE)",
    ]
    for (index, statement) in (statements + statements.reversed()).enumerated() {
      try context.jot("before")
      try other.rows("PRAGMA \(statement)")
      #expect(try store.crashImage().memos().count == 2 * index + 1)
      try context.jot("after")
      #expect(try store.crashImage().memos().count == 2 * index + 2)
    }
  }

  @Test(arguments: [false, true], [false, true])
  func aFileThatIsReplacedWhileOpenIsNotMixedWithTheOldOne(isPlainCopy: Bool, opensMeanwhile: Bool) throws {
    try store.open(Memo.self).jot("one")
    var expected = ["one"]
    do {
      if isPlainCopy { try FileManager.default.copyItem(at: store.url, to: store.file(".backup")) }
      let context = try store.open(Memo.self)
      if !isPlainCopy { _ = try backUp(context) }
      try context.jot("two")
      try #require(rename(store.file(".backup").path, store.url.path) == 0)
      if opensMeanwhile {
        try store.open(Memo.self).jot("new")
        expected.append("new")
      }
      StoreInspector.expect(.storeUnavailable, saying: "moved") { try context.jot("three") }
      context.rollback()
    }
    #expect(try store.memos() == expected)
    #expect(try StoreInspector(store).problems() == [])
  }

  @Test func aFileThatIsMovedWhileOpenEndsWhole() throws {
    let moved = TestStore()
    try FileManager.default.createDirectory(at: moved.folder, withIntermediateDirectories: true)
    do {
      let context = try store.open(Memo.self)
      try context.jot("one")
      try FileManager.default.moveItem(at: store.url, to: moved.url)
      try store.open(Memo.self).jot("new")
      withExtendedLifetime(context) {}
    }
    #expect(try [moved.memos(), store.memos()] == [["one"], ["new"]])
  }

  @Test func theLogOfAKilledStoreThatWasMovedAsideIsKept() throws {
    let context = try store.open(Memo.self)
    try context.jot("one")
    let image = try store.crashImage()
    try FileManager.default.moveItem(at: image.url, to: image.file(".old"))
    #expect(try image.memos() == [])
    #expect(try Data(contentsOf: image.file("-wal.replaced")) == Data(contentsOf: store.file("-wal")))
    withExtendedLifetime(context) {}
  }

  @Test func aBackupCannotTakeTheNameOfASideFile() throws {
    let container = try store.container(Memo.self)
    StoreInspector.expect(.storeUnavailable, saying: "-journal file") {
      try container.backUp(to: store.file("-journal"))
    }
  }

  @Test func savesAfterAFailedInnerTransactionSurviveAKill() throws {
    let context = try store.open(Memo.self, RoughWriter.Step.self)
    try context.transaction {
      RoughWriter.failInside(context)
      context.insert(Memo("outer"))
    }
    try context.jot("later")
    #expect(try store.crashImage().open(Memo.self, RoughWriter.Step.self).memos() == ["outer", "later"])
  }

  @Test func aLongTransactionDoesNotKeepItsPagesInMemory() throws {
    let context = try store.open(Memo.self)
    try context.transaction {
      for _ in 0..<24 { try context.jot(String(repeating: "x", count: 1 << 20)) }
      #expect(size(of: "-wal") > 15 << 20)
    }
  }

  @Test func overlappingReadersDoNotMakeTheLogGrow() throws {
    let context = try store.open(Memo.self)
    let (isDone, readers) = (Recorder<Bool>(), try (0..<2).map { _ in try StoreInspector(store) })
    let ended = DispatchSemaphore(value: 0)
    try readers[0].rows("BEGIN")
    try readers[0].rows("SELECT count(*) FROM Memo")
    nonisolated(unsafe) let shared = readers
    Thread.detachNewThread {
      // Each read begins before the other has ended.
      defer { ended.signal() }
      for turn in 1... {
        guard isDone.values.isEmpty else { return }
        _ = try? (shared[turn % 2].rows("BEGIN"), shared[turn % 2].rows("SELECT count(*) FROM Memo"))
        _ = try? shared[1 - turn % 2].rows("COMMIT")
        usleep(30_000)
      }
    }
    var longest = 0
    for _ in 0..<100 {
      try context.jot(String(repeating: "x", count: 1 << 20))
      longest = max(longest, size(of: "-wal"))
    }
    isDone.append(true)
    ended.wait()
    #expect(longest < 70 << 20)
  }

  @Test func erasingLeavesNoBytes() throws {
    let context = try store.open(Memo.self)
    context.delete(try context.jot("an earlier secret", "a secret"))
    try context.jot(String(repeating: "a long secret ", count: 10_000))
    for name in [".backup-1.0.0", ".backup-1.0.0-2", ".damaged-1798547000"] {
      try context.container.backUp(to: store.file(name))
    }
    try Data().write(to: store.file(".backup-monday"))
    try context.container.erase()
    let files = try store.fileContents()
    #expect(files.keys.sorted() == ["test.store", "test.store-shm", "test.store-wal", "test.store.backup-monday"])
    #expect(files.filter { $0.value.range(of: Data("secret".utf8)) != nil }.isEmpty)
    try context.jot("later")
    #expect(try store.memos() == ["later"])
  }

  @Test func erasingSaysSoIfAReaderKeepsTheBytes() throws {
    var configuration = ModelConfiguration(url: store.url)
    configuration.lockTimeout = .milliseconds(50)
    let context = try ModelContainer(for: Memo.self, configurations: configuration).quietContext()
    try context.jot("a secret")
    let reader = try StoreInspector(store)
    try reader.rows("BEGIN")
    try reader.rows("SELECT * FROM Memo")
    StoreInspector.expect(.storeLocked, saying: "bytes", from: context.container.erase)
    #expect(try context.memos() == [])
    withExtendedLifetime(reader) {}
  }

  @Test func whatRoostMakesIsPrivate() async throws {
    await #expect(processExitsWith: .success) { [store = store as TestStore] in
      umask(0)
      let context = try store.open(Memo.self)
      try context.jot("one")
      try context.container.backUp(to: store.folder.appending(path: "a/b/backup"))
      let modes = try ["", "test.store", "test.store-wal", "test.store-shm", "a", "a/b", "a/b/backup"].map {
        try FileManager.default.attributesOfItem(atPath: store.folder.path + "/" + $0)[.posixPermissions] as? Int
      }
      #expect(modes == [0o700, 0o600, 0o600, 0o600, 0o700, 0o700, 0o600])
    }
  }
}
