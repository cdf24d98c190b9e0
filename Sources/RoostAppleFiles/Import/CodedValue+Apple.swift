import Foundation
import RoostStore

extension CodedValue {
  /// Reads a scalar as Core Data stores it. A column's affinity may have made an integer of a whole number.
  init(apples cell: Cell, as type: ScalarType) throws {
    let value: CodedValue? =
      switch (cell, type) {
      case (.integer(let number), .real): .real(Double(number))
      case (.integer(let number), .date): .date(Date(timeIntervalSinceReferenceDate: Double(number)))
      case (.integer(let number), .decimal): .decimal(Decimal(number))
      // Its shortest digits are those that were saved, and not those of the nearest binary fraction.
      case (.real(let number), .decimal): number.isFinite ? Decimal(string: "\(number)").map(Self.decimal) : nil
      case (.text, .decimal): cell.text == "NaN" ? .decimal(.nan) : nil
      case (.text(let bytes), .text): String(validating: bytes, as: UTF8.self).map(Self.string)
      case (.text(let bytes), .url): String(validating: bytes, as: UTF8.self).flatMap(URL.init(string:)).map(Self.url)
      default: try? CodedValue(cell, as: type)
      }
    guard let value else { throw StoreError.malformed("What it holds is not of type \(type.rawValue).") }
    self = value
  }

  /// Reads a blob that is JSON, a binary property list, or a keyed archive, which may only wrap one of these.
  package init(unpacking bytes: Data) throws {
    try self.init(packed: Array(bytes))
    if case .data(let inner) = self, let content = try? CodedValue(packed: Array(inner)) { self = content }
  }

  private init(packed bytes: [UInt8]) throws {
    self =
      PropertyList.begins(bytes)
      ? try PropertyList(bytes).value() : try bytes.withUnsafeBufferPointer { try CodedValue(json: $0) }
  }
}
