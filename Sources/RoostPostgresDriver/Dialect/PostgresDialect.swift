#if Postgres
  import RoostStore

  /// PostgreSQL's spellings. Nothing here needs an extension, or a function or collation in the database.
  struct PostgresDialect: SQLDialect {
    /// An index entry may have 2,704 bytes, which leaves room for three columns of this many characters of any kind.
    private static let indexedLength: Int = 200

    let namespace: String
    let sharing: (any SharingDialect)?

    init(namespace: String) {
      (self.namespace, sharing) = (namespace, PostgresSharing(namespace: namespace))
    }

    let joinTableOptions: String = ""
    let writeOptions: String = ""
    let indexOrder: String = " NULLS FIRST"
    /// Older versions of libpq drop the connection when the server describes more than 7,498 parameters.
    let argumentLimit: Int = 7_000
    /// A cast that fails. `random()` keeps the planner from trying it before any row needs it.
    let abandonment: String = "('Roost evaluates this in memory ' || random())::boolean"

    var existenceQuery: String {
      """
      SELECT 1 FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace \
      WHERE nspname = \(namespace.literal) AND relname = $1
      """
    }

    /// CREATE SCHEMA IF NOT EXISTS needs the permission even where there is nothing to create.
    func prepareForStore(on channel: Channel) throws {
      guard try channel.integers("SELECT 1 FROM pg_namespace WHERE nspname = $1", [.text(namespace)]).isEmpty else {
        return
      }
      try channel.execute("CREATE SCHEMA \(namespace.quoted)")
    }

    /// A fifth of the usual sample, since writers wait meanwhile. A table that the server is vacuuming is left to it.
    func analysis(of tables: [String]) -> [String] {
      [
        "SET LOCAL default_statistics_target = 20",
        "ANALYZE (SKIP_LOCKED) \(tables.map(table).joined(separator: ", "))",
      ]
    }

    func analyzedSizesQuery(on _: Channel) -> String? {
      """
      SELECT relname::text, reltuples::bigint FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace \
      WHERE nspname = \(namespace.literal) AND relkind = 'r' AND reltuples >= 0
      """
    }

    var search: any SearchDialect { PostgresSearch(dialect: self) }

    /// A search path would belong to the server's session, which a pooler lends to the clients of every namespace.
    func table(_ name: String) -> String { "\(namespace.quoted).\(name.quoted)" }

    func placeholder(_ index: Int) -> String { "$\(index + 1)" }

    func placeholder(_ index: Int, type: ScalarType) -> String { "(\(placeholder(index))::\(columnType(type)))" }

    /// Functions such as `substr` and `round` take no `bigint`.
    func placeholder(_ index: Int, for value: Value, type: ScalarType) -> String {
      guard type == .integer, case .integer(let number) = value, Int32(exactly: number) != nil else {
        return placeholder(index, type: type)
      }
      return "(\(placeholder(index))::integer)"
    }

    /// The collation "C" compares bytes, whatever the database's own is.
    func columnType(_ type: ScalarType) -> String {
      typeName(type) + (typeName(type) == "text" ? " COLLATE \"C\"" : "")
    }

    func typeName(_ type: ScalarType) -> String {
      switch type {
      case .bool: "boolean"
      case .integer: "bigint"
      case .unsigned, .decimal: "numeric"
      // A timestamp would round a date to microseconds.
      case .real, .date: "float8"
      case .text, .url, .json: "text"
      case .uuid: "uuid"
      case .data: "bytea"
      }
    }

    /// PostgreSQL cannot declare a foreign key without enforcing it, which would more than double the cost of an insert.
    func reference(to table: String) -> String { "" }

    /// https://www.postgresql.org/docs/current/mvcc-caveats.html
    func emptyingForAllReaders(_ table: String) -> String? { "TRUNCATE \(self.table(table))" }

    /// Existing rows keep a default that their column was added with, and are not rewritten.
    func addition(ofColumn definition: String, named name: String, holding literal: String, to table: String)
      -> [String]?
    {
      ["ADD COLUMN \(definition) DEFAULT \(literal)", "ALTER COLUMN \(name.quoted) DROP DEFAULT"].map {
        "ALTER TABLE \(self.table(table)) \($0)"
      }
    }

    func typedRow(like columns: [String], of table: String) -> String? {
      "(" + columns.map { "(SELECT \($0) FROM \(table) WHERE FALSE)" }.joined(separator: ", ") + ")"
    }

    func indexedStart(of value: String, type: ScalarType) -> String? {
      ["text", "bytea"].contains(typeName(type)) ? "substr(\(value), 1, \(Self.indexedLength))" : nil
    }

    func indexedDigest(of value: String, type: ScalarType) -> String? {
      guard indexedStart(of: value, type: type) != nil else { return nil }
      // The cast reads backslashes as escapes. `convert_to` would not, but an index may not call it.
      let bytes: String = type == .data ? value : #"replace(\#(value), '\', '\\')::bytea"#
      return "(CASE WHEN length(\(value)) > \(Self.indexedLength) THEN sha256(\(bytes)) ELSE '' END)"
    }

    func values(ofList placeholder: String, type: ScalarType) -> String {
      "SELECT unnest(\(placeholder)::\(typeName(type))[])\(columnType(type).dropFirst(typeName(type).count)) AS value"
    }

    func isAmong(_ value: String, list placeholder: String, type: ScalarType) -> String {
      "\(value) = ANY (\(placeholder)::\(typeName(type))[])"
    }

    var preferenceForIndexes: [String] { ["seqscan", "hashjoin", "mergejoin"].map { "SET LOCAL enable_\($0) = off" } }

    var sizeQuery: String {
      """
      SELECT sum(pg_total_relation_size(c.oid))::bigint FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace \
      WHERE nspname = \(namespace.literal) AND relkind = 'r'
      """
    }

    func isSame(_ left: String, _ right: String) -> String { "\(left) IS NOT DISTINCT FROM \(right)" }

    func isNaN(_ value: String) -> String { "\(value) = 'NaN'::float8" }

    func aggregate(_ aggregate: Term.Aggregate, _ value: String, type: ScalarType) -> String {
      let name: String = aggregate == .minimum ? "min" : "max"
      return switch (aggregate, type) {
      case (.count, _): "count(\(value))"
      case (.sum, _): "sum(\(value))::bigint"
      case (_, .uuid): "\(name)(\(value)::text COLLATE \"C\")::uuid"
      default: "\(name)(\(value))"
      }
    }

    /// No collation has natural order exactly, and a fetch must sort as memory does.
    func collated(_ text: String, by order: TextOrder) -> String? { order == .binary ? text : nil }

    func explanation(of sql: String) -> (sql: String, results: [ScalarType]) { ("EXPLAIN \(sql)", [.text]) }
  }
#endif
