/// The tables of a store that syncs. Every build copies, checks and erases them, whether or not it can sync.
package enum SyncTables {
  private typealias Column = StoredTable.Column

  /// A program that did not know it could delete history that sync has yet to read.
  static let feature: String = "sync 1"

  /// The most entries that one row of ``rows`` stands for.
  package static let longestRun: Int = 1_000

  package static let state: StoredTable = table("state", keyWidth: 1, [Column("name", .text), Column("value", .text)])
  package static let rows: StoredTable = table(
    "rows", keyWidth: 2,
    integers("root", "key", "version", "stamp", "since") + [Column("marks", .data), Column("id", .uuid)]
      + integers("entity", "state") + [Column("others", .data)] + integers("count"))
  package static let links: StoredTable = table("links", keyWidth: 2, integers("link", "holder", "target", "position"))
  package static let pairs: StoredTable = table(
    "pairs", keyWidth: 3,
    integers("link", "owner", "member", "version", "stamp", "since") + [Column("marks", .data)]
      + integers("present", "position", "inverse_position"))
  package static let versions: StoredTable = table("versions", keyWidth: 1, integers("version", "mark"))
  package static let losses: StoredTable = table(
    "losses", keyWidth: 1, [Column("id", .uuid)] + integers("version", "time") + [Column("content", .text)])
  package static let uploads: StoredTable = table(
    "uploads", keyWidth: 2, [Column("hash", .text)] + integers("start", "time") + [Column("bytes", .data)])

  static let all: [StoredTable] = [state, rows, links, pairs, versions, losses, uploads]
  static let indexes: [TableIndex] = [
    index(rows, "id", kind: .unique), index(rows, "version"), index(pairs, "link", "member"), index(pairs, "version"),
    index(losses, "version"), index(losses, "time"),
  ]

  private static func table(_ name: String, keyWidth: Int, _ columns: [Column]) -> StoredTable {
    StoredTable(name: "_roost_sync_" + name, kind: .sync(keyWidth: keyWidth), columns: columns)
  }

  private static func integers(_ names: String...) -> [Column] { names.map { Column($0, .integer) } }

  private static func index(_ table: StoredTable, _ names: String..., kind: TableIndex.Kind = .plain) -> TableIndex {
    let types: [ScalarType] = names.compactMap(table.index(ofColumn:)).map { table.columns[$0].type }
    return TableIndex(table: table.name, columns: names, types: types, kind: kind, entities: nil, label: table.name)
  }
}

extension Catalog {
  /// Whether the store has the ``SyncTables``.
  package var syncs: Bool { ledger?.featuresToWrite.contains(SyncTables.feature) == true }
}

extension Database {
  /// Adds the ``SyncTables`` unless they are there, and with them raises a store of format 1.
  ///
  /// - Parameter opened: The metadata that a program has opened the store with, which may describe more than is stored.
  package func addSyncTables(knowing opened: Metadata?) throws {
    guard try metadata()?.catalog.syncs != true else { return }
    try changeCatalog { metadata, channel in
      var catalog: Catalog = metadata.described
      if catalog.ledger == nil, let opened, opened.fingerprint == metadata.fingerprint { catalog = opened.described }
      guard catalog.ledger != nil else {
        throw StoreError(
          .migrationRefused, "\(driver.location) is of format 1, and does not say all that sync needs to know.",
          remedy: "Have its program sync or save once first.")
      }
      guard !catalog.syncs else { return catalog }
      if metadata.catalog.format == 1 { try channel.prepareForSharing() }
      for table in SyncTables.all { try channel.execute(table.definition(in: dialect)) }
      for index in SyncTables.indexes { try channel.create(index) }
      catalog.ledger?.featuresToWrite.append(SyncTables.feature)
      return catalog
    }
  }

  package func dropSyncTables() throws {
    try changeCatalog { metadata, channel in
      var catalog: Catalog = metadata.catalog
      for table in catalog.syncs ? SyncTables.all : [] {
        try channel.execute("DROP TABLE \(channel.table(table.name))")
      }
      catalog.ledger?.featuresToWrite.removeAll { $0 == SyncTables.feature }
      return catalog
    }
  }

  private func changeCatalog(_ change: (Metadata, Channel) throws -> Catalog) throws {
    let lease = try WriteLease(self)
    let metadata: Metadata = try Snapshot(lease.channel, location: driver.location).metadata
    try metadata.catalog.requireFeaturesToWrite(at: driver.location)
    let catalog: Catalog = try change(metadata, lease.channel)
    guard catalog != metadata.catalog else { return }
    _ = try metadata.replacing(catalog, on: lease.channel)
    lease.channel.forgetStatements()
    try lease.commit(leaving: lease.channel.status.read())
  }
}
