import Foundation

/// The stored form of a record's groups.
///
/// Every number is an unsigned LEB128. A group is its kind, its entity, a count and that many properties, a count
/// and that many runs of keys (first key, length), and a count and that many tombstones (length, UTF-8).
package enum HistoryCoding {
  package struct Outline {
    /// Without its keys.
    package var group: ChangeGroup
    package var runs: [Range<Key>] = []
    /// The number of keys in the runs.
    package var count: Int = 0
  }

  /// Runs make a few bytes stand for any number of keys, so damage must not be taken at its word.
  private static let mostKeys: Int = 200_000_000

  package static func encode(_ groups: [ChangeGroup]) -> Data {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(32)
    func put(_ number: some BinaryInteger) {
      var rest = UInt64(truncatingIfNeeded: number)
      while rest >= 0x80 {
        bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
        rest >>= 7
      }
      bytes.append(UInt8(rest))
    }
    for group in groups {
      put(group.kind.rawValue)
      put(group.entity)
      put(group.properties.count)
      for property in group.properties { put(property) }
      let runs: [Range<Key>] = runs(of: group.keys)
      put(runs.count)
      for run in runs {
        put(run.lowerBound)
        put(run.count)
      }
      put(group.tombstones.count)
      for tombstone in group.tombstones {
        put(tombstone.utf8.count)
        bytes += tombstone.utf8
      }
    }
    return Data(bytes)
  }

  /// - Parameter keyLimit: A bound on the keys that the store has handed out.
  package static func decode(_ bytes: UnsafeBufferPointer<UInt8>, keyLimit: Key) throws -> [ChangeGroup] {
    // All of a record is read before any run is spelled out, so damage costs no more memory than its own bytes.
    try outlines(bytes, keyLimit: keyLimit).map { outline in
      var group: ChangeGroup = outline.group
      group.keys.reserveCapacity(outline.count)
      for run in outline.runs { group.keys += run }
      return group
    }
  }

  /// The groups with their keys still in runs, which takes memory in proportion to `bytes`.
  package static func outlines(_ bytes: UnsafeBufferPointer<UInt8>, keyLimit: Key) throws -> [Outline] {
    var reader = Reader(bytes: bytes)
    var outlines: [Outline] = []
    var room: Int = mostKeys
    while reader.remaining > 0 {
      guard let kind = ChangeGroup.Kind(rawValue: UInt8(try reader.number(upTo: 255))) else { throw damage }
      var outline = Outline(group: ChangeGroup(kind, entity: try reader.number(), keys: []))
      for _ in 0..<(try reader.count()) { outline.group.properties.append(try reader.number()) }
      for _ in 0..<(try reader.count()) {
        let first: Int = try reader.number(upTo: Int(keyLimit))
        let length: Int = try reader.number(upTo: min(room, Int(keyLimit) - first, Int(keyLimit) - outline.count))
        if length > 0 { outline.runs.append(Key(first)..<Key(first + length)) }
        outline.count += length
        room -= length
      }
      for _ in 0..<(try reader.count()) { outline.group.tombstones.append(try reader.text()) }
      guard outline.group.tombstones.count == (kind == .delete ? outline.count * outline.group.properties.count : 0)
      else { throw damage }
      outlines.append(outline)
    }
    return outlines
  }

  private static func runs(of keys: [Key]) -> [Range<Key>] {
    var runs: [Range<Key>] = []
    guard var start = keys.first else { return runs }
    var end: Key = start
    for key in keys {
      if key != end {
        runs.append(start..<end)
        start = key
      }
      end = key + 1
    }
    runs.append(start..<end)
    return runs
  }

  static let damage: StoreError = StoreError(
    .damaged, "A record in the store's history is damaged.",
    remedy: "Delete the history with deleteHistory(_:), or restore the store from a backup.")

  private struct Reader {
    let bytes: UnsafeBufferPointer<UInt8>
    var offset: Int = 0

    var remaining: Int { bytes.count - offset }

    mutating func number(upTo limit: Int = .max) throws -> Int {
      var number: Int = 0
      for shift in stride(from: 0, to: 63, by: 7) where remaining > 0 {
        let byte: UInt8 = bytes[offset]
        offset += 1
        number |= Int(byte & 0x7f) << shift
        guard byte < 0x80 else { continue }
        if number <= limit { return number }
        break
      }
      throw damage
    }

    /// A number of things that each take at least a byte.
    mutating func count() throws -> Int {
      let count: Int = try number()
      guard count <= remaining else { throw damage }
      return count
    }

    mutating func text() throws -> String {
      let length: Int = try count()
      offset += length
      return String(decoding: bytes[(offset - length)..<offset], as: UTF8.self)
    }
  }
}
