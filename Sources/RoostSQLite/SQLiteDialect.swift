import RoostStore

package struct SQLiteDialect: SQLDialect {
  package init() {}

  package let joinTableOptions: String = " WITHOUT ROWID"
  package let abandonment: String = "roost_abandon(0)"
  /// A statement that may have to undo its own rows journals every page that it touches, which triples its cost.
  package let writeOptions: String = " OR FAIL"
  package let argumentLimit: Int = 32_766
  package let existenceQuery: String = "SELECT 1 FROM sqlite_schema WHERE type IN ('table', 'index') AND name = ?1"
  package let sizeQuery: String =
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"

  package func prepareForStore(on channel: Channel) throws {
    try channel.execute("PRAGMA application_id = \(SQLiteDriver.applicationID)")
  }

  /// The limit bounds the work, and keeps users' values out of `sqlite_stat4`. Other connections read the statistics
  /// only with the schema, so the last two statements change that: https://sqlite.org/lang_analyze.html
  package func analysis(of tables: [String]) -> [String] {
    ["PRAGMA analysis_limit = 2000"] + tables.map { "ANALYZE main.\($0.quoted)" }
      + ["CREATE VIEW \"_roost analysed\" AS SELECT 1", "DROP VIEW \"_roost analysed\""]
  }

  package func analyzedSizesQuery(on channel: Channel) throws -> String? {
    try channel.has("sqlite_stat1") ? "SELECT tbl, max(CAST(stat AS INTEGER)) FROM sqlite_stat1 GROUP BY tbl" : nil
  }

  package var search: any SearchDialect { SQLiteSearch() }

  /// https://sqlite.org/optoverview.html#disqualifying_where_clause_terms_using_unary_
  package func withoutIndex(_ column: String) -> String { "(+\(column))" }

  /// https://sqlite.org/optoverview.html#crossjoin
  package let orderedJoin: String = "CROSS JOIN"

  package func scanning(_ table: String) -> String? { table + " NOT INDEXED" }

  package func number(ofDecimal value: String) -> String { "roost_number(\(value))" }

  package func cell(_ cell: Cell, as type: ScalarType) -> Cell { cell.decoded(CellDecoding(type)) }

  package func placeholder(_ index: Int) -> String { "?\(index + 1)" }

  package func columnType(_ type: ScalarType) -> String {
    switch type {
    case .bool, .integer, .unsigned: "INTEGER"
    case .decimal, .text, .url, .json: "TEXT"
    case .uuid, .data: "BLOB"
    // A REAL column stores whole numbers as integers, and so loses the sign of -0.
    case .real, .date: ""
    }
  }

  package func reference(to table: String) -> String { " REFERENCES \(table.quoted)" }

  package func values(ofList placeholder: String, type: ScalarType) -> String {
    "SELECT value FROM roost_list(\(placeholder))"
  }

  /// The planner leaves an `EXISTS` alone that is an operand.
  package func exists(_ subquery: String) -> String {
    KnownFaults.misjoinsExists ? "(+EXISTS (\(subquery)))" : "EXISTS (\(subquery))"
  }

  package func isSame(_ left: String, _ right: String) -> String {
    "\(left) IS \(right)"
  }

  package func isNaN(_ value: String) -> String { "\(value) = 'NaN'" }

  package func call(_ function: Term.Function, _ arguments: [String]) -> String {
    let list: String = arguments.joined(separator: ", ")
    switch function {
    case .search: return "roost_search(\(list))"
    case .contains: return "roost_contains(\(list))"
    case .startsWith: return "roost_starts(\(list))"
    case .characterCount: return "roost_length(\(list))"
    case .compareIgnoringCase: return "roost_compare_caseless(\(list))"
    // No COLLATE here: it would govern each comparison around this one too. https://sqlite.org/datatype3.html#collation
    case .compareLocalized: return "roost_compare_localized(\(list))"
    case .compareNatural: return "roost_compare_natural(\(list))"
    // The cast rounds toward zero, so the days are counted from long before 2001.
    case .day(let offsets):
      return
        "(\(offsets.map { "CAST((\(list) + \($0 + 86_400_000_000)) / 86400 AS INTEGER)" }.joined(separator: " + ")))"
    case .elementCount: return "roost_count(\(list))"
    case .arithmetic(let operation, let type): return "roost_\(type.rawValue)('\(operation.rawValue)', \(list))"
    }
  }

  package func aggregate(_ aggregate: Term.Aggregate, _ value: String, type: ScalarType) -> String {
    switch aggregate {
    case .count: "count(\(value))"
    case .minimum: "min(\(value))"
    case .maximum: "max(\(value))"
    case .sum: "sum(\(value))"
    }
  }

  package func collated(_ text: String, by order: TextOrder) -> String? {
    switch order {
    case .binary: text
    case .natural: "\(text) COLLATE roost_natural"
    case .localized: "\(text) COLLATE roost_localized"
    }
  }

  package func elements(of json: String) -> String { "roost_elements(\(json))" }

  package func member(of json: String, path: [String], type: ScalarType) -> String {
    "roost_member(\(json), \(CodedValue.array(path.map(CodedValue.string)).json.literal), \(type.rawValue.literal))"
  }

  package func explanation(of sql: String) -> (sql: String, results: [ScalarType]) {
    ("EXPLAIN QUERY PLAN \(sql)", [.integer, .integer, .integer, .text])
  }
}
