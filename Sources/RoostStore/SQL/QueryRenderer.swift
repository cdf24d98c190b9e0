/// Writes the SQL for a query.
struct QueryRenderer {
  let layout: Layout
  let dialect: any SQLDialect
  /// The name under which each row that the query reaches stands in it.
  var aliases: [RowPath: String] = [:]
  /// The joins that reach those rows, by the variable in whose FROM clause they belong.
  var joins: [Int: String] = [:]
  var aliasCount: Int = 0
  /// How many of the terms so far can fail the statement.
  var fallibleCount: Int = 0

  init(layout: Layout, dialect: any SQLDialect) {
    self.layout = layout
    self.dialect = dialect
  }

  mutating func render(_ query: Query) -> (sql: String, results: [ScalarType]) {
    let entity: Layout.Entity = layout.entity(query.entity)
    var source: Source
    aliases[.root] = "t0"
    var order: [String] = query.order.map { render($0) }
    var columns: [(sql: String, type: ScalarType)] = selection(of: query, entity)
    switch query.source {
    case .table:
      source = Source(from: "\(entity.definition.table.quoted) t0", conditions: kindCondition("t0", entity))
    case .members(let id):
      source = members(of: layout.relationship(id), as: "t0")
      source.conditions.append("\(source.owner) = \(dialect.placeholder(0))")
    case .membersOfMany(let id):
      source = members(of: layout.relationship(id), as: "t0")
      source.conditions.append("\(source.owner) IN (\(dialect.values(ofList: dialect.placeholder(0), type: .integer)))")
      columns.append((source.owner, .integer))
      order.append(source.owner)
    }
    if let position = source.position { order.append(position) }
    if let filter = query.filter { source.conditions.append(render(filter)) }
    let grouping: [String] = query.grouping.map { render($0) }
    if query.givesRows { order.append("t0.\(Names.key.quoted)") }

    var sql: String = select(columns.map(\.sql).joined(separator: ", "), from: source, variable: 0)
    if !grouping.isEmpty { sql += " GROUP BY \(grouping.joined(separator: ", "))" }
    if !order.isEmpty { sql += " ORDER BY \(order.joined(separator: ", "))" }
    if let page = query.page { sql += " LIMIT \(dialect.placeholder(page)) OFFSET \(dialect.placeholder(page + 1))" }
    return (sql, columns.map(\.type))
  }

  private mutating func selection(of query: Query, _ entity: Layout.Entity) -> [(sql: String, type: ScalarType)] {
    var identity: [(sql: String, type: ScalarType)] = [("t0.\(Names.key.quoted)", .integer)]
    if entity.hasDiscriminator { identity.append(("t0.\(Names.entity.quoted)", .text)) }
    switch query.selection {
    case .keys: return identity
    case .keysAnd(let terms, let types): return identity + zip(terms, types).map { (render($0), $1) }
    case .count: return [("count(*)", .integer)]
    case .values(let terms, let types): return zip(terms, types).map { (render($0), $1) }
    case .rows(let omitted):
      return identity
        + layout.selectedColumns(of: entity).map {
          (omitted.contains($0.property) ? "NULL" : "t0.\($0.name.quoted)", $0.type)
        }
    }
  }

  private mutating func render(_ ordering: Query.Ordering) -> String {
    let value: String = dialect.collated(render(ordering.term), by: ordering.textOrder)
    return value + (ordering.isReversed ? " DESC NULLS LAST" : " ASC NULLS FIRST")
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
    let destination: Layout.Entity = layout.destination(of: relationship)
    var from: String = "\(destination.definition.table.quoted) \(alias)"
    var pairs: String = alias
    if link.kind != .memberColumn {
      pairs = alias + "_link"
      from =
        "\(link.table.quoted) \(pairs) JOIN \(from) ON \(alias).\(Names.key.quoted) = \(pairs).\(link.member.quoted)"
    }
    return Source(
      from: from, conditions: kindCondition(alias, destination), owner: "\(pairs).\(link.owner.quoted)",
      position: link.position.map { "\(pairs).\($0.quoted) ASC NULLS FIRST" })
  }

  /// What keeps rows of other classes, and of retired ones, out; nothing where the table has none.
  func kindCondition(_ alias: String, _ entity: Layout.Entity) -> [String] {
    entity.fillsTable ? [] : [isOneOf(entity.family, alias)]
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
    let destination: Layout.Entity = layout.destination(of: relationship)
    let owner: String = alias(of: ownerPath)
    let alias: String = newAlias()
    let link: Catalog.Link = relationship.link
    let match: String =
      link.kind == .ownerColumn
      ? "\(alias).\(Names.key.quoted) = \(owner).\(link.member.quoted)"
      : "\(alias).\(link.owner.quoted) = \(owner).\(Names.key.quoted)"
    let conditions: String = ([match] + kindCondition(alias, destination)).joined(separator: " AND ")
    joins[path.variable, default: ""] += " LEFT JOIN \(destination.definition.table.quoted) \(alias) ON \(conditions)"
    aliases[path] = alias
    return alias
  }
}

extension Query {
  fileprivate var givesRows: Bool {
    switch selection {
    case .rows, .keys: true
    case .keysAnd, .count, .values: false
    }
  }
}
