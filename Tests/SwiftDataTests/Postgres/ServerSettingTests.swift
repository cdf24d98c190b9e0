#if Postgres
  import CPostgres
  import Foundation
  import SwiftData
  import Testing

  import RoostPostgres
  @testable import RoostPostgresDriver

  /// Servers as they are really set up, and what stands in front of them.
  @Suite(.only(on: .postgres)) struct ServerSettingTests {
    @Model final class Address {
      #Unique<Address>([\.a, \.b, \.c, \.d, \.e])
      var a: String
      var b: String
      var c: String
      var d: String
      var e: String
      init(_ text: () -> String) { (a, b, c, d, e) = (text(), text(), text(), text(), text()) }
    }

    private let store = TestStore()

    private func open(_ configuration: PostgresConfiguration) throws -> ModelContext {
      try ModelContainer(for: Memo.self, configurations: configuration).quietContext()
    }

    @Test(arguments: ["session", "transaction"]) func aPoolerDoesNotMixNamespaces(mode: String) throws {
      let (pooler, stores) = (try Pooler(mode: mode), [store, TestStore()])
      for store in stores { try store.open(Memo.self).jot(store.namespace) }
      let contexts = try stores.map { try open(pooler.configuration(for: $0)) }
      for _ in 0..<3 {
        for (store, context) in zip(stores, contexts) { try context.jot(store.namespace) }
      }
      for (store, context) in zip(stores, contexts) {
        #expect(try [context.memos(), store.memos()].allSatisfy { $0 == Array(repeating: store.namespace, count: 4) })
      }
    }

    @Test func anAnswerThatEndsInsideALargeTLSRecordArrives() throws {
      let pooler = try Pooler(mode: "session", usesTLS: true)
      var configuration = pooler.configuration(for: store)
      (configuration.statementTimeout, configuration.connectTimeout) = (.seconds(5), .seconds(5))
      for size in stride(from: 5_000, through: 7_000, by: 250) {
        let text = String(repeating: "x", count: size)
        try store.open(Memo.self).jot(text, text, text, text, text)
        #expect(try open(configuration).all(Memo.self, #Predicate { $0.text == text }).count == 5)
      }
    }

    @Test func bothEndsGiveUpOnAPeerThatAcknowledgesNothing() throws {
      let link = try PostgresDriver(store.postgres.settings).openLink()
      var (milliseconds, size): (UInt32, socklen_t) = (0, 4)
      getsockopt(PQsocket(link.pointer), Int32(IPPROTO_TCP), TCP_USER_TIMEOUT, &milliseconds, &size)
      #expect(try milliseconds == 60_000 && link.ask("SHOW tcp_user_timeout") == ["60000"])
    }

    @Test func manyRowsAreSavedUnderRowLevelSecurity() throws {
      let (context, inspector) = (try store.open(Memo.self), try ServerInspector(store))
      try inspector.rows("ALTER TABLE \"Memo\" ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY")
      try inspector.rows("CREATE POLICY everything ON \"Memo\" USING (true)")
      for number in 0..<BulkLoad.fewestRows { context.insert(Memo("\(number)")) }
      try context.save()
      #expect(try store.memos().count == BulkLoad.fewestRows)
    }

    @Test func anIndexEntryPastTheLimitIsRefused() throws {
      let context = try store.open(Address.self)
      var random = SeededRandom(seed: 1)
      func text(bytes: Int) -> String {
        String(
          (0..<bytes / 3).map { _ in Character(Unicode.Scalar(.random(in: 0x4E00...0x9FA0, using: &random) as UInt32)!)
          })
      }
      context.insert(Address { text(bytes: 2_400 / 5) })
      try context.save()
      context.insert(Address { text(bytes: 600) })
      StoreInspector.expect(.valueTooLarge, saying: "index", from: context.save)
    }

    @Test func severalHostsGoInTheURLsParameters() throws {
      let server = TestStore.server
      let url = """
        postgresql://roost:\(server.password()!)@/roost?host=127.0.0.1,127.0.0.1&port=\(Relay().port),\(server.port!)\
        &target_session_attrs=read-write
        """
      try open(PostgresConfiguration(url: #require(URL(string: url)), namespace: store.namespace)).jot("saved")
      #expect(try store.memos() == ["saved"])
    }

    @Test func erasingWritesTheTablesAnew() throws {
      let (context, inspector) = (try store.open(Memo.self), try ServerInspector(store))
      try context.jot("a secret")
      let before = try inspector.rows("SELECT pg_relation_filenode('\"Memo\"')")
      try context.container.erase()
      #expect(try inspector.rows("SELECT pg_relation_filenode('\"Memo\"')") != before)
    }
  }

  extension RestartTests {
    @Test func aSaveDoesNotReturnBeforeTheStandbyHasIt() throws {
      let (store, admin) = (TestStore(), try ServerInspector.superuser())
      func require(standby: String) throws {
        try admin.rows("ALTER SYSTEM SET synchronous_standby_names = '\(standby)'")
        try admin.rows("SELECT pg_reload_conf()")
        sleep(1)
      }
      var configuration = store.postgres
      (configuration.statementTimeout, configuration.connectTimeout) = (.milliseconds(500), .milliseconds(500))
      let context = try ModelContainer(for: Memo.self, configurations: configuration).quietContext()
      try require(standby: "absent")
      defer { try? require(standby: "") }
      StoreInspector.expect(.saveOutcomeUnknown) { try context.jot("once") }
      #expect(try store.memos() == [])

      // The commit then shows, though no standby has it.
      try admin.rows("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE wait_event = 'SyncRep'")
      #expect(try store.memos() == ["once"])
      StoreInspector.expect(.saveOutcomeUnknown, from: context.save)
      try require(standby: "")
      try context.save()
      #expect(try store.memos() == ["once"])
    }

    @Test func aServerThatHasStartedAnewSkipsTheKeysThatItMayHaveLost() throws {
      let store = TestStore()
      let context = try store.open(Memo.self)
      try context.jot("kept")
      let lost = try store.open(Memo.self).jot("lost").persistentModelID
      for sql in ["DELETE FROM \"Memo\" WHERE _key > 1", "UPDATE _roost_counters SET next = 2"] {
        try ServerInspector(store).rows(sql)
      }
      for action in ["stop", "start"] { try Self.control(action) }
      #expect(try context.jot("new").persistentModelID != lost)
    }
  }
#endif
