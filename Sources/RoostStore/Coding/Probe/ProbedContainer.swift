/// A standard container, which a ``TypeProbe`` can build whether or not it can build the content.
protocol ProbedContainer {
  static func sample(from probe: TypeProbe, at path: [String], attempt: Int) -> Self
}

extension Optional: ProbedContainer {
  static func sample(from probe: TypeProbe, at path: [String], attempt: Int) -> Wrapped? {
    probe.findings.optionalPaths.insert(path)
    return probe.style == .minimal ? .none : try? .some(probe.make(Wrapped.self, at: path, attempt: attempt))
  }
}

extension Array: ProbedContainer {
  static func sample(from probe: TypeProbe, at path: [String], attempt: Int) -> [Element] {
    probe.members(of: Element.self, at: path, attempt: attempt)
  }
}

extension Set: ProbedContainer {
  static func sample(from probe: TypeProbe, at path: [String], attempt: Int) -> Set<Element> {
    Set(probe.members(of: Element.self, at: path, attempt: attempt))
  }
}

extension Dictionary: ProbedContainer {
  static func sample(from probe: TypeProbe, at path: [String], attempt: Int) -> [Key: Value] {
    let keys: [Key] = probe.members(of: Key.self, at: path, attempt: attempt)
    return Dictionary(zip(keys, probe.members(of: Value.self, at: path, attempt: attempt))) { $1 }
  }
}

extension TypeProbe {
  /// The content of the collection at `path`: nothing, unless it is varied or its owner has refused an empty one.
  fileprivate func members<Member>(of type: Member.Type, at path: [String], attempt: Int) -> [Member] {
    findings.markOpaque(path)
    let count: Int = style == .element ? 0 : variant(at: path) + min(attempt, 1)
    return (0..<count).compactMap { variant -> Member? in
      let probe = TypeProbe(.element, isCautious: isCautious)
      probe.vary([], variant: variant)
      return try? .some(probe.make(type))
    }
  }
}
