#if Postgres
  import Foundation
  import RoostStore

  /// Writes values in PostgreSQL's binary form.
  struct WireWriter {
    var bytes: [UInt8] = []

    @inline(__always) mutating func append<Number: FixedWidthInteger>(_ number: Number) {
      withUnsafeBytes(of: number.bigEndian) { bytes.append(contentsOf: $0) }
    }

    /// A value after its length, as COPY and arrays have it.
    mutating func appendField(_ value: Value, as type: WireType?) throws {
      guard !value.isNull else { return append(Int32(-1)) }
      let start: Int = bytes.count
      append(Int32(0))
      try append(value, as: type)
      let length = Int32(clamping: bytes.count - start - 4)
      bytes.withUnsafeMutableBytes { $0.storeBytes(of: length.bigEndian, toByteOffset: start, as: Int32.self) }
    }

    mutating func append(_ value: Value, as type: WireType?) throws {
      switch (value, type) {
      case (.integer(let number), .int8): append(number)
      case (.integer(let number), .bool): bytes.append(number == 0 ? 0 : 1)
      case (.integer(let number), .int4): append(Int32(clamping: number))
      case (.integer(let number), .numeric): Numeric.append(String(number), to: &self)
      case (.unsigned(let number), .numeric): Numeric.append(String(number), to: &self)
      case (.decimal(let number), .numeric): Numeric.append(number.isNaN ? nil : number.description, to: &self)
      case (.real(let number), .float8): append(number.bitPattern)
      case (.text(var text), .text), (.text(var text), .name): text.withUTF8 { bytes.append(contentsOf: $0) }
      case (.uuid(let uuid), .uuid): withUnsafeBytes(of: uuid.uuid) { bytes.append(contentsOf: $0) }
      case (.blob(let data), .bytea): data.withUnsafeBytes { bytes.append(contentsOf: $0) }
      case (.list(let values), let type?):
        guard let element = type.element else { fallthrough }
        // One dimension, no nulls, the element's type, the count, and the first index.
        for number in [1, 0, Int32(element.rawValue), Int32(clamping: values.count), 1] { append(number) }
        for value in values { try appendField(value, as: element) }
      default:
        throw StoreError(
          .damaged, "A column has another type in PostgreSQL than the store gave it.",
          remedy: "Change the column back, or restore the database from a backup.")
      }
    }
  }
#endif
