import Foundation
import RoostStore

/// A binary property list, read an object at a time.
///
/// Foundation's reader builds the whole tree without a bound on its size, and keeps an archive's references private.
package final class PropertyList {
  /// A collection holds the numbers of its objects.
  enum Object {
    case leaf(CodedValue)
    /// An index into a keyed archive's objects.
    case reference(Int)
    case array([Int])
    case dictionary([String: Int])
  }

  static let malformed: StoreError = .malformed("Its property list is damaged.")
  /// Leaves room for the struct that the value may be a member of.
  static let depthLimit: Int = Limits.nesting / 2

  private static let signature: [UInt8] = Array("bplist00".utf8)
  private static let trailerSize: Int = 32

  let top: Int
  private let bytes: [UInt8]
  private let offsetSize: Int
  private let numberSize: Int
  private let objectCount: Int
  private let offsetTable: Int
  /// The bytes that reading may still produce. Objects are shared, so a short list can describe an endless tree.
  private var allowance: Int

  package static func begins(_ bytes: some Sequence<UInt8>) -> Bool { bytes.starts(with: signature) }

  /// - Parameter allowance: For bytes that were inflated, whose number says nothing of what the file has paid for them.
  package init(_ bytes: [UInt8], allowance: Int? = nil) throws {
    let trailer: Int = bytes.count - Self.trailerSize
    guard Self.begins(bytes), trailer >= Self.signature.count else { throw Self.malformed }
    self.bytes = bytes
    self.allowance = allowance ?? 8 << 20 + bytes.count * 128
    (offsetSize, numberSize) = (Int(bytes[trailer + 6]), Int(bytes[trailer + 7]))
    objectCount = try Self.size(bytes[(trailer + 8)..<(trailer + 16)], upTo: trailer)
    top = try Self.size(bytes[(trailer + 16)..<(trailer + 24)], upTo: trailer)
    offsetTable = try Self.size(bytes[(trailer + 24)...], upTo: trailer)
    guard (1...8).contains(offsetSize), (1...8).contains(numberSize) else { throw Self.malformed }
  }

  /// The whole list or, if it is a keyed archive, its root object.
  package func value() throws -> CodedValue {
    guard let archive = try KeyedArchive(self) else { return try value(top, depth: 0) }
    return try archive.value(archive.root)
  }

  private func value(_ number: Int, depth: Int) throws -> CodedValue {
    guard depth < Self.depthLimit else { throw Self.malformed }
    switch try object(number) {
    case .leaf(let leaf): return leaf
    case .array(let elements): return .array(try elements.map { try value($0, depth: depth + 1) })
    case .dictionary(let members): return .object(try members.mapValues { try value($0, depth: depth + 1) })
    case .reference: throw Self.malformed
    }
  }

  func object(_ number: Int) throws -> Object {
    var (marker, place): (UInt8, Int) = try start(of: number)
    let detail = Int(marker & 0xF)
    switch marker >> 4 {
    case 0x0 where [0, 8, 9].contains(detail): return .leaf(detail == 0 ? .null : .bool(detail == 9))
    case 0x1 where detail <= 4: return .leaf(try Self.integer(take(1 << detail, at: &place)))
    case 0x2 where detail == 2:
      return .leaf(.real(Double(Float(bitPattern: UInt32(Self.bigEndian(try take(4, at: &place)))))))
    case 0x2 where detail == 3, 0x3 where detail == 3:
      let real = Double(bitPattern: Self.bigEndian(try take(8, at: &place)))
      return .leaf(marker >> 4 == 0x2 ? .real(real) : .date(Date(timeIntervalSinceReferenceDate: real)))
    case 0x4: return .leaf(.data(Data(try take(count(marker, at: &place), at: &place))))
    case 0x5, 0x6: return .leaf(.string(try string(marker, at: &place)))
    case 0x8 where detail < 8: return .reference(try Self.size(take(detail + 1, at: &place), upTo: bytes.count))
    case 0xA, 0xC: return .array(try numbers(count(marker, at: &place), at: &place))
    case 0xD:
      let count: Int = try count(marker, at: &place)
      var members: [String: Int] = [:]
      for (key, member) in zip(try numbers(count, at: &place), try numbers(count, at: &place)) {
        (marker, place) = try start(of: key)
        guard members.updateValue(member, forKey: try string(marker, at: &place)) == nil else { throw Self.malformed }
      }
      return .dictionary(members)
    default: throw Self.malformed
    }
  }

  /// An object's first byte, and the place after it.
  private func start(of number: Int) throws -> (marker: UInt8, place: Int) {
    guard number < objectCount else { throw Self.malformed }
    var entry: Int = offsetTable + number * offsetSize
    let offset: Int = try Self.size(take(offsetSize, at: &entry), upTo: bytes.count - 1)
    try spend(MemoryLayout<CodedValue>.stride)
    return (bytes[offset], offset + 1)
  }

  private func string(_ marker: UInt8, at place: inout Int) throws -> String {
    let count: Int = try count(marker, at: &place)
    if marker >> 4 == 0x5, let text = String(validating: try take(count, at: &place), as: UTF8.self) { return text }
    guard marker >> 4 == 0x6 else { throw Self.malformed }
    let pairs: ArraySlice<UInt8> = try take(count * 2, at: &place)
    let units: [UInt16] = stride(from: pairs.startIndex, to: pairs.endIndex, by: 2).map {
      UInt16(pairs[$0]) << 8 | UInt16(pairs[$0 + 1])
    }
    guard let text = String(validating: units, as: UTF16.self) else { throw Self.malformed }
    return text
  }

  /// A count is in the marker or, from 15 on, in an integer after it.
  private func count(_ marker: UInt8, at place: inout Int) throws -> Int {
    guard marker & 0xF == 0xF else { return Int(marker & 0xF) }
    guard let next = try take(1, at: &place).first, (0x10...0x13).contains(next) else { throw Self.malformed }
    return try Self.size(take(1 << Int(next & 0xF), at: &place), upTo: bytes.count)
  }

  private func numbers(_ count: Int, at place: inout Int) throws -> [Int] {
    try spend(count * MemoryLayout<Int>.stride)
    return try (0..<count).map { _ in try Self.size(take(numberSize, at: &place), upTo: objectCount) }
  }

  private func take(_ count: Int, at place: inout Int) throws -> ArraySlice<UInt8> {
    guard place + count <= bytes.count else { throw Self.malformed }
    try spend(count)
    place += count
    return bytes[(place - count)..<place]
  }

  private func spend(_ cost: Int) throws {
    allowance -= cost
    guard allowance >= 0 else { throw StoreError.malformed("Its property list repeats itself beyond all bounds.") }
  }

  /// Up to 4 bytes are unsigned and 8 are signed. 16 are for what only `UInt64` holds.
  private static func integer(_ bytes: ArraySlice<UInt8>) throws -> CodedValue {
    let low: UInt64 = bigEndian(bytes.suffix(8))
    guard bytes.count == 16 else { return .integer(Int64(bitPattern: low)) }
    guard bigEndian(bytes.prefix(8)) == 0 else { throw malformed }
    return .unsigned(low)
  }

  private static func size(_ bytes: ArraySlice<UInt8>, upTo limit: Int) throws -> Int {
    guard let size = Int(exactly: bigEndian(bytes)), size <= limit else { throw malformed }
    return size
  }

  static func bigEndian(_ bytes: ArraySlice<UInt8>) -> UInt64 {
    var value: UInt64 = 0
    for byte in bytes { value = value << 8 | UInt64(byte) }
    return value
  }
}
