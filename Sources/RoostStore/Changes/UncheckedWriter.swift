/// Writes in as many parts as it takes, for a caller that keeps the rules and tells history itself.
///
/// Sync is one: what it applies may not fit in memory, and holds together only once all of it is written.
package struct UncheckedWriter {
  private let transaction: SQLTransaction
  private let channel: Channel
  private let mapping: Mapping

  package init(_ transaction: SQLTransaction) throws {
    (self.transaction, channel, mapping) = (transaction, try transaction.channel, transaction.mapping)
  }

  /// - Parameter positions: By the link of a to-one among the rows' properties, the place that each row takes in its inverse.
  package func write(_ rows: [RowChanges], positions: [Catalog.Link: [(row: Key, position: Int64)]]) throws {
    var changes = ChangeSet()
    changes.rows = rows
    _ = try ChangeWriter(channel: channel, mapping: mapping, locks: nil, reservePositions: transaction.reservePositions)
      .write(changes, positions: NewPositions(given: positions))
  }

  /// Deletes just these rows, and every link to them. It returns what happened, for history.
  package func delete(_ rows: [RowID]) throws -> [ChangeGroup] {
    var catalog: Catalog = mapping.layout.catalog
    for (index, entity) in catalog.entities.enumerated() {
      catalog.entities[index].isRetired = false
      for place in entity.relationships.indices {
        catalog.entities[index].relationships[place].deleteRule = .nullify
        catalog.entities[index].relationships[place].isOptional = true
      }
    }
    var deletion = Deletion(channel: channel, layout: Layout(catalog), searchIndexes: mapping.searchIndexes, locks: nil)
    return try deletion.delete(rows)
  }

  /// What the rules would make of deleting the rows. It changes nothing.
  ///
  /// - Parameter kept: Rows that must stay, and so block each deletion that would reach them.
  package func survey(deleting rows: [RowID], keeping kept: [RowID]) throws -> DeletionSurvey {
    try DeletionSurvey(
      of: rows, keeping: kept, by: Deletion(channel: channel, layout: mapping.layout, searchIndexes: [], locks: nil))
  }

  package func place(_ order: MemberChanges.Order, in link: Catalog.Link) throws {
    try Placement(channel: channel, link: link, order: order).apply(reserving: transaction.reservePositions)
  }

  package func link(_ pairs: [PlacedPair], unlinking gone: [MemberChanges.Pair], in link: Catalog.Link) throws {
    let writer = RowWriter(channel: channel)
    try writer.unlink(gone, in: link)
    try writer.link(pairs, in: link)
  }

  package func update(_ batch: RowBatch) throws {
    try RowWriter(channel: channel).update(batch)
  }

  /// How many members each of the owners has that is stored.
  package func counts(of relationship: Catalog.Relationship, owners: [Key]) throws -> [(owner: Key, count: Int)] {
    try CountCheck(channel: channel, layout: mapping.layout).counts(of: relationship, owners: owners)
  }
}
