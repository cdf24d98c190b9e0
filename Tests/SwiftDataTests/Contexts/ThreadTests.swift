import Foundation
import Testing

@testable import SwiftData

@Suite struct ThreadTests {
  @Model class Vessel {
    var berth: Berth?
    init() {}
  }

  @Model class Berth {
    init() {}
  }

  @Model final class LateBerth: Berth {
    @Relationship(inverse: \Vessel.berth) var vessels: [Vessel] = []
    override init() { super.init() }
  }

  /// In a process of its own, so that a hang holds up no other test's main actor.
  @Test func anObserverOnTheMainQueueRunsWithinASaveOnTheMainActor() async {
    await #expect(processExitsWith: .success) { @MainActor in
      alarm(60)
      let context = try ModelContainer.inMemory(Harbour.Dock.self).mainContext
      context.undoManager = UndoManager()
      let heard = Recorder<Notification.Name>()
      let names = [.NSUndoManagerDidOpenUndoGroup, ModelContext.willSave, ModelContext.didSave]
      let tokens = names.map { name in
        NotificationCenter.default.addObserver(forName: name, object: nil, queue: .main) { heard.append($0.name) }
      }
      await Task.yield()
      context.insert(Harbour.Dock("east"))
      try context.save()
      #expect(heard.values == names && tokens.count == 3)
    }
  }

  @Test func theVariableBehindTheCurrentOperationQueueIsFound() {
    #expect(NotificationCenter.currentQueueKey != nil)
  }

  /// `make sanitize` is what would see the race.
  @Test func aSubclassMayNameAnInverseWhileOtherThreadsUseIt() async {
    #expect(Vessel().berth == nil)
    let counts = await withTaskGroup { group in
      for number in 0..<4 {
        group.addTask {
          let (vessel, berth) = (Vessel(), number % 2 == 0 ? Berth() : LateBerth())
          for _ in 0..<200 { (vessel.berth, vessel.berth) = (nil, berth) }
          defer { vessel.berth = nil }
          return (berth as? LateBerth)?.vessels.count ?? 0
        }
      }
      return await group.reduce(0, +)
    }
    #expect(counts == 2)
  }

  #if DEBUG
    @Test func aSecondThreadThatOnlyLoadsARelationshipStopsADebugBuild() async throws {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        let harbour = try Harbour()
        nonisolated(unsafe) let docks = try harbour.mine.all(Harbour.Dock.self)
        harbour.container.statementLog = StatementLog { _ in
          let done = DispatchSemaphore(value: 0)
          Thread.detachNewThread {
            _ = docks[1].boats
            done.signal()
          }
          done.wait()
        }
        withExtendedLifetime(harbour) { _ = docks[0].boats }
      }
      let message = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
      #expect(message.contains("Two threads are using"))
    }
  #endif
}
