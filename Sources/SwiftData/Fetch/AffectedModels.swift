import RoostStore

/// The models for which the store's answer to a query may be wrong, because of unsaved changes: those that are pending,
/// and those that reach an edited one along a path that the query reads.
struct AffectedModels {
  private let table: SessionTable
  /// The fetched model's own properties that the query reads.
  private let properties: [Property]
  /// Models that are affected through a relative.
  private var relatives: [Instance] = []
  private var relativeKeys: Set<Key> = []
  /// The affected models that may match: saved ones by key, then new ones in the order of insertion.
  private(set) var candidates: [Instance] = []
  /// No fewer than the affected models that have rows.
  private(set) var savedBound: Int = 0
  /// Whether an equality has narrowed the candidates, and will narrow the rows.
  private(set) var isNarrowed: Bool = false

  /// Nil if no model is affected.
  init?(by plan: FetchPlan, in session: Session) throws {
    guard plan.includesPending, session.hasChanges else { return nil }
    session.closeCascades(reaching: plan.binding.table)
    table = session.table(plan.binding.table)
    properties = plan.readings.filter(\.route.isEmpty).map(\.property)
    relatives = try Self.findRelatives(for: plan, in: session)
    relativeKeys = Set(relatives.map(\.key))
    guard !table.pending.isEmpty || !relatives.isEmpty else { return nil }

    var pending: [Instance] = table.pending
    let (columns, values): ([PendingIndex.Column], [Value]) = plan.requiredValues
    if !columns.isEmpty {
      let known: PendingIndex? = table.indexes.first { $0.columns == columns }
      let index: PendingIndex = known ?? PendingIndex(columns: columns)
      if known == nil { table.indexes.append(index) }
      session.hasPendingIndexes = true
      pending = index.models(with: values, among: table.pending)
      isNarrowed = true
    }
    let affected: [Instance] =
      pending.filter { contains($0) && ($0.status == .inserted || !relativeKeys.contains($0.key)) } + relatives
    savedBound = isNarrowed ? table.pending.count + relatives.count : affected.count { $0.status == .saved }
    let eligible: [Instance] = affected.filter { !$0.isDeleted && $0.type.inherits(from: plan.binding.type) }
    candidates =
      eligible.filter { $0.status == .saved }.sorted { $0.key < $1.key } + eligible.filter { $0.status == .inserted }
    if affected.isEmpty, !isNarrowed { return nil }
  }

  private func contains(_ instance: Instance) -> Bool {
    instance.isDeleted || instance.status == .inserted || properties.contains(where: instance.isEdited)
  }

  /// Whether the store's row has to be left out.
  func contains(key: Key) -> Bool {
    relativeKeys.contains(key) || table.instance(for: key).map(contains) == true
  }

  var keys: [Key] { table.pending.filter { $0.status == .saved && contains($0) }.map(\.key) + relativeKeys }

  /// Where memory and the store differ along a path, some model on the stored path has an edit to what the path reads.
  /// So it is enough to ask the store which rows lead to those.
  private static func findRelatives(for plan: FetchPlan, in session: Session) throws -> [Instance] {
    let translator: Translator = Translator(session: session, type: plan.binding.type)
    var tests: [Term] = []
    for reading in plan.readings where !reading.route.isEmpty {
      guard let owner = session.schema.binding(of: reading.property.owner), let table = session.tables[owner.table],
        table.hasEdits
      else { continue }
      let edited: [Instance] = table.pending.filter {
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
  /// The columns of the fetched row that every match has a given value in, and those values.
  fileprivate var requiredValues: (columns: [PendingIndex.Column], values: [Value]) {
    var (columns, values): ([PendingIndex.Column], [Value]) = ([], [])
    for case .compare(.equal, let term, .argument(let place, _)) in filter.conjuncts {
      guard let column = PendingIndex.Column(term, of: binding), !columns.contains(column) else { continue }
      columns.append(column)
      values.append(translator.arguments[place].withoutNegativeZero)
    }
    return (columns, values)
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
