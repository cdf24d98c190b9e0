/// Fills the store's names and the placeholders into a program's own SQL.
struct WrittenQueryRenderer {
  private let names: QueryRenderer
  private(set) var sql: String = ""
  private(set) var arguments: [Value] = []

  private var dialect: any SQLDialect { names.dialect }
  private var layout: Layout { names.layout }

  init(_ query: WrittenQuery, mapping: Mapping, dialect: any SQLDialect) throws {
    names = QueryRenderer(mapping: mapping, dialect: dialect)
    var scanner = SQLScanner()
    for (place, part) in query.parts.enumerated() {
      if case .text = part {} else { try scanner.requireCode() }
      switch part {
      case .text(let text): sql += try scanner.scan(text)
      case .rows(let entity): addRows(of: layout.entity(entity), before: query.parts[(place + 1)...].first)
      case .column(let term, let entity): try addColumn(term, of: layout.entity(entity))
      case .links(let relationship): addLinks(layout.relationship(relationship).link)
      case .value(.null, _): sql += " NULL "
      case .value(let value, let type): sql += plain(dialect.placeholder(bind(value), type: type), type) + " "
      case .list(let values, let type):
        let list: String = dialect.values(ofList: dialect.placeholder(bind(.list(values))), type: type)
        sql += "(SELECT \(plain("value", type)) FROM (\(list)) list)"
      }
    }
    let verb: String = sql.drop { $0.isWhitespace || $0 == "(" }.prefix(while: \.isLetter).uppercased()
    guard ["SELECT", "WITH", "VALUES"].contains(verb) else { throw StoreError.sqlWrites }
  }

  private mutating func bind(_ value: Value) -> Int {
    arguments.append(value)
    return arguments.count - 1
  }

  private func plain(_ value: String, _ type: ScalarType) -> String {
    type == .decimal ? dialect.number(ofDecimal: value) : value
  }

  /// A class that shares its table is a subquery, which goes by the table's name unless it is given another.
  private mutating func addRows(of entity: Layout.Entity, before next: WrittenQuery.Part?) {
    let table: String = dialect.table(entity.definition.table)
    guard let condition = names.kindCondition("t", entity).first else {
      sql += table
      return
    }
    sql += "(SELECT * FROM \(table) t WHERE \(condition))"
    if case .text(let text) = next, text.split(whereSeparator: \.isWhitespace).first?.uppercased() == "AS" { return }
    sql += " AS \(entity.definition.table.quoted)"
  }

  private mutating func addColumn(_ term: Term, of entity: Layout.Entity) throws {
    var qualifier: String = entity.definition.table.quoted + "."
    if sql.hasSuffix(".") {
      let length: Int = sql.dropLast().reversed().prefix { $0.isLetter || $0.isNumber || "_\"".contains($0) }.count + 1
      qualifier = String(sql.suffix(length))
      sql.removeLast(length)
    }
    if case .key(let path) = term {
      guard let id = path.relationships.first else {
        sql += qualifier + Names.key.quoted
        return
      }
      let (link, key): (Catalog.Link, String) = (layout.relationship(id).link, qualifier + Names.key.quoted)
      guard link.kind != .ownerColumn else {
        sql += qualifier + link.member.quoted
        return
      }
      // One end of a one-to-one has no column of its own.
      sql +=
        "(SELECT _far.\(link.member.quoted) FROM \(dialect.table(link.table)) _far WHERE _far.\(link.owner.quoted) = \(key))"
      return
    }
    guard let column = names.mapping.storedColumn(of: term) else {
      throw StoreError.invalidSQL(
        "A newer build has changed how a property of \(entity.definition.name) is stored.",
        remedy: "Fetch the models with a FetchDescriptor, or update this program.")
    }
    sql += plain(qualifier + column.name.quoted, column.type)
  }

  private mutating func addLinks(_ link: Catalog.Link) {
    let (owner, member): (String, String) = (link.owner.quoted, link.member.quoted)
    sql += """
      (SELECT \(owner) AS "owner", \(member) AS "member", \(link.position?.quoted ?? "0") AS "position" \
      FROM \(dialect.table(link.table)) WHERE \(owner) IS NOT NULL AND \(member) IS NOT NULL)
      """
  }
}

extension Channel {
  /// It is compiled for this one run, so that no plan is kept that was made for other values.
  func select(_ query: WrittenQuery, through mapping: Mapping, body: (NamedRow) throws -> Void) throws {
    let rendered = try WrittenQueryRenderer(query, mapping: mapping, dialect: dialect)
    try connection.flush()
    do {
      try logged(rendered.sql, rendered.arguments) {
        try connection.selectWithoutWriting(rendered.sql, rendered.arguments) {
          try body(NamedRow(names: $0, cells: $1, dialect: dialect))
        }
      }
    } catch let error as StoreError where [.other, .queryTooComplex, .arithmetic].contains(error.kind) {
      throw StoreError.invalidSQL(error.cause)
    }
  }
}

extension StoreError {
  package static let sqlWrites: StoreError = .invalidSQL(
    "The SQL does more than read.",
    remedy: "Write a SELECT, and make changes through a context, which keeps the history.")
}
