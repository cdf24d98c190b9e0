import RoostStore

/// Merges newcomers into the rows whose unique keys they have, as unsaved changes that the save then writes.
struct UpsertMerger {
  typealias Row = (binding: EntityBinding, key: Key)

  let session: Session
  let table: SessionTable

  func merge(_ clashes: [(row: Row?, newcomers: [Instance])]) throws {
    var losers: [Instance] = []
    var heirs: [Key: Instance] = [:]
    for (row, newcomers) in clashes {
      let live: Instance? = row.flatMap { table.instance(for: $0.key) }
      guard let survivor = live ?? newcomers.last else { continue }
      if let row, live == nil { heirs[row.key] = survivor }
      for loser in newcomers where loser != survivor {
        loser.extras.afterlife = Afterlife(successor: survivor)
        losers.append(loser)
      }
    }
    // The rows are taken over first, so that no merge loads one of them as a second instance.
    try inherit(heirs)
    for (_, newcomers) in clashes {
      guard let last = newcomers.last else { continue }
      combine(newcomers, into: last.state.pointee.extras?.afterlife?.successor ?? last)
    }
    guard !losers.isEmpty else { return }
    redirectOneWayLinks(to: Set(losers))
    for loser in losers { forward(loser) }
    table.pending.removeAll { $0.status == .alias }
    table.indexes = []
  }

  // MARK: - Becoming a row

  /// Makes each newcomer the instance of a stored row, with all that it holds as edits.
  private func inherit(_ heirs: [Key: Instance]) throws {
    guard !heirs.isEmpty else { return }
    var displaced: [(heir: Instance, relationship: RelationshipProperty)] = []
    let (filter, argument): (Term, Value) = Term.key(isOneOf: Array(heirs.keys))
    try session.read(
      Query(.rows(omitting: []), from: table.root.id, where: filter), [argument], in: table.root.storeIndex
    ) { row in
      let key: Key = try table.key(of: row)
      guard let heir = heirs[key] else { return }
      let binding: EntityBinding = session.binding(of: heir)
      var edits: [Edit] = []
      for attribute in heir.type.attributes {
        var values: [Value] = []
        try attribute.encodeChecked(heir, into: &values)
        let cell: Int? = binding.loadSteps.first { $0.property == attribute.index }?.cell
        let isStored: Bool =
          cell.map { cell in
            values.indices.allSatisfy { row[cell + $0].value(as: attribute.columns[$0].type) == values[$0] }
          } ?? false
        if !isStored { edits.append(Edit(property: attribute.index, original: nil)) }
      }
      session.journal?.noteArrival(of: heir)
      for relationship in heir.type.relationships where takeOver(relationship, of: heir) {
        edits.append(Edit(property: relationship.index, original: nil))
        if relationship.kind == .toOne { displaced.append((heir, relationship)) }
      }
      heir.extras.edits = edits
      heir.state.pointee.key = key
      heir.become(.saved, in: session)
      table.instances.insert(heir.object, for: key)
    }
    for (heir, relationship) in displaced { try settle(relationship, of: heir) }
    for heir in heirs.values { try keepStoredPlaces(of: heir) }
  }

  /// Returns whether the newcomer has links of its own here. If not, it gets the row's.
  private func takeOver(_ relationship: RelationshipProperty, of heir: Instance) -> Bool {
    if relationship.kind == .toOne, relationship.object(in: heir) != nil { return true }
    heir.announce(relationship)
    guard let members = heir.existingMembers(of: relationship), relationship.kind == .toMany, !members.items.isEmpty
    else {
      if relationship.kind == .toOne {
        heir.putLinkWord(unknownLink, of: relationship)
      } else {
        heir.putMembers(nil, of: relationship)
      }
      return false
    }
    members.added = Set(members.items.map(ObjectIdentifier.init))
    (members.isLoaded, members.isOvertaken) = (false, true)
    relationship.clear(in: heir)
    return true
  }

  /// The row's former target has to hear that it is losing it, unless it is the new target too.
  private func settle(_ relationship: RelationshipProperty, of heir: Instance) throws {
    guard let inverse = relationship.inverse,
      let former = try session.storedMembers(of: relationship, in: heir).members.first.map(relationship.instance),
      former.type.inherits(from: inverse.owner)
    else { return }
    guard former == heir.target(of: relationship) else { return former.forget(heir, in: inverse) }
    heir.extras.edits.removeAll { $0.property == relationship.index }
    if inverse.kind == .toMany { keepStoredPlace(of: heir, in: inverse, of: former) }
  }

  /// A pair that both the newcomer and the row have stays where it is stored.
  private func keepStoredPlaces(of heir: Instance) throws {
    for relationship in heir.type.relationships {
      guard let inverse = relationship.inverse, relationship.kind == .toMany, inverse.kind == .toMany else { continue }
      heir.forEachLoadedLink(relationship) { member in
        guard member.status == .saved, let members = member.existingMembers(of: inverse) else { return }
        members.isOvertaken = true
      }
    }
  }

  private func keepStoredPlace(of member: Instance, in relationship: RelationshipProperty, of owner: Instance) {
    guard let members = owner.existingMembers(of: relationship), members.added.contains(member.id) else { return }
    owner.announce(relationship)
    relationship.clear(in: owner)
    members.unload()
    members.added.remove(member.id)
    if let index = members.index(of: member.object) { members.items.remove(at: index) }
    members.isOvertaken = true
  }

  // MARK: - Forwarding

  /// The survivor takes the last newcomer's attributes, the last to-ones that are set, and all members.
  private func combine(_ newcomers: [Instance], into survivor: Instance) {
    guard let last = newcomers.last, newcomers != [survivor] else { return }
    if last != survivor {
      for property in survivor.type.properties where !property.isRelationship {
        property.copy(from: last, to: survivor)
      }
    }
    for relationship in survivor.type.relationships {
      // The survivor may have taken over a row, whose own links are not a newcomer's.
      let offers: [[Instance]] = newcomers.map { newcomer in
        var targets: [Instance] = []
        if newcomer.status == .inserted || newcomer.isEdited(relationship) || relationship.kind == .toOne {
          newcomer.forEachLoadedLink(relationship) { targets.append($0) }
        }
        return targets
      }
      guard zip(newcomers, offers).contains(where: { $0 != survivor && !$1.isEmpty }) else { continue }
      if relationship.kind == .toOne {
        if let target = offers.last(where: { !$0.isEmpty })?.first {
          survivor.setTarget(heir(of: target), of: relationship)
        }
      } else {
        let own: Set<Instance> = Set(last == survivor ? offers[offers.count - 1] : [])
        survivor.setLinks(
          survivor.links(relationship).filter { !own.contains($0) } + offers.joined().map(heir(of:)), of: relationship)
      }
      for loser in newcomers where loser != survivor { loser.setLinks([], of: relationship) }
    }
  }

  private func heir(of instance: Instance) -> Instance {
    instance.state.pointee.extras?.afterlife?.successor ?? instance
  }

  /// Links that have no inverse cannot be found from their target, but they are all unsaved.
  private func redirectOneWayLinks(to losers: Set<Instance>) {
    for owner in session.pending {
      for relationship in owner.type.relationships where relationship.destination.root === table.root.type {
        var leadsToLoser: Bool = false
        owner.forEachLoadedLink(relationship) { leadsToLoser = leadsToLoser || losers.contains($0) }
        if leadsToLoser { owner.setLinks(owner.links(relationship).map(heir(of:)), of: relationship) }
      }
    }
  }

  /// With empty fields, every read takes the slow path, which leads to the successor.
  private func forward(_ loser: Instance) {
    session.journal?.noteArrival(of: loser)
    for property in loser.type.properties {
      loser.announce(property)
      if let relationship = property as? RelationshipProperty { loser.setLinks([], of: relationship) }
      property.clear(in: loser)
    }
    loser.state.pointee.isPending = false
    loser.become(.alias, in: nil)
  }
}
