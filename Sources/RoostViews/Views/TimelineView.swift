import Foundation

/// When a timeline is drawn anew.
public struct TimelineSchedule: Sendable {
  fileprivate let interval: TimeInterval
  private let start: Date

  private init(interval: TimeInterval, start: Date = Date(timeIntervalSinceReferenceDate: 0)) {
    (self.interval, self.start) = (interval, start)
  }

  public static let everyMinute: Self = Self(interval: 60)
  public static let animation: Self = .animation(minimumInterval: nil)

  public static func periodic(from startDate: Date, by interval: TimeInterval) -> Self {
    Self(interval: interval, start: startDate)
  }

  public static func animation(minimumInterval: Double?, paused: Bool = false) -> Self {
    Self(interval: paused ? .infinity : minimumInterval ?? 0.1)
  }

  /// The time until the next tick, which comes a whole number of intervals from the start.
  func pause(after date: Date) -> TimeInterval {
    let step: TimeInterval = max(interval, 0.02)
    let past: TimeInterval = date.timeIntervalSince(start).truncatingRemainder(dividingBy: step)
    return past < 0 ? -past : past > 0 ? step - past : step
  }
}

/// What a timeline's content is given.
public struct TimelineViewDefaultContext {
  public let date: Date
}

/// Content that is drawn anew at intervals, while it is in sight.
public struct TimelineView<Content: View>: View {
  private let schedule: TimelineSchedule
  private let content: (TimelineViewDefaultContext) -> Content

  @State private var date: Date = .now

  public init(_ schedule: TimelineSchedule, @ViewBuilder content: @escaping (TimelineViewDefaultContext) -> Content) {
    (self.schedule, self.content) = (schedule, content)
  }

  public var body: some View {
    content(TimelineViewDefaultContext(date: date)).task(id: schedule.interval) {
      while schedule.interval.isFinite, !Task.isCancelled {
        date = .now
        try? await Task.sleep(for: .seconds(schedule.pause(after: .now)))
      }
    }
  }
}
