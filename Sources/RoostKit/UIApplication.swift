import Foundation

/// The running app.
@MainActor @preconcurrency public final class UIApplication {
  /// Says why an app was started. On a desktop there is never a reason.
  public struct LaunchOptionsKey: Hashable, Sendable {}

  public static let shared: UIApplication = UIApplication()

  /// Posted when the window has opened.
  public nonisolated static let didBecomeActiveNotification: Notification.Name = name("DidBecomeActive")
  /// Never posted, since an app that is in the background has ended.
  public nonisolated static let willEnterForegroundNotification: Notification.Name = name("WillEnterForeground")
  /// These three are posted, in this order, when the window closes.
  public nonisolated static let willResignActiveNotification: Notification.Name = name("WillResignActive")
  public nonisolated static let didEnterBackgroundNotification: Notification.Name = name("DidEnterBackground")
  public nonisolated static let willTerminateNotification: Notification.Name = name("WillTerminate")
  /// An app has no page in the desktop's settings, so this cannot be opened.
  public nonisolated static let openSettingsURLString: String = "app-settings:"

  /// These two have no effect.
  public var isIdleTimerDisabled: Bool = false
  public var applicationIconBadgeNumber: Int = 0

  /// Without a scheme, the text could be taken for an option of the command that opens it.
  public func canOpenURL(_ url: URL) -> Bool { url.scheme != nil && url.absoluteString != Self.openSettingsURLString }

  /// Opens a URL with `xdg-open`.
  public func open(_ url: URL, options: [String: Any] = [:], completionHandler: ((Bool) -> Void)? = nil) {
    let isStarted: Bool =
      canOpenURL(url)
      && (try? Process.run(URL(filePath: "/usr/bin/env"), arguments: ["xdg-open", url.absoluteString])) != nil
    completionHandler?(isStarted)
  }

  private nonisolated static func name(_ event: String) -> Notification.Name {
    Notification.Name("UIApplication\(event)Notification")
  }
}

/// What an app's delegate is made from.
@MainActor @preconcurrency open class UIResponder: NSObject {}

/// Hears that the app has started.
@MainActor @preconcurrency public protocol UIApplicationDelegate: AnyObject {
  func application(
    _ application: UIApplication, didFinishLaunchingWithOptions launchOptions: [UIApplication.LaunchOptionsKey: Any]?
  ) -> Bool
}

extension UIApplicationDelegate {
  public func application(
    _ application: UIApplication, didFinishLaunchingWithOptions launchOptions: [UIApplication.LaunchOptionsKey: Any]?
  ) -> Bool { true }
}
