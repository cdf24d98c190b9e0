#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// Answers the requests for one account from its store. Each is one transaction, so any number of processes can do so.
  package struct AccountStore: Sendable {
    package let store: SyncedStore
    private let models: ServerModels
    private let limits: SyncLimits

    package init(_ store: SyncedStore, models: ServerModels, limits: SyncLimits) {
      (self.store, self.models, self.limits) = (store, models, limits)
    }

    /// A wait is answered at once. Holding it back is for the caller.
    ///
    /// - Throws: ``SyncError`` for what the device is to hear. Any other error is the server's own.
    package func respond(to request: SyncRequest, isReadOnly: Bool) throws -> [UInt8] {
      let hash: String = String(request.path.trimmingPrefix("/v1/blobs/"))
      switch (request.method, request.path) {
      case ("GET", "/v1/wait"):
        return try [UInt8](
          line: Greeting(store: store.identifier, head: store.head(), time: Stamp(Date()), readOnly: isReadOnly))
      case ("POST", "/v1/sync"): return try exchange(request.body, isReadOnly: isReadOnly)
      case ("GET", _) where Digest.isSpelling(hash): return try download(hash, request.query)
      case ("PUT", _) where Digest.isSpelling(hash):
        guard !isReadOnly else { throw Self.readOnly }
        return try [UInt8](line: UploadReceipt(received: upload(request.body, to: hash, request.query)))
      default: throw SyncError(.notFound, "The server has no such path.", remedy: "Check the server's address.")
      }
    }

    private static let readOnly: SyncError = SyncError(
      .readOnly, "The token may only read.", remedy: "Use a token that may write.")

    // MARK: - Exchanges

    private func exchange(_ body: [UInt8], isReadOnly: Bool) throws -> [UInt8] {
      guard body.count <= WireLimits.bodyBytes else {
        throw SyncError.pastLimit("the bytes of a request", of: WireLimits.bodyBytes)
      }
      guard let first = body.lineEnd(from: 0), case let second = body.lineEnd(from: first + 1) ?? body.count,
        second > first + 1
      else {
        throw SyncError.malformed("it lacks its first two lines")
      }
      let header: RequestHeader = try Array(body[..<first]).message()
      let statement: [UInt8] = Array(body[(first + 1)..<second])
      guard header.store == store.identifier else {
        throw SyncError(
          .otherAccount, "The token leads to another store than the request names.", remedy: "Use that store's token.")
      }
      guard (0...max(header.cursor?.version ?? 0, 0)).contains(header.since), header.page?.after ?? 0 >= 0 else {
        throw SyncError.malformed("since is not between zero and the cursor")
      }
      let changes: Spool = store.makeSpool()
      let inline: ArraySlice<UInt8> = body.dropFirst(second + 1)
      guard !isReadOnly || (header.changes == nil && inline.isEmpty) else { throw Self.readOnly }
      if let hash = header.changes {
        guard Digest.isSpelling(hash) else { throw SyncError.malformed("changes names no blob") }
        try store.database.withSnapshot {
          try Uploads($0.channel).read(hash, upTo: limits.changeBytes, body: changes.append)
        }
      } else {
        try changes.append(inline)
      }

      var rulings = Rulings()
      for _ in 0..<Judge.mostTries {
        let ledger: SyncLedger = try store.begin()
        let names: Vocabulary = try models.vocabulary(for: statement, in: ledger.schema)
        guard try ledger.hasPassed(header.cursor ?? Cursor()) else { return try Self.rejoin() }
        guard changes.count > 0 else { return try answer(header, in: names, from: ledger, after: nil) }
        let (hearing, size): (Hearing, Int) = (
          try Hearing(ledger, header: header, names: names, rulings: rulings), try size(on: ledger.channel)
        )
        let uploads = Uploads(ledger.channel)
        let values = ValueJudge(layout: ledger.schema.layout, models: models, uploads: uploads, limits: limits)
        do { try Judge(hearing, changes: changes, values: values, limits: limits).run() } catch is Hearing.UnknownRow {
          return try Self.rejoin()
        }
        guard !hearing.hasFoundFault else {
          rulings.withdrawn.merge(hearing.found.withdrawn) { $1 }
          rulings.survivors.formUnion(hearing.found.survivors)
          continue
        }
        try uploads.remove(values.usedBlobs.union([header.changes].compactMap { $0 }))
        try LossLog(ledger.channel).prune()
        // A full account can still delete.
        if hearing.editor.hasGrown, case let new = try self.size(on: ledger.channel), new > limits.accountBytes,
          new >= size
        {
          throw SyncError.accountFull(limits)
        }
        return try answer(header, in: names, from: ledger, after: hearing)
      }
      throw Judge.tooTangled
    }

    private static func rejoin() throws -> [UInt8] {
      try [UInt8](line: AnswerHeader(time: Stamp(Date()), rejoin: true))
    }

    private func size(on channel: Channel) throws -> Int {
      Int(try channel.integers(channel.dialect.sizeQuery).first ?? 0)
    }

    /// Lists a page of what the device lacks, and commits.
    private func answer(
      _ request: RequestHeader, in names: Vocabulary, from ledger: SyncLedger, after hearing: Hearing?
    ) throws -> [UInt8] {
      let groups: [ChangeGroup] = try hearing?.editor.historyGroups() ?? []
      let (page, own): (Spool, Version?) = (store.makeSpool(), hearing?.own ?? request.page?.own)
      var offers: [BlobOffer] = []
      let listing = Listing(ledger, in: names, since: request.since, without: own, to: page) { reference, _, origin in
        switch origin {
        case .loss(let id): offers.append(BlobOffer(hash: reference.hash, size: reference.size, at: id.text))
        case .attribute(let row, let field):
          let id: String = row.text
          offers.append(
            BlobOffer(
              hash: reference.hash, size: reference.size, at: "\(id).\(field.number)", row: id, property: field.name))
        }
      }
      let reached: Version? = try listing.write(after: request.page?.after ?? request.since, budget: limits.pageEntries)
      var header = AnswerHeader(
        time: 0, cursor: try ledger.closeVersion(), next: reached.map { RequestHeader.Page(after: $0, own: own) })
      header.aliases = hearing.flatMap {
        $0.aliases.isEmpty ? nil : $0.aliases.sorted(by: <).map { [$0.key.text, $0.value.text] }
      }
      header.blobs = offers.isEmpty ? nil : offers
      if ledger.hasChanged { try ledger.commit(groups) }
      (header.head, header.time) = (SyncedStore.name(of: ledger.transaction.head()), Stamp(Date()))
      return try [UInt8](line: header) + page.bytes(0..<page.count)
    }

    // MARK: - Blobs

    /// Returns how many of its bytes the store has. A part that does not come next is ignored.
    private func upload(_ part: [UInt8], to hash: String, _ query: [String: String]) throws -> Int {
      guard let size = query["size"].flatMap({ Int($0) }), let start = Int(query["from"] ?? "0"), start >= 0,
        start <= size,
        part.count <= size - start
      else { throw SyncError.malformed("a part does not lie within its blob's size") }
      let limit: Int = max(limits.valueBytes, limits.changeBytes)
      guard size <= limit else { throw SyncError.pastLimit("the bytes of a blob", of: limit) }
      let ledger: SyncLedger = try store.begin()
      let uploads = Uploads(ledger.channel)
      if start == 0 { try uploads.prune() }
      let received: Int = try uploads.received(of: hash)
      guard start == received, !part.isEmpty else { return received }
      // The margin lets a full account send a long list of deletions.
      guard try (self.size(on: ledger.channel) + size - start) / 9 <= limits.accountBytes / 8 else {
        throw SyncError.accountFull(limits)
      }
      try uploads.append(part, to: hash, at: start)
      let isSound: Bool = try start + part.count < size || uploads.seal(hash)
      try ledger.commit()
      guard isSound else { throw SyncError.malformed("a blob is not what its hash says") }
      return start + part.count
    }

    /// A large value is read from its row, so the store keeps no second copy of it.
    private func download(_ hash: String, _ query: [String: String]) throws -> [UInt8] {
      let parts: [Substring] = (query["at"] ?? "").split(separator: ".")
      guard let id = parts.first.flatMap({ GlobalID(String($0)) }), let start = Int(query["from"] ?? "0"), start >= 0
      else {
        throw SyncError.missingBlob
      }
      func value() throws -> CodedValue? {
        let ledger: SyncLedger = try store.begin()
        guard parts.count == 2 else { return try LossLog(ledger.channel).content(of: id) }
        guard let row = try ledger.rows.row(id), row.isLive, let slot = Int(parts[1]).flatMap(row.model.slot) else {
          return nil
        }
        try ledger.rows.load([slot], into: [row])
        return try row.value(in: slot)
      }
      guard var json = try value()?.jsonBytes, Digest(of: json).text == hash, start <= json.count else {
        throw SyncError.missingBlob
      }
      json.removeFirst(start)
      return json
    }
  }
#endif
