import Foundation
import RoostStore

/// A common attribute type, whose field can be read and written without generic code.
///
/// A shortcut takes only the plain cases. For the rest it returns false, and the attribute's own coding decides.
enum Shortcut: UInt8 {
  case none
  case int, double, bool, date, string, uuid
  case optionalInt, optionalDouble, optionalBool, optionalDate, optionalString, optionalUUID
  /// A value of one byte, whose coding a ``CaseMemo`` remembers.
  case smallEnum

  init(_ type: Any.Type) {
    let types: [Any.Type] = [Int.self, Double.self, Bool.self, Date.self, String.self, UUID.self]
    self = types.firstIndex { $0 == type }.flatMap { Shortcut(rawValue: UInt8($0 + 1)) } ?? .none
  }

  func optional(fieldSize: Int) -> Shortcut {
    switch self {
    case .int, .double, .bool, .date, .string, .uuid: Shortcut(rawValue: rawValue + 6) ?? .none
    case .smallEnum where fieldSize == 1: self
    default: .none
    }
  }

  @inline(__always) func load(_ cells: UnsafePointer<Cell>, into field: UnsafeMutableRawPointer) -> Bool {
    @inline(__always) func load<S: Scalar>(_ type: S.Type) -> Bool {
      guard let value = S(cell: cells.pointee) else { return false }
      field.assumingMemoryBound(to: _Field<S>.self).pointee.value = value
      return true
    }
    @inline(__always) func loadOptional<S: Scalar>(_ type: S.Type) -> Bool {
      let value: S? = S(cell: cells.pointee)
      guard value != nil || cells.pointee.isNull else { return false }
      field.assumingMemoryBound(to: _Field<S?>.self).pointee.value = .some(value)
      return true
    }
    switch self {
    case .int: return load(Int.self)
    case .double: return load(Double.self)
    case .bool: return load(Bool.self)
    case .date: return load(Date.self)
    case .string: return cells[1].isNull && load(String.self)
    case .uuid: return load(UUID.self)
    case .optionalInt: return loadOptional(Int.self)
    case .optionalDouble: return loadOptional(Double.self)
    case .optionalBool: return loadOptional(Bool.self)
    case .optionalDate: return loadOptional(Date.self)
    case .optionalString: return cells[1].isNull && loadOptional(String.self)
    case .optionalUUID: return loadOptional(UUID.self)
    case .none, .smallEnum: return false
    }
  }

  /// Whether two fields would be stored alike, if that is quick to tell.
  func isSame(_ first: UnsafeRawPointer, _ second: UnsafeRawPointer) -> Bool? {
    @inline(__always) func compare<S: Scalar>(_ type: S.Type) -> Bool {
      first.load(as: _Field<S>.self).value?.storedValue == second.load(as: _Field<S>.self).value?.storedValue
    }
    switch self {
    case .int: return compare(Int.self)
    case .double: return compare(Double.self)
    case .bool: return compare(Bool.self)
    case .date: return compare(Date.self)
    case .string:
      return first.load(as: _Field<String>.self).value.map(Value.text)
        == second.load(as: _Field<String>.self).value.map(Value.text)
    case .smallEnum: return first.load(as: UInt8.self) == second.load(as: UInt8.self)
    default: return nil
    }
  }

  @inline(__always) func encode(_ field: UnsafeRawPointer, into values: inout [Value]) -> Bool {
    @inline(__always) func read<V>(_ type: V.Type) -> V? { field.assumingMemoryBound(to: _Field<V>.self).pointee.value }
    @inline(__always) func encode<S: Scalar>(_ value: S??) -> Bool {
      guard let value else { return false }
      values.append(value?.storedValue ?? .null)
      return true
    }
    @inline(__always) func encodeText(_ text: String??) -> Bool {
      guard let text, text?.utf8.count ?? 0 <= Limits.valueSize, text.flatMap(CanonicalText.canonical) == nil else {
        return false
      }
      values.append(text.map(Value.text) ?? .null)
      values.append(.null)
      return true
    }
    switch self {
    case .int: return encode(read(Int.self).map(Optional.some))
    case .double: return encode(read(Double.self).map(Optional.some))
    case .bool: return encode(read(Bool.self).map(Optional.some))
    case .date: return encode(read(Date.self).map(Optional.some))
    case .string: return encodeText(read(String.self).map(Optional.some))
    case .uuid: return encode(read(UUID.self).map(Optional.some))
    case .optionalInt: return encode(read(Int?.self))
    case .optionalDouble: return encode(read(Double?.self))
    case .optionalBool: return encode(read(Bool?.self))
    case .optionalDate: return encode(read(Date?.self))
    case .optionalString: return encodeText(read(String?.self))
    case .optionalUUID: return encode(read(UUID?.self))
    case .none, .smallEnum: return false
    }
  }
}

/// Remembers how the cases of a small enum are stored, so that each goes through `Codable` once and not once a row.
final class CaseMemo {
  private static let limit: Int = 64

  /// A field's byte, and what its first column holds when the others are null.
  private var decoded: [(byte: UInt8, value: Value)] = []
  private var encoded: [(byte: UInt8, value: Value)] = []

  func load(_ attribute: AttributeProperty, from row: Row, at cell: Int, width: Int, into instance: Instance) throws {
    guard width == 1 || row[cell + 1].isNull else { return try attribute.load(row, at: cell, into: instance) }
    let field: UnsafeMutableRawPointer = instance.address + attribute.offset
    let stored: Cell = row[cell]
    for index in decoded.indices where stored.equals(decoded[index].value) {
      return field.storeBytes(of: decoded[index].byte, as: UInt8.self)
    }
    try attribute.load(row, at: cell, into: instance)
    if decoded.count < Self.limit {
      decoded.append((field.load(as: UInt8.self), stored.value(as: attribute.columns[0].type)))
    }
  }

  func encode(_ attribute: AttributeProperty, of instance: Instance, width: Int, into values: inout [Value]) throws {
    let field: UnsafeMutableRawPointer = instance.address + attribute.offset
    let byte: UInt8 = field.load(as: UInt8.self)
    for index in encoded.indices where encoded[index].byte == byte {
      values.append(encoded[index].value)
      if width == 2 { values.append(.null) }
      return
    }
    try attribute.encode(instance, into: &values)
    // Encoding fills an empty field, so the byte is read again.
    if width == 1 || values[values.count - 1].isNull, encoded.count < Self.limit {
      encoded.append((field.load(as: UInt8.self), values[values.count - width]))
    }
  }
}

extension Cell {
  @inline(__always) fileprivate func equals(_ value: Value) -> Bool {
    switch (self, value) {
    case (.null, .null): return true
    case (.integer(let stored), .integer(let known)): return stored == known
    case (.text(let bytes), .text(var known)):
      return known.utf8.count == bytes.count && known.withUTF8 { $0.elementsEqual(bytes) }
    default: return false
    }
  }
}
