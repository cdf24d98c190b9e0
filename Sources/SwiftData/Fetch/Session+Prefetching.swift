import RoostStore

/// Loading one relationship of many models in one statement.
extension Session {
  func prefetch(_ paths: [[RelationshipProperty]], for models: [Instance]) throws {
    for path in paths {
      var owners: [Instance] = models
      for (step, relationship) in path.enumerated() {
        if step > 0 { owners = Array(Set(owners.flatMap { $0.links(path[step - 1]) })) }
        // A predicate may cast, and so follow a relationship that only a subclass has.
        owners.removeAll { $0.session !== self || !$0.type.inherits(from: relationship.owner) }
        try prefetch(relationship, for: owners.filter { $0.isFault(relationship) })
      }
    }
  }

  private func prefetch(_ relationship: RelationshipProperty, for owners: [Instance]) throws {
    guard let first = owners.first else { return }
    let destination: EntityBinding = try schema.requiredBinding(of: relationship.destination)
    let table: SessionTable = table(destination.table)
    if relationship.kind == .toOne, owners.allSatisfy({ $0[linkWord: relationship.slot] > 0 }) {
      let keys = Set<Key>(owners.map { $0[linkWord: relationship.slot] })
      _ = try load(keys.filter { table.instances[$0] == nil }, of: destination)
      return
    }
    let query = Query(
      .rows(omitting: []), from: destination.id,
      source: .membersOfMany(relationship: binding(of: first).id(of: relationship)))
    var members: [Key: [AnyObject]] = Dictionary(minimumCapacity: owners.count)
    try read(query, [Value(keys: owners.map(\.key))], in: destination.storeIndex) { row in
      members[row[row.count - 1].integer ?? 0, default: []].append(try instance(from: row, in: table).object)
    }
    for owner in owners {
      if relationship.kind == .toMany {
        fill(relationship, of: owner, with: members[owner.key] ?? [])
      } else {
        owner.didLoad(target: members[owner.key]?.first.map(relationship.instance), of: relationship)
      }
    }
  }
}
