import Foundation
import RoostStore
import Testing

@Suite struct RestoreTests {
  private let bench: Workbench
  private let store: String
  private let backup: String

  init() throws {
    bench = try Workbench()
    (store, backup) = (try bench.library(), bench.path("backup"))
    try bench.roost("backup", store, backup)
  }

  private func expectRestored(_ operands: String...) throws {
    let books = try bench.roost("export", backup, "--model", "Book").lines
    try #require(!books.isEmpty)
    #expect(try bench.run(["export", "--model", "Book"] + operands).lines == books)
    #expect(try bench.run(["check"] + operands).status == 0)
  }

  @Test func aStoreInUseIsRestoredInPlace() throws {
    let database = try bench.database(at: store)
    let head = try database.head()
    #expect(try database.withChannel { try $0.execute("UPDATE Book SET title = title || '!'") } > 0)
    try bench.roost("restore", store, backup)
    try expectRestored(store)
    #expect(try database.head() == head + 1)
  }

  @Test func aMissingStoreIsMade() throws {
    try bench.roost("restore", bench.path("new"), backup)
    try expectRestored(bench.path("new"))
  }

  @Test(arguments: [0, 100, 4_096]) func aDamagedStoreIsReplacedAndKept(start: Int) throws {
    var bytes = try bench.bytes(of: store)
    bytes.replaceSubrange(start..., with: repeatElement(0xAB, count: bytes.count - start))
    try bytes.write(to: URL(filePath: store))
    let wayToRoot = FileManager.default.currentDirectoryPath.split(separator: "/").map { _ in ".." }
    try bench.roost("restore", (["."] + wayToRoot).joined(separator: "/") + store, backup)
    try expectRestored(store)
    let kept = try #require(bench.files.first { $0.contains(".damaged-") })
    #expect(try bench.bytes(of: bench.path(kept)) == bytes)
  }

  @Test func aRestoreThatIsRefusedLeavesNoCopyOfADamagedStore() throws {
    let database = try bench.database(at: store)
    _ = try database.head()
    let file = try FileHandle(forWritingTo: URL(filePath: store))
    try file.seek(toOffset: 100)
    try file.write(contentsOf: Data(repeating: 0xAB, count: 20_000))
    try withExtendedLifetime((database, file)) { try bench.expectFailure("restore", store, backup, saying: "open") }
    #expect(try !FileManager.default.contentsOfDirectory(atPath: bench.path("")).contains { $0.contains("damaged") })
  }

  @Test func mistakesChangeNothing() throws {
    let before = try bench.bytes(of: store)
    try bench.expectFailure("restore", store, bench.path("absent"), saying: "no backup")
    try bench.expectFailure("restore", store, store, saying: "both")
    #expect(try bench.bytes(of: store) == before)
  }

  #if Postgres
    @Test(.enabled(if: ProcessInfo.processInfo.environment["ROOST_POSTGRES_URL"] != nil))
    func aNamespaceIsRestored() throws {
      let (url, namespace) = (ProcessInfo.processInfo.environment["ROOST_POSTGRES_URL"]!, UUID().uuidString)
      for _ in 0..<2 { try bench.roost("restore", url, backup, "--namespace", namespace) }
      try expectRestored(url, "--namespace", namespace)
      try bench.expectFailure("restore", backup, url, status: 2, saying: "goes after the store")
    }
  #endif
}
