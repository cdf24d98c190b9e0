#if Sync || SyncServer
  import RoostStore

  /// One transaction on a store and its ledger. It has the store to itself, and rolls back unless it is committed.
  final class SyncLedger {
    /// That of the history records of applied exchanges.
    static let author: String = "roost.sync"

    let transaction: SQLTransaction
    let channel: Channel
    let schema: SyncSchema
    let versions: Versions
    let rows: RowCache
    let pairs: PairCache
    let migrations: SyncNotes.Migrations
    @exclusivity(unchecked) var progress: Progress
    private let stored: Progress?

    init(_ transaction: SQLTransaction, schema: SyncSchema, role: Progress.Role) throws {
      (self.transaction, channel, self.schema) = (transaction, try transaction.channel, schema)
      for statement in channel.dialect.preferenceForIndexes { try channel.enqueue(statement) }
      stored = try SyncNotes(channel).read(SyncNotes.progress)
      migrations = try SyncNotes(channel).read(SyncNotes.migrations) ?? SyncNotes.Migrations()
      progress = stored ?? Progress(role: role)
      versions = Versions(after: progress.version)
      rows = RowCache(channel: channel, schema: schema, versions: versions, successors: migrations.successors)
      pairs = PairCache(channel: channel, schema: schema)
    }

    deinit {
      transaction.rollBack()
    }

    var hasChanged: Bool { progress != stored || versions.last != progress.version }

    /// Whether this is a device, and the server has not judged what has that version.
    func isUnsent(_ version: Version) -> Bool { progress.role == .device && version > progress.acknowledged }

    func saveBatch() throws {
      try rows.save()
      try pairs.save()
    }

    /// The server's ledger as it is now. Nothing may be changed afterwards.
    func closeVersion() throws -> Cursor {
      var cursor = Cursor(version: versions.last, mark: try mark(of: versions.last) ?? 0)
      guard cursor.version > 0, cursor.mark == 0 else { return cursor }
      cursor.mark = [UInt8](randomCount: 6).reduce(1) { $0 << 8 | Int64($1) }
      try channel.put(1, into: SyncTables.versions) { $1 += [.integer(cursor.version), .integer(cursor.mark)] }
      return cursor
    }

    func hasPassed(_ cursor: Cursor) throws -> Bool {
      try cursor == Cursor() || mark(of: cursor.version) == cursor.mark
    }

    /// - Parameter groups: What has changed in the models' tables. The ledger has it already, so no scan reads the record.
    func commit(_ groups: [ChangeGroup] = []) throws {
      try saveBatch()
      if progress.role == .server { _ = try closeVersion() }
      progress.version = versions.last
      let notes = SyncNotes(channel)
      try notes.write(progress, as: SyncNotes.progress)
      try transaction.record(groups, author: groups.isEmpty ? nil : Self.author)
      try notes.write(transaction.head().number, as: SyncNotes.scanned)
      try transaction.commit()
    }

    private func mark(of version: Version) throws -> Int64? {
      var mark: Int64?
      try channel.select(
        from: SyncTables.versions, where: "\"version\" = \(channel.number(at: 0))", [.integer(version)]
      ) {
        mark = $0[1].integer
      }
      return mark
    }
  }

  extension Channel {
    /// The changes that a device has not had acknowledged.
    func countChanges(after version: Version) throws -> Int {
      let pairs: String = "SELECT count(*) FROM \(table(SyncTables.pairs.name)) WHERE \"version\" > \(number(at: 0))"
      return try EntryTable(self).count(after: version) + Int(integers(pairs, [.integer(version)]).first ?? 0)
    }
  }
#endif
