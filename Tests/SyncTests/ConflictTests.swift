#if Sync && SyncServer
  import Foundation
  import SwiftData
  import Testing

  @testable import RoostStore
  @testable import RoostSyncEngine

  /// Two devices that have the folders "a", with the notes 1 to 3, and "b", and then edit apart.
  final class SyncedPair {
    let account: TestAccount
    let (first, second): (TestDevice, TestDevice)

    init() throws {
      (account, first, second) = (try TestAccount(), try TestDevice(), try TestDevice())
      try first.save { context in
        let folder = Notebook.Folder("a")
        context.insert(folder)
        context.insert(Notebook.Folder("b"))
        for born in 1...3 { context.insert(Notebook.Note(born, in: folder)) }
        context.insert(Notebook.Shelf(9))
      }
      try settle()
    }

    /// The first device's changes arrive first.
    func settle(sourceLocation: SourceLocation = #_sourceLocation) throws {
      for device in [first, second, first] { try device.sync(with: account) }
      let expected = try Notebook.content(of: account.context)
      for device in [first, second] {
        #expect(try Notebook.content(of: device.context) == expected, sourceLocation: sourceLocation)
        #expect(try device.container.faults() == [] && device.unsentCount == 0, sourceLocation: sourceLocation)
      }
    }

    func order(in folder: String) throws -> [Int] { try account.context.folder(folder).notes.map(\.born) }
  }

  extension ModelContext {
    func note(_ born: Int) throws -> Notebook.Note { try #require(all(Notebook.Note.self).first { $0.born == born }) }
    func folder(_ name: String) throws -> Notebook.Folder {
      try #require(all(Notebook.Folder.self).first { $0.name == name })
    }
    func shelf() throws -> Notebook.Shelf { try #require(all(Notebook.Shelf.self).first) }
  }

  @Suite struct ConflictTests {
    let pair: SyncedPair

    init() throws { pair = try SyncedPair() }

    @Test func editsMergeByPropertyAndTheLaterOneWinsWhicheverArrivesFirst() throws {
      try pair.second.save { (try $0.note(1).title, try $0.note(1).text) = (10, "kept") }
      try pair.first.save { try $0.note(1).title = 20 }
      try pair.settle()
      #expect(try (pair.second.context.note(1).title, pair.first.context.note(1).text) == (20, "kept"))
      #expect(try pair.first.losses().isEmpty)
    }

    @Test func appendsStayTogetherAndAMoveKeepsItsNeighbour() throws {
      try pair.first.save { for born in [4, 5] { $0.insert(Notebook.Note(born, in: try $0.folder("a"))) } }
      try pair.second.save { context in
        for born in [6, 7] { context.insert(Notebook.Note(born, in: try context.folder("a"))) }
        try context.folder("a").notes.move(fromOffsets: [2], toOffset: 1)
      }
      try pair.settle()
      #expect(try pair.order(in: "a") == [1, 3, 2, 4, 5, 6, 7])
    }

    @Test func anAppendDuringAnExchangeStaysAfterTheOneThatWasSent() throws {
      try pair.first.save { for born in 10..<30 { $0.insert(Notebook.Note(born, in: try $0.folder("b"))) } }
      try pair.first.sync(with: pair.account)
      try pair.second.save { $0.insert(Notebook.Note(4, in: try $0.folder("a"))) }
      let relay = Relay(account: pair.account) { _, deliver in
        try pair.second.save { $0.insert(Notebook.Note(5, in: try $0.folder("a"))) }
        return try deliver()
      }
      guard case .applied = try pair.second.exchanger.exchange(over: relay) else { throw Relay.lost }
      #expect(try pair.second.context.folder("a").notes.map(\.born) == [1, 2, 3, 4, 5])
      try pair.settle()
      #expect(try pair.order(in: "a") == [1, 2, 3, 4, 5])
    }

    @Test func modelsWithOneKeyMergeAndKeepTheirIdentifiers() throws {
      for (device, born) in [(pair.first, 4), (pair.second, 5)] {
        try device.save { $0.insert(Notebook.Note(born, in: Notebook.Folder("c", title: born))) }
      }
      let identifier = try pair.second.context.folder("c").persistentModelID
      try pair.settle()
      #expect(try pair.order(in: "c") == [4, 5])
      #expect(
        try pair.second.context.folder("c").persistentModelID == identifier && pair.first.context.folder("c").title == 5
      )
      #expect(try pair.first.losses().map { "\($0.reason) \($0.values["title"]!.json)" } == ["merged 4"])
    }

    @Test func joiningOverwritesNothingEvenIfItsFirstAnswerIsLost() throws {
      try pair.first.save { try $0.folder("a").title = 7 }
      try pair.settle()
      let late = try TestDevice()
      try late.save { $0.insert(Notebook.Folder("a")) }
      let relay = Relay(account: pair.account) { request, deliver in
        let response = try deliver()
        if request.method == "POST" { throw Relay.lost }
        return response
      }
      #expect(throws: Relay.lost) { try late.sync(with: relay) }
      try late.sync(with: pair.account)
      #expect(try late.context.folder("a").title == 7 && late.context.count(Notebook.Folder.self) == 2)
    }

    @Test(arguments: [false, true]) func whatADeletionHasNotSeenIsReportedWithItsValues(deletionComesFirst: Bool) throws
    {
      let (deleter, editor) = deletionComesFirst ? (pair.first, pair.second) : (pair.second, pair.first)
      try deleter.save { $0.delete(try $0.folder("a")) }
      try editor.save { context in
        try context.note(1).text = "edited"
        context.insert(Notebook.Note(4, in: try context.folder("a")))
      }
      try pair.settle()
      #expect(try pair.account.context.count(Notebook.Note.self) == 0)
      let losses = try editor.losses()
      #expect(losses.count == 2)
      #expect(
        losses.contains { $0.values["text"]?.json == "\"edited\"" }
          && losses.contains { $0.values["born"]?.json == "4" })
    }

    @Test func aLinkThatADeletedModelHasGainedIsAnEditOfIt() throws {
      try pair.first.save { $0.delete(try $0.note(1)) }
      try pair.second.save { try $0.note(1).kin.append($0.note(2)) }
      try pair.settle()
      let loss = try #require(pair.second.losses().first { $0.reason == .deleted })
      #expect(loss.values["kin"] != nil && loss.rest["born"]?.json == "1")
    }

    @Test func aModelThatHasMovedOutlivesItsFormerOwner() throws {
      try pair.first.save { try $0.note(2).folder = $0.folder("b") }
      try pair.second.save { $0.delete(try $0.folder("a")) }
      try pair.settle()
      #expect(try pair.order(in: "b") == [2] && pair.account.context.count(Notebook.Note.self) == 1)
    }

    @Test func aDeniedDeletionComesBackUnderItsIdentifier() throws {
      let identifier = try pair.second.context.shelf().persistentModelID
      try pair.first.save { try $0.note(1).shelf = $0.shelf() }
      try pair.second.save { $0.delete(try $0.shelf()) }
      try pair.settle()
      #expect(try pair.second.context.shelf().persistentModelID == identifier)
      #expect(try pair.second.losses().map(\.reason) == [.deletionRefused])
    }

    @Test func onlyTheLinkPastAMaximumIsWithdrawn() throws {
      try pair.first.save { try $0.note(1).shelf = $0.shelf() }
      try pair.second.save { context in
        for born in [2, 3] { try context.note(born).shelf = context.shelf() }
        try context.note(3).text = "kept"
      }
      try pair.settle()
      #expect(
        try pair.account.context.shelf().notes.map(\.born) == [1, 2] && pair.first.context.note(3).text == "kept")
      #expect(try pair.second.losses().map(\.reason) == [.ruleBroken])
    }

    @Test func aNewModelLearnsThatItsLinkWasWithdrawn() throws {
      try pair.first.save { for born in [1, 2] { try $0.note(born).shelf = $0.shelf() } }
      try pair.second.save { context in
        context.insert(Notebook.Note(4, in: try context.folder("a")))
        try context.note(4).shelf = context.shelf()
      }
      try pair.settle()
      #expect(try pair.second.context.note(4).shelf == nil)
    }

    @Test func aLongChainOfRenamesIsWithdrawnAtOnce() throws {
      try pair.first.save { for number in 0..<200 { $0.insert(Notebook.Tag("\(number)", title: number)) } }
      try pair.settle()
      try pair.first.save { $0.insert(Notebook.Tag("200", title: 200)) }
      try pair.second.save { for tag in try $0.all(Notebook.Tag.self) { tag.name = "\(tag.title + 1)" } }
      try pair.settle()
      #expect(try pair.second.context.all(Notebook.Tag.self).allSatisfy { $0.name == "\($0.title)" })
      #expect(try pair.second.losses().map(\.reason) == Array(repeating: .notUnique, count: 200))
    }

    @Test func aDeletionThatIsUndoneBeforeItHasSyncedUndoesNothingElse() throws {
      try pair.second.save { context in
        try context.note(1).text = "theirs"
        try context.folder("a").title = 7
        context.insert(Notebook.Note(4, in: try context.folder("a")))
      }
      try pair.second.sync(with: pair.account)
      try pair.first.save { try $0.note(2).text = "before" }
      let undo = UndoManager()
      undo.groupsByEvent = false
      pair.first.context.undoManager = undo
      undo.beginUndoGrouping()
      try pair.first.save { $0.delete(try $0.folder("a")) }
      undo.endUndoGrouping()
      undo.undo()
      pair.first.context.undoManager = nil
      try pair.first.save { context in
        try context.note(3).text = "with the undo"
        try context.note(3).folder = context.folder("b")
      }
      try pair.settle()
      let context = pair.account.context
      #expect(try (1...4).map { try context.note($0).text } == ["theirs", "before", "with the undo", ""])
      #expect(try pair.order(in: "a") == [1, 2, 4] && pair.order(in: "b") == [3] && context.folder("a").title == 7)
    }

    @Test func aMoveThatComesAfterItsDeletionIsReportedWithTheWholeModel() throws {
      try pair.first.save { $0.delete(try $0.folder("a")) }
      try pair.second.save { try $0.note(2).folder = $0.folder("b") }
      try pair.settle()
      let loss = try #require(pair.second.losses().first)
      #expect(Array(loss.values.keys) == ["folder"] && loss.rest["born"]?.json == "2")
      #expect(try loss.id == pair.account.losses().first?.id)
    }

    @Test(arguments: [[3, 2, 1], [4, 1, 2, 3], [2, 4, 3, 1], [1, 3, 2, 4], [2, 3, 1]])
    func aRestoredServerGetsTheOrderBack(order: [Int]) throws {
      let backup = pair.first.place.folder.appending(path: "backup")
      try pair.account.container.backUp(to: backup)
      try pair.first.save { context in
        let folder = try context.folder("a")
        folder.notes = try order.map { $0 == 4 ? Notebook.Note(4, in: folder) : try context.note($0) }
      }
      try pair.settle()
      try pair.account.container.restore(from: backup)
      try pair.settle()
      #expect(try pair.order(in: "a") == order)
    }

    @Test func aDeviceThatCannotSendTakesTheDeletionOfWhatItHasEdited() throws {
      try pair.first.save { context in
        context.delete(try context.note(1))
        context.insert(Notebook.Tag("news"))
      }
      try pair.first.sync(with: pair.account)
      try pair.second.save { try $0.note(1).text = "unsent" }
      pair.account.isReadOnly = true
      pair.second.exchanger.forgetServer()
      try pair.second.sync(with: pair.account)
      #expect(try Notebook.content(of: pair.second.context) == Notebook.content(of: pair.account.context))
      #expect(try pair.second.losses().map { $0.values.mapValues(\.json) } == [["text": "\"unsent\""]])
    }

    @Test func oneDetachingSufficesWhenTheServerHasLostItsStore() throws {
      let empty = try TestAccount()
      try pair.first.device.detach()
      try pair.first.sync(with: empty)
      #expect(try Notebook.content(of: empty.context) == Notebook.content(of: pair.account.context))
    }

    @Test func aDeletionThatIsUndoneAfterItHasSyncedComesBackEverywhere() throws {
      let undo = UndoManager()
      undo.groupsByEvent = false
      pair.first.context.undoManager = undo
      undo.beginUndoGrouping()
      try pair.first.save { $0.delete(try $0.note(2)) }
      undo.endUndoGrouping()
      try pair.settle()
      try pair.first.save { _ in undo.undo() }
      try pair.settle()
      #expect(try Set(pair.order(in: "a")) == [1, 2, 3])
    }
  }
#endif
