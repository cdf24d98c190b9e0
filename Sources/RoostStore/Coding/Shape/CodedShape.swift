/// The scalars that a type's `init(from:)` asks for, each of which can have a column of its own.
///
/// The shape is found by running `init(from:)` on made-up values, so it depends on the type alone. It is a forecast:
/// a type that chooses its keys by what it reads may encode values that do not fit.
///
/// File format, since columns are laid out by it:
///
/// - A scalar member is a leaf under its coding keys, through nested types and optionals. A wrapper or an enum with raw
///   values adds no key.
/// - An array, a set, a dictionary, any other enum, a type that lists its keys or reads an unkeyed container, one that
///   holds itself other than in a collection, and one that cannot be built from made-up values, is one JSON leaf.
package struct CodedShape: Hashable, Sendable {
  package struct Leaf: Hashable, Sendable {
    /// Empty when the leaf is the whole value.
    package var path: [String]
    package var type: ScalarType
    /// Whether the leaf, or anything that holds it, may be nil or missing.
    package var isOptional: Bool

    package init(path: [String], type: ScalarType, isOptional: Bool) {
      self.path = path
      self.type = type
      self.isOptional = isOptional
    }
  }

  /// At least one, in the order asked. No path begins with another.
  package var leaves: [Leaf]

  package init(of type: any Decodable.Type) {
    let probe = TypeProbe(.full)
    // A type that refuses every made-up value has still shown what it asks for.
    _ = try? probe.make(type)
    leaves = probe.findings.leaves
  }

  /// The element of an array or a set, which may be optional itself; nil for any other type.
  package static func element(of type: Any.Type) -> Any.Type? {
    (type as? any ProbedContainer.Type)?.listedElement
  }
}

/// What a ``TypeProbe`` has seen.
struct ProbeFindings {
  var requests: [(path: [String], type: ScalarType)] = []
  var optionalPaths: Set<[String]> = []
  /// Paths that are one JSON leaf, whatever was asked for below them.
  private(set) var opaquePaths: Set<[String]> = []

  mutating func markOpaque(_ path: [String]) {
    opaquePaths.insert(path)
    requests.append((path, .json))
  }

  var leaves: [CodedShape.Leaf] {
    var leaves: [CodedShape.Leaf] = []
    for request in requests {
      let opaque: [String]? = Self.prefixes(of: request.path).first(where: opaquePaths.contains)
      let path: [String] = opaque ?? request.path
      if leaves.contains(where: { $0.path.starts(with: path) || path.starts(with: $0.path) }) { continue }
      let isOptional: Bool = Self.prefixes(of: path).contains(where: optionalPaths.contains)
      leaves.append(CodedShape.Leaf(path: path, type: opaque == nil ? request.type : .json, isOptional: isOptional))
    }
    return leaves
  }

  private static func prefixes(of path: [String]) -> [[String]] {
    (0...path.count).map { Array(path.prefix($0)) }
  }
}
