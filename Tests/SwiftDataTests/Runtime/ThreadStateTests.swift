import Foundation
import Observation
import Synchronization
import Testing

@testable import SwiftData

@Suite struct ThreadStateTests {
  private final class Token: Sendable {}

  private func tracking<Result>(_ body: () -> Result) -> Result {
    withObservationTracking(body, onChange: {})
  }

  @Test func trackingIsActiveOnlyInsideItsScope() {
    let states = [
      ObservationTracking.isActive,
      tracking { ObservationTracking.isActive },
      tracking { tracking { ObservationTracking.isActive } && ObservationTracking.isActive },
      ObservationTracking.isActive,
    ]
    #expect(states == [false, true, true, false])
  }

  @Test func trackingOnOneThreadIsNotSeenOnAnother() {
    let seen = Mutex<[Bool]>([])
    let done = DispatchSemaphore(value: 0)
    tracking {
      Thread.detachNewThread {
        let states = [ObservationTracking.isActive, tracking { ObservationTracking.isActive }]
        seen.withLock { $0 = states }
        done.signal()
      }
      done.wait()
    }
    #expect(seen.withLock { $0 } == [false, true])
  }

  @Test func askingAboutTrackingRetainsNothing() {
    weak var released: Token?
    do {
      let token = Token()
      released = token
      _ = withObservationTracking({ ObservationTracking.isActive }, onChange: { withExtendedLifetime(token) {} })
    }
    #expect(released == nil)
  }

  @Test @MainActor func theMainActorIsOnTheMainQueue() async {
    #expect(MainQueue.isCurrent)
    #expect(await Task.detached { MainQueue.isCurrent }.value == false)
    #expect(MainQueue.isCurrent)
  }
}
