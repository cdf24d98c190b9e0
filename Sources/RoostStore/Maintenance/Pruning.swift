/// A model, a property or a struct's member that the program no longer declares.
package struct RetiredPart: Encodable, Equatable, Sendable {
  package enum Kind: String, Encodable, Sendable {
    case model, attribute, member, relationship
  }

  package let kind: Kind
  /// Such as "Book.subtitle".
  package let name: String
  package let table: String
  /// Whether all of the table goes with it.
  package var dropsTable: Bool = false
  /// The columns that go with it otherwise.
  package var columns: [String] = []
  /// How many rows, values or links would be lost.
  package var values: Int = 0
}

extension Snapshot {
  package func retiredParts() throws -> [RetiredPart] {
    let kept = Set<Catalog.Link>(catalog.pruned.storedLinks.map(\.link))
    var parts: [RetiredPart] = []
    for entity in catalog.entities {
      if entity.isRetired {
        let isRoot: Bool = entity.parent == nil
        parts.append(
          RetiredPart(
            kind: .model, name: entity.name, table: entity.table, dropsTable: isRoot,
            columns: isRoot ? [] : entity.attributes.flatMap(\.allColumns).map(\.name), values: try rowCount(of: entity)
          ))
      }
      func add(_ kind: RetiredPart.Kind, _ path: [String], _ columns: [Catalog.Column]) throws {
        parts.append(
          RetiredPart(
            kind: kind, name: ([entity.name] + path).joined(separator: "."), table: entity.table,
            columns: columns.map(\.name), values: try rowCount(of: entity.table, where: "NOT \(columns.areNull)")))
      }
      for attribute in entity.attributes where !entity.isRetired {
        if attribute.isRetired {
          try add(.attribute, [attribute.name], attribute.allColumns)
        } else {
          for column in attribute.retiredColumns { try add(.member, [attribute.name] + column.path, [column]) }
        }
      }
      for relationship in entity.relationships where relationship.isRetired || entity.isRetired {
        let link: Catalog.Link = relationship.link.storage
        var part = RetiredPart(
          kind: .relationship, name: "\(entity.name).\(relationship.name)", table: link.table)
        // Where its inverse is still declared, the links stay.
        if !kept.contains(link) {
          part.dropsTable = link.kind == .joinTable
          part.columns = part.dropsTable ? [] : [link.member, link.inversePosition].compactMap { $0 }
          part.values = try rowCount(of: link.table, where: "\(link.member.quoted) IS NOT NULL")
        }
        parts.append(part)
      }
    }
    return parts
  }
}

extension Database {
  /// Drops all that is retired, in one transaction, and returns what that was. It is a migration: the saves of
  /// programs that have the store open throw afterwards.
  package func dropRetiredParts() throws -> [RetiredPart] {
    let lease = try WriteLease(self)
    let channel: Channel = lease.channel
    try channel.connection.liftTimeLimit()
    defer {
      channel.forgetStatements()
      lease.rollBack()
    }
    let before = try Snapshot(channel, location: driver.location)
    let parts: [RetiredPart] = try before.retiredParts()
    guard !parts.isEmpty else { return [] }
    let pruned: Catalog = before.catalog.pruned
    guard (try? Catalog(untrusted: pruned.json)) != nil else {
      throw StoreError(
        .damaged, "What \(driver.location) declares depends on something that is retired.",
        remedy: "Nothing was dropped. Open the store once with its program, and try again.")
    }
    try before.deleteRowsOfRetiredSubclasses()

    let (tables, indexes): ([StoredTable], [TableIndex]) = (pruned.storedTables, pruned.tableIndexes)
    let editor = TableEditor(before.catalog, channel: channel)
    let wanted = Set<String>(indexes.map(\.name))
    try editor.dropIndexes { !wanted.contains($0.name) }
    for old in before.catalog.storedTables {
      guard let new = tables.first(where: { $0.name == old.name }) else {
        try editor.dropTable(old.name)
        continue
      }
      for column in old.columns where new.index(ofColumn: column.name) == nil {
        try editor.dropColumn(column.name, from: old.name)
      }
    }
    for index in editor.missingIndexes(of: indexes) { try channel.execute(index.definition(in: channel.dialect)) }
    _ = try before.metadata.replacing(pruned, on: channel)
    channel.forgetStatements()
    try lease.commit(leaving: channel.status.read())
    return parts
  }
}

extension Snapshot {
  /// They share a table with rows that stay, some of which may need them.
  fileprivate func deleteRowsOfRetiredSubclasses() throws {
    let doomed: [Catalog.Entity] = catalog.entities.filter { $0.isRetired && $0.parent != nil }
    guard !doomed.isEmpty else { return }
    func countFaults() throws -> [Fault] {
      let check = StoreCheck(self)
      try check.checkCounts()
      return check.faults
    }
    let known: [Fault] = try countFaults()
    let change = SchemaChange(
      from: catalog, to: Migration.Target(catalog: catalog) { _, _ in nil }, mode: .lightweightStage, channel: channel)
    for entity in doomed { try change.deleteRows(of: entity) }
    for fault in try countFaults() where fault.rows > known.first(where: { $0.message == fault.message })?.rows ?? 0 {
      throw StoreError(
        .ruleViolated, "Dropping the rows of retired subclasses would break a rule: \(fault.message)",
        remedy: "Nothing was dropped. Link the rows that lead to them elsewhere first, or delete those rows.")
    }
  }
}

extension Catalog {
  /// The catalog without its retired parts.
  fileprivate var pruned: Catalog {
    var pruned: Catalog = self
    pruned.entities = entities.filter { !$0.isRetired }.map { entity in
      var entity: Entity = entity
      entity.relationships.removeAll(where: \.isRetired)
      entity.attributes.removeAll(where: \.isRetired)
      for index in entity.attributes.indices { entity.attributes[index].retiredColumns = [] }
      return entity
    }
    return pruned
  }
}
