import RoostStore

/// Marks models as deleted, and follows their cascades through memory.
///
/// The marked models are always those that were deleted outright, and all loaded ones that cascades lead to from those.
/// Rows that no loaded model stands for are left to the store, which cascades by sets.
///
/// Say a shelf is deleted here, which marks its jars A and B. Another context then moves A to another shelf. The marks
/// that cascades have made are taken off and traced again, which spares A. Had this context moved B, that would stay
/// deleted, as `isDeleted` has said: so a model counts as deleted outright once the program cuts the link that doomed it.
final class Cascades {
  private unowned let session: Session
  /// The deleted models whose cascades have not been followed, because no model that they can reach is loaded.
  private var open: [Instance] = []
  /// The tables that those may reach.
  @exclusivity(unchecked) private var threatenedTables: Set<Int> = []
  /// Whether a link that a cascade has followed may be gone.
  private(set) var needsRetracing: Bool = false

  init(in session: Session) {
    self.session = session
  }

  /// Undo has to bring each model back, and a conflict shows only in a loaded one.
  private var needsEveryModel: Bool {
    session.undo != nil || session.settings.conflictPolicy.contains(.throwOnMergeConflict)
  }

  func delete(_ root: Instance) {
    guard !root.isDeleted else { return session.changes.noteDeletion(of: root, byCascade: false) }
    mark(root, becauseOf: nil)
    follow(from: [root], loadingAll: needsEveryModel)
  }

  /// Takes back a deletion that has not been saved.
  func spare(_ instance: Instance) {
    session.didChange(instance.type, nil)
    session.changes.takeBackDeletion(of: instance)
    needsRetracing = true
  }

  /// Called when a deleted model loses a target.
  func didUnlink(_ target: Instance, along relationship: RelationshipProperty) {
    guard relationship.deleteRule == .cascade, target.isDeleted, target.session === session else { return }
    if session.queue.control == .adjustment {
      needsRetracing = true
    } else {
      session.changes.noteDeletion(of: target, byCascade: false)
    }
  }

  /// Called when someone else has changed the links of a deleted model, or has deleted its row.
  func noteRemoteChange() {
    needsRetracing = true
  }

  func reset() {
    (open, threatenedTables, needsRetracing) = ([], [], false)
  }

  // MARK: - Following

  func threatens(_ table: Int) -> Bool { !threatenedTables.isEmpty && threatenedTables.contains(table) }

  /// Loads and marks all that pending deletions cascade to, if any of it may be in `table`, or with nil anywhere.
  func close(reaching table: Int?) {
    guard table.map(threatens) ?? !threatenedTables.isEmpty else { return }
    let roots: [Instance] = open.filter(\.isDeleted)
    (open, threatenedTables) = ([], [])
    follow(from: roots, loadingAll: true)
  }

  /// Follows every cascade again, since links may have changed since the deletion, here or elsewhere.
  func review() {
    guard session.changes.hasDeletions else { return }
    if needsRetracing {
      for instance in session.changes.models where instance.state.pointee.mark.isCascaded { spare(instance) }
    }
    reset()
    follow(from: session.changes.models.filter(\.isDeleted), loadingAll: needsEveryModel)
  }

  private func follow(from roots: [Instance], loadingAll: Bool) {
    var queue: [Instance] = roots
    while let instance = queue.popLast() {
      var isOpen: Bool = false
      for relationship in instance.type.relationships where relationship.deleteRule == .cascade {
        if instance.isFault(relationship) {
          let reach: Set<Int> = session.schema.tablesReached(byCascading: relationship)
          if loadingAll || reach.contains(where: { session.tables[$0]?.instances.count ?? 0 > 0 }) {
            _ = instance.links(relationship)
          } else {
            isOpen = true
            if !threatenedTables.isSuperset(of: reach) { threatenedTables.formUnion(reach) }
          }
        }
        instance.forEachLoadedLink(relationship) { target in
          guard !target.isDeleted, target.session === session else { return }
          mark(target, becauseOf: instance)
          queue.append(target)
        }
      }
      if isOpen { open.append(instance) }
    }
  }

  private func mark(_ instance: Instance, becauseOf cause: Instance?) {
    // A deleted model keeps its values, so what it has not loaded must be loaded while the row is there.
    if instance.status == .saved {
      for attribute in instance.type.attributes where attribute.value(in: instance) == nil {
        session.loadIfStored(attribute, of: instance)
      }
      for relationship in instance.type.relationships where relationship.kind == .toOne && !relationship.isOptional {
        _ = instance.target(of: relationship)
      }
    }
    session.undo?.willDelete(instance, becauseOf: cause)
    session.didChange(instance.type, nil)
    session.changes.noteDeletion(of: instance, byCascade: cause != nil)
  }

  // MARK: - Rules

  /// The pending models that have been given a parent which cascades to them, and whose row was deleted elsewhere. Had
  /// they been saved first, that deletion would have taken them.
  func childrenOfLostParents() -> [Instance] {
    session.changes.models.filter { child in
      child.type.relationships.contains { relationship in
        guard let parent = relationship.object(in: child).map(relationship.instance), parent.isLostElsewhere,
          let inverse = relationship.inverse, child.status == .inserted || child.isEdited(relationship)
        else { return false }
        return inverse.deleteRule == .cascade && child.type.inherits(from: inverse.destination)
          && parent.type.inherits(from: inverse.owner)
      }
    }
  }

  /// Judges the links that are in memory. The store judges the others.
  func checkDenials() throws {
    guard session.changes.hasDeletions else { return }
    for instance in session.changes.models where instance.isDeleted {
      for relationship in instance.type.relationships where relationship.deleteRule == .deny {
        // Until it is loaded again, a reordered list may have members that others have taken.
        if relationship.kind == .toMany, instance.isEdited(relationship) { _ = instance.links(relationship) }
        try instance.forEachLoadedLink(relationship) { target in
          guard !target.isGone else { return }
          throw SwiftDataError(.denied(relationship.label, rows: []), models: [instance.identifier])
        }
      }
    }
  }
}

extension Session {
  /// Whether a cascade takes a model must not depend on when it was loaded.
  @inline(__always) func closeCascades(reaching table: Int) {
    if changes.hasDeletions { cascades.close(reaching: table) }
  }
}
