import Foundation

/// Describes one date as seen from another, such as "2 hours ago". Foundation on Linux has only the newer format style.
open class RelativeDateTimeFormatter {
  /// Whether a day ago is "1 day ago" or "yesterday".
  public enum DateTimeStyle: Sendable {
    case numeric, named
  }

  /// How numbers and units are written.
  public enum UnitsStyle: Sendable {
    case full, spellOut, short, abbreviated
  }

  open var dateTimeStyle: DateTimeStyle = .numeric
  open var unitsStyle: UnitsStyle = .full
  open var locale: Locale! = .current
  open var calendar: Calendar! = .current

  public init() {}

  open func localizedString(for date: Date, relativeTo referenceDate: Date) -> String {
    let units: Date.RelativeFormatStyle.UnitsStyle =
      switch unitsStyle {
      case .full: .wide
      case .spellOut: .spellOut
      case .short: .abbreviated
      case .abbreviated: .narrow
      }
    let style = Date.AnchoredRelativeFormatStyle(
      anchor: date, presentation: dateTimeStyle == .named ? .named : .numeric, unitsStyle: units,
      locale: locale ?? .current, calendar: calendar ?? .current)
    return style.format(referenceDate)
  }

  open func localizedString(fromTimeInterval timeInterval: TimeInterval) -> String {
    let now = Date()
    return localizedString(for: now + timeInterval, relativeTo: now)
  }

  /// Nil for anything but a date.
  open func string(for obj: Any?) -> String? {
    (obj as? Date).map { localizedString(for: $0, relativeTo: Date()) }
  }
}
