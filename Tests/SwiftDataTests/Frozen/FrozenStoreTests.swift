import Foundation
import SwiftData
import Testing

/// Opens copies of stores that were written when each format was released. If a test here fails, users' data would not
/// open either: mend the code, and leave the stores and the expectations as they are.
@Suite(.except(on: .custom, "A custom store has a format of its own.")) struct FrozenStoreTests {
  typealias Shelf = Frozen.Shelf
  typealias Book = Frozen.Book
  typealias Tag = Frozen.Tag
  typealias Sample = Frozen.Sample

  /// A store that was written anew would have another identifier, and another time for its first save.
  struct Release: CustomTestStringConvertible {
    static let all = [
      Release(name: "format-1", identifier: "D226D8AE-65F0-4EF4-A062-3D690A905C02", time: 819_890_838.645_168_3),
      Release(name: "format-2", identifier: "E1410971-BDF8-414C-AE20-57D5EC495673", time: 820_458_652.236_516),
    ]

    let name: String
    let identifier: String
    let time: Double

    var testDescription: String { name }
  }

  private let store = TestStore()

  private func open(_ version: any VersionedSchema.Type = Frozen.self) throws -> ModelContext {
    try store.container(Schema(versionedSchema: version)).quietContext()
  }

  private func history(in context: ModelContext) throws -> [DefaultHistoryTransaction] {
    try context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>())
  }

  private func check() throws {
    #if Postgres
      if store.kind == .postgres {
        try Workbench().roost("check", TestStore.server.absoluteString, "--namespace", store.namespace)
        return
      }
    #endif
    try Workbench().roost("check", store.url.path)
  }

  @Test(arguments: Release.all) func itIsTheReleasedStoreAndNeedsNoMigration(in release: Release) throws {
    try store.thaw(release.name)
    let before = try store.snapshot()
    let identifier = try open().all(Book.self).first?.id.storeIdentifier
    #expect(identifier == release.identifier)
    #expect(try store.snapshot() == before)
    try check()
  }

  @Test(arguments: Release.all) func everyValueReadsBack(in release: Release) throws {
    try store.thaw(release.name)
    let context = try open()
    let samples = try context.all(Sample.self)
    try #require(samples.count == Frozen.sampleCount)
    for column in Frozen.columns {
      let wrongRows = samples.indices.filter { !column.isHeld(samples[$0], $0) }
      #expect(wrongRows == [], "\(column.keyPath)")
    }
    let favourite = try #require(samples[0].favourite)
    #expect((context.model(for: favourite) as? Book)?.title == "Emma")
  }

  /// What a fetch binds has to be encoded as the stored values were.
  @Test(arguments: Release.all) func storedValuesCompareAndSort(in release: Release) throws {
    try store.thaw(release.name)
    let context = try open()
    let (price, big, cellar) = (Decimal(-10.5), UInt64(1) << 63, Int?(-1))
    #expect(try context.count(Sample.self, #Predicate { $0.decimal == price }) == 2)
    #expect(try context.count(Sample.self, #Predicate { $0.uint64 >= big }) == 4)
    #expect(try context.count(Sample.self, #Predicate { $0.text == "é" }) == 2)
    #expect(try context.count(Sample.self, #Predicate { $0.text == "a\0b" }) == 1)
    #expect(try context.count(Shelf.self, #Predicate { $0.place.floor == cellar }) == 1)
    #expect(try context.all(Shelf.self, by: SortDescriptor(\.name)).map(\.name) == Frozen.shelfNames)
  }

  @Test(arguments: Release.all) func linksKeepTheirEndsAndTheirOrder(in release: Release) throws {
    try store.thaw(release.name)
    let context = try open()
    let books = try context.all(Book.self).map {
      "\($0.title) on \($0.shelf?.name ?? "-") \($0.tags.map(\.name)) \($0.prequel?.title ?? "-") \($0.sequel?.title ?? "-")"
    }
    #expect(
      books == [
        #"Emma on Novels ["short", "comic"] - Persuasion"#, #"Persuasion on Novels ["grave", "comic"] Emma -"#,
        "Sanditon on Novels [] - -",
      ])
    let tags = try context.all(Tag.self, by: SortDescriptor(\.name)).map {
      "\($0.name) \($0.books?.map(\.title) ?? []) \($0.related.map(\.name)) \($0.opposite?.name ?? "-")"
    }
    #expect(
      tags == [
        #"comic ["Persuasion", "Emma"] ["short", "grave"] grave"#, #"grave ["Persuasion"] ["comic"] comic"#,
        #"short ["Emma"] ["comic"] -"#,
      ])
    let novels = try context.all(Shelf.self)[0]
    #expect(novels.books.map(\.title) == ["Persuasion", "Sanditon", "Emma"])
    #expect(novels.wishes.map(\.name) == ["short", "comic", "grave"])
  }

  @Test(arguments: Release.all) func classesKeepTheirOwnProperties(in release: Release) throws {
    try store.thaw(release.name)
    let context = try open()
    let (shelves, cabinets) = (try context.all(Shelf.self), try context.all(Frozen.Cabinet.self))
    #expect(shelves.map(\.rank) == [1] + shelves.dropFirst().map { _ in 7 })
    #expect(shelves.prefix(3).map(\.place.city) == ["Chawton", "Lyme", "Bath"])
    #expect(cabinets.map { "\($0.name) \($0.code)" } == ["Poems \(UInt64.max)"])
    #expect(
      try context.all(Frozen.Trolley.self).map { [$0.name, $0.code, $0.route.name] } == [["Returns", "T", "grave"]])
    #expect(try context.all(Book.self).map(\.price) == [21, nil, nil])
  }

  @Test(arguments: Release.all) func theEarlierProgramFindsWhatWasRenamedAndRetired(in release: Release) throws {
    try store.thaw(release.name)
    let context = try open(Frozen.Earlier.self)
    let rack = try context.all(Frozen.Earlier.Rack.self)[0]
    #expect([rack.label, rack.colour, rack.place.street] == ["Novels", "green", "Winchester Road"])
    #expect(rack.items.map(\.title) == ["Persuasion", "Sanditon", "Emma"])
    #expect(rack.stamp?.year == 1813)
    #expect(try context.all(Frozen.Earlier.Crate.self).map { "\($0.label) \($0.slats)" } == ["Crate 12"])
  }

  @Test func itStaysOfFormat1UntilItsSchemaChanges() throws {
    try store.thaw("format-1")
    let catalog = try store.metadata("catalog")
    let running = try open()
    running.insert(Tag("new"))
    try running.save()
    #expect(try store.metadata("format") == "1" && store.metadata("catalog") == catalog)
    #expect(
      try StoreInspector(store).rows("SELECT count(*) FROM _roost_metadata WHERE name LIKE 'description %'") == ["1"])

    _ = try store.container(Schema(Frozen.models + [Memo.self], version: Frozen.versionIdentifier))
    #expect(try store.metadata("format") == "2")
    #expect(try running.count(Tag.self) == 4 && open().count(Tag.self) == 4)
    #expect(try store.metadata("catalog").contains("Memo") && open().all(Sample.self).count == 10)
    try check()
  }

  @Test func aLimitMissesNoRowThatSQLHasWrittenInFormat1() throws {
    try store.thaw("format-1")
    func last(in container: ModelContainer) throws -> [String] {
      var descriptor = FetchDescriptor<Shelf>(sortBy: [SortDescriptor(\.name, order: .reverse)])
      descriptor.fetchLimit = 1
      return try ModelContext(container).fetch(descriptor).map(\.name)
    }
    let running = try open().container
    #expect(try last(in: running) == ["本"])
    #expect(try running.statements { _ = try last(in: running) }.count == 1)
    try StoreInspector(store).rows("UPDATE \"Shelf\" SET name = '本本' WHERE name = 'a2'")
    #expect(try last(in: open().container) == ["本本"])
    let anything = /.?/
    var computed = FetchDescriptor<Shelf>(
      predicate: #Predicate { $0.name.contains(anything) }, sortBy: [SortDescriptor(\.name, order: .reverse)])
    computed.fetchLimit = 1
    #expect(try open().fetch(computed).map(\.name) == ["本本"])
    if store.kind == .sqlite { #expect(try last(in: running) == ["本本"]) }
  }

  @Test(arguments: Release.all) func itCanBeReadWithoutBeingWrittenTo(in release: Release) throws {
    try store.thaw(release.name)
    let before = try StoreInspector(store).dump()
    #expect(
      try ModelContext(store.container(Schema(versionedSchema: Frozen.self), allowsSave: false)).all(Sample.self).count
        == 10)
    #expect(try StoreInspector(store).dump() == before)
  }

  @Test func aTypeThatChangedWithTheUpgradeIsNoticed() throws {
    try store.thaw("format-1")
    try StoreInspector(store).rows("UPDATE \"Sample\" SET suit = 'clubs'")
    StoreInspector.expect(.migrationRequired, saying: "Sample.suit") { try open() }
  }

  @Test(arguments: Release.all) func historyKeepsAuthorsChangesAndTombstones(in release: Release) throws {
    try store.thaw(release.name)
    let context = try open()
    let saves = try history(in: context)
    try #require(saves.map(\.transactionIdentifier) == [2, 3, 4, 5, 6])
    #expect(saves.map(\.author) == ["founder", "librarian", "e\u{301}\0", nil, "weeder"])
    #expect(saves[0].timestamp == Date(timeIntervalSinceReferenceDate: release.time))
    // The first save also inserted two models of classes that are retired.
    #expect(saves.map(\.changes.count) == [3, 25, 10, 1, 2])
    #expect(saves[2].changes.map(\.changedPersistentIdentifier) == (try context.all(Sample.self).map(\.id)))
    var details: Set<String> = []
    for change in saves[3].changes + saves[4].changes {
      switch change {
      case .update(let update as DefaultHistoryUpdate<Book>):
        details.insert("price: \(update.updatedAttributes.map { $0 == \Book.price })")
      case .delete(let deletion as DefaultHistoryDelete<Book>):
        details.insert("\(deletion.tombstone[\.title] ?? "-") at \(deletion.tombstone[\.price] as? Decimal ?? 0)")
      case .delete(let deletion as DefaultHistoryDelete<Shelf>):
        details.insert("\(deletion.tombstone[\.name] ?? "-")")
      default: Issue.record("Unexpected: \(change)")
      }
    }
    #expect(details == ["price: [true]", "The Watsons at -10.5", "Drafts"])
  }

  @Test(arguments: Release.all) func savingGoesOnWhereTheStoreLeftOff(in release: Release) throws {
    try store.thaw(release.name)
    let context = try open()
    let (novels, tags) = (try context.all(Shelf.self)[0], try context.all(Tag.self).map(\.id))
    novels.books.append(Book("Lady Susan"))
    context.insert(Shelf("a3"))
    // One newcomer for each unique key.
    context.insert(Tag("comic"))
    context.insert(Frozen.Cabinet("Verse"))
    novels.books.append(Book("Sanditon"))
    try context.save()

    let reader = try open()
    let names = try reader.all(Shelf.self, by: SortDescriptor(\.name)).map(\.name)
    #expect(names.count == Frozen.shelfNames.count + 1)
    #expect(Array(names[5...7]) == ["a02", "a3", "A10"])
    #expect(try reader.all(Shelf.self)[0].books.map(\.title) == ["Persuasion", "Sanditon", "Emma", "Lady Susan"])
    #expect(try reader.all(Frozen.Cabinet.self).map(\.name) == ["Verse"])
    #expect(try reader.all(Tag.self).map(\.id) == tags)
    let saves = try history(in: reader)
    #expect(saves.last?.transactionIdentifier == 8)
    let deleted = Set(saves[4].changes.map(\.changedPersistentIdentifier))
    #expect(try deleted.isDisjoint(with: reader.all(Book.self).map(\.id)))

    reader.delete(try reader.all(Shelf.self)[0])
    try reader.save()
    #expect(try open().count(Book.self) == 0)
    try check()
  }
}

/// `ROOST_FREEZE=/some/new.store` writes such a store there. It replaces no file.
@Test(.enabled(if: ProcessInfo.processInfo.environment["ROOST_FREEZE"] != nil)) func writeAStoreToFreeze() throws {
  let (store, path) = (TestStore(), try #require(ProcessInfo.processInfo.environment["ROOST_FREEZE"]))
  try Frozen.write(to: store)
  try store.container(Schema(versionedSchema: Frozen.self)).backUp(to: URL(filePath: path))
  try Workbench().roost("check", path)
}
