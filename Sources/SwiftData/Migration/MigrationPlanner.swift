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
    /// These are nil for a step that migrates as if there were no plan, such as the last one to models that are in no version.
    var stage: MigrationStage?
    var from: Version?
    var to: Version?
    var target: Migration.Target
    var mode: Migration.Mode

    static func automatic(_ target: Migration.Target) -> Step { Step(target: target, mode: .automatic) }
  }

  /// Lowest first, however the plan lists them.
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
    versions = schemas.sorted { $0.versionIdentifier < $1.versionIdentifier }.map { schema in
      let whole = ModelGraph(schema.models)
      let graph = ModelGraph(types: Set(whole.types.filter { !foreign.contains($0.root.name) }))
      var target: Migration.Target = graph.migrationTarget(version: schema.versionIdentifier)
      target.hasPlan = true
      return Version(schema: schema, graph: graph, target: target, whole: whole)
    }
  }

  /// The highest version whose models are just these, for a container that is given classes and no version.
  static func latestVersion(
    of types: [any PersistentModel.Type], in plan: any SchemaMigrationPlan.Type
  ) -> Schema.Version? {
    let wanted: [ModelType] = ModelGraph(types).types
    return plan.schemas.filter { ModelGraph($0.models).types == wanted }.map { $0.versionIdentifier }.max()
  }

  /// Gives a program's catalog the version of the plan that it is. Models that are in none come after the highest
  /// version, short of any that has replaced one of their classes.
  func identify(_ catalog: inout Catalog, of graph: ModelGraph) {
    let shape: [Catalog.Entity] = catalog.shape
    let alike: [Version] = versions.filter { $0.target.catalog.shape == shape }
    let own: [Version] = alike.filter { $0.graph.types == graph.types }
    let candidates: [Version] = own.isEmpty ? alike : own
    let version: Version? = candidates.first { $0.identifier == catalog.version } ?? candidates.last
    guard let identifier = (version ?? versions.last { !isAhead($0, of: graph) } ?? versions.last)?.identifier else {
      return
    }
    (catalog.version, catalog.hasDeparted) = (identifier, version == nil)
  }

  private func isAhead(_ version: Version, of graph: ModelGraph) -> Bool {
    graph.types.contains { type in
      guard let last = versions.last(where: { $0.graph.types.contains(type) }) else { return false }
      return last.schema.versionIdentifier < version.schema.versionIdentifier
        && version.graph.types.contains { $0.name == type.name }
    }
  }

  /// Whether the plan's own stages lead from the store's version down to the program's.
  func leadsDown(from stored: Catalog, to declared: Catalog) -> Bool {
    guard let start = version(of: stored), let end = version(declaredAs: declared), end < start else { return false }
    return (try? path(from: start, to: end)) != nil
  }

  /// Whether the plan has code to run between two of its versions that have the store's shape.
  func hasCustomStage(from earlier: String, to later: String, shapedLike stored: Catalog) -> Bool {
    let alike: [Int] = versions.indices.filter { versions[$0].target.catalog.outline == stored.outline }
    guard let start = alike.first(where: { versions[$0].identifier == earlier }),
      let end = alike.first(where: { versions[$0].identifier == later })
    else { return false }
    return (try? path(from: start, to: end))?.contains { $0.mode == .customStage } == true
  }

  func steps(from stored: Catalog, to program: Migration.Target) throws -> [Step] {
    let declared: Catalog = program.catalog
    guard let end = version(declaredAs: declared) else { return [] }
    if declared.hasDeparted, stored.outline == declared.outline, !stored.precedes(declared) { return [] }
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
      (steps[0].from, steps[0].mode) = (nil, .retiringStage)
    } else if needsAligning(stored, with: versions[start], before: steps.first), !declared.hasDeparted || start != end {
      steps.insert(Step(to: versions[start], target: versions[start].target, mode: .retiringStage), at: 0)
    }
    // Only now, since an old version often reaches newer classes through models that it shares with them. Apple's
    // framework allows that, and it does no harm to a store that is new or past that version.
    for version in steps.flatMap({ [$0.from, $0.to] }) { try version?.graph.validate() }
    for index in steps.indices { steps[index].target.spared = declared }
    return declared.hasDeparted ? steps + [.automatic(program)] : steps
  }

  /// Versions often share an enum or a struct, so its changes show in all of them. They wait for the first stage, which
  /// may be there to convert the values, unless a hook is to read them before.
  private func needsAligning(_ stored: Catalog, with version: Version, before step: Step?) -> Bool {
    let catalog: Catalog = version.target.catalog
    guard stored.outline == catalog.outline else { return true }
    guard let step else { return stored.version != catalog.version }
    guard stored.ledger != nil, case .custom(_, _, .some, _) = step.stage else { return false }
    return stored.shape != catalog.shape
  }

  private func version(declaredAs declared: Catalog) -> Int? {
    let named: [Int] = versions.indices.filter { versions[$0].identifier == declared.version }
    return declared.hasDeparted ? named.last : named.first { versions[$0].target.catalog.shape == declared.shape }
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
  private func matches(_ stored: Catalog, exactly: Bool = false) -> Int? {
    let outline: [Catalog.Entity] = stored.outline
    var alike: [Int] = versions.indices.filter { versions[$0].target.catalog.outline == outline }
    // A program without a plan seldom names its version, so the forms of its values tell more.
    if stored.ledger?.hasPlan == false,
      case let same = alike.filter({ versions[$0].target.catalog.shape == stored.shape }), !same.isEmpty
    {
      alike = same
    }
    let named: [Int] = alike.filter { versions[$0].identifier == stored.version }
    let twin: Int? = named.count > 1 ? named.first { versions[$0].target.catalog.shape == stored.shape } : nil
    return twin ?? named.first ?? (exactly ? nil : alike.first)
  }

  /// The route with the fewest steps that the plan does not spell out, and of those the shortest.
  private func path(from start: Int, to end: Int) throws -> [Step] {
    let declared: [(stage: MigrationStage, cost: Int)] = stages.map { ($0, 1) }
    let implied: [(stage: MigrationStage, cost: Int)] = zip(versions, versions.dropFirst())
      .map { (.lightweight(fromVersion: $0.schema, toVersion: $1.schema), stages.count + 1) }
    var best: [Int: (route: [MigrationStage], cost: Int)] = [start: ([], 0)]
    for _ in versions {
      for (stage, cost) in declared + implied {
        let (from, to): (Int, Int) = ends(of: stage)
        guard let known = best[from], known.cost + cost < best[to]?.cost ?? .max else { continue }
        best[to] = (known.route + [stage], known.cost + cost)
      }
    }
    if let route = best[end]?.route { return try route.map(step) }
    let isBackward: Bool = versions[end].schema.versionIdentifier < versions[start].schema.versionIdentifier
    throw (isBackward ? SwiftDataError.backwardMigration : .migrationRequired).because(
      "The store is at version \(versions[start].identifier), and no stages lead from there to \(versions[end].identifier).",
      remedy: isBackward
        ? "Use a newer build of the program, or add stages that lead back. To go back for good, give these models a higher version."
        : "Add the missing stages.")
  }

  private func ends(of stage: MigrationStage) -> (from: Int, to: Int) {
    func index(of schema: any VersionedSchema.Type) -> Int { versions.firstIndex { $0.schema == schema } ?? 0 }
    return (index(of: stage.versions.from), index(of: stage.versions.to))
  }

  /// Of several stages between two versions, the one with code runs.
  private func step(for found: MigrationStage) throws -> Step {
    let (start, end): (Int, Int) = ends(of: found)
    let (from, to): (Version, Version) = (versions[start], versions[end])
    let coded: [MigrationStage] = stages.filter {
      $0.hasHooks && (ends(of: $0) == (start, end) || ends(of: $0) == (end, end))
    }
    guard coded.count <= 1, coded.allSatisfy({ ends(of: $0).from == start }) else {
      throw SwiftDataError.migrationRequired.because(
        "The plan has a custom stage to version \(to.identifier) that would never run: another joins the same versions, or it leads from that version to itself.",
        remedy: "Put the code in one stage, or give each a version of its own.")
    }
    let runsHooks: Bool = !coded.isEmpty && !isForOtherStores(from: from, to: to)
    return Step(
      stage: coded.first ?? found, from: from, to: to, target: to.target,
      mode: runsHooks ? .customStage : .lightweightStage)
  }

  /// Whether a stage changes only the container's other stores, whose models its code will ask for.
  private func isForOtherStores(from: Version, to: Version) -> Bool {
    guard from.target.catalog.shape == to.target.catalog.shape else { return false }
    let version: Schema.Version = to.schema.versionIdentifier
    return from.whole.migrationTarget(version: version).catalog.shape
      != to.whole.migrationTarget(version: version).catalog.shape
  }
}
