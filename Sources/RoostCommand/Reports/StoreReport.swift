import RoostStore

/// What `inspect` prints and `diagram` draws.
struct StoreReport: Report {
  struct Model: Encodable {
    let name: String
    let superclass: String?
    let subclasses: [String]
    let table: String
    let isRetired: Bool
    /// Without those of its subclasses.
    var rows: Int = 0
    let attributes: [Attribute]
    let relationships: [Relationship]
    let indexes: [Index]
    /// The strings of its search index, if it has one.
    let searched: [String]?
  }

  struct Attribute: Encodable {
    let name: String
    let type: String
    let isOptional: Bool
    var isExternal: Bool = false
    var isPreservedOnDeletion: Bool = false
    var isRetired: Bool = false
    /// Those of a struct.
    var members: [Attribute]?
  }

  struct Relationship: Encodable {
    let name: String
    let destination: String
    let isToMany: Bool
    let isOptional: Bool
    let inverse: String?
    let deleteRule: String
    let minimumCount: Int?
    let maximumCount: Int?
    let isRetired: Bool
  }

  struct Index: Encodable {
    let properties: [String]
    let isUnique: Bool
  }

  struct Table: Encodable {
    let name: String
    let rows: Int
    let bytes: Int?
  }

  struct History: Encodable {
    let records: Int
    let head: SaveNumber
  }

  let store: String
  let database: String
  /// "Roost" or "Apple".
  let layout: String
  var format: Int?
  /// The build that wrote one of Apple's files.
  var coreDataVersion: Int?
  var identifier: String?
  let schemaVersion: String
  var bytes: Int = 0
  var history: History?
  var sync: SyncReport?
  var models: [Model]
  var tables: [Table] = []

  init(_ catalog: Catalog, at place: some StorePlace, layout: String) {
    store = place.name
    database = place.databaseName
    self.layout = layout
    schemaVersion = catalog.version
    models = catalog.entities.map { Model($0, in: catalog) }
  }
}

extension StorePlace {
  /// - Parameter counting: Whether to count rows and bytes, which reads all of the store.
  func describe(counting: Bool) throws -> StoreReport {
    if let report = try describeForeignStore() { return report }
    return try withSnapshot { snapshot in
      var report = StoreReport(snapshot.catalog, at: self, layout: "Roost")
      (report.format, report.identifier) = (snapshot.catalog.format, snapshot.metadata.identifier)
      guard counting else { return report }
      for (index, entity) in snapshot.catalog.entities.enumerated() {
        report.models[index].rows = try snapshot.rowCount(of: entity)
      }
      let sizes: (total: Int, tables: [String: Int]) = try sizes(
        of: snapshot.catalog.allTables.map(\.name) + [Names.metadata], on: snapshot.channel)
      report.bytes = sizes.total
      report.tables = try (snapshot.catalog.storedTables + [.history] + snapshot.catalog.syncTables).map {
        StoreReport.Table(name: $0.name, rows: try snapshot.rowCount(of: $0.name), bytes: sizes.tables[$0.name])
      }
      report.sync = try SyncReport(snapshot)
      report.history = StoreReport.History(
        records: try snapshot.rowCount(of: Names.history, where: StoredTable.isSave), head: try snapshot.head())
      return report
    }
  }
}

extension StoreReport.Model {
  fileprivate init(_ entity: Catalog.Entity, in catalog: Catalog) {
    self.init(
      name: entity.name, superclass: entity.parent,
      subclasses: catalog.entities.filter { $0.parent == entity.name }.map(\.name), table: entity.table,
      isRetired: entity.isRetired, attributes: entity.attributes.map(StoreReport.Attribute.init),
      relationships: entity.relationships.map(StoreReport.Relationship.init),
      indexes: entity.indexes.map {
        StoreReport.Index(properties: $0.paths.map { $0.joined(separator: ".") }, isUnique: $0.isUnique)
      }, searched: entity.searchPaths?.map { $0.joined(separator: ".") })
  }
}

extension StoreReport.Attribute {
  fileprivate init(_ attribute: Catalog.Attribute) {
    let whole: Catalog.Column? = attribute.columnIndex(at: []).map { attribute.columns[$0] }
    let members: [Self] = (attribute.columns + attribute.retiredColumns).filter { !$0.path.isEmpty }.map {
      Self(
        name: $0.path.joined(separator: "."), type: $0.type.rawValue, isOptional: $0.isOptional,
        isRetired: attribute.retiredColumns.contains($0))
    }
    self.init(
      name: attribute.name, type: whole?.type.rawValue ?? "struct", isOptional: attribute.isOptional,
      isExternal: attribute.isExternal, isPreservedOnDeletion: attribute.isPreserved, isRetired: attribute.isRetired,
      members: whole == nil ? members : nil)
  }
}

extension StoreReport.Relationship {
  fileprivate init(_ relationship: Catalog.Relationship) {
    self.init(
      name: relationship.name, destination: relationship.destination, isToMany: relationship.isToMany,
      isOptional: relationship.isOptional, inverse: relationship.inverse, deleteRule: relationship.deleteRule.rawValue,
      minimumCount: relationship.hasCountBounds && relationship.minimumCount > 0 ? relationship.minimumCount : nil,
      maximumCount: relationship.hasCountBounds && relationship.maximumCount > 0 ? relationship.maximumCount : nil,
      isRetired: relationship.isRetired)
  }
}
