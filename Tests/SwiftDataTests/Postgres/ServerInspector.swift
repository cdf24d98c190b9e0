#if Postgres
  import Foundation
  import RoostStore
  import SwiftData

  import RoostPostgres
  @testable import RoostPostgresDriver

  /// A session of its own on the server, as another program would have.
  final class ServerInspector {
    let link: ServerLink
    private let configuration: PostgresConfiguration

    convenience init(_ store: TestStore) throws {
      try self.init(store.postgres)
    }

    init(_ configuration: PostgresConfiguration) throws {
      self.configuration = configuration
      link = try PostgresDriver(configuration.settings).openLink()
      try link.ask("SET search_path = \(configuration.namespace.quoted)")
    }

    static func superuser() throws -> ServerInspector {
      try ServerInspector(
        PostgresConfiguration(url: URL(string: ProcessInfo.processInfo.environment["ROOST_POSTGRES_ADMIN_URL"]!)!))
    }

    /// The first column of each row. Any other statement gives none.
    @discardableResult func rows(_ sql: String) throws -> [String] {
      guard sql.hasPrefix("SELECT") else { return try link.ask(sql).compactMap { $0 } }
      let joined = try link.ask("SELECT string_agg(first::text, chr(30)) FROM (\(sql)) AS rows(first)")[0]
      return joined?.components(separatedBy: "\u{1E}") ?? []
    }

    func columns(of table: String) throws -> [String] {
      try rows(
        "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(\(table.quoted.literal)) AND attnum > 0 AND NOT attisdropped"
      )
    }

    /// Every table's columns and rows, with the transaction that wrote each.
    func dump() throws -> [String] {
      try rows("SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1").flatMap {
        try [$0] + columns(of: $0) + rows("SELECT t.xmin::text || t::text FROM \($0.quoted) t ORDER BY 1")
      }
    }

    /// The links to rows that are not there.
    func problems() throws -> [String] {
      let metadata = try configuration.settings.database().withChannel { try Metadata.read(from: $0, location: "") }
      let catalog = metadata!.catalog
      return try catalog.entities.flatMap(\.relationships).flatMap { relationship in
        let (link, target) = (relationship.link, catalog.entity(named: relationship.destination)!.table)
        return try rows(
          """
          SELECT '\(relationship.name)' FROM \(link.table.quoted) \
          WHERE \(link.member.quoted) NOT IN (SELECT _key FROM \(target.quoted) UNION SELECT 0)
          """)
      }
    }
  }
#endif
