#if Sync && SyncServer
  import Foundation
  import RoostSync
  import RoostSyncServer
  import SwiftData

  /// Measures sync over HTTP on the loopback address, with the server in a process of its own.
  @main struct SyncBench {
    let folder: URL
    let server: Process
    let port: Int

    static func main() async throws {
      try await run(Array(CommandLine.arguments.dropFirst()))
    }

    private static func run(_ arguments: [String]) async throws {
      switch arguments.first {
      case "serve":
        try await SyncServer(for: Schema([Author.self]), accounts: .folder(URL(filePath: arguments[1])))
          .run(port: 0) { report(Double($0)) }
      case "insert":
        let container: ModelContainer = try openStore(arguments[2], in: URL(filePath: arguments[1]))
        report(try await seconds { try insertBooks(Int(arguments[3]) ?? 0, into: container) })
      case "once":
        let container: ModelContainer = try openStore(arguments[2], in: URL(filePath: arguments[1]))
        let time: Double = try await seconds {
          try await sync(container, port: arguments[3], token: arguments[4]).once()
        }
        report(time, try peakMiB(of: getpid()), Double(try ModelContext(container).fetchCount(FetchDescriptor<Book>())))
      default:
        let parts: [String] = arguments.isEmpty ? ["first", "latency", "idle"] : arguments
        for count in parts.contains("first") ? [1_000, 100_000, 400_000] : [] {
          try await withServer { try await $0.measureFirstSync(of: count) }
        }
        if parts.contains("latency") { try await withServer { try await $0.measureLatency() } }
        if parts.contains("idle") { try await withServer { try await $0.measureIdleDevices() } }
      }
    }

    private static func withServer(_ body: (SyncBench) async throws -> Void) async throws {
      let folder: URL = FileManager.default.temporaryDirectory.appending(path: "roost-bench-\(UUID())")
      let server: Process = try .child("serve", folder.path)
      defer {
        kill(server.processIdentifier, SIGKILL)
        try? FileManager.default.removeItem(at: folder)
      }
      try await body(SyncBench(folder: folder, server: server, port: Int(server.readNumbers()[0])))
    }

    private static func sync(_ container: ModelContainer, port: String, token: String) throws -> StoreSync {
      guard let url = URL(string: "http://127.0.0.1:\(port)") else { throw POSIXError(.EINVAL) }
      return try StoreSync(container, server: url) { token }
    }

    private func measureFirstSync(of count: Int) async throws {
      // For each turn: the insert's seconds, and for each direction the ratio to those and the peak memory.
      var turns: [[Double]] = []
      var token: String = ""
      for turn in 0..<5 {
        token = try SyncTokens(in: folder).add(account: "\(turn)")
        let insert: Double = try Process.child("insert", folder.path, "a\(turn)", "\(count)").readNumbers()[0]
        let directions: [Double] = try ["a\(turn)", "b\(turn)"].flatMap { store in
          let figures: [Double] = try Process.child("once", folder.path, store, "\(port)", token).readNumbers()
          precondition(Int(figures[2]) == count, "The device lacks some books.")
          return [figures[0] / insert, figures[1]]
        }
        turns.append([insert * 1_000] + directions)
      }
      let medians: [String] = turns[0].indices.map { index in turns.map { $0[index] }.median.shown }
      print(
        """
        \(count) books: a local insert takes \(medians[0]) ms, and the server peaks at \(try peakMiB(of: server.processIdentifier).shown) MiB
          first sync up: \(medians[1]) times that, in \(medians[2]) MiB
          first sync down: \(medians[3]) times that, in \(medians[4]) MiB
        """)
      let (first, second): (ModelContainer, ModelContainer) = (
        try openStore("a4", in: folder), try openStore("b4", in: folder)
      )
      let syncs: [StoreSync] = try [first, second].map { try Self.sync($0, port: "\(port)", token: token) }
      var times: [Double] = []
      for round in 0..<51 {
        try edit(first, pages: -round)
        times.append(try await seconds { for sync in syncs { try await sync.once() } })
      }
      print("  one edit, sent and received: \((times.median * 1_000).shown) ms")
    }

    private func edit(_ container: ModelContainer, pages: Int) throws {
      let context = ModelContext(container)
      try firstBook(in: context)?.pages = pages
      try context.save()
    }

    private func firstBook(in context: ModelContext) throws -> Book? {
      var descriptor = FetchDescriptor<Book>()
      descriptor.fetchLimit = 1
      return try context.fetch(descriptor).first
    }

    /// From before one device's save until a fetch on the other shows it.
    private func measureLatency() async throws {
      let token: String = try SyncTokens(in: folder).add(account: "bench")
      let (first, second): (ModelContainer, ModelContainer) = (
        try openStore("a", in: folder), try openStore("b", in: folder)
      )
      try insertBooks(1_000, into: first)
      let tasks: [Task<Void, any Error>] = try [first, second].map { try Self.sync($0, port: "\(port)", token: token) }
        .map { sync in
          Task { try await sync.run() }
        }
      defer { for task in tasks { task.cancel() } }
      var times: [Double] = []
      for round in 1...101 {
        try await Task.sleep(for: .milliseconds(50))
        times.append(
          try await seconds {
            try edit(first, pages: -round)
            while try firstBook(in: ModelContext(second))?.pages != -round {
              try await Task.sleep(for: .microseconds(500))
            }
          })
      }
      print("An edit reaches another device in \((times.median * 1_000).shown) ms at the median")
    }

    /// Each device is a `StoreSync` with a store in memory. There are five to an account, far more accounts than open stores.
    private func measureIdleDevices() async throws {
      var limit = rlimit()
      getrlimit(__rlimit_resource_t(RLIMIT_NOFILE.rawValue), &limit)
      limit.rlim_cur = limit.rlim_max
      setrlimit(__rlimit_resource_t(RLIMIT_NOFILE.rawValue), &limit)
      var (syncs, tasks): ([StoreSync], [Task<Void, any Error>]) = ([], [])
      defer { for task in tasks { task.cancel() } }
      for account in 0..<200 {
        let token: String = try SyncTokens(in: folder).add(account: "\(account)")
        for _ in 0..<5 {
          let container = try ModelContainer(
            for: Author.self, configurations: ModelConfiguration(isStoredInMemoryOnly: true))
          let sync: StoreSync = try Self.sync(container, port: "\(port)", token: token)
          try await sync.once()
          syncs.append(sync)
          tasks.append(Task { try await sync.run() })
        }
      }
      try await Task.sleep(for: .seconds(10))
      let before: Double = processorSeconds(of: server.processIdentifier)
      try await Task.sleep(for: .seconds(50))
      let share: Double = (processorSeconds(of: server.processIdentifier) - before) / 50
      print(
        "\(syncs.count { $0.status.state == .idle }) idle devices take \((100 * share).shown)% of a core of the server, "
          + "which peaks at \(try peakMiB(of: server.processIdentifier).shown) MiB")
    }
  }
#else
  @main struct SyncBench {
    static func main() { print("Build with --traits Sync,SyncServer.") }
  }
#endif
