extension Catalog {
  package struct Relationship: Codable, Equatable, Sendable {
    package enum DeleteRule: String, Codable, Sendable {
      case noAction, nullify, cascade, deny
    }

    package var id: Int = 0
    package var name: String
    package var originalName: String?
    package var destination: String
    package var inverse: String?
    package var isToMany: Bool
    package var isOptional: Bool
    package var deleteRule: DeleteRule = .nullify
    /// Zero means no bound.
    package var minimumCount: Int = 0
    package var maximumCount: Int = 0
    package var isRetired: Bool = false
    /// Set on a retired one whose inverse has since kept the links in another place.
    package var hasFallenBehind: Bool?
    package var link: Link = Link(kind: .joinTable, table: "", owner: "", member: "")

    package init(name: String, destination: String, inverse: String? = nil, isToMany: Bool, isOptional: Bool) {
      self.name = name
      self.destination = destination
      self.inverse = inverse
      self.isToMany = isToMany
      self.isOptional = isOptional
    }

    package var isRequiredToOne: Bool { !isToMany && !isOptional }
    package var hasCountBounds: Bool { isToMany && (minimumCount > 0 || maximumCount > 0) }
  }

  /// Where a relationship's pairs of owner and member are kept. Inverses name the same place, from opposite ends.
  package struct Link: Codable, Hashable, Sendable {
    package enum Kind: String, Codable, Sendable {
      /// A column in the owner's table holds the member's key.
      case ownerColumn
      /// A column in the member's table holds the owner's key.
      case memberColumn
      case joinTable
    }

    /// The gap between neighbours in a to-many, which leaves room to move members between them.
    package static let positionStep: Int64 = 1024

    package var kind: Kind
    package var table: String
    /// The column with the owner's key.
    package var owner: String
    /// The column with the member's key.
    package var member: String
    /// The column that orders an owner's members.
    package var position: String?
    /// The column that orders the inverse.
    package var inversePosition: String?

    /// Whether the owner's row has its target's key, which is then read and written along with its attributes.
    package var isInOwnersRow: Bool { kind == .ownerColumn }

    /// The same pairs, seen from the other end.
    package var reversed: Link {
      let kind: Kind = kind == .joinTable ? .joinTable : kind == .ownerColumn ? .memberColumn : .ownerColumn
      return Link(
        kind: kind, table: table, owner: member, member: owner, position: inversePosition, inversePosition: position)
    }

    /// One spelling for both ends, to tell whether two relationships share their storage.
    package var storage: Link {
      kind == .memberColumn || (kind == .joinTable && owner != Names.ownerKey) ? reversed : self
    }
  }
}
