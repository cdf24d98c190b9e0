#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// One exchange's request, and what the device must remember until the answer comes.
  final class Ticket {
    var header: RequestHeader
    let shape: [UInt8]
    /// The lines of changes, and the large values that they refer to.
    let (changes, blobBytes): (Spool, Spool)
    fileprivate(set) var blobs: [(hash: String, range: Range<Int>)] = []
    /// The version up to which the request has the changes. Nil if it leaves them out.
    fileprivate var sent: Version?
    fileprivate var progress: Progress
    fileprivate var head: Head = Head()

    fileprivate init(header: RequestHeader, shape: [UInt8], progress: Progress, store: SyncedStore) {
      (self.header, self.shape, self.progress) = (header, shape, progress)
      (changes, blobBytes) = (store.makeSpool(), store.makeSpool())
    }
  }

  /// The pages of an answer, and its large values, until all have come.
  final class StagedAnswer {
    let (pages, blobBytes): (Spool, Spool)
    var lines: [Range<Int>] = []
    var aliases: [(old: GlobalID, new: GlobalID)] = []
    var blobs: [String: Range<Int>] = [:]
    var cursor: Cursor?

    init(store: SyncedStore) {
      (pages, blobBytes) = (store.makeSpool(), store.makeSpool())
    }

    func forEachLine(_ body: (ArraySlice<UInt8>) throws -> Void) throws {
      for range in lines {
        try pages.forEachLine(in: range, limit: WireLimits.bodyBytes) { bytes, _ in
          try body(bytes)
          return true
        }
      }
    }
  }

  /// What a device's store can say of its syncing.
  package struct DeviceReport: Sendable {
    package let unsentCount: Int
    package let lastSynced: Date?
    /// Changes when an answer is applied, and when the store is migrated, restored, erased or detached.
    package let standing: String
  }

  /// The steps of an exchange that happen in a device's store. Each is one transaction.
  package struct Device: Sendable {
    package let store: SyncedStore

    package init(_ store: SyncedStore) {
      self.store = store
    }

    /// Brings the ledger up to date with the saves so far.
    package func report() throws -> DeviceReport {
      let ledger: SyncLedger = try store.begin()
      let report = DeviceReport(
        unsentCount: try ledger.channel.countChanges(after: ledger.progress.acknowledged),
        lastSynced: ledger.progress.lastSynced?.date,
        standing: "\(ledger.progress.cursor?.version ?? -1) \(ledger.schema.fingerprint)")
      if ledger.hasChanged { try ledger.commit() }
      return report
    }

    /// Forgets the server. Rows keep their ids, so none is doubled if the store syncs with the same account again.
    package func detach() throws {
      let ledger: SyncLedger = try store.begin()
      (ledger.progress.server, ledger.progress.cursor, ledger.progress.lastSynced) = (nil, nil, nil)
      ledger.progress.offersAll = true
      try ledger.channel.enqueue("DELETE FROM \(ledger.channel.table(SyncTables.losses.name))")
      try ledger.commit()
    }

    /// - Parameters:
    ///   - mayJoin: Whether a store without an account takes this one. That needs the server's word of just now.
    ///   - sendsChanges: False for a token that may only read.
    func makeRequest(to server: String, mayJoin: Bool, offset: Stamp?, sendsChanges: Bool) throws -> Ticket {
      let ledger: SyncLedger = try store.begin(offset: offset)
      guard ledger.progress.server.map({ $0 == server }) ?? mayJoin else {
        throw SyncError(
          .otherAccount,
          "\(store.location) has synced with another account, or the server has lost this account's store. It has sent nothing.",
          remedy:
            "Use a store of its own for each account, restore the server's, or detach this one to take its models along."
        )
      }
      ledger.progress.server = server
      let (names, progress): (Vocabulary, Progress) = (ledger.schema.own, ledger.progress)
      // After a migration the server has values for what is new, and this device only defaults.
      let since: Version = progress.shape == Digest(of: names.statement).text ? progress.cursor?.version ?? 0 : 0
      let header = RequestHeader(
        store: server, cursor: progress.cursor, since: since, joining: progress.lastSynced == nil ? true : nil)
      let ticket = Ticket(header: header, shape: names.statement, progress: progress, store: store)
      if sendsChanges {
        var listed: Set<String> = []
        let listing = Listing(
          ledger, in: names, since: progress.offersAll ? -1 : progress.acknowledged, to: ticket.changes
        ) {
          reference, json, _ in
          guard listed.insert(reference.hash).inserted else { return }
          ticket.blobs.append((reference.hash, ticket.blobBytes.count..<(ticket.blobBytes.count + json.count)))
          try ticket.blobBytes.append(json)
        }
        _ = try listing.write(after: progress.offersAll ? .min : progress.acknowledged)
        (ticket.sent, ticket.header.highestPosition) = (ledger.versions.last, listing.highestPosition)
      }
      if ledger.hasChanged { try ledger.commit() }
      (ticket.progress, ticket.head) = (ledger.progress, ledger.transaction.head())
      return ticket
    }

    /// For when the server has gone back: it may lack anything, so the next request offers everything.
    func rejoin(after ticket: Ticket) throws {
      guard let ledger = try resume(ticket, offset: nil) else { return }
      (ledger.progress.cursor, ledger.progress.offersAll) = (nil, true)
      try ledger.commit()
    }

    /// Returns false, having changed nothing, if the exchange has to be made again.
    func apply(_ answer: StagedAnswer, to ticket: Ticket, offset: Stamp?) throws -> Bool {
      guard let ledger = try resume(ticket, offset: offset) else { return false }
      if let sent = ticket.sent, try ledger.channel.countChanges(after: ledger.progress.acknowledged) > 0 {
        ledger.progress.acknowledged = max(ledger.progress.acknowledged, sent)
      }
      if ticket.sent != nil { ledger.progress.offersAll = false }
      ledger.progress.highestPosition = max(ledger.progress.highestPosition, ticket.header.highestPosition ?? 0)
      let groups: [ChangeGroup]
      do {
        groups = try Applier(ledger, isHeard: ticket.sent != nil) {
          try answer.blobs[$0.hash].map(answer.blobBytes.bytes)
        }.apply(answer)
      } catch is Applier.Clash {
        return false
      }
      (ledger.progress.cursor, ledger.progress.shape) = (answer.cursor, Digest(of: ticket.shape).text)
      guard ledger.hasChanged || !groups.isEmpty || ledger.progress.lastSynced == nil else { return true }
      ledger.progress.lastSynced = Stamp(Date())
      try LossLog(ledger.channel).prune()
      try ledger.commit(groups)
      return true
    }

    /// Whether an attribute has this very value, which then need not be fetched.
    func has(_ offer: BlobOffer) throws -> Bool {
      guard let id = offer.row.flatMap(GlobalID.init) else { return false }
      let ledger: SyncLedger = try store.begin()
      guard let row = try ledger.rows.row(id), row.isLive,
        let slot = ledger.schema.own.model(row.model.id)?.fields.first(where: { $0.name == offer.property })?.slot
      else { return false }
      try ledger.rows.load([slot], into: [row])
      return (try? row.value(in: slot)).map { BlobReference(of: $0.jsonBytes).hash == offer.hash }
        ?? false
    }

    /// Nil if the store is no longer the one that the request was made of: another program has applied an answer, or the
    /// store has been migrated, restored or erased.
    private func resume(_ ticket: Ticket, offset: Stamp?) throws -> SyncLedger? {
      let ledger: SyncLedger = try store.begin(offset: offset)
      let (now, then): (Progress, Progress) = (ledger.progress, ticket.progress)
      guard
        (now.server, now.cursor, now.acknowledged, now.offersAll, now.fingerprint)
          == (then.server, then.cursor, then.acknowledged, then.offersAll, then.fingerprint)
      else { return nil }
      var (start, isWhole): (Head, Bool) = (ledger.transaction.head(), true)
      start.moment = ticket.head.moment
      try StoreCursor(at: start).advance(to: ledger.transaction.head(), in: ledger.transaction) {
        if case .records = $0 {} else { isWhole = false }
      }
      return isWhole ? ledger : nil
    }
  }

  extension Snapshot {
    /// Nil in a store that has never synced. The count is of a device's changes, and of saves that it has yet to look at.
    package func syncProgress() throws -> (progress: Progress, unsentChanges: Int, unreadSaves: Int)? {
      guard catalog.syncs, let progress: Progress = try SyncNotes(channel).read(SyncNotes.progress) else { return nil }
      let scanned: SaveNumber = try SyncNotes(channel).read(SyncNotes.scanned) ?? 0
      return (
        progress, try channel.countChanges(after: progress.acknowledged),
        try rowCount(of: Names.history, where: "\"number\" > \(scanned) AND \(StoredTable.isSave)")
      )
    }
  }

  extension Database {
    /// The losses of the last 90 days, oldest first, each with the row that it is about if the store still has that.
    package func losses() throws -> [(loss: Loss, rows: [GlobalID: RowID])] {
      try withSnapshot { snapshot in
        guard snapshot.catalog.syncs else { return [] }
        let (channel, layout): (Channel, Layout) = (snapshot.channel, Layout(snapshot.catalog))
        return try LossLog(channel).all().map { loss in
          let ids: [GlobalID] = [loss.row] + loss.values.values.compactMap(\.linkedID)
          var rows: [GlobalID: RowID] = [:]
          for (run, offsets) in try EntryTable(channel).parts(with: ids) where run.first.state == .live {
            for entry in offsets.map({ run[$0] }) { rows[entry.id] = RowID(entity: entry.entity, key: entry.place.key) }
          }
          return (loss.renamed(for: layout), rows)
        }
      }
    }
  }
#endif
