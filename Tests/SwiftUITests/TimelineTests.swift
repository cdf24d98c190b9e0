import Foundation
import Testing

@testable import RoostViews

@Suite struct TimelineTests {
  @Test func aTickComesAWholeNumberOfIntervalsFromTheStart() {
    let start = Date(timeIntervalSinceReferenceDate: 6_007)
    #expect(TimelineSchedule.everyMinute.pause(after: start) == 53)
    let periodic = TimelineSchedule.periodic(from: start, by: 10)
    #expect([-3, 0, 24].map { periodic.pause(after: start + $0) } == [3, 10, 6])
  }
}
