import Foundation
import SwiftData
import Testing

@Suite struct MigrationPlanTests {
  enum V1: VersionedSchema {
    static let versionIdentifier = Schema.Version(1, 0, 0)
    static var models: [any PersistentModel.Type] { [Song.self] }

    @Model final class Song {
      var title: String
      var artistName: String
      var rating = "3"

      init(_ title: String, by artistName: String) {
        self.title = title
        self.artistName = artistName
      }
    }
  }

  /// Renames `title`, and adds a model.
  enum V2: VersionedSchema {
    static let versionIdentifier = Schema.Version(2, 0, 0)
    static var models: [any PersistentModel.Type] { [Song.self] }

    @Model final class Song {
      @Attribute(originalName: "title") var name = ""
      var artistName = ""
      var rating = "3"
      var artist: Artist?

      init() {}
    }

    @Model final class Artist {
      var name: String
      @Relationship(inverse: \Song.artist) var songs: [Song] = []

      init(_ name: String) { self.name = name }
    }
  }

  /// Drops `artistName`, changes the type of `rating`, and requires more.
  enum V3: VersionedSchema {
    static let versionIdentifier = Schema.Version(3, 0, 0)
    static var models: [any PersistentModel.Type] { [Song.self] }

    @Model final class Song {
      var name = ""
      var rating: Int
      var plays = 0
      var artist: Artist

      init(artist: Artist) {
        rating = 0
        self.artist = artist
      }
    }

    @Model final class Artist {
      @Attribute(.unique) var name: String
      @Relationship(deleteRule: .cascade, inverse: \Song.artist) var songs: [Song] = []

      init(_ name: String) { self.name = name }
    }
  }

  /// Changes data alone.
  enum V4: VersionedSchema {
    static let versionIdentifier = Schema.Version(4, 0, 0)
    static var models: [any PersistentModel.Type] { V3.models }
  }

  @Model final class Extra {
    init() {}
  }

  /// Its stages are those of the running test.
  enum Plan: SchemaMigrationPlan {
    @TaskLocal static var stages: [MigrationStage] = []
    static var schemas: [any VersionedSchema.Type] { [V1.self, V2.self, V3.self, V4.self] }
  }

  private let store = TestStore()
  private let hooks = Recorder<String>()

  init() throws {
    let context = try store.open(V1.Song.self)
    for (title, artist) in [("one", "Ada"), ("two", "Bo"), ("three", "Ada"), ("junk", "")] {
      context.insert(V1.Song(title, by: artist))
    }
    try context.save()
  }

  private func stages(failingAtTheEnd: Bool = false) -> [MigrationStage] {
    [
      .lightweight(fromVersion: V1.self, toVersion: V2.self),
      .custom(
        fromVersion: V2.self, toVersion: V3.self,
        willMigrate: { context in
          hooks.append("link")
          try context.delete(model: V2.Song.self, where: #Predicate { $0.artistName == "" })
          for (name, songs) in Dictionary(grouping: try context.all(V2.Song.self), by: \.artistName) {
            let artist = V2.Artist(name)
            context.insert(artist)
            artist.songs = songs.reversed()
          }
        },
        didMigrate: { context in
          hooks.append("fill")
          for song in try context.all(V3.Song.self) {
            song.rating = song.name.count
            // The other rows still lack a rating.
            try context.save()
          }
        }),
      .custom(
        fromVersion: V3.self, toVersion: V4.self, willMigrate: nil,
        didMigrate: { context in
          hooks.append("scale")
          for song in try context.all(V3.Song.self) { song.rating *= 10 }
          try context.save()
          if failingAtTheEnd { throw CancellationError() }
        }),
    ]
  }

  @discardableResult
  private func open(_ version: any VersionedSchema.Type, _ given: [MigrationStage]? = nil) throws -> ModelContext {
    try open(Schema(versionedSchema: version), given)
  }

  @discardableResult private func open(_ schema: Schema, _ given: [MigrationStage]? = nil) throws -> ModelContext {
    try Plan.$stages.withValue(given ?? stages()) { try store.container(schema, plan: Plan.self).quietContext() }
  }

  private func catalogue(_ context: ModelContext) throws -> [String] {
    try context.all(V3.Artist.self, by: SortDescriptor(\.name)).flatMap { artist in
      artist.songs.map { "\(artist.name) \($0.name) \($0.rating)" }
    }
  }

  private let migrated = ["Ada three 50", "Ada one 30", "Bo two 30"]

  @Test func stagesRunInOrderAndOnce() throws {
    #expect(try catalogue(open(V4.self)) == migrated)
    let before = try store.snapshot()
    #expect(try catalogue(open(V4.self)) == migrated)
    #expect(try store.snapshot() == before)
    #expect(hooks.values == ["link", "fill", "scale"])
    #expect(try !StoreInspector(store).columns(of: "Song").contains("artistName"))
    #expect(try StoreInspector(store).problems() == [])
  }

  @Test func oneVersionAtATimeComesToTheSame() throws {
    for version in Plan.schemas { try open(version) }
    #expect(try catalogue(open(V4.self)) == migrated)
    #expect(hooks.values == ["link", "fill", "scale"])
  }

  @Test(.only(on: .sqlite)) func aContainerOfClassesMeansTheLastVersionThatHasThem() throws {
    let container = try Plan.$stages.withValue(stages()) {
      try ModelContainer(
        for: V3.Song.self, migrationPlan: Plan.self, configurations: ModelConfiguration(url: store.url))
    }
    #expect(try catalogue(ModelContext(container)) == migrated)
  }

  @Test func aNewStoreRunsNoStage() throws {
    try store.remove()
    for _ in 0..<2 { try open(V4.self) }
    #expect(hooks.values.isEmpty)
  }

  @Test func aThrowInTheLastStageLeavesOnlyTheOldStore() throws {
    let before = try store.snapshot()
    #expect(throws: CancellationError.self) { try open(V4.self, stages(failingAtTheEnd: true)) }
    #expect(try store.snapshot() == before)
  }

  @Test func aStageThatLeavesRequiredValuesUnsetIsRefused() throws {
    let before = try store.snapshot()
    StoreInspector.expect(.migrationRequired, saying: "Song.rating", "Song.artist") {
      try open(V3.self, [.custom(fromVersion: V2.self, toVersion: V3.self, willMigrate: nil, didMigrate: nil)])
    }
    StoreInspector.expect(.migrationRequired, saying: "Song.rating is stored as text") { try open(V3.self, []) }
    #expect(try store.snapshot() == before)
  }

  @Test(.only(on: .sqlite)) func aBackupIsWrittenOnlyBeforeValuesAreDropped() throws {
    try open(V2.self)
    #expect(try Array(store.fileContents().keys) == ["test.store"])
    let before = try StoreInspector(store).dump()
    try open(V4.self)
    #expect(try store.fileContents().keys.sorted() == ["test.store", "test.store.backup-2.0.0"])
    try store.fileContents()["test.store.backup-2.0.0"]?.write(to: store.url)
    #expect(try StoreInspector(store).dump() == before)
    try open(V4.self)
    #expect(try store.fileContents()["test.store.backup-2.0.0-2"] != nil)
  }

  @Test func aStageLeadsDownOnlyIfThePlanHasIt() throws {
    try open(V2.self)
    #expect(try open(V1.self).all(V1.Song.self).map(\.title) == ["one", "two", "three", "junk"])
    #expect(try StoreInspector(store).columns(of: "Artist").contains("name"))
    let context = try open(V1.self, [.lightweight(fromVersion: V2.self, toVersion: V1.self)])
    #expect(try context.all(V1.Song.self).map(\.title) == ["one", "two", "three", "junk"])
    #expect(try StoreInspector(store).columns(of: "Artist").isEmpty)
    try open(V3.self)
    StoreInspector.expect(.backwardMigration, saying: "3.0.0", "1.0.0") { try open(V1.self) }
  }

  @Test func aStoreOfNoKnownVersionIsRefusedWithItsDifferences() throws {
    _ = try store.container(Schema([V1.Song.self, Extra.self], version: Schema.Version(1, 5, 0)))
    let before = try store.snapshot()
    StoreInspector.expect(.unknownDataStoreSchema, saying: "1.5.0", "Extra is only in the store", "VersionedSchema") {
      try open(V4.self)
    }
    #expect(try store.snapshot() == before)
  }

  @Test func aStoreIsMatchedByShapeWhateverItsIdentifier() throws {
    _ = try store.container(Schema([V2.Song.self], version: Schema.Version(4, 0, 0)))
    #expect(try catalogue(open(V4.self)) == migrated)
  }

  @Test func aToolWithoutThePlanMakesNoStageRunAgain() throws {
    try open(V4.self)
    _ = try store.open(Extra.self)
    #expect(try catalogue(open(V4.self)) == migrated)
    #expect(hooks.values == ["link", "fill", "scale"])
  }

  @Test func modelsBeyondThePlanMakeNoStageRunAgain() throws {
    #expect(try catalogue(open(Schema([V3.Song.self, Extra.self]))) == migrated)
    #expect(try catalogue(open(Schema([V3.Song.self, Extra.self, DurableLedger.V1.Account.self]))) == migrated)
    #expect(try catalogue(open(V4.self)) == migrated)
    #expect(hooks.values == ["link", "fill", "scale"])
  }

  @Test func progressNamesEachStageAndCountsRows() throws {
    try StoreInspector(store).rows(
      """
      WITH RECURSIVE n(i) AS (SELECT 5 UNION ALL SELECT i + 1 FROM n WHERE i < 2500) \
      INSERT INTO "Song" (_key, title, "artistName", rating) SELECT i, 'x', 'x', 'x' FROM n
      """)
    var reports: [MigrationProgress] = []
    let stage = MigrationStage.custom(fromVersion: V2.self, toVersion: V3.self, willMigrate: nil) { context in
      try context.delete(model: V3.Song.self)
    }
    _ = try Plan.$stages.withValue([stage]) {
      try store.container(Schema(versionedSchema: V3.self), plan: Plan.self) { reports.append($0) }
    }
    #expect(
      reports.map {
        "\($0.version) \($0.stage)/\($0.stageCount) \($0.property ?? "-") \($0.completedRows)/\($0.totalRows)"
      }
        == [
          "2.0.0 1/2 - 0/0", "3.0.0 2/2 - 0/0", "3.0.0 2/2 Song.rating 2048/2500", "3.0.0 2/2 Song.rating 2500/2500",
          "3.0.0 2/2 Song.plays 2048/2500", "3.0.0 2/2 Song.plays 2500/2500",
        ])
  }

  @Test(.only(on: .sqlite)) func hooksThatServeOneOfSeveralStoresRunOnlyThere() throws {
    enum Before: VersionedSchema {
      static let versionIdentifier = Schema.Version(1, 0, 0)
      static var models: [any PersistentModel.Type] { [V1.Song.self, Extra.self] }
    }
    enum After: VersionedSchema {
      static let versionIdentifier = Schema.Version(2, 0, 0)
      static var models: [any PersistentModel.Type] { [V2.Song.self, Extra.self] }
    }
    enum SplitPlan: SchemaMigrationPlan {
      static var schemas: [any VersionedSchema.Type] { [Before.self, After.self] }
      static var stages: [MigrationStage] {
        [
          .custom(fromVersion: Before.self, toVersion: After.self, willMigrate: nil) { context in
            for song in try context.all(V2.Song.self) { song.rating += "!" }
          }
        ]
      }
    }
    let other = TestStore()
    _ = try other.open(Extra.self)
    for _ in 0..<2 {
      let container = try ModelContainer(
        for: Schema(versionedSchema: After.self), migrationPlan: SplitPlan.self,
        configurations: ModelConfiguration("extra", schema: Schema([Extra.self]), url: other.url),
        ModelConfiguration(url: store.url))
      #expect(try ModelContext(container).all(V2.Song.self).map(\.rating) == ["3!", "3!", "3!", "3!"])
    }
  }
}
