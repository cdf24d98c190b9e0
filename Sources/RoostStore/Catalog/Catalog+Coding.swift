import Foundation

extension Catalog {
  var json: String {
    get throws { try CodedValue(encoding: self).json }
  }

  /// Reads a stored catalog, and refuses one whose parts do not fit together.
  init(json: String) throws {
    var json: String = json
    guard let catalog = try? json.withUTF8({ try CodedValue(json: $0) }).decode(Catalog.self), catalog.isCoherent else {
      throw StoreError(.damaged, "The store's description of itself is damaged.", remedy: "Restore it from a backup.")
    }
    self = catalog
  }

  private var isCoherent: Bool {
    let names = Set<String>(entities.map(\.name))
    var seen: Set<String> = []
    var ids: Set<Int> = []
    return entities.allSatisfy { entity in
      entity.parent.map(seen.contains) ?? true && seen.insert(entity.name).inserted
        && ([entity.id] + entity.attributes.map(\.id) + entity.relationships.map(\.id)).allSatisfy {
          (1..<max(nextID, 1)).contains($0) && ids.insert($0).inserted
        }
        && entity.attributes.allSatisfy { !$0.columns.isEmpty }
        && entity.relationships.allSatisfy { names.contains($0.destination) }
    }
  }
}
