import Foundation
import SwiftData
import Testing

@Suite struct AutomaticMigrationTests {
  enum Old {
    struct Size: Codable, Equatable {
      var width: Int
      var height: Int?
    }

    @Model final class Author {
      var name: String
      var motto: String?
      @Relationship(deleteRule: .cascade, inverse: \Book.author) var books: [Book] = []

      init(_ name: String) { self.name = name }
    }

    @Model final class Book {
      var title: String
      var pages = 100
      var size: Size? = Size(width: 3, height: 4)
      var remark: String?
      var author: Author?
      var tag: Tag?

      init(_ title: String) { self.title = title }
    }

    @Model final class Tag {
      var name: String

      init(_ name: String) { self.name = name }
    }
  }

  enum New {
    struct Size: Codable, Equatable {
      var width: Int
      var depth: Int?
      var unit: String
    }

    @Model(originalName: "Author") final class Writer {
      @Attribute(.unique, originalName: "name") var fullName: String
      @Relationship(deleteRule: .cascade, originalName: "books", inverse: \Book.writer) var works: [Book] = []

      init(_ fullName: String) { self.fullName = fullName }
    }

    @Model class Book {
      #Index<Book>([\.title])
      var title: String
      var pages: Int?
      var size: Size? = Size(width: 0, unit: "cm")
      @Attribute(originalName: "remark") var comment: String?
      @Attribute(.unique) var token = UUID()
      @Relationship(originalName: "author") var writer: Writer?
      @Relationship(originalName: "tag") var tags: [Tag] = []

      init(_ title: String) { self.title = title }
    }

    @Model final class Novel: Book {
      var genre = "mystery"

      override init(_ title: String) { super.init(title) }
    }

    @Model final class Tag {
      var name: String
      @Relationship(inverse: \Book.tags) var books: [Book] = []

      init(_ name: String) { self.name = name }
    }
  }

  /// Every change here needs a custom stage.
  enum Incompatible {
    struct Size: Codable {
      var width: Int
      var weight: Int
    }

    @Model final class Author {
      var name = ""
      @Relationship(originalName: "books") var book: Book?

      init() {}
    }

    @Model final class Book {
      @Attribute(.unique) var title = ""
      var pages = ""
      var size: Size?
      var remark: String
      var isbn: String
      var tag: Author?
      var sequel: Book

      init(sequel: Book) {
        (remark, isbn) = ("", "")
        self.sequel = sequel
      }
    }
  }

  enum Partial {
    @Model final class Book {
      var title: String

      init(_ title: String) { self.title = title }
    }
  }

  private let store = TestStore()

  init() throws {
    let context = try store.open(Old.Author.self)
    let author = Old.Author("Zoe\u{308}")
    context.insert(author)
    author.motto = "onward"
    author.books = ["b10", "b9", "B1", "b9"].map(Old.Book.init)
    author.books[0].tag = Old.Tag("red")
    author.books[1].tag = author.books[0].tag
    author.books[0].remark = "secret"
    try context.save()
    author.books.swapAt(0, 2)
    try context.save()
  }

  private func open(_ model: any PersistentModel.Type, version: Int) throws -> ModelContext {
    try store.container(Schema([model], version: Schema.Version(version, 0, 0))).quietContext()
  }

  private func expectOldContent(version: Int = 1, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let authors = try open(Old.Author.self, version: version).all(Old.Author.self)
    let lines = authors.flatMap { author in
      ["\(author.name) \(author.motto ?? "-")"]
        + author.books.map {
          "\($0.title) \($0.pages) \($0.size?.height ?? 0) \($0.tag?.name ?? "-") \($0.remark ?? "-")"
        }
    }
    #expect(
      lines == ["Zoë onward", "B1 100 4 - -", "b9 100 4 red -", "b10 100 4 red secret", "b9 100 4 - -"],
      sourceLocation: sourceLocation)
    #expect(try StoreInspector(store).problems() == [], sourceLocation: sourceLocation)
  }

  @Test func everyKindOfChangeKeepsTheData() throws {
    let context = try store.open(New.Novel.self)
    let writer = try #require(context.all(New.Writer.self).first)
    #expect(Array(writer.fullName.utf8) == Array("Zoe\u{308}".utf8))
    #expect(writer.works.map(\.title) == ["B1", "b9", "b10", "b9"])
    #expect(writer.works.map(\.comment) == [nil, nil, "secret", nil])
    #expect(writer.works.map { $0.tags.map(\.name) } == [[], ["red"], ["red"], []])
    #expect(writer.works.allSatisfy { $0.pages == 100 && $0.size == New.Size(width: 3, unit: "cm") })
    #expect(Set(writer.works.map(\.token)).count == 4)
    #expect(try context.all(New.Tag.self).map { $0.books.map(\.title).sorted() } == [["b10", "b9"]])
    #expect(try context.all(New.Book.self, by: SortDescriptor(\.title)).map(\.title) == ["B1", "b9", "b9", "b10"])

    writer.works.insert(New.Novel("b2"), at: 1)
    writer.works[2].tags.insert(New.Tag("blue"), at: 0)
    context.insert(New.Writer("Zoë"))
    try context.save()
    let reopened = try store.open(New.Novel.self)
    let works = try reopened.all(New.Writer.self).map(\.works)
    #expect(works.map { $0.map { ($0 as? New.Novel)?.genre ?? $0.title } } == [["B1", "mystery", "b9", "b10", "b9"]])
    #expect(works[0][2].tags.map(\.name) == ["blue", "red"])
    #expect(try StoreInspector(store).problems() == [])
  }

  @Test func goingBackFindsTheDataAndSoDoesGoingOnAgain() throws {
    let tokens = try store.open(New.Novel.self).all(New.Book.self).map(\.token)
    StoreInspector.expect(.backwardMigration, saying: "Book.tag") { try store.open(Old.Author.self) }
    try expectOldContent(version: 2)
    let context = try open(New.Novel.self, version: 3)
    #expect(try context.all(New.Book.self).map(\.token) == tokens)
    #expect(try context.all(New.Writer.self).map { $0.works.map(\.comment) } == [[nil, nil, "secret", nil]])
  }

  @Test func aStructSetToNilStaysNilWhenARetiredMemberReturns() throws {
    let context = try store.open(New.Novel.self)
    for book in try context.all(New.Book.self) { book.size = nil }
    try context.save()
    #expect(try open(Old.Book.self, version: 2).all(Old.Book.self).map(\.size) == [nil, nil, nil, nil])
  }

  @Test func whatIsRetiredComesBack() throws {
    let tool = try store.open(Partial.Book.self)
    let added = Partial.Book("added")
    tool.insert(added)
    try tool.save()
    try expectOldContent()
    #expect(try store.open(Old.Book.self).all(Old.Book.self).last?.pages == 100)
  }

  @Test func deletingThroughAPartialSchemaLeavesNoLinkBehind() throws {
    _ = try store.open(New.Novel.self)
    try store.open(Partial.Book.self).delete(model: Partial.Book.self, where: #Predicate { $0.title == "b9" })
    #expect(try StoreInspector(store).problems() == [])
    #expect(try store.open(New.Novel.self).all(New.Tag.self).map { $0.books.map(\.title) } == [["b10"]])
  }

  @Test func aRefusalListsEveryDifferenceAndChangesNothing() throws {
    let before = try store.snapshot()
    let error = StoreInspector.expect(
      .migrationRequired, saying: "Author.book is a to-one", "Book.title is to be unique",
      "Book.pages is stored as integer and declared as text", "Book.size has stored values",
      "Book.remark is no longer optional", "Book.isbn is new", "Book.tag leads to Tag", "Book.sequel is not optional",
      "MigrationStage.custom"
    ) { try store.open(Incompatible.Author.self) }
    #expect(error == .loadIssueModelContainer && error?.description.contains("secret") == false)
    #expect(try store.snapshot() == before)
  }

  @Test func anyChangeSuitsAStoreWithNoRows() throws {
    try store.container(Old.Author.self).erase()
    #expect(try store.open(Incompatible.Author.self).all(Incompatible.Book.self).isEmpty)
  }

  @Test(.only(on: .sqlite)) func openingACurrentStoreWritesNothing() throws {
    _ = try store.open(New.Novel.self)
    let before = try store.snapshot()
    do {
      let context = try store.open(New.Tag.self, New.Novel.self, New.Writer.self)
      #expect(try context.all(New.Book.self).count == 4)
      #expect(try store.fileContents()["test.store-wal"] == Data())
    }
    #expect(try store.snapshot() == before)
  }

  @Test func aReadOnlyStoreOpensOnlyForThoseWhoDeclareNoMore() throws {
    let before = try store.snapshot()["test.store"]
    let tool = ModelContext(try store.container(Schema([Partial.Book.self]), allowsSave: false))
    #expect(try tool.all(Partial.Book.self).count == 4)
    StoreInspector.expect(.storeReadOnly, saying: "needs a migration", "Book.token") {
      try store.container(Schema([New.Book.self]), allowsSave: false)
    }
    #expect(try before != nil && store.snapshot()["test.store"] == before)
  }

  @Test func aContainerThatTheStoreHasLeftCannotSave() throws {
    let stale = try store.open(Old.Author.self)
    try stale.all(Old.Book.self)[0].pages = 1
    let current = try store.open(New.Novel.self)
    StoreInspector.expect(.storeSchemaChanged, saying: "new container") { try stale.save() }
    StoreInspector.expect(.storeSchemaChanged) { try stale.container.erase() }
    StoreInspector.expect(.storeSchemaChanged) { try stale.all(Old.Author.self) }
    #expect(stale.hasChanges)
    #expect(try current.all(New.Book.self).map(\.pages) == [100, 100, 100, 100])
  }
}
