import Foundation
import SwiftData
import Testing

@Suite(.only(on: .sqlite)) struct TwoStoresTests {
  /// In a process of its own, since it limits the size of every file, as a full disk would.
  @Test(arguments: [false, true]) func aStoreThatHasNoRoomKeepsTheOtherFromCommitting(inTransaction: Bool) async {
    await #expect(processExitsWith: .success) { [inTransaction = inTransaction as Bool] in
      let container = try ModelContainer(
        for: Harbour.Dock.self, Memo.self,
        configurations: ModelConfiguration("harbour", schema: Harbour.schema, url: TestStore().url),
        ModelConfiguration("memos", schema: Schema([Memo.self]), url: TestStore().url))
      let (context, boat) = (ModelContext(container), Harbour.Boat("skua"))
      func counts() throws -> [Int] {
        try [ModelContext(container).count(Harbour.Boat.self), ModelContext(container).count(Memo.self)]
      }
      boat.chart = Data(count: 1 << 20)
      context.insert(boat)
      context.insert(Memo("fees"))
      signal(SIGXFSZ, SIG_IGN)
      var limit = rlimit(rlim_cur: 600_000, rlim_max: .max)
      setrlimit(__rlimit_resource_t(RLIMIT_FSIZE.rawValue), &limit)
      #expect(throws: SwiftDataError.self) { try inTransaction ? context.transaction {} : context.save() }
      #expect(try counts() == [0, 0])
      limit.rlim_cur = .max
      setrlimit(__rlimit_resource_t(RLIMIT_FSIZE.rawValue), &limit)
      try context.save()
      #expect(try counts() == [1, 1])
    }
  }
}
