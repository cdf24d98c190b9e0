extension Schema {
  /// A property that holds a value of its own, as opposed to other models.
  ///
  /// The default value is neither compared nor coded, since one such as `UUID()` differs each time it is evaluated.
  public class Attribute: SchemaProperty, CustomDebugStringConvertible, @unchecked Sendable {
    public var name: String
    public var originalName: String
    /// How the value is stored and constrained.
    public var options: [Option]
    /// The value that the property's declaration gives it.
    public var defaultValue: Any?
    /// Counts when schemas are compared. It has no effect on a store or its migration.
    public var hashModifier: String?
    /// Whether the attribute may be nil. Setting ``valueType`` resets it.
    public var isOptional: Bool

    private var declaredType: SchemaValueType

    public var valueType: any Any.Type {
      get { declaredType.type }
      set {
        declaredType = SchemaValueType(newValue)
        isOptional = declaredType.isOptional
      }
    }

    public var isAttribute: Bool { true }
    public var isRelationship: Bool { false }
    public var isTransient: Bool { has(.ephemeral) }
    public var isUnique: Bool { has(.unique) }
    /// Whether a value transformer converts the value for storage.
    public var isTransformable: Bool { has(.transformable) }
    /// Whether the value is stored whole, in its encoded form.
    public var isCodable: Bool { has(.codable) }

    /// Creates an attribute that takes its name and type from the property that it describes.
    public convenience init(_ options: Option..., originalName: String? = nil, hashModifier: String? = nil) {
      self.init(name: "", originalName: originalName, options: options, valueType: Any.self, hashModifier: hashModifier)
    }

    /// Creates an attribute with a name and a type.
    public init(
      name: String, originalName: String? = nil, options: [Option] = [], valueType: any Any.Type,
      defaultValue: Any? = nil, hashModifier: String? = nil
    ) {
      self.name = name
      self.originalName = originalName ?? ""
      self.options = options
      self.defaultValue = defaultValue
      self.hashModifier = hashModifier
      self.declaredType = SchemaValueType(valueType)
      self.isOptional = declaredType.isOptional
    }

    private func has(_ kind: Option.Kind) -> Bool {
      options.contains { $0.kind == kind }
    }

    public var debugDescription: String {
      "Attribute \(name): \(declaredType.name)" + options.map { ", \($0.debugDescription)" }.joined()
    }

    public static func == (lhs: Attribute, rhs: Attribute) -> Bool {
      lhs.name == rhs.name && lhs.originalName == rhs.originalName && Set(lhs.options) == Set(rhs.options)
        && lhs.declaredType == rhs.declaredType && lhs.isOptional == rhs.isOptional
        && lhs.hashModifier == rhs.hashModifier
        && (lhs as? CompositeAttribute)?.properties == (rhs as? CompositeAttribute)?.properties
    }

    /// Hashes the name alone, so that an attribute's other details can change while it is in a set.
    public func hash(into hasher: inout Hasher) {
      hasher.combine(name)
    }

    private enum CodingKeys: CodingKey {
      case name, originalName, options, valueType, isOptional, hashModifier
    }

    public required init(from decoder: any Decoder) throws {
      let container: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
      name = try container.decode(String.self, forKey: .name)
      originalName = try container.decode(String.self, forKey: .originalName)
      options = try container.decode([Option].self, forKey: .options)
      declaredType = try container.decode(SchemaValueType.self, forKey: .valueType)
      isOptional = try container.decode(Bool.self, forKey: .isOptional)
      hashModifier = try container.decodeIfPresent(String.self, forKey: .hashModifier)
    }

    public func encode(to encoder: any Encoder) throws {
      var container: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
      try container.encode(name, forKey: .name)
      try container.encode(originalName, forKey: .originalName)
      try container.encode(options, forKey: .options)
      try container.encode(declaredType, forKey: .valueType)
      try container.encode(isOptional, forKey: .isOptional)
      try container.encodeIfPresent(hashModifier, forKey: .hashModifier)
    }
  }

  /// An attribute whose value is made of other attributes, such as a struct's fields.
  public final class CompositeAttribute: Attribute, @unchecked Sendable {
    /// The attributes that make up the value.
    public var properties: [Attribute] = []

    /// Creates a composite attribute that has no parts yet.
    public override init(
      name: String, originalName: String? = nil, options: [Option] = [], valueType: any Any.Type,
      defaultValue: Any? = nil, hashModifier: String? = nil
    ) {
      super.init(
        name: name, originalName: originalName, options: options, valueType: valueType, defaultValue: defaultValue,
        hashModifier: hashModifier)
    }

    public override var debugDescription: String {
      "\(super.debugDescription) { \(properties.map(\.debugDescription).joined(separator: "; ")) }"
    }

    private enum PartKeys: CodingKey {
      case properties
    }

    public required init(from decoder: any Decoder) throws {
      properties = try decoder.container(keyedBy: PartKeys.self)
        .decode([SchemaCodedProperty].self, forKey: .properties).compactMap { $0.property as? Attribute }
      try super.init(from: decoder)
    }

    public override func encode(to encoder: any Encoder) throws {
      try super.encode(to: encoder)
      var container: KeyedEncodingContainer<PartKeys> = encoder.container(keyedBy: PartKeys.self)
      try container.encode(properties.compactMap(SchemaCodedProperty.init), forKey: .properties)
    }
  }
}
