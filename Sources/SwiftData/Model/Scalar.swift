import Foundation
import RoostStore

/// A type that has a column type of its own, and is read and written without `Codable`.
protocol Scalar: Codable {
  static var scalarType: ScalarType { get }
  /// Nil if the cell holds something else.
  init?(cell: Cell)
  /// The value as its column holds it, and as queries compare it.
  var storedValue: Value { get }
}

extension Scalar where Self: FixedWidthInteger {
  static var scalarType: ScalarType { isSigned || bitWidth < 64 ? .integer : .unsigned }

  @inline(__always) init?(cell: Cell) {
    switch cell {
    case .integer(let value): self.init(exactly: value)
    case .unsigned(let value): self.init(exactly: value)
    default: return nil
    }
  }

  @inline(__always) var storedValue: Value {
    Self.scalarType == .integer ? .integer(Int64(self)) : .unsigned(UInt64(self))
  }
}

extension Int: Scalar {}
extension Int8: Scalar {}
extension Int16: Scalar {}
extension Int32: Scalar {}
extension Int64: Scalar {}
extension UInt: Scalar {}
extension UInt8: Scalar {}
extension UInt16: Scalar {}
extension UInt32: Scalar {}
extension UInt64: Scalar {}

extension Bool: Scalar {
  static var scalarType: ScalarType { .bool }

  @inline(__always) init?(cell: Cell) {
    guard case .integer(let value) = cell, value == 0 || value == 1 else { return nil }
    self = value == 1
  }

  var storedValue: Value { .integer(self ? 1 : 0) }
}

extension Double: Scalar {
  static var scalarType: ScalarType { .real }

  @inline(__always) init?(cell: Cell) {
    guard case .real(let value) = cell else { return nil }
    self = value
  }

  var storedValue: Value { .real(self) }
}

extension Float: Scalar {
  static var scalarType: ScalarType { .real }

  init?(cell: Cell) {
    guard let value = Double(cell: cell) else { return nil }
    self.init(value)
  }

  var storedValue: Value { .real(Double(self)) }
}

extension Decimal: Scalar {
  static var scalarType: ScalarType { .decimal }

  init?(cell: Cell) {
    guard case .decimal(let value) = cell else { return nil }
    self = value
  }

  var storedValue: Value { .decimal(self) }
}

extension Date: Scalar {
  static var scalarType: ScalarType { .date }

  @inline(__always) init?(cell: Cell) {
    guard let seconds = Double(cell: cell) else { return nil }
    self.init(timeIntervalSinceReferenceDate: seconds)
  }

  var storedValue: Value { .real(timeIntervalSinceReferenceDate) }
}

/// The column holds the canonical form. Where that differs from the string, a second column has the original.
extension String: Scalar {
  static var scalarType: ScalarType { .text }

  @inline(__always) init?(cell: Cell) {
    guard let text = cell.text else { return nil }
    self = text
  }

  var storedValue: Value { .text(CanonicalText.canonical(self) ?? self) }
}

extension UUID: Scalar {
  static var scalarType: ScalarType { .uuid }

  @inline(__always) init?(cell: Cell) {
    guard case .blob(let bytes) = cell, bytes.count == 16 else { return nil }
    self.init(uuid: UnsafeRawBufferPointer(bytes).loadUnaligned(as: uuid_t.self))
  }

  var storedValue: Value { .uuid(self) }
}

extension URL: Scalar {
  static var scalarType: ScalarType { .url }

  init?(cell: Cell) {
    guard let url = cell.text.flatMap(URLText.url) else { return nil }
    self = url
  }

  var storedValue: Value { .text(URLText.text(self)) }
}

extension Data: Scalar {
  static var scalarType: ScalarType { .data }

  init?(cell: Cell) {
    guard case .blob(let bytes) = cell else { return nil }
    self.init(buffer: bytes)
  }

  var storedValue: Value { .blob(self) }
}
