/// One transaction in which a store is created, or taken through any number of catalogs.
///
/// Nothing is visible to others, or survives a crash, before ``commit()``.
package final class Migration {
  package enum Mode: Sendable {
    /// Retires what is no longer declared, and refuses what would lose data. It never lowers the store's version.
    case automatic
    /// The same for a store that is to stay of format 1, and so lacks the columns that only format 2 has.
    case describing
    /// Like ``automatic``, and the store is then at the target's version.
    case retiringStage
    /// Drops what is no longer declared, and refuses the same.
    case lightweightStage
    /// Also leaves values that cannot be carried over to the stage's code.
    case customStage

    var drops: Bool { self == .lightweightStage || self == .customStage }
  }

  /// What only the program knows about an attribute.
  package struct AttributeType {
    /// Evaluates the declared default, which may be nil.
    package let makeDefault: (() throws -> CodedValue?)?
    /// Whether the default is written with nothing but literals, initialisers and constants.
    package var hasPlainDefault: Bool = true
    /// Whether it is one of the standard scalars, whose decoding has no rules of its own.
    package var isScalar: Bool = false
    /// Decodes a value as the attribute's type, and encodes it again.
    package let recode: (CodedValue) throws -> CodedValue

    package init(makeDefault: (() throws -> CodedValue?)?, recode: @escaping (CodedValue) throws -> CodedValue) {
      self.makeDefault = makeDefault
      self.recode = recode
    }

    var initialValue: Catalog.InitialValue? {
      hasPlainDefault ? makeDefault.flatMap { Catalog.InitialValue(evaluating: $0) } : nil
    }
  }

  /// A schema to migrate to.
  package struct Target {
    package var catalog: Catalog
    package let attributeType: (_ entity: String, _ attribute: String) -> AttributeType?
    /// What the container declares, which a stage retires where it would drop it.
    package var spared: Catalog?
    /// Whether the store is to be marked as one that has a plan. Nil leaves it as it is.
    package var hasPlan: Bool?

    package init(catalog: Catalog, attributeType: @escaping (String, String) -> AttributeType?) {
      self.catalog = catalog
      self.attributeType = attributeType
    }
  }

  package typealias ProgressHandler = (_ property: String, _ completed: Int, _ total: Int) -> Void

  /// Hears of each batch of rows that is rewritten.
  package var progress: ProgressHandler = { _, _, _ in }

  /// Whether there was no store.
  package let isNew: Bool
  private let lease: WriteLease
  private let loan: Loan
  /// The database as the hooks have it.
  private let lent: Database
  private var metadata: Metadata
  /// In a store that syncs, the last save that sync is not to take for a hook's.
  private var lastOwnSave: SaveNumber?
  /// Whether work on rows is left to the catalog's backlog.
  private var postponesWork: Bool = false

  /// Waits for the write lock, so another process may have migrated by the time that this returns.
  package init(_ database: Database) throws {
    let (lease, location): (WriteLease, String) = (try WriteLease(database), database.driver.location)
    try lease.channel.connection.liftTimeLimit()
    let stored: Metadata? = try Metadata.read(from: lease.channel, location: location)
    try stored?.catalog.requireFeaturesToWrite(at: location)
    isNew = stored == nil
    metadata = try stored ?? Metadata.create(on: lease.channel, location: location)
    if stored?.catalog.syncs == true { lastOwnSave = try lease.channel.status.read().moment.number }
    self.lease = lease
    loan = Loan(of: lease)
    lent = Database(database, under: loan)
  }

  deinit {
    rollBack()
  }

  package var catalog: Catalog { metadata.described }

  package func dropsValues(_ forecast: MigrationForecast) throws -> Bool {
    try forecast.dropsValues(on: lease.channel)
  }

  /// For changes without hooks, which can be tried again. On a server they then keep nobody waiting for long: they give
  /// up with ``StoreError/Kind/locked`` behind a long reader, and leave what can wait to ``Database/finishBacklog(progress:)``.
  package func giveWayToOthers(during forecast: MigrationForecast) throws {
    guard lease.channel.isRemote else { return }
    try lease.channel.connection.shortenLockWaits()
    postponesWork = try forecast.hasWorkToPostpone(on: lease.channel)
  }

  /// - Parameter repair: Runs on the new tables, before required values and unique keys are checked.
  package func migrate(to target: Target, mode: Mode, repair: ((FormerValues) throws -> Void)? = nil) throws {
    try lease.requireTransaction()
    let (channel, version): (Channel, String) = (lease.channel, target.catalog.version)
    var change = SchemaChange(from: catalog, to: target, mode: mode, dialect: channel.dialect, keyLimit: try keyLimit())
    guard change.refusals.isEmpty else { throw StoreError.refusing(change.refusals, version: version) }
    var runner = StepRunner(channel: channel)
    runner.progress = progress
    if postponesWork { runner.backlog = catalog.ledger?.backlog ?? Ledger.Backlog() }
    forgetTables()
    if !isNew, metadata.catalog.format == 1 { try channel.prepareForSharing() }
    if change.freesNames, !isNew { try Metadata.hideFromEarlierReaders(on: channel) }
    try runner.run(change.reshaping)
    for id in runner.respelled {
      change.interim.noteOtherSpellings(in: id)
      change.catalog.noteOtherSpellings(in: id)
    }
    if let repair {
      try runner.throwRefusals(version: version)
      // SQL would find null where the hook's models show a default.
      for id in change.mayBeUnset { change.interim.noteOtherSpellings(in: id) }
      metadata = try metadata.replacing(change.interim, on: channel)
      forgetTables()
      let former = try FormerValues(of: change, in: lent)
      defer { former.end() }
      try repair(former)
      try lease.requireTransaction()
      runner.excused = try former.settledRows()
      forgetTables()
    }
    try runner.run(change.finishing)
    try runner.throwRefusals(version: version)
    if let backlog = runner.backlog, backlog != Ledger.Backlog() { change.catalog.ledger?.backlog = backlog }
    if !isNew { change.catalog.ledger?.noteHead(try channel.status.read().moment.number) }
    if let start = lastOwnSave, case let end = try channel.status.read().moment.number {
      try SyncNotes(channel).noteMigration(after: start, upTo: end, predecessors: change.predecessors)
      lastOwnSave = end
    }
    metadata = try metadata.replacing(change.catalog, on: channel)
    forgetTables()
  }

  /// Lends the store as it now is to a hook, whose saves are savepoints of the migration. The store can be kept, and then
  /// sees each later catalog as any running program would.
  package func lend(to program: Target, _ hook: (any Store) throws -> Void) throws {
    let store = try SQLStore(database: lent, metadata: metadata, view: SchemaView(program, byNamesIn: catalog))
    try loan.offer { try hook(store) }
  }

  /// Lends the transaction itself, to fill a new store.
  package func fill(as program: Target, _ body: (Layout, SQLTransaction) throws -> Void) throws {
    let store = try SQLStore(
      database: lease.database, metadata: metadata, view: SchemaView(program, byNamesIn: catalog))
    let head: Head = try lease.channel.status.read().head
    try body(store.mapping.layout, SQLTransaction(store: store, mapping: store.mapping, lease: lease, head: head))
  }

  @discardableResult package func commit() throws -> Metadata {
    defer { loan.end() }
    try lease.requireTransaction()
    // A backlog ends with an analysis, which holds no reader up.
    if catalog.ledger?.backlog == nil { try lease.channel.analyzeIfLarge(catalog) }
    lease.channel.forgetStatements()
    try lease.commit(leaving: lease.channel.status.read())
    return metadata
  }

  package func rollBack() {
    if lease.isOpen { lease.channel.forgetStatements() }
    lease.rollBack()
    loan.end()
  }

  private func forgetTables() {
    lease.channel.forgetStatements()
    lease.database.reservations.withLock { $0.doubt() }
  }

  /// Rows may have been inserted in SQL, past their counter.
  private func keyLimit() throws -> Key {
    let (channel, key): (Channel, String) = (lease.channel, Names.key.quoted)
    guard !catalog.entities.isEmpty || !isNew else { return 1 }
    return try Set(catalog.entities.map(\.table)).reduce(max(KeyFloor(channel: channel).highestCounter(), 1)) {
      limit, table in
      let highest: [Key] = try channel.integers(
        "SELECT max(\(key)) FROM \(channel.table(table)) WHERE \(key) < \(Limits.keys / 2)")
      return max(limit, (highest.first ?? 0) + 1)
    }
  }
}

extension Catalog {
  mutating func noteOtherSpellings(in attribute: Int) {
    for index in entities.indices {
      guard let place = entities[index].attributes.firstIndex(where: { $0.id == attribute }) else { continue }
      entities[index].attributes[place].hasOtherSpellings = true
    }
  }
}
