import RoostStore

extension Schema {
  /// The search index that `#SearchIndex` declares for a model. An addition to Apple's API.
  ///
  /// Key paths cannot be coded, so coding it throws.
  public final class SearchIndex<T: PersistentModel>: SchemaProperty {
    /// The strings that a search looks in.
    public let keyPaths: [PartialKeyPath<T>]
    /// How much a match in each counts, or nil if all count alike.
    public let weights: [Double]?
    public var name: String = ""
    public var originalName: String = ""
    public var valueType: any Any.Type = Any.self
    public var isUnique: Bool { false }

    /// Creates an index over some strings.
    public init(_ keyPaths: [PartialKeyPath<T>], weights: [Double]? = nil) {
      (self.keyPaths, self.weights) = (keyPaths, weights)
    }

    public static func == (lhs: SearchIndex, rhs: SearchIndex) -> Bool {
      lhs.keyPaths == rhs.keyPaths && lhs.weights == rhs.weights
    }

    public func hash(into hasher: inout Hasher) {
      hasher.combine(keyPaths)
    }

    public init(from decoder: any Decoder) throws {
      throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: uncodableKeyPaths))
    }

    public func encode(to encoder: any Encoder) throws {
      throw EncodingError.invalidValue(name, .init(codingPath: encoder.codingPath, debugDescription: uncodableKeyPaths))
    }
  }
}

/// A ``Schema/SearchIndex``, with its model's type erased.
protocol SearchDeclaration {
  var paths: [AnyKeyPath] { get }
  var weights: [Double]? { get }
}

extension Schema.SearchIndex: SearchDeclaration {
  var paths: [AnyKeyPath] { keyPaths }
}

/// One string that a class's search index covers.
struct SearchedText {
  let keyPath: AnyKeyPath
  let attribute: AttributeProperty
  let column: Int
  let weight: Double

  var path: [String] { [attribute.name] + attribute.columns[column].path }

  func words(in model: AnyObject) -> String {
    (keyPath.value(in: model) as? String).map(SearchWords.spaced) ?? ""
  }
}

extension ModelType {
  /// The class, among this one and its superclasses, whose search index a search of this one uses.
  var searchDeclarer: ModelType? { lineage.last { !$0.searchedTexts.isEmpty } }

  /// What the class's own declarations cover. If they are wrong, it notes a fault and gives nothing.
  func searchedTexts(in declarations: [any SearchDeclaration]) -> [SearchedText] {
    func refuse(_ problem: String) -> [SearchedText] {
      faults.append("The #SearchIndex of \(name) \(problem).")
      return []
    }
    guard let declared = declarations.first else { return [] }
    guard declarations.count == 1 else { return refuse("is declared twice: list all of its strings in one") }
    let weights: [Double] = declared.weights ?? declared.paths.map { _ in 1 }
    guard weights.count == declared.paths.count, weights.allSatisfy({ $0 > 0 && $0.isFinite }) else {
      return refuse("needs one weight above zero for each key path")
    }
    let texts: [SearchedText] = zip(declared.paths, weights).compactMap { keyPath, weight in
      guard ValueKind.of(type(of: keyPath).valueType).type == String.self, let found = columns(for: keyPath),
        found.count == 1, let attribute = found[0].property as? AttributeProperty,
        attribute.columns[found[0].column].type == .text
      else { return nil }
      return SearchedText(keyPath: keyPath, attribute: attribute, column: found[0].column, weight: weight)
    }
    guard !texts.isEmpty, Set(texts.map(\.path)).count == weights.count else {
      return refuse("must name, once each, stored strings of the model or of its structs")
    }
    return texts
  }
}
