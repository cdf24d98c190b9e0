import Foundation
import SwiftData
import Testing

/// Undo where it meets saves, upserts and other contexts.
@Suite struct UndoAmongOthersTests {
  typealias Boat = Harbour.Boat
  typealias Dock = Harbour.Dock

  private let harbour: Harbour
  private let undo = UndoManager()
  private var mine: ModelContext { harbour.mine }
  private var theirs: ModelContext { harbour.theirs }

  init() throws {
    harbour = try Harbour()
    undo.groupsByEvent = false
    mine.undoManager = undo
  }

  private func undoAndSave() throws {
    undo.undo()
    try mine.save()
  }

  @Test(.except(on: .custom, "The store names each row that it is given."))
  func aDeletedModelComesBackAsItself() throws {
    let (north, watched) = try (mine.dock("north"), theirs.dock("north"))
    let identifiers = [north.persistentModelID, north.boats[0].persistentModelID]
    mine.delete(north)
    try mine.save()
    undo.undo()
    #expect(try mine.all(Dock.self).map(\.name) == ["north", "south"] && mine.model(for: identifiers[0]) === north)
    try mine.save()
    #expect([north.persistentModelID, north.boats[0].persistentModelID] == identifiers)
    #expect(try harbour.berths() == ["north tern", "south"] && harbour.fresh.boat("tern").chart == Data([7]))
    #expect(try theirs.dock("north") === watched && watched.boats.count == 1)
    undo.redo()
    try mine.save()
    #expect(try harbour.berths() == ["south"])
  }

  @Test(arguments: [false, true]) func anUpsertIsUndoneToTheRowsFormerValues(isLoaded: Bool) throws {
    let south = isLoaded ? try mine.dock("south") : nil
    mine.delete(try mine.boat("gull"))
    mine.insert(Dock("south", depth: 5, boats: [Boat("skua")]))
    try mine.save()
    #expect(try harbour.fresh.dock("south").depth == 5)
    try undoAndSave()
    #expect(try harbour.berths() == ["north tern", "south"] && harbour.fresh.dock("south").depth == 0)
    try undoAndSave()
    #expect(try harbour.boats() == ["tern", "gull"] && (south?.depth ?? 0) == 0)
  }

  @Test func anUpsertIsUndoneThoughItsNewcomerWasDeletedAndBroughtBack() throws {
    let newcomer = Dock("north", depth: 5)
    mine.insert(newcomer)
    mine.delete(newcomer)
    try undoAndSave()
    #expect(try harbour.fresh.dock("north").depth == 5)
    try undoAndSave()
    #expect(try harbour.berths() == ["north tern", "south"] && harbour.fresh.dock("north").depth == 0)
  }

  @Test func aRowThatOneStepUpsertsTwiceAndDeletesComesBack() throws {
    undo.beginUndoGrouping()
    for depth in 1...2 {
      mine.insert(Dock("north", depth: depth))
      try mine.save()
    }
    mine.delete(try mine.dock("north"))
    try mine.save()
    undo.endUndoGrouping()
    try undoAndSave()
    #expect(try harbour.berths().sorted() == ["north tern", "south"] && harbour.fresh.dock("north").depth == 0)
  }

  @Test func anUpsertIsUndoneWithTheModelThatItLinkedOneWay() throws {
    let newcomer = Dock("south")
    newcomer.flagship = Boat("skua")
    mine.insert(newcomer)
    try mine.save()
    try undoAndSave()
    #expect(try harbour.boats() == ["tern", "gull"] && harbour.fresh.dock("south").flagship == nil)
  }

  @Test func anUpsertIsUndoneToWhatTheRowHeldBeforeLaterSteps() throws {
    let (south, gull) = try (mine.dock("south"), mine.boat("gull"))
    mine.insert(Dock("south", depth: 2))
    south.depth = 3
    south.flagship = gull
    try mine.save()
    while undo.canUndo { undo.undo() }
    #expect(south.depth == 0 && south.flagship == nil)
  }

  @Test func anOrderThatOthersHaveSavedStays() throws {
    try theirs.dock("north").boats += [theirs.boat("gull"), Boat("skua"), Boat("petrel")]
    try theirs.save()
    try mine.dock("north").boats.remove(at: 1)
    try mine.save()
    try theirs.dock("north").boats.reverse()
    try theirs.save()
    try undoAndSave()
    #expect(try harbour.berths() == ["north petrel skua tern gull", "south"])
  }

  @Test func anUnsavedUndoYieldsToWhatOthersSaveMeanwhile() throws {
    let (north, south, tern) = try (mine.dock("north"), mine.dock("south"), mine.boat("tern"))
    undo.beginUndoGrouping()
    (north.depth, north.revision, south.depth, tern.dock) = (1, 1, 1, south)
    undo.endUndoGrouping()
    try mine.save()
    undo.undo()
    south.depth = 3
    try theirs.update(model: Dock.self, .set(\.depth, to: 2))
    try theirs.boat("tern").dock = nil
    try theirs.save()
    try mine.save()
    #expect(try harbour.fresh.all(Dock.self).map(\.depth) == [2, 3] && north.revision == 0)
    #expect(try harbour.berths() == ["north", "south"] && north.boats.isEmpty)
  }

  @Test(arguments: 0..<2) func anUndoneInsertionStaysIfOthersBuildOnItBeforeTheSave(way: Int) throws {
    mine.insert(Dock("east", boats: [Boat("skua")]))
    try mine.save()
    undo.undo()
    if way == 0 { try theirs.boat("skua").length = 9 } else { try theirs.boat("tern").dock = theirs.dock("east") }
    try theirs.save()
    let stored = try harbour.berths()
    try mine.save()
    #expect(try harbour.berths() == stored)
  }

  @Test(arguments: [false, true]) func whatOthersHaveSavedSinceStays(isSaved: Bool) throws {
    let (north, south, tern) = try (mine.dock("north"), mine.dock("south"), mine.boat("tern"))
    undo.beginUndoGrouping()
    (north.depth, north.revision, tern.dock) = (1, 1, south)
    undo.endUndoGrouping()
    if isSaved { try mine.save() }
    try theirs.dock("north").depth = 2
    theirs.insert(Dock("east", boats: [try theirs.boat("tern")]))
    try theirs.save()
    try undoAndSave()
    #expect(try harbour.berths() == ["north", "south", "east tern"])
    #expect(try harbour.fresh.dock("north").depth == 2 && north.revision == 0)
  }

  @Test func anEditThatWasUndoneDoesNotWinOverALaterSave() throws {
    try mine.dock("north").depth = 1
    undo.undo()
    try theirs.dock("north").depth = 2
    try theirs.save()
    try mine.save()
    #expect(try harbour.fresh.dock("north").depth == 2)
  }

  @Test(arguments: 0..<3) func anInsertionThatOthersHaveBuiltOnStays(way: Int) throws {
    mine.insert(Dock("east", boats: [Boat("skua")]))
    try mine.save()
    switch way {
    case 0: try theirs.boat("skua").length = 9
    case 1: try theirs.dock("east").boats.append(Boat("petrel"))
    default: try theirs.dock("north").flagship = theirs.boat("skua")
    }
    try theirs.save()
    let stored = try harbour.berths()
    try undoAndSave()
    #expect(try harbour.berths() == stored)
  }

  @Test func undoingADeletionBringsBackWhatOthersHadAddedToIt() throws {
    mine.delete(try mine.dock("south"))
    try mine.dock("north").depth = 1
    try theirs.dock("south").boats.append(Boat("skua"))
    try theirs.save()
    try mine.save()
    undo.undo()
    try undoAndSave()
    #expect(try harbour.berths() == ["north tern", "south skua"])
  }

  @Test func aRowThatOthersDeletedTooStaysDeleted() throws {
    mine.delete(try mine.boat("gull"))
    theirs.delete(try theirs.boat("gull"))
    try theirs.save()
    try undoAndSave()
    #expect(try harbour.boats() == ["tern"])
  }

  @Test func aModelThatComesBackDoesNotOverwriteOneWithItsKey() throws {
    mine.delete(try mine.dock("south"))
    try mine.save()
    theirs.insert(Dock("south", depth: 5))
    try theirs.save()
    #expect(throws: SwiftDataError.modelValidationFailure) { try undoAndSave() }
    undo.redo()
    try mine.save()
    #expect(try harbour.fresh.dock("south").depth == 5)
  }
}
