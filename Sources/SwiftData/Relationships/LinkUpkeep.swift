/// Changing links so that both sides agree. Setters, undo, upserts and refreshing all come through here.
extension Instance {
  typealias References = UnsafeBufferPointer<Unmanaged<AnyObject>>

  /// Up to this many models are looked for in a list one by one.
  private static let few: Int = 8

  func setLinks(_ targets: [Instance], of relationship: RelationshipProperty) {
    guard relationship.kind == .toMany else { return setTarget(targets.first, of: relationship) }
    withExtendedLifetime(targets) {
      _ = targets.map { Unmanaged.passUnretained($0.object) }.withUnsafeBufferPointer {
        setMembers($0, of: relationship)
      }
    }
    relationship.clear(in: self)
  }

  // MARK: - To-one

  func setTarget(_ new: Instance?, of relationship: RelationshipProperty) {
    let old: Instance? = target(of: relationship)
    if old != new { replace(old, by: new, in: relationship) }
  }

  /// What the setter does. Setting the same target is an edit too, which wins if another context has saved another.
  func assignTarget(_ new: Instance?, of relationship: RelationshipProperty) {
    let old: Instance? = target(of: relationship)
    guard old == new else { return replace(old, by: new, in: relationship) }
    guard status == .saved, !isEdited(relationship), session?.isOrphaned == false else { return }
    willChange(relationship)
    putTarget(new, of: relationship)
  }

  private func replace(_ old: Instance?, by new: Instance?, in relationship: RelationshipProperty) {
    if let new {
      // A draft that this model is leaving must not be inserted through it.
      if old != nil, status == .unmanaged, new.session != nil {
        replace(old, by: nil, in: relationship)
        return replace(nil, by: new, in: relationship)
      }
      takeFromDraft(new, for: relationship)
      shareContext(with: new)
    }
    point(relationship, at: new, insteadOf: old)
    if let old, let inverse = inverse(of: relationship, in: old) { old.forget(self, in: inverse) }
    if let new, let inverse = inverse(of: relationship, in: new) { new.learn(self, in: inverse) }
  }

  /// Makes an edit to a to-one again, after another context has saved `holder` as its target.
  func repeatLink(of relationship: RelationshipProperty, takingFrom holder: Instance?) {
    if let holder, let inverse = inverse(of: relationship, in: holder) { holder.forget(self, in: inverse) }
    guard let target = target(of: relationship), let inverse = inverse(of: relationship, in: target) else { return }
    guard inverse.kind == .toMany else { return target.learn(self, in: inverse) }
    guard !target.isAdding(self, to: inverse) else { return }
    target.forget(self, in: inverse)
    target.learn(self, in: inverse)
  }

  // MARK: - To-many

  /// Returns whether the given array can stand for the members.
  func setMembers(_ new: References, of relationship: RelationshipProperty) -> Bool {
    if new.isEmpty, existingMembers(of: relationship) == nil, !isFault(relationship) { return true }
    let list: Members = memberList(of: relationship)
    relationship.clear(in: self)
    if !list.isLoaded { _ = members(of: relationship) }
    var isVerbatim: Bool = list.isLoaded
    func resolve(_ reference: Unmanaged<AnyObject>) -> Instance {
      let member: Instance = relationship.instance(reference.takeUnretainedValue())
      if member.status == .alias { isVerbatim = false }
      return member.resolved
    }
    var stretch: ListDifference = list.items.withUnsafeBytes {
      ListDifference(from: $0, to: UnsafeRawBufferPointer(new))
    }
    let allowsRepeats: Bool = list.allowsRepeats(after: stretch, length: new.count)
    func finish() -> Bool {
      let isKept: Bool = isVerbatim && (allowsRepeats || new.count == list.items.count)
      list.noteShown(length: isKept ? new.count : list.items.count)
      return isKept
    }
    list.noteShown(length: list.items.count)
    if stretch.old.lowerBound == list.items.count, stretch.new.count <= Self.few {
      if stretch.new.count > 1 { for index in stretch.new { takeFromDraft(resolve(new[index]), for: relationship) } }
      for index in stretch.new {
        let member: Instance = resolve(new[index])
        if !has(member, in: list, of: relationship) { link(member, in: relationship) }
      }
      return finish()
    }
    if mayRepeatMembers(new[stretch.new].map(resolve), outside: stretch.old, of: list, relationship) {
      stretch = ListDifference(old: list.items.indices, new: new.indices)
    }
    var wanted = Set<ObjectIdentifier>(minimumCapacity: stretch.new.count)
    let order: [Instance] = new[stretch.new].map(resolve).filter { wanted.insert($0.id).inserted }
    replaceMembers(in: stretch.old, of: list, relationship, with: order, wanted: wanted)
    return finish()
  }

  /// Whether any of the models may be a member already, elsewhere than in `range`.
  private func mayRepeatMembers(
    _ models: [Instance], outside range: Range<Int>, of list: Members, _ relationship: RelationshipProperty
  ) -> Bool {
    guard range.count < list.items.count, !models.isEmpty else { return false }
    let inside = Set(list.items[range].map(ObjectIdentifier.init))
    let others: [Instance] = models.filter { !inside.contains($0.id) }
    if others.count > Self.few, relationship.inverse?.kind != .toOne { return true }
    return others.contains { has($0, in: list, of: relationship) }
  }

  private func replaceMembers(
    in range: Range<Int>, of list: Members, _ relationship: RelationshipProperty, with order: [Instance],
    wanted: Set<ObjectIdentifier>
  ) {
    let staying: [AnyObject] = list.items[range].filter { wanted.contains(ObjectIdentifier($0)) }
    let leaving: [Instance] = list.items[range].filter { !wanted.contains(ObjectIdentifier($0)) }.map(
      relationship.instance)
    if !leaving.isEmpty {
      willChange(relationship)
      relationship.clear(in: self)
      list.replace(range, with: staying)
    }
    for member in leaving {
      noteRemoval(of: member, from: list, of: relationship)
      if let inverse = inverse(of: relationship, in: member) { member.forget(self, in: inverse) }
    }

    let present = Set(staying.map(ObjectIdentifier.init))
    let arriving: [Instance] = order.filter { !present.contains($0.id) }
    let (kept, end): (Range<Int>, Int) = (range.lowerBound..<(range.lowerBound + staying.count), list.items.count)
    for member in arriving { takeFromDraft(member, for: relationship) }
    for member in arriving { link(member, in: relationship) }
    // They have arrived at the end of the list, which is right only if the stretch reaches there.
    let objects: [AnyObject] = order.map(\.object)
    if arriving.isEmpty || kept.upperBound == end, zip(staying, objects).allSatisfy({ $0 === $1 }) { return }
    willChange(relationship)
    relationship.clear(in: self)
    if status == .saved { list.noteReorder(of: kept, to: objects) }
    list.replace(end..<list.items.count, with: [])
    list.replace(kept, with: objects)
    session?.undo?.didReorder(Side(self, relationship))
  }

  private func has(_ member: Instance, in list: Members, of relationship: RelationshipProperty) -> Bool {
    // The member's own to-one answers without a search.
    if let inverse = inverse(of: relationship, in: member), inverse.kind == .toOne, !member.isFault(inverse) {
      return inverse.object(in: member) === object
    }
    // So does being new, where the owner is not.
    if member.status == .unmanaged, session?.isOrphaned == false { return false }
    return list.index(of: member.object) != nil
  }

  /// Adds a model that is not a member.
  func link(_ member: Instance, in relationship: RelationshipProperty) {
    takeFromDraft(member, for: relationship)
    shareContext(with: member)
    append(member, to: relationship)
    if let inverse = inverse(of: relationship, in: member) { member.learn(self, in: inverse) }
  }

  // MARK: - Contexts

  /// A new model that is about to join this one's context first leaves the draft that it is being taken from, which
  /// would otherwise be inserted through it.
  @inline(__always) private func takeFromDraft(_ other: Instance, for relationship: RelationshipProperty) {
    guard other.status == .unmanaged, let inverse = relationship.inverse, inverse.kind == .toOne,
      other.type.inherits(from: inverse.owner), inverse.object(in: other) != nil, session != nil,
      type.inherits(from: inverse.destination)
    else { return }
    other.setTarget(nil, of: inverse)
  }

  /// Whichever of two linked models is new joins the context of the other.
  @inline(__always) private func shareContext(with other: Instance) {
    if other.status == .unmanaged {
      session?.insert(other)
    } else if status == .unmanaged {
      other.session?.insert(self)
    }
    guard other.session !== session else { return }
    session?.noteLink(toOutsider: other)
    other.session?.noteLink(toOutsider: self)
  }

  // MARK: - One side at a time

  /// The other side has linked to this model.
  private func learn(_ other: Instance, in relationship: RelationshipProperty) {
    guard relationship.kind == .toOne else { return append(other, to: relationship).noteJoining() }
    let previous: Instance? = target(of: relationship)
    guard previous != other else { return }
    point(relationship, at: other, insteadOf: previous)
    if let previous, let inverse = inverse(of: relationship, in: previous) { previous.forget(self, in: inverse) }
  }

  /// The other side has let go of this model.
  private func forget(_ other: Instance, in relationship: RelationshipProperty) {
    if relationship.kind == .toOne {
      if target(of: relationship) == other { point(relationship, at: nil, insteadOf: other) }
      return
    }
    willChange(relationship)
    let list: Members = memberList(of: relationship)
    if let index = list.index(of: other.object) {
      dropRepeats(from: list, of: relationship)
      relationship.removeFromCache(at: index, in: self)
      list.replace(index..<(index + 1), with: [])
    }
    noteRemoval(of: other, from: list, of: relationship)
  }

  @inline(__always) private func point(
    _ relationship: RelationshipProperty, at new: Instance?, insteadOf old: Instance?
  ) {
    willChange(relationship)
    putTarget(new, of: relationship)
    if let old, isDeleted { session?.cascades.didUnlink(old, along: relationship) }
    if let new { session?.undo?.didLink(new, at: Side(self, relationship)) }
  }

  @discardableResult func append(_ member: Instance, to relationship: RelationshipProperty) -> Members {
    let wasLoaded: Bool = status != .saved || !isFault(relationship)
    willChange(relationship)
    let list: Members = memberList(of: relationship)
    // Undo has just loaded the list, to which another context may have added the same member.
    if !wasLoaded, list.isLoaded, list.index(of: member.object) != nil { list.drop([member.id]) }
    list.append(member.object, isChange: status == .saved)
    session?.undo?.didLink(member, at: Side(self, relationship))
    dropRepeats(from: list, of: relationship)
    relationship.appendToCache(member.object, in: self)
    return list
  }

  private func noteRemoval(of member: Instance, from list: Members, of relationship: RelationshipProperty) {
    session?.undo?.didRemove(member, from: Side(self, relationship))
    if isDeleted { session?.cascades.didUnlink(member, along: relationship) }
    guard status == .saved else { return }
    list.noteRemoval(of: member.object, mayBeStored: member.status == .saved && member.session === session)
  }
}
