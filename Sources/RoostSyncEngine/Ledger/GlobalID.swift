#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// What every store of an account calls one row.
  package struct GlobalID: Hashable, Comparable, Sendable {
    /// The places in a UUID's text.
    private static let dashes: [Int] = [8, 13, 18, 23]
    private static let digits: [Int] = (0..<36).filter { !dashes.contains($0) }
    /// By byte, with 255 for one that is no digit.
    private static let digitValues: [UInt8] = (0...255).map { (byte: UInt8) in
      UInt8(Character(Unicode.Scalar(byte)).hexDigitValue ?? 255)
    }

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
      var text: String = text
      guard let id = text.withUTF8(Self.init(spelling:)) else { return nil }
      self = id
    }

    private init?(spelling bytes: UnsafeBufferPointer<UInt8>) {
      guard bytes.count == 36, Self.dashes.allSatisfy({ bytes[$0] == UInt8(ascii: "-") }) else { return nil }
      var (number, faults): (UInt128, UInt8) = (0, 0)
      // No branch depends on a digit, since those are random.
      for index in Self.digits {
        let digit: UInt8 = Self.digitValues[Int(bytes[index])]
        (number, faults) = (number << 4 | UInt128(digit & 15), faults | digit)
      }
      guard faults < 16 else { return nil }
      self.init(high: UInt64(number >> 64), low: UInt64(truncatingIfNeeded: number))
    }

    /// The rows of one save differ only by their keys, so their ids are neighbours in an index.
    func advanced(by key: Key) -> GlobalID { GlobalID(high: high, low: low &+ UInt64(truncatingIfNeeded: key)) }

    func distance(to other: GlobalID) -> Int? {
      high == other.high && low <= other.low ? Int(exactly: other.low - low) : nil
    }

    var words: (UInt64, UInt64) { (high, low) }

    var value: Value { .uuid(UUID(uuid: unsafeBitCast((high.bigEndian, low.bigEndian), to: uuid_t.self))) }

    package var text: String { String(unsafeUninitializedCapacity: 36, initializingUTF8With: spell) }

    func appendJSON(to bytes: inout [UInt8]) {
      withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 38) { buffer in
        (buffer[0], buffer[37]) = (UInt8(ascii: "\""), UInt8(ascii: "\""))
        _ = spell(into: UnsafeMutableBufferPointer(rebasing: buffer[1..<37]))
        bytes += buffer
      }
    }

    private func spell(into buffer: UnsafeMutableBufferPointer<UInt8>) -> Int {
      var number: UInt128 = UInt128(high) << 64 | UInt128(low)
      for index in Self.dashes { buffer[index] = UInt8(ascii: "-") }
      for index in Self.digits {
        let digit = UInt8(truncatingIfNeeded: number >> 124)
        (buffer[index], number) = (digit + (digit < 10 ? 48 : 87), number << 4)
      }
      return 36
    }

    package static func < (left: GlobalID, right: GlobalID) -> Bool { (left.high, left.low) < (right.high, right.low) }
  }
#endif
