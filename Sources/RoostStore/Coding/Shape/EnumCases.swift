/// The cases of an enum that is known only as a type.
package enum EnumCases {
  /// What a `CaseIterable` type lists; empty for any other type.
  static func listed<T>(by type: T.Type) -> [T] {
    func cases<Listing: CaseIterable>(of type: Listing.Type) -> [T] { type.allCases.compactMap { $0 as? T } }
    guard let type = type as? any CaseIterable.Type else { return [] }
    return cases(of: type)
  }

  /// The cases of an enum without payloads, in order of declaration; empty for any other type.
  ///
  /// This rests on Swift's ABI: such an enum is laid out as the index of its case. Should a check fail, callers fall
  /// back on ``listed(by:)`` and on `init(from:)`.
  package static func plain<T>(of type: T.Type) -> [T] {
    guard _isPOD(type), let count = plainCaseCount(of: type), count <= 0x10000,
      MemoryLayout<T>.size == (count <= 1 ? 0 : count <= 0x100 ? 1 : 2)
    else { return [] }
    let cases: [T] = (0..<count).map { value(of: type, tag: $0) }
    // The count takes a payload of no size for none.
    return type is any CustomReflectable.Type || cases.allSatisfy({ Mirror(reflecting: $0).children.isEmpty })
      ? cases : []
  }

  /// Reads the metadata of an enum: its kind, then its descriptor, which counts cases with and without payloads.
  /// See https://github.com/swiftlang/swift/blob/main/docs/ABI/TypeMetadata.rst.
  private static func plainCaseCount(of type: Any.Type) -> Int? {
    let enumKind: Int = 0x201
    let metadata: UnsafeRawPointer = unsafeBitCast(type, to: UnsafeRawPointer.self)
    guard metadata.load(as: Int.self) == enumKind else { return nil }
    let descriptor: UnsafeRawPointer = metadata.load(fromByteOffset: MemoryLayout<Int>.size, as: UnsafeRawPointer.self)
    let withPayload: UInt32 = descriptor.load(fromByteOffset: 20, as: UInt32.self) & 0xFF_FFFF
    return withPayload == 0 ? Int(descriptor.load(fromByteOffset: 24, as: UInt32.self)) : nil
  }

  private static func value<T>(of type: T.Type, tag: Int) -> T {
    MemoryLayout<T>.size == 2
      ? withUnsafeBytes(of: UInt16(tag)) { $0.loadUnaligned(as: type) }
      : withUnsafeBytes(of: UInt8(tag)) { $0.loadUnaligned(as: type) }
  }
}
