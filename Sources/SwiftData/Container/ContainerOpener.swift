import Foundation
import RoostSQLite
import RoostStore

/// Shares a schema's models out among configurations, and opens a store for each.
struct ContainerOpener {
  let schema: Schema
  let plan: (any SchemaMigrationPlan.Type)?
  let progress: ((MigrationProgress) -> Void)?
  /// The SQLite VFS to open files through, by which tests make a disk fail.
  var fileSystem: String?

  func open(_ given: [ModelConfiguration]) throws -> ContainerCore {
    let configurations: [ModelConfiguration] = given.isEmpty ? [ModelConfiguration(isStoredInMemoryOnly: false)] : given
    try check(configurations)
    let whole: ModelGraph = try schema.modelGraph()
    do {
      try whole.validate()
    } catch let error as SwiftDataError {
      throw error.reported(as: .loadIssueModelContainer)
    }
    let graphs: [ModelGraph] = try share(whole, among: configurations)
    let stores: [any Store] = try zip(configurations, graphs).map { configuration, graph in
      do {
        let migrator: StoreMigrator = StoreMigrator(
          schema: schema, graph: graph, foreign: Set(whole.types.map(\.name)).subtracting(graph.types.map(\.name)),
          plan: plan, configuration: configuration, progress: progress)
        return try migrator.open(database(for: configuration))
      } catch let error as StoreError {
        throw SwiftDataError(error).reported(as: .loadIssueModelContainer)
      }
    }
    return ContainerCore(
      schema: schema, migrationPlan: plan, configurations: configurations,
      bound: BoundSchema(Array(zip(stores, graphs))))
  }

  private func check(_ configurations: [ModelConfiguration]) throws {
    var paths: Set<String> = []
    for configuration in configurations {
      try configuration.validate()
      guard configuration.url.isFileURL || configuration.url.scheme == nil else {
        throw SwiftDataError.loadIssueModelContainer.because(
          "The URL of the configuration \(configuration.name) names no file.", remedy: "Make it with URL(filePath:).")
      }
      guard configuration.isInMemory || paths.insert(configuration.url.resolvingSymlinksInPath().path).inserted else {
        throw SwiftDataError.duplicateConfiguration.because(
          "Two configurations have the file \(configuration.url.path).", remedy: "Give each a name or a URL of its own."
        )
      }
    }
  }

  /// A class hierarchy goes to the first configuration that lists it, or else to the first that lists nothing.
  private func share(_ whole: ModelGraph, among configurations: [ModelConfiguration]) throws -> [ModelGraph] {
    var places: [ModelType: Int] = [:]
    for (index, configuration) in configurations.enumerated() {
      for entity in configuration.schema?.entities ?? [] {
        guard let type = whole.types.first(where: { $0.name == entity.name }) else {
          throw SwiftDataError.configurationSchemaNotFoundInContainerSchema.because(
            "The configuration \(configuration.name) has \(entity.name), which the container's schema lacks.",
            remedy: "Add it to the container's schema.")
        }
        places[type.root] = places[type.root] ?? index
      }
    }
    let fallback: Int = configurations.firstIndex { $0.schema == nil } ?? 0
    func place(_ type: ModelType) -> Int { places[type.root] ?? fallback }
    for relationship in whole.types.flatMap(\.relationships)
    where place(relationship.owner) != place(relationship.destination) {
      throw SwiftDataError.loadIssueModelContainer.because(
        "\(relationship.label) leads from one store to another.", remedy: "Put related models in one configuration.")
    }
    return configurations.indices.map { index in ModelGraph(types: Set(whole.types.filter { place($0) == index })) }
  }

  private func database(for configuration: ModelConfiguration) throws -> Database {
    let timeout: Duration = configuration.lockTimeout
    guard !configuration.isInMemory else {
      return Database(
        driver: try SQLiteDriver.inMemory(lockTimeout: timeout), dialect: SQLiteDialect(), identity: UUID().uuidString,
        lockTimeout: timeout)
    }
    let path: String = configuration.url.path
    // A store that allows no saves is still created if it is missing, as on Apple's systems.
    let isReadOnly: Bool = !configuration.allowsSave && FileManager.default.fileExists(atPath: path)
    let driver: SQLiteDriver = try SQLiteDriver(
      path: path, isReadOnly: isReadOnly, lockTimeout: timeout, vfs: fileSystem)
    return Database(
      driver: driver, dialect: SQLiteDialect(), identity: configuration.url.resolvingSymlinksInPath().path,
      lockTimeout: timeout)
  }
}

extension ModelConfiguration {
  /// Core Data's way to ask for a store in memory is this URL, and some programs still use it.
  var isInMemory: Bool { isStoredInMemoryOnly || url.path == "/dev/null" }
}

extension Schema {
  /// The classes behind the schema.
  fileprivate func modelGraph() throws -> ModelGraph {
    if let graph { return graph }
    guard entities.allSatisfy({ $0.modelType != nil }) else {
      throw SwiftDataError.unknownSchema.because(
        "The schema was decoded or put together by hand, so it has no model classes.",
        remedy: "Create it from the classes."
      ).reported(as: .loadIssueModelContainer)
    }
    return ModelGraph(entities.compactMap(\.modelType))
  }
}
