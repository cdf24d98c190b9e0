import Foundation
import RoostStore

/// A unit of a calendar.
struct Period: Hashable {
  let unit: Calendar.Component
  let calendar: Calendar

  /// What the database can group by, if no period begins within a day. Only Foundation knows calendars, so it joins
  /// the days into periods afterwards.
  ///
  /// The days are cut at the midnights of each offset that the time zone has had lately. Whether that was enough shows
  /// in each group's first and last date.
  var dayFunction: Term.Function? {
    guard ![.hour, .minute, .second, .nanosecond].contains(unit) else { return nil }
    let halfYear: TimeInterval = 365.25 * 43_200
    let offsets = Set<Int>(
      (-2..<80).map {
        calendar.timeZone.secondsFromGMT(for: Date(timeIntervalSinceReferenceDate: Double($0) * halfYear))
      })
    return .day(offsets: offsets.sorted())
  }
}

/// Finds the periods of many dates, with one question to the calendar for each day.
struct PeriodFinder {
  private let period: Period
  private var byDay: [Double: Range<Date>] = [:]
  private var last: Range<Date>?

  init(_ period: Period) {
    self.period = period
  }

  /// A date that the calendar cannot place is a period by itself.
  mutating func start(of date: Date) -> Date {
    guard date.timeIntervalSinceReferenceDate.isFinite else { return date }
    if let last, last.contains(date) { return last.lowerBound }
    let day: Double = (date.timeIntervalSinceReferenceDate / 86_400).rounded(.down)
    if byDay[day]?.contains(date) != true {
      guard let found = period.calendar.dateInterval(of: period.unit, for: date), found.start <= date, date < found.end
      else { return date }
      byDay[day] = found.start..<found.end
    }
    last = byDay[day]
    return last?.lowerBound ?? date
  }
}
