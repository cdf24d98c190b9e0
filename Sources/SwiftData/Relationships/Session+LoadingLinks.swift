import RoostStore

/// Loading relationships. A load that fails is reported, reads as empty, and stays unloaded.
extension Session {
  /// What the store has for one relationship of one row.
  struct StoredMembers {
    var members: [AnyObject] = []
    /// Whether any of them had an instance already. It is known only once the context has gone.
    var isShared: Bool = false
    var head: Head?
  }

  /// A chain that is kept is later freed recursively.
  private static let longestKeptChain: UInt8 = 32

  func loadTarget(of relationship: RelationshipProperty, in owner: Instance) -> Instance? {
    guard !isLateAndEnding(owner), let destination = schema.binding(of: relationship.destination) else { return nil }
    let word: Int64 = owner[linkWord: relationship.slot]
    var target: Instance? = word > 0 ? table(destination.table).instance(for: word) : nil
    var isShared: Bool = target != nil
    if target == nil {
      do {
        let stored: StoredMembers =
          word > 0
          ? StoredMembers(members: try load([word], of: destination).map(\.object))
          : try currentMembers(of: relationship, in: owner)
        (target, isShared) = (stored.members.last.map(relationship.instance), stored.isShared)
      } catch {
        failures.report(error)
        return nil
      }
    }
    if target?.type.inherits(from: relationship.destination) == false { target = nil }
    if let target, isOrphaned, !keep([target.object], of: relationship, in: owner, isShared: isShared) { return target }
    owner.didLoad(target: target, of: relationship)
    if target != nil { closeCascades(reaching: destination.table) }
    return target
  }

  func loadMembers(of relationship: RelationshipProperty, in owner: Instance) -> [AnyObject] {
    guard !isLateAndEnding(owner) else { return owner.existingMembers(of: relationship)?.items ?? [] }
    do {
      let stored: StoredMembers = try currentMembers(of: relationship, in: owner)
      if isOrphaned, owner.existingMembers(of: relationship) == nil,
        !keep(stored.members, of: relationship, in: owner, isShared: stored.isShared)
      {
        return agreeing(stored.members, with: owner, in: relationship)
      }
      let members: [AnyObject] = fill(relationship, of: owner, with: stored.members)
      trimmer.didLoad(members.count, membersOf: Side(owner, relationship), in: self)
      if changes.hasDeletions, let first = stored.members.first {
        closeCascades(reaching: binding(of: relationship.instance(first)).table)
      }
      return members
    } catch {
      failures.report(error)
      return owner.existingMembers(of: relationship)?.items ?? []
    }
  }

  /// Gives a to-many its stored members, and returns them with this context's changes.
  @discardableResult
  func fill(_ relationship: RelationshipProperty, of owner: Instance, with stored: [AnyObject]) -> [AnyObject] {
    let members: [AnyObject] = agreeing(stored, with: owner, in: relationship)
    return owner.didLoad(members: check?.shuffling(members, of: relationship) ?? members, of: relationship)
  }

  // MARK: - Asking the store

  func storedMembers(of relationship: RelationshipProperty, in owner: Instance) throws -> StoredMembers {
    try storedMembers(of: relationship, inRow: owner.key, of: binding(of: owner))
  }

  func storedMembers(of relationship: RelationshipProperty, inRow key: Key, of owner: EntityBinding) throws
    -> StoredMembers
  {
    let destination: EntityBinding = try schema.requiredBinding(of: relationship.destination)
    let table: SessionTable = table(destination.table)
    let query = Query(
      .rows(omitting: []), from: destination.id, source: .members(relationship: owner.id(of: relationship)))
    var stored = StoredMembers()
    let head: Head = try read(query, [.integer(key)], in: destination.storeIndex) {
      if isOrphaned, try table.instance(for: table.key(of: $0)) != nil { stored.isShared = true }
      stored.members.append(try instance(from: $0, in: table).object)
    }
    stored.head = head
    return stored
  }

  /// The keys of the stored targets of some models, in order. Those that have none are left out.
  func storedLinks(of relationship: RelationshipProperty, in owners: [Instance]) throws -> [Key: [Key]] {
    guard let first = owners.first else { return [:] }
    let destination: EntityBinding = try schema.requiredBinding(of: relationship.destination)
    let query = Query(
      .keys, from: destination.id, source: .membersOfMany(relationship: binding(of: first).id(of: relationship)))
    var links: [Key: [Key]] = [:]
    try read(query, [Value(keys: owners.map(\.key))], in: destination.storeIndex) { row in
      links[row[row.count - 1].integer ?? 0, default: []].append(row[0].integer ?? 0)
    }
    return links
  }

  // MARK: - Agreeing with memory

  /// The stored members, as of the moment that the loaded instances show.
  func currentMembers(of relationship: RelationshipProperty, in owner: Instance) throws -> StoredMembers {
    let inverse: RelationshipProperty? = relationship.inverse.flatMap {
      schema.binding(of: $0.owner).flatMap { tables[$0.table] }?.instances.count ?? 0 > 0 ? $0 : nil
    }
    var stored: StoredMembers = try storedMembers(of: relationship, in: owner)
    let access: StoreAccess = stores[binding(of: owner).storeIndex]
    // A refresh is itself what brings both sides up to date.
    guard let inverse, let head = stored.head, head != access.cursor.head, queue.control != .adjustment else {
      return stored
    }
    stored.members = try access.lookahead(for: inverse).correct(stored.members, leadingTo: owner, at: head, in: self)
      .filter { relationship.instance($0).type.inherits(from: relationship.destination) }
    return stored
  }

  /// Leaves out members whose own to-one says that they belong elsewhere. Without a context nothing will ever bring
  /// that up to date, so then only an edit counts.
  private func agreeing(_ members: [AnyObject], with owner: Instance, in relationship: RelationshipProperty)
    -> [AnyObject]
  {
    guard let inverse = relationship.inverse, inverse.kind == .toOne else { return members }
    let isOrphaned: Bool = isOrphaned
    return members.filter { object in
      let member: Instance = relationship.instance(object)
      return member.leads(to: owner, along: inverse) != false || (isOrphaned && member.edit(of: inverse) == nil)
    }
  }

  /// Once the context has gone, a `deinit` that follows links may load its own row again. That instance's would do the
  /// same without end, so it loads nothing.
  private func isLateAndEnding(_ owner: Instance) -> Bool {
    isOrphaned && owner.state.pointee.chainLength > 0 && UnownedAddress.object(at: owner.address) == nil
  }

  /// With no context left to undo cycles, a link is kept only if it leads to new instances of another hierarchy.
  private func keep(_ targets: [AnyObject], of relationship: RelationshipProperty, in owner: Instance, isShared: Bool)
    -> Bool
  {
    let length: UInt8 = owner.state.pointee.chainLength + 1
    guard !isShared, relationship.destination.root !== relationship.owner.root, length <= Self.longestKeptChain else {
      return false
    }
    for target in targets { relationship.instance(target).state.pointee.chainLength = length }
    return true
  }
}
