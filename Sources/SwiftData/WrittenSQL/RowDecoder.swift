import Foundation
import RoostStore

/// Decodes a type from a row of a program's own SQL: its keys from the columns of their names, or all of it from the first.
struct RowDecoder: Decoder {
  let codingPath: [any CodingKey] = []
  var userInfo: [CodingUserInfoKey: Any] { [:] }
  private let row: NamedRow

  static func decode<T: Decodable>(_ type: T.Type, from row: NamedRow) throws -> T {
    let (decoder, kind): (RowDecoder, ValueKind) = (RowDecoder(row: row), ValueKind.of(type))
    guard kind.type != PersistentIdentifier.self else {
      throw StoreError.invalidSQL(
        "A key does not say which model it is of.", remedy: "Fetch the models with the same SQL.")
    }
    let isOneValue: Bool = kind.scalarType != nil || kind.isOptional || kind.elementType != nil
    return isOneValue ? try decoder.value(at: 0) : try T(from: decoder)
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(Columns(decoder: self))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw Self.nesting }
  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  private static var nesting: SwiftDataError {
    .invalidValue.because(
      "A type asks for a nested or unkeyed container, and a row has only named columns.",
      remedy: "Decode the rows as a struct with a property for each column.")
  }

  /// PostgreSQL folds a name that is not in quotes to small letters.
  private func column(for key: some CodingKey) -> Int? {
    row.names.firstIndex(of: key.stringValue)
      ?? row.names.firstIndex { $0.lowercased() == key.stringValue.lowercased() }
  }

  private func value<T: Decodable>(at column: Int) throws -> T {
    guard column < row.names.count else { throw StoreError.invalidSQL("The SQL selects no column.") }
    let kind: ValueKind = ValueKind.of(T.self)
    let cell: Cell = row.cell(at: column, as: kind.columnType)
    let decoded: T? =
      if cell.isNull {
        Operand.cast(nil, to: T.self)
      } else if kind.columnType != .text, let scalar = kind.type as? any Scalar.Type {
        scalar.init(cell: cell).flatMap { $0 as? T }
      } else {
        try? CodedValue(cell, as: kind.columnType).decode(T.self)
      }
    guard let decoded else {
      throw SwiftDataError.invalidValue.because(
        "The column \(row.names[column]) holds \(cell.isNull ? "null" : "a value"), which is no \(T.self).",
        remedy: cell.isNull ? "Make the type optional, or use coalesce." : "Decode another type, or CAST the column.")
    }
    return decoded
  }

  private struct Columns<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let decoder: RowDecoder
    var codingPath: [any CodingKey] { [] }
    var allKeys: [Key] { decoder.row.names.compactMap(Key.init) }

    func contains(_ key: Key) -> Bool { decoder.column(for: key) != nil }
    func decodeNil(forKey key: Key) throws -> Bool { decoder.row[try column(for: key)].isNull }
    func decode<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T { try decoder.value(at: column(for: key)) }
    func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer { throw RowDecoder.nesting }
    func superDecoder() -> any Decoder { decoder }
    func superDecoder(forKey key: Key) -> any Decoder { decoder }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
      -> KeyedDecodingContainer<Nested>
    {
      throw RowDecoder.nesting
    }

    private func column(for key: Key) throws -> Int {
      guard let column = decoder.column(for: key) else {
        throw SwiftDataError.invalidValue.because(
          "The SQL gives no column named \(key.stringValue), only \(decoder.row.names.joined(separator: ", ")).",
          remedy: "Name one with AS.")
      }
      return column
    }
  }
}

extension RowDecoder: SingleValueDecodingContainer {
  func decodeNil() -> Bool { row.names.isEmpty || row[0].isNull }
  func decode<T: Decodable>(_ type: T.Type) throws -> T { try value(at: 0) }
}
