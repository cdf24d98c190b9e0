extension StoreCheck {
  /// A change that sync has noted under a version which it has not handed out would be sent again for ever, or never.
  func checkSyncTables() throws {
    struct Progress: Decodable {
      let version: Int64
    }
    let (channel, notes): (Channel, SyncNotes) = (snapshot.channel, SyncNotes(snapshot.channel))
    let version: Int64
    do {
      _ = try notes.read(SyncNotes.migrations, as: SyncNotes.Migrations.self)
      version = try notes.read(SyncNotes.progress, as: Progress.self)?.version ?? 0
      if try notes.read(SyncNotes.scanned, as: SaveNumber.self) ?? 0 > snapshot.head() {
        note(.sync, "Sync has read more history than there is.", table: SyncTables.state.name, key: nil)
      }
    } catch let error as StoreError where error == .damagedSyncTables {
      return note(.sync, error.cause, table: SyncTables.state.name, key: nil)
    }
    for (table, count) in [(SyncTables.rows, "\"count\""), (SyncTables.pairs, "1")] {
      let flaws: String = """
        "version" IS NULL OR "stamp" IS NULL OR "since" IS NULL OR "version" > \(version) + 1 - \(count) OR "since" > \(version) \
        OR length("marks") % 24 <> 0 OR coalesce(\(count), 0) NOT BETWEEN 1 AND \(SyncTables.longestRun)
        """
      try channel.select(
        "SELECT \(table.columns[1].name.quoted) FROM \(channel.table(table.name)) WHERE \(flaws)", as: [.integer]
      ) { note(.sync, "Sync's record of a change is damaged.", table: table.name, key: $0[0].integer) }
    }
  }
}
