/// The queries that links alone can answer. See ``SecondWay/trustingLinks(sql:strays:)``.
extension QueryRenderer {
  /// For a query that asks whether to-ones are nil, which an index on their columns could tell.
  func trustingTestsForNil(in query: Query) -> SecondWay? {
    guard !testedLinks.isEmpty, query.givesRows || query.selection == .count else { return nil }
    var other = QueryRenderer(mapping: mapping, dialect: dialect)
    other.trustedLinks = testedLinks
    let probes: [String] = testedLinks.sorted().map { id in
      let link: Catalog.Link = layout.relationship(id).link
      return
        "SELECT 1 FROM (\(strays(in: link.member, of: link, leadingTo: mapping.destination(ofRelationship: id)))) s"
    }
    return (try? other.render(query)).map {
      .trustingLinks(sql: $0.sql, strays: probes.joined(separator: " UNION ALL "), or: other.secondWay)
    }
  }

  /// For a count of the rows that have some member.
  mutating func countOfOwners(in query: Query, where filter: Term?) -> SecondWay? {
    guard query.selection == .count, query.page == nil, mapping.fillsTable(query.entity),
      case .isOwner(.root, let id, let variable, let test) = filter
    else { return nil }
    let (relationship, alias): (Catalog.Relationship, String) = (layout.relationship(id), newAlias())
    let source: Source = owners(of: relationship, fromMembers: alias)
    return .trustingLinks(
      sql: subquery(on: source, alias: alias, variable: variable, filter: test) { _ in "count(DISTINCT \(source.owner))"
      },
      strays: strays(in: relationship.link.owner, of: relationship.link, leadingTo: layout.entity(query.entity)))
  }

  /// For some rows' keys, in order, each with its number of members.
  func countsOfMembers(in query: Query, from source: Source, rest: String) -> SecondWay? {
    guard case .values(let terms, _) = query.selection, terms.count == 2, terms[0] == .key(.root),
      query.order.map(\.term) == [.key(.root)], query.grouping.isEmpty,
      case .reduce(.members(.root, let id), _, .bool(true), .aggregate(.count, .bool(true), _)) = terms[1]
    else { return nil }
    let (link, destination): (Catalog.Link, Layout.Entity) = (
      layout.relationship(id).link, mapping.destination(ofRelationship: id)
    )
    guard link.kind == .joinTable, mapping.fillsTable(destination.definition.id) else { return nil }
    let key: String = "t0.\(Names.key.quoted)"
    let count: String = "(SELECT count(*) FROM \(dialect.table(link.table)) l WHERE l.\(link.owner.quoted) = \(key))"
    return .trustingLinks(
      sql: select("\(key), \(count)", from: source, variable: 0) + rest,
      strays: strays(in: link.member, of: link, leadingTo: destination))
  }

  /// It reads the column's index, and so looks up each row once and in the order of keys. The inner limit keeps the
  /// test from moving before `DISTINCT`.
  private func strays(in column: String, of link: Catalog.Link, leadingTo entity: Layout.Entity) -> String {
    """
    SELECT 1 FROM (SELECT DISTINCT \(column.quoted) AS target FROM \(dialect.table(link.table)) ORDER BY 1 LIMIT \(Int64.max)) l \
    WHERE target IS NOT NULL AND target NOT IN (SELECT \(Names.key.quoted) FROM \(dialect.table(entity.definition.table))) LIMIT 1
    """
  }
}
