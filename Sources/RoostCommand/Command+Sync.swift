import Foundation
import RoostStore

#if Sync || SyncServer
  import RoostSyncEngine
#endif
#if Sync
  import RoostSyncClient
#endif

extension Command {
  #if Sync
    func sync() throws {
      let text: String = invocation.operands[1].trimmingCharacters(in: .whitespacesAndNewlines)
      guard let url = URL(string: text) else {
        throw UsageError("URL is the server's, such as https://sync.example.com.", in: .sync)
      }
      let address = try ServerAddress(url, authority: invocation[.authority].map { URL(filePath: $0) })
      let token: String = try readToken()
      let follows: Bool = invocation.has(.follow)
      let place: any StorePlace = try place()
      try place.edit { database in
        let device = Device(try SyncedStore(database, openedAs: nil, role: .device))
        let runner = try SyncRunner(device, server: address, token: { token }, didChange: {})
        let outcome = Locked<Result<Void, any Error>?>(nil)
        let ended = DispatchSemaphore(value: 0)
        let task = Task {
          var result: Result<Void, any Error> = .success(())
          do { try await follows ? runner.run() : runner.once() } catch { result = .failure(error) }
          outcome.withLock { $0 = result }
          ended.signal()
        }
        var reported: String?
        while ended.wait(timeout: .now() + .milliseconds(200)) == .timedOut {
          if (try? Interruption.check()) == nil { task.cancel() }
          let problem: String? = runner.status.error.map { "\($0)" }
          if follows, exchange(&reported, with: problem) != problem { console.report(problem ?? "Syncing again.") }
        }
        try Interruption.check()
        try outcome.withLock { $0 }?.get()
      }
    }

    /// An argument would show in the list of processes.
    private func readToken() throws -> String {
      guard let path = invocation[.tokenFile] else {
        guard let token = ProcessInfo.processInfo.environment["ROOST_TOKEN"] else {
          throw UsageError("Give the token in ROOST_TOKEN, or with --token-file.", in: .sync)
        }
        return token
      }
      guard let file = FileHandle(forReadingAtPath: path), let data = try? file.read(upToCount: 1 << 16) ?? Data()
      else {
        throw CommandError(
          "The file of --token-file cannot be read.", remedy: "Give the path of a file that holds the token.")
      }
      return String(decoding: data, as: UTF8.self)
    }
  #else
    func sync() throws { throw CommandError.withoutSync }
  #endif

  #if Sync || SyncServer
    func detach() throws {
      try place().edit { database in
        guard try database.withSnapshot({ $0.catalog.syncs }) else { return }
        try invocation.has(.drop)
          ? database.dropSyncTables() : Device(SyncedStore(database, openedAs: nil, role: .device)).detach()
      }
    }

    func losses() throws {
      for (loss, rows) in try place().read({ try $0.losses() }) {
        let time: String = loss.time.date.formatted(.iso8601)
        let key: Key? = rows[loss.row]?.key
        guard !invocation.has(.json) else {
          try console.output.write(
            json: .object([
              "time": .string(time), "reason": .string(loss.reason.rawValue), "model": .string(loss.model),
              "key": key.map(CodedValue.integer) ?? .null, "id": .string(loss.row.text), "values": .object(loss.values),
            ]))
          continue
        }
        let values: [String] = loss.values.sorted { $0.key < $1.key }.map {
          let json: String = $1.json
          return "  \($0): \(json.prefix(200))\(json.dropFirst(200).isEmpty ? "" : "…")"
        }
        try console.output.write(
          lines: ["\(time)  \(loss.model)\(key.map { " \($0)" } ?? "")  \(loss.reason.rawValue)"] + values)
      }
    }

    func token() throws {
      let (operands, tokens): ([String], SyncTokens) = (
        invocation.operands, SyncTokens(in: URL(filePath: invocation.operands[1]))
      )
      switch (operands[0], operands.count) {
      case ("add", 3):
        try console.output.write(lines: [tokens.add(account: operands[2], readOnly: invocation.has(.readOnly))])
      case ("revoke", 3): try tokens.revoke(operands[2])
      case ("list", 2):
        guard FileManager.default.fileExists(atPath: operands[1]) else {
          throw CommandError(
            "There is no folder at \(operands[1]).", remedy: "Give the one that the server has for its accounts.")
        }
        try print(TokenReport(tokens: tokens.list().map(TokenReport.Token.init)))
      default: throw UsageError("It takes add FOLDER ACCOUNT, list FOLDER, or revoke FOLDER ID.", in: .token)
      }
    }
  #else
    func detach() throws { throw CommandError.withoutSync }
    func losses() throws { throw CommandError.withoutSync }
    func token() throws { throw CommandError.withoutSync }
  #endif
}

extension CommandError {
  fileprivate static let withoutSync: CommandError = CommandError(
    "This roost was built without sync.", remedy: "Build it again with: make install SWIFT_FLAGS=\"--traits Sync\"")
}
