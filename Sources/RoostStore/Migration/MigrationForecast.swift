/// The changes that take a store through some catalogs, and what can be told of them before any is made.
package struct MigrationForecast {
  /// Below this many rows, filling or indexing a table takes no longer than some saves do.
  private static let largeTable: Int = 10_000

  package let changes: [SchemaChange]
  private let start: Catalog

  package init(
    from start: Catalog, through steps: [(target: Migration.Target, mode: Migration.Mode)], in database: Database
  ) {
    var catalog: Catalog = start
    self.start = start
    changes = steps.map { target, mode in
      let change = SchemaChange(from: catalog, to: target, mode: mode, dialect: database.dialect, keyLimit: 1)
      catalog = change.catalog
      return change
    }
  }

  /// Throws what is in the way whatever the rows hold.
  package func requirePossible(version: String) throws {
    guard let change = changes.first(where: { !$0.refusals.isEmpty }) else { return }
    throw StoreError.refusing(change.refusals, version: version)
  }

  /// Why a build with the store's present shape could not simply go on.
  package var obstaclesToRunningBuilds: [String] {
    var running: Catalog = start.withoutRetiredParts
    let end = Layout(changes.last?.catalog ?? start)
    // Format 1 did not know the forms of values, so they are taken to be the ones that they turn out to have.
    for index in running.entities.indices where start.ledger == nil {
      for (place, attribute) in running.entities[index].attributes.enumerated() {
        running.entities[index].attributes[place].form = end.attribute(ifAny: attribute.id)?.form
      }
    }
    let view = SchemaView(Migration.Target(catalog: running) { _, _ in nil }, byNamesIn: start)
    let obstacles: [String] = Compatibility(view: view, stored: end).obstacles
    return obstacles.isEmpty ? Hazards(view: view, stored: end).descriptions : obstacles
  }

  /// Whether the store has any of the values that the changes do not keep.
  package func dropsValues(on channel: Channel) throws -> Bool {
    let layout = Layout(start)
    var origins: [Int: [Int]] = [:]
    for change in changes {
      for loss in change.losses where try holds(loss, origins: origins, in: layout, on: channel) { return true }
      for (part, sources) in change.predecessors { origins[part] = [part] + sources.flatMap { origins[$0] ?? [$0] } }
    }
    return false
  }

  private func holds(_ loss: SchemaChange.Loss, origins: [Int: [Int]], in layout: Layout, on channel: Channel) throws
    -> Bool
  {
    func hasValues(in columns: [Catalog.Column], of id: Int) throws -> Bool {
      let rows = RowSet(table: layout.owner(ofProperty: id).definition.table, condition: "NOT \(columns.areNull)")
      return try !columns.isEmpty && channel.exists(rows.keys(in: channel.dialect))
    }
    switch loss {
    case .misfits(let id, let conversion) where origins[id] == nil:
      guard let attribute = layout.attribute(ifAny: id) else { return false }
      let trial = ValueConversion(source: attribute, target: conversion.target, type: conversion.type)
      return try RowSet(table: layout.owner(ofProperty: id).definition.table).contains(
        reading: trial.sourceColumns, on: channel
      ) { row in
        (try? [trial.convert(row, at: 0)]) == nil
      }
    case .member(let id, let path) where origins[id] == nil:
      return try layout.attribute(ifAny: id).map { try hasValues(in: $0.columns.filter { $0.path == path }, of: id) }
        ?? false
    case .part(let part), .member(let part, _), .misfits(let part, _):
      return try (origins[part] ?? [part]).contains { id in
        if let entity = layout.entity(ifAny: id)?.definition {
          return try channel.exists(start.rows(of: [entity.name], in: entity.table).keys(in: channel.dialect))
        }
        if let link = layout.relationship(ifAny: id)?.link {
          return try channel.exists(link.owners(in: channel.dialect))
        }
        return try layout.attribute(ifAny: id).map { try hasValues(in: $0.allColumns, of: id) } ?? false
      }
    }
  }

  /// Whether all long work can wait until after the commit, and there is enough of it for that to matter.
  func hasWorkToPostpone(on channel: Channel) throws -> Bool {
    var tables: Set<String> = []
    for change in changes {
      guard !change.dependsOnRows else { return false }
      for step in change.reshaping + change.finishing {
        if case .index(let index, _) = step { tables.insert(index.table) }
        guard case .rewrite(let rewrite) = step else { continue }
        guard rewrite.canWait else { return false }
        tables.insert(rewrite.rows.table)
      }
    }
    return try tables.intersection(start.storedTables.map(\.name)).contains {
      try !channel.integers("SELECT CAST(1 AS BIGINT) FROM \(channel.table($0)) LIMIT 1 OFFSET \(Self.largeTable)")
        .isEmpty
    }
  }
}
