extension QueryRenderer {
  mutating func render(_ term: Term) -> String {
    switch term {
    case .null: return "NULL"
    case .abandon:
      fallibleCount += 1
      return dialect.abandonment
    case .bool(let value): return value ? "TRUE" : "FALSE"
    case .argument(let index, let type): return dialect.placeholder(index, type: type)
    case .column(let path, let attribute, _), .derived(_, let path, let attribute, _):
      read.insert(attribute)
      if case .derived = term { derived.insert(attribute) }
      guard let column = mapping.storedColumn(of: term) else { return lacking() }
      let sql: String = "\(alias(of: path)).\(column.name.quoted)"
      return indexedType(of: term) == nil ? sql : shielded(sql, at: path)
    case .key(let path): return path.relationships.isEmpty ? key(of: path) : shielded(key(of: path), at: path)
    case .hasWords(let entity, let argument):
      guard let index = searchIndex(of: entity) else { return lacking() }
      return "(\(dialect.search.condition(alias(of: .root), hasWords: render(.argument(argument, .text)), in: index)))"
    case .isKind(let path, let id, let subclasses):
      let entity: Layout.Entity = layout.entity(id)
      let isPresent: String = isStored(path)
      guard entity.hasDiscriminator else { return "(\(isPresent))" }
      return "(\(isPresent) AND \(isOneOf(subclasses ? mapping.family(of: id) : [id], alias(of: path))))"
    case .element(let variable): return "\(alias(of: RowPath(variable: variable))).value"
    case .member(let json, let path, let type): return dialect.member(of: render(json), path: path, type: type)
    case .isNull(.key(let path)): return isMissing(path)
    case .not(.isNull(.key(let path))): return isStored(path)
    case .isSame(.key(let left), .key(let right)):
      // Through the joins, a link without its row is null too.
      let keys: [String] = [left, right].map { "\(alias(of: $0)).\(Names.key.quoted)" }
      return "(\(dialect.isSame(keys[0], keys[1])))"
    case .isNull(let value): return "(\(render(value)) IS NULL)"
    case .not(.isNull(let value)): return "(\(render(value)) IS NOT NULL)"
    case .isNaN(let value): return "(\(dialect.isNaN(render(value))))"
    case .not(let value): return "(NOT \(render(value)))"
    case .all(let terms): return junction(terms, isConjunction: true)
    case .any(let terms): return junction(terms, isConjunction: false)
    case .compare(let comparison, let left, let right): return compare(left, comparison, right)
    case .isSame(let left, let right): return "(\(dialect.isSame(render(left), render(right))))"
    case .isIn(let value, let argument, let type): return membership(of: value, inListAt: argument, type: type)
    case .coalesce(let first, let second): return "coalesce(\(render(first)), \(render(second)))"
    case .conditional(let test, let then, let otherwise):
      return "CASE WHEN \(render(test)) THEN \(render(then)) ELSE \(render(otherwise)) END"
    case .lookup(let value, let matches, let results):
      return
        "CASE \(render(value))\(zip(matches, results).map { " WHEN \(render($0)) THEN \(render($1))" }.joined()) END"
    case .call(let function, let arguments): return call(function, arguments)
    case .aggregate(.count, .bool(true), _): return "count(*)"
    case .aggregate(let aggregate, let value, let type): return dialect.aggregate(aggregate, render(value), type: type)
    case .rank(let value): return "dense_rank() OVER (ORDER BY \(render(value)) NULLS FIRST)"
    case .exists(let collection, let variable, let filter):
      return dialect.exists(subquery(collection, variable: variable, filter: filter, result: .bool(true)))
    case .reduce(let collection, let variable, let filter, let result):
      return "(\(subquery(collection, variable: variable, filter: filter, result: result)))"
    case .isOwner(let path, let relationship, let variable, let filter):
      let alias: String = newAlias()
      let source: Source = owners(of: layout.relationship(relationship), fromMembers: alias)
      let owners: String = subquery(on: source, alias: alias, variable: variable, filter: filter) { _ in source.owner }
      return "(\(key(of: path)) IN (\(owners)))"
    }
  }

  mutating func lacking() -> String {
    lacksColumn = true
    return "NULL"
  }

  /// A subquery that runs for each owner must go by the link. By any other index, each run could read most of the table.
  private func shielded(_ column: String, at path: RowPath) -> String {
    linkedVariables.contains(path.variable) ? dialect.withoutIndex(column) : column
  }

  private mutating func call(_ function: Term.Function, _ arguments: [Term]) -> String {
    if function == .search, let search = dialect.patternSearch, case .argument(let needle, _) = arguments[1] {
      patterns.insert(needle)
      return "(\(render(arguments[0])) \(search.operation) \(render(arguments[1])))"
    }
    if function.canFail(in: dialect) { fallibleCount += 1 }
    return dialect.call(function, arguments.map { render($0) })
  }

  /// Where an index holds only the start of a column, the starts are compared too, so that it can serve.
  private mutating func compare(_ left: Term, _ comparison: Term.Comparison, _ right: Term) -> String {
    let (first, second): (String, String) = (render(left), render(right))
    let whole: String = "\(first) \(comparison.rawValue) \(second)"
    guard let type = indexedType(of: left) ?? indexedType(of: right),
      let firstStart = dialect.indexedStart(of: first, type: type),
      let secondStart = dialect.indexedStart(of: second, type: type)
    else { return "(\(whole))" }
    let loose: Term.Comparison =
      comparison == .less ? .lessOrEqual : comparison == .greater ? .greaterOrEqual : comparison
    return "(\(firstStart) \(loose.rawValue) \(secondStart) AND \(whole))"
  }

  private mutating func membership(of term: Term, inListAt argument: Int, type: ScalarType) -> String {
    let (value, list): (String, String) = (
      render(term), dialect.values(ofList: dialect.placeholder(argument), type: type)
    )
    guard indexedType(of: term) != nil, let start = dialect.indexedStart(of: value, type: type),
      let listed = dialect.indexedStart(of: "item", type: type)
    else { return "(\(value) IN (\(list)))" }
    return "((\(start), \(value)) IN (SELECT \(listed), item FROM (\(list)) list(item)))"
  }

  /// A to-one's own column already holds its target's key, which saves the join.
  private mutating func key(of path: RowPath) -> String {
    guard let link = columnLink(to: path) else { return "\(alias(of: path)).\(Names.key.quoted)" }
    var owner: RowPath = path
    owner.relationships.removeLast()
    return "\(alias(of: owner)).\(layout.relationship(link).link.member.quoted)"
  }

  /// No index finds the links that are nil only for want of their rows, so a query with this test may get a second way.
  private mutating func isMissing(_ path: RowPath) -> String {
    guard let link = columnLink(to: path), !trustedLinks.contains(link) else {
      return "(\(render(.key(path))) IS NULL)"
    }
    testedLinks.insert(link)
    return "(NOT \(hasRow(at: path, along: link)))"
  }

  private mutating func isStored(_ path: RowPath) -> String {
    let isSet: String = "\(render(.key(path))) IS NOT NULL"
    guard let link = columnLink(to: path), !trustedLinks.contains(link) else { return "(\(isSet))" }
    return "(\(isSet) AND \(hasRow(at: path, along: link)))"
  }

  /// SQL by hand may delete a row and leave the links to it, which then read as nil. Unlike a join, this leaves the
  /// query's plan as it is.
  private mutating func hasRow(at path: RowPath, along link: Int) -> String {
    let (table, alias): (String, String) = (mapping.destination(ofRelationship: link).definition.table, newAlias())
    return
      "EXISTS (SELECT 1 FROM \(dialect.table(table)) \(alias) WHERE \(alias).\(Names.key.quoted) = \(key(of: path)))"
  }

  /// The last relationship of a path, if its column can stand for the row that it leads to.
  private func columnLink(to path: RowPath) -> Int? {
    path.relationships.last.flatMap {
      layout.relationship($0).link.kind == .ownerColumn
        && mapping.fillsTable(mapping.destination(ofRelationship: $0).definition.id) ? $0 : nil
    }
  }

  private mutating func subquery(_ collection: Term.Collection, variable: Int, filter: Term, result: Term) -> String {
    let alias: String = newAlias()
    let linked: Set<Int> = linkedVariables
    defer { linkedVariables = linked }
    var source: Source
    switch collection {
    case .members(let owner, let relationship):
      source = members(of: layout.relationship(relationship), as: alias)
      source.conditions.append("\(source.owner) = \(key(of: owner))")
      linkedVariables.insert(variable)
    case .rows(let entity):
      source = Source(from: "\(dialect.table(layout.entity(entity).definition.table)) \(alias)")
    case .elements(let json):
      source = Source(from: "\(dialect.elements(of: render(json))) \(alias)")
    }
    return subquery(on: source, alias: alias, variable: variable, filter: filter) { $0.render(result) }
  }

  mutating func subquery(
    on source: Source, alias: String, variable: Int, filter: Term, result: (inout QueryRenderer) -> String
  ) -> String {
    var source: Source = source
    // A term may stand twice in a query, even inside itself, and each copy needs joins of its own.
    let outer: (aliases: [RowPath: String], joins: String?) = (
      aliases.filter { $0.key.variable == variable }, joins[variable]
    )
    func enter(_ scope: (aliases: [RowPath: String], joins: String?)) {
      aliases = aliases.filter { $0.key.variable != variable }.merging(scope.aliases) { $1 }
      joins[variable] = scope.joins
    }
    enter(([RowPath(variable: variable): alias], nil))
    defer { enter(outer) }
    if filter != .bool(true) { add(filter, to: &source) }
    let columns: String = result(&self)
    return select(columns, from: source, variable: variable)
  }

  /// A database evaluates AND and OR in any order, but CASE in the order written. So terms that can fail come last, in a
  /// CASE that asks the others first: `b != 0 && a / b > 1` must never divide by zero.
  private mutating func junction(_ terms: [Term], isConjunction: Bool) -> String {
    let (separator, decided): (String, String) = isConjunction ? (" AND ", "FALSE") : (" OR ", "TRUE")
    var (safe, fallible): ([String], [String]) = ([], [])
    for term in terms {
      let before: Int = fallibleCount
      let sql: String = render(term)
      if fallibleCount == before { safe.append(sql) } else { fallible.append(sql) }
    }
    let others: [String] = safe.isEmpty ? [] : [balanced(safe[...], separator)]
    guard let last = fallible.popLast() else { return others.first ?? (isConjunction ? "TRUE" : "FALSE") }
    let exits: [String] = (others + fallible).map { " WHEN \(isConjunction ? "NOT " : "")\($0) THEN \(decided)" }
    // The safe terms of a conjunction stand outside as well, where an index can serve them.
    let ordered: String = exits.isEmpty ? last : "CASE\(exits.joined()) ELSE \(last) END"
    return "(\(((isConjunction ? others : []) + [ordered]).joined(separator: separator)))"
  }

  /// Databases limit the depth of an expression, and a flat chain is as deep as it is long.
  private func balanced(_ parts: ArraySlice<String>, _ separator: String) -> String {
    let width: Int = 32
    guard parts.count > width else { return "(\(parts.joined(separator: separator)))" }
    let groups: [String] = stride(from: parts.startIndex, to: parts.endIndex, by: width).map {
      balanced(parts[$0..<min($0 + width, parts.endIndex)], separator)
    }
    return balanced(groups[...], separator)
  }
}
