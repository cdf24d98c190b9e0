import RoostStore

/// The latest counts and aggregates over a context's inserted models, so that asking again after each insertion looks
/// only at what is new.
///
/// A total covers a table's pending models up to some place. It is dropped as soon as anything changes that it may have
/// read, and so is always what a pass over those models would give.
final class RunningTotals {
  /// What tells one total from another.
  struct Question: Equatable {
    let selection: BoundQuery
    var details: [AnyHashable] = []
  }

  struct Total {
    let question: Question
    let readings: [Translator.Reading]
    let table: PendingTable
    /// How many of the table's pending models it covers.
    let covered: Int
    /// A digest of the stored values that it started from.
    let basis: Int
    let value: Any
  }

  private static let capacity: Int = 16
  /// How far back to look for a model that is being set up after its insertion.
  private static let recentCount: Int = 8

  private var totals: [Total] = []

  func add(_ total: Total) {
    totals = totals.suffix(Self.capacity - 1) + [total]
  }

  func take(_ question: Question) -> Total? {
    totals.firstIndex { $0.question == question }.map { totals.remove(at: $0) }
  }

  func removeAll() {
    totals = []
  }

  func willChange(_ property: Property, of instance: Instance) {
    totals.removeAll { total in
      total.readings.contains { reading in
        guard reading.property === property else { return false }
        let uncovered: ArraySlice<Instance> = total.table.models[total.covered...].suffix(Self.recentCount)
        return !reading.route.isEmpty || instance.status != .inserted || !uncovered.contains(instance)
      }
    }
  }
}

extension Session {
  /// Adds the inserted models that a plan selects to what the saved ones have given.
  ///
  /// - Parameter basis: Differs whenever `start` does.
  func addInsertions<Total>(
    to start: Total, basis: Int, asking question: RunningTotals.Question, in plan: FetchPlan,
    add: (inout Total, Instance) throws -> Void
  ) throws -> Total {
    guard plan.includesPending, let table = changes.table(plan.binding.table), table.hasInsertions else { return start }
    var total: Total = start
    let fresh: ArraySlice<Instance>
    if let known = changes.totals.take(question), known.basis == basis, let value = known.value as? Total {
      (total, fresh) = (value, table.models[known.covered...])
    } else {
      fresh = (plan.narrowing(table, in: changes) ?? table.models)[...]
    }
    try failures.throwingReports {
      for instance in fresh where instance.status == .inserted && plan.admits(instance) {
        if try plan.matches(instance.object) { try add(&total, instance) }
      }
    }
    changes.keep(
      RunningTotals.Total(
        question: question, readings: plan.translator.readings, table: table, covered: table.models.count, basis: basis,
        value: total))
    return total
  }
}
