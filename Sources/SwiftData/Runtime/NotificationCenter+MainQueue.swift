import Foundation
import RoostStore

extension NotificationCenter {
  /// Posts without ever waiting for the queue that the caller is on.
  ///
  /// Linux's Foundation waits for an observer's queue unless that is `OperationQueue.current`, and knows the main queue
  /// only on the main thread. After a suspension the main actor runs on another, where it would wait for itself.
  func postFromAnyQueue(name: Notification.Name, object: AnyObject, userInfo: [AnyHashable: Any]? = nil) {
    guard !Thread.isMainThread, MainQueue.isCurrent, OperationQueue.current !== OperationQueue.main else {
      return post(name: name, object: object, userInfo: userInfo)
    }
    if let key = Self.currentQueueKey {
      let outer: UnsafeMutableRawPointer? = pthread_getspecific(key)
      pthread_setspecific(key, Unmanaged.passUnretained(OperationQueue.main).toOpaque())
      defer { pthread_setspecific(key, outer) }
      if OperationQueue.current === OperationQueue.main { return post(name: name, object: object, userInfo: userInfo) }
    }
    let later = Unchecked<() -> Void> { self.post(name: name, object: object, userInfo: userInfo) }
    OperationQueue.main.addOperation { later.value() }
  }

  /// The thread-local variable behind `OperationQueue.current`: the one that holds a queue while its operation runs.
  static let currentQueueKey: pthread_key_t? = {
    let (queue, thread) = (OperationQueue(), DispatchQueue(label: "roost.probe"))
    queue.underlyingQueue = thread
    let found = Locked<[pthread_key_t]>([])
    let probe = BlockOperation {
      let address: UnsafeMutableRawPointer = Unmanaged.passUnretained(queue).toOpaque()
      let keys: [pthread_key_t] = (0..<pthread_key_t(PTHREAD_KEYS_MAX)).filter { pthread_getspecific($0) == address }
      found.withLock { $0 = keys }
    }
    withExtendedLifetime(thread) { queue.addOperations([probe], waitUntilFinished: true) }
    return found.withLock { $0.count == 1 ? $0[0] : nil }
  }()
}
