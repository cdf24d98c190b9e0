import RoostStore

/// Makes models what they were before a step, as far as that destroys nothing that another context has saved.
///
/// A property that someone else has saved since keeps their value, and a row that they have deleted stays deleted. A
/// step that inserted a model on which others have built, by editing it or linking to it, is not undone at all.
struct UndoReplay {
  private let step: UndoStep
  private let session: Session
  private let existences: [UndoStep.Existence]
  /// The models that the step inserted or deleted.
  private let models: Set<Instance>
  private let links: [UndoStep.FormerLinks]
  private let notedSides: Set<Side>

  /// - Parameter end: Leaves out what was noted later, when a cascade reached more models.
  init(step: UndoStep, until end: Int = .max, session: Session) {
    self.step = step
    self.session = session
    existences = step.existences.filter { $0.time < end }
    models = Set(existences.map(\.instance.resolved))
    links = step.links.filter { $0.time < end }
    notedSides = Set(links.map { Side($0.side.owner.resolved, $0.side.relationship) })
  }

  /// - Parameter incoming: Gives the links without an inverse that may lead to a model.
  func run(incoming: (Instance) throws -> [Side]) throws {
    let insertions: [UndoStep.Existence] = existences.filter { !$0.existed && $0.instance.resolved.session === session }
    guard try !insertions.contains(where: { try isBuiltUpon($0.instance.resolved, since: $0.time, incoming) }) else {
      return
    }
    for existence in existences where existence.existed { try revive(existence.instance.resolved) }
    for value in step.values { restore(value) }
    try restore(links)
    let doomed: [Instance] = insertions.map(\.instance.resolved)
    for instance in doomed { spareOlderModels(linkedTo: instance) }
    for instance in doomed { session.cascades.delete(instance) }
  }

  /// For a step that an undo has recorded, and that is not saved yet. Where someone else has saved since, it is taken back.
  ///
  /// - Parameters:
  ///   - slots: The properties that the program has not changed again.
  ///   - isOwn: Whether a model's deletion is still this step's doing.
  func yield(at slots: Set<Slot>, deletions isOwn: (Instance) -> Bool, incoming: (Instance) throws -> [Side]) throws {
    let deletions: [UndoStep.Existence] = existences.filter {
      $0.existed && $0.instance.isDeleted && isOwn($0.instance)
    }
    let isWhole: Bool = try deletions.contains { try isBuiltUpon($0.instance, since: $0.time, incoming) }
    func yields(_ property: Property, of instance: Instance, since time: Int) -> Bool {
      slots.contains(Slot(instance, property)) && (isWhole || instance.wasChangedElsewhere(property, since: time))
    }
    for deletion in deletions where isWhole { session.cascades.spare(deletion.instance) }
    for value in step.values where yields(value.attribute, of: value.instance, since: value.time) { restore(value) }
    // Changes to a to-many are merged member by member, and destroy nothing.
    try restore(
      links.filter {
        (isWhole || $0.side.relationship.kind == .toOne)
          && yields($0.side.relationship, of: $0.side.owner, since: $0.time)
      })
  }

  private func isBuiltUpon(_ instance: Instance, since time: Int, _ incoming: (Instance) throws -> [Side]) throws
    -> Bool
  {
    guard instance.status == .saved else { return false }
    for property in instance.type.properties where instance.wasChangedElsewhere(property, since: time) {
      guard property.kind == .toMany, let relationship = property as? RelationshipProperty else { return true }
      let own: Set<Instance> = touched(Side(instance, relationship))
      if instance.links(relationship).contains(where: { !own.contains($0) && !models.contains($0) }) { return true }
    }
    return try incoming(instance).contains { side in
      !notedSides.contains(side) && !models.contains(side.owner) && !side.owner.isGone
        && side.owner.links(side.relationship).contains(instance)
    }
  }

  /// A deletion that has been saved becomes an insertion, under the model's former identifier.
  private func revive(_ instance: Instance) throws {
    if instance.isDeleted, instance.session === session {
      session.undo?.didInsert(instance)
      return session.cascades.spare(instance)
    }
    guard instance.status == .removed, let identity = instance.formerIdentity, identity.loss == .ownSave else { return }
    // A restore, or an undo in another context, may have brought the row back already.
    guard try identity.key == 0 || session.load([identity.key], of: session.binding(of: instance)).isEmpty else {
      return
    }
    session.reinsert(instance, as: identity.key == 0 ? nil : identity)
  }

  private func restore(_ former: UndoStep.FormerValue) {
    let (instance, attribute): (Instance, AttributeProperty) = (former.instance.resolved, former.attribute)
    guard !instance.isLostElsewhere else { return }
    if !instance.wasChangedElsewhere(attribute, since: former.time) {
      attribute.assign(any: former.value, in: instance)
      // An edit that is taken back must not win over a later save.
      guard instance.edit(of: attribute)?.isVoid(for: attribute, of: instance) == true else { return }
    } else if let edit = instance.edit(of: attribute) {
      instance.willChange(attribute)
      instance.revert(edit)
    }
    instance.removeEdit(of: attribute)
  }

  private func restore(_ links: [UndoStep.FormerLinks]) throws {
    let reordered = Set(links.filter(wasReorderedElsewhere).map(\.side))
    // Upkeep of one side appends to the other, so a second pass restores the order.
    for former in links + links where former.side.owner.resolved.session === session {
      let owner: Instance = former.side.owner.resolved
      let targets: [Instance] = try targets(restoring: former, in: owner)
      owner.setLinks(
        reordered.contains(former.side) ? arrange(targets, like: former.side) : targets, of: former.side.relationship)
    }
  }

  private func wasReorderedElsewhere(_ former: UndoStep.FormerLinks) -> Bool {
    let (owner, relationship): (Instance, RelationshipProperty) = (former.side.owner.resolved, former.side.relationship)
    guard relationship.kind == .toMany, owner.wasChangedElsewhere(relationship, since: former.time) else {
      return false
    }
    let left: [Instance] = (step.orders[former.side] ?? former.targets).map(\.resolved)
    let current: [Instance] = owner.links(relationship)
    let common: Set<Instance> = Set(left).intersection(current).subtracting(touched(former.side))
    return left.filter(common.contains) != current.filter(common.contains)
  }

  /// Puts members in the order that a to-many has now. One that comes back follows the member that it used to follow.
  private func arrange(_ members: [Instance], like side: Side) -> [Instance] {
    let current: [Instance] = side.owner.resolved.links(side.relationship)
    let fixed: Set<Instance> = Set(current).intersection(members).subtracting(touched(side))
    var followers: [Instance?: [Instance]] = [:]
    var leader: Instance?
    for member in members {
      if fixed.contains(member) { leader = member } else { followers[leader, default: []].append(member) }
    }
    return (followers[nil] ?? []) + current.filter(fixed.contains).flatMap { [$0] + (followers[$0] ?? []) }
  }

  /// What a relationship had, but for what others have changed since.
  private func targets(restoring former: UndoStep.FormerLinks, in owner: Instance) throws -> [Instance] {
    let relationship: RelationshipProperty = former.side.relationship
    let (before, current): ([Instance], [Instance]) = (former.targets.map(\.resolved), owner.links(relationship))
    let present = Set(current)
    /// Whether the target's own side decides, because someone else has saved that.
    func isTaken(_ target: Instance) -> Bool {
      guard let inverse = owner.inverse(of: relationship, in: target), inverse.kind == .toOne else { return false }
      return target.wasChangedElsewhere(inverse, since: former.time)
    }
    let possible: [Instance] = before.filter { $0.session === session && (present.contains($0) || !isTaken($0)) }
    guard relationship.kind == .toMany else {
      guard owner.wasChangedElsewhere(relationship, since: former.time) else { return possible }
      guard let stored = owner.edit(of: relationship)?.originalLink else { return current }
      let binding: EntityBinding = try session.schema.requiredBinding(of: relationship.destination)
      return try (stored > 0 ? session.instance(key: stored, of: binding) : nil).map { [$0] } ?? []
    }
    let (own, earlier): (Set<Instance>, Set<Instance>) = (touched(former.side), Set(before))
    let isWhole: Bool = models.contains(owner)
    return possible.filter { isWhole || present.contains($0) || own.contains($0) || models.contains($0) }
      + current.filter { !earlier.contains($0) && (!own.contains($0) || isTaken($0)) }
  }

  private func touched(_ side: Side) -> Set<Instance> { Set(step.touched[side]?.map(\.resolved) ?? []) }

  /// An upsert may have made a new child an older model, which is not this step's to delete.
  private func spareOlderModels(linkedTo instance: Instance) {
    for relationship in instance.type.relationships where relationship.deleteRule == .cascade {
      let targets: [Instance] = instance.links(relationship)
      guard !targets.allSatisfy(models.contains) else { continue }
      instance.setLinks(targets.filter(models.contains), of: relationship)
    }
  }
}
