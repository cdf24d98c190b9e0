/// An index or a uniqueness constraint, with its model's type erased.
protocol SchemaConstraint {
  /// The properties of each index or constraint.
  var keyPathGroups: [[AnyKeyPath]] { get }
  var isUnique: Bool { get }
  /// For each group, the word that starts its entry in `Entity.indices`; empty for a uniqueness constraint.
  var kindNames: [String] { get }
}

extension Schema {
  /// The indices that `#Index` declares for a model.
  ///
  /// Key paths cannot be coded, so coding an index by itself throws. An entity codes its indices by name.
  public final class Index<T: PersistentModel>: SchemaProperty, SchemaConstraint, CustomDebugStringConvertible {
    /// The kind of an index, and the properties that it covers.
    public enum Types<P: PersistentModel> {
      /// An index that is ordered by each property in turn.
      case binary([PartialKeyPath<P>])
      /// Apple's index for ranges of several properties. Here it is an ordinary index.
      case rtree([PartialKeyPath<P>])
    }

    /// The keys of an index's coded form.
    public enum CodingKeys: CodingKey {
      /// The indexed properties.
      case indices
    }

    /// The declared indices.
    public let indices: [Types<T>]
    public var name: String = ""
    public var originalName: String = ""
    public var valueType: any Any.Type = Any.self
    public var isUnique: Bool { false }

    /// Creates indices of the given kinds.
    public init(_ indices: Types<T>...) {
      self.indices = indices
    }

    /// Creates a binary index for each list of properties.
    public init(_ binaryIndices: [PartialKeyPath<T>]...) {
      self.indices = binaryIndices.map { .binary($0) }
    }

    var keyPathGroups: [[AnyKeyPath]] {
      indices.map { index in
        switch index {
        case .binary(let keyPaths), .rtree(let keyPaths): keyPaths
        }
      }
    }

    var kindNames: [String] {
      indices.map { if case .binary = $0 { "binary" } else { "rtree" } }
    }

    public var debugDescription: String {
      "Index on \(T.self): " + zip(kindNames, keyPathGroups).map { "\($0) \($1)" }.joined(separator: ", ")
    }

    public static func == (lhs: Index, rhs: Index) -> Bool {
      lhs.kindNames == rhs.kindNames && lhs.keyPathGroups == rhs.keyPathGroups
    }

    public func hash(into hasher: inout Hasher) {
      hasher.combine(keyPathGroups)
    }

    public init(from decoder: any Decoder) throws {
      throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: uncodableKeyPaths))
    }

    public func encode(to encoder: any Encoder) throws {
      throw EncodingError.invalidValue(name, .init(codingPath: encoder.codingPath, debugDescription: uncodableKeyPaths))
    }
  }

  /// The uniqueness constraints that `#Unique` declares for a model.
  ///
  /// Key paths cannot be coded, so coding a constraint by itself throws. An entity codes its constraints by name.
  public final class Unique<T: PersistentModel>: SchemaProperty, SchemaConstraint, CustomDebugStringConvertible {
    /// The keys of a constraint's coded form.
    public enum CodingKeys: CodingKey {
      /// The sets of properties that are unique.
      case constraints
    }

    /// Lists of properties; no two models may agree in all the properties of one list.
    public let constraints: [[PartialKeyPath<T>]]
    public var name: String = ""
    public var originalName: String = ""
    public var valueType: any Any.Type = Any.self
    public var isUnique: Bool { true }

    /// Creates a constraint for each list of properties.
    public init(_ constraints: [PartialKeyPath<T>]...) {
      self.constraints = constraints
    }

    var keyPathGroups: [[AnyKeyPath]] { constraints }
    var kindNames: [String] { [] }

    public var debugDescription: String {
      "Unique on \(T.self): \(constraints)"
    }

    public static func == (lhs: Unique, rhs: Unique) -> Bool {
      lhs.constraints == rhs.constraints
    }

    public func hash(into hasher: inout Hasher) {
      hasher.combine(constraints)
    }

    public init(from decoder: any Decoder) throws {
      throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: uncodableKeyPaths))
    }

    public func encode(to encoder: any Encoder) throws {
      throw EncodingError.invalidValue(name, .init(codingPath: encoder.codingPath, debugDescription: uncodableKeyPaths))
    }
  }
}

let uncodableKeyPaths: String =
  "Key paths cannot be coded. Code the entity or the schema instead, which records indices and constraints by name."
