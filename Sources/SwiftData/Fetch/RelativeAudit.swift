import RoostStore

/// Does for the related models that a predicate reads what ``FilterAudit`` does for the fetched ones.
///
/// Their rows are not among the fetch's, so those that are loaded and that the results lead to are read again.
struct RelativeAudit {
  private let session: Session
  private let readings: [Translator.Reading]

  /// Nil if the plan reads no other table, or nobody else can have written.
  init?(of plan: FetchPlan, in session: Session) {
    guard plan.isFilterExact, !plan.filter.isTrue, session.stores[plan.binding.storeIndex].store.mayHaveOtherWriters
    else { return nil }
    self.session = session
    readings = plan.readings.filter { !$0.route.isEmpty || $0.property.kind == .toMany }
    if readings.isEmpty { return nil }
  }

  func findsStaleInstances(from results: [Instance]) throws -> Bool {
    try readings.contains { reading in
      let reached: Set<Instance> = reading.route.reduce(Set(results)) { owners, step in
        Set(owners.filter { $0.type.inherits(from: step.owner) }.flatMap { loadedTargets(of: step, in: $0) })
      }
      let owners: [Instance] = reached.filter {
        $0.status == .saved && $0.session === session && $0.type.inherits(from: reading.property.owner)
          && !$0.isEdited(reading.property)
      }
      return try (reading.property as? RelationshipProperty).map { try differs($0, in: owners) }
        ?? (reading.property as? AttributeProperty).map { try differs($0, in: owners) } ?? false
    }
  }

  private func loadedTargets(of relationship: RelationshipProperty, in owner: Instance) -> [Instance] {
    guard owner.isFault(relationship) else { return owner.links(relationship) }
    guard relationship.kind == .toOne, let binding = session.schema.binding(of: relationship.destination) else {
      return []
    }
    return session.tables[binding.table]?.instance(for: owner[linkWord: relationship.slot]).map { [$0] } ?? []
  }

  private func differs(_ attribute: AttributeProperty, in owners: [Instance]) throws -> Bool {
    let loaded: [Instance] = owners.filter { attribute.value(in: $0) != nil }
    guard !loaded.isEmpty else { return false }
    let binding: EntityBinding = try session.schema.requiredBinding(of: attribute.owner)
    var isStale: Bool = false
    try session.readColumns(of: [attribute], binding: binding, keys: loaded.map(\.key)) { key, _, row, cell in
      guard let instance = session.table(binding.table).instance(for: key), let shown = attribute.value(in: instance)
      else { return }
      if (try? attribute.encoded(attribute.decode(row, at: cell))) != (try? attribute.encoded(shown)) { isStale = true }
    }
    return isStale
  }

  private func differs(_ relationship: RelationshipProperty, in owners: [Instance]) throws -> Bool {
    let loaded: [Instance] = owners.filter {
      relationship.kind == .toOne ? $0.storedLinkWord(of: relationship) != unknownLink : !$0.isFault(relationship)
    }
    let stored: [Key: [Key]] = try session.storedLinks(of: relationship, in: loaded)
    return loaded.contains { owner in
      relationship.kind == .toOne
        ? owner.storedLinkWord(of: relationship) != stored[owner.key]?.first ?? noLink
        : Set(owner.links(relationship).map(\.key)) != Set(stored[owner.key] ?? [])
    }
  }
}
