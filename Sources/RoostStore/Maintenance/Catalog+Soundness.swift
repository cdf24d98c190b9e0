extension Catalog {
  /// Reads a catalog that comes from outside a store, and refuses one from which no sound tables would follow.
  package init(untrusted json: String) throws {
    let catalog: Catalog
    do {
      catalog = try Catalog(json: json, at: "the store")
    } catch let error as StoreError where error.kind != .newerFormat {
      throw Self.unsound("has a part that is missing, misspelt or repeated")
    }
    if let flaw = catalog.flaw { throw Self.unsound(flaw) }
    self = catalog
  }

  private static func unsound(_ flaw: String) -> StoreError {
    StoreError(.damaged, "The catalog \(flaw).", remedy: "Export the store again, and leave its catalog as it is.")
  }

  private var flaw: String? {
    guard (1..<1 << 31).contains(nextID) else { return "has an impossible nextID" }
    for entity in entities {
      guard !entity.name.utf8.contains(0), entity.table == (entity.parent.flatMap(self.entity(named:)) ?? entity).table
      else { return "gives \(entity.name) a name or a table that it cannot have" }
      if let attribute = entity.attributes.first(where: { !$0.isSound }) {
        return "gives \(entity.name).\(attribute.name) columns that do not fit together"
      }
    }
    if let flaw = entities.lazy.filter({ !$0.isRetired }).compactMap(brokenReference(in:)).first { return flaw }
    if let link = storedLinks.first(where: { !isSound($0) }) {
      return "keeps \(link.label) in a place that does not fit it"
    }
    let tables: [StoredTable] = allTables
    guard Self.areUsable(tables.map(\.name) + [Names.metadata]) else {
      return "has a table name that is unusable, or has one twice"
    }
    return tables.first { !Self.areUsable($0.columns.map(\.name)) }.map {
      "has a column name in \($0.name) that is unusable, or has one twice"
    }
  }

  /// What is declared must not need anything that is retired or missing.
  private func brokenReference(in entity: Entity) -> String? {
    let lineage: [Entity] = lineage(of: entity.name)
    if lineage.contains(where: \.isRetired) { return "retires a superclass of \(entity.name)" }
    for relationship in entity.relationships where !relationship.isRetired {
      let label: String = "\(entity.name).\(relationship.name)"
      let kin: [Entity] = self.lineage(of: relationship.destination) + family(of: relationship.destination)
      if self.entity(named: relationship.destination)?.isRetired != false {
        return "retires the destination of \(label)"
      }
      if let inverse = relationship.inverse, !kin.flatMap(\.relationships).contains(where: { $0.name == inverse }) {
        return "gives \(label) an inverse that does not exist"
      }
    }
    let names: [String] = lineage.flatMap { $0.attributes.map(\.name) + $0.relationships.map(\.name) }
    let isIndexable: Bool = (entity.indexes.flatMap(\.paths) + (entity.searchPaths ?? [])).allSatisfy {
      $0.first.map(names.contains) ?? false
    }
    return isIndexable ? nil : "gives \(entity.name) an index on a property that does not exist"
  }

  private func isSound(_ stored: StoredLink) -> Bool {
    func connects(_ ends: [StoredLink.End], _ near: String, _ far: String) -> Bool {
      ends.allSatisfy { $0.entity.table == near && entity(named: $0.relationship.destination)?.table == far }
    }
    let link: Link = stored.link
    guard connects(stored.forward, stored.ownerTable, stored.memberTable),
      connects(stored.backward, stored.memberTable, stored.ownerTable)
    else { return false }
    guard link.kind == .joinTable else {
      return link.table == stored.ownerTable && link.owner == Names.key && link.position == nil
        && stored.forward.allSatisfy { !$0.relationship.isToMany }
    }
    return link.owner == Names.ownerKey && link.member == Names.memberKey
      && (stored.forward + stored.backward).allSatisfy(\.relationship.isToMany)
  }

  /// PostgreSQL cuts names at 63 bytes, and SQLite ignores their case.
  private static func areUsable(_ names: [String]) -> Bool {
    Set(names.map { $0.lowercased() }).count == names.count
      && names.allSatisfy { (1...63).contains($0.utf8.count) && !$0.utf8.contains(0) }
  }
}

extension Catalog.Attribute {
  fileprivate var isSound: Bool {
    let values: [Catalog.Column] = columns.filter { $0.role == .value }
    let remainders: [Catalog.Column] = columns.filter { $0.role != .value }
    let isWhole: Bool = values.count == 1 && values[0].path.isEmpty
    return remainders.count <= 1
      && remainders.allSatisfy { $0.role == .remainder && $0.type == .json && $0.path.isEmpty }
      && (isWhole || (!remainders.isEmpty && values.allSatisfy { (1...Limits.nesting).contains($0.path.count) }))
      && derivedColumns.allSatisfy {
        $0.role == .order ? $0.type == .data : [.words, .source].contains($0.role) && $0.type == .text
      }
  }
}
