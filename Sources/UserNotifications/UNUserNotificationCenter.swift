@_exported import Foundation

/// Schedules notifications. Nothing would show one after the app has ended, so permission is always denied, as a user may.
public final class UNUserNotificationCenter: @unchecked Sendable {
  private static let shared: UNUserNotificationCenter = UNUserNotificationCenter()

  /// It is never called.
  public weak var delegate: (any UNUserNotificationCenterDelegate)?

  public static func current() -> UNUserNotificationCenter { shared }

  public func requestAuthorization(options: UNAuthorizationOptions = []) async throws -> Bool { false }

  @preconcurrency public func requestAuthorization(
    options: UNAuthorizationOptions = [], completionHandler: @escaping @Sendable (Bool, (any Error)?) -> Void
  ) {
    completionHandler(false, nil)
  }

  public func notificationSettings() async -> UNNotificationSettings { UNNotificationSettings() }

  @preconcurrency
  public func getNotificationSettings(completionHandler: @escaping @Sendable (UNNotificationSettings) -> Void) {
    completionHandler(UNNotificationSettings())
  }

  /// - Throws: ``UNError``, always.
  public func add(_ request: UNNotificationRequest) async throws {
    throw UNError()
  }

  @preconcurrency public func add(
    _ request: UNNotificationRequest, withCompletionHandler completionHandler: (@Sendable ((any Error)?) -> Void)? = nil
  ) {
    completionHandler?(UNError())
  }

  public func pendingNotificationRequests() async -> [UNNotificationRequest] { [] }

  @preconcurrency
  public func getPendingNotificationRequests(completionHandler: @escaping @Sendable ([UNNotificationRequest]) -> Void) {
    completionHandler([])
  }

  public func removePendingNotificationRequests(withIdentifiers identifiers: [String]) {}
  public func removeAllPendingNotificationRequests() {}
  public func removeDeliveredNotifications(withIdentifiers identifiers: [String]) {}
  public func removeAllDeliveredNotifications() {}
  public func setBadgeCount(_ newBadgeCount: Int) async throws { throw UNError() }

  @preconcurrency public func setBadgeCount(
    _ newBadgeCount: Int, withCompletionHandler completionHandler: (@Sendable ((any Error)?) -> Void)? = nil
  ) {
    completionHandler?(UNError())
  }
}

/// Says that notifications are not allowed.
public struct UNError: LocalizedError {
  public var errorDescription: String? { "Notifications are not allowed for this application on this system." }
}

/// What would hear of notifications.
public protocol UNUserNotificationCenterDelegate: AnyObject {}

/// Whether the user allows notifications.
public enum UNAuthorizationStatus: Int, Sendable {
  case notDetermined, denied, authorized, provisional, ephemeral
}

/// What the user allows.
public struct UNNotificationSettings: Sendable {
  public let authorizationStatus: UNAuthorizationStatus = .denied
}

/// The ways to notify that an app asks for.
public struct UNAuthorizationOptions: OptionSet, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) {
    self.rawValue = rawValue
  }

  public static let badge: Self = Self(rawValue: 1)
  public static let sound: Self = Self(rawValue: 2)
  public static let alert: Self = Self(rawValue: 4)
  public static let criticalAlert: Self = Self(rawValue: 16)
  public static let provisional: Self = Self(rawValue: 64)
}

/// The ways to show a notification while the app is in front.
public struct UNNotificationPresentationOptions: OptionSet, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) {
    self.rawValue = rawValue
  }

  public static let badge: Self = Self(rawValue: 1)
  public static let sound: Self = Self(rawValue: 2)
  public static let alert: Self = Self(rawValue: 4)
  public static let list: Self = Self(rawValue: 8)
  public static let banner: Self = Self(rawValue: 16)
}
