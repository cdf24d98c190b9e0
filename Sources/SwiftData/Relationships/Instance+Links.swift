import RoostStore

/// The link word of a to-one that has no target.
let noLink: Int64 = 0
/// The link word of a to-one whose target only the store can tell.
let unknownLink: Int64 = -1

/// Reading a model's links.
extension Instance {
  /// While a to-one's field holds no target: the target's key, ``noLink`` or ``unknownLink``.
  @inline(__always) subscript(linkWord slot: Int) -> Int64 {
    if slot < 2 { return slot == 0 ? state.pointee.firstLinkWord : state.pointee.secondLinkWord }
    guard let words = state.pointee.extras?.linkWords, slot - 2 < words.count else { return noLink }
    return words[slot - 2]
  }

  /// The property of `other` that mirrors this model's link to it. A model of another context is left alone.
  @inline(__always) func inverse(of relationship: RelationshipProperty, in other: Instance) -> RelationshipProperty? {
    guard let inverse = relationship.inverse, other.session === session, other != self || inverse !== relationship,
      other.type.inherits(from: inverse.owner), type.inherits(from: inverse.destination)
    else { return nil }
    return inverse
  }

  /// Whether a relationship leads to `other`, or nil if only the store can tell.
  func leads(to other: Instance, along relationship: RelationshipProperty) -> Bool? {
    guard relationship.kind == .toOne else {
      return isFault(relationship) ? nil : existingMembers(of: relationship)?.index(of: other.object) != nil
    }
    if let target = relationship.object(in: self) { return target === other.object }
    let word: Int64 = self[linkWord: relationship.slot]
    return word == unknownLink ? nil : other.status == .saved && word == other.key
  }

  /// The targets of either kind of relationship, loaded if need be.
  func links(_ relationship: RelationshipProperty) -> [Instance] {
    relationship.kind == .toOne
      ? target(of: relationship).map { [$0] } ?? [] : members(of: relationship).map(relationship.instance)
  }

  /// The targets that are in memory.
  @inline(__always) func forEachLoadedLink(_ relationship: RelationshipProperty, _ body: (Instance) throws -> Void)
    rethrows
  {
    if relationship.kind == .toOne {
      if let object = relationship.object(in: self) { try body(relationship.instance(object)) }
    } else if let members = existingMembers(of: relationship) {
      for object in members.items { try body(relationship.instance(object)) }
    }
  }

  /// Whether the store has to be asked for some of the targets.
  func isFault(_ relationship: RelationshipProperty) -> Bool {
    guard status == .saved else { return false }
    if relationship.kind == .toOne {
      return relationship.object(in: self) == nil && self[linkWord: relationship.slot] != noLink
    }
    return existingMembers(of: relationship).map { !$0.isLoaded } ?? !relationship.isCached(in: self)
  }

  // MARK: - To-one

  func target(of relationship: RelationshipProperty) -> Instance? {
    if let object = relationship.object(in: self) { return relationship.instance(object) }
    guard status == .saved, self[linkWord: relationship.slot] != noLink else { return nil }
    return session?.loadTarget(of: relationship, in: self)
  }

  /// The link word that would stand for the to-one's current target. An unsaved target has none.
  func storedLinkWord(of relationship: RelationshipProperty) -> Int64 {
    guard let object = relationship.object(in: self) else { return self[linkWord: relationship.slot] }
    let target: Instance = relationship.instance(object)
    return target.status == .saved && target.session === session ? target.key : noLink
  }

  // MARK: - To-many

  @inline(__always) func existingMembers(of relationship: RelationshipProperty) -> Members? {
    guard let extras = state.pointee.extras, relationship.slot < extras.members.count else { return nil }
    return extras.members[relationship.slot]
  }

  /// Whether a saved model has an unsaved change that bears on its link to another.
  func isChanging(linkTo other: Instance, along relationship: RelationshipProperty) -> Bool {
    guard relationship.kind == .toMany else { return isEdited(relationship) }
    return isAdding(other, to: relationship) || existingMembers(of: relationship)?.removed[other.id] != nil
  }

  /// Whether the next save is to put a model into one of this one's to-manys.
  func isAdding(_ member: Instance, to relationship: RelationshipProperty) -> Bool {
    status == .inserted || existingMembers(of: relationship)?.added.contains(member.id) == true
  }

  func members(of relationship: RelationshipProperty) -> [AnyObject] {
    guard isFault(relationship), let session else { return existingMembers(of: relationship)?.items ?? [] }
    return session.loadMembers(of: relationship, in: self)
  }
}
