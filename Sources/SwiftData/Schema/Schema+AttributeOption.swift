import Foundation

extension Schema.Attribute {
  /// A choice about how an attribute is stored or constrained.
  public struct Option: Codable, Hashable, Sendable, CustomDebugStringConvertible {
    enum Kind: String, Codable {
      case unique, externalStorage, allowsCloudEncryption, preserveValueOnDeletion, ephemeral, spotlight, codable
      case transformable
    }

    let kind: Kind
    /// The name that the transformer is registered under or, once decoded, the name of its class.
    var transformerName: String?
    var transformerType: ValueTransformer.Type?

    /// No two models may have the same value: saving a duplicate updates the existing model.
    public static var unique: Option { Option(kind: .unique) }
    /// Marks a value as large, such as an image.
    public static var externalStorage: Option { Option(kind: .externalStorage) }
    /// Has no effect, since there is no CloudKit.
    public static var allowsCloudEncryption: Option { Option(kind: .allowsCloudEncryption) }
    /// Keeps the value in the store's history after the model is deleted.
    public static var preserveValueOnDeletion: Option { Option(kind: .preserveValueOnDeletion) }
    /// Tracks changes to the value, but does not store it.
    public static var ephemeral: Option { Option(kind: .ephemeral) }
    /// Has no effect, since there is no Spotlight.
    public static var spotlight: Option { Option(kind: .spotlight) }
    /// Stores the value whole, in its encoded form.
    public static var codable: Option { Option(kind: .codable) }

    /// Converts the value for storage with a transformer of the given class.
    public static func transformable(by transformerType: ValueTransformer.Type) -> Option {
      Option(kind: .transformable, transformerType: transformerType)
    }

    /// Converts the value for storage with the transformer registered under the given name.
    public static func transformable(by transformerName: String) -> Option {
      Option(kind: .transformable, transformerName: transformerName)
    }

    private var transformer: String? {
      transformerName ?? transformerType.map { String(describing: $0) }
    }

    public var debugDescription: String {
      transformer.map { "transformable(by: \($0))" } ?? kind.rawValue
    }

    public static func == (lhs: Option, rhs: Option) -> Bool {
      lhs.kind == rhs.kind && lhs.transformer == rhs.transformer
    }

    public func hash(into hasher: inout Hasher) {
      hasher.combine(kind)
    }
  }
}

extension Schema.Attribute.Option {
  private enum CodingKeys: CodingKey {
    case kind, transformer
  }

  public init(from decoder: any Decoder) throws {
    let container: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    self.init(
      kind: try container.decode(Kind.self, forKey: .kind),
      transformerName: try container.decodeIfPresent(String.self, forKey: .transformer))
  }

  public func encode(to encoder: any Encoder) throws {
    var container: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(kind, forKey: .kind)
    try container.encodeIfPresent(transformer, forKey: .transformer)
  }
}
