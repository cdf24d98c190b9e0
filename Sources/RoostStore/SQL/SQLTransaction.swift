import Foundation

package final class SQLTransaction: StoreTransaction {
  private let store: SQLStore
  package let mapping: Mapping
  private let lease: WriteLease
  /// Set if it runs beside other transactions. It then applies one change set, and does nothing else.
  private let shared: SharedWrite?
  private var reached: Head
  /// That of a shared save, until the commit has numbered it.
  private var record: HistoryRecord?
  package private(set) var receipt: Receipt?
  /// The queries that are known to find nothing, until the first write.
  private var emptyLookups: [BoundQuery]
  /// Whether the sequence that numbers shared saves is to follow this one.
  private let renumbers: Bool
  private let start: SaveNumber

  init(
    store: SQLStore, mapping: Mapping, lease: WriteLease, head: Head, emptyLookups: [BoundQuery] = [],
    renumbers: Bool = false, shared: SharedWrite? = nil
  ) {
    (self.store, self.mapping, self.lease, self.shared) = (store, mapping, lease, shared)
    (reached, start, self.emptyLookups, self.renumbers) = (head, head.number, emptyLookups, renumbers)
  }

  package var onlyAdds: Bool { shared?.locks.isEmpty == true }

  package var channel: Channel {
    get throws {
      try lease.requireTransaction()
      return lease.channel
    }
  }

  /// Writes straight to the tables, and leaves no history. It is for filling a new store.
  package var rowWriter: RowWriter {
    get throws { RowWriter(channel: try channel) }
  }

  @discardableResult package func read(_ query: Query, _ arguments: [Value], body: (Row) throws -> Void) throws -> Head
  {
    if !emptyLookups.contains(BoundQuery(query, arguments)) {
      try channel.select(query, arguments, through: mapping, body: body)
    }
    return head()
  }

  package func read(_ query: WrittenQuery, body: (NamedRow) throws -> Void) throws {
    try channel.select(query, through: mapping, body: body)
  }

  package func explain(_ query: Query, _ arguments: [Value]) throws -> Explanation {
    try channel.explain(query, arguments, through: mapping)
  }

  package func head() -> Head { lease.channel.status.head(at: reached) }

  package func history(after number: SaveNumber, limit: Int) throws -> [HistoryRecord] {
    mapping.renumbering(try HistoryTable(channel: channel).records(after: number, limit: limit))
  }

  package func sequel(to head: Head, towards target: Head, limit: Int) throws -> Sequel {
    // Rows that were read ahead may all be ones that the reader has seen.
    if let news = shared?.news, news.head == head, limit > 0, case .records(let records) = news.sequel, !records.isEmpty
    {
      return news.sequel
    }
    return try HistoryTable(channel: channel).sequel(to: head, towards: target, limit: limit)
  }

  package func require(_ uses: () -> [RowUse]) throws {
    try shared?.locks.require(uses())
  }

  package func reserveKeys(_ count: Int, root: Int) throws -> Key {
    let counter: Reservations.Counter = mapping.counter(of: root)
    let first: Key = try take(count, from: counter)
    if renumbers { lease.database.keyBlocks.noteUse(below: first + Key(count), of: counter.id) }
    return first
  }

  package func reservePositions(_ count: Int) throws -> Int64 {
    try take(count, from: .positions) * Catalog.Link.positionStep
  }

  /// Has every writer give later members a position above one that came from elsewhere.
  package func raisePositions(past position: Int64) throws {
    // One more than the counter, since a writer goes on with its block until someone has reserved past it.
    let stored: Int64 =
      try channel.integers(
        "SELECT \"next\" FROM \(channel.table(Names.counters)) WHERE \"counter\" = \(Reservations.positions)"
      ).first ?? 1
    try Reservations.cover(max(stored, position / Catalog.Link.positionStep), in: Reservations.positions, on: channel)
    try channel.counters[Reservations.positions] = nil
    lease.database.reservations.withLock { $0.doubt() }
  }

  private func take(_ count: Int, from counter: Reservations.Counter) throws -> Int64 {
    let channel: Channel = try channel
    return try shared?.take(count, from: counter.id)
      ?? lease.database.reservations.withLock { try $0.take(count, from: counter, on: channel) }
  }

  package func apply(_ changes: ChangeSet) throws -> HistoryRecord? {
    try explaining { try write(changes) }
  }

  /// A server may tell of a broken rule as late as at the commit.
  @inline(__always) private func explaining<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      guard let shared else { return try body() }
      return try shared.explaining(body)
    } catch let error as StoreError where mapping.isBehind {
      throw error.mentioningNewerRules
    }
  }

  private func write(_ changes: ChangeSet) throws -> HistoryRecord? {
    let channel: Channel = try channel
    emptyLookups = []
    let layout: Layout = mapping.layout
    var changes: ChangeSet = changes
    let hasRemovedUnseen: Bool = try mapping.completion?.complete(&changes, on: channel) ?? false
    if !changes.linksFromOneEnd.isEmpty {
      try FarEnds(of: changes.linksFromOneEnd, in: layout).add(to: &changes, on: channel)
    }
    try shared?.admit(changes)
    let (groups, consequenceCount): ([ChangeGroup], Int) = try ChangeWriter(
      channel: channel, mapping: mapping, locks: shared?.locks, reservePositions: reservePositions
    ).write(changes)
    guard !groups.isEmpty else { return nil }
    try mapping.completion?.checkLinks(of: groups, on: channel)
    if changes.checksCounts { try CountCheck(channel: channel, layout: layout).check(groups) }
    try keepBooks(on: groups, links: changes.members, on: channel)

    var record: HistoryRecord = HistoryTable.record(
      of: groups, author: changes.author, number: shared == nil ? reached.number + 1 : 0)
    record.consequenceCount = consequenceCount
    record.hasRemovedUnseen =
      hasRemovedUnseen || groups.contains { $0.kind == .delete && mapping.partlyHidden.contains($0.entity) }
    receipt = Receipt(record, after: reached.number)
    if let shared {
      self.record = record
      try shared.append(record)
      return record
    }
    let history = HistoryTable(channel: channel)
    try history.append(record)
    reached.moment = record.moment
    if let retention = changes.retention {
      try history.prune(before: record.time - retention / .seconds(1), upTo: lastDeletableSave())
    }
    return record
  }

  /// Adds the history record for what an ``UncheckedWriter`` has written.
  ///
  /// Call it also if no model has changed. Readers take a commit without a record for one that may have changed anything.
  package func record(_ groups: [ChangeGroup], author: String?) throws {
    try keepBooks(on: groups, links: [], on: channel)
    let record: HistoryRecord = HistoryTable.record(of: groups, author: author, number: reached.number + 1)
    receipt = Receipt(record, after: reached.number)
    try HistoryTable(channel: channel).append(record)
    reached.moment = record.moment
  }

  /// History is where sync finds what is still to be sent.
  private func lastDeletableSave() throws -> SaveNumber {
    mapping.layout.catalog.syncs ? try SyncNotes(channel).read(SyncNotes.scanned) ?? 0 : .max
  }

  /// Keeps the counters, the statistics and the store's description in step with a save.
  private func keepBooks(on groups: [ChangeGroup], links: [MemberChanges], on channel: Channel) throws {
    let layout: Layout = mapping.layout
    for group in groups where group.kind != .insert {
      let (key, counter): (Key, Int) = (group.keys.max() ?? 0, layout.entity(group.entity).root)
      // The counters bound the keys that history may name, and they do not follow one that high.
      guard try key < Reservations.highestFollowed || key < KeyFloor(channel: channel).highestCounter() else {
        throw StoreError(
          .ruleViolated, "SQL has given a row a key that is too high for history to name.",
          remedy: "Give it a key below 2^51 in SQL.", rows: [RowID(entity: group.entity, key: key)])
      }
      guard lease.database.reservations.withLock({ $0.takeDuty(toCover: key, in: counter) }) else { continue }
      try Reservations.cover(key, in: counter, on: channel)
    }
    // A save that is analysing may be waiting for this one's rows, and the count need not be exact.
    try lease.database.statistics.withLockIfFree {
      try $0.note(groups, links: links, ofSave: reached.number + 1, in: layout, on: channel)
    }
    if let metadata = store.undescribed?.withLock({ $0 }), metadata.fingerprint == mapping.fingerprint {
      try metadata.writeDescription(on: channel)
    }
  }

  package func deleteHistory(_ numbers: [SaveNumber]?) throws {
    try HistoryTable(channel: channel).delete(numbers, upTo: lastDeletableSave(), head: reached.number)
  }

  package func erase() throws {
    let channel: Channel = try channel
    for table in mapping.layout.catalog.allTables where table.kind != .counters {
      try channel.execute("DELETE FROM \(channel.table(table.name))")
    }
    if let upkeep = channel.dialect.search.upkeep {
      for index in mapping.searchIndexes { try channel.execute(upkeep.emptying(of: index)) }
    }
    reached.moment = try HistoryTable(channel: channel).appendGap(number: reached.number + 1)
  }

  package func withSavepoint<Result>(_ body: () throws -> Result) throws -> Result {
    guard shared == nil else { throw StoreError.alreadyWriting(to: lease.database.driver.location) }
    let earlier: (Head, Receipt?) = (reached, receipt)
    try lease.openSavepoint()
    do {
      let result: Result = try body()
      try lease.releaseSavepoint()
      return result
    } catch {
      lease.rollBackToSavepoint()
      (reached, receipt) = earlier
      throw error
    }
  }

  /// A server waits for its standby only after a write, and the standby receives commits in order.
  package func confirmReads() throws {
    guard try channel.isRemote else { return }
    try channel.enqueueUnlogged(
      "UPDATE \(channel.table(Names.metadata)) SET \"value\" = \"value\" WHERE \"name\" = 'format'")
  }

  /// A save that was sent in one piece commits only while its predecessor is not marked as settled.
  package func ruleOut(_ receipt: Receipt) throws {
    guard try channel.status.readsOpenNumbers else { return }
    try HistoryTable(channel: channel).markSettled(at: receipt.predecessor)
  }

  package func flush() throws {
    try explaining { try channel.connection.flush() }
  }

  package func prepareCommit() throws {
    try explaining { try channel.connection.prepareCommit() }
  }

  package func commit() throws {
    if renumbers, reached.number != start, let sharing = store.sharing {
      try channel.enqueueUnlogged(sharing.dialect.renumbering, [.integer(reached.number)])
    }
    do {
      try explaining {
        try lease.commit(
          leaving: StoreStatus(
            head: reached, identity: store.identity, fingerprint: mapping.fingerprint, isOwnCommit: true))
      }
      if let shared, var record, let number = shared.number {
        record.number = number
        receipt?.number = number
        shared.didCommit(record)
      }
    } catch let loss as StoreError where loss.kind == .outcomeUnknown {
      // Without a record it is an erasure or a pruning, which can be done twice, or a save that changes nothing.
      guard let sent = receipt else { throw loss }
      receipt?.number = try store.settle(sent, after: loss).number
    }
    if receipt != nil { store.undescribed?.withLock { $0 = nil } }
    store.commits.announce()
  }

  package func rollBack() {
    lease.rollBack()
  }
}
