/// A relationship that several others of one class name as their inverse, such as a plant's `yard` for a
/// yard's `frontPlants` and `backPlants`.
///
/// It cannot mirror any one of them, so each is stored by itself, as if it had no inverse. Their setters keep the
/// shared one leading to every model that holds this one in any of the others.
final class SharedInverse: Sendable {
  let shared: RelationshipProperty
  let claimants: [RelationshipProperty]

  init(shared: RelationshipProperty, claimants: [RelationshipProperty]) {
    self.shared = shared
    self.claimants = claimants
  }

  /// New models first leave the drafts that they are being taken from, which would otherwise be inserted through them.
  func willSet(_ relationship: RelationshipProperty, of model: Instance, to new: [Instance]) {
    guard relationship !== shared, shared.kind == .toOne, model.session != nil else { return }
    for member in new where member.status == .unmanaged && member.type.inherits(from: shared.owner) {
      guard let draft = member.target(of: shared) else { continue }
      release(member, from: draft)
      member.setTarget(nil, of: shared)
    }
  }

  /// Brings the other side into line, after one of the relationships has been set.
  func didSet(_ relationship: RelationshipProperty, of model: Instance, from old: [Instance]) {
    let new: [Instance] = model.links(relationship)
    let (before, after): (Set<Instance>, Set<Instance>) = (Set(old), Set(new))
    let (lost, gained): ([Instance], [Instance]) = (
      old.filter { !after.contains($0) }, new.filter { !before.contains($0) }
    )
    if relationship === shared {
      for owner in lost { release(model, from: owner) }
      for owner in gained { adopt(model, into: owner) }
    } else {
      for member in lost where !isHeld(member, by: model) { member.unlink(model, in: shared) }
      for member in gained { point(member, at: model) }
    }
  }

  /// The shared one may lead to a superclass, which has none of them.
  private func claimants(in owner: Instance) -> [RelationshipProperty] {
    owner.type.inherits(from: claimants[0].owner) ? claimants : []
  }

  private func isHeld(_ member: Instance, by owner: Instance) -> Bool {
    claimants(in: owner).contains { owner.links($0).contains(member) }
  }

  private func release(_ member: Instance, from owner: Instance) {
    for claimant in claimants(in: owner) { owner.unlink(member, in: claimant) }
  }

  /// Only where a single relationship could hold the member is it clear which is meant.
  private func adopt(_ member: Instance, into owner: Instance) {
    let candidates: [RelationshipProperty] = claimants(in: owner).filter { member.type.inherits(from: $0.destination) }
    guard candidates.count == 1, !isHeld(member, by: owner) else { return }
    for displaced in owner.join(member, in: candidates[0]) where !isHeld(displaced, by: owner) {
      displaced.unlink(owner, in: shared)
    }
  }

  private func point(_ member: Instance, at owner: Instance) {
    guard member.type.inherits(from: shared.owner), owner.type.inherits(from: shared.destination) else { return }
    for former in member.join(owner, in: shared) { release(member, from: former) }
  }
}

extension Instance {
  /// Links a model unless it is linked already, and returns the target that a to-one has given up for it.
  fileprivate func join(_ other: Instance, in relationship: RelationshipProperty) -> [Instance] {
    let current: [Instance] = links(relationship)
    guard !current.contains(other) else { return [] }
    setLinks(relationship.kind == .toOne ? [other] : current + [other], of: relationship)
    return relationship.kind == .toOne ? current : []
  }

  fileprivate func unlink(_ other: Instance, in relationship: RelationshipProperty) {
    guard type.inherits(from: relationship.owner) else { return }
    let current: [Instance] = links(relationship)
    if current.contains(other) { setLinks(current.filter { $0 != other }, of: relationship) }
  }
}
