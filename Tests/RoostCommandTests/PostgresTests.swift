#if Postgres
  import Foundation
  import RoostPostgres
  import RoostStore
  import Testing

  @Suite(.enabled(if: ProcessInfo.processInfo.environment["ROOST_POSTGRES_URL"] != nil))
  struct PostgresCommandTests {
    let bench: Workbench
    let store: String
    let url = ProcessInfo.processInfo.environment["ROOST_POSTGRES_URL"] ?? ""
    let namespace = UUID().uuidString

    var option: String { "--namespace=\(namespace)" }

    init() throws {
      bench = try Workbench()
      store = try bench.library()
    }

    @discardableResult func execute(_ sql: String) throws -> Int {
      let configuration = PostgresConfiguration(url: try #require(URL(string: url)), namespace: namespace)
      return try configuration.settings.database().withChannel {
        try $0.execute("SET search_path = \(namespace.quoted)")
        return try $0.integers(sql).count
      }
    }

    @Test func reportsAreThoseOfTheFile() throws {
      try bench.roost("copy", store, url, option)
      for command in ["diagram", "history", "export"] {
        #expect(try bench.roost(command, url, option).output == bench.roost(command, store).output)
      }
      let report = try bench.roost("inspect", url, option).output
      #expect(report.contains("on PostgreSQL") && report.contains("Atlas: Book (1 row)") && report.contains(" kB"))
    }

    @Test func awkwardValuesComeBack() throws {
      try ExportTests.saveAwkwardValues(at: bench.path("values"))
      try bench.roost("copy", bench.path("values"), url, option)
      try bench.roost("copy", url, url, "--from-namespace", namespace, "--to-namespace", namespace + "2")
      try bench.roost("copy", url, bench.path("back"), option + "2")
      try bench.expectEqual(bench.path("values"), bench.path("back"))
      #expect(try FileManager.default.attributesOfItem(atPath: bench.path("back"))[.posixPermissions] as? Int == 0o600)
    }

    @Test func faultsAreFound() throws {
      let faults = [
        #"UPDATE "Book" SET author_key = 99"#: "danglingLink",
        #"UPDATE "Portrait" SET sitter_key = 1"#: "brokenInverse",
        #"DELETE FROM "Author_friends" WHERE owner_key = 1"#: "brokenInverse", #"DELETE FROM "Book_tags""#: "count",
        #"UPDATE "Book" SET pages = NULL"#: "value", #"ALTER TABLE "Book" DROP pages"#: "schema",
        "UPDATE _roost_counters SET next = 1": "counter",
      ]
      for (sql, kind) in faults {
        try bench.roost("copy", store, url, option, "--force")
        try execute(sql)
        let outcome = try bench.run(["check", url, option])
        #expect(outcome.status == 1 && outcome.output.contains("\(kind): "), "\(sql)")
      }
    }

    @Test func retiredPartsAreDropped() throws {
      let pruning = try PruneTests()
      try pruning.retireMuch()
      try bench.roost("copy", pruning.store, url, option)
      #expect(
        try bench.roost("prune", url, option, "--drop").output == bench.roost("prune", pruning.store, "--drop").output)
      try bench.roost("check", url, option)
      try bench.roost("backup", url, bench.path("back"), option)
      try bench.expectEqual(pruning.store, bench.path("back"))
    }

    @Test func aFailureLeavesNoNamespaceAndReplacesNothing() throws {
      let export = try bench.roost("export", store).output
      let clash = export.replacingOccurrences(of: "Mark Twain", with: "Jane Austen")
      try bench.expectFailure("import", url, option, input: clash, saying: "Line 3: ")
      try bench.expectFailure("inspect", url, option, saying: "holds no store")
      #expect(try execute("SELECT 1 FROM pg_namespace WHERE nspname = \(namespace.literal)") == 0)
      try bench.roost("import", url, option, input: export)
      try bench.expectFailure("copy", store, url, option, saying: "--force")
      try bench.expectFailure("copy", url, url, option, "--force", saying: "both what is read and")
      try bench.expectFailure("import", url, option, "--force", input: clash, saying: "Line 3: ")
      #expect(try bench.roost("export", url, option).output == export)
    }

    @Test func aStoreIsKnownByAnyOfItsAddresses() throws {
      try bench.roost("copy", store, url, option)
      let alias = url.replacingOccurrences(of: "127.0.0.1", with: "localhost")
      try bench.expectFailure("copy", url, alias, option, "--force", saying: "both what is read and")
    }

    @Test func followingOutlastsAnOutage() throws {
      let address = try #require(ProcessInfo.processInfo.environment["ROOST_POSTGRES_ADMIN_URL"])
      let admin = try PostgresConfiguration(url: try #require(URL(string: address))).settings.database()
      func administer(_ sql: String) throws { _ = try admin.withChannel { try $0.integers(sql) } }
      let name = "t" + namespace.lowercased().filter { $0 != "-" }
      var own = try #require(URLComponents(string: url))
      own.path = "/" + name
      try administer("CREATE DATABASE \(name) OWNER roost")
      try bench.roost("copy", store, try #require(own.string))
      let child = try ProcessTests.Child(#"exec "$0" history --follow "$1" 2>&1"#, try #require(own.string))
      #expect(child.read(until: "delete 1 Author"))

      try administer("ALTER DATABASE \(name) ALLOW_CONNECTIONS false")
      try administer("SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE datname = '\(name)'")
      #expect(child.read(until: "Waiting for it."))
      try administer("ALTER DATABASE \(name) ALLOW_CONNECTIONS true")
      let context = try Library.open(store)
      context.insert(Library.Tag())
      try context.save()
      try bench.roost("copy", store, try #require(own.string), "--force")
      #expect(child.read(until: "insert 1 Tag"))
    }

    @Test func noOutputHasThePassword() throws {
      var wrong = try #require(URLComponents(string: url))
      wrong.password = "hunter2"
      try bench.roost("copy", store, url, option)
      let secrets = ["hunter2", URLComponents(string: url)?.password ?? "hunter2"]
      for address in [url, try #require(wrong.string), url + "?hunter2=1"] {
        for arguments in [
          ["inspect", address, "--json"], ["check", address], ["prune", address], ["copy", store, address],
        ] {
          let outcome = try bench.run(arguments + [option])
          let text = outcome.output + outcome.errors
          #expect(!text.isEmpty && !secrets.contains { text.contains($0) })
        }
      }
    }
  }
#endif
