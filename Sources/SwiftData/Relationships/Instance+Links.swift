import RoostStore

/// The link word of a to-one that has no target.
let noLink: Int64 = 0
/// The link word of a to-one whose target only the store can tell.
let unknownLink: Int64 = -1

/// Reading a model's links, and turning them back into keys.
extension Instance {
  /// While a to-one's field holds no target: the target's key, ``noLink`` or ``unknownLink``. While it holds one, a
  /// save notes here the position that the model gets in the inverse.
  @inline(__always) subscript(linkWord slot: Int) -> Int64 {
    get {
      if slot < 2 { return slot == 0 ? state.pointee.firstLinkWord : state.pointee.secondLinkWord }
      guard let words = state.pointee.extras?.linkWords, slot - 2 < words.count else { return noLink }
      return words[slot - 2]
    }
    nonmutating set {
      if slot == 0 {
        state.pointee.firstLinkWord = newValue
      } else if slot == 1 {
        state.pointee.secondLinkWord = newValue
      } else if newValue != self[linkWord: slot] {
        while extras.linkWords.count <= slot - 2 { extras.linkWords.append(noLink) }
        extras.linkWords[slot - 2] = newValue
      }
    }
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

  /// Writes a to-one and tells no one.
  @inline(__always) func putTarget(_ target: Instance?, of relationship: RelationshipProperty) {
    self[linkWord: relationship.slot] = noLink
    relationship.setObject(target?.object, in: self)
  }

  func putLinkWord(_ word: Int64, of relationship: RelationshipProperty) {
    self[linkWord: relationship.slot] = word
    relationship.clear(in: self)
  }

  // MARK: - To-many

  @inline(__always) func existingMembers(of relationship: RelationshipProperty) -> Members? {
    guard let extras = state.pointee.extras, relationship.slot < extras.members.count else { return nil }
    return extras.members[relationship.slot]
  }

  /// The to-many's list, which may not be loaded. Without one, a to-many is empty if its field says so.
  func memberList(of relationship: RelationshipProperty) -> Members {
    if let members = existingMembers(of: relationship) { return members }
    let members: Members = Members(isLoaded: !isFault(relationship))
    while extras.members.count <= relationship.slot { extras.members.append(nil) }
    extras.members[relationship.slot] = members
    return members
  }

  func members(of relationship: RelationshipProperty) -> [AnyObject] {
    guard isFault(relationship), let session else { return existingMembers(of: relationship)?.items ?? [] }
    return session.loadMembers(of: relationship, in: self)
  }

  /// Replaces the to-many's list and tells no one. Without a list, a saved model's to-many loads when next read.
  func putMembers(_ members: Members?, of relationship: RelationshipProperty) {
    relationship.clear(in: self)
    guard members != nil || existingMembers(of: relationship) != nil else { return }
    _ = memberList(of: relationship)
    extras.members[relationship.slot] = members
  }

  // MARK: - Unloading

  /// Lets go of the targets of a relationship that has no unsaved change.
  func unload(_ relationship: RelationshipProperty) {
    if relationship.kind == .toMany {
      if existingMembers(of: relationship) != nil { putMembers(nil, of: relationship) }
    } else if relationship.object(in: self) != nil {
      putLinkWord(storedLinkWord(of: relationship), of: relationship)
    }
  }

  /// Takes some targets out of a relationship, without any upkeep of the other side and without making it a change.
  func dropLinks(of relationship: RelationshipProperty, where isUnwanted: (Instance) -> Bool) {
    if relationship.kind == .toOne {
      guard let object = relationship.object(in: self), isUnwanted(relationship.instance(object)) else { return }
      announce(relationship)
      return putTarget(nil, of: relationship)
    }
    guard let members = existingMembers(of: relationship) else { return }
    let unwanted: Set<ObjectIdentifier> = Set(
      members.items.filter { isUnwanted(relationship.instance($0)) }.map(ObjectIdentifier.init))
    guard !unwanted.isEmpty else { return }
    announce(relationship)
    relationship.clear(in: self)
    members.items.removeAll { unwanted.contains(ObjectIdentifier($0)) }
    members.added.subtract(unwanted)
    members.moved.subtract(unwanted)
  }
}
