/// The stored properties of one model at one moment, as a ``DataStore`` takes and gives them.
///
/// A context reads a snapshot by encoding it. It must write a keyed container with each property under its name, as
/// ``DataStoreSnapshotCodingKey`` spells it: a to-one as an identifier, and a to-many as an array of them.
public protocol DataStoreSnapshot: Codable, Sendable {
  /// The model's identifier.
  var persistentIdentifier: PersistentIdentifier { get }
  /// Takes a model's values, and adds the data of the models that it is linked to.
  init(from: any BackingData, relatedBackingDatas: inout [PersistentIdentifier: any BackingData])
  /// The snapshot with another identifier, and with the remapped ones in its links.
  func copy(
    persistentIdentifier: PersistentIdentifier, remappedIdentifiers: [PersistentIdentifier: PersistentIdentifier]?
  ) -> Self
}

extension DataStoreSnapshot {
  /// Gives the snapshot's values to the model behind some data, and its links too if the model is in a context.
  ///
  /// - Returns: False, having changed nothing, if the snapshot is of another class or a value does not decode.
  public func _applyToBackingData(_ backingData: any BackingData) -> Bool {
    guard let instance = backingData.viewedInstance, instance.type.name == persistentIdentifier.entityName else {
      return false
    }
    do {
      let snapshot = try DefaultSnapshot(converting: self)
      let links: [(RelationshipProperty, [Instance])] =
        try instance.session.map { try snapshot.links(of: instance.type, resolving: $0.instance(for:)) } ?? []
      for (attribute, value) in try snapshot.values(of: instance.type) { attribute.assign(any: value, in: instance) }
      for (relationship, targets) in links { instance.setLinks(targets, of: relationship) }
      return true
    } catch {
      return false
    }
  }
}

/// What a snapshot can hold.
public typealias DataStoreSnapshotValue = Codable & Sendable

/// The keys of a snapshot's coded form.
public enum DataStoreSnapshotCodingKey: CodingKey {
  /// The key of the model's identifier.
  case persistentIdentifier
  /// The key of the stored property with this name.
  case modeledProperty(String)

  public init?(stringValue: String) {
    self = stringValue == Self.persistentIdentifier.stringValue ? .persistentIdentifier : .modeledProperty(stringValue)
  }

  public init?(intValue: Int) { nil }

  public var stringValue: String {
    if case .modeledProperty(let name) = self { name } else { "persistentIdentifier" }
  }

  public var intValue: Int? { nil }
}
