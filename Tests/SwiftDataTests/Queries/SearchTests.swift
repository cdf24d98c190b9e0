import Foundation
import RoostStore
import SwiftData
import Testing

extension ModelContext {
  fileprivate func titles(_ text: String, completing: Bool = false) throws -> [String] {
    try search(FetchDescriptor<Tracker.Ticket>(), for: SearchQuery(text, completesLastWord: completing)).map(
      \.model.title)
  }
}

@Suite struct SearchTests {
  typealias Ticket = Tracker.Ticket

  @Test(arguments: [
    ("Café, STRASSE; Straße!", "cafe strasse strasse"), ("e\u{301}te\u{301} don't", "ete don t"),
    ("東京タワーへ go", "東 京 タ ワ ー へ go"), ("\u{1112}\u{1161}\u{11ab}국", "한 국"), ("ＡＢＣ１ a\0b", "abc1 a b"),
    ("co\u{ad}op a\u{200b}b 👩‍👩‍👧", "coop a b"), ("ΟΔΟΣ Привет", "οδοσ привет"), ("किताब", "किताब"),
    (String(repeating: "x", count: 70), String(repeating: "x", count: 64)), ("… — ", ""),
    ("Łódź Søren", "lodz soren"), ("कुल कल", "कुल कल"), ("أحمد", "احمد"), ("ไม้", "ไ ม ้"),
  ]) func textIsSplitIntoWords(text: String, words: String) {
    #expect(SearchWords.spaced(text) == words.unicodeScalars.split(separator: " ").map { " \(String($0)) " }.joined())
  }

  @Test(arguments: [false, true]) func wordsPhrasesPrefixesAndExclusions(isSaved: Bool) throws {
    let context = try Tracker.context()
    for ticket in [
      Ticket("Crash on launch", "The app crashes in Zürich"), Tracker.Bug("Launch party", "No crash, only cake"),
      Ticket("東京タワー", "e-mail the tower"), Ticket("京東"),
    ] { context.insert(ticket) }
    if isSaved { try context.save() }
    let (crash, party, tower) = ("Crash on launch", "Launch party", "東京タワー")
    #expect(try context.titles("CRASH") == [crash, party])
    #expect(try context.titles("launch zurich") == [crash])
    #expect(try context.titles("“only cake”") == [party] && context.titles("\"cake only\"") == [])
    #expect(try context.titles("crash -cake") == [crash] && context.titles("-cake") == [])
    #expect(try context.titles("zur") == [] && context.titles("zur*") == [crash])
    #expect(
      try context.titles("\"only ca", completing: true) == [party] && context.titles("zur ", completing: true) == [])
    #expect(try context.titles("東京") == [tower] && context.titles("e-mail") == [tower])
    // The title's last word and the body's first make no phrase.
    #expect(try context.titles("\"party no\"") == [])
    #expect(
      try context.search(FetchDescriptor<Tracker.Bug>(), for: SearchQuery("launch")).map(\.model.title) == [party])
  }

  @Test func punctuationAsPeopleTypeItMakesNoPhrase() throws {
    let context = try Tracker.context([Ticket("monitor of 27 inches", "blue and red")])
    for text in ["red,blue", "red; blue!", "(red)(blue)", "27\" monitor"] {
      #expect(try context.titles(text).count == 1, "\(text)")
    }
  }

  @Test(arguments: 0...2) func aSortedSearchHasSavedAndUnsavedMatches(saved: Int) throws {
    let context = try Tracker.context((0..<saved).map { Ticket("fox \($0)") } + [Ticket("hen")])
    context.insert(Ticket("a fox"))
    let hits = try context.search(FetchDescriptor<Ticket>(sortBy: [SortDescriptor(\.title)]), for: "fox")
    #expect(hits.map(\.model.title) == ["a fox"] + (0..<saved).map { "fox \($0)" })
  }

  @Test func noTextIsAnErrorOrSyntax() throws {
    let context = try Tracker.context([Ticket("a AND b", "NEAR(x) or not"), Ticket("b")])
    for text in [
      "", " ", "\"", "*", "-", "'; DROP TABLE", "a:b", "!&|", "(", "\0", "\\", "%_", "^a", "title: a", "a <-> b",
    ] {
      #expect(try context.titles(text).count <= 1)
    }
    #expect(try context.titles("a AND b") == ["a AND b"] && context.titles("b OR NOT") == ["a AND b"])
    #expect(try context.titles("NEAR(x)") == ["a AND b"])
  }

  @Test func everyTermCountsHoweverManyOrLongTheTextIs() throws {
    let words = (0..<40_000).map { "w\($0)" }
    let context = try Tracker.context([
      Ticket("long", words.joined(separator: " ")), Ticket("short", words[..<50].joined(separator: " ")),
    ])
    #expect(try context.titles("\"w39998 w39999\"") == ["long"] && context.titles("w3999*") == ["long"])
    #expect(try context.titles("w1 absent") == [] && context.titles("w1 w2") == ["short", "long"])
    #expect(try context.titles(words[..<51].joined(separator: " ")) == ["long"])
    #expect(try context.titles("\"\(words[..<51].joined(separator: " "))\"") == ["long"])
  }

  @Test func aSnippetShowsTheMostTermsInTheOriginalsOwnCharacters() {
    func shown(_ query: String, _ text: String, words: Int = 5) -> String {
      let snippet = SearchQuery(query).snippet(of: text, maximumWords: words)
      return snippet.text + "|" + snippet.ranges.map { snippet.text[$0] }.joined(separator: "|")
    }
    let text = "The whale swam. Far, far away <b>a</b> WHALE met a Cafe\u{301} owner, and left for good."
    #expect(shown("whale cafe", text) == "…WHALE met a Cafe\u{301} owner…|WHALE|Cafe\u{301}")
    #expect(shown("\"far away\" -whale", text, words: 2) == "…far away…|far away")
    #expect(shown("absent", text, words: 2) == "The whale…|" && shown("goo*", text, words: 2) == "…for good.|good")
    #expect(shown("東京", "私は東京へ行く") == "…は東京へ行…|東京" && shown("a", "") == "|" && shown("a", "…") == "…|")
  }

  @Test @MainActor func anObserverFollowsEditsAndItsQuery() throws {
    let all = [Ticket("red fox"), Ticket("hen", "a fox took it")]
    let context = try Tracker.context(all)
    let observer = try ResultsObserver<Ticket, Never>(searching: SearchQuery("fox"), modelContext: context)
    #expect(Array(observer.results) == all)
    all[0].title = "red kite"
    #expect(Array(observer.results) == [all[1]])
    observer.searchQuery = nil
    #expect(Array(observer.results) == all)
  }

  @Model final class Numbered {
    #SearchIndex<Numbered>([\.number])
    var number = 0
    init() {}
  }

  @Model final class Weighed {
    #SearchIndex<Weighed>([\.text], weights: [1, 2])
    var text = ""
    init() {}
  }

  @Test func aWrongDeclarationIsNamed() throws {
    StoreInspector.expect(.loadIssueModelContainer, saying: "stored strings") {
      try ModelContainer.scratch(Numbered.self)
    }
    StoreInspector.expect(.loadIssueModelContainer, saying: "one weight") { try ModelContainer.scratch(Weighed.self) }
    StoreInspector.expect(.unsupportedPredicate, saying: "#SearchIndex") {
      try Tracker.context().search(FetchDescriptor<Tracker.Label>(), for: SearchQuery("a"))
    }
  }
}

@Suite(.except(on: .custom, "It keeps no index.")) struct SearchUpkeepTests {
  typealias Ticket = Tracker.Ticket

  enum Plain {
    @Model final class Note {
      @Attribute(.unique) var text: String
      init(_ text: String) { self.text = text }
    }
  }

  enum Searched: VersionedSchema {
    static let versionIdentifier = Schema.Version(1, 0, 0)
    static var models: [any PersistentModel.Type] { [Note.self, Draft.self] }

    @Model class Note {
      #SearchIndex<Note>([\.text])
      @Attribute(.unique) var text: String
      init(_ text: String) { self.text = text }
    }

    @Model final class Draft: Note {
      #SearchIndex<Draft>([\.text, \.remark])
      var remark = "rough"
      override init(_ text: String) { super.init(text) }
    }
  }

  enum Renamed: VersionedSchema {
    static let versionIdentifier = Schema.Version(2, 0, 0)
    static var models: [any PersistentModel.Type] { [Memo.self] }

    @Model(originalName: "Note") final class Memo {
      #SearchIndex<Memo>([\.content, \.folder])
      @Attribute(originalName: "text") var content: String
      var folder = "inbox"
      init(_ content: String) { self.content = content }
    }
  }

  enum Plan: SchemaMigrationPlan {
    static var schemas: [any VersionedSchema.Type] { [Searched.self, Renamed.self] }
    static var stages: [MigrationStage] {
      [
        .custom(fromVersion: Searched.self, toVersion: Renamed.self, willMigrate: nil) { context in
          try context.search(FetchDescriptor<Renamed.Memo>(), for: SearchQuery("one inbox"))[0].model.content = "uno"
        }
      ]
    }
  }

  let store = TestStore()

  private func count<T: PersistentModel>(_ type: T.Type, _ text: String, in context: ModelContext) throws -> Int {
    #expect(try context.container.searchFaults() == [])
    return try context.search(FetchDescriptor<T>(), for: SearchQuery(text)).count
  }

  @Test func anIndexIsAddedKeptByOlderBuildsAndCarriedThroughAPlan() throws {
    let old = try store.open(Plain.Note.self)
    old.insert(Plain.Note("one"))
    try old.save()
    #expect(try !StoreInspector(store).columns(of: "Note").contains("text_words"))
    let new = try store.container(Schema(versionedSchema: Searched.self)).quietContext()
    #expect(try store.metadata("catalog").contains(#""featuresToWrite":["search 1"]"#))
    old.insert(Plain.Note("two"))
    try old.save()
    try old.all(Plain.Note.self)[1].text = "deux"
    try old.save()
    new.insert(Searched.Draft("three"))
    try new.save()
    #expect(
      try ["one", "two", "deux", "three", "rough"].map { try count(Searched.Note.self, $0, in: new) } == [
        1, 0, 1, 1, 0,
      ])
    #expect(try count(Searched.Draft.self, "rough three", in: new) == 1)
    let newest = try store.container(Schema(versionedSchema: Renamed.self), plan: Plan.self).quietContext()
    #expect(try ["uno", "one", "three", "inbox"].map { try count(Renamed.Memo.self, $0, in: newest) } == [1, 0, 0, 2])
  }

  @Test func aBuildWhoseIndexIsGoneSearchesInMemory() throws {
    let old = try store.container(Schema(versionedSchema: Searched.self)).quietContext()
    old.insert(Searched.Note("one two"))
    try old.save()
    _ = try store.container(Schema([Plain.Note.self], version: Schema.Version(3, 0, 0)))
    old.insert(Searched.Note("two"))
    try old.save()
    #expect(try count(Searched.Note.self, "two", in: old) == 2 && count(Searched.Note.self, "two one", in: old) == 1)
  }

  @Test func batchesCopiesRestoresAndErasureKeepItInStep() throws {
    let project = Tracker.Project("p")
    let context = try Tracker.context([Ticket("alpha").with { $0.project = project }, Ticket("beta")], in: store)
    try context.update(model: Ticket.self, .set(\.body, to: "gamma"))
    let bench = try Workbench()
    try context.container.backUp(to: URL(filePath: bench.path("backup")))
    try context.delete(model: Tracker.Project.self)
    #expect(try count(Ticket.self, "gamma", in: context) == 1)
    try context.container.restore(from: URL(filePath: bench.path("backup")))
    #expect(try count(Ticket.self, "gamma", in: context.container.quietContext()) == 2)
    try bench.roost(["check"] + store.operands)
    try bench.roost("import", bench.path("imported"), input: bench.roost(["export"] + store.operands).output)
    try bench.roost(["copy", store.operands[0], bench.path("copied")] + store.operands.dropFirst())
    for name in ["imported", "copied"] {
      let copy = try ModelContainer(
        for: Tracker.schema, configurations: ModelConfiguration(url: URL(filePath: bench.path(name))))
      #expect(try count(Ticket.self, "alpha gamma", in: copy.quietContext()) == 1)
    }
    try context.container.erase()
    #expect(try count(Ticket.self, "gamma", in: context.container.quietContext()) == 0)
    guard store.kind == .sqlite else { return }
    #expect(try !store.fileContents().values.contains { $0.contains(Data("gamma".utf8)) })
  }

  @Test func editsInSQLGiveNoFalseHitsAndAreReported() throws {
    let context = try Tracker.context([Ticket("alpha"), Ticket("alpha beta")], in: store)
    try StoreInspector(store).rows(#"UPDATE "Ticket" SET "body" = 'x', "title" = 'omega' WHERE "title" = 'alpha'"#)
    #expect(try context.container.quietContext().titles("alpha") == ["alpha beta"])
    #expect(
      try Workbench().run(["check"] + store.operands).output.contains("Ticket.body has search words that do not fit"))
    guard store.kind == .sqlite else { return }
    try StoreInspector(store).rows("DELETE FROM Ticket WHERE title = 'omega'")
    #expect(try context.container.searchFaults().map { $0.contains("does not fit the rows") } == [true])
    let index = try StoreInspector(store).rows("SELECT name FROM sqlite_schema WHERE rootpage = 0")[0]
    try StoreInspector(store).rows("INSERT INTO \"\(index)\" (\"\(index)\") VALUES ('rebuild')")
    #expect(try context.container.searchFaults() == [])
  }
}
