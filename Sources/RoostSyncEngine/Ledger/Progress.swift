#if Sync || SyncServer
  /// A moment of a server's ledger. The mark is random, so a server that has been restored does not know a later one.
  package struct Cursor: Codable, Hashable, Sendable {
    var version: Version = 0
    var mark: Int64 = 0
  }

  /// How far one store has come in syncing.
  package struct Progress: Codable, Equatable, Sendable {
    package enum Role: String, Codable, Sendable {
      case device, server
    }

    /// A link as the ledger has it. A migration that changes any of this leaves the ledger's keys without meaning.
    struct LinkRecord: Codable, Hashable {
      let number: Int
      let isColumn: Bool
      let roots: [Int]
      /// A relationship that leads from its owners, and one that leads back.
      let forward: Int?
      let backward: Int?
    }

    package var role: Role
    var version: Version = 0
    /// That of the catalog which the ledger follows.
    var fingerprint: String?
    var links: [LinkRecord] = []

    // The rest is a device's.

    /// The identifier of the server's store.
    package var server: String?
    var cursor: Cursor?
    /// The server has judged all changes up to this version.
    var acknowledged: Version = 0
    /// Whether the server may lack what it has acknowledged.
    var offersAll: Bool = false
    /// A digest of the models that the cursor was reached with.
    var shape: String?
    /// What to add to this machine's clock to get the server's.
    var offset: Stamp = 0
    /// Above this, a position is one that this device has given, and the server has not judged.
    var highestPosition: Int64 = 0
    package var lastSynced: Stamp?

    init(role: Role) {
      self.role = role
    }
  }
#endif
