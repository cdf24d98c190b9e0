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
