#if Postgres
  import Foundation
  import RoostStore

  /// Holds the lock that lets one program at a time work through a store's backlog.
  ///
  /// `CREATE INDEX CONCURRENTLY` waits for the end of each transaction in which it finds an older snapshot, and every query
  /// has one while it runs. So those who want the lock ask again and again, each time in a new transaction, and its holder
  /// sits in one that has no snapshot.
  final class ServerTurn: BackgroundTurn {
    private let driver: PostgresDriver
    private let holder: ServerLink

    init(_ driver: PostgresDriver) throws {
      self.driver = driver
      holder = try driver.openLink()
      while true {
        try holder.ask("BEGIN ISOLATION LEVEL READ COMMITTED")
        if try holder.ask("SELECT pg_try_advisory_xact_lock(\(driver.locks.backlog))").first == "t" { break }
        try holder.ask("ROLLBACK")
        usleep(100_000)
      }
      // Any statement ends the one before, which until then keeps its snapshot.
      try holder.ask("SET LOCAL idle_in_transaction_session_timeout = 0")
    }

    deinit {
      _ = try? holder.ask("ROLLBACK")
    }

    func build(_ index: TableIndex) throws {
      let (link, name): (ServerLink, String) = (try driver.openLink(), driver.dialect.table(index.name))
      link.patience = nil
      if !link.isPooled { try link.ask("SET statement_timeout = 0") }
      let isValid: String? =
        try link.ask("SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass($1)", [name]).first ?? nil
      guard isValid != "t" else { return }
      // A build that was cut short leaves an index that is never used.
      let removal: [String] = isValid == nil ? [] : ["DROP INDEX CONCURRENTLY \(name)"]
      do {
        for sql in removal + index.creation(in: driver.dialect, option: "CONCURRENTLY ") { try link.ask(sql) }
      } catch let error as StoreError where error.kind == .locked {
        throw StoreError(
          .locked,
          "A new index of \(driver.location) waited too long for an older transaction. That may be in any part of the "
            + "database, as pg_dump's is.",
          remedy: "Open the store again when it has ended, or raise the configuration's lockTimeout.")
      }
    }
  }
#endif
