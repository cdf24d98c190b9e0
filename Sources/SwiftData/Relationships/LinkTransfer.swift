/// Moves the links from and to newcomers over to the models that they are merged into.
///
/// All such links are unsaved, so both their ends are pending. They are taken out at one go and then made again, which
/// keeps the work linear however long a to-many is. Between the two halves no link touches a newcomer, so that it can
/// take over a row or become an alias.
///
/// Say a new post has the tags `[new "a", stored "b"]`, and "a" is stored already. The link to the newcomer is taken
/// out, and made again with the stored "a", which puts it last. The order noted beforehand then moves it to the front.
struct LinkTransfer {
  private struct Link {
    let owner: Instance
    let relationship: RelationshipProperty
    let target: Instance
  }

  /// What a to-many held, and what the newcomers that merge into its owner held.
  private struct Order {
    var own: [Instance] = []
    var offered: [Instance] = []
  }

  private let survivors: [Instance: Instance]
  private var links: [Link] = []
  private var orders: [Side: Order] = [:]

  /// - Parameter survivors: What each newcomer is merged into, which may be itself.
  init(survivors: [Instance: Instance]) {
    self.survivors = survivors
  }

  private func isNewcomer(_ instance: Instance) -> Bool { instance.status == .inserted && survivors[instance] != nil }

  /// Leaves the newcomers without any link.
  mutating func takeLinks(from pending: [Instance]) {
    let hosts = Set<Instance>(survivors.values.filter { $0.status == .saved })
    for owner in hosts.filter({ !$0.isPending }) + pending.filter({ !isNewcomer($0) }) {
      for relationship in owner.type.relationships {
        let count: Int = links.count
        owner.forEachLoadedLink(relationship) { if isNewcomer($0) { note(owner, relationship, $0) } }
        if let members = owner.existingMembers(ifToMany: relationship), links.count > count || hosts.contains(owner) {
          orders[Side(owner, relationship)] = Order(own: members.items.map(relationship.instance))
        }
        if links.count > count { owner.dropLinks(of: relationship, where: isNewcomer) }
      }
    }
    // These come last and in the order of insertion, so that the last newcomer's to-ones win.
    for owner in pending where isNewcomer(owner) {
      for relationship in owner.type.relationships {
        owner.forEachLoadedLink(relationship) { note(owner, relationship, $0) }
        if let members = owner.existingMembers(ifToMany: relationship) {
          orders[Side(survivors[owner] ?? owner, relationship), default: Order()].offered +=
            members.items.map(relationship.instance)
        }
        owner.dropLinks(of: relationship) { _ in true }
      }
    }
  }

  private mutating func note(_ owner: Instance, _ relationship: RelationshipProperty, _ target: Instance) {
    links.append(
      Link(owner: survivors[owner] ?? owner, relationship: relationship, target: survivors[target] ?? target))
  }

  func relink() {
    var memberships = Memberships()
    for link in links where !link.owner.isGone && !link.target.isGone {
      let inverse: RelationshipProperty? = link.owner.inverse(of: link.relationship, in: link.target)
      if link.relationship.kind == .toOne {
        link.owner.setTarget(link.target, of: link.relationship)
      } else if inverse?.kind != .toOne, memberships.add(link.target, to: Side(link.owner, link.relationship)),
        inverse.map({ memberships.add(link.owner, to: Side(link.target, $0)) }) != false
      {
        // If neither side is loaded the store may have the pair already, and then keeps its place.
        link.owner.link(link.target, in: link.relationship)
      }
    }
    for (side, order) in orders where !side.owner.isGone { restore(order, in: side) }
  }

  /// A member that was there keeps its place, and any other takes that of the first newcomer that it stands for.
  private func restore(_ order: Order, in side: Side) {
    guard let members = side.owner.existingMembers(of: side.relationship) else { return }
    let count: Int = side.owner.status == .saved && !members.isReordered ? members.added.count : members.items.count
    guard count > 1 else { return }
    var ranks: [ObjectIdentifier: Int] = [:]
    for (rank, member) in (order.own + order.offered).enumerated().reversed() {
      ranks[(survivors[member] ?? member).id] = rank
    }
    for (rank, member) in order.own.enumerated() where survivors[member] == nil { ranks[member.id] = rank }
    let ranked: [(rank: Int, member: AnyObject)] = members.items.suffix(count).map {
      (ranks[ObjectIdentifier($0)] ?? .max, $0)
    }
    side.relationship.clear(in: side.owner)
    members.replace(members.items.indices.suffix(count), with: ranked.sorted { $0.rank < $1.rank }.map(\.member))
  }
}

extension Instance {
  fileprivate func existingMembers(ifToMany relationship: RelationshipProperty) -> Members? {
    relationship.kind == .toMany ? existingMembers(of: relationship) : nil
  }
}
