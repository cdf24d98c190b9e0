#if Postgres
  import CPostgres
  import Foundation
  import RoostStore

  /// A configuration's URL and namespace, checked, and in the forms that libpq and messages need.
  struct Address: Sendable, CustomReflectable {
    /// For `PQconnectdbParams`, in which a later one overrides an earlier one.
    let parameters: [(name: String, value: String)]
    /// Names the store without any secret.
    let location: String

    init(_ settings: PostgresSettings) throws {
      let url: String = settings.url.absoluteString
      try Self.check(settings.namespace)
      let options: [String: String] = try Self.options(in: url)
      let environment: [String: String] = ProcessInfo.processInfo.environment
      func setting(_ name: String, _ variable: String) -> String? { options[name] ?? environment[variable] }

      let host: String = setting("host", "PGHOST") ?? setting("hostaddr", "PGHOSTADDR") ?? "the local socket"
      let database: String? =
        setting("dbname", "PGDATABASE") ?? setting("user", "PGUSER") ?? setting("service", "PGSERVICE")
      location =
        "the namespace \(settings.namespace) of \(database.map { "the database \($0)" } ?? "the default database") "
        + "at \(host)\(setting("port", "PGPORT").map { ":\($0)" } ?? "")"

      let seconds: Double = min((settings.connectTimeout / .seconds(1)).rounded(.up), Double(Int32.max / 1000))
      parameters =
        [
          ("connect_timeout", environment["PGCONNECT_TIMEOUT"] ?? String(max(Int(seconds), 1))),
          ("fallback_application_name", ProcessInfo.processInfo.processName),
          // Without these, a listener whose peer has vanished would wait for two hours.
          ("keepalives_idle", "30"), ("keepalives_interval", "10"), ("keepalives_count", "3"),
          ("tcp_user_timeout", "60000"),
        ] + options.map { ($0.key, $0.value) } + [("client_encoding", "UTF8")]
    }

    var customMirror: Mirror { Mirror(self, children: ["location": location]) }

    /// libpq's own complaint is not passed on, because it quotes the URL.
    private static func options(in url: String) throws -> [String: String] {
      let refusal = StoreError(
        .cannotOpen, "The URL is not one that PostgreSQL takes, or has a parameter that libpq does not know.",
        remedy:
          "Write postgresql://user:password@host:port/database, and percent-encode any @ / ? # or % in the password.")
      guard url.hasPrefix("postgresql://") || url.hasPrefix("postgres://"), !mayMisplacePassword(url),
        let list = PQconninfoParse(url, nil)
      else { throw refusal }
      defer { PQconninfoFree(list) }
      var options: [String: String] = [:]
      var option: UnsafeMutablePointer<PQconninfoOption> = list
      while let keyword = option.pointee.keyword {
        options[String(cString: keyword)] = option.pointee.val.map { String(cString: $0) }
        option += 1
      }
      // After the wrong separator, a password parameter becomes part of a name that messages show.
      for (name, value) in options where !name.hasSuffix("password") && value.lowercased().contains("password=") {
        throw refusal
      }
      return options
    }

    /// With a bare @, / or ? in a password, a part of it would be taken for the host or the database, and be shown.
    private static func mayMisplacePassword(_ url: String) -> Bool {
      let rest: Substring = url.drop { $0 != ":" }.dropFirst(3)
      // In a parameter's value an @ does no harm. If what precedes it is no parameter, libpq refuses the URL.
      let address: Substring = rest[..<(rest.drop { $0 != "?" }.firstIndex(of: "=") ?? rest.endIndex)]
      guard let last = address.lastIndex(of: "@") else { return false }
      return address[..<last].contains { "@/?".contains($0) }
    }

    private static func check(_ namespace: String) throws {
      guard (1...63).contains(namespace.utf8.count), !namespace.utf8.contains(0), !namespace.hasPrefix("pg_") else {
        throw StoreError(
          .cannotOpen, "PostgreSQL cannot have a schema with the namespace's name.",
          remedy: "Use 1 to 63 bytes that do not begin with pg_.")
      }
    }
  }
#endif
