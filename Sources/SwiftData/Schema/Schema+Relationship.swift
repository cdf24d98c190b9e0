extension Schema {
  /// A property that refers to one other model or to an array of them.
  ///
  /// Key paths are neither compared nor coded; ``name``, ``destination`` and ``inverseName`` say the same.
  public final class Relationship: SchemaProperty, CustomDebugStringConvertible, @unchecked Sendable {
    /// What deleting a model does to the models that its relationship refers to.
    public enum DeleteRule: String, Codable, Sendable {
      /// Leaves them as they are.
      case noAction
      /// Clears their references to the deleted model.
      case nullify
      /// Deletes them too.
      case cascade
      /// Refuses the deletion while there are any.
      case deny
    }

    /// A constraint on a relationship.
    public struct Option: Codable, Hashable, Sendable, CustomDebugStringConvertible {
      private enum Kind: String, Codable {
        case unique
      }

      private let kind: Kind

      /// No two models may refer to the same model.
      public static var unique: Option { Option(kind: .unique) }

      public var debugDescription: String { kind.rawValue }
    }

    public var name: String = ""
    public var originalName: String
    /// The name of the entity that the relationship refers to.
    public var destination: String = ""
    /// The key path of the property.
    public var keypath: AnyKeyPath?
    /// The key path of the destination's property that refers back.
    public var inverseKeyPath: AnyKeyPath?
    /// The name of the destination's property that refers back.
    public var inverseName: String?
    /// Counts when schemas are compared. It has no effect on a store or its migration.
    public var hashModifier: String?
    /// The fewest models that the relationship may hold.
    public var minimumModelCount: Int?
    /// The most models that the relationship may hold; nil or zero for no limit.
    public var maximumModelCount: Int?
    /// The constraints on the relationship.
    public var options: [Option]
    /// What deleting the owner does to the related models.
    public var deleteRule: DeleteRule

    private var declaredType: SchemaValueType = SchemaValueType(Any.self)

    public var valueType: any Any.Type {
      get { declaredType.type }
      set { declaredType = SchemaValueType(newValue) }
    }

    /// Whether the relationship refers to a single model, as opposed to an array.
    public var isToOneRelationship: Bool { !declaredType.isArray }
    public var isOptional: Bool { declaredType.isOptional }
    public var isUnique: Bool { options.contains(.unique) }
    public var isAttribute: Bool { false }
    public var isTransient: Bool { false }

    /// Creates a relationship that takes its name, type and destination from the property that it describes.
    public init(
      _ options: Option..., deleteRule: DeleteRule = .nullify, minimumModelCount: Int? = 0,
      maximumModelCount: Int? = 0, originalName: String? = nil, inverse: AnyKeyPath? = nil, hashModifier: String? = nil
    ) {
      self.options = options
      self.deleteRule = deleteRule
      self.minimumModelCount = minimumModelCount
      self.maximumModelCount = maximumModelCount
      self.originalName = originalName ?? ""
      self.inverseKeyPath = inverse
      self.hashModifier = hashModifier
    }

    public var debugDescription: String {
      let details: [String?] = [deleteRule.rawValue, inverseName.map { "inverse \(destination).\($0)" }]
      return
        (["Relationship \(name): \(declaredType.name)"] + details.compactMap { $0 } + options.map(\.debugDescription))
        .joined(separator: ", ")
    }

    public static func == (lhs: Relationship, rhs: Relationship) -> Bool {
      lhs.name == rhs.name && lhs.originalName == rhs.originalName && lhs.destination == rhs.destination
        && lhs.inverseName == rhs.inverseName && lhs.hashModifier == rhs.hashModifier
        && lhs.minimumModelCount == rhs.minimumModelCount && lhs.maximumModelCount == rhs.maximumModelCount
        && Set(lhs.options) == Set(rhs.options) && lhs.deleteRule == rhs.deleteRule
        && lhs.declaredType == rhs.declaredType
    }

    /// Hashes the name alone, so that a relationship's other details can change while it is in a set.
    public func hash(into hasher: inout Hasher) {
      hasher.combine(name)
    }

    private enum CodingKeys: String, CodingKey {
      case name, originalName, destination, inverseName, hashModifier, minimumModelCount, maximumModelCount
      case options, deleteRule
      case declaredType = "valueType"
    }
  }
}
