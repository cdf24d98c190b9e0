#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// A store with a ledger, seen whole: as its catalog has it now, whatever build the program itself is.
  package final class SyncedStore: Sendable {
    package let database: Database
    package let identifier: String
    private let role: Progress.Role
    private let commits: CommitMonitor?
    private let current: Locked<(store: SQLStore, schema: SyncSchema)?> = Locked(nil)

    /// Gives the store a ledger unless it has one.
    ///
    /// - Parameter program: The store as a container has it, whose contexts and observers then hear of each exchange.
    package init(_ database: Database, openedAs program: SQLStore?, role: Progress.Role) throws {
      if let program { try program.addSyncTables() } else { try database.addSyncTables(knowing: nil) }
      (self.database, self.role, commits) = (database, role, program?.commits)
      identifier = try database.withSnapshot { $0.metadata.identifier }
      try requireRole(try database.withChannel { try SyncNotes($0).read(SyncNotes.progress) })
    }

    package var location: String { database.driver.location }

    /// Beside a store's file, so that its values stay on the volume which the user has chosen for them.
    package func makeSpool() -> Spool {
      Spool(
        in: location.hasPrefix("/") ? URL(filePath: location).deletingLastPathComponent().path : NSTemporaryDirectory())
    }

    /// Tells of each commit, by this process and by others.
    package func subscribe(_ listener: @escaping @Sendable () -> Void) throws -> CommitMonitor.Subscription {
      try whole().store.commits.subscribe(listener)
    }

    /// Changes with each commit.
    package func head() throws -> String {
      try Self.name(of: withWhole { store, _ in try store.head() } ?? Head())
    }

    static func name(of head: Head) -> String { "\(head.number)-\(head.moment.mark ?? 0)-\(head.settled)" }

    /// Begins a transaction, and brings the ledger up to date with history.
    ///
    /// - Parameter offset: The latest word on how far the server's clock is from this one.
    func begin(offset: Stamp? = nil) throws -> SyncLedger {
      for _ in 0..<16 {
        let ledger: SyncLedger? = try withWhole { store, schema in
          let transaction: SQLTransaction = try store.beginWriting()
          guard transaction.mapping.fingerprint == schema.fingerprint else { return nil }
          return try SyncLedger(transaction, schema: schema, role: role)
        }
        guard let ledger else { continue }
        try requireRole(ledger.progress)
        if let offset { ledger.progress.offset = offset }
        try Scan(ledger, storeIdentifier: identifier).run()
        return ledger
      }
      throw StoreError.migratedMeanwhile(location)
    }

    /// Nil, also from `body`, if the store has been migrated. The next call then sees it as it is.
    private func withWhole<Result>(_ body: (SQLStore, SyncSchema) throws -> Result?) throws -> Result? {
      let (store, schema): (SQLStore, SyncSchema) = try whole()
      do {
        if let result = try body(store, schema) { return result }
      } catch let error as StoreError where error.kind == .schemaChanged {}
      current.withLock { $0 = nil }
      return nil
    }

    private func whole() throws -> (store: SQLStore, schema: SyncSchema) {
      if let known = current.withLock({ $0 }) { return known }
      guard let metadata = try database.metadata(), metadata.identifier == identifier else {
        throw StoreError(.replaced, "Another store has taken the place of \(location).", remedy: "Open it again.")
      }
      // As after a restore from a backup that was made before the first exchange.
      guard metadata.catalog.syncs else {
        try database.addSyncTables(knowing: nil)
        return try whole()
      }
      if metadata.catalog.ledger?.backlog != nil { throw StoreError.migratedMeanwhile(location) }
      let program = Migration.Target(catalog: metadata.catalog.withoutRetiredParts) { _, _ in nil }
      let store = try SQLStore(
        database: database, metadata: metadata, view: SchemaView(program, byNamesIn: metadata.catalog), commits: commits
      )
      let schema = SyncSchema(store.mapping)
      current.withLock { $0 = (store, schema) }
      return (store, schema)
    }

    private func requireRole(_ progress: Progress?) throws {
      guard let stored = progress?.role, stored != role else { return }
      throw SyncError(
        .misconfigured, "\(location) is a \(stored.rawValue)'s store, and cannot sync as a \(role.rawValue)'s.",
        remedy: "Use another store, or run roost detach --drop on a copy of this one.")
    }
  }
#endif
