import RoostStore

/// Finds the columns of a model's properties, and makes sure that no column with a value is left over.
///
/// Core Data names a column after its property or struct member alone. If that name is taken it adds a number, going
/// through the entities by number, their properties by name, and a struct's members in order.
struct ColumnMatcher {
  private let file: AppleFile
  /// Whether the model is only a guess, so that what the tables lack is dropped and what they add is taken in.
  private let isGuess: Bool
  private var model: AppleModel
  /// By table and column, the entity that has it.
  private var claims: [String: [String: String]] = [:]

  static func match(_ model: AppleModel, to file: AppleFile, isGuess: Bool) throws -> AppleModel {
    var matcher = ColumnMatcher(file: file, isGuess: isGuess, model: model)
    let order: [Int] = model.entities.indices.sorted { model.entities[$0].number < model.entities[$1].number }
    for index in order { try matcher.matchColumns(ofEntityAt: index) }
    matcher.model.dropBrokenInverses()
    for index in order { try matcher.matchToManys(ofEntityAt: index) }
    matcher.model.dropBrokenInverses()
    try matcher.accountForTheRest()
    return matcher.model
  }

  private mutating func matchColumns(ofEntityAt index: Int) throws {
    let entity: AppleModel.Entity = model.entities[index]
    var attributes: [AppleModel.Attribute] = []
    var relationships: [AppleModel.Relationship] = entity.relationships.filter(\.declaration.isToMany)
    for name in (entity.attributes.map(\.name) + entity.relationships.map(\.declaration.name)).sorted() {
      if let attribute = entity.attributes.first(where: { $0.name == name }) {
        if let matched = try match(attribute, of: entity) { attributes.append(matched) }
      } else if var link = entity.relationships.first(where: { $0.declaration.name == name }),
        !link.declaration.isToMany, let column = try claim("Z" + name, "INTEGER", in: entity.table, for: entity)
      {
        link.pairs = pairs(in: entity.table, from: column)
        relationships.append(link)
      }
    }
    model.entities[index].attributes = attributes
    model.entities[index].relationships = relationships.sorted { $0.declaration.name < $1.declaration.name }
  }

  private mutating func match(_ attribute: AppleModel.Attribute, of entity: AppleModel.Entity) throws
    -> AppleModel.Attribute?
  {
    var matched: AppleModel.Attribute = attribute
    if attribute.isComposite {
      matched.members = try attribute.members.compactMap { try match($0, of: entity) }
      return isGuess && matched.members.isEmpty ? nil : matched
    }
    let type: String = AppleFile.Column.declaredType(of: attribute.plainType)
    guard let column = try claim("Z" + attribute.name, type, in: entity.table, for: entity) else { return nil }
    matched.column = column
    return matched
  }

  private mutating func matchToManys(ofEntityAt index: Int) throws {
    let entity: AppleModel.Entity = model.entities[index]
    let matched: [AppleModel.Relationship] = try entity.relationships.map { relationship in
      guard relationship.declaration.isToMany else { return relationship }
      return AppleModel.Relationship(
        declaration: relationship.declaration, pairs: try pairs(ofToMany: relationship, of: entity))
    }
    model.entities[index].relationships = matched.filter { $0.pairs != nil }
  }

  private mutating func pairs(ofToMany relationship: AppleModel.Relationship, of entity: AppleModel.Entity) throws
    -> AppleModel.Pairs?
  {
    let name: String = relationship.declaration.name
    guard let destination = model.entity(named: relationship.declaration.destination) else { return nil }
    guard let (owner, inverse) = model.inverse(of: relationship) else {
      let hidden: String? = try claim("Z\(entity.number)\(name)", "INTEGER", in: destination.table, for: entity)
      return hidden.map { pairs(in: destination.table, from: $0).reversed }
    }
    if let known = inverse.pairs { return known.reversed }
    // A join table is named after either end, and each column after the entity whose keys it holds.
    let back: String = inverse.declaration.name
    let backNumber: Int64 = model.entity(named: inverse.declaration.destination)?.number ?? entity.number
    let isReflexive: Bool = owner.name == entity.name && back == name
    let stems: [String] = ["Z_\(entity.number)\(name)", "Z_\(owner.number)\(back)"]
    for table in stems.flatMap({ Self.numbered(like: $0, among: file.tables.keys) }) {
      let columns: [String] = file.tables[table]?.map(\.name) ?? []
      guard let member = Self.numbered(like: "Z_\(destination.number)\(name)", among: columns).first,
        let owner = Self.numbered(like: isReflexive ? "REFLEXIVE" : "Z_\(backNumber)\(back)", among: columns)
          .first(where: { $0 != member })
      else { continue }
      claims[table] = [owner: entity.name, member: entity.name]
      return AppleModel.Pairs(
        table: table, owner: owner, member: member, position: order(of: member, in: table),
        inversePosition: order(of: owner, in: table))
    }
    if isGuess { return nil }
    throw StoreError.unconvertible("The table \(stems[0].uppercased())", of: file.path, "It is missing.")
  }

  private func pairs(in table: String, from column: String) -> AppleModel.Pairs {
    AppleModel.Pairs(table: table, owner: AppleModel.key, member: column, inversePosition: order(of: column, in: table))
  }

  /// The column with which Core Data orders the links in another. SwiftData keeps no order.
  private func order(of column: String, in table: String) -> String? {
    let stem: Substring = column.dropFirst().drop { $0 == "_" }
    return file.tables[table]?.map(\.name).first { $0 == "Z_FOK_\(stem)" || $0 == "Z_FOK\(stem)" }
  }

  /// Takes the first free column of that name and type. Nil only for a guess.
  private mutating func claim(_ name: String, _ type: String, in table: String, for entity: AppleModel.Entity) throws
    -> String?
  {
    let columns: [AppleFile.Column] = file.tables[table] ?? []
    let all: [String] = Self.numbered(like: name, among: columns.map(\.name))
    // Without the plain name there was no clash, and a number is part of another property's name.
    let alike: [String] = all.first == name.uppercased() ? all : []
    let typed: [String] = alike.filter { name in columns.contains { $0.name == name && $0.type == type } }
    let free: String? = (typed + alike.prefix(1)).first { claims[table]?[$0] == nil }
    // Sibling classes have no row in common, so nothing stops them from sharing a column.
    let lineage: [String] = model.lineage(of: entity.name).map(\.name)
    guard let column = free ?? typed.first(where: { !lineage.contains(claims[table]?[$0] ?? "") }) else {
      if isGuess { return nil }
      throw StoreError.unconvertible("The column \(table).\(name.uppercased())", of: file.path, "It is missing.")
    }
    claims[table, default: [:]][column] = entity.name
    return column
  }

  /// The names that are `stem`, with or without a number after it, lowest first.
  private static func numbered(like stem: String, among names: some Sequence<String>) -> [String] {
    let stem: String.UTF8View = stem.uppercased().utf8
    return names.filter { $0.utf8.starts(with: stem) && $0.utf8.dropFirst(stem.count).allSatisfy(\.isDigit) }
      .sorted { ($0.utf8.count, $0) < ($1.utf8.count, $1) }
  }

  /// For a table that no entity has. Those of Core Data's own entities hold none of the program's data.
  private func requireNoModels(in table: String, _ columns: [AppleFile.Column]) throws {
    let isForEntities: Bool = [AppleModel.key, AppleModel.discriminator].allSatisfy(columns.map(\.name).contains)
    guard table.hasPrefix("Z"), isForEntities else { return }
    try file.require(
      "\(AppleModel.discriminator) >= \(AppleFile.firstOwnEntity)", of: AppleModel.discriminator, in: table,
      else: "The table has rows, and belongs to no entity in Z_PRIMARYKEY.")
  }

  private mutating func accountForTheRest() throws {
    for (table, columns) in file.tables.sorted(by: { $0.key < $1.key }) {
      let root: Int? = model.entities.firstIndex { $0.table == table }
      let isJoinTable: Bool = table.hasPrefix("Z_") && table.utf8.dropFirst(2).first?.isDigit == true
      guard root != nil || isJoinTable else {
        try requireNoModels(in: table, columns)
        continue
      }
      for column in columns where claims[table]?[column.name] == nil && !column.isBookkeeping {
        if isGuess, let root {
          let name: String = column.name.dropFirst().lowercased()
          model.entities[root].attributes.append(
            AppleModel.Attribute(name: name, kind: .scalar(column.scalarType), column: column.name))
        } else if try file.exists("SELECT 1 FROM \(table.quoted) WHERE \(column.name.quoted) IS NOT NULL") {
          throw StoreError.unconvertible(
            "The column \(table).\(column.name)", of: file.path, "It has values, and belongs to no known property.")
        }
      }
    }
  }
}

extension UInt8 {
  var isDigit: Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) }
}
