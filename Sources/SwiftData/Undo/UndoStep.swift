/// How some models were before a group of changes.
final class UndoStep {
  private struct Place: Hashable {
    let instance: Instance
    let property: Int
  }

  private var noted: Set<Place> = []
  /// The members that the step put into each to-many, or took out.
  private var touched: [Place: Set<Instance>] = [:]
  private var existences: [(instance: Instance, existed: Bool)] = []
  private var values: [(instance: Instance, attribute: AttributeProperty, value: Any)] = []
  private var links: [(instance: Instance, relationship: RelationshipProperty, targets: [Instance])] = []

  func noteExistence(of instance: Instance, was existed: Bool) {
    if noted.insert(Place(instance: instance, property: -1)).inserted { existences.append((instance, existed)) }
  }

  func noteMember(_ member: Instance, of relationship: RelationshipProperty, in owner: Instance) {
    touched[Place(instance: owner, property: relationship.index), default: []].insert(member)
  }

  /// What a relationship had, but for members that others have added or removed since.
  private func restoring(_ targets: [Instance], to relationship: RelationshipProperty, of owner: Instance) -> [Instance]
  {
    func hasComeOrGone(_ instance: Instance) -> Bool { noted.contains(Place(instance: instance, property: -1)) }
    guard relationship.kind == .toMany, !hasComeOrGone(owner) else { return targets }
    let own: Set<Instance> = touched[Place(instance: owner, property: relationship.index)] ?? []
    let current: [Instance] = owner.links(relationship)
    let (before, now): (Set<Instance>, Set<Instance>) = (Set(targets), Set(current))
    return targets.filter { now.contains($0) || own.contains($0) || hasComeOrGone($0) }
      + current.filter { !before.contains($0) && !own.contains($0) }
  }

  /// Keeps the property's value, unless an earlier one is kept already.
  func note(_ property: Property, of instance: Instance, in session: Session) {
    guard noted.insert(Place(instance: instance, property: property.index)).inserted else { return }
    if let attribute = property as? AttributeProperty {
      if attribute.canBeRead(in: instance), let value = attribute.value(in: instance) {
        values.append((instance, attribute, value))
      }
    } else if let relationship = property as? RelationshipProperty {
      if property.kind == .toMany, instance.isFault(relationship) {
        // This may be the middle of inverse upkeep, when a member's own side has changed already and must not be asked.
        do {
          instance.memberList(of: relationship).load(try session.storedMembers(of: relationship, in: instance).members)
        } catch {
          session.report(error)
        }
      }
      links.append((instance, relationship, instance.links(relationship)))
    }
  }

  func revert(in session: Session) {
    for (instance, existed) in existences where existed { session.revive(instance.resolved) }
    for (instance, attribute, value) in values { attribute.assign(any: value, in: instance.resolved) }
    // Upkeep of one side appends to the other, so a second pass restores the order.
    for _ in 0..<2 {
      for (instance, relationship, targets) in links where instance.session === session {
        let restored: [Instance] = restoring(targets, to: relationship, of: instance)
        instance.setLinks(restored.filter { $0.session === session }, of: relationship)
      }
    }
    for (instance, existed) in existences where !existed && instance.session === session { session.delete(instance) }
  }
}

extension Session {
  /// Takes back a deletion. One that has been saved becomes an insertion, which gives the model a new identifier.
  func revive(_ instance: Instance) {
    if instance.status == .removed {
      // What is left of its links is one-sided, so they are made afresh.
      let required: [(RelationshipProperty, Instance)] = instance.type.relationships.compactMap { relationship in
        relationship.object(in: instance).map { (relationship, relationship.instance($0)) }
      }
      for relationship in instance.type.relationships {
        if relationship.kind == .toOne {
          instance.putTarget(nil, of: relationship)
        } else {
          instance.putMembers(nil, of: relationship)
        }
      }
      insert(instance)
      for (relationship, target) in required where target.status != .removed {
        instance.setTarget(target, of: relationship)
      }
    } else if instance.isDeleted, instance.session === self {
      undo?.didInsert(instance)
      didChange(instance.type, nil)
      instance.state.pointee.isDeleted = false
    }
  }
}
