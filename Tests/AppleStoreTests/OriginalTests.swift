import Foundation
import RoostAppleFiles
import RoostSQLite
import RoostStore
import SwiftData
import Testing

/// What becomes of the files.
@Suite struct OriginalTests {
  typealias Entry = JournalV1.Entry

  /// Dies in its stage, with the rows converted and nothing installed.
  enum FatalPlan: SchemaMigrationPlan {
    static var schemas: [any VersionedSchema.Type] { [JournalV1.self, JournalV2.self] }
    static var stages: [MigrationStage] {
      [.custom(fromVersion: JournalV1.self, toVersion: JournalV2.self, willMigrate: nil) { _ in raise(SIGKILL) }]
    }
  }

  static let texts = ["1", "2", "3"]

  @Test(arguments: [AppleFixture.Log.none, .rows, .everything]) func theOriginalIsKept(log: AppleFixture.Log) throws {
    let fixture = try AppleFixture.journal(log: log)
    chmod(fixture.url.path, 0o640)
    let before = try fixture.files()
    try #require((before["test.store-wal"]?.isEmpty == false) == (log != .none))
    #expect(try fixture.texts() == Self.texts)
    #expect(try fixture.texts() == Self.texts)

    let after = try fixture.files().filter { !$0.key.hasPrefix("test.store") }
    #expect(after["test.apple-store"] == before["test.store"])
    #expect(after["test.apple-store-wal"] == before["test.store-wal"])
    #expect(after.count == (log == .none ? 1 : 2))
    #expect(try FileManager.default.attributesOfItem(atPath: fixture.url.path)[.posixPermissions] as? Int == 0o640)
  }

  @Test func aKeptFileIsNeverReplaced() throws {
    let fixture = try AppleFixture.journal()
    let original = try Data(contentsOf: fixture.url)
    try Data("earlier".utf8).write(to: fixture.kept)
    #expect(try fixture.texts() == Self.texts)
    #expect(try Data(contentsOf: fixture.kept) == Data("earlier".utf8))

    // Not even when it is the one that is opened.
    try FileManager.default.removeItem(at: fixture.kept)
    try FileManager.default.moveItem(atPath: fixture.kept.path + "-2", toPath: fixture.kept.path)
    _ = try ModelContainer(for: Entry.self, configurations: ModelConfiguration(url: fixture.kept))
    #expect(try fixture.files()["test.apple-store-2"] == original)
  }

  @Test func aSymbolicLinkStaysOne() throws {
    let fixture = try AppleFixture.journal(log: .rows)
    let link = fixture.store.folder.appending(path: "link.store")
    try FileManager.default.createSymbolicLink(at: link, withDestinationURL: fixture.url)
    let container = try ModelContainer(for: Entry.self, configurations: ModelConfiguration(url: link))
    #expect(try ModelContext(container).count(Entry.self) == 3)
    #expect(try FileManager.default.destinationOfSymbolicLink(atPath: link.path) == fixture.url.path)
    #expect(try fixture.files()["test.apple-store"] != nil)
  }

  @Test(arguments: [AppleFixture.Log.none, .everything]) func aSeedIsReadFromACopy(log: AppleFixture.Log) throws {
    let fixture = try AppleFixture.journal(log: log)
    let before = try fixture.files()
    func open() throws -> ModelContext {
      let configuration = ModelConfiguration(url: fixture.url, allowsSave: false)
      return try ModelContainer(for: Entry.self, configurations: configuration).quietContext()
    }
    let context = try open()
    let entries = try context.all(Entry.self)
    #expect(entries.map(\.text) == Self.texts)
    #expect(try open().all(Entry.self).map(\.persistentModelID) == entries.map(\.persistentModelID))
    entries[0].text = "changed"
    #expect(throws: SwiftDataError.storeReadOnly) { try context.save() }
    #expect(try fixture.files() == before)
  }

  @Test func aTemporaryCopyGoesWithItsDriver() throws {
    var folder = ""
    var driver = try AppleConversion(path: AppleFixture.journal().url.path, lockTimeout: .zero)?.temporaryCopy {
      try Self.convert($0, into: $1)
      try $1.withChannel { channel in
        try channel.select("SELECT file FROM pragma_database_list", as: [.text]) {
          folder = URL(filePath: $0[0].text ?? "").deletingLastPathComponent().deletingLastPathComponent().path
        }
      }
    }
    withExtendedLifetime(driver) { #expect(FileManager.default.fileExists(atPath: folder)) }
    driver = nil
    #expect(!FileManager.default.fileExists(atPath: folder))
  }

  @Test func afterEachStepTheStoreIsWhole() throws {
    var total = Int.max
    for count in sequence(first: 0, next: { $0 < total ? $0 + 1 : nil }) {
      let fixture = try AppleFixture.journal(log: .rows)
      let before = try fixture.files()
      try AppleConversion(path: fixture.url.path, lockTimeout: .zero)?.replace(by: Self.convert) { steps in
        total = steps.count
        for step in steps.prefix(count) { try step() }
      }
      try #require(total < 20)
      #expect(try fixture.texts(allowsSave: count == total) == Self.texts, "after \(count) steps")
      #expect(try fixture.texts() == Self.texts, "after \(count) steps")
      let after = try fixture.files()
      #expect(after["test.apple-store"] == before["test.store"], "after \(count) steps")
      #expect(after["test.apple-store-wal"] == before["test.store-wal"], "after \(count) steps")
    }
  }

  @Test func aKillLeavesTheOriginalAndTheNextOpeningTidiesUp() async throws {
    let fixture = try AppleFixture.journal(log: .rows)
    let before = try fixture.files()
    await #expect(processExitsWith: .signal(SIGKILL)) { [url = fixture.url as URL] in
      _ = try ModelContainer(
        for: Schema(versionedSchema: JournalV2.self), migrationPlan: OriginalTests.FatalPlan.self,
        configurations: ModelConfiguration(url: url))
    }
    #expect(try fixture.files().filter { !$0.key.hasPrefix(".test.store.converting") } == before)
    #expect(try fixture.texts() == Self.texts)
    #expect(try !fixture.files().keys.contains { $0.hasPrefix(".") })
  }

  @Test func ofManyWhoOpenAtOnceOneConverts() async throws {
    let fixture = try AppleFixture.journal(rows: 1_100, log: .rows)
    let original = try Data(contentsOf: fixture.url)
    await withTaskGroup { [url = fixture.url] group in
      for _ in 0..<2 {
        group.addTask {
          await #expect(processExitsWith: .success) { [url = url as URL] in
            DispatchQueue.concurrentPerform(iterations: 2) { _ in
              guard (try? OriginalTests.addEntry(at: url)) != nil else { exit(1) }
            }
          }
        }
      }
    }
    let context = try fixture.store.open(Entry.self)
    #expect(try context.all(Entry.self).map(\.text) == (1...1_100).map(String.init) + ["", "", "", ""])
    #expect(try context.all(Entry.self).count { $0.pen != nil } == 1_100)
    #expect(try fixture.files().filter { $0.key.contains("apple") }.count == 2)
    #expect(try Data(contentsOf: fixture.kept) == original)
  }

  /// Closing any descriptor for a file would drop them.
  @Test func lookingAtAnOpenStoreLeavesItsLocks() throws {
    let store = TestStore()
    let context = try store.open(Entry.self)
    #expect(try AppleFile.open(store.url.path) == nil)
    let descriptor = open(store.url.path, O_RDONLY | O_CLOEXEC)
    defer { close(descriptor) }
    var lock = flock(l_type: Int16(F_WRLCK), l_whence: 0, l_start: 0, l_len: 0, l_pid: 0)
    // F_OFD_GETLK, unlike F_GETLK, sees the locks of its own process.
    try #require(fcntl(descriptor, 36, &lock) == 0)
    withExtendedLifetime(context) { #expect(lock.l_type == F_RDLCK) }
  }

  @Test func anotherProgramsDatabaseIsStillRefused() throws {
    let fixture = try AppleFixture.journal()
    try fixture.execute("DROP TABLE Z_PRIMARYKEY")
    #expect(try fixture.refusal(Schema([Entry.self]), .storeUnrecognized).contains("another program's"))
  }

  static func addEntry(at url: URL) throws {
    let context = ModelContext(try ModelContainer(for: Entry.self, configurations: ModelConfiguration(url: url)))
    context.insert(Entry())
    try context.save()
  }

  /// Converts for a program without models, which retires all that the file has.
  static func convert(_ file: AppleFile, into database: Database) throws {
    let target = Migration.Target(catalog: Catalog(version: "1.0.0", entities: [])) { _, _ in nil }
    try AppleImport(file, as: target, without: []) { _, _ in [:] }.run(into: database)
  }
}
