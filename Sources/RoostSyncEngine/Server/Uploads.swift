#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// The blobs that devices have sent ahead of their exchanges. They are in the account's store, so any server process finds them.
  struct Uploads {
    /// One that no exchange has used by then is deleted.
    private static let lifetime: TimeInterval = 86_400

    private let channel: Channel

    init(_ channel: Channel) {
      self.channel = channel
    }

    private var table: String { channel.table(SyncTables.uploads.name) }
    private var isNamed: String { "\"hash\" = \(channel.dialect.placeholder(0, type: .text))" }

    /// How many of its bytes are here.
    func received(of hash: String) throws -> Int {
      let sql: String =
        "SELECT \"start\" + length(\"bytes\") FROM \(table) WHERE \(isNamed) ORDER BY \"start\" DESC LIMIT 1"
      return Int(try channel.integers(sql, [.text(hash)]).first ?? 0)
    }

    func append(_ bytes: [UInt8], to hash: String, at start: Int) throws {
      try channel.put(1, into: SyncTables.uploads) {
        $1 += [.text(hash), .integer(Int64(start)), .integer(Stamp(Date())), .blob(Data(bytes))]
      }
    }

    /// Ends a blob with an empty part, if it is what its hash says. Otherwise it deletes it, and returns false.
    func seal(_ hash: String) throws -> Bool {
      var digest = Digest()
      let count: Int = try forEachPart(of: hash, upTo: .max) { digest.add($0) }.count
      try digest.text == hash ? append([], to: hash, at: count) : remove([hash])
      return digest.text == hash
    }

    /// Calls `body` with each part in turn, and then throws unless they were the whole blob.
    func read(_ hash: String, upTo limit: Int, body: (UnsafeBufferPointer<UInt8>) throws -> Void) throws {
      guard try forEachPart(of: hash, upTo: limit, body: body).isSealed else { throw SyncError.missingBlob }
    }

    private func forEachPart(of hash: String, upTo limit: Int, body: (UnsafeBufferPointer<UInt8>) throws -> Void) throws
      -> (count: Int, isSealed: Bool)
    {
      var count: Int = 0
      while count <= limit {
        var size: Int?
        try channel.select(
          from: SyncTables.uploads, where: "\(isNamed) AND \"start\" = \(channel.number(at: 1))",
          [.text(hash), .integer(Int64(count))]
        ) {
          guard case .blob(let bytes) = $0[3] else { return }
          size = bytes.count
          try body(bytes)
        }
        guard let size, size > 0 else { return (count, size == 0) }
        count += size
      }
      throw SyncError.pastLimit("the bytes of this blob", of: limit)
    }

    func remove(_ hashes: some Collection<String>) throws {
      guard !hashes.isEmpty else { return }
      try channel.enqueue(
        "DELETE FROM \(table) WHERE \(channel.isAmong("\"hash\"", listAt: 0, type: .text))",
        [.list(hashes.map(Value.text))])
    }

    func prune() throws {
      try channel.enqueue(
        "DELETE FROM \(table) WHERE \"hash\" IN (SELECT \"hash\" FROM \(table) GROUP BY 1 HAVING max(\"time\") < \(channel.number(at: 0)))",
        [.integer(Stamp(Date() - Self.lifetime))])
    }
  }

  extension SyncError {
    static let missingBlob: SyncError = SyncError(
      .notFound, "The account has no such blob.", remedy: "Make the exchange again.")
  }
#endif
