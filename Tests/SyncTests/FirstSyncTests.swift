#if Sync && SyncServer
  import Foundation
  import SwiftData
  import Testing

  @testable import RoostStore
  @testable import RoostSyncEngine

  /// Many models that were saved together, whose entries a ledger keeps as runs.
  @Suite(.except(on: .custom, "A custom store cannot sync.")) struct FirstSyncTests {
    private typealias Note = Notebook.Note

    let account: TestAccount
    let (first, second): (TestDevice, TestDevice)

    init() throws { (account, first, second) = (try TestAccount(), try TestDevice(), try TestDevice()) }

    private func fill(_ name: String, with numbers: Range<Int>, on device: TestDevice) throws {
      try device.save { context in
        let folder = Notebook.Folder(name)
        context.insert(folder)
        for born in numbers { context.insert(Note(born, in: folder)) }
      }
    }

    private func settle() throws {
      for device in [first, second, first] { try device.sync(with: account) }
      let expected = try Notebook.content(of: ModelContext(account.container))
      for device in [first, second] {
        #expect(try Notebook.content(of: ModelContext(device.container)) == expected)
        #expect(try device.unsentCount == 0 && device.container.faults() == [])
      }
    }

    private func order(in name: String) throws -> [Int] { try account.context.folder(name).notes.map(\.born) }

    @Test func theyTakeLittleRoomAndAreNotSentBack() throws {
      try fill("a", with: 0..<2_500, on: first)
      #expect(try first.unsentCount == 2_501)
      try first.sync(with: account)
      #expect(account.answeredBytes < 1_000 && account.requests.reduce(0) { $0 + $1.body.count } < 2_500 * 60)
      try settle()
      #expect(try order(in: "a") == Array(0..<2_500))
      for store in [account.store.store, first.device.store, second.device.store] {
        #expect(try store.database.withSnapshot { try $0.rowCount(of: SyncTables.rows.name) } < 20)
      }
    }

    @Test(arguments: 0..<3) func anyOfThemCanBeEditedMovedOrDeleted(seed: Int) throws {
      var random = SeededRandom(seed: seed)
      var (titles, list) = (Dictionary(uniqueKeysWithValues: (0..<1_200).map { ($0, $0) }), Array(0..<1_200))
      try fill("a", with: 0..<1_200, on: first)
      if seed > 0 { try settle() } else { #expect(try first.unsentCount == 1_201) }
      for device in [first, second, first] {
        try device.save { context in
          let folder = try context.folder("a")
          for note in folder.notes.shuffled(using: &random).prefix(70) + folder.notes.suffix(3) + folder.notes.prefix(1)
          {
            note.title -= 10_000
            titles[note.born]? -= 10_000
          }
          let (from, to) = (Int.random(in: 0..<1_000, using: &random), Int.random(in: 0..<1_000, using: &random))
          var notes = folder.notes
          notes.insert(notes.remove(at: from), at: to)
          list.insert(list.remove(at: from), at: to)
          folder.notes = notes
          for note in notes[to + 1...to + 4] {
            context.delete(note)
            titles[note.born] = nil
          }
          list.removeSubrange(to + 1...to + 4)
        }
        try settle()
        #expect(try order(in: "a") == list)
        #expect(
          try Dictionary(uniqueKeysWithValues: account.context.all(Note.self).map { ($0.born, $0.title) }) == titles)
      }
    }

    /// The server has kept the device's positions, and has not said so.
    @Test func aMemberGoesBetweenThemOrAfterThem() throws {
      try fill("a", with: 0..<3, on: first)
      try first.sync(with: account)
      try first.save { context in
        let folder = try context.folder("a")
        let note = Note(9, in: folder)
        folder.notes = [folder.notes[0], note, folder.notes[1], folder.notes[2]]
      }
      account.context.insert(Note(10, in: try account.context.folder("a")))
      try account.context.save()
      try settle()
      #expect(try order(in: "a") == [0, 9, 1, 2, 10])
    }

    @Test func listsThatTwoDevicesHaveBegunAreJoined() throws {
      try fill("a", with: 0..<3, on: first)
      try fill("a", with: 3..<6, on: second)
      try settle()
      #expect(try order(in: "a") == Array(0..<6))
    }

    @Test func positionsThatDoNotRiseAreRefused() throws {
      try fill("a", with: 0..<2, on: first)
      let relay = Relay(account: account) { request, _ in
        var request = request
        request.body = Array(String(decoding: request.body, as: UTF8.self).replacing(",2048", with: ",1024").utf8)
        return try account.send(request, into: nil)
      }
      #expect(#expect(throws: SyncError.self) { try first.sync(with: relay) }?.description.contains("rise") == true)
      #expect(try account.context.count(Note.self) == 0)
    }

    @Test func aLongListOutOfOrderArrivesInItsOrder() throws {
      try fill("a", with: 0..<2_100, on: first)
      try first.save { try $0.folder("a").notes.reverse() }
      try settle()
      #expect(try order(in: "a") == (0..<2_100).reversed())
    }

    @Test func aMoveOfAModelThatWasDeletedElsewhereIsNoLoss() throws {
      try fill("a", with: 0..<3, on: first)
      let relay = Relay(account: account) { request, deliver in
        let response = try deliver()
        if request.method == "POST" { throw Relay.lost }
        return response
      }
      #expect(throws: Relay.lost) { try first.sync(with: relay) }
      try second.sync(with: account)
      try second.save { $0.delete(try $0.note(2)) }
      try second.sync(with: account)
      try first.save { context in
        let folder = try context.folder("a")
        folder.notes = [folder.notes[2], folder.notes[0], folder.notes[1]]
      }
      try settle()
      #expect(try order(in: "a") == [0, 1] && account.losses().isEmpty)
    }

    @Test func aLinkIsNoBlob() throws {
      try fill("a", with: 0..<1, on: first)
      try settle()
      let places = try account.store.store.begin().rows.fetch(after: 0, limit: 9).rows.flatMap { row in
        row.model.slots.map { "\(row.entry.id.text).\($0.property)" }
      }
      try #require(places.count > 6)
      for place in places {
        let request = SyncRequest("GET", "/v1/blobs/" + String(repeating: "0", count: 64), query: ["at": place])
        #expect(try account.send(request, into: nil).status == 404)
      }
    }

    @Test func aPositionThatWouldLeaveNoRoomIsNotKept() throws {
      try fill("a", with: 0..<2, on: first)
      let relay = Relay(account: account) { request, _ in
        var request = request
        let text = String(decoding: request.body, as: UTF8.self)
        request.body = Array(text.replacing(/"highestPosition":\d+/, with: "\"highestPosition\":\(Int64.max)").utf8)
        return try account.send(request, into: nil)
      }
      try first.sync(with: relay)
      #expect(String(decoding: account.requests[1].body, as: UTF8.self).contains("\(Int64.max)"))
      account.context.insert(Note(2, in: try account.context.folder("a")))
      try account.context.save()
      try settle()
      #expect(try order(in: "a") == [0, 1, 2])
    }
  }
#endif
