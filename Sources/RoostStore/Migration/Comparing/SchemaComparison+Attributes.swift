extension SchemaComparison {
  /// A declared attribute, and the stored ones that give it their values.
  private struct Sources {
    let name: PropertyName
    let declared: Catalog.Attribute
    /// The one that it continues.
    let main: Match<Catalog.Attribute>?
    /// Whether that one stays as it is for a while, and the declared one gets columns and a number of its own.
    let isReplaced: Bool
    let donors: [Donor<Catalog.Attribute>]
  }

  func changeAttributes(from stored: Catalog) {
    let matches: Matches<Catalog.Attribute> = match(\.attributes, in: stored) { $0.changedColumn(in: $1) == nil }
    let all: [Sources] = target.catalog.entities.flatMap { entity in
      // External data goes last in its row, where reading the other columns need not pass over it.
      (entity.attributes.filter { !$0.isExternal } + entity.attributes.filter(\.isExternal)).map { declared in
        let name = PropertyName(entity.name, declared.name)
        return Sources(
          name: name, declared: declared, main: matches[name],
          isReplaced: matches[name].map { needsReplacing($0.property, by: declared) } ?? false,
          donors: donors(\.attributes, of: declared, name, in: stored, matches: matches))
      }
    }
    let continued = Set<Int>(all.compactMap { $0.isReplaced ? nil : $0.main?.property.id })
    let copied = Set<Int>(all.flatMap { $0.donors.map(\.property.id) + [$0.main?.property.id].compactMap { $0 } })
    // Removals and renames go first, so that their names are free. Each stored attribute is then found here.
    var placed: [Int: Catalog.Attribute] = [:]
    for (index, entity) in catalog.entities.enumerated() {
      catalog.entities[index].attributes = entity.attributes.filter { !continued.contains($0.id) }.map {
        retire($0, of: entity, isCopied: copied.contains($0.id))
      }
      for attribute in catalog.entities[index].attributes { placed[attribute.id] = attribute }
    }
    for sources in all where !sources.isReplaced {
      guard let old = sources.main?.property else { continue }
      placed[old.id] =
        old.name == sources.declared.name
        ? old
        : old.renamingColumns {
          editor.renameColumn($0.name, in: table(of: sources.name.entity), like: sources.declared.name(for: $0))
        }
    }
    let settled: [Catalog.Attribute] = all.map {
      settle($0, from: $0.isReplaced ? nil : $0.main.flatMap { placed[$0.property.id] })
    }
    // A donor may be about to be rewritten for the class that continues it.
    for (sources, attribute) in zip(all, settled) {
      for donor in sources.donors {
        let rows: RowSet = catalog.rows(of: donor.classes, in: table(of: sources.name.entity))
        copy(placed[donor.property.id] ?? donor.property, to: attribute, sources.name, in: rows)
      }
    }
    for (sources, attribute) in zip(all, settled) {
      catalog.entities[index(ofEntity: sources.name.entity)].attributes.append(attribute)
      guard !editor.isNew(table(of: sources.name.entity)) else { continue }
      planRows(of: attribute, sources, main: sources.main.flatMap { placed[$0.property.id] }, in: stored)
    }
  }

  /// A hook must be able to read the former values of whatever may not convert.
  private func needsReplacing(_ stored: Catalog.Attribute, by declared: Catalog.Attribute) -> Bool {
    stored.changedColumn(in: declared) != nil
      || (mode == .customStage && (stored.needsConversion(to: declared) || stored.losesJSONMembers(to: declared)))
  }

  private func retire(_ attribute: Catalog.Attribute, of entity: Catalog.Entity, isCopied: Bool) -> Catalog.Attribute {
    guard isDeclared(entity) || isCopied else { return attribute }
    var retired: Catalog.Attribute = attribute
    for column in attribute.derivedColumns { editor.dropColumn(column.name, from: entity.table) }
    (retired.derivedColumns, retired.isRetired) = ([], true)
    guard isCopied || isDropped(attribute, of: entity) else { return retired }
    removal.parts.insert(attribute.id)
    if !isCopied { result.losses.append(.part(attribute.id)) }
    retired.initialValue = nil
    return retired.renamingColumns { editor.renameColumn($0.name, in: entity.table, like: $0.name + "_former") }
  }

  /// Gives the declared attribute its number and its columns.
  private func settle(_ sources: Sources, from kept: Catalog.Attribute?) -> Catalog.Attribute {
    let (declared, table): (Catalog.Attribute, String) = (sources.declared, table(of: sources.name.entity))
    var attribute: Catalog.Attribute = declared
    var spare: [Catalog.Column] = kept.map { $0.columns + $0.retiredColumns } ?? []
    attribute.id = kept?.id ?? newID()
    attribute.originalName = declared.originalName(continuing: sources.main?.property)
    attribute.initialValue = type(of: sources.name)?.initialValue ?? declared.initialValue
    attribute.hasOtherSpellings = kept?.needsConversion(to: declared) == false ? kept?.hasOtherSpellings : nil
    for (index, column) in declared.columns.enumerated() {
      let twin: Int? = spare.firstIndex { $0.path == column.path && $0.type == column.type }
      attribute.columns[index].name =
        twin.map { spare.remove(at: $0).name }
        ?? editor.addColumn(like: declared.name(for: column), type: column.type, to: table)
    }
    // A member that is now inside JSON has moved there, and one that was JSON may now have columns below it.
    attribute.retiredColumns = spare.filter { old in
      !old.path.isEmpty
        && !declared.columns.contains {
          $0.role == .value && (old.path.starts(with: $0.path) || $0.path.starts(with: old.path))
        }
    }
    for column in attribute.retiredColumns where mode.drops && kept?.retiredColumns.contains(column) == false {
      removal.members[attribute.id, default: []].append(column.path)
      result.losses.append(.member(of: attribute.id, path: column.path))
    }
    if let former = sources.main?.property, declared.hasJSONValues {
      let full: ValueForm = declared.valueForm.keepingMembers(of: former.storedForm)
      attribute.fullForm = full == declared.valueForm ? nil : full
      // An edit to an element gives up its retired members.
      if mode.drops, former.losesJSONMembers(to: declared) { result.losses.append(.part(former.id)) }
    }
    let formerIDs: [Int] =
      (sources.main?.property.formerIDs ?? [])
      + sources.donors.flatMap { [$0.property.id] + ($0.property.formerIDs ?? []) }
    attribute.formerIDs = formerIDs.isEmpty ? nil : formerIDs
    attribute.derivedColumns = derivedColumns(for: declared, sources.name, keeping: kept?.derivedColumns ?? [])
    return attribute
  }

  private func type(of name: PropertyName) -> Migration.AttributeType? {
    target.attributeType(name.entity, name.property)
  }

  // MARK: - Rows

  private func planRows(
    of attribute: Catalog.Attribute, _ sources: Sources, main: Catalog.Attribute?, in stored: Catalog
  ) {
    let (name, table): (PropertyName, String) = (sources.name, table(of: sources.name.entity))
    let rows: RowSet = catalog.rows(of: name.entity)
    if let main, sources.isReplaced || main.needsConversion(to: attribute) {
      // Also those of classes that the attribute has left, which keep their values in case it returns.
      let others: [String] = catalog.entities.filter { $0.table == table }.map(\.name)
        .filter { other in !sources.donors.contains { $0.classes.contains(other) } }
      copy(main, to: attribute, name, in: catalog.rows(of: others, in: table))
      for column in main.columns + main.retiredColumns
      where !sources.isReplaced && !attribute.allColumns.contains(where: { $0.name == column.name }) {
        editor.dropColumn(column.name, from: table)
      }
    }
    let holders: [String] = sources.donors.map(\.owner) + [sources.main?.owner].compactMap { $0 }
    let newcomers: [String] = classes(newTo: name.entity, besides: holders, in: stored)
    // Rows may have been added while the attribute was retired, or belong to classes that did not have it.
    let mayBeUnset: Bool =
      !newcomers.isEmpty
      || ([main] + sources.donors.map(\.property)).contains { $0?.isOptional == true || $0?.isRetired == true }
    var unset: RowSet = (attribute.isOptional ? catalog.rows(of: newcomers, in: table) : rows).narrowed(
      to: attribute.isAbsent)
    // A value that does not convert is not replaced by the default.
    if let main, sources.isReplaced { unset = unset.narrowed(to: main.isAbsent) }
    if attribute.isOptional ? !newcomers.isEmpty : mayBeUnset, let make = type(of: name)?.makeDefault,
      attribute.initialValue != nil || (try? make()) != nil
    {
      // Defaults that clash are then found when the index is built again, after a hook has had its turn.
      editor.dropIndexes {
        $0.isUnique && $0.table == table && attribute.columns.map(\.name).contains(where: $0.columns.contains)
      }
      let canWait: Bool = holders.isEmpty && attribute.initialValue != nil
      editor.add(.rewrite(AttributeRewrite(name, attribute, in: unset, work: .fillDefault(make), canWait: canWait)))
    }
    if let main, !attribute.derivedColumns.isEmpty,
      main.isRetired || !newcomers.isEmpty || attribute.derivedColumns != main.derivedColumns
    {
      editor.add(.rewrite(.fillingSortKeys(name, attribute, in: rows)))
    }
    guard !attribute.isOptional, mayBeUnset, attribute.initialValue == nil else { return }
    let problem: String =
      if main?.isOptional == true {
        "is no longer optional, and some rows hold nil: give it a default, or give them a value in a custom stage."
      } else if main != nil {
        "has no value in rows that were saved without it: give it a default, or make it optional."
      } else {
        "is new, and has no value in some rows: give it a default, make it optional, or set it in a custom stage."
      }
    result.mayBeUnset.insert(attribute.id)
    finalChecks += requireNone(of: rows.narrowed(to: attribute.isAbsent), name, else: problem)
  }

  private func copy(_ source: Catalog.Attribute, to attribute: Catalog.Attribute, _ name: PropertyName, in rows: RowSet)
  {
    let conversion = ValueConversion(source: source, target: attribute, type: type(of: name))
    let present: RowSet = rows.narrowed(to: "NOT \((source.columns + source.retiredColumns).areNull)")
    let isLeftToHook: Bool = mode == .customStage && removal.parts.contains(source.id)
    editor.add(
      .rewrite(AttributeRewrite(name, attribute, in: present, work: .convert(conversion, skipsMisfits: isLeftToHook))))
    if source.id != attribute.id { result.predecessors[attribute.id, default: []].append(source.id) }
    guard isLeftToHook else { return }
    result.losses.append(.misfits(of: source.id, conversion))
    if !attribute.isOptional { result.mayBeUnset.insert(attribute.id) }
    let unconverted: RowSet = rows.narrowed(to: "NOT \(source.isAbsent) AND \(attribute.isAbsent)")
    for var check in requireNone(
      of: unconverted, name,
      else: "has stored values that do not convert to its new type, and that the stage has not replaced: "
        + conversion.advice(for: name) + (attribute.isOptional ? " Ask for it also where it is to be nil." : ""))
    {
      check.excusedAttribute = attribute.isOptional ? attribute.id : nil
      formerChecks.append(check)
    }
  }

  private func derivedColumns(for declared: Catalog.Attribute, _ name: PropertyName, keeping stored: [Catalog.Column])
    -> [Catalog.Column]
  {
    let table: String = table(of: name.entity)
    let family: [Catalog.Entity] = catalog.family(of: name.entity)
    func columns(_ role: Catalog.Column.Role, _ type: ScalarType, for paths: [[String]]) -> [Catalog.Column] {
      declared.columns.filter { $0.type == .text && paths.contains([declared.name] + $0.path) }.map {
        Catalog.Column(role, path: $0.path, type: type)
      }
    }
    let sorted: [[String]] = family.flatMap(\.indexes).filter { !$0.isUnique }.flatMap(\.paths)
    let searched: [[String]] = family.filter(isDeclared).flatMap { $0.searchPaths ?? [] }
    let wanted: [Catalog.Column] =
      columns(.order, .data, for: sorted) + columns(.words, .text, for: searched)
      + columns(.source, .text, for: mode == .describing ? [] : sorted + searched)
    for column in stored where !wanted.contains(where: column.isTwin) { editor.dropColumn(column.name, from: table) }
    return wanted.map { column in
      if let kept = stored.first(where: column.isTwin) { return kept }
      var added: Catalog.Column = column
      added.name = editor.addColumn(like: declared.name(for: column), type: column.type, to: table)
      return added
    }
  }
}

extension Catalog.Attribute {
  func hasColumns(of other: Catalog.Attribute) -> Bool {
    columns.count == other.columns.count && other.columns.allSatisfy { columns.contains(where: $0.isTwin) }
  }

  func renamingColumns(_ rename: (Catalog.Column) -> String) -> Catalog.Attribute {
    var renamed: Catalog.Attribute = self
    for list: WritableKeyPath<Catalog.Attribute, [Catalog.Column]> in [\.columns, \.retiredColumns, \.derivedColumns] {
      for (index, column) in self[keyPath: list].enumerated() { renamed[keyPath: list][index].name = rename(column) }
    }
    return renamed
  }

  /// Whether the stored values have to be looked at before they can serve as the declared attribute's.
  fileprivate func needsConversion(to declared: Catalog.Attribute) -> Bool {
    !hasColumns(of: declared) || !declared.valueForm.takes(storedForm)
      || (hasOtherSpellings == true && form != declared.form)
  }

  fileprivate func losesJSONMembers(to declared: Catalog.Attribute) -> Bool {
    declared.hasJSONValues && declared.valueForm.lacksMembers(of: valueForm)
  }

  fileprivate func name(for column: Catalog.Column) -> String {
    let suffix: [String] =
      switch column.role {
      case .value: []
      case .remainder: columnIndex(at: []) == nil ? [] : ["original"]
      case .order, .words, .source: [column.role.rawValue]
      }
    return ([name] + column.path + suffix).joined(separator: "_")
  }
}
