@_exported import Foundation

/// Tells an app's widgets to update. A desktop has none, so there is nothing to do.
public final class WidgetCenter: Sendable {
  public static let shared: WidgetCenter = WidgetCenter()

  public func reloadAllTimelines() {}
  public func reloadTimelines(ofKind kind: String) {}
  public func invalidateConfigurationRecommendations() {}
}
