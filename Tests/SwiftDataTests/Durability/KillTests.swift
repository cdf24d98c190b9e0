import Foundation
import SwiftData
import Testing

/// Each writer is a process that reports its commits on standard output, until it gets SIGKILL.
@Suite(.only(on: .sqlite)) struct KillTests {
  typealias Ledger = DurableLedger

  /// For each of the three tests. `make kill-test` raises it.
  static let kills = (ProcessInfo.processInfo.environment["ROOST_KILLS"].flatMap { Int($0) } ?? 36) / 3 + 1

  @Test func killedSavesAreWholeOrAbsent() async throws {
    let store = TestStore()
    var saves = 0
    for seed in 0..<Self.kills {
      let result = await #expect(processExitsWith: .signal(SIGKILL), observing: [\.standardOutputContent]) {
        [url = store.url as URL, seed = seed as Int] in
        let disk = try KillTests.scheduleKill(seed: seed)
        while true {
          // Closing folds the log into the file, which a kill should meet too.
          let context = try DurableLedger.open(url, on: disk)
          for _ in 0..<3 {
            let number = try DurableLedger.prepareSave(in: context)
            try context.save()
            try KillTests.acknowledge(number)
          }
        }
      }
      let acknowledged = Self.lastAcknowledged(in: result) ?? saves
      let found = try Self.survivor(of: store, seed: seed)
      let content = try Ledger.content(of: Ledger.open(found.url))
      saves = content.saves
      try #require(saves == acknowledged || saves == acknowledged + 1, "seed \(seed)")
      try #require(content.lines == Ledger.expectedContent(saves: saves), "seed \(seed)")
      try #require(StoreInspector(found).problems() == [], "seed \(seed)")
    }
    #expect(saves > 0)
  }

  /// Two writers at once, each of which also checkpoints, and does all that SQLite's log is known to suffer from.
  @Test func killedRivalsLoseNothing() async throws {
    let store = TestStore()
    var saves = [0, 0]
    for seed in 0..<Self.kills {
      async let first = Self.runUntilKilled(writer: 0, on: store, seed: seed * 2)
      async let second = Self.runUntilKilled(writer: 1, on: store, seed: seed * 2 + 1)
      let acknowledged = await [first ?? saves[0], second ?? saves[1]]
      let found = try Self.survivor(of: store, seed: seed)
      saves = try RoughWriter.saves(in: found.open(RoughWriter.Step.self))
      for writer in 0..<2 { try #require((0...1).contains(saves[writer] - acknowledged[writer]), "seed \(seed)") }
      try #require(StoreInspector(found).problems() == [], "seed \(seed)")
    }
    #expect(saves.allSatisfy { $0 >= RoughWriter.ways })
  }

  private static func runUntilKilled(writer: Int, on store: TestStore, seed: Int) async -> Int? {
    let result = await #expect(processExitsWith: .signal(SIGKILL), observing: [\.standardOutputContent]) {
      [store = store as TestStore, writer = writer as Int, seed = seed as Int] in
      var random = SeededRandom(seed: seed)
      let (steps, delay) = (Int.random(in: 0...4, using: &random), UInt32.random(in: 0...40_000, using: &random))
      let rough = try RoughWriter(writer, store: store)
      for step in 0... {
        if step == steps { KillTests.kill(afterMicroseconds: delay) }
        try KillTests.acknowledge(rough.save())
      }
    }
    return lastAcknowledged(in: result)
  }

  @Test func killedMigrationsAreWholeOrAbsent() async throws {
    let store = try Ledger.store(saves: 4)
    var stages = 0
    for seed in 0..<Self.kills {
      let result = await #expect(processExitsWith: .signal(SIGKILL), observing: [\.standardOutputContent]) {
        [url = store.url as URL, seed = seed as Int, stages = stages as Int] in
        let disk = try KillTests.scheduleKill(seed: seed)
        for stage in (stages + 1)... {
          let context = try DurableLedger.open(url, as: KillTests.version(after: stage), on: disk)
          try withExtendedLifetime(context) { try KillTests.acknowledge(stage) }
        }
      }
      let acknowledged = Self.lastAcknowledged(in: result) ?? stages
      let found = try Self.survivor(of: store, seed: seed)
      let isAtSecondVersion = try StoreInspector(found).columns(of: "Entry").contains("label")
      stages = acknowledged + (isAtSecondVersion == acknowledged.isMultiple(of: 2) ? 1 : 0)
      let content = try Ledger.content(of: Ledger.open(found.url, as: Self.version(after: stages)))
      try #require(content.stagesRun == [stages], "seed \(seed)")
      try #require(content.lines == Ledger.expectedContent(saves: 4), "seed \(seed)")
      try #require(StoreInspector(found).problems() == [], "seed \(seed)")
    }
    #expect(stages > 0)
  }

  static func version(after stages: Int) -> any VersionedSchema.Type {
    stages.isMultiple(of: 2) ? Ledger.V1.self : Ledger.V2.self
  }

  /// Has this process killed in a write or sync that the seed picks, or else after a time that it picks.
  static func scheduleKill(seed: Int) throws -> FaultyDisk? {
    var random = SeededRandom(seed: seed)
    guard seed.isMultiple(of: 2) else {
      let disk = FaultyDisk()
      disk.fail(.kill, at: .random(in: 1...200, using: &random))
      return disk
    }
    // Or most kills would come while the runtime is still setting up.
    _ = try ModelContainer.inMemory(Ledger.V1.Account.self)
    kill(afterMicroseconds: .random(in: 0...100_000, using: &random))
    return nil
  }

  static func kill(afterMicroseconds delay: UInt32) {
    Thread.detachNewThread {
      usleep(delay)
      Glibc.kill(getpid(), SIGKILL)
    }
  }

  static func acknowledge(_ number: Int) throws {
    try FileHandle.standardOutput.write(contentsOf: Data("\(number)\n".utf8))
  }

  private static func lastAcknowledged(in result: ExitTest.Result?) -> Int? {
    String(decoding: result?.standardOutputContent ?? [], as: UTF8.self).split(separator: "\n").last.flatMap { Int($0) }
  }

  /// Often a copy, which leaves the recovery to the next writer, so that kills meet that too.
  private static func survivor(of store: TestStore, seed: Int) throws -> TestStore {
    seed.isMultiple(of: 3) ? store : try store.crashImage()
  }
}
