import RoostStore

extension Command {
  func check() throws {
    let place: any StorePlace = try place()
    let faults: [Fault] = try faults(at: place)
    do {
      try print(CheckReport(store: place.name, isSound: faults.isEmpty, faults: faults))
    } catch is Output.ReaderLeft {
      // The exit code still has to tell.
    }
    guard !faults.isEmpty else { return }
    throw CommandError(
      "\(place.name) has \(faults.count.counting("fault")).",
      remedy:
        "Restore it from a backup, or correct the rows with SQL while no program has it open. Its program mends sort keys and search words by itself, as it opens the store."
    )
  }

  private func faults(at place: any StorePlace) throws -> [Fault] {
    var faults: [Fault] = []
    do {
      try place.withSnapshot { snapshot in
        faults = try place.integrityProblems(on: snapshot.channel).map { Fault(.integrity, $0) }
        let missing: (parts: [Fault], indexes: [Fault]) = try missingParts(of: snapshot, at: place)
        faults += missing.parts + missing.indexes
        guard missing.parts.isEmpty else { return }
        let check = StoreCheck(snapshot)
        defer { faults += check.faults }
        try check.run(progress: console.progress.handler("Checking"))
      }
    } catch let error as StoreError where error.kind == .damaged {
      faults.append(Fault(.integrity, error.cause))
    }
    return faults
  }

  private func missingParts(of snapshot: Snapshot, at place: any StorePlace) throws -> (
    parts: [Fault], indexes: [Fault]
  ) {
    var columns: [String: Set<String>] = [:]
    var indexes: Set<String> = []
    try snapshot.channel.select(place.columnsQuery, as: [.text, .text]) {
      columns[$0[0].text ?? "", default: []].insert($0[1].text ?? "")
    }
    try snapshot.channel.select(place.indexesQuery, as: [.text]) { indexes.insert($0[0].text ?? "") }
    let parts: [Fault] = snapshot.catalog.allTables.flatMap { table in
      guard let present = columns[table.name] else {
        return [Fault(.schema, "The table \(table.name) is missing.", table: table.name)]
      }
      return table.columns.filter { !present.contains($0.name) }.map {
        Fault(.schema, "The table \(table.name) lacks the column \($0.name).", table: table.name)
      }
    }
    let unindexed: [Fault] = snapshot.catalog.tableIndexes.filter {
      columns[$0.table] != nil && !indexes.contains($0.name)
    }.map { Fault(.schema, "The index \($0.name) is missing.", table: $0.table) }
    return (parts, unindexed)
  }
}
