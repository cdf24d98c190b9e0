import Foundation

/// One column of the row under a cursor. Text and bytes are borrowed from the driver until the cursor moves.
///
/// A cell reports what is stored, which after damage may not be what the column's type promises.
@usableFromInline package enum Cell {
  case null
  case integer(Int64)
  case unsigned(UInt64)
  case real(Double)
  case decimal(Decimal)
  case text(UnsafeBufferPointer<UInt8>)
  /// Also a UUID, as its 16 bytes.
  case blob(UnsafeBufferPointer<UInt8>)

  @inlinable package var isNull: Bool {
    if case .null = self { true } else { false }
  }

  @inlinable package var integer: Int64? {
    if case .integer(let value) = self { value } else { nil }
  }

  @inlinable package var text: String? {
    if case .text(let bytes) = self { String(decoding: bytes, as: UTF8.self) } else { nil }
  }

  /// The bytes of text or data.
  @inlinable package var bulk: Int {
    switch self {
    case .text(let bytes), .blob(let bytes): bytes.count
    default: 0
    }
  }

  /// A copy that outlives the cursor.
  package func value(as type: ScalarType) -> Value {
    switch self {
    case .null: .null
    case .integer(let value): .integer(value)
    case .unsigned(let value): .unsigned(value)
    case .real(let value): .real(value)
    case .decimal(let value): .decimal(value)
    case .text(let bytes): .text(String(decoding: bytes, as: UTF8.self))
    case .blob(let bytes) where type == .uuid && bytes.count == 16:
      .uuid(UUID(uuid: UnsafeRawBufferPointer(bytes).loadUnaligned(as: uuid_t.self)))
    case .blob(let bytes): .blob(Data(buffer: bytes))
    }
  }
}

/// The row under a cursor, filled by the driver so that reading a column is no call through a protocol.
package typealias Row = UnsafeBufferPointer<Cell>

extension [Value] {
  /// Lends the values as the row that a driver would give for them.
  package func withRow<Result>(_ body: (Row) throws -> Result) rethrows -> Result {
    var buffers: [UnsafeMutableBufferPointer<UInt8>] = []
    defer { for buffer in buffers { buffer.deallocate() } }
    func copy(_ bytes: some Collection<UInt8>) -> UnsafeBufferPointer<UInt8> {
      let buffer: UnsafeMutableBufferPointer<UInt8> = .allocate(capacity: bytes.count)
      _ = buffer.initialize(from: bytes)
      buffers.append(buffer)
      return UnsafeBufferPointer(buffer)
    }
    let cells: [Cell] = map { value in
      switch value {
      case .null, .list: .null
      case .integer(let number): .integer(number)
      case .unsigned(let number): .unsigned(number)
      case .real(let number): .real(number)
      case .decimal(let number): .decimal(number)
      case .text(let text): .text(copy(text.utf8))
      case .uuid(let uuid): .blob(Swift.withUnsafeBytes(of: uuid.uuid) { copy($0) })
      case .blob(let data): .blob(copy(data))
      }
    }
    return try cells.withUnsafeBufferPointer(body)
  }
}
