import RoostStore

/// Reads the `NSManagedObjectModel` that Core Data archives in `Z_MODELCACHE`.
extension AppleModel {
  private static let cacheLimit: Int = 64 << 20

  /// Gives the entities their properties.
  mutating func describe(byCache cache: [UInt8]) throws {
    let bytes: [UInt8] = PropertyList.begins(cache) ? cache : try Inflater.inflate(cache, limit: Self.cacheLimit)
    guard let archive = try KeyedArchive(PropertyList(bytes, allowance: Self.cacheLimit)),
      let model = try archive.record(archive.root),
      let list = try archive.record(model.fields["NSEntities"])
    else { throw KeyedArchive.malformed }
    // Core Data's own kind of dictionary has `values`.
    var records: [String: KeyedArchive.Record] = [:]
    for number in try archive.elements(list.fields["values"] ?? model.fields["NSEntities"]) {
      guard let record = try archive.record(number) else { continue }
      records[try archive.field("NSEntityName", of: record, as: String.self) ?? ""] = record
    }
    try catchUpWithRenames(in: records, of: archive)
    for index in entities.indices {
      guard let record = records[entities[index].name] else { continue }
      try describe(entityAt: index, by: record, in: archive)
    }
    dropBrokenInverses()
  }

  /// A migration that renames an entity can leave its old name in `Z_PRIMARYKEY`.
  private mutating func catchUpWithRenames(in records: [String: KeyedArchive.Record], of archive: KeyedArchive) throws {
    let stale: [String] = entities.map(\.name).filter { records[$0] == nil }
    let unlisted: [String: KeyedArchive.Record] = records.filter { entity(named: $0.key) == nil }
    for (name, record) in unlisted.sorted(by: { $0.key < $1.key }) where !name.utf8.contains(0) {
      let former: String? = try archive.field("NSRenamingIdentifier", of: record, as: String.self)
      guard let old = stale.first(where: { $0 == former || (stale.count, unlisted.count) == (1, 1) }) else { continue }
      for index in entities.indices {
        if entities[index].name == old { entities[index].name = name }
        if entities[index].parent == old { entities[index].parent = name }
      }
    }
  }

  private mutating func describe(entityAt index: Int, by record: KeyedArchive.Record, in archive: KeyedArchive) throws {
    // A subclass lists its superclasses' properties again.
    let ancestors: [Entity] = lineage(of: entities[index].name).dropLast()
    let inherited = Set<String>(
      ancestors.flatMap { $0.attributes.map(\.name) + $0.relationships.map(\.declaration.name) })
    for (name, number) in try archive.entries(record.fields["NSProperties"]).sorted(by: { $0.key < $1.key }) {
      guard !inherited.contains(name), let property = try archive.record(number),
        try !archive.flag("NSIsTransient", of: property)
      else { continue }
      if property.fields["_NSDestinationEntityName"] != nil {
        entities[index].relationships.append(try relationship(name, by: property, in: archive))
      } else if property.fields["NSAttributeType"] != nil {
        entities[index].attributes.append(try Attribute(name, by: property, in: archive, depth: 0))
      }
    }
    entities[index].indexes = try Self.indexes(of: record, in: archive).filter { index in
      !ancestors.contains { $0.indexes.contains(index) }
    }
  }

  private func relationship(_ name: String, by record: KeyedArchive.Record, in archive: KeyedArchive) throws
    -> Relationship
  {
    let rules: [Int: Catalog.Relationship.DeleteRule] = [0: .noAction, 1: .nullify, 2: .cascade, 3: .deny]
    guard let destination = try archive.field("_NSDestinationEntityName", of: record, as: String.self),
      entity(named: destination) != nil,
      let rule = rules[try archive.field("NSDeleteRule", of: record, as: Int.self) ?? 0]
    else { throw StoreError.malformed("Its relationship \(name) has no destination or no delete rule.") }
    let maximum: Int = try archive.field("NSMaxCount", of: record, as: Int.self) ?? 0
    var declaration = Catalog.Relationship(
      name: name, destination: destination,
      inverse: try archive.field("_NSInverseRelationshipName", of: record, as: String.self), isToMany: maximum != 1,
      isOptional: try archive.flag("NSIsOptional", of: record))
    declaration.deleteRule = rule
    if declaration.isToMany {
      declaration.minimumCount = max(try archive.field("NSMinCount", of: record, as: Int.self) ?? 0, 0)
      declaration.maximumCount = max(maximum, 0)
    }
    return Relationship(declaration: declaration)
  }

  private static func indexes(of entity: KeyedArchive.Record, in archive: KeyedArchive) throws -> [Catalog.Index] {
    /// A part is a key path, or something with a property's name.
    func index(_ parts: Int?, isUnique: Bool) throws -> Catalog.Index {
      let names: [String] = try archive.elements(parts).compactMap { part in
        guard let record = try archive.record(part) else { return try archive.value(part).decode(String.self) }
        return try archive.field("NSPropertyName", of: record, as: String.self)
      }
      return Catalog.Index(paths: names.map { $0.split(separator: ".").map(String.init) }, isUnique: isUnique)
    }
    return try archive.elements(entity.fields["NSUniqueTuples"]).map { try index($0, isUnique: true) }
      + archive.elements(entity.fields["NSFetchIndexDescriptions"]).map {
        try index(archive.record($0)?.fields["NSIndexElements"], isUnique: false)
      }
  }
}

extension AppleModel.Attribute {
  /// By `NSAttributeType`.
  private static let scalars: [Int: ScalarType] = [
    100: .integer, 200: .integer, 300: .integer, 400: .decimal, 500: .real, 600: .real, 700: .text, 800: .bool,
    900: .date, 1000: .data, 1100: .uuid, 1200: .url,
  ]
  private static let transformable: Int = 1800
  private static let composite: Int = 2100
  private static let archivingTransformers: Set<String?> = [
    nil, "", "NSSecureUnarchiveFromData", "NSSecureUnarchiveFromDataTransformer", "NSKeyedUnarchiveFromData",
  ]
  /// Bits of `NSFlagsKey`.
  private static let externalFlag: Int = 4
  private static let preservedFlag: Int = 16

  fileprivate init(_ name: String, by record: KeyedArchive.Record, in archive: KeyedArchive, depth: Int) throws {
    guard depth < PropertyList.depthLimit / 2 else { throw KeyedArchive.malformed }
    let flags: Int = try archive.field("NSFlagsKey", of: record, as: Int.self) ?? 0
    self.init(
      name: name, kind: .structure, isOptional: try archive.flag("NSIsOptional", of: record),
      isExternal: flags & Self.externalFlag != 0, isPreserved: flags & Self.preservedFlag != 0)
    switch try archive.field("NSAttributeType", of: record, as: Int.self) ?? 0 {
    case Self.transformable:
      let transformer: String? = try archive.field("NSValueTransformerName", of: record, as: String.self)
      kind = Self.archivingTransformers.contains(transformer) ? .archive : .transformed
    case Self.composite:
      for number in try archive.elements(record.fields["NSCompositeElements"]) {
        guard let element = try archive.record(number),
          let name = try archive.field("NSPropertyName", of: element, as: String.self),
          !members.contains(where: { $0.name == name })
        else { throw KeyedArchive.malformed }
        members.append(try Self(name, by: element, in: archive, depth: depth + 1))
      }
      let notes: [String: Int] = try archive.entries(record.fields["NSUserInfo"])
      if notes["EnumType"] != nil { kind = notes["enum"] == nil && members.count == 1 ? .rawEnum : .cases }
    case let code:
      guard let type = Self.scalars[code] else {
        throw StoreError.malformed("Its attribute \(name) is of type \(code), which Roost does not know.")
      }
      kind = .scalar(type)
    }
  }
}

extension KeyedArchive {
  fileprivate func flag(_ key: String, of record: Record) throws -> Bool {
    try field(key, of: record, as: Bool.self) ?? false
  }
}
