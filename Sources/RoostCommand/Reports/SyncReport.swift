import Foundation
import RoostStore

#if Sync || SyncServer
  import RoostSyncEngine
#endif

/// What `inspect` says of a store that syncs.
struct SyncReport: Encodable {
  /// "device" or "server". Nil if it has yet to sync, or this program cannot tell.
  var role: String?
  /// These are a device's: the identifier of its server's store, and what it has not sent.
  var server: String?
  var unsentChanges: Int?
  var unsentSaves: Int?
  var lastChanged: String?
  let losses: Int

  init?(_ snapshot: Snapshot) throws {
    guard snapshot.catalog.syncs else { return nil }
    losses = try snapshot.rowCount(of: SyncTables.losses.name)
    #if Sync || SyncServer
      guard let (progress, changes, saves) = try snapshot.syncProgress() else { return }
      role = progress.role.rawValue
      guard progress.role == .device else { return }
      (server, unsentChanges, unsentSaves) = (progress.server, changes, saves)
      lastChanged = progress.lastSynced?.date.formatted(.iso8601)
    #endif
  }

  var summary: String {
    let parts: [String?] = [
      role.map { "a \($0)'s store" } ?? "prepared", server.map { "of the server's \($0)" },
      unsentChanges.map { "\($0.counting("change")) and \((unsentSaves ?? 0).counting("later save")) unsent" },
      lastChanged.map { "last exchange \($0)" }, "\(losses) \(losses == 1 ? "loss" : "losses")",
    ]
    return parts.compactMap { $0 }.joined(separator: ", ")
  }
}

#if Sync || SyncServer
  struct TokenReport: Report {
    struct Token: Encodable {
      let id: String
      let account: String
      let isReadOnly: Bool
      let created: String
      /// The name of the account's file without its ending, or of its namespace.
      let store: String

      init(_ record: SyncTokens.Record) throws {
        store = try SyncTokens.storeName(for: record.account)
        (id, account, isReadOnly, created) = (
          record.id, record.account, record.isReadOnly, record.created.formatted(.iso8601)
        )
      }
    }

    let tokens: [Token]

    var lines: [String] {
      tokens.map { [$0.id, $0.created, $0.isReadOnly ? "reads" : "writes", $0.store, $0.account] }.aligned()
    }
  }
#endif
