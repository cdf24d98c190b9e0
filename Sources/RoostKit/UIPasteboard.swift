import Foundation

/// The clipboard, as text. Without a window it is the process's own.
public final class UIPasteboard: @unchecked Sendable {
  public static let general: UIPasteboard = UIPasteboard()

  private let lock: NSLock = NSLock()
  private var text: String?
  private var publish: (@Sendable (String?) -> Void)?

  public var string: String? {
    get { lock.withLock { text } }
    set {
      lock.withLock {
        text = newValue
        return publish
      }?(newValue)
    }
  }

  public var url: URL? {
    get { string.flatMap { URL(string: $0) } }
    set { string = newValue?.absoluteString }
  }

  public var hasStrings: Bool { string != nil }

  /// Has a window system told of what the app copies.
  package func connect(_ publish: @escaping @Sendable (String?) -> Void) {
    lock.withLock { self.publish = publish }
  }

  /// Takes what has been copied elsewhere.
  package func receive(_ text: String?) {
    lock.withLock { self.text = text }
  }
}
