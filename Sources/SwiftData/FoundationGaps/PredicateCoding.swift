/// A type that names the key paths which an archived predicate may use.
///
/// Foundation archives predicates only on Apple's platforms. Here the protocol lets a conformance compile unchanged.
public protocol PredicateCodableKeyPathProviding {
  /// The key paths, each under the identifier that stands for it in an archive.
  static var predicateCodableKeyPaths: [String: any PartialKeyPath<Self> & Sendable] { get }
}

private let composedPredicateAdvice: String =
  "This predicate has parts that cannot be coded. Code the values that it was built from, and build it again."

extension EncodingError {
  static func composedPredicate(_ node: Any, at path: [any CodingKey]) -> EncodingError {
    .invalidValue(type(of: node), Context(codingPath: path, debugDescription: composedPredicateAdvice))
  }
}

extension DecodingError {
  static func composedPredicate(at path: [any CodingKey]) -> DecodingError {
    .dataCorrupted(Context(codingPath: path, debugDescription: composedPredicateAdvice))
  }
}
