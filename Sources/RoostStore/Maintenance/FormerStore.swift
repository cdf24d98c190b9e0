/// The store that a ``Restoration`` takes the place of. It may be damaged, which is often why.
struct FormerStore {
  /// How far it had come, where that can still be read.
  let head: SaveNumber
  let keyLimit: Key
  private let channel: Channel
  /// Nil if it has lost its description of itself.
  private var catalog: Catalog?

  /// Nil if the database holds no store.
  init?(on channel: Channel, location: String) throws {
    do {
      catalog = try Metadata.read(from: channel, location: location)?.catalog
      guard try catalog != nil || channel.has(Names.counters) else { return nil }
    } catch let error as StoreError where error.kind == .damaged {
      catalog = nil
    }
    self.channel = channel
    head = (try? channel.status.read().moment.number) ?? 0
    keyLimit = (try? KeyFloor(channel: channel).highestCounter()) ?? 0
  }

  /// Empties the tables if they are just what `wanted` needs, and returns whether it did. Otherwise it drops them, and
  /// with them the grants, policies and indexes that people have added.
  func makeRoom(for wanted: Catalog) throws -> Bool {
    let tables: [StoredTable] = (catalog ?? wanted).allTables
    if channel.dialect.search.upkeep != nil {
      for index in (catalog ?? wanted).searchIndexes { try channel.execute(index.removal(in: channel.dialect)) }
    }
    guard try catalog?.json == wanted.json, tables.allSatisfy(isWhole) else {
      for name in (tables + SyncTables.all).map(\.name) + [Names.metadata] {
        try channel.execute("DROP TABLE IF EXISTS \(channel.table(name))")
      }
      return false
    }
    for table in tables { try channel.execute("DELETE FROM \(channel.table(table.name))") }
    return true
  }

  private func isWhole(_ table: StoredTable) -> Bool {
    let columns: String = table.columns.map { "t.\($0.name.quoted)" }.joined(separator: ", ")
    return (try? channel.integers("SELECT \(columns) FROM \(channel.table(table.name)) t WHERE FALSE")) != nil
  }
}
