extension Database {
  /// Makes an equal store in another database, of any kind: with the same identifier, keys, order, counters, history
  /// and retired data. The copy is of one moment, is committed whole or not at all, and takes flat memory.
  ///
  /// - Parameter replacing: Whether a store that `destination` already holds is dropped.
  package func copy(to destination: Database, replacing: Bool = false, progress: ProgressHandler = { _, _ in }) throws {
    try copy(to: destination, replacing: replacing, progress: progress) { _ in }
  }

  /// Takes the content of a backup in place of its own, in one transaction, while programs go on using it.
  package func restore(from backup: Database, progress: ProgressHandler = { _, _ in }) throws {
    try backup.copy(to: self, replacing: true, progress: progress) { try $0.succeedFormerStore() }
  }

  private func copy(
    to destination: Database, replacing: Bool, progress: ProgressHandler, beforeCommit: (Restoration) throws -> Void
  ) throws {
    try withSnapshot { snapshot in
      let tables: [StoredTable] = snapshot.catalog.allTables
      let total: Int = try snapshot.rowCount(of: tables)
      let restoration = try Restoration(
        in: destination, identifier: snapshot.metadata.identifier, catalog: snapshot.catalog, replacing: replacing)
      defer { restoration.rollBack() }
      var completed: Int = 0
      for table in tables {
        do {
          try snapshot.scan(table) { row in
            try restoration.append(table.values(in: row), to: table, tag: Int(row[0].integer ?? 0))
            completed += 1
            try progress(completed, total)
          }
          try restoration.flush()
        } catch let refusal as Restoration.Refusal {
          var error: StoreError = refusal.reason
          error.cause = "Row \(refusal.tag) of the table \(table.name) cannot be copied. \(error.cause)"
          throw error
        }
      }
      try restoration.finish()
      try beforeCommit(restoration)
      try restoration.commit()
    }
  }
}
