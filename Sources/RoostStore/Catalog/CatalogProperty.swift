/// What attributes and relationships have in common.
package protocol CatalogProperty {
  var id: Int { get }
  var name: String { get }
  var originalName: String? { get }
  var isRetired: Bool { get }
}

extension Catalog.Entity {
  package var properties: [any CatalogProperty] { attributes + relationships }
}

extension Catalog.Attribute: CatalogProperty {}
extension Catalog.Relationship: CatalogProperty {}
