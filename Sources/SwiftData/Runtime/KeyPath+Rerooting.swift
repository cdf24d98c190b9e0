extension AnyKeyPath {
  /// The same property as seen from a subclass: `\Sub.name` for `\Base.name`. No public call makes one from the other.
  func rerooted<Root>(at root: Root.Type) -> PartialKeyPath<Root> {
    self as? PartialKeyPath<Root> ?? reroot(self, to: root)
  }
}

/// The standard library's `_rerootKeyPath(_:to:)`, which is part of its ABI and hidden from its interface.
@_silgen_name("$ss14_rerootKeyPath_2tos07PartialbC0CyxGs03AnybC0C_xmtlF")
private func reroot<Root>(_ keyPath: AnyKeyPath, to root: Root.Type) -> PartialKeyPath<Root>
