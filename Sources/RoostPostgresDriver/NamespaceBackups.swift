#if Postgres
  import RoostStore

  /// Keeps copies of a store in namespaces beside its own, where the server's own backups take them in.
  package struct NamespaceBackups: MigrationBackups {
    /// Leaves room, in a name of 63 bytes, for the version and a number.
    private static let longestStem: Int = 36

    private let settings: PostgresSettings

    package init(of settings: PostgresSettings) {
      self.settings = settings
    }

    package func write(_ database: Database, version: String) throws -> String {
      let name: String = Self.name(stem: prefix + version, isTaken: try names().contains)
      do {
        try database.copy(to: self.database(named: name))
      } catch var error as StoreError where error.kind == .readOnly {
        error.cause =
          "The migration drops values, and cannot keep a copy of them in the namespace \(name). \(error.cause)"
        throw error
      }
      return name
    }

    package func remove(_ name: String) throws {
      try database(named: name).withChannel { _ = try $0.execute("DROP SCHEMA IF EXISTS \(name.quoted) CASCADE") }
    }

    package func removeAll() throws {
      for name in try names() where name.dropFirst(prefix.count).wholeMatch(of: #/\d+\.\d+\.\d+(-\d+)?/#) != nil {
        try remove(name)
      }
    }

    private var prefix: String {
      var stem: String = settings.namespace
      guard stem.utf8.count > Self.longestStem else { return stem + Self.infix }
      while stem.utf8.count > Self.longestStem - 9 { stem.removeLast() }
      return "\(stem)_\(String(Names.checksum(of: settings.namespace) >> 32, radix: 16))\(Self.infix)"
    }

    private func names() throws -> [String] {
      var names: [String] = []
      try settings.database().withChannel { channel in
        try channel.select(
          "SELECT nspname::text FROM pg_namespace WHERE starts_with(nspname, $1::text)", [.text(prefix)], as: [.text]
        ) {
          names.append($0[0].text ?? "")
        }
      }
      return names
    }

    private func database(named name: String) throws -> Database {
      var copy: PostgresSettings = settings
      copy.namespace = name
      return try copy.database()
    }
  }
#endif
