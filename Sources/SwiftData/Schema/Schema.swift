import Foundation

/// A description of the models that a container stores.
///
/// ```swift
/// let schema = Schema([Trip.self], version: Schema.Version(2, 0, 0))
/// ```
///
/// Two schemas are equal when their versions and the contents of their entities are.
public final class Schema: Sendable {
  /// The version of the format that ``save(to:)`` and `encode(to:)` write.
  public static let schemaEncodingVersion: Version = Version(1, 0, 0)

  /// The version of the format that this schema was read from.
  public let encodingVersion: Version
  /// The version that the schema's author gave it.
  public let version: Version
  /// The entities, in order of name.
  public let entities: [Entity]
  /// The entities, keyed by name.
  public let entitiesByName: [String: Entity]

  /// The model classes behind the entities; nil for a schema that was built from entities or decoded.
  let graph: ModelGraph?

  private init(entities: [Entity], graph: ModelGraph?, version: Version, encodingVersion: Version) {
    self.entities = entities.sorted { $0.name < $1.name }
    self.entitiesByName = Dictionary(entities.map { ($0.name, $0) }, uniquingKeysWith: { first, _ in first })
    self.graph = graph
    self.version = version
    self.encodingVersion = encodingVersion
  }

  /// Creates an empty schema.
  public convenience init() {
    self.init([])
  }

  /// Creates a schema of the given models, their superclasses, and every model that their relationships reach.
  public convenience init(_ types: [any PersistentModel.Type], version: Version = Version(1, 0, 0)) {
    let graph = ModelGraph(types)
    self.init(
      entities: graph.makeEntities(), graph: graph, version: version, encodingVersion: Self.schemaEncodingVersion)
  }

  /// Creates a schema of the given models, their superclasses, and every model that their relationships reach.
  public convenience init(_ types: any PersistentModel.Type..., version: Version = Version(1, 0, 0)) {
    self.init(types, version: version)
  }

  /// Creates a schema with the models and the version of a versioned schema.
  public convenience init(versionedSchema: any VersionedSchema.Type) {
    self.init(versionedSchema.models, version: versionedSchema.versionIdentifier)
  }

  /// Creates a schema of the given entities and their subentities, with no model classes behind it.
  public convenience init(_ entities: Entity..., version: Version = Version(1, 0, 0)) {
    for entity in entities {
      entity.setProperties(stored: entity.storedProperties, inherited: entity.inheritedProperties)
      entity.adoptSubentities()
    }
    self.init(
      entities: Self.includingSubentities(entities), graph: nil, version: version,
      encodingVersion: Self.schemaEncodingVersion)
  }

  /// The entity that has the name of a model class, if the schema includes one.
  public func entity<T: PersistentModel>(for type: T.Type) -> Entity? {
    entitiesByName[Self.entityName(for: type)]
  }

  /// The name of a model's entity: that of its class, without the module or enclosing types.
  public static func entityName<T: PersistentModel>(for type: T.Type) -> String {
    String(describing: type)
  }

  private static func includingSubentities(_ entities: [Entity]) -> [Entity] {
    var seen: Set<ObjectIdentifier> = []
    var pending: [Entity] = entities
    var result: [Entity] = []
    while let entity = pending.popLast() {
      guard seen.insert(ObjectIdentifier(entity)).inserted else { continue }
      result.append(entity)
      pending += entity.subentities
    }
    return result
  }
}

extension Schema: Hashable {
  public static func == (lhs: Schema, rhs: Schema) -> Bool {
    lhs === rhs || (lhs.version == rhs.version && lhs.entities == rhs.entities)
  }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(version)
    hasher.combine(entities)
  }
}

extension Schema: CustomDebugStringConvertible {
  public var debugDescription: String {
    (["Schema \(version)"] + entities.map(\.debugDescription)).joined(separator: "\n")
  }
}

extension Schema: Codable {
  private enum CodingKeys: CodingKey {
    case encodingVersion, version, entities
  }

  /// Decodes a description of models. Default values, key paths and the model classes themselves are not part of it.
  public convenience init(from decoder: any Decoder) throws {
    let container: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    let encodingVersion: Version = try container.decode(Version.self, forKey: .encodingVersion)
    guard encodingVersion.major <= Self.schemaEncodingVersion.major else {
      throw SwiftDataError.unknownSchema.because(
        "The schema is in format \(encodingVersion), and this program reads \(Self.schemaEncodingVersion).",
        remedy: "Read it with the version of Roost that wrote it, or a later one.")
    }
    self.init(
      entities: Self.includingSubentities(try container.decode([Entity].self, forKey: .entities)), graph: nil,
      version: try container.decode(Version.self, forKey: .version), encodingVersion: encodingVersion)
  }

  public func encode(to encoder: any Encoder) throws {
    // An entity encodes its own subentities.
    let nested = Set<ObjectIdentifier>(entities.flatMap(\.subentities).map(ObjectIdentifier.init))
    var container: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(Self.schemaEncodingVersion, forKey: .encodingVersion)
    try container.encode(version, forKey: .version)
    try container.encode(entities.filter { !nested.contains(ObjectIdentifier($0)) }, forKey: .entities)
  }

  /// Writes the schema to a file as JSON, replacing any file that is there in one step.
  public func save(to toURL: URL) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys]
    try encoder.encode(self).write(to: toURL, options: .atomic)
  }

  /// Reads a schema that ``save(to:)`` wrote.
  ///
  /// - Throws: Foundation's error if the file cannot be read, or `SwiftDataError.unknownSchema` if it holds no schema.
  public static func load(from fromURL: URL) throws -> Schema {
    do {
      return try JSONDecoder().decode(Schema.self, from: Data(contentsOf: fromURL))
    } catch is DecodingError {
      throw SwiftDataError.unknownSchema.because(
        "The file \(fromURL.path) does not hold a schema.", remedy: "Load a file that Schema.save(to:) wrote.")
    }
  }
}
