/// One model's end of a relationship.
struct Side: Hashable {
  let owner: Instance
  let relationship: RelationshipProperty

  init(_ owner: Instance, _ relationship: RelationshipProperty) {
    self.owner = owner
    self.relationship = relationship
  }

  static func == (left: Side, right: Side) -> Bool {
    left.owner == right.owner && left.relationship === right.relationship
  }

  func hash(into hasher: inout Hasher) {
    hasher.combine(owner)
    hasher.combine(relationship.index)
  }
}

/// Tells without a search who is in a to-many, while many members are being added.
struct Memberships {
  private var members: [Side: Set<ObjectIdentifier>] = [:]

  /// Counts `member` in, and returns whether it is new to what memory holds of the to-many.
  mutating func add(_ member: Instance, to side: Side) -> Bool {
    members[
      side, default: Set(side.owner.existingMembers(of: side.relationship)?.items.map(ObjectIdentifier.init) ?? [])
    ]
    .insert(member.id).inserted
  }
}
