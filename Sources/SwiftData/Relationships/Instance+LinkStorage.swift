import RoostStore

/// One side of a relationship as it was, for a checkpoint.
enum LinkSnapshot {
  case target(Instance?)
  case members(Members?)
}

/// A to-many's list while a trim has taken its members out.
struct ShelvedMembers {
  fileprivate let members: Members
  let keys: [Key]
}

/// Writing one side of a link, where that is no change of the program's: loading, unloading, saving and rolling back.
///
/// All that is written to a relationship's field, link word or list goes through this folder. Nothing here keeps the
/// other side up; changes go through `LinkUpkeep.swift`, which does.
extension Instance {
  // MARK: - Loading

  /// - Parameter word: The stored target's key, ``noLink`` or ``unknownLink``.
  @inline(__always) func didLoad(word: Int64, slot: Int) {
    setLinkWord(word, slot: slot)
  }

  @inline(__always) func didLoad(target: Instance?, of relationship: RelationshipProperty) {
    putTarget(target, of: relationship)
  }

  /// Returns the stored members with this context's changes.
  @discardableResult func didLoad(members stored: [AnyObject], of relationship: RelationshipProperty) -> [AnyObject] {
    let list: Members = memberList(of: relationship)
    list.load(stored)
    return list.items
  }

  /// Once in a context, an optional to-many reads as empty and not as nil.
  @inline(__always) func replaceNilByEmpty(in relationship: RelationshipProperty) {
    guard relationship.kind == .toMany, relationship.isOptional, !relationship.isCached(in: self) else { return }
    announce(relationship)
    relationship.clear(in: self)
  }

  // MARK: - Unloading

  /// Makes a relationship load again when it is next read. A to-many keeps its changes; a to-one must have none.
  func forgetStoredLinks(of relationship: RelationshipProperty) {
    announce(relationship)
    guard relationship.kind == .toMany else { return putLinkWord(unknownLink, of: relationship) }
    guard isEdited(relationship), let members = existingMembers(of: relationship) else {
      return putMembers(nil, of: relationship)
    }
    relationship.clear(in: self)
    members.noteRemoteChange()
  }

  /// Lets go of the targets that can be loaded again, unless they are an edited list's and that is in use.
  @inline(__always) func unloadSavedLinks(of relationship: RelationshipProperty) {
    guard relationship.kind == .toMany else {
      guard relationship.object(in: self) != nil, !isEdited(relationship) else { return }
      return putLinkWord(storedLinkWord(of: relationship), of: relationship)
    }
    guard let members = existingMembers(of: relationship) else { return }
    guard isEdited(relationship) else { return putMembers(nil, of: relationship) }
    guard !members.isInUse else { return }
    relationship.clear(in: self)
    members.unload()
  }

  /// Unloads an unchanged list that is in use, in such a way that it can be put back.
  @inline(__always) func shelveMembersInUse(of relationship: RelationshipProperty) -> ShelvedMembers? {
    guard relationship.kind == .toMany, let members = existingMembers(of: relationship), members.isInUse,
      !isEdited(relationship)
    else { return nil }
    let keys: [Key] = members.items.map { relationship.instance($0).key }
    putMembers(nil, of: relationship)
    members.load([])
    return ShelvedMembers(members: members, keys: keys)
  }

  func putBack(_ list: ShelvedMembers, as objects: [AnyObject], in relationship: RelationshipProperty) {
    guard objects.count == list.keys.count else { return }
    list.members.load(objects)
    putMembers(list.members, of: relationship)
  }

  // MARK: - Saving and deleting

  func markMembersSaved() {
    for relationship in type.relationships where relationship.kind == .toMany {
      guard let members = existingMembers(of: relationship) else { continue }
      if members.isLoaded, !members.isChangedElsewhere {
        if members.lengthWithRepeats != nil { announce(relationship) }
        dropRepeats(from: members, of: relationship)
        members.acceptItems()
      } else {
        if members.isLoaded { announce(relationship) }
        putMembers(nil, of: relationship)
      }
    }
  }

  /// Takes some targets out of every relationship, as if they had never been there.
  func removeLinks(to isUnwanted: (Instance) -> Bool) {
    for relationship in type.relationships { dropLinks(of: relationship, where: isUnwanted) }
  }

  /// Called when the store has unlinked the rows that this context has deleted.
  func didLoseTargets(of relationship: RelationshipProperty) {
    guard isFault(relationship) else { return dropLinks(of: relationship, where: \.isGone) }
    announce(relationship)
    if relationship.kind == .toOne { putLinkWord(noLink, of: relationship) }
  }

  /// For a model that has lost its row. A required to-one stays, so that it still has something to give.
  func clearLinks(telling announcer: Announcer) {
    for relationship in type.relationships where relationship.kind == .toMany || relationship.isOptional {
      announcer.announce(relationship, of: self)
      if relationship.kind == .toMany { putMembers(nil, of: relationship) } else { putTarget(nil, of: relationship) }
    }
  }

  /// Clears what is left of a deleted model's links, which is one-sided, and returns the to-ones.
  func takeRemainingTargets() -> [(relationship: RelationshipProperty, target: Instance)] {
    type.relationships.compactMap { relationship in
      let target: Instance? = relationship.object(in: self).map(relationship.instance)
      if relationship.kind == .toMany { putMembers(nil, of: relationship) } else { putTarget(nil, of: relationship) }
      return target.map { (relationship, $0) }
    }
  }

  // MARK: - Going back

  func revertLinks(of relationship: RelationshipProperty, by edit: Edit) {
    relationship.kind == .toOne ? putLinkWord(edit.originalLink, of: relationship) : putMembers(nil, of: relationship)
  }

  func snapshot(of relationship: RelationshipProperty) -> LinkSnapshot {
    relationship.kind == .toOne
      ? .target(relationship.object(in: self).map(relationship.instance))
      : .members(existingMembers(of: relationship)?.copy())
  }

  func restore(_ snapshot: LinkSnapshot, of relationship: RelationshipProperty) {
    announce(relationship)
    switch snapshot {
    case .target(let target):
      putTarget(target, of: relationship)
    case .members(let members):
      // The stored members may have changed meanwhile, so only the changes are put back.
      if status == .saved { members?.unload() }
      putMembers(members, of: relationship)
    }
  }

  /// For a model that is losing its row, and with it all that is not in memory.
  func keepLoadedMembersOnly() {
    for relationship in type.relationships {
      if relationship.kind == .toMany {
        existingMembers(of: relationship)?.acceptItems()
      } else if relationship.object(in: self) == nil {
        setLinkWord(noLink, slot: relationship.slot)
      }
    }
  }

  /// For a model in no context. It tells no one.
  func putLinks(_ targets: [AnyObject], of relationship: RelationshipProperty) {
    guard relationship.kind == .toMany else {
      return putTarget(targets.first.map(relationship.instance), of: relationship)
    }
    let list: Members = memberList(of: relationship)
    relationship.clear(in: self)
    list.acceptItems()
    list.load(targets)
  }

  // MARK: - For this folder alone

  @inline(__always) func putTarget(_ target: Instance?, of relationship: RelationshipProperty) {
    setLinkWord(noLink, slot: relationship.slot)
    relationship.setObject(target?.object, in: self)
  }

  /// The to-many's list, which may not be loaded. Without one, a to-many is empty if its field says so.
  func memberList(of relationship: RelationshipProperty) -> Members {
    if let members = existingMembers(of: relationship) { return members }
    let members = Members(
      isLoaded: !isFault(relationship),
      startedAsNil: relationship.isOptional && status == .unmanaged && !relationship.isCached(in: self))
    let extras: Extras = extras
    if extras.members.isEmpty { extras.members = Array(repeating: nil, count: relationship.slot + 1) }
    while extras.members.count <= relationship.slot { extras.members.append(nil) }
    extras.members[relationship.slot] = members
    return members
  }

  /// Lets go of an array that has a member twice, and whose indices are thus not the list's.
  @inline(__always) func dropRepeats(from list: Members, of relationship: RelationshipProperty) {
    guard list.lengthWithRepeats != nil else { return }
    relationship.clear(in: self)
    list.noteShown(length: list.items.count)
  }

  func dropLinks(of relationship: RelationshipProperty, where isUnwanted: (Instance) -> Bool) {
    if relationship.kind == .toOne {
      guard let object = relationship.object(in: self), isUnwanted(relationship.instance(object)) else { return }
      announce(relationship)
      return putTarget(nil, of: relationship)
    }
    guard let members = existingMembers(of: relationship) else { return }
    let unwanted = Set(members.items.filter { isUnwanted(relationship.instance($0)) }.map(ObjectIdentifier.init))
    guard !unwanted.isEmpty else { return }
    announce(relationship)
    relationship.clear(in: self)
    members.drop(unwanted)
  }

  private func putLinkWord(_ word: Int64, of relationship: RelationshipProperty) {
    setLinkWord(word, slot: relationship.slot)
    relationship.clear(in: self)
  }

  /// Without a list, a saved model's to-many loads when next read.
  private func putMembers(_ members: Members?, of relationship: RelationshipProperty) {
    relationship.clear(in: self)
    guard members != nil || existingMembers(of: relationship) != nil else { return }
    _ = memberList(of: relationship)
    extras.members[relationship.slot] = members
  }

  @inline(__always) private func setLinkWord(_ word: Int64, slot: Int) {
    if slot == 0 {
      state.pointee.firstLinkWord = word
    } else if slot == 1 {
      state.pointee.secondLinkWord = word
    } else if word != self[linkWord: slot] {
      while extras.linkWords.count <= slot - 2 { extras.linkWords.append(noLink) }
      extras.linkWords[slot - 2] = word
    }
  }
}
