/// Made-up values of types known only at run time. Making one runs the type's `init(from:)`, so keep the result.
package enum Placeholder {
  /// Some valid value: zero, empty, nil, a first case, or a composition of those. Nil if the type accepts none, or
  /// ``Caution`` forbids trying.
  package static func make<T>(_ type: T.Type) -> T? {
    make(type, isCautious: true)
  }

  /// The same without caution, for where having no value is a trap too.
  package static func makeAtAnyRisk<T>(_ type: T.Type) -> T? {
    make(type, isCautious: true) ?? make(type, isCautious: false)
  }

  /// Whether there is a value, or only caution keeps one from being made.
  package static func mayExist<T>(for type: T.Type) -> Bool {
    let probe = TypeProbe(.full)
    return make(type) != nil || (try? probe.make(type) as T) != nil || probe.hasHeldBack
  }

  private static func make<T>(_ type: T.Type, isCautious: Bool) -> T? {
    if let value = try? TypeProbe(.minimal, isCautious: isCautious).make(type) as T { return .some(value) }
    return try? .some(TypeProbe(.full, isCautious: isCautious).make(type))
  }

  /// The scalars that the type's `init(from:)` asks for.
  package static func leaves(of type: any Decodable.Type) -> [CodedShape.Leaf] {
    let probe = TypeProbe(.full)
    // A type that refuses every made-up value has still shown what it asks for.
    _ = try? probe.make(type)
    return probe.findings.leaves
  }

  /// A value with its optionals present, for finding the stored property that a leaf feeds.
  ///
  /// Without a leaf, or as variant 0, it is always the same value. Variants 1 and 2 differ from that, and from each
  /// other, in `leaf` alone. Where the leaf has only two values, variant 2 is variant 0 again.
  package static func make(_ type: any Decodable.Type, varying leaf: CodedShape.Leaf?, variant: Int) -> Any? {
    let probe = TypeProbe(.full)
    guard let plain = try? probe.erased(type) else { return nil }
    guard let leaf else { return plain }
    // The second run begins with the attempts that succeeded in the first, so the other leaves stay as they were.
    probe.vary(leaf.path, variant: variant)
    return try? probe.erased(type)
  }
}

extension TypeProbe {
  fileprivate func erased<T: Decodable>(_ type: T.Type) throws -> Any {
    try make(type) as T
  }
}
