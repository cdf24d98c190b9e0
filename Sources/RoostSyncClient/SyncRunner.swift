#if Sync
  import Foundation
  import RoostStore
  import RoostSyncEngine

  /// Decides when a device exchanges: after a save, when the server has news, and again after a failure.
  package final class SyncRunner: @unchecked Sendable {
    private struct State {
      var status: SyncStatus = SyncStatus()
      /// The server's head, and the store's own standing, after the last exchange.
      var synced: (head: String, standing: String)?
      /// What the server has said since that was last looked at.
      var news: String?
    }

    private let device: Device
    private let address: ServerAddress
    private let token: @Sendable () async throws -> String
    private let connection: HTTPConnection
    /// These two are used only in the connection's work.
    private let exchanger: Exchanger
    private var lastToken: Token?
    private let state: Locked<State> = Locked(State())
    private let didChange: @Sendable () -> Void

    /// - Parameter didChange: Is called on any thread.
    package init(
      _ device: Device, server: ServerAddress, token: @escaping @Sendable () async throws -> String,
      didChange: @escaping @Sendable () -> Void
    ) throws {
      (self.device, address, self.token, self.didChange) = (device, server, token, didChange)
      // A server takes minutes over the largest request.
      (connection, exchanger) = (HTTPConnection(to: server, patience: 600), Exchanger(device))
      let known: (progress: RoostSyncEngine.Progress, unsentChanges: Int, unreadSaves: Int)? = try device.store.database
        .withSnapshot { try $0.syncProgress() }
      let unsent: Int =
        try known.flatMap { $0.unreadSaves == 0 ? $0.unsentChanges : nil } ?? device.report().unsentCount
      state.withLock { ($0.status.unsentCount, $0.status.lastSynced) = (unsent, known?.progress.lastSynced?.date) }
    }

    package var status: SyncStatus { state.withLock { $0.status } }

    package func once() async throws {
      // A retry does not show, or a view would flicker for as long as the server is away.
      update { if $0.state == .idle { $0.state = .syncing } }
      do {
        let token = try Token(await token())
        let head: String = try await connection.perform(with: token) { [self] transport in
          if exchange(&lastToken, with: token) != token { exchanger.forgetServer() }
          return try exchanger.sync(over: transport)
        }
        let report: DeviceReport = try await refresh()
        state.withLock { $0.synced = (head, report.standing) }
        update { ($0.state, $0.error, $0.lastSynced) = (.idle, nil, Date()) }
      } catch is CancellationError {
        update { if $0.state == .syncing { $0.state = .idle } }
        throw CancellationError()
      } catch {
        _ = try? await refresh()
        fail(with: error)
        throw error
      }
    }

    /// Ends only by throwing `CancellationError`.
    package func run() async throws {
      let (signals, signal): (AsyncStream<Void>, AsyncStream<Void>.Continuation) = AsyncStream.makeStream(
        bufferingPolicy: .bufferingNewest(1))
      let subscription: CommitMonitor.Subscription = try device.store.subscribe { signal.yield() }
      defer { withExtendedLifetime(subscription) {} }
      state.withLock { $0.synced = nil }
      signal.yield()
      try await withThrowingDiscardingTaskGroup { group in
        group.addTask { try await self.watchServer(signal) }
        var (backoff, retry): (Backoff, ContinuousClock.Instant?) = (Backoff(upTo: .seconds(60)), nil)
        for await _ in signals {
          do {
            guard try await isDue(retrying: retry) else { continue }
            try await once()
            (backoff, retry) = (Backoff(upTo: .seconds(60)), nil)
          } catch {
            try Task.checkCancellation()
            fail(with: error)
            let time: ContinuousClock.Instant = .now + backoff.next()
            retry = time
            group.addTask {
              try await Task.sleep(until: time)
              signal.yield()
            }
          }
        }
        throw CancellationError()
      }
    }

    private func isDue(retrying retry: ContinuousClock.Instant?) async throws -> Bool {
      let report: DeviceReport = try await refresh()
      return state.withLock { state in
        let news: String? = state.news.take()
        guard let retry else {
          return report.unsentCount > 0 || report.standing != state.synced?.standing
            || news ?? state.synced?.head != state.synced?.head
        }
        // Word from the server ends the wait of a device that was offline, or that can only receive.
        return .now >= retry
          || (news != nil && [.unreachable, .readOnly].contains((state.status.error as? SyncError)?.code))
      }
    }

    /// Keeps a request waiting at the server, which answers it when its store changes.
    private func watchServer(_ signal: AsyncStream<Void>.Continuation) async throws {
      let line = HTTPConnection(to: address, patience: 45)
      var (heard, backoff): (String?, Backoff) = (nil, Backoff(upTo: .seconds(15)))
      while true {
        let start: ContinuousClock.Instant = .now
        do {
          let head: String = try await line.perform(with: Token(token())) { [heard] in try $0.wait(after: heard).head }
          backoff = Backoff(upTo: .seconds(15))
          guard exchange(&heard, with: head) != head else {
            try await Task.sleep(until: start + .seconds(1))
            continue
          }
          state.withLock { $0.news = head }
        } catch {
          try Task.checkCancellation()
          // An exchange finds out what is wrong, and has the status say so.
          if heard.take() != nil { state.withLock { $0.synced = nil } }
          signal.yield()
          try await Task.sleep(for: backoff.next())
        }
        signal.yield()
      }
    }

    private func refresh() async throws -> DeviceReport {
      let report: DeviceReport = try await connection.perform(device.report)
      if report.unsentCount != status.unsentCount { update { $0.unsentCount = report.unsentCount } }
      return report
    }

    private func fail(with error: any Error) {
      update { ($0.state, $0.error) = ((error as? SyncError)?.code == .unreachable ? .offline : .failed, error) }
    }

    private func update(_ change: (inout SyncStatus) -> Void) {
      state.withLock { change(&$0.status) }
      didChange()
    }
  }

  /// Pauses that double. Each is shortened at random, so that the devices of a server do not all come back at once.
  private struct Backoff {
    private let longest: Duration
    private var pause: Duration = .milliseconds(250)

    init(upTo longest: Duration) {
      self.longest = longest
    }

    mutating func next() -> Duration {
      defer { pause = min(pause * 2, longest) }
      return pause * Double.random(in: 0.5...1)
    }
  }
#endif
