import Foundation
import Glibc
import RoostStore

/// Wakes a listener when another process commits to a store, and costs nothing meanwhile.
///
/// A write to the log comes before its commit can be seen, so it is no signal. Instead a writer opens and closes the
/// log after each commit, which inotify reports; so does its end, should it die in between. SQLite holds no POSIX lock
/// on the log, so closing it drops none.
final class CommitWatch: Sendable {
  private struct Listener {
    let descriptor: Int32
    let call: @Sendable () -> Void
  }

  /// A user may have only so many inotify instances, so the process shares one.
  private struct Shared: @unchecked Sendable {
    var source: (any DispatchSourceRead)?
    var listeners: [ObjectIdentifier: Listener] = [:]
  }

  private static let shared: Locked<Shared> = Locked(Shared())
  private static let queue: DispatchQueue = DispatchQueue(label: "roost.commits")

  /// Stands in where inotify cannot be had.
  nonisolated(unsafe) private var timer: (any DispatchSourceTimer)?

  static func announce(logPath: String) {
    let descriptor: Int32 = open(logPath, O_RDONLY | O_CLOEXEC)
    if descriptor >= 0 { close(descriptor) }
  }

  init(logPath: String, listener: @escaping @Sendable () -> Void) {
    let id = ObjectIdentifier(self)
    let isWatching: Bool = Self.shared.withLock { shared in
      guard let source = shared.source ?? Self.makeSource() else { return false }
      shared.source = source
      let descriptor: Int32 = inotify_add_watch(
        Int32(source.handle), logPath, UInt32(IN_CLOSE_NOWRITE | IN_CLOSE_WRITE))
      if descriptor >= 0 { shared.listeners[id] = Listener(descriptor: descriptor, call: listener) }
      return descriptor >= 0
    }
    guard !isWatching else { return }
    timer = DispatchSource.makeTimerSource(queue: Self.queue)
    timer?.schedule(deadline: .now(), repeating: .milliseconds(250))
    timer?.setEventHandler(handler: listener)
    timer?.activate()
  }

  deinit {
    timer?.cancel()
    let id = ObjectIdentifier(self)
    Self.shared.withLock { shared in
      let ended: Listener? = shared.listeners.removeValue(forKey: id)
      if shared.listeners.isEmpty {
        shared.source.take()?.cancel()
      } else if let ended, let source = shared.source,
        !shared.listeners.values.contains(where: { $0.descriptor == ended.descriptor })
      {
        inotify_rm_watch(Int32(source.handle), ended.descriptor)
      }
    }
  }

  private static func makeSource() -> (any DispatchSourceRead)? {
    let instance: Int32 = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
    guard instance >= 0 else { return nil }
    let source: any DispatchSourceRead = DispatchSource.makeReadSource(fileDescriptor: instance, queue: queue)
    source.setEventHandler { deliver(from: instance) }
    source.setCancelHandler { close(instance) }
    source.activate()
    return source
  }

  private static func deliver(from instance: Int32) {
    var descriptors: Set<Int32> = []
    // An event on a file carries no name, so all are of one size.
    withUnsafeTemporaryAllocation(of: inotify_event.self, capacity: 256) { events in
      let size: Int = read(instance, events.baseAddress, events.count * MemoryLayout<inotify_event>.stride)
      descriptors.formUnion(events.prefix(max(size, 0) / MemoryLayout<inotify_event>.stride).map(\.wd))
    }
    // The descriptor -1 says that events were lost.
    let listeners: [Listener] = shared.withLock {
      $0.listeners.values.filter { descriptors.contains($0.descriptor) || descriptors.contains(-1) }
    }
    for listener in listeners { listener.call() }
  }
}

extension SQLiteDriver {
  static func logPath(of source: DatabaseSource) -> String? {
    source.memory == nil && source.access != .immutable
      ? (try? StoreFile(path: source.path)).map { $0.resolvedPath + "-wal" } : nil
  }

  package func watchCommits(_ listener: @escaping @Sendable () -> Void) -> (any Sendable)? {
    logPath.map { CommitWatch(logPath: $0, listener: listener) }
  }

  package func announceCommit() {
    if let logPath { CommitWatch.announce(logPath: logPath) }
  }
}
