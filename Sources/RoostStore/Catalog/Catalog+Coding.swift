import Foundation

extension Catalog {
  var json: String {
    get throws { try CodedValue(encoding: self).json }
  }

  /// Reads a stored catalog, and refuses one whose parts do not fit together.
  init(json: String, at location: String) throws {
    var json: String = json
    let coded: CodedValue? = try? json.withUTF8 { try CodedValue(json: $0) }
    // First, since a feature may have brought parts that this version cannot decode.
    try Self.require(
      (try? coded?[path: ["ledger", "featuresToRead"]]?.decode([String].self)) ?? [], to: "read", location)
    guard let catalog = try? coded?.decode(Catalog.self), catalog.isCoherent else {
      throw StoreError(.damaged, "The store's description of itself is damaged.", remedy: "Restore it from a backup.")
    }
    self = catalog
  }

  package func requireFeaturesToWrite(at location: String) throws {
    try Self.require(ledger?.featuresToWrite ?? [], to: "write to", location)
  }

  private static func require(_ features: [String], to action: String, _ location: String) throws {
    let unknown: [String] = features.filter { !Ledger.knownFeatures.contains($0) }
    guard !unknown.isEmpty else { return }
    throw StoreError.needsNewerRoost(
      "To \(action) \(location), a program needs features that this one lacks: \(unknown.joined(separator: ", ")).")
  }

  private var isCoherent: Bool {
    let names = Set<String>(entities.map(\.name))
    var seen: Set<String> = []
    var ids: Set<Int> = []
    return ledger?.shapes.isEmpty != true
      && entities.allSatisfy { entity in
        entity.parent.map(seen.contains) ?? true && seen.insert(entity.name).inserted
          && ([entity.id] + entity.attributes.map(\.id) + entity.relationships.map(\.id)).allSatisfy {
            (1..<max(nextID, 1)).contains($0) && ids.insert($0).inserted
          }
          && entity.attributes.allSatisfy { !$0.columns.isEmpty }
          && (entity.keyShifts ?? []).allSatisfy((1..<Limits.keys).contains)
          && entity.relationships.allSatisfy { names.contains($0.destination) }
      }
  }
}
