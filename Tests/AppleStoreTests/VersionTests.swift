import Foundation
import RoostAppleFiles
import RoostSQLite
import RoostStore
import SwiftData
import Testing

@Suite struct VersionTests {
  /// Its first stage marks each entry, and parts those that clash.
  enum Plan: SchemaMigrationPlan {
    static var schemas: [any VersionedSchema.Type] { [JournalV1.self, JournalV2.self, JournalV3.self] }
    static var stages: [MigrationStage] {
      [
        .custom(
          fromVersion: JournalV1.self, toVersion: JournalV2.self,
          willMigrate: { context in
            for (index, entry) in try context.all(JournalV1.Entry.self).enumerated() {
              if entry.text == "fail" { throw SwiftDataError.modelValidationFailure }
              entry.text += " \(entry.pen?.ink ?? "") \(index)"
            }
          }, didMigrate: nil)
      ]
    }
  }

  static let latest = Schema(versionedSchema: JournalV3.self)

  static func bodies(_ fixture: AppleFixture) throws -> [String] {
    try fixture.store.container(latest, plan: Plan.self).quietContext().all(JournalV3.Entry.self).map(\.body)
  }

  @Test(arguments: [true, false]) func anEarlierVersionIsConvertedAndThenMigrated(hasCache: Bool) throws {
    let fixture = try AppleFixture.journal(rows: 2, hasCache: hasCache)
    try fixture.execute("UPDATE ZENTRY SET ZTEXT = 'twin'")
    #expect(try Self.bodies(fixture) == ["twin blue 0", "twin blue 1"])
    #expect(try Self.bodies(fixture) == ["twin blue 0", "twin blue 1"])
    #expect(try !fixture.files().keys.contains { $0.contains("backup") })
  }

  @Test(arguments: ["1.0.0", "2.0.0"]) func theVersionIsFoundByItsModelsFirst(named: String) throws {
    #expect(try Self.bodies(.journal(rows: 1, version: named, isUnique: true)) == ["1"])
    #expect(try Self.bodies(.journal(rows: 1, version: named)) == ["1 blue 0"])
  }

  @Test func aFileOfNoVersionIsRefused() throws {
    let fixture = try AppleFixture(
      [CachedEntity("Entry", .value("mood", .integer))],
      tables: "CREATE TABLE ZENTRY (\(AppleFixture.row), ZMOOD INTEGER)", version: "9.0.0")
    let text = try fixture.refusal(Self.latest, plan: Plan.self, .unknownDataStoreSchema)
    #expect(text.contains("Entry.mood is only in the store"))
  }

  @Test func aStageThatFailsLeavesTheOriginal() throws {
    let fixture = try AppleFixture.journal(log: .rows)
    try fixture.execute("UPDATE ZENTRY SET ZTEXT = 'fail'", keepingLog: true)
    let before = try fixture.files()
    #expect(throws: SwiftDataError.modelValidationFailure) { try Self.bodies(fixture) }
    #expect(try fixture.files() == before)
  }

  @Test func withoutAPlanWhatIsNotDeclaredIsRetired() throws {
    let fixture = try AppleFixture.journal(rows: 1)
    let entry = try #require(try fixture.store.open(JournalV3.Entry.self).all(JournalV3.Entry.self).first)
    #expect((entry.body, entry.stars, entry.place) == ("1", 5, JournalV3.Place(town: "Bath", floor: 2)))

    let old = try #require(try fixture.store.open(JournalV1.Entry.self).all(JournalV1.Entry.self).first)
    #expect((old.text, old.words, old.pen?.ink) == ("1", ["rain"], "blue"))
    #expect(old.place == JournalV1.Place(town: "Bath", street: "Gay Street"))
  }

  @Test func aProgramThatListsFewerModelsLosesNothing() throws {
    let fixture = try AppleFixture.journal(rows: 1)
    #expect(try fixture.store.open(JournalV1.Pen.self).all(JournalV1.Pen.self).map(\.ink) == ["blue"])
    let entry = try #require(try fixture.store.open(JournalV1.Entry.self).all(JournalV1.Entry.self).first)
    #expect((entry.text, entry.words, entry.pen?.ink, entry.place?.town) == ("1", ["rain"], "blue", "Bath"))
  }

  @Test func theEmptyTablesOfAnotherStoresModelsAreLeftOut() throws {
    let fixture = try AppleFixture.journal()
    try fixture.execute("DELETE FROM ZENTRY")
    let pens = ModelConfiguration("pens", schema: Schema([JournalV1.Pen.self]), url: fixture.url)
    let container = try ModelContainer(
      for: Schema([JournalV1.Pen.self, JournalV3.Entry.self]),
      configurations: [pens, ModelConfiguration(isStoredInMemoryOnly: true)])
    #expect(try container.quietContext().count(JournalV1.Pen.self) == 1)
    var tables: [String?] = []
    try SQLiteDriver(path: fixture.url.path, isReadOnly: true, lockTimeout: .seconds(5)).connect()
      .prepare("SELECT name FROM sqlite_schema WHERE name IN ('Entry', 'Pen')", results: [.text])
      .run([]) { tables.append($0[0].text) }
    #expect(tables == ["Pen"])
  }

  @Test func whatAutomaticMigrationRefusesIsRefused() throws {
    let twins = try AppleFixture.journal()
    try twins.execute("UPDATE ZENTRY SET ZTEXT = 'twin'")
    #expect(
      try twins.refusal(Schema([JournalV2.Entry.self]), .migrationRequired).contains("Entry.text is to be unique"))

    let numbered = try AppleFixture(
      [CachedEntity("Pen", .value("ink", .integer))], tables: "CREATE TABLE ZPEN (\(AppleFixture.row), ZINK INTEGER)",
      rows: "INSERT INTO ZPEN VALUES (1, 1, 1, 4)")
    let text = try numbered.refusal(Schema([JournalV1.Pen.self]), .migrationRequired)
    #expect(text.contains("Pen.ink is stored as integer and declared as text"))
  }
}
