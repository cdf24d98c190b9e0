import RoostStore

/// Checks the links of pending models, and lists who joins and leaves their to-manys.
struct LinkPlanner {
  private let session: Session
  private(set) var changes: [MemberChanges] = []
  private var additionCount: Int = 0

  init(session: Session) {
    self.session = session
  }

  /// Every model that the save writes must have its key by now.
  mutating func plan(_ owner: Instance) throws {
    for relationship in owner.type.relationships {
      if relationship.kind == .toOne {
        if !owner.isDeleted, owner.status == .inserted || owner.isEdited(relationship) {
          try check(relationship, of: owner)
        }
      } else if let members = owner.existingMembers(of: relationship), owner.status == .inserted || members.hasChanges {
        try plan(members, of: relationship, in: owner)
      }
    }
  }

  @inline(__always) private func check(_ relationship: RelationshipProperty, of owner: Instance) throws {
    if let target = relationship.object(in: owner).map(relationship.instance), !target.isGone {
      try requireSameContext(target, as: owner, in: relationship)
    } else if !relationship.isOptional, session.core.hook == nil {
      throw SwiftDataError(.requiredLinkLost(relationship.label, rows: []), models: [owner.identifier])
    }
  }

  private func requireSameContext(_ target: Instance, as owner: Instance, in relationship: RelationshipProperty) throws
  {
    guard target.session !== session else { return }
    throw SwiftDataError.modelValidationFailure.because(
      "\(relationship.label) leads to a model that is not in this context.",
      remedy: "Link to this context's instance, which model(for:) gives, or roll back.", models: [owner.identifier])
  }

  private mutating func plan(_ members: Members, of relationship: RelationshipProperty, in owner: Instance) throws {
    let id: Int = session.binding(of: owner).id(of: relationship)
    let place: Int = changes.firstIndex { $0.relationship == id } ?? changes.count
    if place == changes.count { changes.append(MemberChanges(relationship: id)) }
    for member in members.removed.values.map(relationship.instance) {
      changes[place].removed.append(MemberChanges.Pair(owner: owner.key, member: member.key))
    }
    guard !owner.isDeleted else { return }
    if members.isReordered {
      let order: [Instance] = owner.links(relationship).filter { !$0.isGone }
      let moved: [Key] = order.filter { members.added.contains($0.id) || members.moved.contains($0.id) }.map(\.key)
      changes[place].orders.append(MemberChanges.Order(owner: owner.key, members: order.map(\.key), moved: Set(moved)))
    }
    for object in owner.status == .inserted ? members.items[...] : members.additions {
      let member: Instance = relationship.instance(object)
      guard !member.isGone else { continue }
      try requireSameContext(member, as: owner, in: relationship)
      changes[place].added.append(.init(.init(owner: owner.key, member: member.key), rank: additionCount))
      additionCount += 1
    }
  }
}
