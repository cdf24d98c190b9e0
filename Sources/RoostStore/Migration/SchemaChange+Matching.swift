/// Finds the stored property that each declared one continues.
extension SchemaChange {
  typealias Matches<Property> = [PropertyName: (owner: String, property: Property)]

  private enum Pass {
    case renamed, unchanged, moved, renamedBack
  }

  /// A rename goes first, so that its old name is free for a new property. Then a property is looked for in its own
  /// class, then in those above and below, and last under the name that a newer program has given it.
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
      case .unchanged: return named(declared.name)
      case .moved: return named(declared.name) ?? named(declared.originalName)
      case .renamedBack: return free.last { mayUndoRenames && $0.originalName == declared.name && fits($0, declared) }
      }
    }

    for pass: Pass in [.renamed, .unchanged, .moved, .renamedBack] {
      var count: Int
      // One rename may free the name that another needs.
      repeat {
        count = matches.count
        for entity in target.catalog.entities {
          let owners: [Catalog.Entity] = (pass == .moved ? kin(of: entity.name) : [entity])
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

  /// A property has one place in the tables, so it can move to or from only one class without losing values.
  func refuseSplitsAndMerges<Property: CatalogProperty>(
    _ properties: KeyPath<Catalog.Entity, [Property]>, in stored: Catalog, matches: Matches<Property>,
    hasValues: (Property, _ entity: String) throws -> Bool
  ) throws {
    guard mode != .customStage else { return }
    for entity in target.catalog.entities {
      let ancestors: [Catalog.Entity] = catalog.lineage(of: entity.name)
      for declared in entity[keyPath: properties] {
        let name = PropertyName(entity.name, declared.name)
        guard matches[name]?.owner != entity.name else { continue }
        for owner in kin(of: entity.name).compactMap({ stored.entity(named: $0.name) }) where owner.name != entity.name
        {
          let holder: String = ancestors.contains { $0.id == owner.id } ? entity.name : owner.name
          guard let other = owner[keyPath: properties].first(where: { $0.name == declared.name && !$0.isRetired }),
            other.id != matches[name]?.property.id, stored.entity(named: holder) != nil,
            !matches.contains(where: { $1.property.id == other.id && $0.property != declared.name }),
            try hasValues(other, holder)
          else { continue }
          refusals.append(
            "\(name) cannot take the values of \(owner.name).\(other.name), because a property can move to or from "
              + "only one class: give it a new name, and copy the values in a custom stage.")
        }
      }
    }
  }

  /// The entity, with the classes above and below it.
  func kin(of name: String) -> [Catalog.Entity] {
    catalog.lineage(of: name) + catalog.family(of: name).dropFirst()
  }
}

protocol CatalogProperty {
  var id: Int { get }
  var name: String { get }
  var originalName: String? { get }
  var isRetired: Bool { get }
}

extension CatalogProperty {
  /// The former name that the catalog keeps for a declared property.
  func originalName(continuing stored: Self?) -> String? {
    originalName ?? (stored?.name == name ? stored?.originalName : nil)
  }
}

extension Catalog.Attribute: CatalogProperty {}
extension Catalog.Relationship: CatalogProperty {}

struct PropertyName: Hashable, CustomStringConvertible {
  let entity: String
  let property: String

  init(_ entity: String, _ property: String) {
    self.entity = entity
    self.property = property
  }

  var description: String { "\(entity).\(property)" }
}
