import Foundation
import SwiftData
import Testing

/// One context goes on working while another saves the same rows.
@Suite struct OverlapTests {
  typealias Boat = Harbour.Boat
  typealias Dock = Harbour.Dock

  private let harbour: Harbour
  private var mine: ModelContext { harbour.mine }
  private var theirs: ModelContext { harbour.theirs }

  init() throws {
    harbour = try Harbour()
  }

  @Test(arguments: [false, true]) func aCascadeLeavesAPartnerThatThisContextHasTaken(catchesUp: Bool) throws {
    let (tern, gull, dinghy) = try (mine.boat("tern"), mine.boat("gull"), mine.all(Harbour.Dinghy.self)[0])
    gull.dinghy = dinghy
    try theirs.boat("tern").dinghy = theirs.all(Harbour.Dinghy.self)[0]
    try theirs.save()
    if catchesUp { #expect(try mine.boat("tern").dinghy == nil) }
    mine.delete(tern)
    try mine.save()
    #expect(try harbour.fresh.all(Harbour.Dinghy.self).map(\.boat?.name) == ["gull"])
  }

  @Test func aCascadeSparesWhatOthersHaveMovedThoughThisContextRelinksToo() throws {
    try theirs.dock("north").boats.append(theirs.boat("gull"))
    try theirs.save()
    let (north, gull) = try (mine.dock("north"), mine.boat("gull"))
    mine.delete(north)
    gull.dock = nil
    try theirs.boat("tern").dock = theirs.dock("south")
    try theirs.save()
    try mine.save()
    #expect(try harbour.berths() == ["south tern"] && harbour.boats() == ["tern"])
  }

  @Test func aMemberDeletedAfterAnEditThatChangedNothingLeavesEveryList() throws {
    let (ours, others) = try (mine.dock("north"), theirs.dock("north"))
    let tern = try #require(ours.boats.first)
    #expect(others.boats.count == 1)
    tern.dock = ours
    mine.delete(tern)
    try mine.save()
    #expect(try theirs.dock("north").boats.isEmpty && ours.boats.isEmpty)
  }

  @Test func aToOneSetToWhatWasLastSeenWinsAndTakesItsPlace() throws {
    let (tern, gull, north) = try (mine.boat("tern"), mine.boat("gull"), mine.dock("north"))
    try theirs.dock("south").boats = [theirs.boat("tern"), theirs.boat("gull")]
    try theirs.dock("north").boats.append(Boat("skua"))
    try theirs.save()
    (tern.dock, gull.dock) = (north, nil)
    try mine.save()
    #expect(try harbour.berths() == ["north skua tern", "south"] && north.boats.map(\.name) == ["skua", "tern"])
  }

  @Test func aToOneSetToTheSameTargetWritesNothing() throws {
    let tern = try mine.boat("tern")
    tern.dock = tern.dock
    try mine.save()
    #expect(try harbour.berths() == ["north tern", "south"] && !mine.hasChanges)
  }

  @Test func listsThatLoadLateAgreeWithTheMembersThatAreLoaded() throws {
    try theirs.boat("gull").routes = theirs.all(Harbour.Route.self)
    try theirs.save()
    let (north, south, tern, gull) = try (mine.dock("north"), mine.dock("south"), mine.boat("tern"), mine.boat("gull"))
    let route = try mine.all(Harbour.Route.self)[0]
    #expect(gull.routes == [route] && tern.routes == [])
    try theirs.boat("tern").dock = theirs.dock("south")
    try theirs.all(Harbour.Route.self)[0].boats = [theirs.boat("tern")]
    try theirs.save()
    #expect(tern.dock?.boats == [tern] && south.boats == [] && route.boats == [gull])
    _ = try mine.count(Dock.self)
    #expect(north.boats == [] && south.boats == [tern] && route.boats == [tern] && gull.routes == [])
  }

  @Test func aRollbackLeavesAContestedMemberInTheListThatOthersChose() throws {
    let (tern, south) = try (mine.boat("tern"), mine.dock("south"))
    tern.dock = nil
    try theirs.boat("tern").dock = theirs.dock("south")
    try theirs.save()
    #expect(try mine.dock("south").boats == [])
    mine.rollback()
    #expect(tern.dock === south && south.boats == [tern])
  }

  @Test(arguments: [false, true]) func childrenOfAParentDeletedElsewhereGoWithIt(isLinkedLate: Bool) throws {
    let (south, gull, skua) = try (mine.dock("south"), mine.boat("gull"), Boat("skua"))
    if !isLinkedLate { south.boats = [gull, skua] }
    theirs.delete(try theirs.dock("south"))
    try theirs.save()
    if isLinkedLate {
      _ = try mine.count(Dock.self)
      (gull.dock, skua.dock) = (south, south)
      mine.insert(skua)
    }
    try mine.save()
    #expect(try harbour.boats() == ["tern"])
  }

  @Test(arguments: [false, true]) func aLateValueOfADeletedRowIsReportedAndBlocksSaves(catchesUp: Bool) throws {
    let (tern, gull) = try (mine.boat("tern"), mine.boat("gull"))
    theirs.delete(try theirs.boat("tern"))
    try theirs.save()
    if catchesUp { _ = try mine.count(Boat.self) }
    gull.chart = tern.chart
    #expect(harbour.hasReported(.invalidValue) && tern.name == "tern")
    #expect(throws: SwiftDataError.invalidValue) { try mine.save() }
    mine.rollback()
    try mine.save()
  }

  @Test func deletingWhatOthersHaveDeletedIsNoError() throws {
    let tern = try mine.boat("tern")
    try theirs.delete(model: Boat.self)
    mine.delete(tern)
    try mine.save()
    #expect(harbour.reports.values.isEmpty && tern.modelContext == nil)
  }

  @Test func anEditAfterTheContextHasGoneIsReportedOnce() throws {
    let north = try harbour.fresh.dock("north")
    (north.depth, north.revision) = (1, 2)
    #expect(harbour.reports.values.count == 1 && harbour.hasReported(.unsavedChanges) && north.depth == 1)
  }

  @Test func takingChildrenFromADraftLeavesItOut() throws {
    let south = try mine.dock("south")
    let drafts = (0..<3).map { Dock("south", depth: 9, boats: [Boat("a\($0)"), Boat("b\($0)")]) }
    south.boats = drafts[0].boats
    south.boats.append(contentsOf: drafts[1].boats)
    for boat in drafts[2].boats { boat.dock = south }
    try mine.save()
    #expect(drafts.allSatisfy { $0.modelContext == nil && $0.boats.isEmpty } && south.depth == 0)
    #expect(try harbour.berths() == ["north tern", "south a0 b0 a1 b1 a2 b2"])
  }
}
