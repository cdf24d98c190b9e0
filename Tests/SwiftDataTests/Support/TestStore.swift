import Foundation
import SwiftData
import Testing

#if Postgres
  import RoostPostgres
#endif

/// A store of its own, which can be opened again and again, also by another process.
///
/// `ROOST_TEST_STORE` chooses the kind, so that every test of behaviour runs on every store.
struct TestStore: Codable, Sendable {
  enum Kind: String, Codable {
    case sqlite, postgres, custom
  }

  static let kind = Kind(rawValue: ProcessInfo.processInfo.environment["ROOST_TEST_STORE"] ?? "sqlite")!

  private static let root: URL = {
    atexit { try? FileManager.default.removeItem(at: TestStore.root) }
    let root = FileManager.default.temporaryDirectory.appending(path: "roost-tests-\(UUID().uuidString)")
    // Roost would make it private, and some tests become another user.
    try! FileManager.default.createDirectory(at: root, withIntermediateDirectories: true)
    return root
  }()

  var kind = Self.kind
  /// It goes when the process ends.
  var folder = TestStore.root.appending(path: UUID().uuidString)

  var url: URL { folder.appending(path: "test.store") }

  func container(_ models: any PersistentModel.Type...) throws -> ModelContainer {
    try container(Schema(models))
  }

  func container(
    _ schema: Schema, plan: (any SchemaMigrationPlan.Type)? = nil, allowsSave: Bool = true,
    allowsMigration: Bool = true,
    progress: ((MigrationProgress) -> Void)? = nil
  ) throws -> ModelContainer {
    if kind == .custom {
      try #require(plan == nil && allowsSave, "A custom store takes no plan, and cannot be opened read-only.")
      return try customContainer(schema, named: folder.lastPathComponent)
    }
    #if Postgres
      if kind == .postgres {
        var configuration = postgres
        (configuration.allowsSave, configuration.allowsMigration) = (allowsSave, allowsMigration)
        return try ModelContainer(
          for: schema, migrationPlan: plan, configurations: [configuration], migrationProgress: progress)
      }
    #endif
    try #require(kind == .sqlite, "Build with --traits Postgres.")
    var configuration = ModelConfiguration(url: url, allowsSave: allowsSave)
    configuration.allowsMigration = allowsMigration
    return try ModelContainer(
      for: schema, migrationPlan: plan, configurations: [configuration],
      migrationProgress: progress)
  }

  /// Opens the store afresh, so that the context sees only what was saved.
  func open(_ models: any PersistentModel.Type...) throws -> ModelContext {
    try container(Schema(models)).quietContext()
  }
}

#if Postgres
  extension TestStore {
    /// `Scripts/with-postgres` sets it.
    static var server: URL { URL(string: ProcessInfo.processInfo.environment["ROOST_POSTGRES_URL"]!)! }

    var namespace: String { folder.lastPathComponent }
    var postgres: PostgresConfiguration { PostgresConfiguration(url: Self.server, namespace: namespace) }
  }
#endif

extension Trait where Self == ConditionTrait {
  /// For what is about one kind of store, such as its files or its server.
  static func only(on kind: TestStore.Kind) -> Self { .enabled(if: TestStore.kind == kind) }

  /// For what one kind of store does not promise.
  static func except(on kind: TestStore.Kind, _ reason: Comment) -> Self {
    .disabled(if: TestStore.kind == kind, reason)
  }
}

extension ModelContainer {
  /// On a store that nothing else opens.
  static func scratch(_ models: any PersistentModel.Type...) throws -> ModelContainer {
    try scratch(Schema(models))
  }

  static func scratch(_ schema: Schema) throws -> ModelContainer {
    guard TestStore.kind == .sqlite else { return try TestStore().container(schema) }
    return try ModelContainer(for: schema, configurations: ModelConfiguration(isStoredInMemoryOnly: true))
  }

  static func inMemory(_ models: any PersistentModel.Type...) throws -> ModelContainer {
    try ModelContainer(for: Schema(models), configurations: ModelConfiguration(isStoredInMemoryOnly: true))
  }

  /// The SQL that `body` runs.
  func statements(during body: () throws -> Void) rethrows -> [String] {
    let seen = Recorder<String>()
    statementLog = StatementLog { seen.append($0.sql) }
    defer { statementLog = nil }
    try body()
    return seen.values
  }
}

/// Collects values from any thread.
final class Recorder<Value: Sendable>: @unchecked Sendable {
  private let lock = NSLock()
  private var storage: [Value] = []

  var values: [Value] { lock.withLock { storage } }

  func append(_ value: Value) {
    lock.withLock { storage.append(value) }
  }
}
