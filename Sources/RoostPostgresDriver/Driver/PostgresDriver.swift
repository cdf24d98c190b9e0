#if Postgres
  import Foundation
  import RoostStore

  /// Opens connections to the store in one namespace.
  final class PostgresDriver: SQLDriver {
    /// Version 14 brought the infinite numeric that stands for a decimal NaN.
    private static let oldestVersion: Int = 14

    let settings: PostgresSettings
    /// The advisory lock that writers take.
    let lockNumber: Int64
    /// What writers notify and observers listen to.
    let channelName: String
    let dialect: PostgresDialect
    private let address: Address

    init(_ settings: PostgresSettings) throws {
      self.settings = settings
      address = try Address(settings)
      dialect = PostgresDialect(namespace: settings.namespace)
      let checksum: UInt64 = Names.checksum(of: "roost \(settings.namespace)")
      lockNumber = Int64(checksum >> 1)
      channelName = "roost_\(String(checksum, radix: 16))"
    }

    var location: String { address.location }
    /// A failover, or a restore of the server's files, starts a server anew. A dump is restored into new tables.
    var place: String {
      """
      concat('server ', extract(epoch FROM pg_postmaster_start_time()), ' ', \
      pg_relation_filenode(\(dialect.table(Names.counters).literal)))
      """
    }
    var isReadOnly: Bool { !settings.allowsSave }
    /// A writer's thread may read through another context, so one is not enough.
    var connectionLimit: Int? { max(settings.maximumConnections, 2) }
    var recoveryTimeout: Duration { settings.connectTimeout }

    /// How long a server may be silent. It ends a slow statement itself, so this is for one that has hung or vanished.
    var patience: Duration? { settings.statementTimeout.map { $0 + settings.connectTimeout } }

    func connect() throws -> any SQLConnection {
      PostgresConnection(driver: self, link: try openLink())
    }

    /// Writes the tables anew. One that is being read is left to the server's own vacuum.
    func purge(tables: [String]) throws {
      let link: ServerLink = try openLink()
      try link.ask("VACUUM (FULL, SKIP_LOCKED) \(tables.map(dialect.table).joined(separator: ", "))")
      // The statistics quote a column's commonest values. An owner can drop them only by giving the column its type again.
      try link.ask("SET lock_timeout = 100")
      for table in tables {
        let retyping: String? = try link.ask(Self.retyping, [dialect.table(table)]).first ?? nil
        if let retyping { _ = try? link.ask("ALTER TABLE \(dialect.table(table)) \(retyping)") }
      }
    }

    private static let retyping: String = """
      SELECT string_agg(format('ALTER %I TYPE %s%s', attname, format_type(atttypid, atttypmod), \
      ' COLLATE ' || nullif(attcollation, 0)::regcollation), ', ') \
      FROM pg_attribute \
      WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped
      """

    func watchCommits(_ listener: @escaping @Sendable () -> Void) -> (any Sendable)? {
      CommitListener(driver: self, listener: listener)
    }

    /// The commit itself has notified.
    func announceCommit() {}

    func takeBackgroundTurn() throws -> (any BackgroundTurn)? { try ServerTurn(self) }

    /// A session with the settings that the engine relies on.
    func openLink() throws -> ServerLink {
      let link = try ServerLink(address, patience: patience)
      guard link.serverVersion >= Self.oldestVersion else {
        throw StoreError(
          .cannotOpen, "The server of \(location) is PostgreSQL \(link.serverVersion).",
          remedy: "Use version \(Self.oldestVersion) or later.")
      }
      guard link.serverEncoding == "UTF8" else {
        throw StoreError(
          .cannotOpen, "The encoding of \(location) is \(link.serverEncoding), which cannot hold every string.",
          remedy: "Use a database made with CREATE DATABASE … ENCODING 'UTF8' TEMPLATE template0.")
      }
      let answers: [String?] = try link.ask(setUp, [settings.namespace])
      guard answers[0] != "f" else {
        throw StoreError(
          .cannotOpen, "The role has no permission to use \(location).",
          remedy: "GRANT USAGE ON SCHEMA \(settings.namespace.quoted) to it, or choose another namespace.")
      }
      link.sessionStart = answers[1]
      return link
    }

    private var setUp: String {
      let options: KeyValuePairs<String, String> = [
        // Statements that are sent together then see one moment. Writers ask for the level that they need.
        "default_transaction_isolation": "repeatable read",
        "standard_conforming_strings": "on",
        "lock_timeout": Self.milliseconds(settings.lockTimeout),
        "statement_timeout": settings.statementTimeout.map(Self.milliseconds) ?? "0",
        // Compiling a query takes longer than it saves, where the planner has no statistics yet.
        "jit": "off",
        // A client that has vanished loses the write lock in about a minute. Keepalives notice that on a quiet
        // connection, and only the last setting does on one where an answer stays unacknowledged.
        "tcp_keepalives_idle": "30", "tcp_keepalives_interval": "10", "tcp_keepalives_count": "3",
        "tcp_user_timeout": "60000",
      ]
      return """
        SELECT (SELECT has_schema_privilege(oid, 'USAGE') FROM pg_namespace WHERE nspname = $1), \
        (SELECT extract(epoch FROM backend_start) FROM pg_stat_get_activity(pg_backend_pid())), \
        CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', false) END, \
        \(options.map { "set_config('\($0)', '\($1)', false)" }.joined(separator: ", "))
        """
    }

    /// Zero would mean no limit.
    private static func milliseconds(_ duration: Duration) -> String {
      String(Int(min(max((duration / .milliseconds(1)).rounded(.up), 1), Double(Int32.max))))
    }
  }
#endif
