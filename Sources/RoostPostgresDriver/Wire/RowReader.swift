#if Postgres
  import CPostgres
  import Foundation
  import RoostStore

  /// Turns the binary rows of one statement into cells.
  final class RowReader {
    private let columns: [(wire: WireType?, wanted: ScalarType?)]
    private let cells: UnsafeMutableBufferPointer<Cell>

    init(_ result: ServerResult, as types: [ScalarType]) {
      columns = (0..<Int(PQnfields(result.pointer))).map {
        (WireType(ofResult: PQftype(result.pointer, Int32($0))), $0 < types.count ? types[$0] : nil)
      }
      cells = .allocate(capacity: columns.count)
      cells.initialize(repeating: .null)
    }

    deinit {
      cells.deallocate()
    }

    func read(_ result: ServerResult, body: (Row) throws -> Void) rethrows {
      for row in 0..<PQntuples(result.pointer) {
        for (index, column) in columns.enumerated() {
          let place = Int32(truncatingIfNeeded: index)
          let length = Int(PQgetlength(result.pointer, row, place))
          if length == 0, PQgetisnull(result.pointer, row, place) == 1 {
            cells[index] = .null
          } else {
            let bytes = UnsafeRawBufferPointer(
              start: PQgetvalue(result.pointer, row, place), count: length)
            cells[index] = Self.cell(bytes, column.wire, wanted: column.wanted)
          }
        }
        try withExtendedLifetime(result) { try body(Row(cells)) }
      }
    }

    /// What does not fit the type that is wanted is passed on as it is, for the caller to report.
    @inline(__always) private static func cell(_ bytes: UnsafeRawBufferPointer, _ type: WireType?, wanted: ScalarType?)
      -> Cell
    {
      switch type {
      case .int8: .integer(Int64(bigEndian: bytes.loadUnaligned(as: Int64.self)))
      case .int4: .integer(Int64(Int32(bigEndian: bytes.loadUnaligned(as: Int32.self))))
      case .int2: .integer(Int64(Int16(bigEndian: bytes.loadUnaligned(as: Int16.self))))
      case .bool: .integer(Int64(bytes[0]))
      case .float8: .real(Double(bitPattern: UInt64(bigEndian: bytes.loadUnaligned(as: UInt64.self))))
      case .text, .name: .text(bytes.assumingMemoryBound(to: UInt8.self))
      case .numeric: number(bytes, as: wanted) ?? .blob(bytes.assumingMemoryBound(to: UInt8.self))
      default: .blob(bytes.assumingMemoryBound(to: UInt8.self))
      }
    }

    private static func number(_ bytes: UnsafeRawBufferPointer, as wanted: ScalarType?) -> Cell? {
      guard let digits = Numeric.digits(of: bytes) else { return wanted == .decimal ? .decimal(.nan) : nil }
      return switch wanted {
      case .unsigned: UInt64(digits).map(Cell.unsigned)
      case .integer: Int64(digits).map(Cell.integer)
      default: Decimal(string: digits).map(Cell.decimal)
      }
    }
  }
#endif
