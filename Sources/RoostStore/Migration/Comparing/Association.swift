/// A declared relationship and its inverse, which share their storage.
struct Association {
  /// One of the two, with the stored relationships whose links it is to have.
  struct End {
    let name: PropertyName
    let declared: Catalog.Relationship
    var stored: Catalog.Relationship?
    /// Those of subclasses that it takes the place of.
    var donors: [Catalog.Relationship] = []
    /// Whether it now applies to rows that it did not.
    var hasMoved: Bool = false
  }

  /// The end that holds a column.
  let first: End
  let second: End?

  var ends: [End] { [first] + (second.map { [$0] } ?? []) }
  var kind: Catalog.Link.Kind { first.declared.isToMany ? .joinTable : .ownerColumn }
  var isOrderedBack: Bool { second?.declared.isToMany == true }

  /// Pairs each end with its inverse.
  static func all(of ends: [End], in catalog: Catalog) -> [Association] {
    var free = [PropertyName: End](ends.map { ($0.name, $0) }) { first, _ in first }
    return ends.compactMap { end in
      guard free.removeValue(forKey: end.name) != nil else { return nil }
      let inverse: End? = end.declared.inverse.flatMap { inverse in
        catalog.kin(of: end.declared.destination).compactMap { free[PropertyName($0.name, inverse)] }.first { other in
          other.declared.inverse == end.name.property
            && catalog.kin(of: other.declared.destination).contains { $0.name == end.name.entity }
        }
      }
      guard let inverse else { return Association(first: end, second: nil) }
      free[inverse.name] = nil
      return leads(inverse, end, in: catalog)
        ? Association(first: inverse, second: end) : Association(first: end, second: inverse)
    }
  }

  /// Whether `end` and not `other` holds the column: a to-one does, and of two, the one that reaches further, that
  /// needs it for an index, or that has it.
  private static func leads(_ end: End, _ other: End, in catalog: Catalog) -> Bool {
    func claims(_ end: End, against other: End) -> [Bool] {
      let coversOther: Bool =
        catalog.lineage(of: other.declared.destination).contains { $0.name == end.name.entity }
        && catalog.lineage(of: other.name.entity).contains { $0.name == end.declared.destination }
      let isIndexed: Bool = catalog.family(of: end.name.entity).flatMap(\.indexes).contains {
        $0.paths.contains([end.name.property])
      }
      let isStored: Bool = end.stored.map { $0.link == $0.link.storage } ?? false
      return [!end.declared.isToMany, coversOther, isIndexed, isStored, !end.declared.isOptional]
    }
    let difference: (Bool, Bool)? = zip(claims(end, against: other), claims(other, against: end)).first { $0 != $1 }
    return difference?.0 ?? (end.name.description < other.name.description)
  }

  /// The first end's stored link, if it has all of the pairs and the form that they need.
  var reusableLink: Catalog.Link? {
    guard let stored = first.stored, stored.link.kind == kind, ends.allSatisfy(\.donors.isEmpty) else { return nil }
    guard let second else {
      // A relationship that is its own inverse keeps each pair both ways round.
      return first.declared.inverse == nil || stored.inverse == stored.name ? stored.link : nil
    }
    return second.stored.map { $0.link == stored.link.reversed } ?? true ? stored.link : nil
  }

  /// The places that have its pairs, seen from the first end.
  var sources: [Catalog.Link] {
    var sources: [(link: Catalog.Link, age: Int)] = []
    func age(_ stored: Catalog.Relationship) -> Int { stored.hasFallenBehind == true ? 2 : stored.isRetired ? 1 : 0 }
    for stored in [first.stored].compactMap({ $0 }) + first.donors {
      sources.append((stored.link, age(stored)))
      if second == nil, first.declared.inverse != nil { sources.append((stored.link.reversed, age(stored))) }
    }
    for stored in [second?.stored].compactMap({ $0 }) + (second?.donors ?? []) {
      sources.append((stored.link.reversed, age(stored)))
    }
    // A retired end with a place of its own has missed the changes that were made to the other since.
    let newest: Int? = sources.map(\.age).min()
    return sources.filter { $0.age == newest }.map(\.link)
  }
}

extension Catalog {
  /// The entity, with the classes above and below it.
  func kin(of name: String) -> [Entity] {
    lineage(of: name) + family(of: name).dropFirst()
  }
}
