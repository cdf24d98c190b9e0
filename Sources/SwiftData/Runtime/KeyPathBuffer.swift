extension AnyKeyPath {
  /// The steps from root to value (none for `\.self`), or nil if this runtime lays key paths out in an unknown way.
  var components: [KeyPathComponent]? {
    guard let genericWitnesses = KeyPathBuffer.verifiedGenericWitnesses else { return nil }
    return KeyPathBuffer.read(self) { $0.components(genericWitnesses: genericWitnesses) }
  }
}

/// A cursor over the bytes that follow a key path object's header.
///
/// The structure is described in https://github.com/swiftlang/swift/blob/main/docs/ABI/KeyPaths.md. The runtime is
/// free to change it, and its bit assignments already differ from that page, hence the self-test. Every read is
/// checked against the buffer's size.
private struct KeyPathBuffer {
  private let bytes: UnsafeRawBufferPointer
  private var position: Int = 0

  private static let wordSize: Int = MemoryLayout<Int>.size

  static func read<Result>(_ keyPath: AnyKeyPath, _ body: (inout KeyPathBuffer) -> Result?) -> Result? {
    withExtendedLifetime(keyPath) {
      // The object starts with its class, its reference counts and a key-value coding string.
      let start: UnsafeRawPointer = UnsafeRawPointer(Unmanaged.passUnretained(keyPath).toOpaque()) + 3 * wordSize
      let header: UInt32 = start.load(as: UInt32.self)
      guard header & Bits.reservedInBufferHeader == 0 else { return nil }
      var buffer = KeyPathBuffer(
        bytes: UnsafeRawBufferPointer(start: start + wordSize, count: Int(header & Bits.payload)))
      return body(&buffer)
    }
  }

  mutating func components(genericWitnesses: Int) -> [KeyPathComponent]? {
    var components: [KeyPathComponent] = []
    while position < bytes.count {
      // The type of the value so far lies between two components.
      if !components.isEmpty, next(Int.self) == nil { return nil }
      guard let component = nextComponent(genericWitnesses: genericWitnesses) else { return nil }
      components.append(component)
    }
    return components
  }

  private mutating func nextComponent(genericWitnesses: Int) -> KeyPathComponent? {
    guard let header = next(UInt32.self) else { return nil }
    switch Kind(rawValue: (header & Bits.kind) >> 24) {
    case .structField, .classField:
      let offset: UInt32? = header & Bits.offset == Bits.offset ? next(UInt32.self) : header & Bits.offset
      return offset.map { .stored(offset: Int($0)) }
    case .computed:
      return nextAccessors(header: header)?.component(genericWitnesses: genericWitnesses)
    case .optional:
      switch header & Bits.payload {
      case 0: return .optionalChain
      case 1: return .optionalWrap
      case 2: return .optionalForce
      default: return nil
      }
    case nil:
      return nil
    }
  }

  private mutating func nextAccessors(header: UInt32) -> Accessors? {
    guard let id = next(Int.self), let getter = next(Int.self) else { return nil }
    if header & Bits.hasSetter != 0, next(Int.self) == nil { return nil }
    guard header & Bits.hasArguments != 0 else { return Accessors(header: header, id: id, getter: getter) }
    guard let size = next(Int.self), let witnesses = next(Int.self) else { return nil }
    if header & Bits.hasExternalArgumentSize != 0, next(Int.self) == nil { return nil }
    guard (0...bytes.count - position).contains(size) else { return nil }
    position += size
    return Accessors(header: header, id: id, getter: getter, argumentWitnesses: witnesses)
  }

  private mutating func next<Integer: FixedWidthInteger & BitwiseCopyable>(_: Integer.Type) -> Integer? {
    let size: Int = MemoryLayout<Integer>.size
    let start: Int = (position + size - 1) / size * size
    guard start + size <= bytes.count else { return nil }
    position = start + size
    return bytes.load(fromByteOffset: start, as: Integer.self)
  }

  private enum Kind: UInt32 {
    case structField = 1
    case computed, classField, optional
  }

  private enum Bits {
    static let reservedInBufferHeader: UInt32 = 0x1F00_0000
    static let kind: UInt32 = 0x7F00_0000
    static let payload: UInt32 = 0x00FF_FFFF
    /// All ones when the offset is too large for the header and follows it.
    static let offset: UInt32 = 0x007F_FFFF
    static let hasSetter: UInt32 = 0x0040_0000
    static let idIsFieldIndex: UInt32 = 0x0020_0000
    static let idIsWitnessIndex: UInt32 = 0x0010_0000
    static let hasArguments: UInt32 = 0x0008_0000
    static let hasExternalArgumentSize: UInt32 = 0x0000_0010
  }

  /// The body of a computed component.
  private struct Accessors {
    let header: UInt32
    let id: Int
    let getter: Int
    var argumentWitnesses: Int?

    func component(genericWitnesses: Int) -> KeyPathComponent {
      // Captured generic parameters all share the runtime's witness table; any other table manages subscript indices.
      if let argumentWitnesses, argumentWitnesses != genericWitnesses { return .other }
      if header & Bits.idIsFieldIndex != 0 { return .other }
      // The first requirements of all protocols share an index, so only the getter tells them apart.
      if header & Bits.idIsWitnessIndex != 0 { return .computed(id: getter, isProtocolRequirement: true) }
      return .computed(id: id, isProtocolRequirement: idIsRequirementDescriptor)
    }

    /// An address identifies a getter's code, a class's method descriptor or a resilient protocol's requirement
    /// descriptor. The last begins with flags that mean "instance getter": a class's has 0x12 for that, and no
    /// function begins with such an instruction.
    private var idIsRequirementDescriptor: Bool {
      UnsafeRawPointer(bitPattern: id)?.loadUnaligned(as: UInt32.self) == 0x13
    }
  }
}

// MARK: - Self-test

extension KeyPathBuffer {
  /// The address of the witness table for captured generic parameters, or nil if known key paths read wrongly.
  static let verifiedGenericWitnesses: Int? = {
    // Stored fields come first, because reading them follows no pointer.
    guard read(\Pair.second, { $0.components(genericWitnesses: 0) }) == [.stored(offset: wordSize)] else { return nil }
    let witnesses: Int? = read(genericCount(of: Int.self)) { buffer in
      buffer.next(UInt32.self).flatMap { buffer.nextAccessors(header: $0)?.argumentWitnesses }
    }
    guard let witnesses else { return nil }
    func steps(_ keyPath: AnyKeyPath) -> [KeyPathComponent] {
      read(keyPath) { $0.components(genericWitnesses: witnesses) } ?? []
    }
    let link: [KeyPathComponent] = steps(\Node.link)
    let count: [KeyPathComponent] = steps(\[Int].count)
    guard case .computed(_, false)? = link.first, case .computed(_, false)? = count.first,
      case .computed(_, true)? = steps(\(any Collection).count).first,
      steps(genericCount(of: Int.self)) == count,
      steps(\[Pair].[0].second) == [.other, .stored(offset: wordSize)],
      steps(\Node.link?.link!.value)
        == link + [.optionalChain] + link + [.optionalForce, .stored(offset: 2 * wordSize), .optionalWrap]
    else { return nil }
    return witnesses
  }()

  /// Unoptimised, so that the key path captures `Element`.
  @inline(never) @_optimize(none)
  private static func genericCount<Element>(of _: Element.Type) -> AnyKeyPath {
    \[Element].count
  }

  private struct Pair {
    var first: Int
    var second: Int
  }

  private class Node {
    let value: Int = 0
    var link: Node? { nil }
  }
}
