/// The places of links: a join table, or a column of keys with one of positions. Each is given as its storage has it.
extension TableEditor {
  func addLink(like model: Catalog.Link, owners: String, members: String) -> Catalog.Link {
    var link: Catalog.Link = model
    if model.kind == .joinTable {
      link.table = addJoinTable(
        like: model.table, owners: owners, members: members, isOrderedBothWays: model.inversePosition != nil)
    } else {
      link.table = owners
      link.member = addColumn(like: model.member, type: .integer, to: owners, referencing: members)
      link.inversePosition = model.inversePosition.map { addColumn(like: $0, type: .integer, to: owners) }
    }
    return link
  }

  func rename(_ old: Catalog.Link, like model: Catalog.Link) -> Catalog.Link {
    var link: Catalog.Link = old
    if old.kind == .joinTable {
      link.table = renameTable(old.table, like: model.table)
    } else {
      link.member = renameColumn(old.member, in: old.table, like: model.member)
      link.inversePosition = old.inversePosition.map {
        renameColumn($0, in: old.table, like: model.inversePosition ?? $0)
      }
    }
    return link
  }

  /// Frees its names for the place that follows it.
  func setAside(_ link: Catalog.Link) -> Catalog.Link {
    var model: Catalog.Link = link
    (model.table, model.member) = (link.table + "_former", link.member + "_former")
    model.inversePosition?.append("_former")
    return rename(link, like: model)
  }

  func drop(_ link: Catalog.Link) {
    guard link.kind != .joinTable else { return dropTable(link.table) }
    for column in [link.member, link.inversePosition].compactMap({ $0 }) { dropColumn(column, from: link.table) }
  }

  /// - Parameter pairs: A query as ``Catalog/Link/pairs(in:shifts:)`` gives it.
  func copy(_ pairs: String, into link: Catalog.Link) {
    let table: String = dialect.table(link.table)
    guard link.kind != .joinTable else {
      let columns: [String] = [link.owner, link.member, link.position, link.inversePosition].compactMap { $0?.quoted }
      let values: [String] = ["owner", "member", "position", "inverse"].prefix(columns.count).map(\.quoted)
      return run(
        "INSERT INTO \(table) (\(columns.joined(separator: ", "))) SELECT \(values.joined(separator: ", ")) FROM (\(pairs)) p"
      )
    }
    let position: String = link.inversePosition.map { ", \($0.quoted) = p.\"inverse\"" } ?? ""
    run(
      """
      UPDATE \(table) SET \(link.member.quoted) = p."member"\(position) FROM (\(pairs)) p \
      WHERE \(table).\(Names.key.quoted) = p."owner"
      """)
  }
}

extension Catalog.Link {
  /// A query for the columns `owner`, `member`, `position` and `inverse` of each pair.
  ///
  /// - Parameter shifts: What to add to the keys.
  func pairs(in dialect: any SQLDialect, shifts: (owner: Key, member: Key) = (0, 0)) -> String {
    let none: String = "CAST(NULL AS \(dialect.columnType(.integer)))"
    return """
      SELECT \(owner.quoted) + \(shifts.owner) AS "owner", \(member.quoted) + \(shifts.member) AS "member", \
      \(position?.quoted ?? none) AS "position", \(inversePosition?.quoted ?? none) AS "inverse" \
      FROM \(dialect.table(table)) WHERE \(owner.quoted) IS NOT NULL AND \(member.quoted) IS NOT NULL
      """
  }

  /// A query for the keys of the rows that have a member, as `owner`.
  func owners(in dialect: any SQLDialect) -> String {
    """
    SELECT \(owner.quoted) AS "owner" FROM \(dialect.table(table)) \
    WHERE \(owner.quoted) IS NOT NULL AND \(member.quoted) IS NOT NULL
    """
  }
}

extension [Catalog.Link] {
  /// The pairs that any of them has, each once.
  func pairs(in dialect: any SQLDialect) -> String {
    """
    SELECT "owner", "member", max("position") AS "position", max("inverse") AS "inverse" \
    FROM (\(map { $0.pairs(in: dialect) }.joined(separator: " UNION ALL "))) p GROUP BY "owner", "member"
    """
  }
}
