#if SyncServer
  import Foundation
  import RoostSyncEngine
  import SwiftData

  #if Postgres
    import RoostPostgres
  #endif

  /// Where a server finds its tokens, and the store of each account.
  public struct SyncAccounts: Sendable {
    let find: @Sendable (_ token: String) async throws -> (any SyncAccountConfiguration)?
    let configuration: (@Sendable (_ account: String, _ isReadOnly: Bool) throws -> any SyncAccountConfiguration)?

    /// A folder with the `SyncTokens`, and an SQLite file for each account.
    public static func folder(_ url: URL) -> SyncAccounts {
      SyncAccounts(tokensIn: url) { name, isReadOnly in
        ModelConfiguration(url: url.appending(path: "stores/\(name).store"), allowsSave: !isReadOnly)
      }
    }

    #if Postgres
      /// A namespace for each account in one database, which several servers can share. Each needs the same `SyncTokens`.
      public static func postgres(_ url: URL, tokensIn folder: URL) -> SyncAccounts {
        SyncAccounts(tokensIn: folder) { PostgresConfiguration(url: url, namespace: $0, allowsSave: !$1) }
      }
    #endif
  }

  extension SyncAccounts {
    fileprivate init(tokensIn folder: URL, store: @escaping @Sendable (String, Bool) -> any SyncAccountConfiguration) {
      let tokens = SyncTokens(in: folder)
      self.init(
        find: { try tokens.record(of: $0).map { store(try SyncTokens.storeName(for: $0.account), $0.isReadOnly) } },
        configuration: { store(try SyncTokens.storeName(for: $0), $1) })
    }
  }

  /// An account's store: a `ModelConfiguration` or a `PostgresConfiguration`.
  public protocol SyncAccountConfiguration: Sendable {
    /// False for a token that may only read.
    var allowsSave: Bool { get }
  }

  extension ModelConfiguration: SyncAccountConfiguration {}

  #if Postgres
    extension PostgresConfiguration: SyncAccountConfiguration {}
  #endif

  extension SyncAccountConfiguration {
    /// The same store, as the server opens it. Serving a reader can write too, since that brings the ledger up to date.
    var source: any StoreSource {
      if let file = self as? ModelConfiguration {
        guard !file.allowsSave, !file.isStoredInMemoryOnly else { return file }
        var writable = ModelConfiguration(file.name, schema: file.schema, url: file.url)
        (writable.lockTimeout, writable.allowsMigration) = (file.lockTimeout, file.allowsMigration)
        return writable
      }
      #if Postgres
        if var server = self as? PostgresConfiguration {
          server.allowsSave = true
          return server
        }
      #endif
      preconditionFailure("An account's store is a ModelConfiguration or a PostgresConfiguration.")
    }
  }
#endif
