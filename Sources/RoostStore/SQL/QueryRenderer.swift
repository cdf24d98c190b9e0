/// Writes the SQL for a query.
struct QueryRenderer {
  let mapping: Mapping
  let dialect: any SQLDialect
  /// The name under which each row that the query reaches stands in it.
  var aliases: [RowPath: String] = [:]
  /// The joins that reach those rows, by the variable in whose FROM clause they belong.
  var joins: [Int: String] = [:]
  var aliasCount: Int = 0
  /// How many of the terms so far can fail the statement.
  var fallibleCount: Int = 0
  /// The arguments that are to be bound as the dialect's search patterns.
  var patterns: Set<Int> = []
  /// The attributes whose columns the terms so far have read.
  var read: Set<Int> = []
  /// Those whose sort keys or search words they rely on.
  var derived: Set<Int> = []
  /// The to-ones that are taken to lead to a row if their column is set.
  var trustedLinks: Set<Int> = []
  /// Any others of which the terms so far have asked whether they are nil.
  var testedLinks: Set<Int> = []
  /// Whether a term needs a column that the store does not have.
  var lacksColumn: Bool = false
  private(set) var conversion: RowConversion = RowConversion()
  private(set) var audit: SortAudit?
  private(set) var secondWay: SecondWay?
  private(set) var shortSort: ShortSort?
  /// The variables that range over the members of one owner at a time.
  var linkedVariables: Set<Int> = []

  init(mapping: Mapping, dialect: any SQLDialect) {
    self.mapping = mapping
    self.dialect = dialect
  }

  var layout: Layout { mapping.layout }

  /// - Throws: ``StoreError/Kind/queryTooComplex`` if the store's columns cannot answer as the program's would.
  mutating func render(_ query: Query) throws -> (sql: String, results: [ScalarType]) {
    aliases[.root] = "t0"
    let statement: (sql: String, results: [ScalarType]) = renderSearch(query) ?? renderLinks(query) ?? renderRows(query)
    guard !lacksColumn, !query.mayRunInMemory || read.isDisjoint(with: mapping.respelled) else {
      throw StoreError(
        .queryTooComplex, "The store holds a property in another build's way.", remedy: "Evaluate it in memory.")
    }
    return statement
  }

  private func renderLinks(_ query: Query) -> (sql: String, results: [ScalarType])? {
    guard query.selection == .links, case .membersOfMany(let id) = query.source else { return nil }
    let link: Catalog.Link = layout.relationship(id).link
    let columns: [String] = [link.owner, link.member, link.position].map { $0.map { "l.\($0.quoted)" } ?? "NULL" }
    return (
      "SELECT \(columns.joined(separator: ", ")) FROM \(dialect.pairs(of: link, ownedByListAt: 0))",
      [.integer, .integer, .integer]
    )
  }

  private mutating func renderRows(_ query: Query) -> (sql: String, results: [ScalarType]) {
    let entity: Layout.Entity = layout.entity(query.entity)
    var source: Source
    var order: [String] = query.order.flatMap { render($0) }
    var columns: [(sql: String, type: ScalarType)] = selection(of: query, entity)
    switch query.source {
    case .table:
      source = Source(from: "\(dialect.table(entity.definition.table)) t0", conditions: kindCondition("t0", entity))
    case .members(let id):
      source = members(of: layout.relationship(id), as: "t0")
      source.conditions.append("\(source.owner) = \(dialect.placeholder(0, type: .integer))")
    case .membersOfMany(let id):
      source = members(of: layout.relationship(id), as: "t0")
      source.conditions.append("\(source.owner) IN (\(keyList))")
      columns.append((source.owner, .integer))
      order.append(source.owner)
    case .listed:
      let keys: String = "SELECT key, row_number() OVER () AS place FROM (\(keyList)) list(key)"
      source = Source(
        from: "(\(keys)) k JOIN \(dialect.table(entity.definition.table)) t0 ON t0.\(Names.key.quoted) = k.key")
      order.append("k.place")
    }
    if let position = source.position { order.append(position) }
    let hints = IndexHints(for: query, mapping: mapping, dialect: dialect)
    if let filter = hints.filter { add(filter, to: &source) }
    let grouping: [String] = query.grouping.map { query.place(of: $0).map(String.init) ?? render($0) }
    if query.givesRows { order.append("t0.\(Names.key.quoted)") }
    columns += conversion.storedColumns.map { ("t0.\($0.name.quoted)", $0.type) }

    var rest: String = grouping.isEmpty ? "" : " GROUP BY \(grouping.joined(separator: ", "))"
    if !order.isEmpty { rest += " ORDER BY \(order.joined(separator: ", "))" }
    let limit: String? = query.page.map {
      " LIMIT \(render(.argument($0, .integer))) OFFSET \(render(.argument($0 + 1, .integer)))"
    }
    rest += limit ?? ""
    let list: String = columns.map(\.sql).joined(separator: ", ")
    secondWay = trustingTestsForNil(in: query)
    if secondWay == nil, hints.hasIndexForFirstOrder, let page = query.page, let limit,
      let cell = columns.firstIndex(where: { $0.sql == render(query.order[0].term) })
    {
      shortSort = ShortSort(
        sql: select(list, from: source, variable: 0) + " ORDER BY \(order[0])" + limit, cell: cell, page: page)
    }
    if secondWay == nil, hints.mayMislead, var straight = dialect.scanning(source.from).map({ Source(from: $0) }) {
      straight.conditions = source.conditions
      secondWay = .scan(sql: select(list, from: straight, variable: 0) + rest, hasSameOrder: query.givesRows)
    }
    secondWay =
      secondWay ?? countOfOwners(in: query, where: hints.filter) ?? countsOfMembers(in: query, from: source, rest: rest)
    return (select(list, from: source, variable: 0) + rest, columns.map(\.type))
  }

  private var keyList: String { dialect.values(ofList: dialect.placeholder(0), type: .integer) }

  /// A database may test a filter on rows that the source's own conditions rule out, where it must not fail.
  mutating func add(_ filter: Term, to source: inout Source) {
    let before: Int = fallibleCount
    let sql: String = render(filter)
    guard fallibleCount > before, !source.conditions.isEmpty else { return source.conditions.append(sql) }
    let scope: String = source.conditions.joined(separator: " AND ")
    if case .all(let terms) = filter { source.conditions += terms.compactMap { renderIfSafe($0) } }
    source.conditions.append("CASE WHEN \(scope) THEN \(sql) ELSE FALSE END")
  }

  private mutating func renderIfSafe(_ term: Term) -> String? {
    let before: Int = fallibleCount
    let sql: String = render(term)
    return fallibleCount == before ? sql : nil
  }

  private mutating func selection(of query: Query, _ entity: Layout.Entity) -> [(sql: String, type: ScalarType)] {
    var identity: [(sql: String, type: ScalarType)] = [("t0.\(Names.key.quoted)", .integer)]
    let own: Layout.Entity = mapping.view.layout.entity(query.entity)
    if own.hasDiscriminator { identity.append((className(in: own), .text)) }
    switch query.selection {
    case .keys: return identity
    case .keysAnd(let terms, let types): return identity + cells(terms, types, of: query, from: identity.count)
    case .count: return [("count(*)", .integer)]
    case .wordCounts, .links: return []
    case .values(let terms, let types): return cells(terms, types, of: query, from: 0)
    case .rows(let omitted):
      let selected: [Layout.SelectedColumn] = mapping.view.layout.selectedColumns(of: own)
      if query.mayRunInMemory, let first = query.order.first,
        case .derived(.order, .root, let id, let index) = first.term,
        mapping.staleIndexes(ofAttribute: id).isEmpty, !omitted.contains(id),
        let place = selected.firstIndex(where: { $0.property == id && $0.index == index })
      {
        audit = SortAudit(cell: identity.count + place, isReversed: first.isReversed)
      }
      return identity
        + selected.enumerated().map { place, column in
          (
            omitted.contains(column.property)
              ? "NULL" : cell(column.property, column.index, at: identity.count + place), column.type
          )
        }
    }
  }

  private mutating func cells(_ terms: [Term], _ types: [ScalarType], of query: Query, from start: Int) -> [(
    sql: String, type: ScalarType
  )] {
    zip(terms, types).enumerated().map { place, selected in
      guard !query.mayRunInMemory, case .column(.root, let id, let index) = selected.0 else {
        return (render(selected.0), selected.1)
      }
      return (cell(id, index, at: start + place), selected.1)
    }
  }

  /// One column of a property of the fetched row, as the program lays it out.
  private mutating func cell(_ property: Int, _ index: Int, at place: Int) -> String {
    guard let attribute = layout.attribute(ifAny: property) else {
      return "t0.\(layout.relationship(property).link.member.quoted)"
    }
    guard let adapter = mapping.adapters[property], !adapter.hasOwnColumns else {
      return "t0.\(attribute.columns[index].name.quoted)"
    }
    conversion.add(column: index, of: adapter, at: place)
    return "NULL"
  }

  /// The name that the program has for the fetched row's class.
  private func className(in own: Layout.Entity) -> String {
    let column: String = "t0.\(Names.entity.quoted)"
    let renames: [String] = mapping.view.layout.hierarchy(of: own).compactMap { member in
      let stored: String = layout.entity(member.id).definition.name
      return stored == member.name ? nil : " WHEN \(stored.literal) THEN \(member.name.literal)"
    }
    return renames.isEmpty ? column : "CASE \(column)\(renames.joined()) ELSE \(column) END"
  }

  private mutating func render(_ ordering: Query.Ordering) -> [String] {
    let value: String = render(ordering.term)
    // A key is never null, and its index is in the database's own order.
    guard ordering.term != .key(.root) else { return [value + (ordering.isReversed ? " DESC" : "")] }
    let direction: String = ordering.isReversed ? " DESC NULLS LAST" : " ASC NULLS FIRST"
    let start: String? = indexedType(of: ordering.term).flatMap { dialect.indexedStart(of: value, type: $0) }
    return [start, dialect.collated(value, by: ordering.textOrder)].compactMap { $0.map { $0 + direction } }
  }

  /// The type of the column that a term reads, if an index has that column.
  mutating func indexedType(of term: Term) -> ScalarType? {
    guard let column = mapping.storedColumn(of: term), let attribute = term.reading?.attribute else { return nil }
    let table: String = layout.owner(ofProperty: attribute).definition.table
    return mapping.indexes.covering([column.name], of: table).isEmpty ? nil : column.type
  }

  // MARK: - Tables and joins

  /// A FROM clause and the conditions that go with it.
  struct Source {
    var from: String
    var conditions: [String] = []
    /// For a relationship's members: the owner's key, and their order.
    var owner: String = ""
    var position: String?
  }

  func select(_ columns: String, from source: Source, variable: Int) -> String {
    let conditions: String = source.conditions.isEmpty ? "" : " WHERE " + source.conditions.joined(separator: " AND ")
    return "SELECT \(columns) FROM \(source.from)\(joins[variable] ?? "")\(conditions)"
  }

  /// Every pair of the relationship, with the member's row under `alias`.
  func members(of relationship: Catalog.Relationship, as alias: String) -> Source {
    let link: Catalog.Link = relationship.link
    let destination: Layout.Entity = mapping.destination(ofRelationship: relationship.id)
    var from: String = "\(dialect.table(destination.definition.table)) \(alias)"
    var pairs: String = alias
    if link.kind != .memberColumn {
      pairs = alias + "_link"
      from =
        "\(dialect.table(link.table)) \(pairs) JOIN \(from) ON \(alias).\(Names.key.quoted) = \(pairs).\(link.member.quoted)"
    }
    return Source(
      from: from, conditions: kindCondition(alias, destination), owner: "\(pairs).\(link.owner.quoted)",
      position: link.position.map { "\(pairs).\($0.quoted) ASC NULLS FIRST" })
  }

  /// The same, for a database to read the members first.
  func owners(of relationship: Catalog.Relationship, fromMembers alias: String) -> Source {
    var source: Source = members(of: relationship, as: alias)
    let link: Catalog.Link = relationship.link
    guard link.kind != .memberColumn else {
      source.conditions.append("\(source.owner) IS NOT NULL")
      return source
    }
    let table: String = dialect.table(mapping.destination(ofRelationship: relationship.id).definition.table)
    let match: String = "\(alias)_link.\(link.member.quoted) = \(alias).\(Names.key.quoted)"
    source.from = "\(table) \(alias) \(dialect.orderedJoin) \(dialect.table(link.table)) \(alias)_link ON \(match)"
    return source
  }

  /// What keeps rows of other classes, and of those that the program lacks, out; nothing where the table has none.
  func kindCondition(_ alias: String, _ entity: Layout.Entity) -> [String] {
    mapping.fillsTable(entity.definition.id) ? [] : [isOneOf(mapping.family(of: entity.definition.id), alias)]
  }

  func isOneOf(_ entities: [Int], _ alias: String) -> String {
    let names: [String] = entities.map { layout.entity($0).definition.name.literal }
    return names.isEmpty ? "FALSE" : "\(alias).\(Names.entity.quoted) IN (\(names.joined(separator: ", ")))"
  }

  mutating func newAlias() -> String {
    aliasCount += 1
    return "t\(aliasCount)"
  }

  /// The alias of the row at `path`, joining it on first use.
  mutating func alias(of path: RowPath) -> String {
    if let alias = aliases[path] { return alias }
    var ownerPath: RowPath = path
    let relationship: Catalog.Relationship = layout.relationship(ownerPath.relationships.removeLast())
    let destination: Layout.Entity = mapping.destination(ofRelationship: relationship.id)
    let owner: String = alias(of: ownerPath)
    let alias: String = newAlias()
    let link: Catalog.Link = relationship.link
    let match: String =
      link.kind == .ownerColumn
      ? "\(alias).\(Names.key.quoted) = \(owner).\(link.member.quoted)"
      : "\(alias).\(link.owner.quoted) = \(owner).\(Names.key.quoted)"
    let conditions: String = ([match] + kindCondition(alias, destination)).joined(separator: " AND ")
    joins[path.variable, default: ""] +=
      " LEFT JOIN \(dialect.table(destination.definition.table)) \(alias) ON \(conditions)"
    aliases[path] = alias
    return alias
  }
}

extension SQLDialect {
  /// A FROM clause for the links of some distinct owners, as `l`. With `IN`, SQLite would first index the list.
  func pairs(of link: Catalog.Link, ownedByListAt argument: Int) -> String {
    let owners: String = values(ofList: placeholder(argument), type: .integer)
    return "(\(owners)) k \(orderedJoin) \(table(link.table)) l ON l.\(link.owner.quoted) = k.value"
  }
}

extension Query {
  /// Where a term stands among the selected ones, from one. Two renderings of a subquery do not count as equal.
  fileprivate func place(of term: Term) -> Int? {
    guard case .values(let terms, _) = selection else { return nil }
    return terms.lastIndex(of: term).map { $0 + 1 }
  }

  var givesRows: Bool {
    switch selection {
    case .rows, .keys: true
    case .keysAnd, .count, .values, .wordCounts, .links: false
    }
  }
}
