import Foundation

/// When a timeline is drawn anew.
public struct TimelineSchedule: Sendable {
  fileprivate let interval: TimeInterval

  public static let everyMinute: Self = Self(interval: 60)
  public static let animation: Self = .animation(minimumInterval: nil)

  public static func periodic(from startDate: Date, by interval: TimeInterval) -> Self { Self(interval: interval) }

  public static func animation(minimumInterval: Double?, paused: Bool = false) -> Self {
    Self(interval: paused ? .infinity : minimumInterval ?? 0.1)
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
        try? await Task.sleep(for: .seconds(max(schedule.interval, 0.02)))
      }
    }
  }
}
