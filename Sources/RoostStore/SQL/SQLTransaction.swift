import Foundation

package final class SQLTransaction: StoreTransaction {
  private let store: SQLStore
  private let mapping: Mapping
  private let lease: WriteLease
  /// That of the newest history record.
  private var moment: Moment
  package private(set) var receipt: Receipt?
  /// The queries that are known to find nothing, until the first write.
  private var emptyLookups: [BoundQuery]

  init(store: SQLStore, mapping: Mapping, lease: WriteLease, moment: Moment, emptyLookups: [BoundQuery]) {
    self.mapping = mapping
    self.emptyLookups = emptyLookups
    self.store = store
    self.lease = lease
    self.moment = moment
  }

  private var channel: Channel {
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

  package func head() -> Head { lease.channel.status.head(at: moment) }

  package func history(after number: SaveNumber, limit: Int) throws -> [HistoryRecord] {
    mapping.renumbering(try HistoryTable(channel: channel).records(after: number, limit: limit))
  }

  package func sequel(to moment: Moment, limit: Int) throws -> Sequel {
    try HistoryTable(channel: channel).sequel(to: moment, limit: limit)
  }

  package func reserveKeys(_ count: Int, root: Int) throws -> Key {
    try reserving { try $0.take(count, from: mapping.counter(of: root), on: $1) }
  }

  package func reservePositions(_ count: Int) throws -> Int64 {
    try reserving { try $0.take(count, from: .positions, on: $1) } * Catalog.Link.positionStep
  }

  private func reserving<Result>(_ body: (inout Reservations, Channel) throws -> Result) throws -> Result {
    let channel: Channel = try channel
    return try lease.database.reservations.withLock { try body(&$0, channel) }
  }

  package func apply(_ changes: ChangeSet) throws -> HistoryRecord? {
    try explainingRules { try write(changes) }
  }

  /// A server may tell of a broken rule as late as at the commit.
  @inline(__always) private func explainingRules<Result>(_ body: () throws -> Result) throws -> Result {
    do { return try body() } catch let error as StoreError where mapping.isBehind { throw error.mentioningNewerRules }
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
    let (groups, consequenceCount): ([ChangeGroup], Int) = try ChangeWriter(
      channel: channel, mapping: mapping, reservePositions: reservePositions
    ).write(changes)
    guard !groups.isEmpty else { return nil }
    try mapping.completion?.checkLinks(of: groups, on: channel)
    if changes.checksCounts { try CountCheck(channel: channel, layout: layout).check(groups) }
    for group in groups where group.kind != .insert {
      try reserving { try $0.cover(group.keys.max() ?? 0, in: layout.entity(group.entity).root, on: $1) }
    }
    try lease.database.statistics.withLock { [links = changes.members] in
      try $0.note(groups, links: links, ofSave: moment.number + 1, in: layout, on: channel)
    }

    if let metadata = store.undescribed?.withLock({ $0 }), metadata.fingerprint == mapping.fingerprint {
      try metadata.writeDescription(on: channel)
    }

    let history = HistoryTable(channel: channel)
    var record: HistoryRecord = try history.append(groups, author: changes.author, number: moment.number + 1)
    record.consequenceCount = consequenceCount
    record.hasRemovedUnseen =
      hasRemovedUnseen || groups.contains { $0.kind == .delete && mapping.partlyHidden.contains($0.entity) }
    (moment, receipt) = (record.moment, Receipt(record))
    if let retention = changes.retention { try history.prune(before: record.time - retention / .seconds(1)) }
    return record
  }

  package func deleteHistory(_ numbers: [SaveNumber]?) throws {
    try HistoryTable(channel: channel).delete(numbers, head: moment.number)
  }

  package func erase() throws {
    let channel: Channel = try channel
    let entities: [Catalog.Entity] = mapping.layout.catalog.entities
    let tables = Set<String>(
      entities.flatMap { [$0.table] + $0.relationships.map(\.link.table) } + [Names.history])
    for table in tables.sorted() { try channel.execute("DELETE FROM \(channel.table(table))") }
    if let upkeep = channel.dialect.search.upkeep {
      for index in mapping.searchIndexes { try channel.execute(upkeep.emptying(of: index)) }
    }
    moment = try HistoryTable(channel: channel).appendGap(number: moment.number + 1)
  }

  package func withSavepoint<Result>(_ body: () throws -> Result) throws -> Result {
    let earlier: (Moment, Receipt?) = (moment, receipt)
    try lease.openSavepoint()
    do {
      let result: Result = try body()
      try lease.releaseSavepoint()
      return result
    } catch {
      lease.rollBackToSavepoint()
      (moment, receipt) = earlier
      throw error
    }
  }

  /// A server waits for its standby only after a write, and the standby receives commits in order.
  package func confirmReads() throws {
    guard try channel.isRemote else { return }
    try channel.enqueueUnlogged(
      "UPDATE \(channel.table(Names.metadata)) SET \"value\" = \"value\" WHERE \"name\" = 'format'")
  }

  package func flush() throws {
    try explainingRules { try channel.connection.flush() }
  }

  package func prepareCommit() throws {
    try explainingRules { try channel.connection.prepareCommit() }
  }

  package func commit() throws {
    do {
      try explainingRules {
        try lease.commit(
          leaving: StoreStatus(
            moment: moment, identity: store.identity, fingerprint: mapping.fingerprint, isOwnCommit: true))
      }
    } catch let loss as StoreError where loss.kind == .outcomeUnknown {
      // Without a record it is an erasure or a pruning, which can be done twice.
      guard let receipt else { throw loss }
      try store.settle(receipt, after: loss)
    }
    if receipt != nil { store.undescribed?.withLock { $0 = nil } }
    store.commits.announce()
  }

  package func rollBack() {
    lease.rollBack()
  }
}
