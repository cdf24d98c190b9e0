import Foundation
import SwiftData
import Testing

/// Rows that someone writes with `sqlite3` or `psql` while a program runs.
@Suite(.except(on: .custom, "It has no SQL.")) struct OutsideEditTests {
  private let store = TestStore()
  private let context: ModelContext
  private let sql: StoreInspector

  init() throws {
    context = try store.open(Memo.self)
    sql = try StoreInspector(store)
  }

  private func insertByHand(_ count: Int) throws {
    for _ in 0..<count {
      try sql.rows("INSERT INTO \"Memo\" (_key, text) SELECT coalesce(max(_key), 0) + 1, 'by hand' FROM \"Memo\"")
    }
  }

  /// The second is stored with its spelling beside it.
  @Test(arguments: ["old", "cafe\u{301}"], [false, true])
  func aFetchShowsTheValueThatItsPredicateFound(old: String, hasOtherSaves: Bool) throws {
    let memo = try context.jot(old)
    try sql.rows("UPDATE \"Memo\" SET text = 'new'")
    if hasOtherSaves { try store.open(Memo.self).jot("other") }
    #expect(try context.all(Memo.self, #Predicate { $0.text == "new" }) == [memo])
    #expect(try memo.text == "new" && !context.hasChanges && store.memos().first == "new")
  }

  @Test func soDoesAFetchWithoutAPredicateAfterAnotherSave() throws {
    let memo = try context.jot("old")
    try sql.rows("UPDATE \"Memo\" SET text = 'new'")
    try store.open(Memo.self).jot("other")
    #expect(try context.all(Memo.self).map(\.text) == ["new", "other"])
    #expect(memo.text == "new" && !context.hasChanges)
  }

  /// With many rows, SQLite has come to trust the column before the deletion.
  @Test(arguments: [2, 6_000]) func aLinkToARowThatSQLHasDeletedIsNilInAPredicate(count: Int) throws {
    let (kept, gone) = (MemoFolder("kept"), MemoFolder("gone"))
    for memo in [Memo("loose"), Memo("left", in: gone)] + (0..<count).map({ _ in Memo("", in: kept) }) {
      context.insert(memo)
    }
    try context.save()
    func check(loose: [String]) throws {
      let context = ModelContext(context.container)
      for _ in 0..<4 {
        #expect(try context.all(Memo.self, #Predicate { $0.folder == nil }).map(\.text).sorted() == loose)
        #expect(
          try context.fetchCount(FetchDescriptor<Memo>(predicate: #Predicate { $0.folder == nil })) == loose.count)
        let filed = try context.fetchCount(FetchDescriptor<Memo>(predicate: #Predicate { $0.folder != nil }))
        #expect(filed == count + 2 - loose.count)
      }
      #expect(try context.all(Memo.self).filter { $0.folder == nil }.map(\.text).sorted() == loose)
    }
    try check(loose: ["loose"])
    try sql.rows("DELETE FROM \"MemoFolder\" WHERE name = 'gone'")
    try check(loose: ["left", "loose"])
    try sql.rows("DELETE FROM \"Memo\" WHERE text = ''")
    try sql.rows("DELETE FROM \"MemoFolder\"")
    #expect(try context.fetchCount(FetchDescriptor<Memo>(predicate: #Predicate { $0.folder == nil })) == 2)
  }

  @Test func soItIsAfterARollbackHasBroughtItBack() throws {
    struct Stop: Error {}
    let (kept, left) = (MemoFolder("kept"), Memo("left", in: MemoFolder("gone")))
    for memo in [left] + (0..<6_000).map({ _ in Memo("", in: kept) }) { context.insert(memo) }
    try context.save()
    try sql.rows("DELETE FROM \"MemoFolder\" WHERE name = 'gone'")
    let loose = FetchDescriptor<Memo>(predicate: #Predicate { $0.folder == nil })
    #expect(throws: Stop.self) {
      try context.transaction {
        try context.delete(model: Memo.self, where: #Predicate { $0.text == "left" })
        for _ in 0..<4 { #expect(try context.fetchCount(loose) == 0) }
        throw Stop()
      }
    }
    #expect(try context.fetchCount(loose) == 1)
  }

  @Model final class Loan {
    @Relationship(deleteRule: .deny) var item: MemoFolder?
    var spare: MemoFolder?
    init(_ item: MemoFolder) { self.item = item }
  }

  @Test func suchALinkEqualsNilAndDeniesNothing() throws {
    let store = TestStore()
    let writer = try store.open(Loan.self)
    writer.insert(Loan(MemoFolder("gone")))
    try writer.save()
    try StoreInspector(store).rows("DELETE FROM \"MemoFolder\"")
    let context = try store.open(Loan.self)
    #expect(try context.all(Loan.self, #Predicate { $0.item == $0.spare }).count == 1)
    try context.delete(model: Loan.self)
    #expect(try context.count(Loan.self) == 0)
  }

  @Test(arguments: [1 << 51, 1 << 52 - 1, .max] as [Int64]) func aKeyThatHistoryCannotNameIsRefused(key: Int64) throws {
    try sql.rows("INSERT INTO \"Memo\" (_key, text) VALUES (\(key), 'by hand')")
    try context.all(Memo.self)[0].text = "edited"
    #expect(#expect(throws: SwiftDataError.self) { try context.save() }?.description.contains("too high") == true)
    context.rollback()
    #expect(try store.memos() == ["by hand"])
  }

  @Test func aKeyThatTheStoreHasGivenIsNeverTooHigh() throws {
    try sql.rows("INSERT INTO \"Memo\" (_key, text) VALUES (\(1 << 51 - 1), 'by hand')")
    try context.jot("a", "b").text = "edited"
    try context.save()
    #expect(try context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>()).last?.changes.count == 1)
  }

  @Model final class Reading {
    var level: Int
    init(_ level: Int) { self.level = level }
    deinit { _ = level }
  }

  @Test func aRowThatDoesNotDecodeThrowsWhateverItsDeinitReads() throws {
    let store = TestStore()
    let context = try store.open(Reading.self)
    try StoreInspector(store).rows("INSERT INTO \"Reading\" (_key) VALUES (1)")
    #expect(throws: SwiftDataError.invalidValue) { try context.all(Reading.self) }
  }

  @Test func soDoesAFetchBesideUnsavedChanges() throws {
    let (memo, edited) = (try context.jot("old"), try context.jot("old"))
    edited.text = "mine"
    try sql.rows("UPDATE \"Memo\" SET text = 'new'")
    #expect(try context.all(Memo.self, #Predicate { $0.text == "new" }).map(\.text) == ["new"])
    #expect([memo.text, edited.text] == ["new", "mine"])
  }

  @Test func aFetchShowsTheLinkThatItsPredicateFound() throws {
    let (first, second) = (MemoFolder("first"), MemoFolder("second"))
    let memo = Memo("memo", in: first)
    for model in [memo, second] as [any PersistentModel] { context.insert(model) }
    try context.save()
    try sql.rows("UPDATE \"Memo\" SET folder_key = (SELECT _key FROM \"MemoFolder\" WHERE name = 'second')")
    #expect(try context.all(Memo.self, #Predicate { $0.folder?.name == "second" }).map(\.folder) == [second])
  }

  @Test(.only(on: .sqlite)) func aFetchShowsTheRelatedModelThatItsPredicateFound() throws {
    context.insert(Memo("memo", in: MemoFolder("first")))
    try context.save()
    try sql.rows("UPDATE \"MemoFolder\" SET name = 'renamed'")
    #expect(try context.all(Memo.self, #Predicate { $0.folder?.name == "renamed" }).map(\.folder?.name) == ["renamed"])
  }

  @Model final class Label {
    var words: Set<String>
    var text = ""
    init(_ words: Set<String>) { self.words = words }
  }

  @Test func aValueThatIsOnlySpelledInAnotherWayIsNotReadAgain() throws {
    let store = TestStore()
    let context = try store.open(Label.self)
    context.insert(Label(Set((0..<40).map(String.init))))
    try context.save()
    try StoreInspector(store).rows("UPDATE \"Label\" SET text = 'cafe\u{301}'")
    let predicate = #Predicate<Label> { $0.words.contains("7") && $0.text != "" }
    let label = try #require(context.all(Label.self, predicate).first)
    #expect(try context.container.statements { _ = try context.all(Label.self, predicate) }.count == 1)
    #expect(label.text == "café")
  }

  @Model final class Track {
    #Index<Track>([\.title])
    var title: String
    init(_ title: String) { self.title = title }
  }

  @Test(arguments: [SortOrder.forward, .reverse]) func aSortKeyThatSQLHasLeftStaleDoesNotDecideTheOrder(
    order: SortOrder
  ) throws {
    let store = TestStore()
    let (context, sql) = (try store.open(Track.self), try StoreInspector(store))
    for title in ["a1", "a2", "a10"] { context.insert(Track(title)) }
    try context.save()
    func titles() throws -> [String] {
      let titles = try ModelContext(context.container).all(Track.self, by: SortDescriptor(\.title, order: order)).map(
        \.title)
      return order == .forward ? titles : titles.reversed()
    }
    #expect(try titles() == ["a1", "a2", "a10"])
    try sql.rows("UPDATE \"Track\" SET title = 'a3' WHERE title = 'a1'")
    #expect(try titles() == ["a2", "a3", "a10"])
    try sql.rows("INSERT INTO \"Track\" (_key, title) VALUES (99, 'a4')")
    #expect(try titles() == ["a2", "a3", "a4", "a10"])
  }

  @Model final class Song {
    #Index<Song>([\.title])
    #SearchIndex<Song>([\.title, \.lyrics])
    var title: String
    var lyrics: String?
    init(_ title: String) { self.title = title }
  }

  /// A key that was chosen by hand is a fault of another kind.
  private func staleness(in container: ModelContainer) throws -> [String] {
    try container.faults().filter { $0.contains("sort key") || $0.contains("search") }
  }

  @Test(arguments: [
    ("UPDATE \"Song\" SET title = 'a0' WHERE title = 'a20'", "a0", "a19"),
    ("UPDATE \"Song\" SET title = 'a99' WHERE title = 'a1'", "a2", "a99"),
    ("INSERT INTO \"Song\" (_key, title) VALUES (99, 'a100')", "a1", "a100"),
  ]) func aLimitAndAPageMissNoRowThatSQLHasWritten(statement: String, first: String, last: String) throws {
    let store = TestStore()
    let context = try store.open(Song.self)
    for number in 1...20 { context.insert(Song("a\(number)")) }
    try context.save()
    func check(_ container: ModelContainer) throws {
      for (order, expected) in [(SortOrder.forward, first), (.reverse, last)] {
        var descriptor = FetchDescriptor<Song>(sortBy: [SortDescriptor(\.title, order: order)])
        descriptor.fetchLimit = 1
        #expect(try ModelContext(container).fetch(descriptor).map(\.title) == [expected])
        var (cursor, paged): (FetchCursor?, [String]) = (nil, [])
        repeat {
          let page = try ModelContext(container).fetchPage(descriptor, after: cursor)
          (cursor, paged) = (page.next, paged + page.models.map(\.title))
        } while cursor != nil
        let all = try ModelContext(container).all(Song.self).map(\.title).sorted { ($0.count, $0) < ($1.count, $1) }
        #expect(paged == (order == .forward ? all : all.reversed()))
      }
    }
    try StoreInspector(store).rows(statement)
    try check(context.container)
    #expect(try !staleness(in: context.container).isEmpty)
    let reopened = try store.open(Song.self).container
    #expect(try staleness(in: reopened).isEmpty)
    try check(reopened)
  }

  @Test func aSearchFindsTheWordsThatSQLHasWritten() throws {
    let store = TestStore()
    let (context, sql) = (try store.open(Song.self), try StoreInspector(store))
    for title in ["red sky", "blue sky"] { context.insert(Song(title)) }
    try context.save()
    func check(_ container: ModelContainer) throws {
      for (text, titles) in ["red": [], "green": ["green sky"], "rain": ["blue sky", "new"], "sky rain": ["blue sky"]] {
        let hits = try ModelContext(container).search(FetchDescriptor<Song>(), for: SearchQuery(text))
        #expect(hits.map(\.model.title).sorted() == titles)
      }
    }
    try sql.rows("UPDATE \"Song\" SET title = 'green sky' WHERE title = 'red sky'")
    try sql.rows("UPDATE \"Song\" SET lyrics = 'rain' WHERE title = 'blue sky'")
    try sql.rows("INSERT INTO \"Song\" (_key, title, lyrics) VALUES (99, 'new', 'more rain')")
    try check(context.container)
    let reopened = try store.open(Song.self).container
    #expect(try staleness(in: reopened).isEmpty)
    try check(reopened)
  }

  @Test func pagesOfASearchCountNoRowThatSQLHasDeleted() throws {
    let store = TestStore()
    let context = try store.open(Song.self)
    for number in 1...5 { context.insert(Song("sky \(number)")) }
    try context.save()
    try StoreInspector(store).rows("DELETE FROM \"Song\" WHERE title = 'sky 1'")
    let pages = try [0, 2, 4].map { offset in
      var descriptor = FetchDescriptor<Song>()
      (descriptor.fetchOffset, descriptor.fetchLimit) = (offset, 2)
      return try ModelContext(context.container).search(descriptor, for: SearchQuery("sky")).map(\.model.title)
    }
    #expect(pages == [["sky 2", "sky 3"], ["sky 4", "sky 5"], []])
  }

  @Test func aContextThatHasTheModelFindsItsNewWordsAfterAnotherSave() throws {
    let store = TestStore()
    let (context, other, song) = (try store.open(Song.self), try store.open(Song.self), Song("red"))
    context.insert(song)
    try context.save()
    try StoreInspector(store).rows("UPDATE \"Song\" SET title = 'green'")
    other.insert(Song("blue"))
    try other.save()
    #expect(try context.search(FetchDescriptor<Song>(), for: SearchQuery("green")).map(\.model) == [song])
  }

  @Test func lookingForSuchRowsReadsOnlyTheirIndex() throws {
    let store = TestStore()
    let context = try store.open(Track.self)
    for number in 1...3_000 { context.insert(Track("a\(number)")) }
    try context.save()
    let plan = try context.container.planOfStaleProbe()
    #expect(plan.contains("Track_title_title_source"), "\(plan)")
  }

  @Test func insertedRowsDoNotStopLaterInserts() throws {
    // By now the program holds a block of keys that it has not used.
    try context.jot("a", "b", "c")
    try insertByHand(2)
    try context.jot("d")
    try insertByHand(40)
    try context.transaction { context.insert(Memo("e")) }
    try sql.rows("INSERT INTO \"Memo\" (_key, text) VALUES (\(Int64.max), 'by hand')")
    try store.open(Memo.self).jot("f")
    #expect(try store.memos().filter { $0 != "by hand" } == ["a", "b", "c", "d", "e", "f"])
  }

  @Test func insertedRowsCanBeEditedAndTheirKeysAreNotReused() throws {
    try insertByHand(3)
    let memos = try context.all(Memo.self)
    let identifier = memos[2].persistentModelID
    memos[1].text = "edited"
    for memo in [memos[0], memos[2]] { context.delete(memo) }
    try context.save()
    #expect(try context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>()).map(\.changes.count) == [3])
    #expect(try store.open(Memo.self).jot("new").persistentModelID != identifier)
  }

  /// A save in between hides from SQLite that the file has changed without one.
  @Test func aRelatedModelShowsWhatThePredicateFound() throws {
    let store = TestStore()
    let (harbour, sql) = (try Harbour(store.container(Harbour.schema)), try StoreInspector(store))
    let (context, other) = (harbour.mine, ModelContext(try store.container(Harbour.schema)))
    let (north, south) = try (context.dock("north"), context.dock("south"))
    func edit(_ statement: String) throws {
      try sql.rows(statement)
      other.insert(Harbour.Route())
      try other.save()
    }
    try edit("UPDATE \"Dock\" SET depth = 4")
    #expect(try context.all(Harbour.Boat.self, #Predicate { $0.dock?.depth == 4 }).map(\.dock?.depth) == [4])
    #expect(south.boats == [] && north.boats.count == 1)
    try edit("UPDATE \"Boat\" SET dock_key = (SELECT _key FROM \"Dock\" WHERE name = 'south')")
    #expect(try context.all(Harbour.Dock.self, #Predicate { !$0.boats.isEmpty }).map(\.boats.count) == [2])
  }
}
