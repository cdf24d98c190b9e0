import RoostStore

/// The insertion of a model in one of Roost's stores.
public struct DefaultHistoryInsert<Model: PersistentModel>: HistoryInsert, Hashable {
  public let changeIdentifier: Int64
  public let transactionIdentifier: Int64
  public let changedPersistentIdentifier: PersistentIdentifier
}

/// A change to some of a model's properties in one of Roost's stores.
public struct DefaultHistoryUpdate<Model: PersistentModel>: HistoryUpdate, Hashable {
  public let changeIdentifier: Int64
  public let transactionIdentifier: Int64
  public let changedPersistentIdentifier: PersistentIdentifier
  public let updatedAttributes: [any PartialKeyPath<Model> & Sendable]

  public static func == (lhs: Self, rhs: Self) -> Bool {
    lhs.changeIdentifier == rhs.changeIdentifier && lhs.changedPersistentIdentifier == rhs.changedPersistentIdentifier
  }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(changeIdentifier)
  }
}

/// The deletion of a model from one of Roost's stores.
public struct DefaultHistoryDelete<Model: PersistentModel>: HistoryDelete, Hashable {
  public let changeIdentifier: Int64
  public let transactionIdentifier: Int64
  public let changedPersistentIdentifier: PersistentIdentifier
  public let tombstone: HistoryTombstone<Model>

  public static func == (lhs: Self, rhs: Self) -> Bool {
    lhs.changeIdentifier == rhs.changeIdentifier && lhs.changedPersistentIdentifier == rhs.changedPersistentIdentifier
  }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(changeIdentifier)
  }
}

/// The values that a deleted model had in its `.preserveValueOnDeletion` attributes.
public struct HistoryTombstone<Model: PersistentModel>: Sequence, @unchecked Sendable {
  /// Gives the preserved values that are not nil.
  public struct Iterator: IteratorProtocol {
    fileprivate var values: ArraySlice<Any>

    public mutating func next() -> Any? { values.popFirst() }
  }

  /// Each with its value's JSON.
  let preserved: [(attribute: AttributeProperty, json: String)]

  /// The preserved value; nil if it was nil, was not preserved, or no longer decodes as the attribute's type.
  public subscript(keyPath: PartialKeyPath<Model>) -> (any Sendable)? {
    let property: Property? = ModelType.of(Model.self).property(for: keyPath)
    // Each call decodes a value of its own, which nothing else shares.
    return preserved.first { $0.attribute === property }.flatMap(Self.value).map {
      unsafeBitCast($0, to: (any Sendable).self)
    }
  }

  public func makeIterator() -> Iterator {
    Iterator(values: preserved.compactMap(Self.value)[...])
  }

  private static func value(of attribute: AttributeProperty, json: String) -> Any? {
    var json: String = json
    return (try? attribute.decode(json.withUTF8 { try CodedValue(json: $0) })).flatMap(unwrapped)
  }
}
