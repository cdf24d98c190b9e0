import Foundation
import RoostSQLite
import RoostStore
import SwiftData
import Testing

/// Takes the stores of the property tests through `roost`.
@Suite struct RoundTripTests {
  let bench: Workbench

  init() throws { bench = try Workbench() }

  /// Checks the store, and returns the copies that each way there and back gives, all of which equal it.
  @discardableResult func roundTrips(of store: String) throws -> [String] {
    try bench.roost("check", store)
    let (imported, copied) = (bench.path("imported"), bench.path("copied"))
    try bench.roost("import", imported, "--force", input: bench.roost("export", store).output)
    try bench.roost("copy", store, copied, "--force")
    let copies = try [imported, copied] + viaPostgres(store)
    for copy in copies {
      try bench.expectEqual(store, copy)
      try bench.roost("check", copy)
    }
    return copies
  }

  /// There by `copy` and back by `backup`, then there by `import` and back by `export`.
  func viaPostgres(_ store: String) throws -> [String] {
    #if Postgres
      guard let url = ProcessInfo.processInfo.environment["ROOST_POSTGRES_URL"] else { return [] }
      let (namespace, back) = ("--namespace=\(UUID().uuidString)", bench.path("back"))
      let export = try bench.roost("export", store).output
      try bench.roost("copy", store, url, namespace)
      try bench.roost("check", url, namespace)
      try bench.roost("backup", url, back, namespace, "--force")
      try bench.roost("import", url, namespace, "--force", input: export)
      #expect(try bench.roost("export", url, namespace).output == export)
      return [back]
    #else
      return []
    #endif
  }

  @Test(arguments: RandomGraphTests.seeds) func aRandomGraphComesBackEqual(seed: Int) throws {
    let run = try RandomGraphTests.Run(seed: seed + 2_000_000, comparingEvery: 1000)
    try run.run(steps: 400)
    let store = bench.path("graph")
    #if Postgres
      if TestStore.kind == .postgres {
        try bench.roost("copy", TestStore.server.absoluteString, store, "--namespace", run.store.namespace)
      }
    #endif
    if TestStore.kind == .sqlite { try bench.roost("backup", run.store.url.path, store) }
    for copy in try roundTrips(of: store) {
      let container = try ModelContainer(for: Web.schema, configurations: ModelConfiguration(url: URL(filePath: copy)))
      let context = ModelContext(container)
      #expect(try Web.picture(of: Web.models(in: context)).differences(from: run.state.saved) == [])
      for number in run.state.saved.rows.keys {
        let identifier = try #require(run.state.identifiers[number])
        #expect(Web.number(of: context.model(for: identifier)) == number)
      }
    }
  }

  @Test(arguments: RandomGraphTests.seeds) func aRandomlyMigratedStoreComesBackEqualAndCanBePruned(seed: Int) throws {
    var run = try RandomMigrationTests.Run(seed: seed + 2_000_000)
    try run.migrate([.addClass, .addClass, .addField, .addField, .addAssociation, .addAssociation])
    for _ in 0..<30 {
      try run.addData()
      try run.migrate((0..<3).compactMap { _ in EvolvingWorld.Change.allCases.randomElement(using: &run.random) })
    }
    let store = bench.path("evolved")
    try SQLiteDriver.createFile(atPath: store) { try run.reader.copy(to: $0) }
    try roundTrips(of: store)

    let declared = try bench.database(at: store).withSnapshot(\.catalog.shape)
    try bench.roost("prune", store, "--drop")
    try roundTrips(of: store)
    try bench.database(at: store).withSnapshot { snapshot in
      #expect(snapshot.catalog.withRetiredParts.shape == declared)
    }
  }
}
