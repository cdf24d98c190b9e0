import CSQLite
import Foundation
import Testing

@testable import SwiftData

/// Plays the scheduler: holds a checkpoint up at the two points of SQLite's WAL-reset race, while a rival commits.
@Suite(.only(on: .sqlite)) struct CheckpointRaceTests {
  enum Scheduler {
    nonisolated(unsafe) static var real = sqlite3_io_methods()
    nonisolated(unsafe) static let wrapped = UnsafeMutablePointer<sqlite3_io_methods>.allocate(capacity: 1)
    /// Runs before the checkpoint takes its lock.
    nonisolated(unsafe) static var before: (() -> Void)?
    /// Runs once it has read the log's header.
    nonisolated(unsafe) static var inside: (() -> Void)?

    static func register(as name: String) {
      let vfs = UnsafeMutablePointer<sqlite3_vfs>.allocate(capacity: 1)
      vfs.initialize(to: sqlite3_vfs_find("unix").pointee)
      vfs.pointee.zName = UnsafePointer(strdup(name))
      vfs.pointee.xOpen = { _, path, file, flags, granted in
        let code = sqlite3_vfs_find("unix").pointee.xOpen(sqlite3_vfs_find("unix"), path, file, flags, granted)
        if code == SQLITE_OK, flags & SQLITE_OPEN_MAIN_DB != 0 { Scheduler.wrap(file!) }
        return code
      }
      sqlite3_vfs_register(vfs, 0)
    }

    private static func wrap(_ file: UnsafeMutablePointer<sqlite3_file>) {
      real = file.pointee.pMethods.pointee
      wrapped.initialize(to: real)
      wrapped.pointee.xShmLock = { file, slot, count, flags in
        if (slot, count, flags) == (1, 1, SQLITE_SHM_LOCK | SQLITE_SHM_EXCLUSIVE) { Scheduler.before.take()?() }
        return Scheduler.real.xShmLock(file, slot, count, flags)
      }
      wrapped.pointee.xUnfetch = { file, offset, page in
        Scheduler.inside.take()?()
        return Scheduler.real.xUnfetch(file, offset, page)
      }
      file.pointee.pMethods = UnsafePointer(wrapped)
    }
  }

  @Test func aCommitDuringACheckpointIsKept() async throws {
    let store = TestStore()
    await #expect(processExitsWith: .success) { [store = store as TestStore] in
      Scheduler.register(as: "scheduled")
      var configuration = ModelConfiguration(url: store.url)
      configuration.fileSystem = "scheduled"
      let context = try ModelContainer(for: Memo.self, configurations: configuration).quietContext()
      let rival = try StoreInspector(store)
      Scheduler.before = {
        try! rival.rows("PRAGMA wal_checkpoint")
        Scheduler.inside = { try! rival.rows("INSERT INTO MemoFolder (name) VALUES ('meanwhile')") }
      }
      try context.jot(String(repeating: "x", count: 5 << 20), String(repeating: "y", count: 6 << 20))
      #expect(Scheduler.before == nil && Scheduler.inside == nil)
    }
    #expect(try StoreInspector(store).problems() == [])
    #expect(try store.memos().map(\.utf8.count) == [5 << 20, 6 << 20])
    #expect(try store.open(Memo.self).all(MemoFolder.self).map(\.name) == ["meanwhile"])
  }
}
