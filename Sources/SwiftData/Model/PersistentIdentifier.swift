import Foundation
import RoostStore

/// Names a model's row, across contexts, threads and runs of the program.
///
/// A model that has not been saved has a temporary identifier, which its first save replaces. The temporary one still
/// finds the model for as long as the instance lives.
public struct PersistentIdentifier: Hashable, Identifiable, Comparable, Sendable {
  /// The identity of an identifier.
  public struct ID: Hashable, Sendable {
    fileprivate let primaryKey: PrimaryKey
    fileprivate let entityName: String
    fileprivate let storeIdentifier: String?
  }

  enum PrimaryKey: Hashable, Comparable, Sendable {
    case row(Key)
    case custom(String)
    case temporary(UUID)
  }

  public let id: ID

  /// The name of the model's class.
  public var entityName: String { id.entityName }
  /// The store that holds the row; nil for a temporary identifier.
  public var storeIdentifier: String? { id.storeIdentifier }
  /// Whether the identifier was made before the model's first save.
  public var isTemporary: Bool { storeIdentifier == nil }

  var primaryKey: PrimaryKey { id.primaryKey }

  init(_ primaryKey: PrimaryKey, entityName: String, storeIdentifier: String?) {
    id = ID(primaryKey: primaryKey, entityName: entityName, storeIdentifier: storeIdentifier)
  }

  /// Creates the identifier of a row in a custom store.
  public static func identifier<T: Comparable & CustomStringConvertible & Codable & Hashable>(
    for storeIdentifier: String, entityName: String, primaryKey: T
  ) throws -> PersistentIdentifier {
    PersistentIdentifier(.custom(primaryKey.description), entityName: entityName, storeIdentifier: storeIdentifier)
  }

  /// The rows of one class hierarchy are in the order of their keys, and unsaved models come last.
  public static func < (lhs: PersistentIdentifier, rhs: PersistentIdentifier) -> Bool {
    (lhs.primaryKey, lhs.entityName, lhs.storeIdentifier ?? "") < (
      rhs.primaryKey, rhs.entityName, rhs.storeIdentifier ?? ""
    )
  }
}

extension PersistentIdentifier: CustomStringConvertible {
  public var description: String {
    switch primaryKey {
    case .row(let key): "x-coredata://\(storeIdentifier ?? "")/\(entityName)/p\(key)"
    case .custom(let key): "developer-provided://\(storeIdentifier ?? "")/\(entityName)/\(key)"
    case .temporary(let uuid): "x-swiftdata://\(entityName)/\(uuid.uuidString)"
    }
  }
}

/// The coded form is Apple's, so that identifiers can pass between an app and a server.
extension PersistentIdentifier: Codable {
  private enum CodingKeys: CodingKey {
    case implementation
  }

  private struct Implementation: Codable {
    let entityName: String
    let isTemporary: Bool?
    let primaryKey: String
    let storeIdentifier: String?
    let uriRepresentation: String?
  }

  public init(from decoder: any Decoder) throws {
    let container: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    let coded: Implementation = try container.decode(Implementation.self, forKey: .implementation)
    let primaryKey: PrimaryKey
    if coded.storeIdentifier == nil, let uuid = UUID(uuidString: coded.primaryKey) {
      primaryKey = .temporary(uuid)
    } else if coded.storeIdentifier != nil, coded.uriRepresentation?.hasPrefix("developer-provided:") == true {
      primaryKey = .custom(coded.primaryKey)
    } else if coded.storeIdentifier != nil, coded.primaryKey.first == "p", let key = Key(coded.primaryKey.dropFirst()) {
      primaryKey = .row(key)
    } else {
      throw DecodingError.dataCorruptedError(
        forKey: .implementation, in: container, debugDescription: "The identifier's primary key is malformed.")
    }
    self.init(primaryKey, entityName: coded.entityName, storeIdentifier: coded.storeIdentifier)
  }

  public func encode(to encoder: any Encoder) throws {
    let key: String =
      switch primaryKey {
      case .row(let key): "p\(key)"
      case .custom(let key): key
      case .temporary(let uuid): uuid.uuidString
      }
    var container: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(
      Implementation(
        entityName: entityName, isTemporary: isTemporary, primaryKey: key, storeIdentifier: storeIdentifier,
        uriRepresentation: description), forKey: .implementation)
  }
}
