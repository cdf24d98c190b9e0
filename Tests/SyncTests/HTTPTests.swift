#if Sync && SyncServer
  import Foundation
  import Observation
  import RoostSync
  import RoostSyncServer

  import Testing

  @testable import RoostStore
  @testable import RoostSyncEngine
  @testable import SwiftData

  /// A real server on a free port of the loopback address.
  final class TestServer: Sendable {
    let folder: URL
    let server: SyncServer
    let port: Int
    let errors = Recorder<String>()
    private let task: Task<Void, any Error>

    static func make(in folder: URL, schema: Schema = Notebook.schema) -> SyncServer {
      #if Postgres
        if TestStore.kind == .postgres {
          return SyncServer(for: schema, accounts: .postgres(TestStore.server, tokensIn: folder))
        }
      #endif
      return SyncServer(for: schema, accounts: .folder(folder))
    }

    init(in folder: URL = TestStore().folder, port: Int = 0, pem: URL? = nil, limits: SyncLimits = SyncLimits())
      async throws
    {
      var server = Self.make(in: folder)
      (server.limits, server.errorHandler) = (limits, { [errors] in errors.append("\($0)") })
      let (ports, listening) = AsyncStream<Int>.makeStream()
      task = Task { [server] in
        defer { listening.finish() }
        try await server.run(port: port, certificate: pem, key: pem) { listening.yield($0) }
      }
      (self.folder, self.server, self.port) = (folder, server, try #require(await ports.first { _ in true }))
    }

    deinit { task.cancel() }

    func stop() async {
      task.cancel()
      _ = await task.result
    }

    /// On PostgreSQL all servers share one database, so each folder has accounts of its own.
    func account(_ name: String) -> String { name + folder.lastPathComponent }

    func token(_ name: String = "ann", readOnly: Bool = false) throws -> String {
      try SyncTokens(in: folder).add(account: account(name), readOnly: readOnly)
    }

    func device(_ token: String, scheme: String = "http", authority: URL? = nil) throws -> (
      context: ModelContext, sync: StoreSync
    ) {
      let container = try TestStore(kind: .sqlite).container(Notebook.schema)
      return (
        container.quietContext(),
        try StoreSync(container, server: URL(string: "\(scheme)://127.0.0.1:\(port)/")!, authority: authority) { token }
      )
    }

    /// Sends some text, and returns all that comes before the server closes the connection.
    func answer(to text: String) -> String {
      String(decoding: (try? connection(sending: text).readToEnd()) ?? Data(), as: UTF8.self)
    }

    func connection(sending text: String) -> FileHandle {
      let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
      var address = sockaddr_in(
        sin_family: sa_family_t(AF_INET), sin_port: UInt16(port).bigEndian,
        sin_addr: in_addr(s_addr: UInt32(0x7f00_0001).bigEndian),
        sin_zero: (0, 0, 0, 0, 0, 0, 0, 0))
      _ = withUnsafeBytes(of: &address) {
        connect(descriptor, $0.baseAddress!.assumingMemoryBound(to: sockaddr.self), 16)
      }
      send(descriptor, text, text.utf8.count, Int32(MSG_NOSIGNAL))
      return FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
    }

    func answer(_ line: String, token: String, body: String = "", length: Int? = nil) -> String {
      answer(
        to: "\(line) HTTP/1.1\r\nHost: a\r\nConnection: close\r\nAuthorization: Bearer \(token)\r\n"
          + "Content-Length: \(length ?? body.utf8.count)\r\n\r\n\(body)")
    }
  }

  /// Runs work that blocks on a thread of its own, since a server in this process needs the pool's.
  func blocking<Result: Sendable>(_ work: @escaping @Sendable () throws -> Result) async throws -> Result {
    try await withCheckedThrowingContinuation { continuation in
      Thread.detachNewThread { continuation.resume(with: Swift.Result(catching: work)) }
    }
  }

  @Suite(.serialized) struct HTTPTests {
    private func code(of sync: StoreSync) async -> SyncError.Code? {
      await #expect(throws: SyncError.self) { try await sync.once() }?.code
    }

    /// Other tests may keep the pool's threads busy for minutes, so it counts its own looks.
    private func eventually(sourceLocation: SourceLocation = #_sourceLocation, _ holds: () throws -> Bool) async throws
    {
      for _ in 0..<6_000 where try !holds() { try await Task.sleep(for: .milliseconds(10)) }
      try #require(try holds(), sourceLocation: sourceLocation)
    }

    @Test func runningDevicesFollowEachOtherAndTheServersCodeThroughARestart() async throws {
      let server = try await TestServer()
      let (first, second) = (try server.device(server.token()), try server.device(server.token()))
      let changes = Recorder<Bool>()
      withObservationTracking({ _ = second.sync.status }, onChange: { changes.append(true) })
      let tasks = [first.sync, second.sync].map { sync in Task { try await sync.run() } }
      first.context.insert(Notebook.Tag("from a device"))
      try first.context.save()
      try await eventually { try second.context.count(Notebook.Tag.self) == 1 }
      let own = ModelContext(try server.server.container(forAccount: server.account("ann")))
      own.insert(Notebook.Tag("from the server"))
      try own.save()
      try await eventually { try second.context.count(Notebook.Tag.self) == 2 }

      await server.stop()
      first.context.insert(Notebook.Tag("offline"))
      try first.context.save()
      try await eventually { first.sync.status.state == .offline && first.sync.status.unsentCount == 1 }
      let again = try await TestServer(in: server.folder, port: server.port)
      try await eventually { try second.context.count(Notebook.Tag.self) == 3 && first.sync.status.state == .idle }
      for task in tasks {
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
      }
      #expect(changes.values == [true] && again.errors.values == [])
    }

    @Test func aRunningServerMigratesAnOlderBackupThatIsRestored() async throws {
      let server = try await TestServer()
      let (device, backup) = (try server.device(server.token()), TestStore(kind: .sqlite).url)
      let earlier = TestServer.make(in: server.folder, schema: Schema([Notebook.Shelf.self]))
      try earlier.container(forAccount: server.account("ann")).backUp(to: backup)
      device.context.insert(Notebook.Binder(1))
      try device.context.all(Notebook.Binder.self)[0].tags = [Notebook.Tag("kept")]
      try device.context.save()
      try await device.sync.once()
      try server.server.container(forAccount: server.account("ann")).restore(from: backup)
      try await device.sync.once()
      #expect(
        try ModelContext(server.server.container(forAccount: server.account("ann"))).count(Notebook.Binder.self) == 1)
    }

    @Test func aTokenOpensOneAccountUntilItIsRevoked() async throws {
      var limits = SyncLimits()
      limits.openStores = 1
      let server = try await TestServer(limits: limits)
      let token = try server.token("../ann'; --")
      let (ann, bob) = (try server.device("\u{FEFF}" + token + "\r\n"), try server.device(server.token("bob")))
      ann.context.insert(Notebook.Tag("t"))
      try ann.context.save()
      for sync in [ann.sync, bob.sync, ann.sync] { try await sync.once() }
      #expect(try bob.context.count(Notebook.Tag.self) == 0)
      for wrong in [token + "0", "a\r\nX: b", ""] {
        #expect(try await code(of: server.device(wrong).sync) == .unauthorized)
      }
      let id = try #require(
        runRoost("token", "list", server.folder.path).split(separator: "\n").first { $0.contains("ann") }
      ).prefix(12)
      _ = try runRoost("token", "revoke", server.folder.path, String(id))
      #expect(await code(of: ann.sync) == .unauthorized)
      #expect(ann.sync.status.state == .failed && !"\(ann.sync.status)".contains(token))
      #expect(
        try FileManager.default.subpathsOfDirectory(atPath: server.folder.path).allSatisfy {
          !$0.contains("ann") && !$0.contains(token)
        })
    }

    @Test func aReadOnlyTokenReceivesAndSendsNothing() async throws {
      let server = try await TestServer()
      let token = try server.token(readOnly: true)
      let (writer, reader) = (try server.device(server.token()), try server.device(token))
      for (context, name) in [(writer.context, "shared"), (reader.context, "private")] {
        context.insert(Notebook.Tag(name))
        try context.save()
      }
      try await writer.sync.once()
      #expect(await code(of: reader.sync) == .readOnly)
      try await writer.sync.once()
      #expect(try reader.context.count(Notebook.Tag.self) == 2 && writer.context.count(Notebook.Tag.self) == 1)
      let store = try #require(server.server.container(forAccount: server.account("ann")).core.bound.stores.first)
        .identifier
      let answers = try await blocking {
        [
          server.answer("POST /v1/sync", token: token, body: "{\"store\":\"\(store)\",\"since\":0}\n{}\n{}"),
          server.answer("PUT /v1/blobs/\(Digest(of: "1").text)?size=1", token: token, body: "1"),
        ]
      }
      #expect(answers.allSatisfy { $0.hasPrefix("HTTP/1.1 403") })
    }

    @Test func badRequestsAreRefusedAndTheServerGoesOn() async throws {
      let server = try await TestServer()
      let (ann, bob) = (try server.token(), try server.token("bob"))
      let (device, text) = (try server.device(ann), String(repeating: "a", count: 70_000))
      let note = Notebook.Note(1, in: Notebook.Folder("a"))
      note.text = text
      device.context.insert(note)
      try device.context.save()
      try await device.sync.once()
      let store = try #require(server.server.container(forAccount: server.account("ann")).core.bound.stores.first)
        .identifier
      let statement = String(decoding: try TestDevice().device.store.begin().schema.own.statement, as: UTF8.self)
      let answers = try await blocking {
        let page = server.answer(
          "POST /v1/sync", token: ann, body: "{\"store\":\"\(store)\",\"since\":0}\n\(statement)")
        let place = page.firstMatch(of: /"at":"([^"]*)"/)?.1 ?? ""
        let blob = "GET /v1/blobs/\(Digest(of: CodedValue.string(text).json).text)?at=\(place)"
        _ = server.answer(to: "\u{1}\u{2} nonsense\r\n\r\n")
        return [
          server.answer(blob, token: ann), server.answer(blob, token: bob),
          server.answer("POST /v1/sync", token: ann, body: "{"),
          server.answer("POST /v1/sync", token: ann, length: 1 << 40), server.answer("DELETE /", token: ann),
          server.answer("PUT /v1/blobs/\(Digest(of: "1").text)?size=1", token: ann, body: "2"),
          server.answer("PUT /v1/blobs/\(Digest(of: "1").text)?size=\(1 << 50)", token: ann, body: "2"),
          server.answer("POST /v1/sync", token: bob, body: "{\"store\":\"\(store)\",\"since\":0}\n\(statement)"),
          server.answer(to: "GET /v1/wait HTTP/1.0\r\n\r\n"),
        ]
      }
      #expect(
        answers.map { $0.dropFirst(9).prefix(3) } == ["200", "404", "400", "413", "404", "400", "413", "409", "401"])
      try await device.sync.once()
      #expect(server.errors.values == [])
    }

    @Test func aBodyInChunksIsTakenUpToTheLimit() async throws {
      let server = try await TestServer()
      let token = try server.token()
      let answers = try await blocking {
        ["12", String(repeating: "1", count: WireLimits.bodyBytes + 1)].map { body in
          let chunks = [body.prefix(1), body.dropFirst(), ""].map { "\(String($0.utf8.count, radix: 16))\r\n\($0)\r\n" }
          return server.answer(
            to:
              "PUT /v1/blobs/\(Digest(of: body).text)?size=\(body.utf8.count) HTTP/1.1\r\nHost: a\r\nConnection: close\r\n"
              + "Authorization: Bearer \(token)\r\nTransfer-Encoding: chunked\r\n\r\n" + chunks.joined())
        }
      }
      #expect(answers[0].contains(#""received":2"#) && answers[1].hasPrefix("HTTP/1.1 413"))
    }

    @Test(arguments: [(1, 9, "limit on connections"), (9, 1, "limit on requests")])
    func aServerAtALimitSaysSoAndGoesOn(connections: Int, requests: Int, words: String) async throws {
      var limits = SyncLimits()
      (limits.connections, limits.requestsPerAccount) = (connections, requests)
      let server = try await TestServer(limits: limits)
      let token = try server.token()
      // A request whose body has yet to come.
      let slow = server.connection(
        sending:
          "POST /v1/sync HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer \(token)\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n"
      )
      let refusal = try await blocking {
        _ = slow.availableData
        return server.answer("GET /v1/wait", token: token)
      }
      #expect(refusal.contains(words))
      try slow.close()
      let sync = try server.device(token).sync
      for _ in 0..<500 where sync.status.lastSynced == nil {
        do { try await sync.once() } catch { try await Task.sleep(for: .milliseconds(10)) }
      }
      #expect(sync.status.lastSynced != nil)
    }

    @Test func slowConnectionsWithoutATokenKeepNoDeviceOut() async throws {
      var limits = SyncLimits()
      limits.connections = 4
      let server = try await TestServer(limits: limits)
      let slow = try await blocking { (0..<100).map { _ in server.connection(sending: "GET /v1/wait HTTP/1.1\r\nHo") } }
      let sync = try server.device(server.token()).sync
      try await sync.once()
      #expect(sync.status.lastSynced != nil)
      #expect(try await blocking { (try? slow[0].readToEnd())?.isEmpty != false })
    }

    @Test func theStatusCountsWhatWasSavedBeforeTheFirstExchange() async throws {
      let context = try TestStore(kind: .sqlite).container(Notebook.schema).quietContext()
      context.insert(Notebook.Tag("t"))
      try context.save()
      let sync = try StoreSync(
        context.container, server: URL(string: "http://127.0.0.1:\(try await TestServer().port)")!
      ) { "" }
      #expect(sync.status.unsentCount == 1)
    }

    @Test func onlyATrustedCertificateForTheHostIsTaken() async throws {
      let folder = TestStore().folder
      try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
      let files = try await blocking {
        try ["127.0.0.1", "127.0.0.2"].map { host in
          let command =
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout - -addext subjectAltName=IP:\(host)"
          let process = Process()
          (process.executableURL, process.currentDirectoryURL) = (URL(filePath: "/bin/sh"), folder)
          process.arguments = ["-c", "\(command) >\(host) 2>/dev/null"]
          try process.run()
          process.waitUntilExit()
          return folder.appending(path: host)
        }
      }
      let (server, misnamed) = (try await TestServer(pem: files[0]), try await TestServer(pem: files[1]))
      try await server.device(server.token(), scheme: "https", authority: files[0]).sync.once()
      for (server, authority) in [(server, nil), (server, files[1]), (misnamed, files[1])] {
        #expect(
          try await code(of: server.device(server.token(), scheme: "https", authority: authority).sync)
            == .untrustedServer)
      }
    }

    @Test func plainHTTPStaysOnTheLoopbackAddress() async throws {
      let container = try ModelContainer.inMemory(Notebook.Tag.self)
      for address in [
        "http://sync.example", "http://127.0.0.1.example", "https://ann:secret@sync.example", "ftp://127.0.0.1",
      ] {
        let error = #expect(throws: SyncError.self) { try StoreSync(container, server: URL(string: address)!) { "" } }
        #expect(error?.code == .misconfigured && error?.description.contains("secret") == false)
      }
      await #expect(throws: SyncError.self) {
        try await TestServer.make(in: TestStore().folder).run(host: "0.0.0.0", port: 0)
      }
    }

    @Test func theCommandSyncsThroughOneOfTwoServersAndListsLosses() async throws {
      let server = try await TestServer()
      let (other, place, file) = (
        try await TestServer(in: server.folder), TestStore(kind: .sqlite), server.folder.appending(path: "token")
      )
      try runRoost("token", "add", server.folder.path, server.account("ann")).write(
        to: file, atomically: true, encoding: .utf8)
      let (device, context) = (try server.device(server.token()), try place.container(Notebook.schema).quietContext())
      for (context, title) in [(device.context, 1), (context, 2)] {
        context.insert(Notebook.Tag("t", title: title))
        try context.save()
      }
      try await device.sync.once()
      _ = try await blocking {
        try runRoost("sync", place.url.path, "http://localhost:\(other.port)", "--token-file", file.path)
      }
      #expect(try context.all(Notebook.Tag.self).map(\.title) == [1])
      #expect(try runRoost("losses", place.url.path).hasSuffix("Tag 1  merged\n  title: 2\n"))
      try await device.sync.once()
      let loss = try #require(device.sync.losses().first)
      #expect(
        try loss.value(forKey: "title") == 2
          && loss.model == device.context.all(Notebook.Tag.self).first?.persistentModelID)
    }
  }
#endif
