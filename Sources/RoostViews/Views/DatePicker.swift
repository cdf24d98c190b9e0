import Foundation

/// The parts of a date that a picker shows.
public struct DatePickerComponents: OptionSet, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) {
    self.rawValue = rawValue
  }

  public static let date: Self = Self(rawValue: 1)
  public static let hourAndMinute: Self = Self(rawValue: 2)
}

/// A range of dates that has one end or two.
public protocol _DateRange {
  func _clamp(_ date: Date) -> Date
}

extension ClosedRange<Date>: _DateRange {
  public func _clamp(_ date: Date) -> Date { clamp(date) }
}

extension PartialRangeFrom<Date>: _DateRange {
  public func _clamp(_ date: Date) -> Date { Swift.max(date, lowerBound) }
}

extension PartialRangeThrough<Date>: _DateRange {
  public func _clamp(_ date: Date) -> Date { Swift.min(date, upperBound) }
}

/// A control for choosing a date, a time or both.
public struct DatePicker<Label: View>: View {
  /// The parts of a date that can be chosen.
  public typealias Components = DatePickerComponents

  @Binding private var selection: Date
  private let range: (any _DateRange)?
  private let components: Components
  private let label: Label

  @Environment(\.conventions) private var conventions: Conventions

  /// Creates a picker with a label and limits.
  public init(
    selection: Binding<Date>, in range: (any _DateRange)? = nil,
    displayedComponents: Components = [.hourAndMinute, .date], @ViewBuilder label: () -> Label
  ) {
    _selection = selection
    self.range = range
    components = displayedComponents
    self.label = label()
  }

  /// Creates a picker with a title.
  public init(
    _ titleKey: LocalizedStringKey, selection: Binding<Date>, displayedComponents: Components = [.hourAndMinute, .date]
  ) where Label == Text {
    self.init(selection: selection, displayedComponents: displayedComponents) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, selection: Binding<Date>, displayedComponents: Components = [.hourAndMinute, .date]
  ) where Label == Text {
    self.init(selection: selection, displayedComponents: displayedComponents) { Text(title) }
  }

  /// Creates a picker with a title and limits.
  public init(
    _ titleKey: LocalizedStringKey, selection: Binding<Date>, in range: ClosedRange<Date>,
    displayedComponents: Components = [.hourAndMinute, .date]
  ) where Label == Text {
    self.init(selection: selection, in: range, displayedComponents: displayedComponents) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, selection: Binding<Date>, in range: ClosedRange<Date>,
    displayedComponents: Components = [.hourAndMinute, .date]
  ) where Label == Text {
    self.init(selection: selection, in: range, displayedComponents: displayedComponents) { Text(title) }
  }

  /// Creates a picker with a title and limits.
  public init(
    _ titleKey: LocalizedStringKey, selection: Binding<Date>, in range: PartialRangeFrom<Date>,
    displayedComponents: Components = [.hourAndMinute, .date]
  ) where Label == Text {
    self.init(selection: selection, in: range, displayedComponents: displayedComponents) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, selection: Binding<Date>, in range: PartialRangeFrom<Date>,
    displayedComponents: Components = [.hourAndMinute, .date]
  ) where Label == Text {
    self.init(selection: selection, in: range, displayedComponents: displayedComponents) { Text(title) }
  }

  /// Creates a picker with a title and limits.
  public init(
    _ titleKey: LocalizedStringKey, selection: Binding<Date>, in range: PartialRangeThrough<Date>,
    displayedComponents: Components = [.hourAndMinute, .date]
  ) where Label == Text {
    self.init(selection: selection, in: range, displayedComponents: displayedComponents) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, selection: Binding<Date>, in range: PartialRangeThrough<Date>,
    displayedComponents: Components = [.hourAndMinute, .date]
  ) where Label == Text {
    self.init(selection: selection, in: range, displayedComponents: displayedComponents) { Text(title) }
  }

  public var body: some View {
    Labeled(label: label) { name in
      let picker = Widget.DatePicker(
        name: name, date: selection, showsDate: components.contains(.date),
        showsTime: components.contains(.hourAndMinute), timeZone: conventions.timeZone ?? .current,
        dayText: conventions.applied(to: Date.FormatStyle(date: .abbreviated)).format(selection),
        timeText: conventions.applied(to: Date.FormatStyle(time: .shortened)).format(selection))
      NodeView(.datePicker(picker)) { if case .setDate(let date) = $0 { selection = range?._clamp(date) ?? date } }
    }
  }
}
