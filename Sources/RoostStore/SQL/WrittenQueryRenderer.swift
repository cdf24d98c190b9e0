/// Fills the store's names and the placeholders into a program's own SQL.
struct WrittenQueryRenderer {
  /// The words that can follow a table without being a name for it.
  private static let clauses: Set<String> = [
    "CROSS", "EXCEPT", "FETCH", "FOR", "FULL", "GROUP", "HAVING", "INNER", "INTERSECT", "JOIN", "LEFT", "LIMIT",
    "NATURAL", "OFFSET", "ON", "ORDER", "RIGHT", "UNION", "USING", "WHERE", "WINDOW",
  ]

  private let names: QueryRenderer
  /// The entities whose rows the SQL reads without giving them a name.
  private var unnamed: [Layout.Entity] = []
  private var scanner: SQLScanner = SQLScanner()
  private(set) var sql: String = ""
  private(set) var arguments: [Value] = []

  private var dialect: any SQLDialect { names.dialect }
  private var layout: Layout { names.layout }

  init(_ query: WrittenQuery, mapping: Mapping, dialect: any SQLDialect) throws {
    names = QueryRenderer(mapping: mapping, dialect: dialect)
    let following: [Substring] = query.parts.dropFirst().map { part in
      if case .text(let text) = part { text.drop(while: \.isWhitespace) } else { "" }
    }
    let parts: [(part: WrittenQuery.Part, next: Substring)] = Array(zip(query.parts, following + [""]))
    for case (.rows(let entity), let next) in parts where !Self.beginsWithName(next) {
      unnamed.append(layout.entity(entity))
    }
    for (part, next) in parts { try add(part, before: next) }
    let verb: String = sql.drop { $0.isWhitespace || $0 == "(" }.firstWord
    guard ["SELECT", "WITH", "VALUES"].contains(verb) else { throw StoreError.sqlWrites }
  }

  private static func beginsWithName(_ text: Substring) -> Bool {
    text.first == "\"" || (!text.firstWord.isEmpty && !clauses.contains(text.firstWord))
  }

  private mutating func add(_ part: WrittenQuery.Part, before next: Substring) throws {
    if case .text = part {} else { try scanner.requireCode() }
    switch part {
    case .text(let text): sql += try scanner.scan(text)
    case .rows(let entity): sql += rows(of: layout.entity(entity), isNamed: Self.beginsWithName(next))
    case .column(let term, let entity): try addColumn(term, of: layout.entity(entity), before: next)
    case .links(let relationship): sql += links(layout.relationship(relationship).link)
    case .value(.null, _): sql += " NULL "
    case .value(let value, let type): sql += plain(dialect.placeholder(bind(value), for: value, type: type), type) + " "
    case .list(let values, let type):
      let list: String = dialect.values(ofList: dialect.placeholder(bind(.list(values))), type: type)
      let query: String = "SELECT \(plain("value", type)) FROM (\(list)) list"
      // In a second pair of parentheses, SQLite would take only the first value.
      sql += sql.last { !$0.isWhitespace } == "(" && next.first == ")" ? query : "(\(query))"
    }
  }

  /// Equal integers share a place, so that a server sees that an expression is the one which is grouped by.
  private mutating func bind(_ value: Value) -> Int {
    if case .integer(let number) = value, number > 1, let known = arguments.firstIndex(of: value) { return known }
    arguments.append(value)
    return arguments.count - 1
  }

  private func plain(_ value: String, _ type: ScalarType) -> String {
    type == .decimal ? dialect.number(ofDecimal: value) : value
  }

  // MARK: - Tables

  private func name(of entity: Layout.Entity) -> String {
    (entity.definition.parent == nil ? entity.definition.table : entity.definition.name).quoted
  }

  /// A class that shares its table is a subquery.
  private func rows(of entity: Layout.Entity, isNamed: Bool) -> String {
    let table: String = dialect.table(entity.definition.table)
    let rows: String = names.kindCondition("t", entity).first.map { "(SELECT * FROM \(table) t WHERE \($0))" } ?? table
    return isNamed ? rows : "\(rows) AS \(name(of: entity))"
  }

  private func links(_ link: Catalog.Link) -> String {
    let (owner, member): (String, String) = (link.owner.quoted, link.member.quoted)
    return """
      (SELECT \(owner) AS "owner", \(member) AS "member", \(link.position?.quoted ?? "0") AS "position" \
      FROM \(dialect.table(link.table)) WHERE \(owner) IS NOT NULL AND \(member) IS NOT NULL)
      """
  }

  // MARK: - Columns

  private mutating func addColumn(_ term: Term, of entity: Layout.Entity, before next: Substring) throws {
    let table: String = takeQualifier() ?? qualifier(for: entity)
    if case .key(let path) = term { return sql.append(key(through: path.relationships.first, in: table)) }
    guard let column = names.mapping.storedColumn(of: term) else {
      throw StoreError.invalidSQL(
        "A newer build has changed how a property of \(entity.definition.name) is stored.",
        remedy: "Fetch the models with a FetchDescriptor, or update this program.")
    }
    let isWholeResult: Bool = scanner.isAtStartOfResult(after: sql) && (next.first == "," || next.firstWord == "FROM")
    sql += plain("\(table).\(column.name.quoted)", column.type)
    // A column that is put through a function would lose its name.
    if isWholeResult { sql += " AS \(column.name.quoted)" }
  }

  /// The name and the dot that the SQL so far ends in, if it does.
  private mutating func takeQualifier() -> String? {
    guard sql.hasSuffix(".") else { return nil }
    sql.removeLast()
    let length: Int = sql.reversed().prefix { $0.isLetter || $0.isNumber || "_\"".contains($0) }.count
    defer { sql.removeLast(length) }
    return String(sql.suffix(length))
  }

  /// A key path may start at a superclass or a subclass of what the SQL reads.
  private func qualifier(for entity: Layout.Entity) -> String {
    let own: Layout.Entity? = unnamed.first { $0.definition.id == entity.definition.id }
    return name(of: own ?? unnamed.first { $0.root == entity.root } ?? entity)
  }

  private func key(through relationship: Int?, in table: String) -> String {
    let own: String = "\(table).\(Names.key.quoted)"
    guard let link = relationship.map({ layout.relationship($0).link }) else { return own }
    guard link.kind != .ownerColumn else { return "\(table).\(link.member.quoted)" }
    // One end of a one-to-one has no column of its own.
    return
      "(SELECT _far.\(link.member.quoted) FROM \(dialect.table(link.table)) _far WHERE _far.\(link.owner.quoted) = \(own))"
  }
}

extension Substring {
  fileprivate var firstWord: String { prefix { $0.isLetter || $0.isNumber || $0 == "_" }.uppercased() }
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
    "The SQL is not a query that only reads.",
    remedy: "Write a SELECT, and make changes through a context, which keeps the history.")
}
