import RoostStore

/// Finds the stages that take a store from its catalog to a program's.
struct MigrationPlanner {
  struct Version {
    let schema: any VersionedSchema.Type
    let graph: ModelGraph
    let target: Migration.Target
    /// With the models of the container's other stores.
    let whole: ModelGraph

    var identifier: String { target.catalog.version }
  }

  struct Step {
    /// Nil for a step that migrates as if there were no plan, such as the last one to models that are in no version.
    let stage: MigrationStage?
    let from: Version?
    let to: Version?

    /// Whether the stage changes only the container's other stores, whose models its code will ask for.
    var isForOtherStores: Bool {
      guard let from, let to, from.target.catalog.shape == to.target.catalog.shape else { return false }
      let version: Schema.Version = to.schema.versionIdentifier
      return from.whole.migrationTarget(version: version).catalog.shape
        != to.whole.migrationTarget(version: version).catalog.shape
    }
  }

  let versions: [Version]
  private let stages: [MigrationStage]

  /// - Parameter foreign: The names of the models that are in the container's other stores.
  init(_ plan: any SchemaMigrationPlan.Type, without foreign: Set<String>) {
    stages = plan.stages
    var schemas: [any VersionedSchema.Type] = []
    for schema in plan.schemas + stages.flatMap({ [$0.versions.from, $0.versions.to] })
    where !schemas.contains(where: { $0 == schema }) {
      schemas.append(schema)
    }
    versions = schemas.map { schema in
      let whole = ModelGraph(schema.models)
      let graph = ModelGraph(types: Set(whole.types.filter { !foreign.contains($0.root.name) }))
      return Version(
        schema: schema, graph: graph, target: graph.migrationTarget(version: schema.versionIdentifier), whole: whole)
    }
  }

  /// The last version whose models are just these, for a container that is given classes and no version.
  static func latestVersion(
    of types: [any PersistentModel.Type], in plan: any SchemaMigrationPlan.Type
  ) -> Schema.Version? {
    let wanted: [ModelType] = ModelGraph(types).types
    return plan.schemas.last { ModelGraph($0.models).types == wanted }?.versionIdentifier
  }

  /// Gives a program's catalog the version of the plan that it is. Models that are in none come after the last.
  func identify(_ catalog: inout Catalog, of graph: ModelGraph) {
    let alike: [Version] = versions.filter { $0.target.catalog.shape == catalog.shape }
    let own: [Version] = alike.filter { $0.graph.types == graph.types }
    let candidates: [Version] = own.isEmpty ? alike : own
    let version: Version? = candidates.first { $0.identifier == catalog.version } ?? candidates.last
    guard let identifier = (version ?? versions.last)?.identifier else { return }
    (catalog.version, catalog.hasDeparted) = (identifier, version == nil)
  }

  func steps(from stored: Catalog, to declared: Catalog) throws -> [Step] {
    let goal: Int? = matches(declared)
    if goal == nil, stored.shape == declared.shape, !(stored.hasDeparted && stored.precedes(declared)) { return [] }
    guard let end = goal ?? versions.indices.last else { return [Step(stage: nil, from: nil, to: nil)] }
    guard let start = version(of: stored) else {
      throw SwiftDataError.unknownDataStoreSchema.because(
        "The store, at version \(stored.version), matches no version of the migration plan. Beside version "
          + "\(versions[end].identifier):\n"
          + stored.differences(from: versions[end].target.catalog).map { "- \($0)\n" }.joined(),
        remedy: "Add a VersionedSchema with the store's models to the plan, and a stage that leads on from it.")
    }
    var steps: [Step] = try path(from: start, to: end)
    if case .lightweight = steps.first?.stage, (try? versions[start].graph.validate()) == nil {
      // The stored catalog stands in for classes that cannot be stored. They cannot say what to drop, so nothing is.
      steps[0] = Step(stage: nil, from: nil, to: steps[0].to)
    } else if stored.shape != versions[start].target.catalog.shape, goal != nil || start != end {
      steps.insert(Step(stage: nil, from: nil, to: versions[start]), at: 0)
    }
    // Only now, since an old version often reaches newer classes through models that it shares with them. Apple's
    // framework allows that, and it does no harm to a store that is new or past that version.
    for version in steps.flatMap({ [$0.from, $0.to] }) { try version?.graph.validate() }
    return goal == nil ? steps + [Step(stage: nil, from: nil, to: nil)] : steps
  }

  private func version(of stored: Catalog) -> Int? {
    let named: Int? = versions.lastIndex { $0.identifier == stored.version }
    if stored.hasDeparted, let named {
      // The stages up to that version have run, whatever the shape. The models may since have become a later one.
      return stored == stored.withRetiredParts ? max(named, matches(stored) ?? named) : named
    }
    // A program that declared less has only retired things, so the store is still the version that it was.
    return matches(stored, exactly: true) ?? matches(stored.withRetiredParts, exactly: true) ?? matches(stored)
      ?? matches(stored.withRetiredParts) ?? named
  }

  /// By shape, and among versions of one shape by identifier. Without that, the first: its stages have yet to run.
  private func matches(_ catalog: Catalog, exactly: Bool = false) -> Int? {
    let shape: [Catalog.Entity] = catalog.shape
    let alike: [Int] = versions.indices.filter { versions[$0].target.catalog.shape == shape }
    return alike.first { versions[$0].identifier == catalog.version } ?? (exactly ? nil : alike.first)
  }

  /// The route with the fewest steps that the plan does not spell out, and of those the shortest.
  private func path(from start: Int, to end: Int) throws -> [Step] {
    func index(of schema: any VersionedSchema.Type) -> Int { versions.firstIndex { $0.schema == schema } ?? 0 }
    let declared: [(stage: MigrationStage, cost: Int)] = stages.map { ($0, 1) }
    let implied: [(stage: MigrationStage, cost: Int)] = zip(versions, versions.dropFirst())
      .filter { $0.schema.versionIdentifier <= $1.schema.versionIdentifier }
      .map { (.lightweight(fromVersion: $0.schema, toVersion: $1.schema), stages.count + 1) }
    var best: [Int: (steps: [Step], cost: Int)] = [start: ([], 0)]
    for _ in versions {
      for (stage, cost) in declared + implied {
        let (from, to): (Int, Int) = (index(of: stage.versions.from), index(of: stage.versions.to))
        guard let known = best[from], known.cost + cost < best[to]?.cost ?? .max else { continue }
        best[to] = (known.steps + [Step(stage: stage, from: versions[from], to: versions[to])], known.cost + cost)
      }
    }
    if let route = best[end] { return route.steps }
    let isBackward: Bool = versions[end].schema.versionIdentifier < versions[start].schema.versionIdentifier
    throw (isBackward ? SwiftDataError.backwardMigration : .migrationRequired).because(
      "The store is at version \(versions[start].identifier), and no stages lead from there to \(versions[end].identifier).",
      remedy: isBackward ? "Use a newer build of the program, or add stages that lead back." : "Add the missing stages."
    )
  }
}
