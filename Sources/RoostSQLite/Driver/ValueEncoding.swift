import CSQLite
import Foundation
import RoostStore

// How values are held in SQLite's storage classes. This is part of the file format.
//
// SQLite sorts numbers before text and text before blobs, so each form keeps Swift's order with no collation:
// - NaN, which SQLite would turn into NULL, is the text `NaN`, after every number.
// - An unsigned integer above `Int64.max` is 8 big-endian bytes, after every smaller one.
// - A UUID is its 16 bytes.
// - A decimal is ``DecimalText``.

/// Where SQLite takes a value: a statement's parameter or a function's result.
protocol ValueDestination {
  associatedtype Outcome
  func writeNull() -> Outcome
  func write(integer: Int64) -> Outcome
  func write(real: Double) -> Outcome
  /// The bytes are valid only during the call.
  func write(text: UnsafeRawBufferPointer) -> Outcome
  /// The bytes are valid only during the call.
  func write(blob: UnsafeRawBufferPointer) -> Outcome
  func write(list: [Value]) -> Outcome
}

extension Value {
  @inline(__always) func write<Destination: ValueDestination>(to destination: Destination) -> Destination.Outcome {
    switch self {
    case .null: destination.writeNull()
    case .integer(let value): destination.write(integer: value)
    case .unsigned(let value) where value <= UInt64(Int64.max): destination.write(integer: Int64(value))
    case .unsigned(let value): withUnsafeBytes(of: value.bigEndian) { destination.write(blob: $0) }
    case .real(let value): value.isNaN ? destination.write(string: "NaN") : destination.write(real: value)
    case .decimal(let value): DecimalText.encode(value).withUnsafeBytes { destination.write(text: $0) }
    case .text(let value): destination.write(string: value)
    case .uuid(let value): withUnsafeBytes(of: value.uuid) { destination.write(blob: $0) }
    case .blob(let value): value.withUnsafeBytes { destination.write(blob: $0) }
    case .list(let values): destination.write(list: values)
    }
  }
}

extension ValueDestination {
  @inline(__always) fileprivate func write(string: String) -> Outcome {
    var contiguous: String = string
    return contiguous.withUTF8 { write(text: UnsafeRawBufferPointer($0)) }
  }
}

/// Which of the encodings to undo when reading a column.
enum CellDecoding {
  case asStored
  case unsigned
  case real
  case decimal

  init(_ type: ScalarType) {
    switch type {
    case .unsigned: self = .unsigned
    case .real, .date: self = .real
    case .decimal: self = .decimal
    case .bool, .integer, .text, .uuid, .url, .data, .json: self = .asStored
    }
  }
}

extension Cell {
  /// Does what ``init(_:decoding:)`` does. Storing the usual cases one by one spares packing a cell as wide as a decimal.
  @inline(__always) static func read(
    _ value: OpaquePointer?, decoding: CellDecoding, into cell: UnsafeMutablePointer<Cell>
  ) throws {
    let type: Int32 = sqlite3_value_type(value)
    if type == SQLITE_NULL {
      cell.pointee = .null
    } else if type == SQLITE_INTEGER, decoding == .asStored {
      cell.pointee = .integer(sqlite3_value_int64(value))
    } else if type == SQLITE_TEXT, decoding == .asStored, let start = sqlite3_value_text(value) {
      cell.pointee = .text(UnsafeBufferPointer(start: start, count: Int(sqlite3_value_bytes(value))))
    } else if type == SQLITE_FLOAT || (type == SQLITE_INTEGER && decoding == .real) {
      cell.pointee = .real(sqlite3_value_double(value))
    } else {
      try readUnusual(value, decoding: decoding, into: cell)
    }
  }

  @inline(never) private static func readUnusual(
    _ value: OpaquePointer?, decoding: CellDecoding, into cell: UnsafeMutablePointer<Cell>
  ) throws {
    cell.pointee = try Cell(value, decoding: decoding)
  }

  /// Reads a `sqlite3_value`. What does not fit `decoding` is passed on as stored, for the caller to report.
  @inline(__always) init(_ value: OpaquePointer?, decoding: CellDecoding) throws {
    switch sqlite3_value_type(value) {
    case SQLITE_INTEGER:
      let integer: Int64 = sqlite3_value_int64(value)
      switch decoding {
      case .real: self = .real(Double(integer))
      case .unsigned where integer >= 0: self = .unsigned(UInt64(integer))
      default: self = .integer(integer)
      }
    case SQLITE_FLOAT:
      self = .real(sqlite3_value_double(value))
    case SQLITE_TEXT:
      guard let start = sqlite3_value_text(value) else { throw StoreError.outOfMemory }
      let bytes = UnsafeBufferPointer<UInt8>(start: start, count: Int(sqlite3_value_bytes(value)))
      self = decoding == .asStored ? .text(bytes) : Cell(text: bytes, decoding: decoding)
    case SQLITE_BLOB:
      let start: UnsafeRawPointer? = sqlite3_value_blob(value)
      let count = Int(sqlite3_value_bytes(value))
      guard start != nil || count == 0 else { throw StoreError.outOfMemory }
      if decoding == .unsigned, count == 8, let start {
        self = .unsigned(UInt64(bigEndian: start.loadUnaligned(as: UInt64.self)))
      } else {
        self = .blob(UnsafeBufferPointer(start: start?.assumingMemoryBound(to: UInt8.self), count: count))
      }
    default:
      self = .null
    }
  }

  /// Undoes the forms that are kept as text or as a blob. A number stays as it is.
  func decoded(_ decoding: CellDecoding) -> Cell {
    switch self {
    case .text(let bytes): Cell(text: bytes, decoding: decoding)
    case .blob(let bytes) where decoding == .unsigned && bytes.count == 8:
      .unsigned(UInt64(bigEndian: UnsafeRawBufferPointer(bytes).loadUnaligned(as: UInt64.self)))
    default: self
    }
  }

  private init(text: UnsafeBufferPointer<UInt8>, decoding: CellDecoding) {
    if decoding == .real, text.elementsEqual("NaN".utf8) {
      self = .real(.nan)
    } else if decoding == .decimal, let decimal = DecimalText.decode(text) {
      self = .decimal(decimal)
    } else {
      self = .text(text)
    }
  }
}
