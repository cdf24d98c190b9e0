import CSQLite
import Foundation
import SwiftData
import Testing

/// Contexts, identifiers and tokens that remember saves which the store no longer has.
@Suite(.except(on: .custom, "It has no backups.")) struct LostPastTests {
  private let store = TestStore()
  private let backup = TestStore(kind: .sqlite)
  private let context: ModelContext
  private let kept: Memo

  init() throws {
    context = try store.open(Memo.self)
    kept = try context.jot("kept")
    try context.container.backUp(to: backup.url)
  }

  private func newestToken() throws -> DefaultHistoryToken {
    let token = try #require(context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>()).last).token
    return try JSONDecoder().decode(DefaultHistoryToken.self, from: JSONEncoder().encode(token))
  }

  private func saves(after token: DefaultHistoryToken, in context: ModelContext) throws -> Int {
    try context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>(predicate: #Predicate { $0.token > token }))
      .count
  }

  private func memo(_ identifier: PersistentIdentifier, in context: ModelContext) throws -> [String] {
    try context.all(Memo.self, #Predicate { $0.persistentModelID == identifier }).map(\.text)
  }

  /// Takes the store back to its first save, in a way that leaves no trace.
  private func rewind() throws {
    let inspector = try StoreInspector(store)
    try inspector.rows("DELETE FROM \"Memo\" WHERE _key > 1")
    try inspector.rows("DELETE FROM _roost_history WHERE number > 1")
    try inspector.rows("UPDATE _roost_counters SET next = 2")
  }

  @Test func aRestoreTakesEveryContextBack() throws {
    let (early, other) = (try newestToken(), try store.open(Memo.self))
    kept.text = "edited"
    let lost = try context.jot("lost")
    let (identifier, late) = (lost.persistentModelID, try newestToken())
    let seen = try other.all(Memo.self)
    lost.text = "edited later"

    try context.container.restore(from: backup.url)
    try store.open(Memo.self).jot("a", "b", "c")
    try context.save()
    #expect(try [context.memos(), other.memos(), store.memos()].allSatisfy { $0 == ["kept", "a", "b", "c"] })
    #expect(kept.text == "kept" && kept.modelContext === context && seen[0].text == "kept" && lost.modelContext == nil)
    #expect(try memo(identifier, in: context) == [] && memo(kept.persistentModelID, in: other) == ["kept"])
    #expect(try saves(after: early, in: context) == 3)
    StoreInspector.expect(.historyTokenExpired) { try saves(after: late, in: context) }
  }

  @Test func aRestoreKeepsWhatPeopleHaveAddedToTheTables() throws {
    let inspector = try StoreInspector(store)
    try inspector.rows("CREATE INDEX mine ON \"Memo\" (text)")
    try context.container.restore(from: backup.url)
    // This throws if it is gone.
    try inspector.rows("DROP INDEX mine")
    #expect(try store.memos() == ["kept"])
  }

  @Test(arguments: [
    "DROP TABLE \"Memo\"", "ALTER TABLE \"MemoFolder\" RENAME COLUMN name TO other", "DROP TABLE _roost_history",
    "DELETE FROM _roost_metadata", "DROP TABLE _roost_metadata",
  ])
  func aRestoreMendsAStoreThatSQLHasBroken(mistake: String) throws {
    try StoreInspector(store).rows(mistake)
    try context.container.restore(from: backup.url)
    #expect(try store.memos() == ["kept"] && store.open(Memo.self).all(MemoFolder.self) == [])
  }

  @Test func aRestoreFromAnotherStoreAsksForANewContainer() throws {
    let other = TestStore(kind: .sqlite)
    let identifier = try other.open(Memo.self).jot("theirs").persistentModelID
    try context.container.restore(from: other.url)
    kept.text = "edited"
    StoreInspector.expect(.storeReplaced, saying: "new container", from: context.save)
    context.rollback()
    StoreInspector.expect(.storeReplaced) { try ModelContext(context.container).memos() }
    let fresh = try store.open(Memo.self)
    #expect(try memo(identifier, in: fresh) == ["theirs"] && memo(kept.persistentModelID, in: fresh) == [])
  }

  @Test(arguments: ["missing", "empty", "text", "cut", "overwritten"])
  func aBadBackupChangesNothing(fault: String) throws {
    try context.jot("later")
    var bytes = try Data(contentsOf: backup.url)
    try FileManager.default.removeItem(at: backup.url)
    switch fault {
    case "empty": bytes = Data()
    case "text": bytes = Data(repeating: 65, count: 5_000)
    case "cut": bytes.removeLast(4_096)
    default: bytes.replaceSubrange((bytes.count - 4_096)..., with: repeatElement(0xAB, count: 4_096))
    }
    if fault != "missing" { try bytes.write(to: backup.url) }
    let error = #expect(throws: SwiftDataError.self) { try context.container.restore(from: backup.url) }
    #expect(error?.description.contains(backup.url.path) == true)
    #expect(try store.memos() == ["kept", "later"])
  }

  /// With none, the head is behind the context's. With one it has the same number, and with more it is ahead.
  @Test(arguments: [0, 1, 3]) func anEditDoesNotLandOnTheRowThatTookItsKey(laterSaves: Int) throws {
    let lost = try context.jot("lost")
    let token = try newestToken()
    try rewind()
    let other = try store.open(Memo.self)
    for _ in 0..<laterSaves { try other.jot("new") }
    let expected = try store.memos()

    lost.text = "edited"
    for _ in 0..<2 { StoreInspector.expect(.storeReplaced, saying: "Roll back", from: context.save) }
    context.rollback()
    #expect(try store.memos() == expected && context.memos() == expected)
    StoreInspector.expect(.historyTokenExpired) { try saves(after: token, in: context) }
    try context.jot("again")
    #expect(try store.memos() == expected + ["again"])
  }

  @Test func aFetchDoesNotGiveAnInstanceForTheRowThatTookItsKey() throws {
    try context.jot("lost")
    try rewind()
    try store.open(Memo.self).jot("new")
    StoreInspector.expect(.storeReplaced, from: context.memos)
    #expect(try context.memos() == ["kept", "new"])
  }

  @Test func anObserverGoesOnFromWhereTheStoreNowIs() async throws {
    try context.jot("lost", "lost", "lost")
    let observer = try HistoryObserver(modelContainer: context.container)
    try rewind()
    try store.open(Memo.self).jot("new")
    for _ in 0..<3_000 where observer.eventCounter == 0 { try await Task.sleep(for: .milliseconds(10)) }
    #expect(observer.eventCounter > 0)
  }

  @Test func aBackupThatIsOpenedHandsOutOtherKeysAndTokens() throws {
    let identifier = try context.jot("lost").persistentModelID
    let token = try newestToken()
    let copy = try backup.open(Memo.self)
    try copy.jot("a", "b")
    #expect(try memo(identifier, in: copy) == [] && memo(kept.persistentModelID, in: copy) == ["kept"])
    StoreInspector.expect(.historyTokenExpired) { try saves(after: token, in: copy) }
  }

  @Test(.only(on: .sqlite), arguments: [false, true])
  func aCopyThatIsPutBackByHandDoesNotReuseKeys(isOverwritten: Bool) throws {
    let store = TestStore()
    let copy = store.file(".copy")
    try store.open(Memo.self).jot("kept")
    if isOverwritten {
      try store.container(Memo.self).backUp(to: copy)
    } else {
      try FileManager.default.copyItem(at: store.url, to: copy)
    }
    var identifiers: [PersistentIdentifier] = []
    for _ in 0..<3 {
      identifiers.append(try store.open(Memo.self).jot("lost").persistentModelID)
      if !isOverwritten { try FileManager.default.removeItem(at: store.url) }
      try Data(contentsOf: copy).write(to: store.url)
    }
    #expect(Set(identifiers).count == 3)
  }

  @Test(.only(on: .sqlite), .enabled(if: TestStore.hasExtendedAttributes))
  func aPlainCopyThatIsWrittenOverItsOwnFileDoesNotReuseKeys() throws {
    let store = TestStore()
    try store.open(Memo.self).jot("kept")
    let bytes = try Data(contentsOf: store.url)
    var identifiers: [PersistentIdentifier] = []
    for _ in 0..<3 {
      identifiers.append(try store.open(Memo.self).jot("lost").persistentModelID)
      try bytes.write(to: store.url)
    }
    #expect(try Set(identifiers).count == 3 && store.memos() == ["kept"])
  }

  @Test(.only(on: .postgres)) func tablesThatADumpHasMadeAnewDoNotReuseKeys() throws {
    let identifier = try context.jot("lost").persistentModelID
    try rewind()
    let inspector = try StoreInspector(store)
    try inspector.rows("TRUNCATE _roost_counters")
    try inspector.rows("INSERT INTO _roost_counters SELECT generate_series(0, 2), 2")
    let other = try store.open(Memo.self)
    try other.jot("new")
    #expect(try memo(identifier, in: other) == [])
  }

  @Test func aTokenOfAnotherStoreHasExpired() throws {
    let token = try newestToken()
    let other = try TestStore().open(Memo.self)
    try other.jot("a", "b")
    StoreInspector.expect(.historyTokenExpired, saying: "another store") { try saves(after: token, in: other) }
  }

  @Test func aTokenThatHasOnlyItsNumberStillWorks() throws {
    let token = try newestToken()
    let plain = try JSONDecoder().decode(
      DefaultHistoryToken.self, from: Data(#"{"storeTokens":{"\#(token.storeIdentifier)":1}}"#.utf8))
    try context.jot("a", "b")
    #expect(try plain == token && saves(after: plain, in: context) == 2)
  }

  @Test func aContainerGivesTheRemedyForABackupFromBeforeItsMigration() throws {
    let (store, backup) = (TestStore(), TestStore(kind: .sqlite).url)
    try store.container(Schema([Memo.self])).backUp(to: backup)
    let schema = Schema([Memo.self, Press.Folder.self], version: Schema.Version(3, 0, 0))
    let container = try store.container(schema)
    try container.restore(from: backup)
    StoreInspector.expect(.storeSchemaChanged, saying: "which migrates the store") {
      try ModelContext(container).all(Press.Folder.self)
    }
    #expect(try ModelContext(store.container(schema)).all(Press.Folder.self) == [])
  }

  @Test func aTokenOfOneStoreHidesNothingLaterInAnother() throws {
    let (first, second) = (TestStore(kind: .sqlite), TestStore(kind: .sqlite))
    let both = try ModelContainer(
      for: Memo.self, RoughWriter.Step.self,
      configurations: ModelConfiguration("memos", url: first.url),
      ModelConfiguration("steps", schema: Schema([RoughWriter.Step.self]), url: second.url)
    ).quietContext()
    try both.jot("a", "b", "c")
    let token = try #require(both.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>()).last).token
    both.insert(RoughWriter.Step(writer: 0, number: 0, load: Data()))
    try both.save()
    #expect(try saves(after: token, in: both) == 1)
  }
}

extension TestStore {
  fileprivate static var hasExtendedAttributes: Bool {
    setxattr(TestStore().folder.deletingLastPathComponent().path, "user.probe", "", 0, 0) == 0
  }
}
