import Dispatch

/// Recognises the main queue, which `Thread.isMainThread` cannot: on Linux the main actor may change threads.
enum MainQueue {
  /// Whether the caller runs on the main queue, as the main actor and a program's top-level code do.
  static var isCurrent: Bool {
    DispatchQueue.getSpecific(key: marker) != nil
  }

  private static let marker: DispatchSpecificKey<Bool> = {
    let key = DispatchSpecificKey<Bool>()
    DispatchQueue.main.setSpecific(key: key, value: true)
    return key
  }()
}
