/// One place where pairs of keys are kept, with the relationships that read it from either end.
package struct StoredLink {
  package struct End {
    package let entity: Catalog.Entity
    package let relationship: Catalog.Relationship

    package var label: String { "\(entity.name).\(relationship.name)" }
    package var isRetired: Bool { entity.isRetired || relationship.isRetired }
  }

  /// Seen from the end that holds the column, or that is the join table's owner.
  package let link: Catalog.Link
  package let ownerTable: String
  package let memberTable: String
  /// The relationships that lead from `link`'s owner to its member.
  package var forward: [End] = []
  package var backward: [End] = []

  /// The name of a relationship that uses it, for messages.
  package var label: String {
    let ends: [End] = forward + backward
    return (ends.first { !$0.isRetired } ?? ends[0]).label
  }

  /// The columns that it has to itself.
  var columns: [StoredTable.Column] {
    (link.kind == .joinTable ? [StoredTable.Column(link.owner, .integer, target: ownerTable)] : [])
      + [StoredTable.Column(link.member, .integer, target: memberTable)]
      + [link.position, link.inversePosition].compactMap { $0 }.map { StoredTable.Column($0, .integer) }
  }
}

extension Catalog {
  package var storedLinks: [StoredLink] {
    var links: [StoredLink] = []
    var places: [Link: Int] = [:]
    for entity in entities {
      for relationship in entity.relationships {
        let storage: Link = relationship.link.storage
        let isForward: Bool = storage == relationship.link
        let far: String = self.entity(named: relationship.destination)?.table ?? ""
        let place: Int = places[storage] ?? links.count
        if place == links.count {
          places[storage] = place
          links.append(
            StoredLink(
              link: storage, ownerTable: isForward ? entity.table : far, memberTable: isForward ? far : entity.table))
        }
        let end = StoredLink.End(entity: entity, relationship: relationship)
        if isForward { links[place].forward.append(end) } else { links[place].backward.append(end) }
      }
    }
    return links
  }
}
