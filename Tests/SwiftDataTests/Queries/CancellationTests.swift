import Foundation
import SwiftData
import Testing

/// Each task cancels itself, so that no test waits on another thread.
@Suite(.except(on: .custom, "It runs its own fetches.")) struct CancellationTests {
  @Model final class Row {
    var number: Int
    var group: Group?

    var isSlowlyEven: Bool {
      usleep(200)
      return number.isMultiple(of: 2)
    }

    init(_ number: Int) { self.number = number }
  }

  @Model final class Group {
    @Relationship(inverse: \Row.group) var rows: [Row] = []
    init() {}
  }

  private func inCancelledTask(rows: Int, _ body: @escaping @Sendable (ModelContext) throws -> Void) async throws {
    let container = try TestStore().container(Row.self)
    let (context, group) = (container.quietContext(), Group())
    context.insert(group)
    group.rows = (0..<rows).map(Row.init)
    try context.save()
    try await Task {
      withUnsafeCurrentTask { $0?.cancel() }
      try body(container.quietContext())
    }.value
  }

  @Test(.timeLimit(.minutes(10))) func aFetchThatWouldNeverEndStopsAndTheContextGoesOn() async throws {
    try await inCancelledTask(rows: 2000) { context in
      let endless: FetchSQL = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"
      #expect(throws: CancellationError.self) { try context.fetch(Int.self, sql: endless) }
      let cubic = #Predicate<Row> { first in
        first.group?.rows.contains { second in
          second.group?.rows.contains { $0.number + second.number + first.number < 0 } == true
        } == true
      }
      #expect(throws: CancellationError.self) { try context.count(Row.self, cubic) }
      #expect(throws: CancellationError.self) { try context.all(Row.self, #Predicate { $0.isSlowlyEven }) }
      #expect(try context.all(Group.self)[0].rows.count == 2000)
      context.insert(Row(-1))
      try context.save()
      #expect(try context.all(Row.self, #Predicate { $0.number < 0 }).count == 1)
    }
  }

  @Test func writesAndObserversAreNotCancelled() async throws {
    try await inCancelledTask(rows: 800) { context throws in
      let slow = #Predicate<Row> { $0.isSlowlyEven }
      #expect(try ResultsObserver<Row, Never>(filterBy: slow, modelContext: context).results.count == 400)
      #expect(try context.update(model: Row.self, where: slow, .set(\.number, to: 0)) == 400)
    }
  }
}
