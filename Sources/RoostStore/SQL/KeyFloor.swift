import Foundation

/// Keeps a store that has been copied or restored from handing out keys that it has used before.
///
/// A backup knows nothing of the keys that were used after it was made, and programs may still hold identifiers with
/// those. So a store notes which file or server it is in. Once it finds itself in another, its new keys start at the
/// number of microseconds since 2001, which is past whatever any earlier copy can have reached.
///
/// The note is a row of the metadata: the lowest key to hand out, a space, and the place.
struct KeyFloor {
  /// How far to skip at the least, for a clock that is wrong.
  private static let shortestSkip: Key = 1 << 30

  let channel: Channel

  /// The SQL for the two values that ``value(stored:place:)`` takes.
  var columns: String {
    "(SELECT \"value\" FROM \(channel.table(Names.metadata)) WHERE \"name\" = '\(Names.keyFloor)'), \(channel.place)"
  }

  /// Nil unless the floor was set in this place.
  static func value(stored: Cell, place: Cell) -> Key? {
    guard case .text(let stored) = stored, case .text(let place) = place,
      let space = stored.firstIndex(of: UInt8(ascii: " ")), stored[(space + 1)...].elementsEqual(place)
    else { return nil }
    return Key(String(decoding: stored[..<space], as: UTF8.self)).flatMap { (1..<Limits.keys).contains($0) ? $0 : nil }
  }

  /// The highest of the counters of keys.
  func highestCounter() throws -> Key {
    try channel.integers(
      """
      SELECT max("next") FROM \(channel.table(Names.counters)) \
      WHERE "counter" <> \(Reservations.positions) AND "next" < \(Limits.keys)
      """
    ).first ?? 0
  }

  /// Skips ahead, and returns the new floor.
  ///
  /// - Parameter used: A bound on keys that the counters no longer show.
  @discardableResult func raise(past used: Key = 0) throws -> Key {
    let clock: Double = min(Date().timeIntervalSinceReferenceDate * 1e6, Double(Limits.keys / 2))
    let floor: Key = max(Key(clock), max(used, try highestCounter()) + Self.shortestSkip)
    try set(floor)
    return floor
  }

  func set(_ floor: Key) throws {
    try channel.enqueueUnlogged(
      """
      INSERT INTO \(channel.table(Names.metadata)) ("name", "value") \
      VALUES ('\(Names.keyFloor)', \(channel.dialect.placeholder(0, type: .text)) || \(channel.place)) \
      ON CONFLICT ("name") DO UPDATE SET "value" = excluded."value"
      """, [.text("\(floor) ")])
  }
}
