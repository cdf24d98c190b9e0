#if Sync && SyncServer
  import Foundation
  import RoostSync
  import RoostSyncServer
  import SwiftData
  import Testing

  /// Two devices and a server are processes, which get SIGKILL at random times and are started again.
  @Suite struct KillTests {
    struct Setting: Codable, Sendable {
      var folder = TestStore().folder
      var devices = [TestStore(kind: .sqlite), TestStore(kind: .sqlite)]
      var token = ""
      var port = 0
    }

    /// `make sync-test` raises it.
    static let rounds = (ProcessInfo.processInfo.environment["ROOST_KILLS"].flatMap { Int($0) } ?? 8) / 3 + 1

    @Test func nothingIsLostOrDoubled() async throws {
      var setting = Setting()
      let idle = try await TestServer(in: setting.folder)
      (setting.token, setting.port) = (try idle.token(), idle.port)
      await idle.stop()
      var acknowledged: Set<Int> = []
      for round in 0..<Self.rounds {
        async let server: Void = Self.serve(setting, seed: 3 * round)
        async let first = Self.edit(setting, device: 0, seed: 3 * round + 1)
        async let second = Self.edit(setting, device: 1, seed: 3 * round + 2)
        acknowledged.formUnion(await first + second)
        await server
      }
      let server = try await TestServer(in: setting.folder)
      let containers = try setting.devices.map { try $0.container(Notebook.schema) }
      for container in containers + containers {
        try await StoreSync(container, server: URL(string: "http://127.0.0.1:\(server.port)")!) { [setting] in
          setting.token
        }.once()
      }
      let own = try server.server.container(forAccount: server.account("ann"))
      let notes = try ModelContext(own).all(Notebook.Note.self).map(\.born)
      #expect(!acknowledged.isEmpty && acknowledged.isSubset(of: notes) && Set(notes).count == notes.count)
      for container in containers + [own] {
        #expect(try Notebook.content(of: ModelContext(container)) == Notebook.content(of: ModelContext(own)))
        #expect(try container.faults() == [])
      }
    }

    static func scheduleKill(seed: Int, within microseconds: UInt32) {
      var random = SeededRandom(seed: seed)
      let delay = UInt32.random(in: 0...microseconds, using: &random)
      Thread.detachNewThread {
        usleep(delay)
        kill(getpid(), SIGKILL)
      }
    }

    private static func serve(_ setting: Setting, seed: Int) async {
      await #expect(processExitsWith: .signal(SIGKILL)) { [setting = setting as Setting, seed = seed as Int] in
        KillTests.scheduleKill(seed: seed, within: 1_200_000)
        // Another test's connection may have the port for a moment.
        while true { try? await TestServer.make(in: setting.folder).run(port: setting.port) }
      }
    }

    /// Returns the notes whose saves have returned.
    private static func edit(_ setting: Setting, device: Int, seed: Int) async -> [Int] {
      let result = await #expect(processExitsWith: .signal(SIGKILL), observing: [\.standardOutputContent]) {
        [setting = setting as Setting, device = device as Int, seed = seed as Int] in
        let context = try setting.devices[device].container(Notebook.schema).quietContext()
        let sync = try StoreSync(context.container, server: URL(string: "http://127.0.0.1:\(setting.port)")!) {
          setting.token
        }
        for born in (seed * 10_000)... {
          let name = "folder \(born % 3)"
          context.insert(
            Notebook.Note(
              born, in: try context.all(Notebook.Folder.self).first { $0.name == name } ?? Notebook.Folder(name)))
          try context.save()
          try FileHandle.standardOutput.write(contentsOf: Data("\(born)\n".utf8))
          if born == seed * 10_000 { KillTests.scheduleKill(seed: seed, within: 800_000) }
          if (try? await sync.once()) == nil { try await Task.sleep(for: .milliseconds(50)) }
        }
      }
      return String(decoding: result?.standardOutputContent ?? [], as: UTF8.self).split(separator: "\n").compactMap {
        Int($0)
      }
    }
  }
#endif
