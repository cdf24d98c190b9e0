/// Finds the stored property that each declared one continues.
extension SchemaComparison {
  typealias Match<Property> = (owner: String, property: Property)
  typealias Matches<Property> = [PropertyName: Match<Property>]
  /// A stored property of a related class, and the classes whose rows are to take their values from it.
  typealias Donor<Property> = (owner: String, property: Property, classes: [String])

  private enum Pass {
    case renamed, remembered, unchanged, moved, renamedBack
  }

  /// A rename goes first, so that its old name is free for a new property. A build that goes back to an earlier shape
  /// then takes what it had. Any other property is looked for in its own class, then in those above and below, and last under the name that a newer program has given it.
  ///
  /// - Parameter fits: Whether a stored property can serve as a declared one, which is asked where that is optional.
  func match<Property: CatalogProperty>(
    _ properties: KeyPath<Catalog.Entity, [Property]>, in stored: Catalog, fits: (Property, Property) -> Bool
  ) -> Matches<Property> {
    var matches: Matches<Property> = [:]
    var claimed: Set<Int> = []

    func candidate(for declared: Property, of entity: Catalog.Entity, among free: [Property], _ pass: Pass) -> Property?
    {
      func named(_ name: String?) -> Property? {
        free.first { $0.name == name && !$0.isRetired } ?? free.last { $0.name == name && fits($0, declared) }
      }
      switch pass {
      case .renamed:
        let namesakes: [Property] = free.filter { $0.name == declared.name }
        guard let old = named(declared.originalName), !namesakes.contains(where: { $0.originalName == old.name })
        else { return nil }
        // A property that is in use gives up its name only to one that would otherwise be lost.
        let isAbandoned: Bool = !old.isRetired && !entity[keyPath: properties].contains { $0.name == old.name }
        return isAbandoned || namesakes.allSatisfy(\.isRetired) ? old : nil
      case .remembered: return free.first { $0.id == remembered[PropertyName(entity.name, declared.name)] }
      case .unchanged: return named(declared.name)
      case .moved: return named(declared.name) ?? named(declared.originalName)
      case .renamedBack: return free.last { mayUndoRenames && $0.originalName == declared.name && fits($0, declared) }
      }
    }

    for pass: Pass in [.renamed, .remembered, .unchanged, .moved, .renamedBack] {
      var count: Int
      // One rename may free the name that another needs.
      repeat {
        count = matches.count
        for entity in target.catalog.entities {
          let owners: [Catalog.Entity] =
            ([.moved, .remembered].contains(pass) ? catalog.kin(of: entity.name) : [entity])
            .compactMap { stored.entity(named: $0.name) }
          for declared in entity[keyPath: properties] where matches[PropertyName(entity.name, declared.name)] == nil {
            for owner in owners {
              let free: [Property] = owner[keyPath: properties].filter { !claimed.contains($0.id) }
              guard let found = candidate(for: declared, of: entity, among: free, pass) else { continue }
              matches[PropertyName(entity.name, declared.name)] = (owner.name, found)
              claimed.insert(found.id)
              break
            }
          }
        }
      } while pass == .renamed && matches.count > count
    }
    return matches
  }

  /// The stored properties of the same name, above or below it, that a declared one takes the place of besides the one
  /// that it continues: where several subclasses' become one, or a superclass's becomes several.
  func donors<Property: CatalogProperty>(
    _ properties: KeyPath<Catalog.Entity, [Property]>, of declared: Property, _ name: PropertyName, in stored: Catalog,
    matches: Matches<Property>
  ) -> [Donor<Property>] {
    let kin: [Catalog.Entity] = catalog.kin(of: name.entity).filter { $0.name != name.entity }
    guard !kin.isEmpty else { return [] }
    var classes = Set<String>(catalog.family(of: name.entity).map(\.name))
    if let main = matches[name] { classes.subtract(stored.family(of: main.owner).map(\.name)) }
    return kin.compactMap { stored.entity(named: $0.name) }.compactMap { owner in
      let taken: [String] = stored.family(of: owner.name).map(\.name).filter(classes.contains)
      let candidates: [Property] = owner[keyPath: properties].filter { !$0.isRetired }
      guard !taken.isEmpty,
        let other = candidates.first(where: { $0.name == declared.name })
          ?? candidates.first(where: { $0.name == declared.originalName }),
        !matches.contains(where: { $1.property.id == other.id && $0.property != declared.name })
      else { return nil }
      return (owner.name, other, taken)
    }
  }
}

extension Catalog {
  /// The properties that take each other's names, and have not yet in `stored`. Such a change may leave the shape as it
  /// was, so that a build from before it would be taken for one from after it, and read the wrong values.
  package func swappedNames(in stored: Catalog) -> [String] {
    entities.flatMap { entity -> [String] in
      let renames: [(String, String)] =
        entity.attributes.compactMap { part in part.originalName.map { (part.name, $0) } }
        + entity.relationships.compactMap { part in part.originalName.map { (part.name, $0) } }
      guard renames.count > 1, let twin = stored.entity(named: entity.name) else { return [] }
      let originals = [String: String](renames) { $1 }
      return renames.filter { name, original in
        original != name && sequence(first: original) { originals[$0] }.prefix(renames.count).contains(name)
          && twin.properties.contains { $0.name == name && !$0.isRetired && $0.originalName != original }
          && twin.properties.contains { $0.name == original && !$0.isRetired }
      }.map { "\(entity.name).\($0.0)" }
    }
  }
}

extension CatalogProperty {
  /// The former name that the catalog keeps for a declared property.
  func originalName(continuing stored: Self?) -> String? {
    originalName ?? (stored?.name == name ? stored?.originalName : nil)
  }
}

struct PropertyName: Hashable, CustomStringConvertible {
  let entity: String
  let property: String

  init(_ entity: String, _ property: String) {
    self.entity = entity
    self.property = property
  }

  var description: String { property.isEmpty ? entity : "\(entity).\(property)" }
}
