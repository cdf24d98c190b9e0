import RoostStore

/// What one build of a program brings to a store.
struct Build {
  let target: Migration.Target
  let planner: MigrationPlanner?
}

/// Decides how a build stands to a store: whether it uses the store as it is, migrates it, or is refused.
///
/// - A build is *current* if the store has its shape.
/// - It is *older* if the store has had its shape, and is at no lower version. It changes nothing.
/// - A *guest* may not migrate, or lacks the store's plan. It finds its parts by name, and changes nothing.
/// - Any other is *newer*, and the store takes its shape.
struct StoreJudge {
  enum Verdict {
    case use(SchemaView)
    case migrate([MigrationPlanner.Step])
  }

  private enum Standing {
    case current, guest
    case older(Ledger.Shape)
    case newer([MigrationPlanner.Step])
  }

  let build: Build
  let database: Database
  let allowsSave: Bool
  let allowsMigration: Bool

  private var declared: Catalog { build.target.catalog }
  private var location: String { database.driver.location }

  /// Nil if the build changes nothing.
  func steps(from stored: Catalog) throws -> [MigrationPlanner.Step]? {
    if case .newer(let steps) = try standing(to: stored) { steps } else { nil }
  }

  /// With no steps, the build needs only the store's backlog to be done.
  func verdict(on stored: Catalog) throws -> Verdict {
    let standing: Standing = try standing(to: stored)
    try requireSameCaseNumbers(as: stored, for: standing)
    let view: SchemaView
    switch standing {
    case .newer(let steps): return .migrate(steps)
    case .older(let shape): view = SchemaView(build.target, as: shape, in: stored)
    case .current, .guest: view = SchemaView(build.target, byNamesIn: stored)
    }
    let mayFinish: Bool = stored.ledger?.backlog != nil && allowsSave
    if case .current = standing, stored.ledger?.backlog == nil { return .use(view) }
    if case .current = standing, mayFinish { return .migrate([]) }
    let obstacles: [String] = try view.obstacles(in: stored, of: database)
    if obstacles.isEmpty { return .use(view) }
    if mayFinish { return .migrate([]) }
    guard case .older = standing else { throw refusalOfGuest(to: stored, obstacles) }
    let error: StoreError = .outgrown(location, version: stored.version, obstacles)
    throw SwiftDataError.backwardMigration.because(
      error.cause + "This build is at version \(declared.version).", remedy: error.remedy
    ).reported(as: .loadIssueModelContainer)
  }

  /// A store of format 1 stays one for as long as a migration would only say more about it.
  func describe(_ metadata: Metadata, insteadOf steps: [MigrationPlanner.Step]) throws -> Metadata? {
    guard steps.count == 1, steps[0].mode == .automatic else { return nil }
    return try metadata.describing(as: steps[0].target, in: database)
  }

  /// For a store that has just been brought to the build's shape.
  func store(with metadata: Metadata) throws -> SQLStore {
    try SQLStore(database: database, metadata: metadata, view: SchemaView(build.target, byNamesIn: metadata.described))
  }

  /// A custom stage is taken to deal with them.
  private func requireSameCaseNumbers(as stored: Catalog, for standing: Standing) throws {
    if case .newer(let steps) = standing, steps.contains(where: { $0.mode == .customStage }) { return }
    let changes: [Renumbering] = try Renumbering.all(in: declared, against: stored).filter {
      try $0.affectsRows(in: database)
    }
    guard !changes.isEmpty else { return }
    throw SwiftDataError.migrationRequired.because(
      "Values in \(location) would read as other cases. " + changes.map(\.description).joined(separator: " "),
      remedy: "Write out the numbers that the cases had, or set the values in a custom stage."
    ).reported(as: .loadIssueModelContainer)
  }

  private func standing(to stored: Catalog) throws -> Standing {
    let own: Ledger.Shape? = stored.ledger?.shapes.last
    let hasShape: Bool = stored.ledger == nil ? stored.outline == declared.outline : stored.shape == declared.shape
    let isLater: Bool =
      own?.version.isVersion(before: declared.version) == true || (build.planner != nil && stored.precedes(declared))
    if !isLater, !hasShape || own?.version != declared.version, let known = stored.ledger?.shape(of: declared),
      known != own,
      !(mayWrite && build.planner?.leadsDown(from: stored, to: declared) == true)
    {
      return .older(known)
    }
    var steps: [MigrationPlanner.Step] = try SwiftDataError.loading {
      try build.planner?.steps(from: beforeBypassedStage(stored), to: build.target) ?? []
    }
    let needsPlan: Bool = build.planner == nil && stored.ledger?.hasPlan == true
    // It may be ahead of the store by a stage, whose values it would then misread.
    guard !(needsPlan && stored.precedes(declared)), mayWrite || !steps.contains(where: { $0.mode == .customStage })
    else {
      throw refusalOfGuest(
        to: stored, ["The store is at version \(stored.version), and the program at \(declared.version)."])
    }
    guard mayWrite else { return hasShape && stored.ledger != nil ? .current : .guest }
    if needsPlan { return hasShape ? .current : addition(to: stored).map { .newer([.automatic($0)]) } ?? .guest }
    let isRecorded: Bool =
      hasShape && !isLater && declared.swappedNames(in: stored).isEmpty
      && Renumbering.all(in: declared, against: stored).isEmpty
      && (build.target.hasPlan ?? stored.ledger?.hasPlan) == stored.ledger?.hasPlan
    if steps.isEmpty, !isRecorded || stored.ledger == nil { steps = [.automatic(build.target)] }
    return steps.isEmpty ? .current : .newer(steps)
  }

  /// A program without the plan may have raised the version before the store met it. Where the shape is the same on both
  /// sides of a stage, nothing else shows that the stage is still to run.
  private func beforeBypassedStage(_ stored: Catalog) throws -> Catalog {
    guard let planner = build.planner, !declared.precedes(stored),
      let raise = stored.ledger?.bareRaises.first(where: {
        planner.hasCustomStage(from: $0.from.version, to: $0.to.version, shapedLike: stored)
      })
    else { return stored }
    guard try raise.to.head == database.head() else {
      throw StoreError(
        .migrationRefused,
        "A program without the plan has taken \(location) from version \(raise.from.version) to \(raise.to.version), so "
          + "the custom stage between them has not run. Models have been saved since, which it might convert wrongly.",
        remedy:
          "Open the store once with that stage as a lightweight one, and then convert the earlier models yourself.")
    }
    var earlier: Catalog = stored
    earlier.version = raise.from.version
    return earlier
  }

  private var mayWrite: Bool { allowsSave && allowsMigration }

  /// A program without the store's plan may still add models of its own, since no stage can have anything to do in them.
  private func addition(to stored: Catalog) -> Migration.Target? {
    let new: [Catalog.Entity] = declared.entities.filter { entity in
      !stored.entities.contains { [$0.name, $0.originalName].contains(entity.name) || $0.name == entity.originalName }
    }
    var known: Migration.Target = build.target
    known.catalog.entities.removeAll { new.contains($0) }
    var union: Catalog = stored.withoutRetiredParts
    // What the store has must stay as it is, and so cannot refer to anything new.
    let needed: [String] = known.catalog.entities.flatMap { entity in
      [entity.name] + [entity.parent].compactMap { $0 } + entity.relationships.map(\.destination)
    }
    guard !new.isEmpty, needed.allSatisfy({ union.entity(named: $0) != nil }),
      SchemaView(known, byNamesIn: stored).fits(stored)
    else { return nil }
    union.entities += new
    union.hasDeparted = true
    return Migration.Target(catalog: union) { entity, attribute in
      new.contains { $0.name == entity } ? build.target.attributeType(entity, attribute) : nil
    }
  }

  private func refusalOfGuest(to stored: Catalog, _ obstacles: [String]) -> StoreError {
    let list: String = obstacles.map { "- \($0)\n" }.joined()
    if !allowsSave {
      return StoreError(
        .readOnly, "\(location) needs a migration, and was opened with allowsSave: false.\n" + list,
        remedy: "Open it once with allowsSave: true, or open a copy.")
    }
    guard allowsMigration else {
      return StoreError(
        .migrationRefused, "\(location) needs a migration, and was opened with allowsMigration set to false.\n" + list,
        remedy: "Let the program that owns the store open it first, or declare only what the store has.")
    }
    return StoreError(
      .migrationRefused,
      "\(location) has a migration plan, and a program without it could skip one of its stages.\n" + list,
      remedy:
        "Give this container the plan too, or let the program that has it open the store first. To give up the plan "
        + "for good, pass one that lists no schemas.")
  }
}
