import Foundation
import RoostStore

/// A common attribute type, whose field can be read and written without generic code.
///
/// A shortcut takes only the plain cases. For the rest the attribute's own coding decides.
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

  /// Whether loading the cells would leave the field as it is.
  @inline(__always) func matches(_ cells: UnsafePointer<Cell>, field: UnsafeRawPointer) -> Bool {
    @inline(__always) func read<V>(_ type: V.Type) -> V? { field.assumingMemoryBound(to: _Field<V>.self).pointee.value }
    @inline(__always) func matches<S: Scalar & Equatable>(_ value: S??) -> Bool {
      value == .some(S(cell: cells.pointee))
    }
    @inline(__always) func matchesText(_ value: String??) -> Bool {
      guard case .some(.some(let text)) = value, case .text(let bytes) = cells.pointee else {
        return value == .some(nil) && cells.pointee.isNull
      }
      return text.utf8.withContiguousStorageIfAvailable {
        $0.count == bytes.count && ($0.isEmpty || memcmp($0.baseAddress!, bytes.baseAddress!, $0.count) == 0)
      } == true
    }
    switch self {
    case .int: return matches(read(Int.self).map(Optional.some))
    case .double: return matches(read(Double.self).map(Optional.some))
    case .bool: return matches(read(Bool.self).map(Optional.some))
    case .date: return matches(read(Date.self).map(Optional.some))
    case .string: return matchesText(read(String.self).map(Optional.some))
    case .uuid: return matches(read(UUID.self).map(Optional.some))
    case .optionalInt: return matches(read(Int?.self))
    case .optionalDouble: return matches(read(Double?.self))
    case .optionalBool: return matches(read(Bool?.self))
    case .optionalDate: return matches(read(Date?.self))
    case .optionalString: return matchesText(read(String?.self))
    case .optionalUUID: return matches(read(UUID?.self))
    case .none, .smallEnum: return false
    }
  }

  /// The bits of a field's value, for the types that fit in a word.
  @inline(__always) func word(in field: UnsafeRawPointer) -> Int64? {
    @inline(__always) func read<V>(_ type: V.Type) -> V? { field.load(as: _Field<V>.self).value }
    switch self {
    case .int: return read(Int.self).map(Int64.init)
    case .double: return read(Double.self).map { Int64(bitPattern: $0.bitPattern) }
    case .bool: return read(Bool.self).map { $0 ? 1 : 0 }
    case .date: return read(Date.self).map { Int64(bitPattern: $0.timeIntervalSinceReferenceDate.bitPattern) }
    default: return nil
    }
  }

  /// The value that ``word(in:)`` gave the bits of.
  func value(of word: Int64) -> Any? {
    switch self {
    case .int: Int(word)
    case .double: Double(bitPattern: UInt64(bitPattern: word))
    case .bool: word == 1
    case .date: Date(timeIntervalSinceReferenceDate: Double(bitPattern: UInt64(bitPattern: word)))
    default: nil
    }
  }

  /// Returns the bytes of text that it has appended, or nil for a case that it does not take.
  @inline(__always) func encode(_ field: UnsafeRawPointer, into values: inout [Value]) -> Int? {
    @inline(__always) func read<V>(_ type: V.Type) -> V? { field.assumingMemoryBound(to: _Field<V>.self).pointee.value }
    @inline(__always) func encode<S: Scalar>(_ value: S??) -> Int? {
      guard let value else { return nil }
      values.append(value?.storedValue ?? .null)
      return 0
    }
    @inline(__always) func encodeText(_ text: String??) -> Int? {
      guard let text, text?.utf8.count ?? 0 <= Limits.valueSize, text.flatMap(CanonicalText.canonical) == nil else {
        return nil
      }
      values.append(text.map(Value.text) ?? .null)
      values.append(.null)
      return text?.utf8.count ?? 0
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
    case .none, .smallEnum: return nil
    }
  }
}
