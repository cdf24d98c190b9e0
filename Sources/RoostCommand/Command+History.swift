import RoostSQLite
import RoostStore

extension Command {
  private static let followingInterval: Int32 = 200

  func history() throws {
    guard var last = SaveNumber(invocation[.after] ?? "0"), last >= 0 else {
      throw UsageError("--after takes the number of a save.", in: .history)
    }
    let place: any StorePlace = try place()
    func waitIfFollowing() throws -> Bool {
      guard invocation.has(.follow) else { return false }
      try console.output.flush()
      try console.output.wait(milliseconds: Self.followingInterval)
      return true
    }
    var (hasRead, isOutageReported): (Bool, Bool) = (false, false)
    repeat {
      do {
        try place.read { database in
          // A file that is read without locks has to be opened again to show anything new.
          let seesCommits: Bool = (database.driver as? SQLiteDriver)?.seesCommits ?? true
          try printSaves(in: database, after: &last)
          (hasRead, isOutageReported) = (true, false)
          while seesCommits, try waitIfFollowing() {
            if try database.head() > last { try printSaves(in: database, after: &last) }
          }
        }
      } catch let error as StoreError
        where hasRead && invocation.has(.follow) && [.cannotOpen, .interrupted, .locked].contains(error.kind)
      {
        if !isOutageReported { console.report("\(error.cause) Waiting for it.") }
        isOutageReported = true
      }
    } while try waitIfFollowing()
  }

  private func printSaves(in database: Database, after last: inout SaveNumber) throws {
    let end: SaveNumber = try database.settledHead() ?? .max
    try database.withSnapshot { try printSaves(in: $0, after: &last, upTo: end) }
  }

  private func printSaves(in snapshot: Snapshot, after last: inout SaveNumber, upTo end: SaveNumber) throws {
    var names: [Int: String] = [:]
    for entity in snapshot.catalog.entities {
      names[entity.id] = entity.name
      for attribute in entity.attributes { names[attribute.id] = attribute.name }
      for relationship in entity.relationships { names[relationship.id] = relationship.name }
    }
    let keyLimit: Key = try snapshot.keyLimit()
    try snapshot.scan(.history, where: "\"number\" > \(last) AND \"number\" <= \(end)") { row in
      try Interruption.check()
      let entry = HistoryEntry(row, keyLimit: keyLimit)
      if entry.content != .changes || !entry.outlines.isEmpty { try print(SaveReport(entry, names: names)) }
      last = entry.number
    }
  }
}
