/// Looks for whatever breaks the store format or the rules in the catalog. Its tables and columns must all exist.
package final class StoreCheck {
  package private(set) var faults: [Fault] = []

  let snapshot: Snapshot
  let catalog: Catalog

  package init(_ snapshot: Snapshot) {
    self.snapshot = snapshot
    catalog = snapshot.catalog
  }

  /// Reads every row once, and each link again.
  ///
  /// - Parameter withBounds: Whether the minimum and maximum counts of to-manys are checked.
  package func run(withBounds: Bool = true, progress: ProgressHandler = { _, _ in }) throws {
    let tables: [StoredTable] = catalog.storedTables + [.history] + catalog.syncTables
    let total: Int = try snapshot.rowCount(of: tables)
    var completed: Int = 0
    for table in tables {
      let check: (Row) -> Void = try rowCheck(for: table)
      try snapshot.scan(table) { row in
        check(row)
        completed += 1
        try progress(completed, total)
      }
    }
    for link in catalog.storedLinks {
      try checkTargets(of: link)
      try checkInverses(of: link)
      try progress(completed, total)
    }
    try checkCounts(withBounds: withBounds)
    try checkUniqueness()
    try checkCounters()
    try checkSearchIndexes()
    if catalog.syncs { try checkSyncTables() }
  }

  /// Adds a row to a fault, which is new or has been noted before.
  func note(_ kind: Fault.Kind, _ message: String, table: String, key: Key?, member: Key? = nil) {
    let index: Int = faults.lastIndex { $0.message == message && $0.table == table } ?? faults.count
    if index == faults.count {
      faults.append(Fault(kind, message, table: table))
      faults[index].member = member
    }
    faults[index].add(key)
  }

  /// Notes the rows that meet `condition`, in which the table is called `r`.
  func find(_ kind: Fault.Kind, _ message: String, in table: String, isJoinTable: Bool = false, where condition: String)
    throws
  {
    let rows: String = "FROM \(snapshot.channel.table(table)) r WHERE \(condition)"
    guard let count = try snapshot.channel.integers("SELECT count(*) \(rows)").first, count > 0 else { return }
    let keys: [String] = (isJoinTable ? [Names.ownerKey, Names.memberKey] : [Names.key]).map { "r.\($0.quoted)" }
    let list: String = keys.joined(separator: ", ")
    var fault = Fault(kind, message, table: table)
    try snapshot.channel.select(
      "SELECT \(list) \(rows) ORDER BY \(list) LIMIT \(Fault.sampleSize)", as: keys.map { _ in .integer }
    ) { row in
      if isJoinTable, fault.rows == 0 { fault.member = row[1].integer }
      fault.add(row[0].integer)
    }
    fault.rows = Int(count)
    faults.append(fault)
  }

  private func checkUniqueness() throws {
    for index in catalog.tableIndexes where index.isUnique && !SyncTables.indexes.contains(index) {
      let list: String = index.columns.map(\.quoted).joined(separator: ", ")
      let covered: String = (index.columns.map { "\($0.quoted) IS NOT NULL" } + [index.condition ?? "TRUE"])
        .joined(separator: " AND ")
      let shared: String =
        "SELECT \(list) FROM \(snapshot.channel.table(index.table)) WHERE \(covered) GROUP BY \(list) HAVING count(*) > 1"
      try find(
        .uniqueness, "\(index.label) is unique, and rows share a value.", in: index.table,
        where: "\(covered) AND (\(list)) IN (\(shared))")
    }
  }

  private func checkCounters() throws {
    var counters: [Int: Int64] = try snapshot.counters()
    for (counter, next) in counters.sorted(by: <) where !(1..<Limits.keys).contains(next) {
      note(.counter, "A counter is out of range.", table: Names.counters, key: Key(counter))
      counters[counter] = Limits.keys
    }
    for root in catalog.entities where root.parent == nil {
      let key: String = "r.\(Names.key.quoted)"
      try find(
        .counter, "\(root.name) has keys that its counter has not handed out.", in: root.table,
        where: "\(key) < 1 OR \(key) >= \(counters[root.id] ?? 1)")
    }
    let nextPosition: Int64 = (counters[Reservations.positions] ?? 1) * Catalog.Link.positionStep
    for stored in catalog.storedLinks {
      let columns: [String] = [stored.link.position, stored.link.inversePosition].compactMap { $0 }
      guard !columns.isEmpty else { continue }
      try find(
        .counter, "\(stored.label) has positions that the counter has not handed out.", in: stored,
        where: columns.map { "r.\($0.quoted) >= \(nextPosition)" }.joined(separator: " OR "))
    }
  }
}
