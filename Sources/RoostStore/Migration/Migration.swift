/// One transaction in which a store is created, or taken through any number of catalogs.
///
/// Nothing is visible to others, or survives a crash, before ``commit()``.
package final class Migration {
  package enum Mode: Sendable {
    /// Retires what is no longer declared, and refuses what would lose data.
    case automatic
    /// Drops what is no longer declared, and refuses the same.
    case lightweightStage
    /// Also starts a property afresh where its values cannot be carried over, for the stage's code to fill.
    case customStage
  }

  /// What only the program knows about an attribute.
  package struct AttributeType {
    /// Evaluates the declared default, which may be nil.
    package let makeDefault: (() throws -> CodedValue?)?
    /// Decodes a value as the attribute's type, and encodes it again.
    package let recode: (CodedValue) throws -> CodedValue

    package init(makeDefault: (() throws -> CodedValue?)?, recode: @escaping (CodedValue) throws -> CodedValue) {
      self.makeDefault = makeDefault
      self.recode = recode
    }
  }

  /// A schema to migrate to.
  package struct Target {
    package var catalog: Catalog
    package let attributeType: (_ entity: String, _ attribute: String) -> AttributeType?

    package init(catalog: Catalog, attributeType: @escaping (String, String) -> AttributeType?) {
      self.catalog = catalog
      self.attributeType = attributeType
    }
  }

  /// Hears of each batch of rows that is rewritten.
  package var progress: (_ property: String, _ completed: Int, _ total: Int) -> Void = { _, _, _ in }
  /// Runs before values are dropped, and stops the migration by throwing.
  package var willDropValues: () throws -> Void = {}

  /// Whether there was no store.
  package let isNew: Bool
  private let lease: WriteLease
  private var metadata: Metadata

  /// Waits for the write lock, so another process may have migrated by the time that this returns.
  package init(_ database: Database) throws {
    lease = try WriteLease(database)
    try lease.channel.connection.liftTimeLimit()
    let stored: Metadata? = try Metadata.read(from: lease.channel, location: database.driver.location)
    isNew = stored == nil
    metadata = try stored ?? Metadata.create(on: lease.channel, location: database.driver.location)
  }

  package var catalog: Catalog { metadata.catalog }

  /// - Parameter repair: Runs on the new tables, before required values and unique keys are checked.
  package func migrate(to target: Target, mode: Mode, repair: () throws -> Void = {}) throws {
    try lease.requireTransaction()
    let change = SchemaChange(from: catalog, to: target, mode: mode, channel: lease.channel)
    change.progress = progress
    change.willDropValues = willDropValues
    lease.channel.forgetStatements()
    try change.reshape()
    metadata = try metadata.replacing(change.catalog, on: lease.channel)
    try repair()
    try lease.requireTransaction()
    try change.constrain()
  }

  /// Lends the store as it now is. Saves in it must be savepoints of the transaction.
  package func withStore(_ body: (any Store, SQLTransaction) throws -> Void) throws {
    lease.database.reservations.withLock { $0.doubt() }
    let store = SQLStore(database: lease.database, metadata: metadata)
    try body(store, SQLTransaction(store: store, lease: lease, moment: try lease.channel.status.read().moment))
  }

  package func commit() throws -> SQLStore {
    try lease.requireTransaction()
    lease.channel.forgetStatements()
    try lease.commit(leaving: lease.channel.status.read())
    return SQLStore(database: lease.database, metadata: metadata)
  }

  package func rollBack() {
    lease.channel.forgetStatements()
    lease.rollBack()
  }
}
