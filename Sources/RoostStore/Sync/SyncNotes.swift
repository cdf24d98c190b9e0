/// The rows of ``SyncTables/state``. Each is JSON.
package struct SyncNotes {
  /// What migrations have done since sync last looked, and history does not say.
  package struct Migrations: Codable, Sendable {
    /// The first and the last number of each run of saves that hooks have made.
    package var hookSaves: [[SaveNumber]] = []
    /// By the number of a property that has been replaced, that of the one which has its values.
    package var successors: [Int: Int] = [:]

    package init() {}
  }

  /// The number of the last history record that sync has read. No later one is deleted.
  package static let scanned: String = "scanned"
  package static let migrations: String = "migrations"
  /// All else that sync knows, among it the last `version` that it has handed out.
  package static let progress: String = "progress"

  private let channel: Channel

  package init(_ channel: Channel) {
    self.channel = channel
  }

  package func read<Note: Decodable>(_ name: String, as type: Note.Type = Note.self) throws -> Note? {
    var note: Note?
    let sql: String = """
      SELECT "value" FROM \(channel.table(SyncTables.state.name)) WHERE "name" = \(channel.dialect.placeholder(0))
      """
    try channel.select(sql, [.text(name)], as: [.text]) { row in
      guard let decoded = try? CodedValue(row[0], as: .json).decode(type) else { throw StoreError.damagedSyncTables }
      note = decoded
    }
    return note
  }

  package func write(_ note: some Encodable, as name: String) throws {
    let json: String = try CodedValue(encoding: note).json
    try channel.put(1, into: SyncTables.state) { _, values in values += [.text(name), .text(json)] }
  }

  func noteMigration(after start: SaveNumber, upTo end: SaveNumber, predecessors: [Int: [Int]]) throws {
    var noted: Migrations = try read(Self.migrations) ?? Migrations()
    if end > start { noted.hookSaves.append([start + 1, end]) }
    for (new, formers) in predecessors {
      noted.successors = noted.successors.mapValues { formers.contains($0) ? new : $0 }
      for former in formers where former != new { noted.successors[former] = new }
    }
    try write(noted, as: Self.migrations)
  }
}

extension StoreError {
  package static let damagedSyncTables: StoreError = StoreError(
    .damaged, "What the store knows of its syncing is damaged.", remedy: "Restore the store from a backup.")
}
