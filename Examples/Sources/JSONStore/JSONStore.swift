import Foundation
import SwiftData

/// A store that is one JSON array of snapshots, in the order of insertion.
///
/// Each request reads the file, so edits to it show at the next fetch. A save replaces the file in one step: a crash
/// leaves the old or the new one. Two programs that save at the same moment can lose one of the saves.
public final class JSONStore: DataStore {
  public typealias Snapshot = DefaultSnapshot

  public let configuration: JSONStoreConfiguration
  public let schema: Schema
  public var identifier: String { configuration.name }

  public init(_ configuration: JSONStoreConfiguration, migrationPlan: (any SchemaMigrationPlan.Type)?) throws {
    guard migrationPlan == nil else { throw DataStoreError.unsupportedFeature }
    self.configuration = configuration
    schema = configuration.schema ?? Schema()
  }

  public func fetch<T: PersistentModel>(_ request: DataStoreFetchRequest<T>) throws
    -> DataStoreFetchResult<T, DefaultSnapshot>
  {
    let descriptor: FetchDescriptor<T> = request.descriptor
    guard descriptor.predicate == nil, descriptor.fetchLimit == nil else { throw DataStoreError.preferInMemoryFilter }
    guard descriptor.sortBy.isEmpty else { throw DataStoreError.preferInMemorySort }
    let names: Set<String> = schema.entity(for: T.self).map(Self.family) ?? []
    return DataStoreFetchResult(
      descriptor: descriptor, fetchedSnapshots: try read().filter { names.contains($0.persistentIdentifier.entityName) }
    )
  }

  public func save(_ request: DataStoreSaveChangesRequest<DefaultSnapshot>) throws
    -> DataStoreSaveChangesResult<DefaultSnapshot>
  {
    // New models may link to each other, so all of them are named before any is copied.
    var remapped: [PersistentIdentifier: PersistentIdentifier] = [:]
    for temporary in request.inserted.map(\.persistentIdentifier) {
      remapped[temporary] = try .identifier(for: identifier, entityName: temporary.entityName, primaryKey: UUID())
    }
    func lasting(_ snapshot: DefaultSnapshot) -> DefaultSnapshot {
      let identifier: PersistentIdentifier = snapshot.persistentIdentifier
      return snapshot.copy(persistentIdentifier: remapped[identifier] ?? identifier, remappedIdentifiers: remapped)
    }
    let deleted = Set<PersistentIdentifier>(request.deleted.map(\.persistentIdentifier))
    let updated: [PersistentIdentifier: DefaultSnapshot] = Dictionary(
      uniqueKeysWithValues: request.updated.map { ($0.persistentIdentifier, lasting($0)) })
    let kept: [DefaultSnapshot] = try read().filter { !deleted.contains($0.persistentIdentifier) }
    try write(kept.map { updated[$0.persistentIdentifier] ?? $0 } + request.inserted.map(lasting))
    return DataStoreSaveChangesResult(for: identifier, remappedIdentifiers: remapped)
  }

  /// It does not read the file, so it is also the way out if that is damaged.
  public func erase() throws {
    try write([])
  }

  private static func family(of entity: Schema.Entity) -> Set<String> {
    Set([entity.name] + entity.subentities.flatMap(family))
  }

  private func read() throws -> [DefaultSnapshot] {
    do {
      return try JSONDecoder().decode([DefaultSnapshot].self, from: Data(contentsOf: configuration.url))
    } catch CocoaError.fileReadNoSuchFile {
      return []
    }
  }

  private func write(_ snapshots: [DefaultSnapshot]) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    try FileManager.default.createDirectory(
      at: configuration.url.deletingLastPathComponent(), withIntermediateDirectories: true)
    try encoder.encode(snapshots).write(to: configuration.url, options: .atomic)
  }
}
