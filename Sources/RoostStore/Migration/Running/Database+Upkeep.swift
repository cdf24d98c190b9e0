/// A program's turn to work on a server's tables while others go on saving. It lasts until this is released.
package protocol BackgroundTurn: AnyObject {
  /// Builds an index unless it is there and valid, and blocks no writer meanwhile.
  func build(_ index: TableIndex) throws
}

extension Database {
  /// Does the work that a change has left for after its commit, in transactions so short that other writers hardly wait.
  ///
  /// Every build already gives new rows their defaults and sort keys, so one pass over the older rows completes them.
  /// If the process is killed, the next that opens the store starts again.
  package func finishBacklog(progress: Migration.ProgressHandler) throws {
    let turn: (any BackgroundTurn)? = try driver.takeBackgroundTurn()
    defer { withExtendedLifetime(turn) {} }
    guard let metadata = try metadata(), let backlog = metadata.catalog.ledger?.backlog else { return }
    var catalog: Catalog = metadata.catalog
    try catalog.requireFeaturesToWrite(at: driver.location)
    guard try run(catalog.rewrites(for: backlog), on: metadata, progress: progress) else { return }
    for index in catalog.tableIndexes where backlog.indexes.contains(index.name) {
      if let turn {
        try turn.build(index)
      } else {
        guard try writing(on: metadata, { if try !$0.has(index.name) { try $0.create(index) } }) else {
          return
        }
      }
    }
    catalog.ledger?.backlog = nil
    _ = try writing(on: metadata) {
      try $0.analyzeIfLarge(catalog)
      _ = try metadata.replacing(catalog, on: $0)
    }
  }

  /// Gives the strings that SQL has written their sort keys and search words. Without any such, it only reads.
  package func mendStaleRows(in metadata: Metadata) throws {
    let catalog: Catalog = metadata.catalog
    let watched: [(index: TableIndex, attribute: Int)] = catalog.entities.flatMap { entity in
      entity.attributes.flatMap { attribute in attribute.staleIndexes(in: entity.table).map { ($0, attribute.id) } }
    }
    guard catalog.ledger?.backlog == nil, !watched.isEmpty else { return }
    var stale: Set<Int> = []
    // SQLite joins at most 500 queries.
    for start in stride(from: 0, to: watched.count, by: 200) {
      let probe: String = TableIndex.probe(of: watched[start...].prefix(200).map(\.index), in: dialect)
      stale.formUnion(try withChannel { try $0.integers(probe) }.map { watched[start + Int($0)].attribute })
    }
    let rewrites: [AttributeRewrite] = catalog.entities.flatMap { entity in
      entity.attributes.filter { stale.contains($0.id) }.map {
        .fillingSortKeys(PropertyName(entity.name, $0.name), $0, in: RowSet(table: entity.table))
      }
    }
    _ = try run(rewrites, on: metadata) { _, _, _ in }
  }

  /// Returns false if the store has been migrated or restored meanwhile.
  private func run(_ rewrites: [AttributeRewrite], on metadata: Metadata, progress: Migration.ProgressHandler) throws
    -> Bool
  {
    for rewrite in rewrites {
      let total: Int = try withSnapshot { try rewrite.total(on: $0.channel) }
      let indexes: [TableIndex] = metadata.catalog.searchIndexes
      var state = AttributeRewrite.Progress()
      while total > 0, !state.cursor.isAtEnd {
        guard try writing(on: metadata, { try rewrite.runBatch(&state, on: $0, searchIndexes: indexes) }) else {
          return false
        }
        progress(rewrite.name.description, min(state.completed, total), total)
      }
    }
    return true
  }

  /// The same result, for one transaction.
  private func writing(on metadata: Metadata, _ body: (Channel) throws -> Void) throws -> Bool {
    let lease = try WriteLease(self)
    guard try lease.channel.status.read().fingerprint == metadata.fingerprint else { return false }
    try body(lease.channel)
    try lease.commit(leaving: lease.channel.status.read())
    return true
  }
}

extension Catalog {
  fileprivate func rewrites(for backlog: Ledger.Backlog) throws -> [AttributeRewrite] {
    try entities.flatMap { entity in
      try entity.attributes.flatMap { attribute -> [AttributeRewrite] in
        let (name, rows): (PropertyName, RowSet) = (PropertyName(entity.name, attribute.name), rows(of: entity.name))
        var rewrites: [AttributeRewrite] = []
        if backlog.defaults.contains(attribute.id), let make = try attribute.initialValue?.maker(for: attribute.columns)
        {
          rewrites.append(
            AttributeRewrite(name, attribute, in: rows.narrowed(to: attribute.isAbsent), work: .fillDefault(make)))
        }
        if backlog.sortKeys.contains(attribute.id) { rewrites.append(.fillingSortKeys(name, attribute, in: rows)) }
        return rewrites
      }
    }
  }
}
