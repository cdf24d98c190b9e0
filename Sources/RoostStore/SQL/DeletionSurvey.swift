/// What deleting some rows would take along, and which of those a rule would not let go.
package struct DeletionSurvey {
  /// The rows themselves, and all that they cascade to.
  package let doomed: [RowID]
  /// Those that a survivor denies or requires, and each from which a cascade leads to one of them.
  package private(set) var blocked: Set<RowID> = []

  init(of rows: [RowID], keeping kept: [RowID], by deletion: Deletion) throws {
    var deletion: Deletion = deletion
    let layout: Layout = deletion.layout
    try deletion.followCascades(from: rows)
    // No cascade reaches a retired class, whose rows an older build may still delete.
    doomed = deletion.doomedRows + rows.filter { layout.entity($0.entity).definition.isRetired }

    var found: [RowID] = kept.filter(deletion.isDoomed)
    for (entity, rows) in Dictionary(grouping: doomed, by: \.entity) {
      let denying: [(link: Catalog.Link, far: Layout.Entity)] = deletion.relationships(of: entity)
        .filter { $0.deleteRule == .deny }.map { ($0.link, layout.destination(of: $0)) }
      let requiring: [(link: Catalog.Link, far: Layout.Entity)] = deletion.relationships(leadingTo: entity)
        .filter { $0.isRequiredToOne && !$0.isRetired }.map { ($0.link.reversed, layout.owner(ofProperty: $0.id)) }
      for (link, far) in denying + requiring {
        let survivors: [RowID] = try deletion.survivors(along: link, far, from: rows.map(\.key))
        guard !survivors.isEmpty else { continue }
        found += try deletion.ends(of: link.reversed, layout.entity(entity), from: Array(Set(survivors.map(\.key))))
      }
    }

    while !found.isEmpty {
      let new: [RowID] = found.filter { deletion.isDoomed($0) && blocked.insert($0).inserted }
      found = try Dictionary(grouping: new, by: \.entity).flatMap { entity, rows in
        try deletion.relationships(leadingTo: entity).filter { $0.deleteRule == .cascade && !$0.isRetired }.flatMap {
          try deletion.ends(of: $0.link.reversed, layout.owner(ofProperty: $0.id), from: rows.map(\.key))
        }
      }
    }
  }
}
