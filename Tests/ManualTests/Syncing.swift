#if Sync && SyncServer
  import Foundation
  import RoostSync
  import RoostSyncServer
  import SwiftData

  /// The examples of docs/sync.md. They name a public address, so they are only compiled, and SyncTests runs their like.
  enum Syncing {
    @Model final class Memo {
      var text = ""

      init() {}
    }

    static func serve(folder: URL, chain: URL, key: URL) async throws {
      let server = SyncServer(for: Schema([Memo.self]), accounts: .folder(folder))
      try await server.run(host: "0.0.0.0", port: 8443, certificate: chain, key: key)
    }

    static func run(_ container: ModelContainer, token: String) async throws {
      let sync = try StoreSync(container, server: URL(string: "https://sync.example.com:8443")!) { token }
      try await sync.run()
    }

    static func showLosses(of sync: StoreSync) throws {
      for loss in try sync.losses() where loss.entityName == "Memo" {
        print(loss.reason, try loss.value(forKey: "text", as: String.self) ?? "")
      }
    }
  }
#endif
