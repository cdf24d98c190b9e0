import Foundation
import SwiftData
import Testing

/// Builds of different ages on one store, both running and opening.
@Suite(.except(on: .custom, "A custom store has no catalog.")) struct MixedBuildTests {
  enum Old {
    @Model final class Shelf {
      var name: String
      var labels: [Label] = []
      var spares: [Label] = []
      init(_ name: String) { self.name = name }
    }

    @Model final class Jar {
      #Index<Jar>([\.name])
      var name: String
      var lid = "cork"
      var shelf: Shelf?
      init(_ name: String, on shelf: Shelf? = nil) { (self.name, self.shelf) = (name, shelf) }
    }

    @Model final class Label {
      var text: String
      init(_ text: String) { self.text = text }
    }
  }

  /// Adds, renames and retires.
  enum New {
    @Model(originalName: "Shelf") final class Rack {
      @Attribute(.unique, originalName: "name") var title: String
      var name = "a new property"
      @Relationship(deleteRule: .cascade, inverse: \Jar.rack) var jars: [Jar] = []
      @Relationship(inverse: \Label.rack) var labels: [Label] = []
      @Relationship(inverse: \Label.spareOn) var spares: [Label] = []
      @Relationship(deleteRule: .deny) var bills: [Bill] = []
      init(_ title: String) { self.title = title }
    }

    @Model class Jar {
      var name: String
      var token = UUID()
      var made = Date.now
      var size: Int? = 5
      @Relationship(originalName: "shelf") var rack: Rack?
      init(_ name: String) { self.name = name }
    }

    @Model final class Urn: Jar {}

    @Model final class Label {
      var text: String
      var rack: Rack?
      var spareOn: [Rack] = []
      init(_ text: String) { self.text = text }
    }

    @Model final class Bill {
      init() {}
    }
  }

  private let store = TestStore()
  private let old: ModelContext
  private let new: ModelContext

  init() throws {
    old = try store.open(Old.Jar.self)
    let shelf = Old.Shelf("top")
    old.insert(shelf)
    for name in ["a10", "a2"] { old.insert(Old.Jar(name, on: shelf)) }
    shelf.labels = [Old.Label("jam")]
    try old.save()
    _ = try old.all(Old.Jar.self, by: SortDescriptor(\.name))
    new = try store.open(New.Urn.self)
  }

  /// The one that was running during the migration, or one that opens afterwards.
  private func older(_ isRunning: Bool) throws -> ModelContext { isRunning ? old : try store.open(Old.Jar.self) }

  @Test(arguments: [true, false]) func anOlderBuildReadsItsOwnProperties(isRunning: Bool) throws {
    let context = try older(isRunning)
    try new.all(New.Rack.self)[0].title = "bottom"
    new.insert(New.Jar("a3"))
    new.insert(New.Urn("ashes"))
    try new.save()
    #expect(try context.all(Old.Shelf.self).map(\.name) == ["bottom"])
    #expect(try context.all(Old.Jar.self, by: SortDescriptor(\.name)).map(\.name) == ["a2", "a3", "a10"])
    #expect(try context.all(Old.Jar.self, #Predicate { $0.shelf?.name == "bottom" }).count == 2)
    #expect(try context.all(Old.Jar.self).map(\.lid) == ["cork", "cork", "cork"])
  }

  @Test func itsOpeningChangesNothing() throws {
    let before = try StoreInspector(store).dump()
    for _ in 0..<2 { _ = try (store.open(Old.Jar.self), store.open(New.Urn.self)) }
    #expect(try StoreInspector(store).dump() == before)
  }

  @Test(arguments: [true, false]) func itsRowsGetTheNewerDefaults(isRunning: Bool) throws {
    let (context, start) = (try older(isRunning), Date())
    for name in ["b", "c"] { context.insert(Old.Jar(name)) }
    context.insert(Old.Shelf("low"))
    try context.save()
    let jars = try new.all(New.Jar.self).suffix(2)
    #expect(Set(jars.map(\.token)).count == 2 && jars.allSatisfy { $0.made >= start && $0.size == 5 })
    #expect(try new.all(New.Rack.self).map(\.name) == ["a new property", "a new property"])
  }

  @Test(arguments: [true, false]) func itObeysTheNewerRules(isRunning: Bool) throws {
    let context = try older(isRunning)
    let shelves = ["low", "top", "side"].map(Old.Shelf.init)
    shelves.forEach(context.insert)
    StoreInspector.expect(.uniquenessConflict, saying: "Rack", "title") { try context.save() }
    let clash = #expect(throws: SwiftDataError.self) { try context.save() }
    #expect(clash?.identifiers == [shelves[1].persistentModelID])
    context.rollback()

    let rack = try new.all(New.Rack.self)[0]
    rack.bills = [New.Bill()]
    try new.save()
    let jars = try context.all(Old.Jar.self)
    context.delete(try context.all(Old.Shelf.self)[0])
    StoreInspector.expect(.modelValidationFailure, saying: "Rack.bills") { try context.save() }
    rack.bills = []
    try new.save()
    try context.save()
    #expect(try new.count(New.Jar.self) == 0 && jars.allSatisfy { $0.modelContext == nil })
    #expect(try StoreInspector(store).problems() == [])
  }

  @Test func itsLinksShowFromTheEndsThatItLacks() throws {
    new.insert(New.Rack("low"))
    try new.save()
    let (racks, label) = (try new.all(New.Rack.self), try new.all(New.Label.self)[0])
    #expect(racks.map(\.jars.count) == [2, 0] && label.spareOn == [] && racks[0].labels[0].rack == racks[0])

    let (shelves, jars) = (try old.all(Old.Shelf.self), try old.all(Old.Jar.self))
    old.insert(Old.Jar("first", on: shelves[1]))
    try old.save()
    jars[0].shelf = shelves[1]
    shelves[1].spares = shelves[0].labels
    shelves[1].labels = [Old.Label("tea"), shelves[0].labels.removeLast()]
    try old.save()

    _ = try new.all(New.Rack.self)
    #expect(racks.map { $0.jars.map(\.name) } == [["a2"], ["first", "a10"]] && label.spareOn == [racks[1]])
    #expect(racks.map { $0.labels.map(\.text) } == [[], ["tea", "jam"]])
    #expect(try new.all(New.Label.self).map(\.rack) == [racks[1], racks[1]])

    shelves[0].labels = [shelves[1].labels[0]]
    StoreInspector.expect(.modelValidationFailure, saying: "Label.rack", "newer build") { try old.save() }
  }

  @Test func anIdentifierMeansTheSameRowToBoth() throws {
    let (shelf, rack) = (try old.all(Old.Shelf.self)[0], try new.all(New.Rack.self)[0])
    #expect(new.model(for: shelf.persistentModelID) as? New.Rack == rack)
    #expect(try (store.open(Old.Jar.self).model(for: rack.persistentModelID) as? Old.Shelf)?.name == "top")
  }

  @Test func aHigherVersionGoesBackForGood() throws {
    let context = try store.container(Schema([Old.Jar.self], version: Schema.Version(1, 0, 1))).quietContext()
    context.insert(Old.Shelf("top"))
    try context.save()
    #expect(try context.all(Old.Shelf.self).map(\.name) == ["top", "top"])
    #expect(try context.all(Old.Jar.self).map(\.shelf?.name) == ["top", "top"])
    // A label may now be on several shelves, which its to-one could not show.
    StoreInspector.expect(.storeSchemaChanged, saying: "Label.rack") { try new.all(New.Rack.self) }
  }

  @Test func whatIsPrunedRefusesTheBuildsThatNeedIt() throws {
    try Workbench().roost(["prune"] + store.operands + ["--drop"])
    StoreInspector.expect(.storeSchemaChanged, saying: "Jar.lid", "raise their version") { try old.all(Old.Shelf.self) }
    StoreInspector.expect(.backwardMigration, saying: "Jar.lid", "raise their version") {
      try store.open(Old.Jar.self)
    }
    new.insert(New.Jar("goes on"))
    try new.save()
  }

  enum Tool {
    @Model final class Rack {
      var title: String
      init(_ title: String) { self.title = title }
    }
  }

  @Test func aToolThatMayNotMigrateSavesBesideTheProgram() throws {
    let tool = try store.container(Schema([Tool.Rack.self]), allowsMigration: false).quietContext()
    tool.insert(Tool.Rack("low"))
    try tool.save()
    tool.insert(Tool.Rack("top"))
    StoreInspector.expect(.uniquenessConflict) { try tool.save() }
    #expect(try new.all(New.Rack.self).map(\.title) == ["top", "low"])
    StoreInspector.expect(.migrationRequired, saying: "allowsMigration", "Memo is not in the store") {
      try store.container(Schema([Memo.self]), allowsMigration: false)
    }
  }

  enum Demanding {
    @Model final class Label {
      var text = ""
      var day = Calendar(identifier: .gregorian).startOfDay(for: .now)
      init() {}
    }
  }

  @Test func aDefaultThatOnlyTheNewerBuildCanWorkOutRefusesAnInsertion() throws {
    let store = TestStore()
    let old = try store.open(Old.Label.self)
    old.insert(Old.Label("kept"))
    try old.save()
    _ = try store.open(Demanding.Label.self)
    old.insert(Old.Label("new"))
    StoreInspector.expect(.modelValidationFailure, saying: "Label.day", "raise their version") { try old.save() }
    old.rollback()
    try old.all(Old.Label.self)[0].text = "edited"
    try old.save()
    #expect(try store.open(Demanding.Label.self).all(Demanding.Label.self).map(\.text) == ["edited"])
  }

  @Test(arguments: ["featuresToRead", "featuresToWrite"]) func anUnknownFeatureIsRefusedByName(list: String) throws {
    try store.editCatalog { $0.replacing("\"\(list)\":[]", with: "\"\(list)\":[\"telepathy\"]") }
    new.insert(New.Bill())
    StoreInspector.expect(.storeUnrecognized, saying: "telepathy", "newer Roost") { try new.save() }
    StoreInspector.expect(.storeUnrecognized, saying: "telepathy") { try store.open(New.Urn.self) }
    let reader = try? store.container(Schema([New.Urn.self]), allowsSave: false)
    #expect(try reader.map { try ModelContext($0).count(New.Jar.self) } == (list == "featuresToRead" ? nil : 2))
  }
}
