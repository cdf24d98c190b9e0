/// The elements of a block of scalars, worked out on first use and kept for the life of the process.
///
/// Unchecked because the memory is never written after `init`.
struct CollationTable: @unchecked Sendable {
  typealias Elements = UnsafeBufferPointer<CollationElement>

  static let latin1: CollationTable = CollationTable(0..<0x100)
  private static let alphabets: CollationTable = CollationTable(0x100..<0x557)
  private static let extended: CollationTable = CollationTable(0x1E00..<0x20AD)
  private static let ligatures: CollationTable = CollationTable(0xFB00..<0xFB07)

  private let first: UInt32
  private let entries: UnsafePointer<Elements>
  /// The first primary weight of each scalar, which settles most comparisons.
  let primaries: UnsafePointer<UInt32>

  private init(_ block: Range<UInt32>) {
    let all: [[CollationElement]] = block.compactMap(Unicode.Scalar.init).map(CollationElement.elements)
    first = block.lowerBound
    entries = Self.permanent(all.map { Elements(start: Self.permanent($0), count: $0.count) })
    primaries = Self.permanent(all.map { $0[0].primary })
  }

  /// The elements of `scalar`, at least one, or nil where no table covers it.
  @inline(__always) static func elements(of scalar: UInt32) -> Elements? {
    switch scalar {
    case 0..<0x100: latin1[scalar]
    case 0x100..<0x557: alphabets[scalar]
    case 0x1E00..<0x20AD: extended[scalar]
    case 0xFB00..<0xFB07: ligatures[scalar]
    default: nil
    }
  }

  private subscript(scalar: UInt32) -> Elements { entries[Int(scalar - first)] }

  private static func permanent<Element>(_ values: [Element]) -> UnsafePointer<Element> {
    let memory: UnsafeMutablePointer<Element> = .allocate(capacity: values.count)
    memory.initialize(from: values, count: values.count)
    return UnsafePointer(memory)
  }
}
