#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// What every store of an account calls one row.
  package struct GlobalID: Hashable, Comparable, Sendable {
    private let high: UInt64
    private let low: UInt64

    private init(high: UInt64, low: UInt64) {
      (self.high, self.low) = (high, low)
    }

    private init(_ bytes: UnsafeRawBufferPointer) {
      high = bytes.loadUnaligned(as: UInt64.self).bigEndian
      low = bytes.loadUnaligned(fromByteOffset: 8, as: UInt64.self).bigEndian
    }

    init(_ digest: Digest) {
      self = digest.bytes.withUnsafeBytes(GlobalID.init)
    }

    init?(_ cell: Cell) {
      guard case .blob(let bytes) = cell, bytes.count == 16 else { return nil }
      self.init(UnsafeRawBufferPointer(bytes))
    }

    /// Reads a UUID. `Foundation.UUID` takes twenty times as long.
    init?(_ text: String) {
      var (high, low, index): (UInt64, UInt64, Int) = (0, 0, 0)
      for byte in text.utf8 {
        defer { index += 1 }
        guard !Self.hasDash(at: index) else {
          if byte == UInt8(ascii: "-") { continue } else { return nil }
        }
        let (digit, letter): (UInt8, UInt8) = (byte &- UInt8(ascii: "0"), (byte | 32) &- UInt8(ascii: "a"))
        guard digit < 10 || letter < 6 else { return nil }
        (high, low) = (high << 4 | low >> 60, low << 4 | UInt64(digit < 10 ? digit : letter + 10))
      }
      guard index == 36 else { return nil }
      self.init(high: high, low: low)
    }

    /// The rows of one save differ only by their keys, so their ids are neighbours in an index.
    func advanced(by key: Key) -> GlobalID { GlobalID(high: high, low: low &+ UInt64(truncatingIfNeeded: key)) }

    var value: Value { .uuid(UUID(uuid: unsafeBitCast((high.bigEndian, low.bigEndian), to: uuid_t.self))) }

    package var text: String {
      String(unsafeUninitializedCapacity: 36) { buffer in
        var (high, low): (UInt64, UInt64) = (high, low)
        for index in 0..<36 {
          let digit = UInt8(high >> 60)
          buffer[index] = Self.hasDash(at: index) ? UInt8(ascii: "-") : digit + (digit < 10 ? 48 : 87)
          if !Self.hasDash(at: index) { (high, low) = (high << 4 | low >> 60, low << 4) }
        }
        return 36
      }
    }

    package static func < (left: GlobalID, right: GlobalID) -> Bool { (left.high, left.low) < (right.high, right.low) }

    private static func hasDash(at index: Int) -> Bool { index == 8 || index == 13 || index == 18 || index == 23 }
  }
#endif
