import Foundation
import RoostAppleFiles
import RoostSQLite
import RoostStore
import SwiftData
import Testing

@Suite struct LinkLayoutTests {
  @Model class Book {
    var title: String = ""
    var shelf: Shelf?
    var cover: Note?
    var motto: Note?
    @Relationship(deleteRule: .cascade) var notes: [Note] = []
    @Relationship(inverse: \Shelf.wishes) var wishedBy: [Shelf] = []
    @Relationship(inverse: \Book.citedBy) var cites: [Book] = []
    var citedBy: [Book] = []
    init() {}
  }

  @Model final class Atlas: Book {
    var size: Int = 0
  }

  @Model final class Comic: Book {
    var size: Int = 0
  }

  @Model final class Note {
    var text: String = ""
    @Relationship(inverse: \Book.cover) var covered: Book?
    init() {}
  }

  @Model final class Shelf {
    @Attribute(.unique) var name: String = ""
    @Relationship(inverse: \Book.shelf) var books: [Book] = []
    var wishes: [Book] = []
    init() {}
  }

  @Model final class Town {
    var twins: [Town] = []
    init() {}
  }

  static let schema = Schema([Atlas.self, Comic.self])

  static func fixture(hasCache: Bool = true) throws -> AppleFixture {
    try AppleFixture(
      [
        CachedEntity(
          "Book", .value("title", .string), .toOne("shelf?", "Shelf", inverse: "books"),
          .toOne("cover?", "Note", inverse: "covered"), .toOne("motto?", "Note"), .toMany("notes", "Note", rule: 2),
          .toMany("wishedBy", "Shelf", inverse: "wishes"), .toMany("cites", "Book", inverse: "citedBy"),
          .toMany("citedBy", "Book", inverse: "cites")),
        CachedEntity("Atlas", parent: "Book", .value("size", .integer)),
        CachedEntity("Comic", parent: "Book", .value("size", .integer)),
        CachedEntity("Note", .value("text", .string), .toOne("covered?", "Book", inverse: "cover")),
        CachedEntity(
          "Shelf", unique: [["name"]], .value("name", .string), .toMany("books", "Book", inverse: "shelf"),
          .toMany("wishes", "Book", inverse: "wishedBy")),
      ],
      tables: """
        CREATE TABLE ZBOOK (\(AppleFixture.row), ZCOVER INTEGER, ZMOTTO INTEGER, ZSHELF INTEGER, ZSIZE INTEGER,
          ZSIZE1 INTEGER, ZTITLE VARCHAR);
        CREATE TABLE ZNOTE (\(AppleFixture.row), ZCOVERED INTEGER, Z1_COVERED INTEGER, Z1NOTES INTEGER, ZTEXT VARCHAR);
        CREATE TABLE ZSHELF (\(AppleFixture.row), ZNAME VARCHAR);
        CREATE TABLE Z_1WISHEDBY (Z_1WISHES INTEGER, Z_5WISHEDBY1 INTEGER, PRIMARY KEY (Z_1WISHES, Z_5WISHEDBY1));
        CREATE TABLE Z_1CITEDBY (Z_1CITEDBY INTEGER, Z_1CITES INTEGER, PRIMARY KEY (Z_1CITEDBY, Z_1CITES))
        """,
      rows: """
        INSERT INTO ZBOOK VALUES (7, 1, 1, 1, 2, 1, NULL, NULL, 'Odes'), (3, 2, 1, NULL, 99, 1, 40, NULL, 'Maps'),
          (5, 3, 1, NULL, NULL, 2, NULL, 8, 'Strips');
        INSERT INTO ZNOTE VALUES (1, 4, 1, 7, 1, NULL, 'a'), (2, 4, 1, NULL, NULL, 7, 'b'), (3, 4, 1, 5, 3, 7, 'c');
        INSERT INTO ZSHELF VALUES (1, 5, 1, 'top'), (2, 5, 1, 'low');
        INSERT INTO Z_1WISHEDBY VALUES (7, 2), (7, 1), (3, 2), (98, 2);
        INSERT INTO Z_1CITEDBY VALUES (7, 5), (7, 3);
        UPDATE Z_PRIMARYKEY SET Z_MAX = 99 WHERE Z_ENT = 4
        """, hasCache: hasCache)
  }

  @Test(arguments: [true, false]) func everyShapeOfLinkComesAlong(hasCache: Bool) throws {
    let context = try Self.fixture(hasCache: hasCache).store.container(Self.schema).quietContext()
    let (books, shelves) = (try context.all(Book.self), try context.all(Shelf.self))
    try #require(books.map(\.title) == ["Maps", "Strips", "Odes"])
    #expect([(books[0] as? Atlas)?.size, (books[1] as? Comic)?.size] == [40, 8])
    #expect(shelves.map { $0.books.map(\.title) } == [["Maps", "Odes"], ["Strips"]])
    #expect(books.map(\.cover?.text) == [nil, "c", "a"])
    #expect(books[2].cover?.covered === books[2])
    #expect(books.map(\.motto?.text) == [nil, nil, "b"])
    #expect(books.map { $0.notes.map(\.text) } == [[], [], ["b", "c"]])
    #expect(books.map { $0.wishedBy.map(\.name) } == [["low"], [], ["top", "low"]])
    #expect(shelves[1].wishes.map(\.title) == ["Maps", "Odes"])
    #expect(books.map { $0.cites.map(\.title) } == [[], [], ["Maps", "Strips"]])
    #expect(books[0].citedBy.map(\.title) == ["Odes"])
  }

  @Test func newModelsAndMembersGoAfterTheConvertedOnes() throws {
    let store = try Self.fixture().store
    let context = try store.container(Self.schema).quietContext()
    let (books, shelves) = (try context.all(Book.self), try context.all(Shelf.self))
    shelves[0].books.append(books[1])
    shelves[1].wishes.append(books[1])
    books[2].notes.append(Note())
    try context.save()

    let fresh = try store.container(Self.schema).quietContext()
    #expect(try fresh.all(Shelf.self)[0].books.map(\.title) == ["Maps", "Odes", "Strips"])
    #expect(try fresh.all(Shelf.self)[1].wishes.map(\.title) == ["Maps", "Odes", "Strips"])
    let database = try SQLiteDriver(path: store.url.path, isReadOnly: true, lockTimeout: .zero).connect()
    var keys: [Int64?] = []
    try database.prepare("SELECT _key FROM Note", results: [.integer]).run([]) { keys.append($0[0].integer) }
    // Apple's file has used the keys up to 99.
    #expect(keys.count == 4 && Set(keys.filter { $0! < 100 }) == [1, 2, 3])
  }

  @Test func aRelationshipThatIsItsOwnInverseLeadsBothWays() throws {
    let fixture = try AppleFixture(
      [CachedEntity("Town", .toMany("twins", "Town", inverse: "twins"))],
      tables: "CREATE TABLE ZTOWN (\(AppleFixture.row)); CREATE TABLE Z_1TWINS (Z_1TWINS INTEGER, REFLEXIVE INTEGER)",
      rows: """
        INSERT INTO ZTOWN VALUES (1, 1, 1), (2, 1, 1), (3, 1, 1); INSERT INTO Z_1TWINS VALUES (1, 2), (2, 1), (3, 1)
        """)
    let towns = try fixture.store.open(Town.self).all(Town.self)
    let twins = towns.map { $0.twins.compactMap { towns.firstIndex(of: $0) } }
    #expect(twins == [[1, 2], [0], [0]])
  }

  @Test func aRenamedEntityMayBeListedUnderItsOldName() throws {
    let fixture = try Self.fixture()
    try fixture.execute("UPDATE Z_PRIMARYKEY SET Z_NAME = 'Volume' WHERE Z_NAME = 'Book'")
    #expect(try fixture.store.container(Self.schema).quietContext().all(Atlas.self).map(\.title) == ["Maps"])
  }

  @Test func anOrderThatCoreDataKeptIsKept() throws {
    let fixture = try Self.fixture()
    try fixture.execute(
      """
      ALTER TABLE ZBOOK ADD COLUMN Z_FOK_SHELF INTEGER; UPDATE ZBOOK SET Z_FOK_SHELF = 7 - Z_PK;
      ALTER TABLE Z_1WISHEDBY ADD COLUMN Z_FOK_1WISHES INTEGER; UPDATE Z_1WISHEDBY SET Z_FOK_1WISHES = 900 - Z_1WISHES
      """)
    let shelves = try fixture.store.container(Self.schema).quietContext().all(Shelf.self)
    #expect(shelves[0].books.map(\.title) == ["Odes", "Maps"])
    #expect(shelves[1].wishes.map(\.title) == ["Odes", "Maps"])
  }

  @Test(arguments: [
    ("UPDATE ZNOTE SET ZCOVERED = 7 WHERE Z_PK = 2", "ZBOOK.ZCOVER"),
    ("UPDATE ZBOOK SET ZSHELF = 'top'", "ZBOOK.ZSHELF"),
    ("DROP TABLE Z_1WISHEDBY", "Z_1WISHEDBY"),
  ])
  func aBadLinkIsNamed(damage: String, name: String) throws {
    let fixture = try Self.fixture()
    try fixture.execute(damage)
    #expect(try fixture.refusal(Self.schema, .invalidValue).contains(name))
  }

  @Test func aFileIsDescribedWithoutItsClasses() throws {
    let fixture = try Self.fixture()
    let before = try fixture.files()
    let file = try #require(try AppleFile.open(fixture.url.path))
    let catalog = try file.catalog()
    #expect((file.version, file.frameworkVersion) == ("1.0.0", 1345))
    #expect(try file.rowCounts() == ["Book": 1, "Atlas": 1, "Comic": 1, "Note": 3, "Shelf": 2])
    #expect(catalog.family(of: "Book").map(\.name) == ["Book", "Atlas", "Comic"])
    #expect(catalog.entity(named: "Comic")?.attributes.flatMap(\.columns).map(\.name) == ["ZSIZE1"])
    #expect(catalog.entity(named: "Shelf")?.indexes == [Catalog.Index(paths: [["name"]], isUnique: true)])
    let links = catalog.entities[0].relationships.map { "\($0.name) \($0.inverse ?? "-") \($0.deleteRule)" }
    #expect(links.contains("notes - cascade") && links.contains("shelf books nullify"))
    #expect(try fixture.files() == before)

    _ = try fixture.store.container(Self.schema)
    #expect(try AppleFile.open(fixture.url.path) == nil)
  }
}
