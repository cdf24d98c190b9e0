#if Postgres
  import CPostgres
  import Foundation

  /// Hears of commits through LISTEN, on a thread and a connection of its own, for as long as it is held.
  final class CommitListener: Sendable {
    /// In milliseconds.
    private static let shortestPause: Int32 = 50
    private static let longestPause: Int32 = 1_000
    /// Between looks: where nothing can be heard, after a notice, and in case a writer has died before sending its own.
    private static let polling: Int32 = 250
    private static let afterNotice: Int32 = Int32(Notices.interval / .milliseconds(1)) + 2
    private static let quiet: Int32 = 5_000

    /// Closing this end of a socket pair stops the thread.
    private let stop: Int32

    init?(driver: PostgresDriver, listener: @escaping @Sendable () -> Void) {
      var ends: [Int32] = [0, 0]
      guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else { return nil }
      stop = ends[1]
      Thread.detachNewThread { [stopped = ends[0]] in
        defer { close(stopped) }
        var pause: Int32 = Self.shortestPause
        repeat {
          if let link = try? driver.openLink() {
            pause = Self.shortestPause
            Self.listen(to: driver.notices.channel, on: link, until: stopped, listener)
          }
          pause = min(pause * 2, Self.longestPause)
        } while !Self.wait(for: stopped, timeout: pause)
      }
    }

    deinit {
      close(stop)
    }

    /// Returns when the link is lost or the listener has stopped.
    private static func listen(to channel: String, on link: ServerLink, until stopped: Int32, _ listener: () -> Void) {
      // A standby server refuses LISTEN, and a pooler would lend the session that listens to others.
      let isPolling: Bool = link.isPooled || (try? link.ask("LISTEN \(channel)")) == nil
      // The first look is for commits while nobody listened.
      while !link.isLost {
        var pause: Int32 = isPolling ? polling : quiet
        while let notice = PQnotifies(link.pointer) {
          PQfreemem(notice)
          pause = afterNotice
        }
        listener()
        guard !wait(for: stopped, or: PQsocket(link.pointer), timeout: pause), PQconsumeInput(link.pointer) == 1 else {
          return
        }
      }
    }

    /// Returns whether `stopped` is what ended the wait.
    private static func wait(for stopped: Int32, or socket: Int32 = -1, timeout: Int32) -> Bool {
      var requests: [pollfd] = [stopped, socket].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
      return poll(&requests, 2, timeout) > 0 && requests[0].revents != 0
    }
  }
#endif
