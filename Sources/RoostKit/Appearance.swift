import Foundation

// Apps style a phone's bars through these when they start. A window's bars follow the desktop, so they have no effect.

/// A font, for the attributes of a bar's text.
public final class UIFont: Sendable {
  /// How heavy the strokes are.
  public enum Weight: Sendable {
    case ultraLight, thin, light, regular, medium, semibold, bold, heavy, black
  }

  public let pointSize: CGFloat

  private init(size: CGFloat) {
    pointSize = size
  }

  public convenience init?(name: String, size: CGFloat) {
    self.init(size: size)
  }

  public static func systemFont(ofSize size: CGFloat, weight: Weight = .regular) -> UIFont { UIFont(size: size) }
  public static func boldSystemFont(ofSize size: CGFloat) -> UIFont { UIFont(size: size) }
}

extension NSAttributedString.Key {
  public static let font: Self = Self("NSFont")
  public static let foregroundColor: Self = Self("NSColor")
}

/// The look of a bar.
@MainActor @preconcurrency public class UIBarAppearance {
  public var backgroundColor: UIColor?
  public var shadowColor: UIColor?

  public init() {}

  public func configureWithDefaultBackground() {}
  public func configureWithOpaqueBackground() {}
  public func configureWithTransparentBackground() {}
}

/// The look of a tab bar.
public final class UITabBarAppearance: UIBarAppearance {
  /// The look of its items.
  public final class Items {
    /// Their look in one state.
    public final class State {
      public var iconColor: UIColor?
      public var titleTextAttributes: [NSAttributedString.Key: Any] = [:]
    }

    public let normal: State = State()
    public let selected: State = State()
  }

  public let stackedLayoutAppearance: Items = Items()
}

/// The look of a navigation bar.
public final class UINavigationBarAppearance: UIBarAppearance {
  public var titleTextAttributes: [NSAttributedString.Key: Any] = [:]
  public var largeTitleTextAttributes: [NSAttributedString.Key: Any] = [:]
}

/// Something whose look can be set for the whole app.
@MainActor @preconcurrency public class _Styleable {
  public var backgroundColor: UIColor?
  public var tintColor: UIColor?

  public required init() {}

  public static func appearance() -> Self { Self() }
}

/// The bar at the top of a page.
public final class UINavigationBar: _Styleable {
  public var standardAppearance: UINavigationBarAppearance = UINavigationBarAppearance()
  public var compactAppearance: UINavigationBarAppearance?
  public var scrollEdgeAppearance: UINavigationBarAppearance?
  public var titleTextAttributes: [NSAttributedString.Key: Any]?
  public var largeTitleTextAttributes: [NSAttributedString.Key: Any]?
  public var barTintColor: UIColor?
}

/// The bar of a tab view.
public final class UITabBar: _Styleable {
  public var standardAppearance: UITabBarAppearance = UITabBarAppearance()
  public var scrollEdgeAppearance: UITabBarAppearance?
  public var unselectedItemTintColor: UIColor?
  public var barTintColor: UIColor?
}

/// What is behind a list.
public final class UITableView: _Styleable {}
