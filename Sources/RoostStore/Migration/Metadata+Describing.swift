extension Metadata {
  /// For a store of format 1 that needs no change to serve a program: what format 2 would say of it. Nil if it does need one.
  ///
  /// Format 1 does not know the forms of values, so this reads all values that have one. It writes nothing, and programs of
  /// format 1 can go on using the store. The first save keeps the description, which spares later openings the reading.
  package func describing(as target: Migration.Target, in database: Database) throws -> Metadata? {
    guard catalog.format == 1, catalog.outline == target.catalog.outline,
      described.ledger == nil || described.shape == target.catalog.shape
    else { return nil }
    var change = SchemaChange(from: described, to: target, mode: .describing, dialect: database.dialect, keyLimit: 1)
    let steps: [MigrationStep] = change.reshaping + change.finishing
    guard change.refusals.isEmpty, change.catalog.nextID == catalog.nextID else { return nil }
    return try database.withSnapshot { snapshot in
      guard snapshot.metadata.fingerprint == fingerprint else {
        throw StoreError.migratedMeanwhile(database.driver.location)
      }
      for step in steps {
        guard case .rewrite(let rewrite) = step, rewrite.conversion != nil else { return nil }
        var progress = AttributeRewrite.Progress()
        while !progress.cursor.isAtEnd {
          do {
            guard try rewrite.nextBatch(&progress, on: snapshot.channel).count == 0 else { return nil }
          } catch is ValueForm.Misfit {
            return nil
          }
        }
        if progress.hasMetOtherSpellings { change.catalog.noteOtherSpellings(in: rewrite.attribute.id) }
      }
      return adding(description: change.catalog)
    }
  }
}
