import Foundation

#if !canImport(Darwin)
  extension NotificationCenter {
    /// The notifications of one name, in the order in which they were posted.
    public final class Notifications: AsyncSequence, Sendable {
      /// Gets each notification that is posted while it exists, and keeps those that it has not yet returned.
      public struct Iterator: AsyncIteratorProtocol {
        fileprivate var posts: AsyncStream<Unchecked<Notification>>.Iterator

        /// Waits for the next notification; nil once the task is cancelled.
        public mutating func next() async -> Notification? {
          await posts.next()?.value
        }
      }

      private let center: NotificationCenter
      private let name: Notification.Name
      private let object: Unchecked<AnyObject?>

      fileprivate init(center: NotificationCenter, name: Notification.Name, object: AnyObject?) {
        self.center = center
        self.name = name
        self.object = Unchecked(object)
      }

      public func makeAsyncIterator() -> Iterator {
        let posts = AsyncStream<Unchecked<Notification>> { continuation in
          let observer = Unchecked<any NSObjectProtocol>(
            center.addObserver(forName: name, object: object.value, queue: nil) { continuation.yield(Unchecked($0)) })
          continuation.onTermination = { [center] _ in center.removeObserver(observer.value) }
        }
        return Iterator(posts: posts.makeAsyncIterator())
      }
    }

    /// The notifications that have a name and, if one is given, come from an object.
    ///
    /// ```swift
    /// for await _ in NotificationCenter.default.notifications(named: ModelContext.didSave) { refresh() }
    /// ```
    public func notifications(named name: Notification.Name, object: AnyObject? = nil) -> Notifications {
      Notifications(center: self, name: name, object: object)
    }
  }
#endif
