#if Sync && SyncServer
  import Foundation
  import SwiftData
  import Testing

  @testable import RoostCommand
  @testable import RoostStore
  @testable import RoostSyncEngine

  @Suite struct LedgerTests {
    let pair: SyncedPair

    init() throws { pair = try SyncedPair() }

    @Test func historyIsKeptUntilSyncHasReadIt() throws {
      pair.first.container.historyRetention = .zero
      try pair.first.save { try $0.note(1).text = "one" }
      try pair.first.save { try $0.note(2).text = "two" }
      try pair.first.context.deleteHistory(HistoryDescriptor<DefaultHistoryTransaction>())
      try pair.settle()
      #expect(try [1, 2].map { try pair.second.context.note($0).text } == ["one", "two"])
      try pair.first.context.deleteHistory(HistoryDescriptor<DefaultHistoryTransaction>())
      #expect(try pair.first.context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>()).isEmpty)
    }

    @Test func anAnswerIsOneRecordOfHistory() throws {
      let history = try pair.second.context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>())
      #expect(history.map(\.author) == ["roost.sync"] && history[0].changes.count == 6)
    }

    @Test func copiesOfAStoreWithoutHistoryShareTheirModels() throws {
      let (place, copy) = (TestStore(kind: .sqlite), TestStore(kind: .sqlite))
      let context = try place.container(Notebook.schema).quietContext()
      context.insert(Notebook.Note(4, in: Notebook.Folder("c")))
      try context.note(4).tags = [Notebook.Tag("t")]
      try context.save()
      try context.deleteHistory(HistoryDescriptor<DefaultHistoryTransaction>())
      try context.container.backUp(to: copy.url)
      for store in [place, copy] { try TestDevice(at: store).sync(with: pair.account) }
      #expect(try pair.order(in: "c") == [4] && pair.account.context.note(4).tags.map(\.name) == ["t"])
    }

    @Test func erasingADeviceDeletesNothingElsewhere() throws {
      try pair.first.container.erase()
      try pair.settle()
      #expect(try pair.order(in: "a") == [1, 2, 3])
    }

    @Test func anotherAccountGetsNothingUntilTheStoreIsDetached() throws {
      let other = try TestAccount()
      try pair.first.save { try $0.note(1).text = "secret" }
      pair.first.exchanger.forgetServer()
      #expect(#expect(throws: SyncError.self) { try pair.first.sync(with: other) }?.code == .otherAccount)
      #expect(other.requests.allSatisfy { $0.body.isEmpty })
      for account in [other, pair.account] {
        try pair.first.device.detach()
        pair.first.exchanger.forgetServer()
        try pair.first.sync(with: account)
        #expect(try account.context.folder("a").notes.map(\.text) == ["secret", "", ""])
      }
    }

    @Test func anExchangeCostsByWhatHasChanged() throws {
      func cost(_ title: Int) throws -> (statements: Int, bytes: Int) {
        try pair.first.save { try $0.note(1).title = title }
        pair.account.forgetRequests()
        let statements = try pair.account.container.statements {
          for device in [pair.first, pair.second] { try device.sync(with: pair.account) }
        }
        return (statements.count, pair.account.answeredBytes)
      }
      let small = try cost(10)
      try pair.first.save { context in
        let folder = try context.folder("b")
        for born in 10..<1_500 { context.insert(Notebook.Note(born, in: folder)) }
      }
      try pair.settle()
      let large = try cost(11)
      #expect(large.statements <= small.statements + 2 && large.bytes < small.bytes + 40)
    }

    @Test func anIdleExchangeWritesNothing() throws {
      let heads = try [pair.first.device.store, pair.account.store.store].map { try $0.head() }
      try pair.first.sync(with: pair.account)
      #expect(try [pair.first.device.store, pair.account.store.store].map { try $0.head() } == heads)
    }

    @Test func aLargeValueTravelsOnceAndGoesOnAfterALostPart() throws {
      var random = SeededRandom(seed: 1)
      let picture = (0..<150_000).map { _ in random.next() }.withUnsafeBytes { Data($0) }
      try pair.first.save { context in
        let sketch = Notebook.Sketch(4, in: try context.folder("a"))
        sketch.picture = picture
        context.insert(sketch)
      }
      let relay = Relay(account: pair.account) { request, deliver in
        if request.method == "PUT", request.query["from"] != "0" { throw Relay.lost }
        return try deliver()
      }
      #expect(throws: Relay.lost) { try pair.first.sync(with: relay) }
      try pair.settle()
      #expect(try (pair.second.context.note(4) as? Notebook.Sketch)?.picture == picture)
      #expect(pair.account.requests.count { $0.method == "GET" && $0.path.contains("blobs") } == 1)
      pair.account.forgetRequests()
      try pair.second.save { try $0.note(4).title = 5 }
      try pair.settle()
      #expect(pair.account.requests.allSatisfy { $0.path == "/v1/sync" })
      #expect(try pair.account.store.store.database.withSnapshot { try $0.rowCount(of: SyncTables.uploads.name) } == 0)
    }

    @Test func aFullAccountRefusesGrowthAndStillDeletes() throws {
      var limits = SyncLimits()
      limits.accountBytes = 1
      let full = try TestAccount(at: pair.account.place, limits: limits)
      try pair.first.save { $0.insert(Notebook.Tag("t")) }
      try pair.second.save { $0.delete(try $0.note(1)) }
      try pair.second.sync(with: full)
      #expect(#expect(throws: SyncError.self) { try pair.first.sync(with: full) }?.code == .accountFull)
      #expect(try full.context.count(Notebook.Tag.self) == 0 && pair.first.context.count(Notebook.Note.self) == 2)
      #expect(try pair.first.unsentCount == 1)
    }

    @Test func aPushOfMoreThanOnePartArrivesWhole() throws {
      try pair.first.save { context in
        let folder = try context.folder("a")
        for number in 100..<160 {
          let note = Notebook.Note(number, in: folder)
          note.text = String(repeating: "\(number) ", count: 10_000)
        }
      }
      pair.account.forgetRequests()
      try pair.first.sync(with: pair.account)
      #expect(pair.account.requests.count { $0.method == "PUT" } == 3)
      try pair.second.sync(with: pair.account)
      #expect(try Notebook.content(of: pair.second.context) == Notebook.content(of: pair.first.context))
      #expect(try pair.second.context.count(Notebook.Note.self) == 63)
    }

    @Test(arguments: [\SyncLimits.changeCount, \.valueBytes] as [any WritableKeyPath<SyncLimits, Int> & Sendable])
    func aRequestPastALimitChangesNothingAndItsDeviceStillReceives(limit: WritableKeyPath<SyncLimits, Int> & Sendable)
      throws
    {
      var limits = SyncLimits()
      limits[keyPath: limit] = 1
      let strict = try TestAccount(at: pair.account.place, limits: limits)
      try pair.second.save { $0.insert(Notebook.Tag("received")) }
      try pair.second.sync(with: pair.account)
      try pair.first.save { context in
        try context.note(1).text = String(repeating: "a", count: 70_000)
        context.insert(Notebook.Shelf(9))
      }
      let content = try Notebook.content(of: strict.context)
      #expect(#expect(throws: SyncError.self) { try pair.first.sync(with: strict) }?.code == .tooLarge)
      #expect(try Notebook.content(of: strict.context) == content)
      #expect(try pair.first.context.count(Notebook.Tag.self) == 1 && pair.first.unsentCount == 2)
    }

    @Test func anExportKeepsTheLedger() throws {
      try pair.first.save { try $0.note(1).text = "unsent" }
      let (copy, file) = (TestStore(kind: .sqlite), pair.first.place.folder.appending(path: "export"))
      try Data(runRoost("export", pair.first.place.url.path).utf8).write(to: file)
      _ = try runRoost("import", copy.url.path, file.path)
      _ = try runRoost("check", copy.url.path)
      #expect(try runRoost("inspect", copy.url.path).contains("0 changes and 1 later save unsent"))
      try TestDevice(at: copy).sync(with: pair.account)
      #expect(try pair.account.context.folder("a").notes.map(\.text) == ["unsent", "", ""])
      _ = try runRoost("detach", copy.url.path, "--drop")
      #expect(try !runRoost("inspect", copy.url.path).contains("_roost_sync"))
    }
  }

  /// What the command prints. It must succeed.
  func runRoost(_ arguments: String..., sourceLocation: SourceLocation = #_sourceLocation) throws -> String {
    let file = FileManager.default.temporaryDirectory.appending(path: "roost-output-\(UUID())")
    try Data().write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }
    let handle = try FileHandle(forWritingTo: file)
    let status = Command.run(arguments, output: handle.fileDescriptor, errors: handle.fileDescriptor)
    try handle.close()
    let text = try String(contentsOf: file, encoding: .utf8)
    try #require(status == 0, "\(text)", sourceLocation: sourceLocation)
    return text
  }
#endif
