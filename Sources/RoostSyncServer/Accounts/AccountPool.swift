#if SyncServer
  import Foundation
  import RoostStore
  import RoostSyncEngine
  import SwiftData

  /// Leads each request to the account that its token opens, within the limits on what one account may have under way.
  final class AccountPool: Sendable {
    private struct Use {
      let account: Account
      var requests: Int = 0
      var bytes: Int = 0
      var lastRequest: ContinuousClock.Instant = .now
    }

    private struct State {
      var uses: [String: Use] = [:]
      /// The accounts whose stores are open. The one that was used last comes last.
      var open: [Account] = []
      var lastSweep: ContinuousClock.Instant = .now
    }

    /// The bodies of one account's requests that may be in memory at once.
    private static let bodyBytesPerAccount: Int = 16 * WireLimits.bodyBytes

    private let server: SyncServer
    private let workers: Workers
    private let state: Locked<State> = Locked(State())

    init(for server: SyncServer) {
      self.server = server
      workers = Workers(count: max(min(server.limits.openStores, 4 * ProcessInfo.processInfo.activeProcessorCount), 1))
    }

    /// Waits for the jobs that are running, and closes the stores.
    func stop() {
      workers.stop()
      state.withLock { $0 = State() }
    }

    /// Decides on a request before its body is read.
    @Sendable func admit(token: String?, bodyLength: Int) async -> Admission {
      do {
        guard let token, let configuration = try await find(token) else {
          throw SyncError(
            .unauthorized, "The token is missing, wrong or revoked.", remedy: "Get a new one for the account.")
        }
        let seat: Seat = try seat(for: configuration.source, bytes: bodyLength)
        return .admitted { [self] request, reply in
          workers.add(for: seat.account.place) {
            seat.account.respond(to: request, isReadOnly: !configuration.allowsSave) { result in
              withExtendedLifetime(seat) { reply(self.response(for: result)) }
            }
          }
        }
      } catch {
        return .refused(response(for: .failure(error)))
      }
    }

    private func find(_ token: String) async throws -> (any SyncAccountConfiguration)? {
      do {
        return try await server.accounts.find(token)
      } catch {
        let text: String = String(describing: error).replacingOccurrences(of: token, with: "<the token>")
        throw SyncError(.misconfigured, description: "A token could not be looked up. \(text)")
      }
    }

    private func response(for result: Result<[UInt8], any Error>) -> SyncResponse {
      do {
        return SyncResponse(body: try SwiftDataError.translating(result.get))
      } catch let error as SyncError where error.code != .misconfigured {
        return SyncResponse(refusing: error)
      } catch {
        // Its text may have the server's paths and addresses.
        server.errorHandler(error)
        let isBusy: Bool = SwiftDataError.storeLocked ~= error || SwiftDataError.storeInterrupted ~= error
        return SyncResponse(
          refusing: SyncError(
            isBusy ? .busy : .serverFailure, "The server could not use the account's store.",
            remedy: "Sync again later. The server's log has the cause."))
      }
    }

    /// A request's share of its account's limits, which it gives up when nothing holds it.
    private final class Seat: Sendable {
      let account: Account
      private let leave: @Sendable () -> Void

      init(account: Account, leave: @escaping @Sendable () -> Void) {
        (self.account, self.leave) = (account, leave)
      }

      deinit {
        leave()
      }
    }

    private func seat(for source: any StoreSource, bytes: Int) throws -> Seat {
      guard let place = source.place else {
        throw SyncError(
          .misconfigured, "An account's store is in memory, or has no valid address.",
          remedy: "Give it a file or a database.")
      }
      let (account, forgotten): (Account, [Use]) = try state.withLock { state in
        var use: Use = state.uses[place] ?? Use(account: makeAccount(at: place, source: source))
        guard use.requests < server.limits.requestsPerAccount, use.bytes + bytes <= Self.bodyBytesPerAccount else {
          throw SyncError(
            .busy,
            "The account is at the server's limit on requests under way, which is \(server.limits.requestsPerAccount), or on their bytes.",
            remedy: "Sync again later.")
        }
        (use.requests, use.bytes, use.lastRequest) = (use.requests + 1, use.bytes + bytes, .now)
        state.uses[place] = use
        return (use.account, Self.sweep(&state))
      }
      withExtendedLifetime(forgotten) {}
      return Seat(account: account) { [state] in
        state.withLock {
          $0.uses[place]?.requests -= 1
          $0.uses[place]?.bytes -= bytes
        }
      }
    }

    /// Forgets the accounts whose devices have gone.
    private static func sweep(_ state: inout State) -> [Use] {
      let early: ContinuousClock.Instant = .now - .seconds(60)
      guard state.lastSweep < early else { return [] }
      let gone: [String: Use] = state.uses.filter { $1.requests == 0 && $1.lastRequest < early }
      for place in gone.keys { state.uses[place] = nil }
      state.open.removeAll { gone[$0.place] != nil }
      state.lastSweep = .now
      return Array(gone.values)
    }

    private func makeAccount(at place: String, source: any StoreSource) -> Account {
      Account(
        at: place, source: source, server: server, schedule: { [workers] in workers.add(for: $0.place, $1) },
        didUse: { [weak self] in self?.noteUse(of: $0) })
    }

    private func noteUse(of account: Account) {
      let oldest: Account? = state.withLock { state in
        guard state.open.last !== account else { return nil }
        state.open.removeAll { $0 === account }
        state.open.append(account)
        return state.open.count > max(server.limits.openStores, 1) ? state.open.removeFirst() : nil
      }
      if let oldest { workers.add(for: oldest.place, isUrgent: true) { oldest.close() } }
    }
  }
#endif
