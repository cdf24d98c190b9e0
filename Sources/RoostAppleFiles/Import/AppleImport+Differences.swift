import RoostStore

/// Tells which version of a schema a file is at. Apple's own hashes cannot be computed, so the models are compared.
extension AppleImport {
  package struct Differences {
    /// Sentences on the models and properties that only one side has, or that are of another type.
    package var inStructure: [String] = []
    /// How many options, constraints, indexes and struct members differ besides.
    package var inDetail: Int = 0
  }

  package var differences: Differences {
    var differences = Differences()
    differences.compare(model.entities.map(\.name), target.catalog.entities.map(\.name), prefix: "")
    for stored in model.entities {
      guard let declared = target.catalog.entity(named: stored.name) else { continue }
      let prefix: String = stored.name + "."
      if stored.parent != declared.parent { differences.inStructure.append("\(stored.name) has another superclass.") }
      differences.compare(
        stored.attributes.map(\.name) + stored.relationships.map(\.declaration.name),
        declared.attributes.map(\.name) + declared.relationships.map(\.name), prefix: prefix)
      for attribute in stored.attributes where declared.attributes.contains(where: { $0.name == attribute.name }) {
        guard let expectation = expectation(for: attribute, of: stored), expectation.admits(attribute) else {
          differences.inStructure.append("\(prefix)\(attribute.name) is declared differently.")
          continue
        }
        differences.count(
          attribute.isOptional == expectation.declared.isOptional,
          attribute.isExternal == expectation.declared.isExternal,
          expectation.columns(for: attribute) == expectation.declared.columns)
      }
      for old in stored.relationships.map(\.declaration) {
        guard let new = declared.relationships.first(where: { $0.name == old.name }) else { continue }
        if (old.destination, old.isToMany) != (new.destination, new.isToMany) {
          differences.inStructure.append("\(prefix)\(old.name) is declared differently.")
        }
        differences.count(
          old.inverse == new.inverse, old.isOptional == new.isOptional, old.deleteRule == new.deleteRule)
      }
      // Core Data sorts the parts of a unique constraint.
      func parts(_ index: Catalog.Index) -> Set<[String]> { Set(index.paths + (index.isUnique ? [[]] : [])) }
      differences.inDetail += Set(stored.indexes.map(parts)).symmetricDifference(declared.indexes.map(parts)).count
    }
    return differences
  }
}

extension AppleImport.Differences {
  fileprivate mutating func compare(_ stored: [String], _ declared: [String], prefix: String) {
    inStructure += stored.filter { !declared.contains($0) }.map { "\(prefix)\($0) is only in the store." }
    inStructure += declared.filter { !stored.contains($0) }.map { "\(prefix)\($0) is not in the store." }
  }

  fileprivate mutating func count(_ agreements: Bool...) {
    inDetail += agreements.count { !$0 }
  }
}
