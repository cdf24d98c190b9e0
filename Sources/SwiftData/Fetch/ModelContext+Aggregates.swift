import Foundation
import RoostStore

extension ModelContext {
  /// A sum, minimum, maximum or average over the models that a predicate selects. An addition to Apple's API.
  ///
  /// ```swift
  /// let owed = try context.fetchAggregate(model: Order.self, where: #Predicate { !$0.isPaid }, .sum(\.total))
  /// ```
  ///
  /// The result is what Swift would compute over the models that ``fetch(_:)`` gives, unsaved changes included. It
  /// loads them only if the predicate or the key path needs memory, as a computed property does.
  ///
  /// - Throws: ``SwiftDataError/valueTooLarge`` if a sum of integers overflows.
  public func fetchAggregate<T: PersistentModel, Result>(
    model: T.Type, where predicate: Predicate<T>? = nil, _ aggregate: FetchAggregate<T, Result>
  ) throws -> Result {
    let totals: Totals<T, Result, Bool?> = try session.totals(
      of: Totals(aggregate: aggregate, grouping: nil), where: predicate)
    return try totals.results.first?.value ?? aggregate.finish(nil, 0)
  }

  /// The same for each group of models that have one value at a key path. An addition to Apple's API.
  ///
  /// ```swift
  /// let sales = try context.fetchAggregate(model: Order.self, .sum(\.total), groupedBy: \.customer?.country)
  /// ```
  ///
  /// The result has the keys that `Dictionary(grouping:by:)` would. Grouping by a to-one loads each group's model.
  public func fetchAggregate<T: PersistentModel, Result, Group: Hashable>(
    model: T.Type, where predicate: Predicate<T>? = nil, _ aggregate: FetchAggregate<T, Result>,
    groupedBy group: KeyPath<T, Group>
  ) throws -> [Group: Result] {
    try session.totals(of: Totals(aggregate: aggregate, grouping: group), where: predicate).results
  }
}

/// An aggregate under way, for each group. Without a key path to group by, the one group is nil.
private struct Totals<Model: PersistentModel, Result, Group: Hashable> {
  var aggregate: FetchAggregate<Model, Result>
  let grouping: KeyPath<Model, Group>?
  var groups: [Group: (combined: Any?, count: Int)] = [:]

  var results: [Group: Result] {
    get throws { try groups.mapValues { try aggregate.finish($0.combined, $0.count) } }
  }

  /// - Parameter count: How many values `value` stands for.
  mutating func add(_ value: Any?, count: Int, to group: Any?) throws {
    guard let group = Operand.cast(group, to: Group.self) else {
      throw StoreError(.queryTooComplex, "A row lacks the value to group by.", remedy: "Load the model.")
    }
    var total: (combined: Any?, count: Int) = groups[group] ?? (nil, 0)
    if let value { total = (try aggregate.combine(total.combined, value), total.count + count) }
    groups[group] = total
  }

  mutating func add(_ instance: Instance) throws {
    let model: Model = unsafeDowncast(instance.object, to: Model.self)
    try add(unwrapped(model[keyPath: aggregate.keyPath]), count: 1, to: grouping.map { model[keyPath: $0] })
  }
}

extension Session {
  fileprivate func totals<T, Result, Group>(of empty: Totals<T, Result, Group>, where predicate: Predicate<T>?) throws
    -> Totals<T, Result, Group>
  {
    try using {
      let descriptor = FetchDescriptor<T>(predicate: predicate)
      try consultCustomStore(about: descriptor)
      return try retryingInMemory(FetchPlan(descriptor, in: self)) { plan in
        var totals: Totals<T, Result, Group> = empty
        let group: Projection? = empty.grouping.flatMap { Projection($0, translator: plan.translator) }
        if plan.isFilterExact, group != nil || empty.grouping == nil,
          let value = Projection(empty.aggregate.keyPath, translator: plan.translator)
        {
          try failures.throwingReports { try add(value, by: group, to: &totals, following: plan) }
        } else {
          let found: [Instance] = try matches(for: descriptor, plan, loading: true).compactMap(\.instance)
          try failures.throwingReports { for instance in found { try totals.add(instance) } }
        }
        return totals
      }
    }
  }

  /// The database aggregates where the order of the values cannot matter. Otherwise it gives them one by one, in the
  /// order of a fetch, so that rounding and NaN come out as they would in Swift.
  private func add<T, Result, Group>(
    _ value: Projection, by group: Projection?, to totals: inout Totals<T, Result, Group>, following plan: FetchPlan
  ) throws {
    try catchUp(with: plan.binding.storeIndex)
    let question: RunningTotals.Question = plan.question([
      totals.aggregate.keyPath, totals.aggregate.function, totals.grouping, ObjectIdentifier(Result.self),
    ])
    let affected: AffectedModels? = try AffectedModels(by: plan, in: self, scope: .saved)
    let hasInsertions: Bool = changes.table(plan.binding.table)?.hasInsertions == true
    var unsaved: ArraySlice<Instance> = try (affected?.candidates ?? []).filter { try plan.matches($0.object) }[...]
    let whole: FetchPlan = plan
    var plan: FetchPlan = plan.excluding(affected)
    var function: Term.Aggregate? = value.isNative ? totals.aggregate.function : nil
    if function == .sum ? value.type != .integer : value.type.hasNaN && (hasInsertions || !unsaved.isEmpty) {
      function = nil
    }
    if function != nil { plan.filter = .allOf([plan.filter, value.avoidingNaN, group?.avoidingNaN ?? .bool(true)]) }

    let columns: [Term] =
      function.map { [.count, $0].map { .aggregate($0, value.term, value.type) } } ?? [.key(.root), value.term]
    let groups: [Projection] = group.map { [$0] } ?? []
    var request: (query: Query, arguments: [Value]) = plan.query(
      .values(columns + groups.map(\.term), types: [.integer, value.type] + groups.map(\.type)))
    if function == nil {
      request.query.order = [Query.Ordering(.key(.root))]
    } else {
      request.query.grouping = groups.map(\.term)
    }
    var basis = Hasher()
    try read(request.query, request.arguments, in: plan.binding.storeIndex) { row in
      if hasInsertions { for cell in row { basis.combine(cell.value(as: .data)) } }
      let number: Int64 = row[0].integer ?? 0
      while function == nil, let next = unsaved.first, next.key < number {
        try totals.add(unsaved.removeFirst())
      }
      let next: Any? = function == .sum ? row[1].integer.map { $0 as Any } : try value.value(in: row[1])
      try totals.add(next, count: function == nil ? 1 : Int(number), to: group?.value(in: row[2]))
    }
    for instance in unsaved { try totals.add(instance) }
    let aggregate: FetchAggregate<T, Result> = totals.aggregate
    totals = try addInsertions(to: totals, basis: basis.finalize(), asking: question, in: whole) { try $0.add($1) }
    // A sum and an average gather their values alike.
    totals.aggregate = aggregate
  }
}
