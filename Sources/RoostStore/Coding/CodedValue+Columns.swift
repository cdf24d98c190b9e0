import Foundation

extension CodedValue {
  /// This leaf, typed or in its JSON form, as a column of `type` holds it; nil if it is not of that type.
  ///
  /// Null fits every column, and anything fits a JSON column. Text becomes canonical, which loses its spelling.
  package func value(as type: ScalarType) -> Value? {
    if case .null = self { return .null }
    return switch type {
    case .bool: Bool(coded: self).map { .integer($0 ? 1 : 0) }
    case .integer: Int64(coded: self).map(Value.integer)
    case .unsigned: UInt64(coded: self).map(Value.unsigned)
    case .real: Double(coded: self).map(Value.real)
    case .decimal: Decimal(coded: self).map(Value.decimal)
    case .date: Date(coded: self).map { .real($0.timeIntervalSinceReferenceDate) }
    case .text: String(coded: self).map { .text(CanonicalText.canonical($0) ?? $0) }
    case .uuid: UUID(coded: self).map(Value.uuid)
    case .url: URL(coded: self).map { .text(URLText.text($0)) }
    case .data: Data(coded: self).map(Value.blob)
    case .json: .text(json)
    }
  }

  /// Reads a column of `type`. Text comes back in NFC.
  package init(_ cell: Cell, as type: ScalarType) throws {
    switch (cell, type) {
    case (.null, _): self = .null
    case (.integer(let value), .bool) where value == 0 || value == 1: self = .bool(value == 1)
    case (.integer(let value), .integer): self = .integer(value)
    case (.unsigned(let value), .unsigned): self = .unsigned(value)
    case (.real(let value), .real): self = .real(value)
    case (.decimal(let value), .decimal): self = .decimal(value)
    case (.real(let value), .date): self = .date(Date(timeIntervalSinceReferenceDate: value))
    case (.text(let bytes), .text): self = .string(CanonicalText.unescaped(bytes))
    case (.blob(let bytes), .uuid) where bytes.count == 16:
      self = .uuid(UUID(uuid: UnsafeRawBufferPointer(bytes).loadUnaligned(as: uuid_t.self)))
    case (.text(let bytes), .url):
      guard let url = String(validating: bytes, as: UTF8.self).flatMap(URLText.url) else { throw Self.misfit(type) }
      self = .url(url)
    case (.blob(let bytes), .data): self = .data(Data(buffer: bytes))
    case (.text(let bytes), .json): try self.init(json: bytes)
    default: throw Self.misfit(type)
    }
  }

  private static func misfit(_ type: ScalarType) -> StoreError {
    StoreError(
      .undecodable, "A column of type \(type.rawValue) holds something else.",
      remedy: "Correct or delete the row, or restore the store from a backup.")
  }
}
