import RoostStore

/// Finds the links that lead to a model along relationships that have no inverse to tell.
struct IncomingLinks {
  /// The unsaved ones, and some that have been cut since. Nil until the first question.
  private var unsaved: [Instance: Set<Side>]?

  mutating func note(_ target: Instance, at side: Side) {
    guard unsaved != nil, Self.isOneWay(side.relationship, to: target) else { return }
    unsaved?[target, default: []].insert(side)
  }

  mutating func noteLinks(of owner: Instance) {
    guard unsaved != nil else { return }
    for relationship in owner.type.relationships {
      owner.forEachLoadedLink(relationship) { note($0, at: Side(owner, relationship)) }
    }
  }

  /// It may give some that no longer lead there.
  mutating func sides(leadingTo target: Instance, in session: Session) throws -> [Side] {
    if unsaved == nil {
      unsaved = [:]
      for owner in session.changes.models { noteLinks(of: owner) }
    }
    var sides: [Side] = Array(unsaved?[target] ?? [])
    guard target.status == .saved else { return sides }
    for binding in session.schema.entities {
      for case let relationship as RelationshipProperty in binding.type.ownProperties
      where target.type.inherits(from: relationship.destination) && Self.isOneWay(relationship, to: target) {
        let table: SessionTable = session.table(binding.table)
        try session.read(Self.owners(along: relationship, of: binding), [.integer(target.key)], in: binding.storeIndex)
        {
          sides.append(Side(try session.instance(from: $0, in: table), relationship))
        }
      }
    }
    return sides
  }

  private static func isOneWay(_ relationship: RelationshipProperty, to target: Instance) -> Bool {
    guard let inverse = relationship.inverse, target.type.inherits(from: inverse.owner) else { return true }
    // A to-one may belong to more classes than its inverse holds.
    return !relationship.owner.inherits(from: inverse.destination)
  }

  /// A query for the rows that lead to the key in its argument.
  private static func owners(along relationship: RelationshipProperty, of binding: EntityBinding) -> Query {
    let id: Int = binding.id(of: relationship)
    let isTarget: Term = .compare(.equal, .key(RowPath(variable: 1)), .argument(0, .integer))
    return Query(
      .rows(omitting: []), from: binding.id,
      where: relationship.kind == .toOne
        ? .compare(.equal, .key(RowPath.root.following(id)), .argument(0, .integer))
        : .exists(.members(of: .root, relationship: id), variable: 1, where: isTarget))
  }
}
