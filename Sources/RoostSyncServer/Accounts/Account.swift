#if SyncServer
  import Foundation
  import RoostStore
  import RoostSyncEngine
  import SwiftData

  /// One account's store, and the devices that wait for news of it. Only the account's own jobs use it, one at a time.
  final class Account: @unchecked Sendable {
    typealias Reply = @Sendable (Result<[UInt8], any Error>) -> Void

    private struct Waiter {
      let head: String
      let isReadOnly: Bool
      let reply: Reply
    }

    /// How a store stood when it was closed. Idle devices are answered from this, and so keep no store open.
    private struct Memory {
      let store: String
      let head: String
      let files: [Int]
      let lapse: ContinuousClock.Instant
    }

    /// A connection that is held back does not notice its device leaving, and a proxy would end it after a minute.
    ///
    /// Waits end together, each five seconds. libmicrohttpd looks at all that are held back whenever it resumes any.
    private static var endOfWait: DispatchTime {
      let step: UInt64 = 5_000_000_000
      return DispatchTime(uptimeNanoseconds: (DispatchTime.now().uptimeNanoseconds / step + 5) * step)
    }

    let place: String
    private let source: any StoreSource
    private let server: SyncServer
    /// Runs a job of this account's, and tells the pool that its store has been used.
    private let schedule: @Sendable (Account, @escaping @Sendable () -> Void) -> Void
    private let didUse: @Sendable (Account) -> Void
    private var open: (store: AccountStore, fingerprint: UInt64?, subscription: CommitMonitor.Subscription)?
    private var memory: Memory?
    private var waiters: [Int: Waiter] = [:]
    private var waiterCount: Int = 0

    init(
      at place: String, source: any StoreSource, server: SyncServer,
      schedule: @escaping @Sendable (Account, @escaping @Sendable () -> Void) -> Void,
      didUse: @escaping @Sendable (Account) -> Void
    ) {
      (self.place, self.source, self.server, self.schedule, self.didUse) = (place, source, server, schedule, didUse)
    }

    func respond(to request: SyncRequest, isReadOnly: Bool, reply: @escaping Reply) {
      guard request.method == "GET", request.path == "/v1/wait" else {
        return reply(Result { try using { try $0.respond(to: request, isReadOnly: isReadOnly) } })
      }
      waiterCount += 1
      let number: Int = waiterCount
      waiters[number] = Waiter(head: request.query["head"] ?? "", isReadOnly: isReadOnly, reply: reply)
      answer([number]) { $0.head != $1 }
      guard waiters[number] != nil else { return }
      DispatchQueue.global().asyncAfter(deadline: Self.endOfWait) { [weak self] in
        guard let self else { return }
        schedule(self) { self.answer([number]) { _, _ in true } }
      }
    }

    func close() {
      guard let known = try? open.map({ (store: $0.store.store.identifier, head: try $0.store.store.head()) }) else {
        open = nil
        return
      }
      open = nil
      memory = Memory(
        store: known.store, head: known.head, files: files, lapse: .now + .seconds(Int.random(in: 300...600)))
      answer(Array(waiters.keys)) { $0.head != $1 }
    }

    /// Answers those of some waiters for whom it is time, given the store's head.
    private func answer(_ numbers: [Int], where isDue: (Waiter, String) -> Bool) {
      guard numbers.contains(where: { waiters[$0] != nil }) else { return }
      let standing = Result<(store: String, head: String), any Error> {
        if open == nil, let memory, .now < memory.lapse, memory.files == files { return (memory.store, memory.head) }
        return try using { ($0.store.identifier, try $0.store.head()) }
      }
      for number in numbers {
        guard let waiter = waiters[number], (try? isDue(waiter, standing.get().head)) ?? true else { continue }
        waiters[number] = nil
        waiter.reply(
          standing.flatMap { store, head in
            Result {
              try [UInt8](line: Greeting(store: store, head: head, time: Stamp(Date()), readOnly: waiter.isReadOnly))
            }
          })
      }
    }

    /// Changes when anyone writes to a store that is a file.
    private var files: [Int] {
      ["", "-wal"].flatMap { suffix -> [Int] in
        var status = stat()
        guard place.hasPrefix("/"), stat(place + suffix, &status) == 0 else { return [] }
        return [Int(status.st_ino), status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec]
      }
    }

    private func using<Outcome>(_ body: (AccountStore) throws -> Outcome) throws -> Outcome {
      do {
        let store: AccountStore = try open?.store ?? openStore()
        didUse(self)
        return try body(store)
      } catch let error as SyncError where error.code == .serverIsOlder && hasAnotherSchema {
        // A backup from before a migration has been restored, and opening migrates it.
        (open, memory) = (nil, nil)
        return try using(body)
      } catch  where !(error is SyncError) {
        // The next request opens it anew, which mends a store that has been replaced.
        (open, memory) = (nil, nil)
        throw error
      }
    }

    /// Than when it was opened.
    private var hasAnotherSchema: Bool {
      (try? open.map { try $0.store.store.database.metadata()?.fingerprint != $0.fingerprint }) == true
    }

    private func openStore() throws -> AccountStore {
      let container = try ModelContainer(server.schema, plan: server.plan, sources: [source])
      let own = try ContainerStore(of: container, named: nil, for: "SyncServer")
      let minimum: Schema.Version? = [server.minimumVersion, own.versionOfLastHook].compactMap { $0 }.max()
      let synced = try SyncedStore(own.store.database, openedAs: own.store, role: .server)
      let store = AccountStore(
        synced, models: ServerModels(own.program, minimumVersion: minimum?.description), limits: server.limits)
      let subscription: CommitMonitor.Subscription = try synced.subscribe { [weak self] in
        guard let self else { return }
        schedule(self) { self.answer(Array(self.waiters.keys)) { $0.head != $1 } }
      }
      (open, memory) = ((store, try synced.database.metadata()?.fingerprint, subscription), nil)
      return store
    }
  }
#endif
