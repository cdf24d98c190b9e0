import RoostStore

/// Checks what must hold of a context between any two operations. The random tests run it after each step.
struct ContextAudit {
  struct Breach: Error, CustomStringConvertible {
    let description: String
  }

  fileprivate let session: Session

  fileprivate func run() throws {
    let changes: PendingChanges = session.changes
    let pending: [Instance] = changes.models
    let listed = Set(pending)
    try require(listed.count == pending.count, "A model is pending twice.")
    try require(changes.isEmpty == pending.isEmpty, "isEmpty disagrees with the pending models.")
    try require(!session.writer.isWriting == !session.writer.journal.isOpen, "The journal is open outside a write.")
    for table in changes.changedTables {
      try require(table.saved == table.models.filter { $0.status == .saved }, "A table miscounts its saved models.")
      try require(table.saved.count == table.savedCount, "A table miscounts its saved models.")
    }
    // Until a context has caught up, what it loads may be newer than what it holds.
    let isCurrent: Bool = try session.stores.allSatisfy { try $0.reader.head() == $0.cursor.head }
    for instance in listed.union(session.usedTables.flatMap(\.registered)) {
      try checkStanding(of: instance, isListed: listed.contains(instance))
      for relationship in instance.type.relationships {
        try checkStorage(of: relationship, in: instance)
        try instance.forEachLoadedLink(relationship) {
          try checkLink(from: instance, to: $0, along: relationship, bothWays: isCurrent)
        }
      }
    }
  }

  private func checkStanding(of instance: Instance, isListed: Bool) throws {
    let (name, changes): (String, PendingChanges) = (instance.type.name, session.changes)
    try require(instance.session === session, "A \(name) of the context does not know it.")
    try require(instance.isPending == isListed, "The isPending of a \(name) disagrees with the list.")
    if instance.status == .saved {
      try require(session.table(of: instance).instance(for: instance.key) == instance, "A \(name) is not registered.")
    } else {
      try require(instance.status == .inserted && isListed, "A \(name) without a row is registered.")
      try require(instance.key == 0 && instance.edits.isEmpty, "A new \(name) has a key or an edit.")
    }
    try require(isListed || (instance.edits.isEmpty && !instance.isDeleted), "A changed \(name) is not pending.")
    try require(instance.isDeleted || !instance.state.pointee.mark.isCascaded, "A \(name) is cascaded, not deleted.")
    try require(!instance.isDeleted || changes.hasDeletions, "hasDeletions misses a \(name).")
    let isPlain: Bool =
      instance.status == .saved && !instance.isDeleted
      && !instance.type.relationships.contains(where: instance.isEdited)
    try require(isPlain || changes.needsFullPlan, "needsFullPlan misses a \(name).")
  }

  private func checkStorage(of relationship: RelationshipProperty, in instance: Instance) throws {
    let label: String = relationship.label
    guard relationship.kind == .toMany else {
      let isLoaded: Bool = relationship.object(in: instance) != nil
      let hasWord: Bool = instance[linkWord: relationship.slot] != noLink
      return try require(!hasWord || (!isLoaded && !instance.isEdited(relationship)), "\(label) has a stale key.")
    }
    guard let members = instance.existingMembers(of: relationship) else { return }
    let ids: [ObjectIdentifier] = members.items.map(ObjectIdentifier.init)
    try require(Set(ids).count == ids.count, "\(label) has a member twice.")
    try require(!members.hasChanges || instance.isEdited(relationship), "\(label) has changes, and no edit.")
    try require(Set(members.additions.map(ObjectIdentifier.init)) == members.added, "\(label) misplaces an addition.")
    var seen: Set<ObjectIdentifier> = []
    let cached: [ObjectIdentifier]? = relationship.cachedMembers(in: instance)?.map(ObjectIdentifier.init).filter {
      seen.insert($0).inserted || members.lengthWithRepeats == nil
    }
    try require(cached == nil || (cached == ids && members.isLoaded), "The array of \(label) is stale.")
  }

  private func checkLink(
    from owner: Instance, to target: Instance, along relationship: RelationshipProperty, bothWays: Bool
  ) throws {
    let label: String = relationship.label
    guard target.session === session else {
      let isKnown: Bool = target.status == .removed ? session.changes.hasDeletions : session.hasOutsideLinks
      return try require(isKnown, "\(label) leads out of the context.")
    }
    guard bothWays, !owner.isFault(relationship), let inverse = owner.inverse(of: relationship, in: target) else {
      return
    }
    try require(target.leads(to: owner, along: inverse) != false, "\(inverse.label) does not mirror \(label).")
  }

  private func require(_ condition: Bool, _ description: @autoclosure () -> String) throws {
    if !condition { throw Breach(description: description()) }
  }
}

extension ModelContext {
  /// Throws ``ContextAudit/Breach`` if the context's bookkeeping contradicts itself.
  func checkInvariants() throws {
    try ContextAudit(session: session).run()
  }
}
