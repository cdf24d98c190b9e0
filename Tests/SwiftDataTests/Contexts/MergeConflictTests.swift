import SwiftData
import Testing

@Suite struct MergeConflictTests {
  private let harbour: Harbour
  private let north: Harbour.Dock
  private var mine: ModelContext { harbour.mine }

  init() throws {
    harbour = try Harbour()
    harbour.mine.conflictPolicy = .throwOnMergeConflict
    north = try harbour.mine.dock("north")
  }

  /// Saves a change in the other context, which this one may then catch up with by an unrelated count.
  private func elsewhere(refreshing: Bool = true, _ change: (ModelContext, Harbour.Dock) throws -> Void) throws {
    try change(harbour.theirs, harbour.theirs.dock("north"))
    try harbour.theirs.save()
    if refreshing { _ = try mine.count(Harbour.Route.self) }
  }

  private func expectConflict(sourceLocation: SourceLocation = #_sourceLocation) {
    #expect(throws: SwiftDataError.mergeConflict, sourceLocation: sourceLocation) { try mine.save() }
    mine.rollback()
  }

  @Test(arguments: [false, true]) func anEditOnAStaleReadingConflicts(refreshing: Bool) throws {
    let seen = north.revision
    try elsewhere(refreshing: refreshing) { $1.revision += 1 }
    north.revision = seen + 1
    #expect(north.revision == 1)
    expectConflict()
    north.revision = 2
    try mine.save()
  }

  @Test func aToOneThatWasRefreshedUnseenConflicts() throws {
    let (tern, south) = try (mine.boat("tern"), mine.dock("south"))
    #expect(tern.dock === north)
    try elsewhere { $1.boats = [] }
    tern.dock = south
    expectConflict()
  }

  @Test func aRefreshThatTheProgramHasReadIsNoConflict() throws {
    try elsewhere { ($1.depth, $1.revision) = (3, 1) }
    #expect(north.revision == 1)
    (north.depth, north.revision) = (4, 2)
    try mine.save()
  }

  @Test func whatAPredicateReadsIsNotSeenByTheProgram() throws {
    try elsewhere { $1.revision = 1 }
    _ = try mine.count(Harbour.Dock.self, #Predicate { $0.revision.description == "1" })
    north.revision = 1
    expectConflict()
  }

  @Test(arguments: [false, true]) func anEditOfADeletedRowConflicts(refreshing: Bool) throws {
    try elsewhere(refreshing: refreshing) { $0.delete($1) }
    north.depth = 1
    expectConflict()
    try mine.save()
  }

  @Test(arguments: [false, true], [false, true]) func deletingAnEditedRowConflicts(refreshing: Bool, byLink: Bool)
    throws
  {
    #expect(north.boats.count == 1)
    try elsewhere(refreshing: refreshing) { if byLink { $1.boats.append(Harbour.Boat("skua")) } else { $1.depth = 1 } }
    mine.delete(north)
    expectConflict()
    mine.delete(north)
    try mine.save()
  }

  @Test func aCascadeToAnEditedRowConflictsThoughItWasNeverRead() throws {
    mine.delete(north)
    try elsewhere(refreshing: false) { $1.boats[0].length = 9 }
    expectConflict()
  }

  @Test func aContextsOwnBatchesAreNoConflict() throws {
    north.depth = 1
    try mine.boat("gull").length = 1
    try mine.update(model: Harbour.Dock.self, .set(\.depth, to: 2))
    try mine.delete(model: Harbour.Boat.self)
    try mine.save()
    #expect(try harbour.fresh.all(Harbour.Dock.self).map(\.depth) == [1, 2])
  }
}
