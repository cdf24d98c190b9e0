/// Adds to a program's change set what the store needs and the program does not know.
///
/// Afterwards the change set is what the store's own build would have given: new rows have a value for each attribute,
/// values are in the store's columns, and each link is given from both of its ends.
struct Completion: Sendable {
  private let layout: Layout
  private let adapters: [Int: AttributeAdapter]
  /// By root entity, the attributes that a new row needs a default for, and the required to-ones that it would lack.
  private let unknown: [Int: (attributes: [Catalog.Attribute], links: [Int])]
  private let farEnds: FarEnds

  /// Nil if there is never anything to add.
  init?(layout: Layout, view: Layout, adapters: [Int: AttributeAdapter]) {
    var unknown: [Int: (attributes: [Catalog.Attribute], links: [Int])] = [:]
    for entity in layout.catalog.entities where !entity.isRetired {
      // A build that still declares a retired attribute could not read a row without it.
      let attributes: [Catalog.Attribute] = entity.attributes.filter { attribute in
        guard view.attribute(ifAny: attribute.id) == nil else { return false }
        let hasDefault: Bool = attribute.initialValue != nil
        return attribute.isRetired ? hasDefault && !attribute.isOptional : hasDefault || !attribute.isOptional
      }
      let links: [Int] = entity.relationships.filter { $0.isRequiredToOne && !$0.isRetired }.map(\.id).filter {
        view.relationship(ifAny: $0)?.isOptional != false
      }
      guard !attributes.isEmpty || !links.isEmpty else { continue }
      unknown[layout.entity(entity.id).root, default: ([], [])].attributes += attributes
      unknown[layout.entity(entity.id).root, default: ([], [])].links += links
    }
    farEnds = FarEnds(layout: layout, view: view)
    guard !unknown.isEmpty || !adapters.isEmpty || !farEnds.isEmpty else { return nil }
    (self.layout, self.adapters, self.unknown) = (layout, adapters, unknown)
  }

  /// Returns whether some value loses members that the program lacks.
  func complete(_ changes: inout ChangeSet, on channel: Channel) throws -> Bool {
    var unseen = UnseenMembers()
    changes.rows = try changes.rows.map { try addingDefaults(to: adapting($0, on: channel, noting: &unseen)) }
    if unseen.hasArrivals {
      for adapter in adapters.values where adapter.hidesMembers {
        let rows: [RowID] = changes.deletes.filter { applies(adapter.own.id, to: $0.entity) }
        let old: [Key: CodedValue] =
          rows.isEmpty ? [:] : try values(of: adapter.own.id, in: rows.map(\.key), on: channel)
        for row in rows { unseen.noteDeletion(of: row, holding: old[row.key], of: adapter) }
      }
      try unseen.requireNoMoves()
    }
    try farEnds.add(to: &changes, on: channel)
    return unseen.hasRemovedAny
  }

  /// Checks, once a change set is written, the to-ones that only the store knows to be required.
  func checkLinks(of groups: [ChangeGroup], on channel: Channel) throws {
    let deleted = Set<RowID>(
      groups.filter { $0.kind == .delete }.flatMap { group in group.keys.map { RowID(entity: group.entity, key: $0) } })
    for group in groups where group.kind != .delete {
      let entity: Layout.Entity = layout.entity(group.entity)
      for id in unknown[entity.root]?.links ?? []
      where applies(id, to: group.entity) && (group.kind == .insert || group.properties.contains(id)) {
        let link: Catalog.Link = layout.relationship(id).link
        let linked = Set<Key>(
          try channel.integers(
            """
            SELECT \(link.owner.quoted) FROM \(channel.table(link.table)) \
            WHERE \(link.owner.quoted) IN (\(channel.keys(at: 0))) AND \(link.member.quoted) IS NOT NULL
            """, [Value(keys: group.keys)]))
        let rows: [RowID] = group.keys.filter { !linked.contains($0) }.map { RowID(entity: group.entity, key: $0) }
        guard rows.contains(where: { !deleted.contains($0) }) else { continue }
        throw StoreError.beyondThisBuild(
          "A newer build has made \(layout.label(ofProperty: id)) a link that each row needs.", rows: rows)
      }
    }
  }

  private func applies(_ property: Int, to entity: Int) -> Bool {
    layout.entity(entity).lineage.contains(layout.owner(ofProperty: property).definition.id)
  }

  private func addingDefaults(to rows: RowChanges) throws -> RowChanges {
    guard rows.kind == .insert, let attributes = unknown[layout.entity(rows.entity).root]?.attributes,
      !attributes.isEmpty
    else { return rows }
    let makers: [(() -> CodedValue)?] = try attributes.map { try $0.initialValue?.maker(for: $0.columns) }
    return rows.with(properties: rows.properties + attributes.map(\.id)) { index, values in
      try rows.values(index, &values)
      for (attribute, make) in zip(attributes, makers) {
        guard applies(attribute.id, to: rows.entity(at: index)) else {
          values += repeatElement(.null, count: attribute.columns.count)
          continue
        }
        guard let make else {
          throw StoreError.beyondThisBuild(
            "A newer build has added \(layout.label(ofProperty: attribute.id)), whose default this one cannot give.",
            rows: [rows.row(at: index)])
        }
        attribute.columns.spread(make(), into: &values)
      }
    }
  }

  private func adapting(_ rows: RowChanges, on channel: Channel, noting unseen: inout UnseenMembers) throws
    -> RowChanges
  {
    guard rows.properties.contains(where: { adapters[$0] != nil }) else { return rows }
    let parts: [(width: Int, adapter: AttributeAdapter?, old: [Key: CodedValue], template: (() -> CodedValue)?)] =
      try rows.properties.map { id in
        guard let adapter = adapters[id] else { return (layout.width(ofProperty: id), nil, [:], nil) }
        return (
          adapter.own.columns.count, adapter,
          rows.kind == .update ? try values(of: id, in: rows.keys, on: channel) : [:],
          try adapter.stored.initialValue?.maker(for: adapter.stored.columns)
        )
      }
    let adapted: [[Value]] = try rows.keys.indices.map { index in
      var (given, values): ([Value], [Value]) = ([], [])
      try rows.values(index, &given)
      var rest: ArraySlice<Value> = given[...]
      for (width, adapter, old, template) in parts {
        defer { rest.removeFirst(width) }
        guard let adapter else {
          values += rest.prefix(width)
          continue
        }
        guard applies(adapter.own.id, to: rows.entity(at: index)) else {
          values += repeatElement(.null, count: adapter.stored.columns.count)
          continue
        }
        do {
          let former: CodedValue? = old[rows.keys[index]]
          let new: CodedValue? = try adapter.write(
            rest.prefix(width), over: former, template: template?(), into: &values)
          unseen.note(former, becoming: new, in: rows.row(at: index), of: adapter)
        } catch var error as StoreError {
          error.rows = [rows.row(at: index)]
          throw error
        }
      }
      return values
    }
    return rows.with(properties: rows.properties) { $1 += adapted[$0] }
  }

  private func values(of id: Int, in keys: [Key], on channel: Channel) throws -> [Key: CodedValue] {
    let columns: [Catalog.Column] = layout.attribute(id).columns
    let sql: String = """
      SELECT \(([Names.key] + columns.map(\.name)).map(\.quoted).joined(separator: ", ")) \
      FROM \(channel.table(layout.owner(ofProperty: id).definition.table)) WHERE \(Names.key.quoted) IN (\(channel.keys(at: 0)))
      """
    var values: [Key: CodedValue] = [:]
    try channel.select(sql, [Value(keys: keys)], as: [.integer] + columns.map(\.type)) { row in
      // Writing over a damaged value is how it is mended.
      values[row[0].integer ?? 0] = try? columns.gather(from: row, at: 1)
    }
    return values
  }
}

extension RowChanges {
  func entity(at index: Int) -> Int { entities?[index] ?? entity }
  func row(at index: Int) -> RowID { RowID(entity: entity(at: index), key: keys[index]) }

  /// The same rows, with other values.
  func with(properties: [Int], values: @escaping (Int, inout [Value]) throws -> Void) -> RowChanges {
    var rows = RowChanges(kind, entity: entity, properties: properties, keys: keys, values: values)
    rows.entities = entities
    return rows
  }
}
