/// Made-up values of types known only at run time. Making one runs the type's `init(from:)`, so keep the result.
package enum Placeholder {
  /// Some valid value: zero, empty, nil, a first case, or a composition of those. Nil if the type accepts none.
  package static func make<T>(_ type: T.Type) -> T? {
    if let value = try? TypeProbe(.minimal).make(type) as T { return .some(value) }
    return try? .some(TypeProbe(.full).make(type))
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
