/// Lines up this process's writers to one database, so that they need not poll its lock and none starves, and so that
/// a thread that would wait for itself is told.
struct WriterLock: Sendable {
  private struct Entry {
    weak var turnstile: Turnstile?
  }

  /// By the identity of each database.
  private static let entries: Locked<[String: Entry]> = Locked([:])

  private let turnstile: Turnstile
  private let location: String
  private let timeout: Duration

  init(identity: String, location: String, timeout: Duration) {
    self.location = location
    self.timeout = timeout
    turnstile = Self.entries.withLock { entries in
      if let known = entries[identity]?.turnstile { return known }
      let made = Turnstile(capacity: 1)
      entries = entries.filter { $0.value.turnstile != nil }
      entries[identity] = Entry(turnstile: made)
      return made
    }
  }

  func acquire() throws {
    guard !turnstile.holdsThisThread else { throw StoreError.alreadyWriting(to: location) }
    guard turnstile.enter(within: timeout) else {
      throw StoreError(
        .locked, "Another context kept \(location) locked for more than \(timeout).",
        remedy: "Try again, keep transactions short, or raise the configuration's lockTimeout.")
    }
  }

  func release() {
    turnstile.leave()
  }
}
