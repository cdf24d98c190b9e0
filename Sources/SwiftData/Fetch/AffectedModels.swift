import RoostStore

/// The models for which the store's answer to a query may be wrong, because of unsaved changes: those that are pending,
/// and those that reach an edited one along a path that the query reads.
struct AffectedModels {
  enum Scope {
    case all
    /// For a caller that adds the inserted models itself.
    case saved
  }

  /// Up to this many are looked at one by one, without an index.
  private static let few: Int = 64

  private let table: SessionTable
  /// The table's pending models that have rows.
  private let saved: [Instance]
  /// The fetched model's own properties that the query reads.
  private let properties: [Property]
  /// Models that are affected through a relative.
  private var relatives: [Instance] = []
  private var relativeKeys: Set<Key> = []
  /// The affected models that may match: those that have a key by that, then new ones in the order of insertion.
  private(set) var candidates: [Instance] = []
  /// An upper bound on the affected models that have rows.
  private(set) var savedBound: Int = 0
  /// Whether an equality has narrowed the candidates, and will narrow the rows.
  private(set) var isNarrowed: Bool = false

  /// Nil if no model is affected.
  init?(by plan: FetchPlan, in session: Session, scope: Scope = .all) throws {
    guard plan.includesPending, !session.changes.isEmpty else { return nil }
    session.closeCascades(reaching: plan.binding.table)
    let changed: PendingTable? = session.changes.table(plan.binding.table)
    table = session.table(plan.binding.table)
    saved = changed?.saved ?? []
    properties = plan.readings.filter(\.route.isEmpty).map(\.property)
    relatives = try Self.findRelatives(for: plan, in: session)
    relativeKeys = Set(relatives.map(\.key))

    var pending: [Instance] = scope == .all ? changed?.models ?? [] : saved
    if let changed, scope == .all || saved.count > Self.few, let narrowed = plan.narrowing(changed, in: session.changes)
    {
      (pending, isNarrowed) = (scope == .all ? narrowed : narrowed.filter { $0.status == .saved }, true)
    }
    let affected: [Instance] =
      pending.filter { contains($0) && ($0.status == .inserted || !relativeKeys.contains($0.key)) } + relatives
    if affected.isEmpty, !isNarrowed { return nil }
    savedBound = isNarrowed ? saved.count + relatives.count : affected.count { $0.status == .saved }
    let eligible: [Instance] = affected.filter(plan.admits)
    candidates =
      eligible.filter { $0.rowKey != 0 }.sorted { $0.rowKey < $1.rowKey } + eligible.filter { $0.rowKey == 0 }
    // Memory is about to follow these paths from each candidate, and may have thousands for one edited relative.
    guard savedBound > 1 else { return }
    let paths: [[RelationshipProperty]] = plan.readings.compactMap { reading in
      (reading.property as? RelationshipProperty).map { reading.route + [$0] }
    }
    try session.prefetch(paths, for: candidates)
  }

  private func contains(_ instance: Instance) -> Bool {
    instance.isDeleted || instance.status == .inserted || properties.contains(where: instance.isEdited)
  }

  /// Whether the store's row has to be left out.
  func contains(key: Key) -> Bool {
    relativeKeys.contains(key) || table.instance(for: key).map(contains) == true
  }

  var keys: [Key] { saved.filter(contains).map(\.key) + relativeKeys }

  /// Where memory and the store differ along a path, some model on the stored path has an edit to what the path reads.
  /// So it is enough to ask the store which rows lead to those.
  private static func findRelatives(for plan: FetchPlan, in session: Session) throws -> [Instance] {
    let translator = Translator(session: session, type: plan.binding.type)
    var tests: [Term] = []
    for reading in plan.readings where !reading.route.isEmpty {
      guard let owner = session.schema.binding(of: reading.property.owner),
        let table = session.changes.table(owner.table)
      else { continue }
      let edited: [Instance] = table.saved.filter {
        $0.type.inherits(from: owner.type) && $0.isEdited(reading.property)
      }
      guard !edited.isEmpty else { continue }
      tests.append(reaches(edited.map { .integer($0.key) }, along: reading.route[...], from: .root, translator))
    }
    guard !tests.isEmpty else { return [] }
    let table: SessionTable = session.table(plan.binding.table)
    var relatives: [Instance] = []
    try session.read(
      Query(.rows(omitting: []), from: plan.binding.id, where: .anyOf(tests)), translator.arguments,
      in: plan.binding.storeIndex
    ) {
      relatives.append(try session.instance(from: $0, in: table))
    }
    return relatives
  }

  private static func reaches(
    _ keys: [Value], along route: ArraySlice<RelationshipProperty>, from row: RowPath, _ translator: Translator
  ) -> Term {
    guard let next = route.first, let id = translator.session.schema.binding(of: next.owner)?.id(of: next) else {
      return translator.term(.key(row), isOneOf: keys, .integer)
    }
    guard next.kind == .toMany else {
      return reaches(keys, along: route.dropFirst(), from: row.following(id), translator)
    }
    let variable: Int = translator.newVariable()
    return .exists(
      .members(of: row, relationship: id), variable: variable,
      where: reaches(keys, along: route.dropFirst(), from: RowPath(variable: variable), translator))
  }
}

extension FetchPlan {
  /// Whether a pending model is one that the predicate is to be asked about.
  func admits(_ instance: Instance) -> Bool { !instance.isDeleted && instance.type.inherits(from: binding.type) }

  /// The pending models that may have the values which the filter requires of the fetched row. Nil if it requires none.
  func narrowing(_ table: PendingTable, in changes: PendingChanges) -> [Instance]? {
    var (columns, values): ([PendingIndex.Column], [Value]) = ([], [])
    for case .compare(.equal, let term, .argument(let place, _)) in filter.conjuncts {
      guard let column = PendingIndex.Column(term, of: binding), !columns.contains(column) else { continue }
      columns.append(column)
      values.append(translator.arguments[place].withoutNegativeZero)
    }
    return columns.isEmpty ? nil : changes.models(in: table, with: values, at: columns)
  }

  /// The same plan, with the store leaving out the rows of affected models.
  func excluding(_ affected: AffectedModels?) -> FetchPlan {
    guard let keys = affected?.keys, !keys.isEmpty else { return self }
    var plan: FetchPlan = self
    plan.filter = .allOf([filter, .not(translator.term(.key(.root), isOneOf: keys.map(Value.integer), .integer))])
    return plan
  }

  /// The store's part of a fetch. Where memory has a say, the page starts at the first row, and has a limit only if it
  /// is known how many rows memory may drop.
  func storedQuery(_ selection: Query.Selection, without affected: AffectedModels?) -> (
    query: Query, arguments: [Value]
  ) {
    // Affected rows are dropped as they come, unless their stale values could make the statement fail first.
    let plan: FetchPlan = translator.fallibleCount > 0 ? excluding(affected) : self
    guard runsWhollyInSQL else { return plan.query(selection) }
    guard let affected else { return query(selection, page: (offset, limit)) }
    return plan.query(selection, page: (0, extent.map { $0 + min(affected.savedBound, .max - $0) }))
  }
}
