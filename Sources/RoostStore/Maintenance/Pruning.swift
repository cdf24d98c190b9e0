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
  /// Drops all that is retired, in one transaction, and returns what that was. Builds that declare any of it
  /// are refused from then on.
  package func dropRetiredParts() throws -> [RetiredPart] {
    let lease = try WriteLease(self)
    let channel: Channel = lease.channel
    try channel.connection.liftTimeLimit()
    defer {
      channel.forgetStatements()
      lease.rollBack()
    }
    let before = try Snapshot(channel, location: driver.location)
    try before.catalog.requireFeaturesToWrite(at: driver.location)
    let parts: [RetiredPart] = try before.retiredParts()
    guard !parts.isEmpty else { return [] }
    let pruned: Catalog = before.catalog.pruned
    guard (try? Catalog(untrusted: pruned.json)) != nil else {
      throw StoreError(
        .damaged, "What \(driver.location) declares depends on something that is retired.",
        remedy: "Nothing was dropped. Open the store once with its program, and try again.")
    }
    try Metadata.hideFromEarlierReaders(on: channel)
    let (removal, editor): (Removal, TableEditor) = (
      before.catalog.retirement, TableEditor(before.catalog, dialect: dialect)
    )
    var runner = StepRunner(channel: channel)
    removal.planRows(of: before.catalog, with: editor)
    try before.requireNoNewFaults(after: editor.takeSteps(), by: &runner)
    removal.planTables(from: before.catalog, to: pruned, with: editor)
    for index in editor.missingIndexes(of: pruned.tableIndexes) { editor.addIndex(index, canWait: false) }
    try runner.run(editor.takeSteps())
    _ = try before.metadata.replacing(pruned, on: channel)
    channel.forgetStatements()
    try lease.commit(leaving: channel.status.read())
    return parts
  }
}

extension Snapshot {
  /// Deletes the rows of retired subclasses. They share a table with rows that stay, some of which may need them.
  fileprivate func requireNoNewFaults(after deletions: [MigrationStep], by runner: inout StepRunner) throws {
    guard !deletions.isEmpty else { return }
    func countFaults() throws -> [Fault] {
      let check = StoreCheck(self)
      try check.checkCounts()
      return check.faults
    }
    let known: [Fault] = try countFaults()
    try runner.run(deletions)
    for fault in try countFaults() where fault.rows > known.first(where: { $0.message == fault.message })?.rows ?? 0 {
      throw StoreError(
        .ruleViolated, "Dropping the rows of retired subclasses would break a rule: \(fault.message)",
        remedy: "Nothing was dropped. Link the rows that lead to them elsewhere first, or delete those rows.")
    }
  }
}

extension Catalog {
  /// All that is retired.
  fileprivate var retirement: Removal {
    var removal = Removal()
    for entity in entities {
      removal.parts.formUnion((entity.isRetired ? [entity.id] : []) + entity.properties.filter(\.isRetired).map(\.id))
      for attribute in entity.attributes where !attribute.retiredColumns.isEmpty {
        removal.members[attribute.id] = attribute.retiredColumns.map(\.path)
      }
    }
    return removal
  }

  fileprivate var pruned: Catalog { retirement.applied(to: self) }
}
