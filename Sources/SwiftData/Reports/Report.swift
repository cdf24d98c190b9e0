import Foundation
import RoostStore

/// Computes aggregates over the models of a plan, in one statement unless something needs memory.
///
/// The database aggregates where the order of the values cannot matter. Otherwise it gives them one by one, in the order
/// of a fetch, so that rounding and NaN come out as they would in Swift.
final class Report {
  /// Stands for a model or its identifier while groups are gathered, so that they can all be loaded at once.
  private struct RowReference: Hashable {
    let key: Key
  }

  /// The database has put dates of two periods into one group.
  private struct MixedPeriods: Error {}

  private let plan: FetchPlan
  private let measures: [Measure]
  private let rules: [GroupRule]
  /// Nil where only the models can give the values. A count needs none.
  private var projections: (values: [Projection?], groups: [Projection])?
  private var finders: [PeriodFinder?]

  private var session: Session { plan.translator.session }

  init(_ measures: [Measure], groupedBy rules: [GroupRule], following plan: FetchPlan) {
    (self.plan, self.measures, self.rules) = (plan, measures, rules)
    finders = rules.map { $0.period.map(PeriodFinder.init) }
    let values: [Projection?] = measures.map { $0.keyPath.flatMap { Projection($0, translator: plan.translator) } }
    let groups: [Projection] = rules.compactMap { Projection($0.keyPath, translator: plan.translator) }
    if plan.isFilterExact, groups.count == rules.count,
      zip(measures, values).allSatisfy({ $0.keyPath == nil || $1 != nil })
    {
      projections = (values, groups)
    }
  }

  func groups() throws -> [Totals.Group] {
    try session.catchUp(with: plan.binding.storeIndex)
    guard let (values, groups) = projections else {
      var totals = Totals(measures)
      for case let instance? in try session.mergedMatches(plan, loading: true).map(\.instance) {
        try add(instance, to: &totals)
      }
      return totals.groups
    }
    let question: RunningTotals.Question = plan.question(measures.flatMap(\.identity) + [rules])
    let affected: AffectedModels? = try AffectedModels(by: plan, in: session, scope: .saved)
    let edited: [Instance] = try (affected?.candidates ?? []).filter { try plan.matches($0.object) }
    let hasInsertions: Bool = session.changes.table(plan.binding.table)?.hasInsertions == true
    var basis: Hasher? = hasInsertions ? Hasher() : nil
    let stored: FetchPlan = plan.excluding(affected)
    var totals: Totals?
    if canAggregate(values, withUnsaved: hasInsertions || !edited.isEmpty) {
      do { totals = try aggregate(values, by: groups, in: stored, then: edited, basis: &basis) } catch is MixedPeriods {
      }
    }
    let saved: Totals = try totals ?? readEach(values, by: groups, in: stored, among: edited, basis: &basis)
    let all: Totals = try session.addInsertions(to: saved, basis: basis?.finalize() ?? 0, asking: question, in: plan) {
      try add($1, to: &$0)
    }
    return try loadingModels(in: all.groups, by: groups)
  }

  private func canAggregate(_ values: [Projection?], withUnsaved: Bool) -> Bool {
    zip(measures, values).allSatisfy { measure, value in
      guard let value else { return true }
      guard value.isNative, let function = measure.function else { return false }
      return function == .sum ? value.type == .integer : !value.type.hasNaN || !withUnsaved
    }
  }

  // MARK: - Rows

  private func aggregate(
    _ values: [Projection?], by groups: [Projection], in stored: FetchPlan, then edited: [Instance],
    basis: inout Hasher?
  ) throws -> Totals? {
    var columns: [(term: Term, type: ScalarType)] = [(.aggregate(.count, .bool(true), .bool), .integer)]
    var (plan, grouping): (FetchPlan, [Term]) = (stored, [])
    let valueCells: [Int] = zip(measures, values).map { measure, value in
      guard let value, let function = measure.function else { return 0 }
      plan.filter = .allOf([plan.filter, value.avoidingNaN])
      columns += [
        (.aggregate(.count, value.term, value.type), .integer),
        (.aggregate(function, value.term, value.type), value.type),
      ]
      return columns.count - 2
    }
    var groupCells: [Int] = []
    for (rule, group) in zip(rules, groups) {
      groupCells.append(columns.count)
      if let period = rule.period {
        guard let day = period.dayFunction else { return nil }
        grouping.append(.call(day, [group.term]))
        columns += [.minimum, .maximum].map { (.aggregate($0, group.term, .date), .date) }
      } else {
        plan.filter = .allOf([plan.filter, group.avoidingNaN])
        grouping.append(group.term)
        columns.append((group.term, group.type))
      }
    }
    var totals = Totals(measures)
    func group(_ query: inout Query) { query.grouping = grouping }
    try read(columns, in: plan, basis: &basis, shaping: group) { row in
      guard row[0].integer != 0 else { return }
      let keys: [AnyHashable?] = try groups.indices.map { place in
        let key: AnyHashable? = try key(in: row[groupCells[place]], at: place, of: groups[place])
        guard try finders[place] == nil || key == self.key(in: row[groupCells[place] + 1], at: place, of: groups[place])
        else { throw MixedPeriods() }
        return key
      }
      try totals.add(to: keys) { place in
        let (cell, count): (Int, Int) = (valueCells[place], Int(row[valueCells[place]].integer ?? 0))
        guard let value = values[place] else { return ((), count) }
        return (measures[place].function == .sum ? row[cell + 1].integer : try value.value(in: row[cell + 1]), count)
      }
    }
    for instance in edited { try add(instance, to: &totals) }
    return totals
  }

  private func readEach(
    _ values: [Projection?], by groups: [Projection], in plan: FetchPlan, among edited: [Instance], basis: inout Hasher?
  ) throws -> Totals {
    let columns: [(term: Term, type: ScalarType)] =
      [(.key(.root), .integer)] + groups.map { ($0.term, $0.type) }
      + values.map { ($0?.term ?? .null, $0?.type ?? .text) }
    var (totals, edited): (Totals, ArraySlice<Instance>) = (Totals(measures), edited[...])
    func sortByKey(_ query: inout Query) { query.order = [Query.Ordering(.key(.root))] }
    try read(columns, in: plan, basis: &basis, shaping: sortByKey) { row in
      let rowKey: Key = row[0].integer ?? 0
      while let next = edited.first, next.key < rowKey { try add(edited.removeFirst(), to: &totals) }
      let keys: [AnyHashable?] = try groups.indices.map { try key(in: row[$0 + 1], at: $0, of: groups[$0]) }
      try totals.add(to: keys) { place in
        guard let value = values[place] else { return ((), 1) }
        return (try value.value(in: row[place + groups.count + 1]), 1)
      }
    }
    for instance in edited { try add(instance, to: &totals) }
    return totals
  }

  private func read(
    _ columns: [(term: Term, type: ScalarType)], in plan: FetchPlan, basis: inout Hasher?,
    shaping shape: (inout Query) -> Void, body: (Row) throws -> Void
  ) throws {
    var (query, arguments): (Query, [Value]) = plan.query(.values(columns.map(\.term), types: columns.map(\.type)))
    shape(&query)
    try session.read(query, arguments, in: plan.binding.storeIndex) { row in
      if basis != nil { for cell in row { basis?.combine(cell.value(as: .data)) } }
      try body(row)
    }
  }

  private func key(in cell: Cell, at place: Int, of group: Projection) throws -> AnyHashable? {
    group.target == nil ? key(for: try group.value(in: cell), at: place) : cell.integer.map(RowReference.init)
  }

  // MARK: - Models

  private func add(_ instance: Instance, to totals: inout Totals) throws {
    let keys: [AnyHashable?] = rules.indices.map { key(for: rules[$0].keyPath.value(in: instance.object), at: $0) }
    try totals.add(to: keys) { place in
      guard let keyPath = measures[place].keyPath else { return ((), 1) }
      return (keyPath.value(in: instance.object), 1)
    }
  }

  private func key(for value: Any?, at place: Int) -> AnyHashable? {
    if finders[place] != nil, let date = value as? Date { return finders[place]?.start(of: date) }
    if let target = projections?.groups[place].target,
      let identifier = (value as? any PersistentModel)?.persistentModelID ?? value as? PersistentIdentifier,
      let (binding, key) = session.schema.row(for: identifier), binding.table == target.table
    {
      return RowReference(key: key)
    }
    return (value as? any Hashable).map { AnyHashable($0) }
  }

  private func loadingModels(in gathered: [Totals.Group], by projections: [Projection]) throws -> [Totals.Group] {
    var groups: [Totals.Group] = gathered
    for (place, projection) in projections.enumerated() {
      guard let binding = projection.target else { continue }
      let keys = Set<Key>(groups.compactMap { ($0.keys[place]?.base as? RowReference)?.key })
      let table: SessionTable = session.table(binding.table)
      try withExtendedLifetime(session.load(keys.filter { table.instance(for: $0) == nil }, of: binding)) {
        for index in groups.indices {
          guard let row = groups[index].keys[place]?.base as? RowReference else { continue }
          groups[index].keys[place] = (try projection.value(in: .integer(row.key)) as? any Hashable).map {
            AnyHashable($0)
          }
        }
      }
    }
    return groups
  }
}
