import Foundation

/// How a view writes numbers and dates. What an enclosing view has not set is as the user has it.
struct Conventions: EnvironmentDefault, Equatable {
  var locale: Locale?
  var calendar: Calendar?
  var timeZone: TimeZone?

  var numbers: Locale { locale ?? UserLocale.current.numbers }
  var dates: Locale { locale ?? UserLocale.current.dates }
  private var money: Locale { locale ?? UserLocale.current.money }

  /// The format, with these conventions in place of any that it has left at their defaults.
  func applied<Format: FormatStyle>(to format: Format) -> Format {
    var format: Format = format
    if format == format.locale(.autoupdatingCurrent) {
      let isForDates: Bool = [Date.self, Range<Date>.self, Duration.self].contains { $0 == Format.FormatInput.self }
      let isForMoney: Bool = _typeName(Format.self, qualified: false) == "Currency"
      format = format.locale(isForDates ? dates : isForMoney ? money : numbers)
    }
    switch format {
    case var style as Date.FormatStyle:
      apply(to: &style.calendar, &style.timeZone)
      return style as? Format ?? format
    case var style as Date.IntervalFormatStyle:
      apply(to: &style.calendar, &style.timeZone)
      return style as? Format ?? format
    default: return format
    }
  }

  /// The same for a formatter, which is copied if it has to change.
  func applied<Kind: Formatter>(to formatter: Kind) -> Kind {
    switch formatter {
    case let original as NumberFormatter where original.locale == .current:
      let wanted: Locale = original.numberStyle == .currency ? money : numbers
      guard wanted != .current, let copy = original.copy() as? NumberFormatter else { return formatter }
      copy.locale = wanted
      return copy as? Kind ?? formatter
    case let original as DateFormatter where original.locale == .current && (dates != .current || timeZone != nil):
      guard let copy = original.copy() as? DateFormatter else { return formatter }
      copy.locale = dates
      if let timeZone, original.timeZone == .current { copy.timeZone = timeZone }
      return copy as? Kind ?? formatter
    default: return formatter
    }
  }

  private func apply(to calendar: inout Calendar, _ timeZone: inout TimeZone) {
    if let own = self.calendar, calendar == .autoupdatingCurrent { calendar = own }
    if let own = self.timeZone, timeZone == .autoupdatingCurrent { timeZone = own }
  }
}

extension EnvironmentValues {
  var conventions: Conventions {
    get { self[own: Conventions.self] }
    set { self[own: Conventions.self] = newValue }
  }

  /// The user's locale, unless an enclosing view sets another.
  public var locale: Locale {
    get { conventions.numbers }
    set { conventions.locale = newValue }
  }

  /// The user's calendar, unless an enclosing view sets another.
  public var calendar: Calendar {
    get {
      conventions.calendar ?? (UserLocale.current.dates == .current ? .current : UserLocale.current.dates.calendar)
    }
    set { conventions.calendar = newValue }
  }

  /// The system's time zone, unless an enclosing view sets another.
  public var timeZone: TimeZone {
    get { conventions.timeZone ?? .current }
    set { conventions.timeZone = newValue }
  }
}
