/// A set of keys as bits. Keys come in runs, so this hashes one word where `Set` would hash up to 64 keys.
package struct KeySet: Sendable {
  private var words: [Key: UInt64] = [:]
  /// The word last added to, which is newer than its copy in `words`.
  private var current: (index: Key, bits: UInt64) = (0, 0)

  package init() {}

  package func contains(_ key: Key) -> Bool {
    ((key >> 6 == current.index ? current.bits : words[key >> 6] ?? 0) >> UInt64(key & 63)) & 1 == 1
  }

  /// Returns whether the key is new.
  package mutating func insert(_ key: Key) -> Bool {
    if key >> 6 != current.index {
      words[current.index] = current.bits
      current = (key >> 6, words[key >> 6] ?? 0)
    }
    let bit: UInt64 = 1 << UInt64(key & 63)
    defer { current.bits |= bit }
    return current.bits & bit == 0
  }
}
