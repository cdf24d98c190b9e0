import Foundation

/// Makes a phone vibrate. A desktop cannot, so none of these does anything.
@MainActor @preconcurrency public class UIFeedbackGenerator {
  public init() {}

  public func prepare() {}
}

/// The feel of a knock.
public final class UIImpactFeedbackGenerator: UIFeedbackGenerator {
  /// How hard it is.
  public enum FeedbackStyle: Int, Sendable {
    case light, medium, heavy, soft, rigid
  }

  public init(style: FeedbackStyle = .medium) {}

  public func impactOccurred(intensity: CGFloat = 1) {}
}

/// The feel of an outcome.
public final class UINotificationFeedbackGenerator: UIFeedbackGenerator {
  /// The outcome.
  public enum FeedbackType: Int, Sendable {
    case success, warning, error
  }

  public func notificationOccurred(_ notificationType: FeedbackType) {}
}

/// The feel of a selection that changes.
public final class UISelectionFeedbackGenerator: UIFeedbackGenerator {
  public func selectionChanged() {}
}
