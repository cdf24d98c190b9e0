import RoostStore

/// Keeps both sides of a link in agreement when one is loaded from a store that has moved on since the other was.
///
/// Say a player is loaded with team A, another context moves it to B, and then the teams' lists are read. Catching up
/// in a getter would change any model under the program's hands. So the player's side decides, until the next fetch or
/// save: it is put into A's list, and left out of B's. This finds such models from history, without a pass over all.
final class Lookahead {
  /// Where the context's own cursor stood. It is good for as long as that stays.
  let start: Head
  /// The side that is in memory.
  private let relationship: RelationshipProperty
  private let cursor: StoreCursor
  /// The keys of the loaded models in which it has changed.
  private var changed: Set<Key> = []
  /// The same, by the keys of the models that they lead to in memory.
  private var byTarget: [Key: Set<Key>] = [:]

  init(at relationship: RelationshipProperty, from start: Head) {
    self.relationship = relationship
    self.start = start
    cursor = StoreCursor(at: start)
  }

  /// Corrects the models that lead to `target` at `head` to those that do so in memory.
  func correct(_ stored: [AnyObject], leadingTo target: Instance, at head: Head, in session: Session) throws
    -> [AnyObject]
  {
    let binding: EntityBinding = try session.schema.requiredBinding(of: relationship.owner)
    let table: SessionTable = session.table(binding.table)
    try cursor.advance(to: head, in: session.stores[binding.storeIndex].reader, limit: 1024) { news in
      guard case .records(let records) = news else { return table.registered.forEach(note) }
      for group in records.flatMap(\.groups)
      where group.kind == .delete || group.properties.contains(binding.id(of: relationship)) {
        session.instances(in: group, of: binding.storeIndex).forEach(note)
      }
    }
    guard !changed.isEmpty else { return stored }
    /// Nil if it does not know, or has changed that link itself: upkeep then sees to the other side, perhaps just now.
    func opinion(of instance: Instance) -> Bool? {
      instance.isChanging(linkTo: target, along: relationship) ? nil : instance.leads(to: target, along: relationship)
    }
    let kept: [Instance] = stored.map { Instance(known: $0, stateOffset: table.stateOffset) }.filter {
      !changed.contains($0.key) || opinion(of: $0) != false
    }
    let departed: [Instance] = (byTarget[target.key] ?? []).subtracting(kept.map(\.key)).sorted()
      .compactMap(table.instance(for:)).filter { opinion(of: $0) == true }
    return (kept + departed).map(\.object)
  }

  private func note(_ instance: Instance) {
    guard instance.type.inherits(from: relationship.owner) else { return }
    changed.insert(instance.key)
    if relationship.kind == .toOne {
      byTarget[instance.storedLinkWord(of: relationship), default: []].insert(instance.key)
    } else {
      instance.forEachLoadedLink(relationship) { byTarget[$0.key, default: []].insert(instance.key) }
    }
  }
}
