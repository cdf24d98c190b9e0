#if Postgres
  import Foundation
  import RoostPostgres
  import SwiftData
  import Testing

  /// Migrations of a large table on a server that others are using. `make deploy-test` has 1,000,000 rows.
  @Suite(.only(on: .postgres)) struct RollingDeployTests {
    enum Old {
      @Model final class Order {
        var customer: String
        var total = 0
        init(_ customer: String) { self.customer = customer }
      }
    }

    enum New {
      @Model final class Order {
        #Index<Order>([\.customer])
        var customer: String
        var total = 0
        @Attribute(.unique) var token = UUID()
        init(_ customer: String) { self.customer = customer }
      }

      @Model final class Refund {
        var order: Order?
        init() {}
      }
    }

    private static let rows = ProcessInfo.processInfo.environment["ROOST_DEPLOY_ROWS"].flatMap { Int($0) } ?? 11_000
    private let store = TestStore()
    private let old: ModelContext

    init() throws {
      old = try store.open(Old.Order.self)
      try ServerInspector(store).rows(
        "INSERT INTO \"Order\" (_key, customer, total) SELECT i, 'c' || i, 0 FROM generate_series(1, \(Self.rows)) i")
    }

    @Test func noSaveFailsWhileFourNewProcessesJoinFourOldOnes() async throws {
      try FileManager.default.createDirectory(at: store.folder, withIntermediateDirectories: true)
      await withDiscardingTaskGroup { [store] group in
        for number in 0..<8 { group.addTask { await Self.work(on: store, as: number) } }
      }
      let reports = try (0..<8).map {
        try JSONDecoder().decode([Double].self, from: Data(contentsOf: store.file(".done-\($0)")))
      }
      let saves = Int(reports.reduce(0) { $0 + $1[0] })
      print(
        "\(saves) saves over \(Self.rows) rows; the longest took \(reports.map { $0[1] }.max()!) s,",
        "the longest read \(reports.map { $0[2] }.max()!) s, and the longest opening \(reports.map { $0[3] }.max()!) s."
      )
      #expect(try old.count(Old.Order.self) == Self.rows + saves)
      #expect(try ServerInspector(store).rows("SELECT sum(total) FROM \"Order\"") == ["\(saves)"])
      try Workbench().roost(["check"] + store.operands)
    }

    /// The old processes save from before the first new one opens until the last has saved.
    private static func work(on store: TestStore, as number: Int) async {
      await #expect(processExitsWith: .success) { [store = store as TestStore, number = number as Int] in
        // If one fails, the others must not wait for it for ever.
        alarm(UInt32(180 + RollingDeployTests.rows / 1_000))
        func have(_ mark: String, _ numbers: Range<Int>) -> Bool {
          numbers.allSatisfy { FileManager.default.fileExists(atPath: store.file(".\(mark)-\($0)").path) }
        }
        func seconds(_ body: () throws -> Void) rethrows -> Double { try ContinuousClock().measure(body) / .seconds(1) }
        let isNew = number >= 4
        while isNew, !have("saving", 0..<4) { usleep(10_000) }
        var (context, report): (ModelContext?, [Double]) = (nil, [0, 0, 0, 0])
        report[3] = try seconds { context = try isNew ? store.open(New.Refund.self) : store.open(Old.Order.self) }
        let name = "c\(number + 1)"
        while !have("saving", 0..<8) || report[0] < 20 {
          let read = try seconds {
            if isNew {
              var first = FetchDescriptor<New.Order>(predicate: #Predicate { $0.customer == name })
              first.fetchLimit = 1
              try context!.fetch(first)[0].total += 1
              context!.insert(New.Order("new"))
              context!.insert(New.Refund())
            } else {
              var first = FetchDescriptor<Old.Order>(predicate: #Predicate { $0.customer == name })
              first.fetchLimit = 1
              try context!.fetch(first)[0].total += 1
              context!.insert(Old.Order("old"))
            }
          }
          (report[0], report[1], report[2]) = (
            report[0] + 1, max(report[1], try seconds { try context!.save() }), max(report[2], read)
          )
          if report[0] == 1 { try Data().write(to: store.file(".saving-\(number)")) }
          usleep(20_000)
        }
        try JSONEncoder().encode(report).write(to: store.file(".done-\(number)"))
      }
    }

    @Test func othersSaveBetweenTheBatchesAndAKilledOpeningIsFinishedByTheNext() async throws {
      await #expect(processExitsWith: .exitCode(7)) { [store = store as TestStore] in
        let old = try store.open(Old.Order.self)
        _ = try store.container(Schema([New.Refund.self])) { progress in
          guard progress.completedRows > 0 else { return }
          old.insert(Old.Order("a1"))
          try! old.save()
          _exit(7)
        }
      }
      #expect(try store.open(Old.Order.self).count(Old.Order.self) == Self.rows + 1)
      StoreInspector.expect(.storeReadOnly, saying: "Order.token") {
        try store.container(Schema([New.Refund.self]), allowsSave: false)
      }
      var first = FetchDescriptor<New.Order>(sortBy: [SortDescriptor(\.customer)])
      first.fetchLimit = 3
      #expect(try store.open(New.Refund.self).fetch(first).map(\.customer) == ["a1", "c1", "c2"])
      try Workbench().roost(["check"] + store.operands)
    }

    /// A new index may wait for such a transaction to end, while that waits for the index.
    @Test func anOpeningThatWaitsForItsTurnKeepsNoTransactionOpen() throws {
      let (name, opened, inspector) = (UUID().uuidString, DispatchSemaphore(value: 0), try ServerInspector(store))
      let url = TestStore.server.appending(queryItems: [URLQueryItem(name: "application_name", value: name)])
      let second = PostgresConfiguration(url: url, namespace: store.namespace)
      let resting = """
        SELECT pid FROM (SELECT * FROM pg_stat_activity WHERE application_name = '\(name)' ORDER BY backend_start DESC LIMIT 1) a \
        WHERE state = 'idle' AND state_change > backend_start + '350 ms'
        """
      var hasStarted = false
      _ = try store.container(Schema([New.Refund.self])) { progress in
        guard progress.completedRows > 0, !exchange(&hasStarted, with: true) else { return }
        Thread.detachNewThread {
          #expect(throws: Never.self) { try ModelContainer(for: Schema([New.Refund.self]), configurations: [second]) }
          opened.signal()
        }
        #expect(throws: Never.self) { try wait(for: resting, in: inspector) }
      }
      opened.wait()
    }

    @Test func aSnapshotElsewhereThatHoldsUpAnIndexIsNamed() throws {
      let dump = try ServerInspector(store)
      try dump.rows("BEGIN ISOLATION LEVEL REPEATABLE READ")
      try dump.rows("SELECT 1")
      var hasty = store.postgres
      hasty.lockTimeout = .milliseconds(500)
      StoreInspector.expect(.storeLocked, saying: "older transaction") {
        try ModelContainer(for: Schema([New.Refund.self]), configurations: [hasty])
      }
      try dump.rows("COMMIT")
      let new = try store.open(New.Refund.self)
      new.insert(New.Order("after"))
      try new.save()
      #expect(try new.count(New.Order.self) == Self.rows + 1)
      try Workbench().roost(["check"] + store.operands)
    }

    @Test func aLongReaderHoldsUpTheMigrationAndNobodyElse() throws {
      let (reader, opened) = (try ServerInspector(store), DispatchSemaphore(value: 0))
      try reader.rows("BEGIN")
      try reader.rows("SELECT count(*) FROM \"Order\"")
      Thread.detachNewThread { [store] in
        #expect(throws: Never.self) { try store.open(New.Refund.self) }
        opened.signal()
      }
      try waitForAQueue(in: ServerInspector(store))
      old.insert(Old.Order("meanwhile"))
      try old.save()
      #expect(try store.metadata("catalog").contains("Refund") == false)
      try reader.rows("COMMIT")
      opened.wait()
    }

    enum Renamed {
      @Model final class Order {
        @Attribute(originalName: "customer") var buyer = ""
        var customer: String?
        var total = 0
        var note = String(describing: "computed".uppercased())
        init() {}
      }
    }

    /// Its snapshot is from before the commit, and the names of the columns are from after it.
    @Test func aReadThatWaitsForARenameNeverGetsAnotherColumn() throws {
      let (read, done) = (Recorder<String>(), DispatchSemaphore(value: 0))
      var first = FetchDescriptor<Old.Order>()
      first.fetchLimit = 1
      _ = try ModelContext(old.container).fetch(first)
      var hasStarted = false
      _ = try store.container(Schema([Renamed.Order.self])) { [container = old.container] progress in
        guard progress.completedRows > 0, !exchange(&hasStarted, with: true) else { return }
        Thread.detachNewThread { [first] in
          #expect(throws: Never.self) { read.append(try ModelContext(container).fetch(first)[0].customer) }
          done.signal()
        }
        #expect(throws: Never.self) { try waitForAQueue(in: ServerInspector(store)) }
      }
      done.wait()
      #expect(read.values == ["c1"])
    }

    private func waitForAQueue(in inspector: ServerInspector) throws {
      let waiting = """
        SELECT pid FROM pg_locks JOIN pg_class ON pg_class.oid = relation \
        WHERE NOT granted AND relnamespace = quote_ident(current_schema())::regnamespace
        """
      try wait(for: waiting, in: inspector)
    }

    private func wait(for query: String, in inspector: ServerInspector) throws {
      for _ in 0..<3_000 {
        guard try inspector.rows(query).isEmpty else { return }
        usleep(10_000)
      }
      Issue.record("No row came for \(query)")
    }
  }
#endif
