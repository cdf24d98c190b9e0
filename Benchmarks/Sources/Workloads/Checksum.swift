import Foundation

/// A digest of values and their order, which shows that the two sides saw the same data.
///
/// It runs while the clock does, so it takes a word at a time and is inlined into its callers.
@usableFromInline
package struct Checksum: Codable, Equatable {
  @usableFromInline var state: UInt64 = 0xCBF2_9CE4_8422_2325

  package init() {}

  @inlinable package mutating func add(word: UInt64) {
    state = (state ^ word) &* 0x9E37_79B9_7F4A_7C15
    state ^= state >> 32
  }

  @inlinable package mutating func add(_ value: Int) { add(word: UInt64(truncatingIfNeeded: value)) }
  @inlinable package mutating func add(_ value: Bool) { add(word: value ? 1 : 0) }
  @inlinable package mutating func add(_ value: Double) { add(word: value.bitPattern) }
  @inlinable package mutating func add(_ value: Date) { add(value.timeIntervalSinceReferenceDate) }

  /// A random UUID differs between the sides in all but its version.
  @inlinable package mutating func add(_ value: UUID) { add(Int(value.uuid.6 >> 4)) }

  @inlinable package mutating func add(_ value: String) {
    var text: String = value
    text.withUTF8 { utf8 in
      let bytes = UnsafeRawBufferPointer(utf8)
      var offset: Int = 0
      while offset + 8 <= bytes.count {
        add(word: bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
        offset += 8
      }
      add(word: bytes[offset...].reduce(UInt64(bytes.count)) { $0 << 8 | UInt64($1) })
    }
  }
}

extension Checksum: CustomStringConvertible {
  @usableFromInline package var description: String { String(state, radix: 16) }
}
