import Foundation

/// A notification to show, and when.
public struct UNNotificationRequest: @unchecked Sendable {
  public let identifier: String
  public let content: UNNotificationContent
  public let trigger: UNNotificationTrigger?

  public init(identifier: String, content: UNNotificationContent, trigger: UNNotificationTrigger?) {
    (self.identifier, self.content, self.trigger) = (identifier, content, trigger)
  }
}

/// A notification that has been shown.
public struct UNNotification: Sendable {
  public let date: Date
  public let request: UNNotificationRequest
}

/// What the user has done with a notification.
public struct UNNotificationResponse: Sendable {
  public let notification: UNNotification
  public let actionIdentifier: String
}

/// What a notification says.
public typealias UNNotificationContent = UNMutableNotificationContent

/// What a notification says.
public final class UNMutableNotificationContent {
  public var title: String = ""
  public var subtitle: String = ""
  public var body: String = ""
  public var badge: NSNumber?
  public var sound: UNNotificationSound?
  public var attachments: [UNNotificationAttachment] = []
  public var userInfo: [AnyHashable: Any] = [:]
  public var categoryIdentifier: String = ""
  public var threadIdentifier: String = ""
  public var interruptionLevel: UNNotificationInterruptionLevel = .active

  public init() {}
}

/// A file that goes with a notification.
public struct UNNotificationAttachment: Sendable {
  public let identifier: String
  public let url: URL

  public init(identifier: String, url: URL, options: [AnyHashable: Any]? = nil) throws {
    (self.identifier, self.url) = (identifier, url)
  }
}

/// How urgent a notification is.
public enum UNNotificationInterruptionLevel: Sendable {
  case passive, active, timeSensitive, critical
}

/// The sound of a notification.
public struct UNNotificationSound: Sendable {
  public static let `default`: Self = Self()
  public static let defaultCritical: Self = Self()
}

/// When a notification is due.
public class UNNotificationTrigger {
  public let repeats: Bool

  fileprivate init(repeats: Bool) {
    self.repeats = repeats
  }
}

/// Is due at a time of the calendar.
public final class UNCalendarNotificationTrigger: UNNotificationTrigger {
  public let dateComponents: DateComponents

  public init(dateMatching dateComponents: DateComponents, repeats: Bool) {
    self.dateComponents = dateComponents
    super.init(repeats: repeats)
  }

  public func nextTriggerDate() -> Date? {
    Calendar.current.nextDate(after: .now, matching: dateComponents, matchingPolicy: .nextTime)
  }
}

/// Is due after some seconds.
public final class UNTimeIntervalNotificationTrigger: UNNotificationTrigger {
  public let timeInterval: TimeInterval

  public init(timeInterval: TimeInterval, repeats: Bool) {
    self.timeInterval = timeInterval
    super.init(repeats: repeats)
  }
}
