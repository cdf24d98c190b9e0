extension SchemaChange {
  func changeAttributes(from stored: Catalog) throws {
    let matches: Matches<Catalog.Attribute> = match(\.attributes, in: stored) { $0.changedColumn(in: $1) == nil }
    try refuseSplitsAndMerges(\.attributes, in: stored, matches: matches) {
      try hasRows(of: $1, where: "NOT \($0.isAbsent)")
    }
    let continued = Set<Int>(matches.values.map(\.property.id))
    // Removals and renames go first, so that their names are free.
    for index in catalog.entities.indices {
      let entity: Catalog.Entity = catalog.entities[index]
      catalog.entities[index].attributes = try entity.attributes.filter { !continued.contains($0.id) }.compactMap {
        isDeclared(entity) ? try retireOrDrop($0, of: entity) : $0
      }
    }
    var kept: [PropertyName: Catalog.Attribute] = [:]
    for entity in target.catalog.entities {
      for declared in entity.attributes {
        let name = PropertyName(entity.name, declared.name)
        if let (owner, attribute) = matches[name] { kept[name] = try carry(attribute, of: owner, to: declared, name) }
      }
    }
    for entity in target.catalog.entities {
      let hasAdopted: Bool = hasAdopted(entity.name, since: stored)
      // External data goes last in its row, where reading the other columns need not pass over it.
      for declared in entity.attributes.filter({ !$0.isExternal }) + entity.attributes.filter(\.isExternal) {
        let name = PropertyName(entity.name, declared.name)
        let attribute: Catalog.Attribute = try settle(
          declared, name, from: kept[name], hasMoved: hasAdopted || matches[name]?.owner != entity.name)
        catalog.entities[index(ofEntity: entity.name)].attributes.append(attribute)
      }
    }
  }

  private func table(of entity: String) -> String { catalog.entities[index(ofEntity: entity)].table }

  private func retireOrDrop(_ attribute: Catalog.Attribute, of entity: Catalog.Entity) throws -> Catalog.Attribute? {
    guard mode == .automatic || attribute.isRetired else {
      try drop(attribute.allColumns, of: entity.name)
      return nil
    }
    var retired: Catalog.Attribute = attribute
    for column in attribute.orderColumns { try editor.dropColumn(column.name, from: entity.table) }
    retired.orderColumns = []
    retired.isRetired = true
    return retired
  }

  private func drop(_ columns: [Catalog.Column], of entity: String) throws {
    if try hasRows(of: entity, where: "NOT \(columns.areNull)") { try willDropValues() }
    for column in columns { try editor.dropColumn(column.name, from: table(of: entity)) }
  }

  /// The stored attribute under its new name, or nil if it has to start afresh.
  private func carry(
    _ stored: Catalog.Attribute, of owner: String, to declared: Catalog.Attribute, _ name: PropertyName
  ) throws -> Catalog.Attribute? {
    if let (old, new) = stored.changedColumn(in: declared) {
      if mode != .customStage, try hasRows(of: owner, where: "NOT \(stored.allColumns.areNull)") {
        let member: String = ([name.description] + new.path).joined(separator: ".")
        refusals.append(
          "\(member) is stored as \(old.type.rawValue) and declared as \(new.type.rawValue): convert it in a custom stage."
        )
        return stored
      }
      try drop(stored.allColumns, of: owner)
      return nil
    }
    guard stored.name != declared.name else { return stored }
    var renamed: Catalog.Attribute = stored
    for list: WritableKeyPath<Catalog.Attribute, [Catalog.Column]> in [\.columns, \.retiredColumns, \.orderColumns] {
      for (index, column) in stored[keyPath: list].enumerated() {
        renamed[keyPath: list][index].name = try editor.renameColumn(
          column.name, in: table(of: owner), like: declared.name(for: column))
      }
    }
    return renamed
  }

  /// Gives the declared attribute its columns, and plans the work on its rows.
  private func settle(
    _ declared: Catalog.Attribute, _ name: PropertyName, from stored: Catalog.Attribute?, hasMoved: Bool
  ) throws -> Catalog.Attribute {
    if let stored, stored.changedColumn(in: declared) != nil { return stored }
    let table: String = table(of: name.entity)
    var attribute: Catalog.Attribute = declared
    var spare: [Catalog.Column] = stored.map { $0.columns + $0.retiredColumns } ?? []
    attribute.id = stored?.id ?? newID()
    attribute.originalName = declared.originalName(continuing: stored)
    for (index, column) in declared.columns.enumerated() {
      let twin: Int? = spare.firstIndex { $0.path == column.path && $0.type == column.type }
      attribute.columns[index].name =
        twin.map { spare.remove(at: $0).name }
        ?? editor.addColumn(like: declared.name(for: column), type: column.type, to: table)
    }
    // A member that is now inside JSON has moved there, and is not left over.
    let leftOver: [Catalog.Column] = spare.filter { old in
      !old.path.isEmpty
        && !declared.columns.contains { $0.role == .value && $0.type == .json && old.path.starts(with: $0.path) }
    }
    attribute.retiredColumns = leftOver.filter { mode == .automatic || stored?.retiredColumns.contains($0) == true }
    attribute.orderColumns = try orderColumns(for: declared, name, keeping: stored?.orderColumns ?? [])
    guard !editor.isNew(table) else { return attribute }

    let rewrite = AttributeRewrite(change: self, name: name, attribute: attribute)
    if let stored, Set(stored.columns) != Set(attribute.columns) {
      let obsolete: [Catalog.Column] = spare.filter { !attribute.retiredColumns.contains($0) }
      let revived: [Catalog.Column] = stored.retiredColumns.filter { old in
        attribute.columns.contains { $0.name == old.name }
      }
      let lost: [Catalog.Column] = obsolete.filter(leftOver.contains)
      rowSteps.append { [unowned self] in
        if !lost.isEmpty, try hasRows(of: name.entity, where: "NOT \(lost.areNull)") { try willDropValues() }
        try rewrite.recode(from: stored.columns + revived)
        for column in obsolete { try editor.dropColumn(column.name, from: table) }
      }
    }
    // Rows may have been added while the attribute was retired, or belong to classes that did not have it.
    let mayBeUnset: Bool = stored?.isRetired == true || hasMoved
    if stored == nil || (mayBeUnset && !declared.isOptional) { rowSteps.append(rewrite.fillDefault) }
    if mayBeUnset || attribute.orderColumns != stored?.orderColumns ?? [] { rowSteps.append(rewrite.fillOrderKeys) }
    if !declared.isOptional, stored?.isOptional != false || mayBeUnset {
      let problem: String =
        if stored?.isOptional == true {
          "is no longer optional, and some rows hold nil: give them a value in a custom stage."
        } else if stored != nil {
          "has no value in rows that were saved without it: give it a default, or make it optional."
        } else {
          "is new, and has no value in some rows: give it a default, make it optional, or set it in a custom stage."
        }
      checks.append { [unowned self] in
        if try hasRows(of: name.entity, where: attribute.isAbsent) { refusals.append("\(name) \(problem)") }
      }
    }
    return attribute
  }

  private func orderColumns(
    for declared: Catalog.Attribute, _ name: PropertyName, keeping stored: [Catalog.Column]
  ) throws -> [Catalog.Column] {
    let table: String = table(of: name.entity)
    let indexes: [Catalog.Index] = catalog.family(of: name.entity).flatMap(\.indexes)
    let indexed: [[String]] = indexes.filter { !$0.isUnique }.flatMap(\.paths)
    let paths: [[String]] = declared.columns.filter { $0.type == .text && indexed.contains([declared.name] + $0.path) }
      .map(\.path)
    for column in stored where !paths.contains(column.path) { try editor.dropColumn(column.name, from: table) }
    return paths.map { path in
      if let column = stored.first(where: { $0.path == path }) { return column }
      var column = Catalog.Column(.order, path: path, type: .data)
      column.name = editor.addColumn(like: declared.name(for: column), type: .data, to: table)
      return column
    }
  }
}

extension Catalog.Attribute {
  /// The SQL condition that the attribute is nil.
  var isAbsent: String { columns.filter(\.path.isEmpty).areNull }

  fileprivate func name(for column: Catalog.Column) -> String {
    let suffix: [String] =
      switch column.role {
      case .value: []
      case .remainder: columnIndex(at: []) == nil ? [] : ["original"]
      case .order: ["order"]
      }
    return ([name] + column.path + suffix).joined(separator: "_")
  }

  /// A scalar that `declared` keeps as another type. JSON is no clash, since decoding decides whether it fits.
  fileprivate func changedColumn(in declared: Catalog.Attribute) -> (old: Catalog.Column, new: Catalog.Column)? {
    for old in columns where old.role == .value && old.type != .json {
      guard let index = declared.columnIndex(at: old.path) else {
        if old.path.isEmpty { return (old, declared.columns[0]) }
        continue
      }
      let new: Catalog.Column = declared.columns[index]
      if new.type != old.type, new.type != .json || old.path.isEmpty { return (old, new) }
    }
    guard let index = declared.columnIndex(at: []), declared.columns[index].type != .json,
      !columns.contains(where: { $0.path.isEmpty && $0.type != .json })
    else { return nil }
    return (columns[0], declared.columns[index])
  }
}

extension [Catalog.Column] {
  var areNull: String { "(" + map { "\($0.name.quoted) IS NULL" }.joined(separator: " AND ") + ")" }
}
