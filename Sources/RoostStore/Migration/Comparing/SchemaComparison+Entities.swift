/// Gives each declared class its table.
extension SchemaComparison {
  /// Returns the stored catalog with its classes under their new names and in their new tables, and with the
  /// superclasses that they had.
  func placeEntities() -> Catalog {
    for entity in target.catalog.entities { renameIfAsked(entity) }
    let parents = [Int: String?](uniqueKeysWithValues: catalog.entities.map { ($0.id, $0.parent) })
    for root in target.catalog.entities where root.parent == nil { gatherTables(under: root) }
    var stored: Catalog = catalog
    for index in stored.entities.indices { stored.entities[index].parent = parents[stored.entities[index].id] ?? nil }
    for entity in target.catalog.entities { place(entity) }
    let depths: [Int] = catalog.entities.map { catalog.lineage(of: $0.name).count }
    catalog.entities = catalog.entities.indices.sorted { depths[$0] < depths[$1] }.map { catalog.entities[$0] }
    return stored
  }

  private func renameIfAsked(_ declared: Catalog.Entity) {
    let earlier: Catalog.Entity? = catalog.entities.first {
      $0.id == remembered[PropertyName(declared.name, "")] && !isDeclared($0)
    }
    if let earlier, catalog.entity(named: declared.name) != nil {
      result.refusals.append(
        "\(declared.name) was the name of \(earlier.name), and is now another model's: rename that one in a version of its own first."
      )
    }
    guard catalog.entity(named: declared.name) == nil,
      let stored = declared.originalName.flatMap(catalog.entity(named:)) ?? earlier
        ?? catalog.entities.first(where: { mayUndoRenames && $0.originalName == declared.name && !isDeclared($0) })
    else { return }
    let old: String = stored.name
    if hasDiscriminator(stored.table) {
      editor.dropIndexes { $0.table == stored.table && $0.entities != nil }
      let column: String = Names.entity.quoted
      editor.run(
        "UPDATE \(editor.dialect.table(stored.table)) SET \(column) = \(declared.name.literal) WHERE \(column) = \(old.literal)"
      )
    }
    if stored.parent == nil { renameTable(stored.table, like: declared.name) }
    catalog.entities = catalog.entities.map { entity in
      var entity: Catalog.Entity = entity
      if entity.name == old {
        entity.formerNames = Set((entity.formerNames ?? []) + [entity.originalName, old].compactMap { $0 }).sorted()
        (entity.name, entity.originalName) = (declared.name, nil)
      }
      if entity.parent == old { entity.parent = declared.name }
      for index in entity.relationships.indices where entity.relationships[index].destination == old {
        entity.relationships[index].destination = declared.name
      }
      return entity
    }
  }

  private func place(_ declared: Catalog.Entity) {
    let parent: Catalog.Entity? = declared.parent.flatMap(catalog.entity(named:))
    let index: Int = index(ofEntity: declared.name)
    if index == catalog.entities.count {
      if let parent { addDiscriminator(to: parent.table) }
      add(declared, in: parent?.table ?? editor.addEntityTable(like: declared.name))
    } else if declared.parent != catalog.entities[index].parent, parent?.table != catalog.entities[index].table {
      return result.refusals.append(
        "\(declared.name) has left its superclass's hierarchy: give the class a new name, and copy its models over in a custom stage."
      )
    }
    catalog.entities[index].parent = declared.parent
    catalog.entities[index].originalName = declared.originalName ?? catalog.entities[index].originalName
    catalog.entities[index].isRetired = false
    catalog.entities[index].indexes = declared.indexes
    catalog.entities[index].searchPaths = declared.searchPaths
  }

  /// Its keys begin above all others, so that no identifier of a former model of its name finds one of its rows.
  private func add(_ declared: Catalog.Entity, in table: String) {
    var entity = Catalog.Entity(name: declared.name, parent: declared.parent)
    (entity.id, entity.table) = (newID(), table)
    entity.firstKey = keyLimit > 1 ? keyLimit : nil
    catalog.entities.append(entity)
    if keyLimit > 1 { editor.raiseCounter(catalog.lineage(of: entity.name)[0].id, to: keyLimit) }
  }

  private func hasDiscriminator(_ table: String) -> Bool { catalog.entities.count { $0.table == table } > 1 }

  /// Call it before the table gets a second class.
  private func addDiscriminator(to table: String) {
    guard !hasDiscriminator(table), let only = catalog.entities.first(where: { $0.table == table }) else { return }
    editor.addDiscriminator(to: table, holding: only.name)
  }

  @discardableResult private func renameTable(_ old: String, like name: String) -> String {
    let table: String = editor.renameTable(old, like: name)
    for entity in catalog.entities.indices {
      if catalog.entities[entity].table == old { catalog.entities[entity].table = table }
      for (index, relationship) in catalog.entities[entity].relationships.enumerated()
      where relationship.link.table == old {
        catalog.entities[entity].relationships[index].link.table = table
      }
    }
    return table
  }

  // MARK: - Classes that gain a superclass

  /// Brings the rows of stored classes that had no superclass, and are now under `root`, into its table. A new root
  /// takes over the first one's.
  private func gatherTables(under root: Catalog.Entity) {
    guard catalog.entity(named: root.name)?.parent == nil else { return }
    for declared in target.catalog.family(of: root.name).dropFirst() {
      guard let stored = catalog.entity(named: declared.name), stored.parent == nil else { continue }
      if let existing = catalog.entity(named: root.name) {
        moveRows(of: stored, into: existing)
      } else {
        let table: String = renameTable(stored.table, like: root.name)
        addDiscriminator(to: table)
        add(root, in: table)
      }
      catalog.entities[index(ofEntity: stored.name)].parent = root.name
    }
  }

  /// The keys of both tables start at one, so the rows that move have theirs raised above all others.
  private func moveRows(of moved: Catalog.Entity, into root: Catalog.Entity) {
    let (source, shift, key): (String, Key, String) = (moved.table, keyLimit, Names.key.quoted)
    let tooHigh: String =
      "cannot move under \(root.name), because its keys are too high: give the class a new name, and copy its models over in a custom stage."
    guard shift < Limits.keys / 4 else { return result.refusals.append("\(moved.name) \(tooHigh)") }
    let outliers = RowSet(table: source, condition: "\(key) >= \(shift)")
    for check in requireNone(of: outliers, PropertyName(moved.name, ""), else: tooHigh) { editor.add(.check(check)) }
    addDiscriminator(to: root.table)
    editor.dropSearchIndexes(of: root.table)
    let links: [StoredLink] = catalog.storedLinks.filter { $0.ownerTable == source || $0.memberTable == source }
    var columns: [(name: String, value: String)] = [
      (Names.key, "\(key) + \(shift)"),
      (Names.entity, hasDiscriminator(source) ? Names.entity.quoted : moved.name.literal),
    ]
    for index in catalog.entities.indices where catalog.entities[index].table == source {
      catalog.entities[index].table = root.table
      catalog.entities[index].keyShifts = (catalog.entities[index].keyShifts ?? []) + [shift]
      catalog.entities[index].attributes = catalog.entities[index].attributes.map { attribute in
        attribute.renamingColumns { column in
          columns.append((editor.addColumn(like: column.name, type: column.type, to: root.table), column.name.quoted))
          return columns[columns.count - 1].name
        }
      }
    }
    editor.run(
      """
      INSERT INTO \(editor.dialect.table(root.table)) (\(columns.map(\.name.quoted).joined(separator: ", "))) \
      SELECT \(columns.map(\.value).joined(separator: ", ")) FROM \(editor.dialect.table(source)) WHERE \(key) < \(shift)
      """)
    for stored in links {
      let (ownerMoves, memberMoves): (Bool, Bool) = (stored.ownerTable == source, stored.memberTable == source)
      let old: Catalog.Link = editor.setAside(stored.link)
      let new: Catalog.Link = editor.addLink(
        like: stored.link, owners: ownerMoves ? root.table : stored.ownerTable,
        members: memberMoves ? root.table : stored.memberTable)
      editor.copy(old.pairs(in: editor.dialect, shifts: (ownerMoves ? shift : 0, memberMoves ? shift : 0)), into: new)
      editor.drop(old)
      replace(stored.link, by: new)
    }
    editor.dropTable(source)
    keyLimit = 2 * shift
    editor.raiseCounter(root.id, to: keyLimit)
  }

  /// Points the catalog's relationships at another place, from whichever end they read it.
  func replace(_ old: Catalog.Link, by new: Catalog.Link) {
    for entity in catalog.entities.indices {
      for (index, relationship) in catalog.entities[entity].relationships.enumerated()
      where relationship.link.storage == old.storage {
        catalog.entities[entity].relationships[index].link = relationship.link == old ? new : new.reversed
      }
    }
  }
}
