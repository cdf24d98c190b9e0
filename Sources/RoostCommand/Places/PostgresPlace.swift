#if Postgres
  import Foundation
  import RoostPostgresDriver
  import RoostStore

  struct PostgresPlace: StorePlace {
    let name: String
    private let settings: PostgresSettings

    let databaseName: String = "PostgreSQL"
    var indexesQuery: String { "SELECT relname::text FROM pg_class WHERE \(isOurs) AND relkind = 'i'" }
    var columnsQuery: String {
      """
      SELECT relname::text, attname::text FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid \
      WHERE \(isOurs) AND relkind IN ('r', 'p') AND attnum > 0 AND NOT attisdropped
      """
    }

    private var isOurs: String {
      "relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = \(settings.namespace.literal))"
    }

    init(url text: String, namespace: String?) throws {
      guard let url = URL(string: text) else {
        throw UsageError("The URL is malformed: percent-encode any @ / ? # or % in its password.", in: nil)
      }
      var settings: PostgresSettings =
        namespace.map { PostgresSettings(url: url, namespace: $0) } ?? PostgresSettings(url: url)
      settings.lockTimeout = StorePlaces.lockTimeout
      name = try settings.location()
      self.settings = settings
    }

    /// A server has many addresses, so it is known by when it started.
    func identities() throws -> Set<String> {
      var found: Set<String> = []
      try read { database in
        try database.withChannel { channel in
          try channel.select(
            "SELECT concat(extract(epoch FROM pg_postmaster_start_time()), ' ', current_database())", as: [.text]
          ) {
            found.insert("\($0[0].text ?? "") \(settings.namespace)")
          }
        }
      }
      return found
    }

    func read<Result>(_ body: (Database) throws -> Result) throws -> Result {
      var settings: PostgresSettings = settings
      settings.allowsSave = false
      return try body(settings.database())
    }

    func edit<Result>(_ body: (Database) throws -> Result) throws -> Result {
      try body(settings.database())
    }

    /// The transaction that fills the store also makes the namespace, and drops what is replaced.
    func create(replacing: Bool, fill: (Database) throws -> Void) throws {
      try edit(fill)
    }

    func restore(from backup: Database, progress: ProgressHandler) throws {
      try edit { try $0.restore(from: backup, progress: progress) }
    }

    func requireRoom(replacing: Bool) throws {
      let stored: Metadata? = try read { try $0.metadata() }
      if stored != nil, !replacing { throw CommandError.occupied("There is already a store in \(name).") }
    }

    func describeForeignStore() -> StoreReport? { nil }

    /// A server checks its own pages as it reads them. An index that failed to build is there, but is not used.
    func integrityProblems(on channel: Channel) throws -> [String] {
      var problems: [String] = []
      try channel.select(
        "SELECT relname::text FROM pg_class JOIN pg_index ON indexrelid = oid WHERE \(isOurs) AND NOT indisvalid",
        as: [.text]
      ) { problems.append("The index \($0[0].text ?? "") is invalid.") }
      return problems
    }

    func sizes(of tables: [String], on channel: Channel) throws -> (total: Int, tables: [String: Int]) {
      var sizes: [String: Int] = [:]
      try channel.select(
        "SELECT relname::text, pg_total_relation_size(oid) FROM pg_class WHERE \(isOurs) AND relkind = 'r'",
        as: [.text, .integer]
      ) { sizes[$0[0].text ?? ""] = $0[1].integer.map(Int.init) }
      return (tables.reduce(0) { $0 + (sizes[$1] ?? 0) }, sizes)
    }
  }
#endif
