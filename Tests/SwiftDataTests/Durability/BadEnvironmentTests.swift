import Foundation
import SwiftData
import Testing

@Suite(.only(on: .sqlite)) struct BadEnvironmentTests {
  typealias Ledger = DurableLedger

  struct Nest: Codable {
    var inner: [Nest] = []

    init(depth: Int) {
      if depth > 1 { inner = [Nest(depth: depth - 1)] }
    }
  }

  @Model final class Parcel {
    var bytes = Data()
    var nest = Nest(depth: 1)

    init() {}
  }

  private func expectRefusal(
    of store: TestStore, as kind: SwiftDataError, saying words: String,
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let before = try store.fileContents()
    let error = StoreInspector.expect(kind, saying: words, sourceLocation: sourceLocation) {
      try Ledger.open(store.url)
    }
    #expect(error == .loadIssueModelContainer, sourceLocation: sourceLocation)
    #expect(try store.fileContents() == before, sourceLocation: sourceLocation)
  }

  @Test func aFileThatIsNoDatabase() throws {
    let store = try Ledger.store(saves: 0)
    try Data(repeating: 65, count: 10_000).write(to: store.url)
    try expectRefusal(of: store, as: .storeUnrecognized, saying: "not a database")
  }

  @Test func anotherProgramsDatabase() throws {
    let store = TestStore()
    try StoreInspector(store).rows("CREATE TABLE Account (name)")
    try expectRefusal(of: store, as: .storeUnrecognized, saying: "another program's database")
  }

  @Test(arguments: [1, 4_096, 30_000]) func aTruncatedStore(missing: Int) throws {
    let store = try Ledger.store(saves: 3)
    try Data(contentsOf: store.url).dropLast(missing).write(to: store.url)
    try expectRefusal(of: store, as: .storeDamaged, saying: "backup")
  }

  @Test(arguments: [
    "DROP TABLE _roost_metadata", "DELETE FROM _roost_metadata WHERE name = 'catalog'",
    "UPDATE _roost_metadata SET value = '{' WHERE name = 'catalog'",
    "UPDATE _roost_metadata SET value = replace(value, 'total', 'tutal') WHERE name = 'catalog'",
  ])
  func aDamagedCatalog(damage: String) throws {
    let store = try Ledger.store(saves: 1)
    try StoreInspector(store).rows(damage)
    try expectRefusal(of: store, as: .storeDamaged, saying: "backup")
  }

  @Test(arguments: ["format", "natural order"]) func aNewerFormat(part: String) throws {
    let store = try Ledger.store(saves: 1)
    try StoreInspector(store).rows("UPDATE _roost_metadata SET value = '3' WHERE name = '\(part)'")
    try expectRefusal(of: store, as: .storeUnrecognized, saying: "newer Roost")
  }

  @Test func aDamagedPageThrowsWhenItIsRead() throws {
    let store = try Ledger.store(saves: 1)
    let pages = try StoreInspector(store).rows("SELECT rootpage FROM sqlite_schema WHERE name = 'Entry'")
    let start = try (#require(Int(pages[0])) - 1) * 4_096
    var bytes = try Data(contentsOf: store.url)
    bytes.replaceSubrange(start..<(start + 4_096), with: repeatElement(0xAB, count: 4_096))
    try bytes.write(to: store.url)
    do {
      let context = try Ledger.open(store.url)
      StoreInspector.expect(.storeDamaged, saying: "backup") { try context.all(Ledger.V1.Entry.self) }
      context.insert(Ledger.V1.Entry(1))
      StoreInspector.expect(.storeDamaged) { try context.save() }
      #expect(try context.count(Ledger.V1.Account.self) == 2)
    }
    StoreInspector.expect(.storeDamaged) { try Ledger.open(store.url, as: Ledger.V2.self) }
    #expect(try store.fileContents() == ["test.store": bytes])
  }

  @Test func aReadOnlyFolder() async throws {
    let store = try Ledger.store(saves: 2)
    let before = try store.fileContents()
    chmod(store.url.path, 0o666)
    chmod(store.folder.path, 0o555)
    defer { chmod(store.folder.path, 0o755) }
    await #expect(processExitsWith: .success) { [url = store.url as URL] in
      // Permissions do not bind the superuser.
      if getuid() == 0 { try #require(setuid(65_534) == 0) }
      for refused in [url, url.appendingPathExtension("new")] {
        StoreInspector.expect(.storeReadOnly, saying: "read-only") { try DurableLedger.open(refused) }
      }
      let context = try ModelContainer(
        for: DurableLedger.V1.Account.self, configurations: ModelConfiguration(url: url, allowsSave: false)
      ).quietContext()
      #expect(try DurableLedger.content(of: context).lines == DurableLedger.expectedContent(saves: 2))
      try DurableLedger.prepareSave(in: context)
      StoreInspector.expect(.storeReadOnly, saying: "allowsSave") { try context.save() }
      StoreInspector.expect(.storeReadOnly) { try context.container.erase() }
    }
    #expect(try store.fileContents() == before)
  }

  @Test func aLimitOnFileSize() async throws {
    let store = try Ledger.store(saves: 2)
    await #expect(processExitsWith: .success) { [url = store.url as URL] in
      let context = try DurableLedger.open(url)
      try DurableLedger.prepareSave(in: context)
      signal(SIGXFSZ, SIG_IGN)
      var usual = rlimit()
      let resource = __rlimit_resource_t(RLIMIT_FSIZE.rawValue)
      getrlimit(resource, &usual)
      var tight = rlimit(rlim_cur: 10_000, rlim_max: usual.rlim_max)
      setrlimit(resource, &tight)
      StoreInspector.expect(.storeFull, saying: "no room") { try context.save() }
      StoreInspector.expect(.storeFull) { try context.container.backUp(to: url.appendingPathExtension("copy")) }
      setrlimit(resource, &usual)
      try context.save()
    }
    #expect(try Ledger.content(of: Ledger.open(store.url)).lines == Ledger.expectedContent(saves: 3))
    #expect(try Array(store.fileContents().keys) == ["test.store"])
  }

  @Test func aLockHeldPastTheTimeout() throws {
    let store = try Ledger.store(saves: 1)
    var configuration = ModelConfiguration(url: store.url)
    configuration.lockTimeout = .milliseconds(20)
    let holder = try StoreInspector(store)
    try holder.rows("BEGIN IMMEDIATE")
    let context = try ModelContainer(for: Ledger.V1.Account.self, configurations: configuration).quietContext()
    try Ledger.prepareSave(in: context)
    StoreInspector.expect(.storeLocked, saying: "lockTimeout") { try context.save() }
    StoreInspector.expect(.storeLocked, saying: "lockTimeout") {
      try ModelContainer(for: Ledger.V2.Account.self, migrationPlan: Ledger.Plan.self, configurations: configuration)
    }
    try holder.rows("ROLLBACK")
    try context.save()
    #expect(try Ledger.content(of: Ledger.open(store.url)).lines == Ledger.expectedContent(saves: 2))
  }

  @Test func aLockHeldByAnotherThreadPastTheTimeout() throws {
    var configuration = ModelConfiguration(isStoredInMemoryOnly: true)
    configuration.lockTimeout = .milliseconds(20)
    let container = try ModelContainer(for: Ledger.V1.Account.self, configurations: configuration)
    let outcomes = Recorder<SwiftDataError?>()
    func eraseOnAnotherThread() {
      let done = DispatchSemaphore(value: 0)
      Thread.detachNewThread {
        do { try container.erase() } catch { outcomes.append(error as? SwiftDataError) }
        done.signal()
      }
      done.wait()
    }
    try ModelContext(container).transaction { eraseOnAnotherThread() }
    eraseOnAnotherThread()
    #expect(outcomes.values == [.storeLocked])
  }

  @Test func aValueThatNoLongerDecodesIsNamed() throws {
    let store = try Ledger.store(saves: 1)
    try StoreInspector(store).rows("UPDATE Account SET total = 'secret' WHERE _key = 2")
    let context = try Ledger.open(store.url)
    let error = StoreInspector.expect(.invalidValue, saying: "Account.total", "key 2") {
      try context.all(Ledger.V1.Account.self)
    }
    #expect(error?.identifiers.count == 1 && error?.description.contains("secret") == false)
    try context.update(model: Ledger.V1.Account.self, where: #Predicate { $0.name == "b" }, .set(\.total, to: 1))
    #expect(try Ledger.content(of: context).lines == Ledger.expectedContent(saves: 1))
  }

  @Test func valuesPastTheLimitsAreRefusedByName() throws {
    let store = TestStore()
    let context = try store.open(Parcel.self)
    let parcel = Parcel()
    context.insert(parcel)
    // Pages that are never touched take no memory.
    parcel.bytes = Data(bytesNoCopy: calloc(500_000_001, 1), count: 500_000_001, deallocator: .free)
    let error = StoreInspector.expect(.valueTooLarge, saying: "Parcel.bytes", "500000000") { try context.save() }
    #expect(error?.identifiers == [parcel.persistentModelID])
    parcel.bytes = Data()
    // Each step is an object and an array.
    parcel.nest = Nest(depth: 101)
    StoreInspector.expect(.valueTooLarge, saying: "Parcel.nest", "200") { try context.save() }
    #expect(try store.open(Parcel.self).count(Parcel.self) == 0)
    parcel.nest = Nest(depth: 100)
    try context.save()
    let stored = try #require(store.open(Parcel.self).all(Parcel.self).first)
    #expect(Array(sequence(first: stored.nest) { $0.inner.first }).count == 100)
  }
}
