extension SchemaComparison {
  func changeRelationships(from stored: Catalog) {
    let associations: [Association] = Association.all(of: declaredEnds(in: stored), in: catalog)
    var kept: Set<Catalog.Link> = []
    let reused: [Catalog.Link?] = associations.map {
      $0.reusableLink.flatMap { kept.insert($0.storage).inserted ? $0 : nil }
    }
    let before = Layout(catalog)
    var continued: Set<Int> = []
    for (association, link) in zip(associations, reused) {
      for end in association.ends {
        if let old = end.stored, keepsNumber(old, as: end, of: association, reusesLink: link != nil, in: before) {
          continued.insert(old.id)
        }
      }
    }
    let copied = Set<Int>(associations.flatMap(\.ends).flatMap { $0.donors + [$0.stored].compactMap { $0 } }.map(\.id))
    let moved = Set<Catalog.Link>(zip(associations, reused).filter { $1 == nil }.flatMap(\.0.sources).map(\.storage))
    retireRelationships(except: continued, copied: copied, keeping: kept, moved: moved)

    // Each place that goes gives up its name first.
    var places: [Catalog.Link: Catalog.Link] = [:]
    let remaining = Set<Catalog.Link>(
      removal.applied(to: catalog).entities.flatMap(\.relationships).map(\.link.storage))
    for link in before.catalog.storedLinks.map(\.link)
    where !kept.contains(link) && (moved.contains(link) || !remaining.contains(link)) {
      places[link] = editor.setAside(link)
      replace(link, by: places[link] ?? link)
    }
    func current(_ link: Catalog.Link) -> Catalog.Link {
      places[link.storage].map { link == link.storage ? $0 : $0.reversed } ?? link
    }
    var links: [Catalog.Link?] = zip(associations, reused).map { association, link in
      link.map { old in
        let new: Catalog.Link = adapted(old, to: association)
        places[old.storage] = new.storage
        replace(old, by: new)
        return new
      }
    }
    for (index, association) in associations.enumerated() {
      let sources: [Catalog.Link] = (reused[index].map { [$0] } ?? association.sources).map(current)
      requireSingleLinks(of: association, among: sources, isInPlace: reused[index] != nil)
      guard links[index] == nil else { continue }
      let link: Catalog.Link = addLink(for: association)
      if !sources.isEmpty { editor.copy(sources.pairs(in: editor.dialect), into: link) }
      links[index] = link
    }
    for (association, link) in zip(associations, links.compactMap { $0 }) {
      add(association.first, link: link, continuing: continued, in: stored)
      if let second = association.second { add(second, link: link.reversed, continuing: continued, in: stored) }
    }
    let used = Set<Catalog.Link>(catalog.entities.flatMap(\.relationships).map(\.link.storage))
    for link in before.catalog.storedLinks.map({ current($0.link) }) where !used.contains(link) { editor.drop(link) }
  }

  /// Whether the stored relationship's members can all be of `destination`'s hierarchy.
  private func reaches(_ stored: Catalog.Relationship, _ destination: String) -> Bool {
    catalog.lineage(of: stored.destination).contains { $0.name == destination }
  }

  private func declaredEnds(in stored: Catalog) -> [Association.End] {
    let matches: Matches<Catalog.Relationship> = match(\.relationships, in: stored) { reaches($0, $1.destination) }
    return target.catalog.entities.flatMap { entity in
      entity.relationships.map { declared in
        let name = PropertyName(entity.name, declared.name)
        var end = Association.End(name: name, declared: declared, stored: matches[name]?.property)
        var holders: [String] = [matches[name]?.owner].compactMap { $0 }
        if let old = end.stored, !reaches(old, declared.destination) {
          removal.parts.insert(old.id)
          requireNoLinks(
            in: old, of: catalog.rows(of: name.entity), name,
            else:
              "leads to \(old.destination) in the store and to \(declared.destination) now: give it a new name, or relink it in a custom stage."
          )
          end.stored = nil
        }
        for donor in donors(\.relationships, of: declared, name, in: stored, matches: matches) {
          guard !matches.values.contains(where: { $0.property.id == donor.property.id }),
            reaches(donor.property, declared.destination)
          else {
            requireNoLinks(
              in: donor.property, of: catalog.rows(of: donor.classes, in: table(of: name.entity)), name,
              else:
                "cannot take the links of \(donor.owner).\(donor.property.name): give it a new name, and copy them in a custom stage."
            )
            continue
          }
          end.donors.append(donor.property)
          holders.append(donor.owner)
        }
        end.hasMoved = !classes(newTo: entity.name, besides: holders, in: stored).isEmpty
        return end
      }
    }
  }

  /// Links that cannot be carried over are left to a custom stage's code, and refuse any other migration.
  private func requireNoLinks(in old: Catalog.Relationship, of rows: RowSet, _ name: PropertyName, else problem: String)
  {
    guard mode != .customStage else { return result.losses.append(.part(old.id)) }
    let linked: RowSet = rows.narrowed(to: "\(Names.key.quoted) IN (\(old.link.owners(in: editor.dialect)))")
    for check in requireNone(of: linked, name, else: problem) { editor.add(.check(check)) }
  }

  /// A program can go on with a relationship whose number stays, so it does only if it is read and written as before.
  private func keepsNumber(
    _ old: Catalog.Relationship, as end: Association.End, of association: Association, reusesLink: Bool,
    in before: Layout
  ) -> Bool {
    guard old.isToMany == end.declared.isToMany else { return false }
    let isInOwnersRow: Bool = association.kind == .ownerColumn && end.name == association.first.name
    return reusesLink || (before.opposites(of: old).allSatisfy(\.isRetired) && old.link.isInOwnersRow == isInOwnersRow)
  }

  /// Takes the continued relationships out of the catalog, and retires the rest.
  private func retireRelationships(
    except continued: Set<Int>, copied: Set<Int>, keeping kept: Set<Catalog.Link>, moved: Set<Catalog.Link>
  ) {
    for (index, entity) in catalog.entities.enumerated() {
      catalog.entities[index].relationships = entity.relationships.filter { !continued.contains($0.id) }.map {
        relationship in
        var retired: Catalog.Relationship = relationship
        retired.isRetired = true
        let place: Catalog.Link = relationship.link.storage
        let leadsToDropped: Bool =
          catalog.entity(named: relationship.destination).map { removal.parts.contains($0.id) } ?? true
        if copied.contains(relationship.id) {
          removal.parts.insert(relationship.id)
        } else if isDropped(relationship, of: entity) || leadsToDropped {
          removal.parts.insert(relationship.id)
          if !kept.contains(place), !moved.contains(place) { result.losses.append(.part(relationship.id)) }
        } else if moved.contains(place), !kept.contains(place) {
          retired.hasFallenBehind = true
        }
        return retired
      }
    }
  }

  private func requireSingleLinks(of association: Association, among sources: [Catalog.Link], isInPlace: Bool) {
    for (end, column) in zip(association.ends, ["owner", "member"]) where !end.declared.isToMany && !sources.isEmpty {
      // A column holds one key, and a to-one that the newest build had has been kept to one.
      guard !isInPlace || (column == "member" && end.stored.map { $0.isToMany || $0.isRetired } != false) else {
        continue
      }
      let query: String = """
        SELECT \(column.quoted) FROM (\(sources.pairs(in: editor.dialect))) p GROUP BY \(column.quoted) HAVING count(*) > 1
        """
      let problem: String =
        "is a to-one, and some rows are linked to several models: unlink all but one in a custom stage's willMigrate."
      editor.add(.check(RowCheck(subject: end.name, query: query, problem: problem)))
    }
  }

  private func addLink(for association: Association) -> Catalog.Link {
    let name: PropertyName = association.first.name
    return editor.addLink(
      like: Catalog.Link(for: name, kind: association.kind, isOrderedBack: association.isOrderedBack),
      owners: table(of: name.entity), members: table(of: association.first.declared.destination))
  }

  /// Keeps the names in the tables in step with a renamed relationship, and gives a new inverse its order.
  private func adapted(_ old: Catalog.Link, to association: Association) -> Catalog.Link {
    let name: PropertyName = association.first.name
    let model = Catalog.Link(for: name, kind: association.kind, isOrderedBack: true)
    var link: Catalog.Link = old
    if association.first.stored?.name != name.property, old == old.storage { link = editor.rename(old, like: model) }
    if association.isOrderedBack, link.inversePosition == nil {
      link.inversePosition = editor.addColumn(like: model.inversePosition ?? "", type: .integer, to: link.table)
    }
    return link
  }

  private func add(_ end: Association.End, link: Catalog.Link, continuing continued: Set<Int>, in stored: Catalog) {
    var relationship: Catalog.Relationship = end.declared
    relationship.id = end.stored.flatMap { continued.contains($0.id) ? $0.id : nil } ?? newID()
    relationship.originalName = end.declared.originalName(continuing: end.stored)
    relationship.link = link
    let former: [Int] = (end.donors + [end.stored].compactMap { $0 }).map(\.id).filter { $0 != relationship.id }
    if !former.isEmpty { result.predecessors[relationship.id] = former }
    requireRelinking(of: end, in: link)
    catalog.entities[index(ofEntity: end.name.entity)].relationships.append(relationship)
    // The rows of a dropped subclass may have been its targets.
    let wasMet: Bool =
      end.stored.map { $0.isRequiredToOne && !$0.isRetired } == true && !end.hasMoved
      && end.donors.allSatisfy(\.isRequiredToOne) && !stored.entities.contains { removal.parts.contains($0.id) }
    guard relationship.isRequiredToOne, !wasMet else { return }
    let unlinked: String =
      "NOT EXISTS (SELECT 1 FROM (\(link.owners(in: editor.dialect))) p WHERE p.\"owner\" = \(Names.key.quoted))"
    finalChecks += requireNone(
      of: catalog.rows(of: end.name.entity).narrowed(to: unlinked), end.name,
      else: "is not optional, and some rows have no target: make it optional, or link them in a custom stage.")
  }

  /// A custom stage that gives a relationship another destination, and then links nothing, has overlooked it.
  private func requireRelinking(of end: Association.End, in link: Catalog.Link) {
    guard mode == .customStage, end.stored == nil,
      let old = catalog.entities[index(ofEntity: end.name.entity)].relationships.first(where: {
        $0.name == end.name.property && removal.parts.contains($0.id) && !reaches($0, end.declared.destination)
      })
    else { return }
    formerChecks.append(
      RowCheck(
        subject: end.name,
        query:
          "SELECT \"owner\" FROM (\(old.link.owners(in: editor.dialect))) p WHERE NOT EXISTS (\(link.owners(in: editor.dialect)))",
        problem:
          "led to \(old.destination), and the stage has not linked it anew: link it in didMigrate, or unlink it in willMigrate."
      ))
  }
}

extension Catalog.Link {
  /// The names that a new link would like to have.
  fileprivate init(for name: PropertyName, kind: Kind, isOrderedBack: Bool) {
    if kind == .joinTable {
      self.init(
        kind: kind, table: "\(name.entity)_\(name.property)", owner: Names.ownerKey, member: Names.memberKey,
        position: Names.memberPosition, inversePosition: isOrderedBack ? Names.ownerPosition : nil)
    } else {
      self.init(
        kind: kind, table: "", owner: Names.key, member: name.property + "_key",
        inversePosition: isOrderedBack ? name.property + "_position" : nil)
    }
  }
}
