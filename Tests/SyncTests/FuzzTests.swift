#if Sync && SyncServer
  import Foundation
  import SwiftData
  import Testing

  @testable import RoostStore
  @testable import RoostSyncEngine

  @Suite struct FuzzTests {
    /// It runs in a process of its own, which ends if its data pass 2 GiB or one request takes a minute.
    @Test func aDamagedRequestIsRefusedByNameOrLeavesASoundStore() async {
      await #expect(processExitsWith: .success) {
        var limit = rlimit(rlim_cur: 2 << 30, rlim_max: 2 << 30)
        try #require(setrlimit(__rlimit_resource_t(RLIMIT_DATA.rawValue), &limit) == 0)
        try FuzzTests.fuzz(cases: ProcessInfo.processInfo.environment["ROOST_FUZZ_CASES"].flatMap { Int($0) } ?? 400)
      }
    }

    private static func fuzz(cases: Int) throws {
      let pair = try SyncedPair()
      try pair.first.save { context in
        let (note, other) = (try context.note(1), try context.note(2))
        (note.tags, note.cover, note.twin, note.kin, note.shelf) = (
          [Notebook.Tag("t")], Notebook.Cover(5), other, [other], try context.shelf()
        )
        note.folder.notes.reverse()
        note.folder.bookmarks.append(Notebook.Bookmark(slot: 1))
        context.delete(try context.note(3))
      }
      try pair.settle()
      let bodies = pair.account.requests.map(\.body).filter { $0.count { $0 == 10 } > 2 }.map {
        String(decoding: $0, as: UTF8.self)
      }
      let token = /"(?:[^"\\]|\\.)*"|[-0-9.e]+|[a-z]+|./.dotMatchesNewlines()
      let samples = bodies.map { $0.matches(of: token).map { String($0.0) } }
      let oddities = [
        "null", "-1", "9223372036854775807", "1e999", "[]", "{}", "\"\"", "true", "{\"$blob\":\"\"}",
        String(repeating: "[", count: 9_999),
      ]
      let watch = DispatchSource.makeTimerSource()
      watch.setEventHandler { fatalError("A request has taken a minute.") }
      watch.activate()
      var (random, refusals) = (SeededRandom(seed: 1), 0)
      for _ in 0..<cases {
        var parts = samples.randomElement(using: &random)!
        let changes = parts.indices.filter { parts[$0] == "\n" }[1]
        for _ in 0..<Int.random(in: 1...3, using: &random) {
          let index = Int.random(in: (Bool.random(using: &random) ? 0 : changes)..<parts.count, using: &random)
          let alike = parts.filter {
            $0.count == parts[index].count && $0.first?.isNumber == parts[index].first?.isNumber
          }
          parts[index] = [oddities, alike, alike, [""], ["\(Stamp(Date()))"]].randomElement(using: &random)!
            .randomElement(using: &random)!
        }
        watch.schedule(deadline: .now() + 60)
        pair.account.forgetRequests()
        let head = try pair.account.store.store.head()
        guard
          try pair.account.send(SyncRequest("POST", "/v1/sync", body: Array(parts.joined().utf8)), into: nil).refusal
            != nil
        else { continue }
        refusals += 1
        try #require(pair.account.store.store.head() == head)
      }
      watch.cancel()
      #expect((1..<cases).contains(refusals))
      #expect(try pair.account.container.faults() == [])
      try pair.settle()
    }
  }
#endif
