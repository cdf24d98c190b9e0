import RoostStore

/// For a file without `Z_MODELCACHE`: the model that Apple's SwiftData would make of a program's classes.
extension AppleModel {
  mutating func guess(from target: Migration.Target, codingPaths: AppleImport.CodingPaths, in file: AppleFile) throws {
    let catalog: Catalog = target.catalog
    let everyColumn: [String] = file.tables.values.flatMap { $0.map(\.name) }
    func stored(_ entity: String) -> Entity? {
      self.entity(named: entity) ?? catalog.entity(named: entity)?.originalName.flatMap(self.entity(named:))
    }
    func storedName(_ relationship: Catalog.Relationship) -> String {
      everyColumn.contains { $0.hasSuffix(relationship.name.uppercased()) }
        ? relationship.name : relationship.originalName ?? relationship.name
    }
    entities = try entities.map { entity in
      guard let declared = catalog.entities.first(where: { stored($0.name)?.name == entity.name }) else {
        return entity
      }
      var entity: Entity = entity
      entity.indexes = declared.indexes
      entity.attributes = try declared.attributes.map {
        try Attribute(
          guessing: $0, target.attributeType(declared.name, $0.name), codingPaths: codingPaths(declared.name, $0.name),
          in: entity.table, of: file)
      }
      entity.relationships = declared.relationships.compactMap { relationship in
        guard let destination = stored(relationship.destination) else { return nil }
        var declaration: Catalog.Relationship = relationship
        (declaration.name, declaration.originalName) = (storedName(relationship), nil)
        (declaration.destination, declaration.inverse) = (
          destination.name, catalog.inverse(of: relationship).map(storedName)
        )
        return Relationship(declaration: declaration)
      }
      return entity
    }
  }
}

extension AppleModel.Attribute {
  fileprivate init(
    guessing declared: Catalog.Attribute, _ type: Migration.AttributeType?, codingPaths: [[String]: [String]],
    in table: String, of file: AppleFile
  ) throws {
    let columns: [AppleFile.Column] = file.tables[table] ?? []
    func hasColumn(_ name: String) -> Bool { columns.contains { $0.name == "Z" + name.uppercased() } }
    let name: String = hasColumn(declared.name) ? declared.name : declared.originalName ?? declared.name
    // Apple names a struct's columns after its properties, and not its coding keys.
    let leaves: [Catalog.Column] = declared.columns.filter { $0.role == .value }.map { column in
      Catalog.Column(.value, path: codingPaths.first { $0.value == column.path }?.key ?? column.path, type: column.type)
    }
    self.init(name: name, leaves: leaves, depth: 0)
    (isOptional, isExternal, isPreserved) = (declared.isOptional, declared.isExternal, declared.isPreserved)
    guard declared.columns.map(\.type) == [.json], !hasColumn(name), let type else { return }
    // The column of an enum's case holds the name of that case, and the type knows its own.
    kind = .cases
    for column in columns where column.scalarType == .text {
      let name: String = column.name.quoted
      try file.select("SELECT \(name) FROM \(table.quoted) WHERE \(name) IS NOT NULL LIMIT 1") { row in
        guard let text = row[0].text, column.name.hasPrefix("Z" + text.uppercased()),
          !members.contains(where: { $0.name == text }), (try? type.recode(.object([text: .object([:])]))) != nil
        else { return }
        members.append(Self(name: text, kind: .scalar(.text)))
      }
    }
  }

  /// - Parameter leaves: The columns whose paths lead through this member, which is `depth` keys deep.
  private init(name: String, leaves: [Catalog.Column], depth: Int) {
    if let leaf = leaves.first, leaf.path.count == depth {
      self.init(name: name, kind: .scalar(leaf.type == .json ? .data : leaf.type == .unsigned ? .integer : leaf.type))
      return
    }
    self.init(name: name, kind: .structure)
    let leaves: [Catalog.Column] = leaves.filter { $0.path.count > depth }
    for key in leaves.map({ $0.path[depth] }) where !members.contains(where: { $0.name == key }) {
      members.append(Self(name: key, leaves: leaves.filter { $0.path[depth] == key }, depth: depth + 1))
    }
  }
}
