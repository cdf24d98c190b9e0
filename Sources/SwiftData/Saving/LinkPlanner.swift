import RoostStore

/// Plans what a save writes for to-manys: join rows, and a position for each new member.
///
/// Positions are first given as ranks, counted from one, because how many are needed is known only at the end.
struct LinkPlanner {
  private struct PairID: Hashable {
    let relationship: Int
    let owner: Key
    let member: Key
  }

  private let session: Session
  private(set) var positionCount: Int = 0
  /// By the relationship that leads a join table; the position is a rank.
  private var links: [Int: [PairBatch.Pair]] = [:]
  private var unlinks: [Int: [PairBatch.Pair]] = [:]
  /// The rank of the owner of a join row among the member's own members.
  private var inverseRanks: [PairID: Int64] = [:]
  private var reorders: [Reorder] = []

  init(session: Session) {
    self.session = session
  }

  /// Checks the model's links, and clears the ranks that an earlier attempt left.
  func check(_ instance: Instance) throws {
    guard !instance.isDeleted else { return }
    for relationship in instance.type.relationships
    where relationship.kind == .toOne && (instance.status == .inserted || instance.isEdited(relationship)) {
      let target: Instance? = relationship.object(in: instance).map(relationship.instance)
      instance[linkWord: relationship.slot] = 0
      if let target, survives(target) {
        try requireSameContext(target, as: instance, in: relationship)
      } else if !relationship.isOptional, !session.isMigrating {
        throw SwiftDataError(.requiredLinkLost(relationship.label, rows: []), models: [instance.identifier])
      }
    }
  }

  /// A link to a model that an earlier save deleted has to be dropped afterwards too.
  @inline(__always) private func survives(_ target: Instance) -> Bool {
    guard target.isGone else { return true }
    session.hasDeletions = true
    return false
  }

  private func requireSameContext(_ target: Instance, as owner: Instance, in relationship: RelationshipProperty) throws
  {
    guard target.session !== session else { return }
    throw SwiftDataError.modelValidationFailure.because(
      "\(relationship.label) leads to a model that is not in this context.",
      remedy: "Link to this context's instance, which model(for:) gives, or roll back.", models: [owner.identifier])
  }

  mutating func plan(_ owner: Instance) throws {
    guard owner.state.pointee.extras?.members.isEmpty == false else { return }
    let binding: EntityBinding = session.binding(of: owner)
    for relationship in owner.type.relationships where relationship.kind == .toMany {
      guard let members = owner.existingMembers(of: relationship), let link = binding.links[relationship.index] else {
        continue
      }
      let id: Int = binding.id(of: relationship)
      // Both sides note a removal, so the one that leads the join table speaks for both.
      if link.kind == .joinTable, owner.status == .saved, !members.removed.isEmpty, link == link.storage {
        unlinks[id, default: []] += members.removed.values.map {
          PairBatch.Pair(owner: owner.key, member: relationship.instance($0).key)
        }
      }
      guard !owner.isDeleted else { continue }
      if members.isReordered { planReorder(of: relationship, in: owner, id: id) }
      for object in owner.status == .inserted ? members.items[...] : members.additions {
        let member: Instance = relationship.instance(object)
        guard survives(member) else { continue }
        try requireSameContext(member, as: owner, in: relationship)
        positionCount += 1
        if link.kind == .memberColumn, let inverse = relationship.inverse {
          member[linkWord: inverse.slot] = Int64(positionCount)
        } else if let inverse = relationship.inverse, inverse !== relationship, link != link.storage {
          let leader: Int = session.binding(of: member).id(of: inverse)
          inverseRanks[PairID(relationship: leader, owner: member.key, member: owner.key)] = Int64(positionCount)
        } else {
          links[id, default: []].append(
            PairBatch.Pair(owner: owner.key, member: member.key, position: Int64(positionCount)))
        }
      }
    }
  }

  private mutating func planReorder(of relationship: RelationshipProperty, in owner: Instance, id: Int) {
    let order: [Instance] = owner.links(relationship).filter { !$0.isGone }
    guard let members = owner.existingMembers(of: relationship) else { return }
    let moved: [Key] = order.filter { members.added.contains($0.id) || members.moved.contains($0.id) }.map(\.key)
    reorders.append(Reorder(relationship: id, owner: owner.key, members: order.map(\.key), moved: Set(moved)))
  }

  func finish(into changes: inout ChangeSet, firstPosition: Int64) {
    func position(_ rank: Int64) -> Int64 { firstPosition + (rank - 1) * ChangeSet.positionStep }
    changes.unlinks = unlinks.map(PairBatch.init)
    changes.links = links.map { relationship, pairs in
      let placed: [PairBatch.Pair] = pairs.map { pair in
        let inverseRank: Int64? = inverseRanks[
          PairID(relationship: relationship, owner: pair.owner, member: pair.member)]
        return PairBatch.Pair(
          owner: pair.owner, member: pair.member, position: position(pair.position),
          inversePosition: inverseRank.map(position))
      }
      return PairBatch(relationship: relationship, pairs: placed)
    }
    changes.reorders = reorders
  }
}
