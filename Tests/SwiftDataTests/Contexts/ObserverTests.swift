import Foundation
import SwiftData
import Testing

@Suite @MainActor struct ObserverTests {
  typealias Shelf = Kitchen.Shelf
  typealias Jar = Kitchen.Jar

  /// Counts the statements that fetch jars.
  func countFetches(on container: ModelContainer) -> Recorder<String> {
    let fetches = Recorder<String>()
    container.statementLog = StatementLog { if $0.sql.contains("\"Jar\" t0") { fetches.append($0.sql) } }
    return fetches
  }

  func changes(of read: () -> some Any) -> Recorder<Bool> {
    let fired = Recorder<Bool>()
    withObservationTracking {
      _ = read()
    } onChange: {
      fired.append(true)
    }
    return fired
  }

  @Test func itFollowsUnsavedChangesAndRollbacks() async throws {
    let context = try Kitchen.scratch().quietContext()
    let observer = try ResultsObserver<Jar, Never>(
      filterBy: #Predicate { $0.shelf?.name == "top" }, sortBy: [SortDescriptor(\.label)], modelContext: context)
    let fired = changes { observer.results }
    let shelf = Shelf("top")
    shelf.jars = [Jar("salt"), Jar("honey")]
    context.insert(shelf)
    #expect(try await eventually { !fired.values.isEmpty })
    #expect(observer.results.map(\.label) == ["honey", "salt"])
    try context.save()
    shelf.name = "bottom"
    #expect(observer.results.isEmpty)
    context.rollback()
    #expect(observer.results.count == 2)
    try context.delete(model: Jar.self, where: #Predicate { $0.label == "salt" })
    #expect(observer.results.map(\.label) == ["honey"])
    observer.filterBy = #Predicate { $0.grams > 0 }
    #expect(observer.results.isEmpty && observer.fetchDescriptor.sortBy.count == 1)
  }

  @Test func itFollowsAnotherProcess() async throws {
    let store = TestStore()
    let observer = try ResultsObserver<Shelf, Never>(modelContainer: store.container(Kitchen.schema))
    let fired = changes { observer.results }
    await #expect(processExitsWith: .success) { [store = store as TestStore] in
      let container = try store.container(Kitchen.schema)
      try await Kitchen.Cook(modelContainer: container).add(shelf: "theirs")
    }
    #expect(try await eventually { !fired.values.isEmpty })
    #expect(observer.results.map(\.name) == ["theirs"])
  }

  @Test func unrelatedSavesFetchNothingAndABurstFetchesSeldom() async throws {
    let container = try Kitchen.scratch()
    let cook = Kitchen.Cook(modelContainer: container)
    let observer = try ResultsObserver<Jar, Never>(filterBy: #Predicate { $0.grams == 0 }, modelContainer: container)
    let history = try HistoryObserver(observedModels: [Shelf.self], modelContainer: container)
    let fetches = countFetches(on: container)
    /// Returns how often the saves paused for long enough to end a burst.
    @Sendable func saveMany(_ make: () -> some PersistentModel, in context: ModelContext) throws -> Int {
      try (0..<1000).count { _ in
        try ContinuousClock().measure {
          context.insert(make())
          try context.save()
        } > .milliseconds(3)
      }
    }
    _ = try await cook.perform { try saveMany(Kitchen.Note.init, in: $0) }
    try await cook.add(shelf: "the end")
    #expect(try await eventually { history.eventCounter == 1 })
    #expect(observer.results.isEmpty && fetches.values.isEmpty)

    let start = ContinuousClock.now
    let lulls = try await cook.perform { try saveMany({ Jar("salt") }, in: $0) }
    #expect(try await eventually { observer.results.count == 1000 })
    // Pauses between fetches double up to a quarter of a second, and may start afresh after a lull.
    #expect(fetches.values.count <= 20 + 7 * lulls + Int((.now - start) / .milliseconds(100)))
  }

  @Test func aComputedPropertyFollowsAllThatTheModelReaches() async throws {
    let container = try Kitchen.scratch()
    let context = ModelContext(container)
    let shelf = Shelf("top")
    shelf.jars = [Jar("salt")]
    context.insert(shelf)
    try context.save()
    let observer = try ResultsObserver<Shelf, Never>(filterBy: #Predicate { $0.load > 0 }, modelContainer: container)
    let fired = changes { observer.results }
    shelf.jars[0].grams = 3
    try context.save()
    #expect(try await eventually { !fired.values.isEmpty })
    #expect(observer.results.count == 1)
  }

  @Test func sectionsFollowTheirKey() throws {
    let context = try Kitchen.scratch().quietContext()
    let jars = ["a", "b", "c"].map(Kitchen.Crock.init)
    (jars[0].glaze, jars[2].glaze) = ("blue", "blue")
    for jar in jars { context.insert(jar) }
    let observer = try ResultsObserver<Kitchen.Crock, String>(
      sortBy: [SortDescriptor(\.label)], sectionBy: \.glaze, modelContext: context)
    #expect(observer.sections?.sectionTitles == ["blue", ""])
    #expect(observer.sections?[sectionTitle: "blue"]?.map(\.label) == ["a", "c"])
    #expect(observer.indexPath(for: jars[2]) == [0, 1] && observer.element(at: [1, 0]) === jars[1])
    #expect(observer.element(at: [1, 1]) == nil)
    jars[0].glaze = "red"
    #expect(observer.sections?.sectionTitles == ["red", "", "blue"])
    #expect(observer.sections?.index(ofSectionTitled: "blue") == 2)
  }

  @Test nonisolated func withoutAnActorItTellsAndFetchesWhenRead() async throws {
    let container = try Kitchen.scratch()
    let observer = try ResultsObserver<Shelf, Never>(modelContainer: container)
    let fired = Recorder<Bool>()
    withObservationTracking {
      _ = observer.results
    } onChange: {
      fired.append(true)
    }
    try await Kitchen.Cook(modelContainer: container).add(shelf: "top")
    #expect(try await eventually { !fired.values.isEmpty })
    #expect(observer.results.count == 1)
  }

  @Test nonisolated func readingWhileBeingToldDoesNotLoseTheChange() throws {
    let context = try Kitchen.scratch().quietContext()
    let shelf = Shelf("top")
    context.insert(shelf)
    nonisolated(unsafe) let observer = try ResultsObserver<Shelf, Never>(
      filterBy: #Predicate { $0.name == "top" }, modelContext: context)
    let counts = Recorder<Int>()
    withObservationTracking {
      _ = observer.results
    } onChange: {
      counts.append(observer.results.count)
    }
    shelf.name = "bottom"
    #expect(counts.values == [1] && observer.results.isEmpty)
  }

  @Test func theSequenceGivesEachStateAndEndsWhenCancelled() async throws {
    let container = try Kitchen.scratch()
    let seen = Recorder<[String]>()
    let reader = Task.detached {
      for try await shelves in ModelContext(container).results(FetchDescriptor<Shelf>()) {
        seen.append(shelves.map(\.name))
      }
    }
    #expect(try await eventually { seen.values == [[]] })
    let cook = Kitchen.Cook(modelContainer: container)
    try await cook.add(shelf: "top")
    #expect(try await eventually { seen.values.last == ["top"] })
    try await cook.perform { _ = try $0.update(model: Shelf.self, .set(\.name, to: "upper")) }
    #expect(try await eventually { seen.values.last == ["upper"] })
    reader.cancel()
    try await reader.value
  }

  @Test func aHistoryObserverFiltersByAuthorAndStartsAtItsToken() async throws {
    let container = try Kitchen.scratch()
    let context = ModelContext(container)
    for author in ["importer", "editor"] {
      context.author = author
      context.insert(Kitchen.Note())
      try context.save()
    }
    let token = try context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>())[0].token
    let observers = try [["importer"], ["editor"]].map {
      try HistoryObserver(historyTokens: [token.storeIdentifier: token], authors: $0, modelContainer: container)
    }
    #expect(try await eventually { observers[1].eventCounter == 1 })
    context.insert(Kitchen.Note())
    try context.save()
    #expect(try await eventually { observers[1].eventCounter == 2 })
    #expect(observers[0].eventCounter == 0)
  }
}

extension Kitchen.Shelf {
  var load: Int { jars.map(\.grams).reduce(0, +) }
}
