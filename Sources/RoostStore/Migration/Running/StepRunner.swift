/// Carries out a migration's steps, and gathers what it must refuse.
///
/// A refusal is thrown at the end, so that it lists every difference, and the transaction takes the edits back.
struct StepRunner {
  let channel: Channel
  var progress: Migration.ProgressHandler = { _, _, _ in }
  /// If set, it takes the steps that can wait, which are then not run.
  var backlog: Ledger.Backlog?
  /// By attribute, the rows that a hook has saved after reading their former value.
  var excused: [Int: KeySet] = [:]
  /// The attributes in which a conversion has met a spelling that their type no longer writes.
  private(set) var respelled: Set<Int> = []
  private var refusals: [(subject: String, text: String)] = []

  init(channel: Channel) {
    self.channel = channel
  }

  mutating func run(_ steps: [MigrationStep]) throws {
    for step in steps {
      switch step {
      case .statement(let sql): try channel.execute(sql)
      case .index(let index, canWait: true) where backlog != nil: backlog?.indexes.append(index.name)
      case .index(let index, _): try build(index)
      case .rewrite(let rewrite) where rewrite.canWait && backlog != nil:
        if case .fillSortKeys = rewrite.work {
          backlog?.sortKeys.append(rewrite.attribute.id)
        } else {
          backlog?.defaults.append(rewrite.attribute.id)
        }
      case .rewrite(let rewrite): try run(rewrite)
      case .check(let check):
        if try fails(check) { refuse(check.subject.description, "\(check.subject) \(check.problem)") }
      }
    }
  }

  func throwRefusals(version: String) throws {
    if !refusals.isEmpty { throw StoreError.refusing(refusals.map(\.text), version: version) }
  }

  private mutating func refuse(_ subject: String, _ text: String) {
    if !refusals.contains(where: { $0.subject == subject }) { refusals.append((subject, text)) }
  }

  private func fails(_ check: RowCheck) throws -> Bool {
    guard let keys = check.excusedAttribute.flatMap({ excused[$0] }) else { return try channel.exists(check.query) }
    var isFound: Bool = false
    try channel.select(check.query, as: [.integer]) { isFound = isFound || !keys.contains($0[0].integer ?? 0) }
    return isFound
  }

  private mutating func build(_ index: TableIndex) throws {
    do {
      try channel.create(index)
    } catch let error as StoreError where error.kind == .notUnique {
      refuse(
        index.label,
        "\(index.label) is to be unique, and some rows share a value: make them differ, or delete some, in a custom stage."
      )
    }
  }

  private mutating func run(_ rewrite: AttributeRewrite) throws {
    let total: Int = try rewrite.total(on: channel)
    var state = AttributeRewrite.Progress()
    do {
      while state.completed < total, !state.cursor.isAtEnd {
        try rewrite.runBatch(&state, on: channel)
        progress(rewrite.name.description, state.completed, total)
      }
    } catch let misfit as ValueForm.Misfit {
      refuse(rewrite.name.description, rewrite.conversion?.refusal(for: rewrite.name, after: misfit) ?? misfit.reason)
    }
    if state.hasMetOtherSpellings { respelled.insert(rewrite.attribute.id) }
  }
}

extension StoreError {
  static func refusing(_ refusals: [String], version: String) -> StoreError {
    StoreError(
      .migrationRefused,
      "The store cannot be migrated to version \(version), and is left as it was.\n"
        + refusals.map { "- \($0)\n" }.joined(),
      remedy: "A custom stage is a MigrationStage.custom in the SchemaMigrationPlan that the container is given.")
  }
}
