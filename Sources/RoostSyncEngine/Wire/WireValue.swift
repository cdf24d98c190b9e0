#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// Stands in a line for a value that travels by itself.
  struct BlobReference {
    let hash: String
    let size: Int

    init(of json: [UInt8]) {
      (hash, size) = (Digest(of: json).text, json.count)
    }

    init?(_ value: CodedValue) {
      guard case .object(let members) = value, case .string(let hash)? = members["$blob"], Digest.isSpelling(hash),
        let size = members["size"].flatMap(Int.init(coded:)), size > 0
      else { return nil }
      (self.hash, self.size) = (hash, size)
    }

    var coded: CodedValue { .object(["$blob": .string(hash), "size": .integer(Int64(size))]) }
  }

  /// How an attribute's value is written in a line: as the JSON of the store format, with `null` for nil.
  enum WireValue {
    /// A value that could be taken for nil or for a reference is wrapped, as `{"$": value}`.
    static func wrapping(_ value: CodedValue?) -> CodedValue {
      switch value {
      case nil: .null
      case .null?: .object(["$": .null])
      case .object(let members)? where members["$"] != nil || members["$blob"] != nil: .object(["$": .object(members)])
      case let value?: value
      }
    }

    /// Nil for nil.
    ///
    /// - Parameter blob: Gives the bytes that a reference stands for.
    static func unwrapping(_ value: CodedValue, blob: (BlobReference) throws -> [UInt8]) throws -> CodedValue? {
      guard case .object(let members) = value else { return value == .null ? nil : value }
      guard members["$blob"] != nil else { return members["$"] ?? value }
      guard let reference = BlobReference(value) else { throw SyncError.malformed("a reference names no blob") }
      let bytes: [UInt8] = try blob(reference)
      guard bytes.count < WireLimits.valueElements || bytes.elementCount <= WireLimits.valueElements else {
        throw SyncError.pastLimit("the elements of one value", of: WireLimits.valueElements)
      }
      guard let parsed = try? bytes.withUnsafeBufferPointer(CodedValue.init(json:)) else {
        throw SyncError.malformed("a blob is no JSON, or is nested more than \(Limits.nesting) deep")
      }
      return parsed
    }
  }

  extension [UInt8] {
    /// About how many elements the arrays and objects of some JSON have.
    fileprivate var elementCount: Int {
      var (count, isInString, isEscaped): (Int, Bool, Bool) = (0, false, false)
      for byte in self {
        if isEscaped {
          isEscaped = false
        } else if byte == UInt8(ascii: "\"") {
          isInString.toggle()
        } else if isInString {
          isEscaped = byte == UInt8(ascii: "\\")
        } else if byte == UInt8(ascii: ",") || byte == UInt8(ascii: "[") || byte == UInt8(ascii: "{") {
          count += 1
        }
      }
      return count
    }
  }

  extension CodedValue {
    var jsonBytes: [UInt8] {
      var bytes: [UInt8] = []
      appendJSON(to: &bytes)
      return bytes
    }

    func isNested(deeperThan depth: Int) -> Bool {
      switch self {
      case .array(let elements): depth == 0 || elements.contains { $0.isNested(deeperThan: depth - 1) }
      case .object(let members): depth == 0 || members.values.contains { $0.isNested(deeperThan: depth - 1) }
      default: false
      }
    }
  }

  /// An attribute's value, and what its columns hold.
  extension RowModel.Slot {
    /// Nil for nil.
    func value(in cells: Row) throws -> CodedValue? {
      if let plainType, cells.count == 1 || cells[1].isNull {
        return cells[0].isNull ? nil : try CodedValue(cells[0], as: plainType)
      }
      // A struct is nil when its remainder is, whatever a build that lacks one of its members has left in that column.
      if cells[0].isNull, columns[0].role == .remainder || cells.allSatisfy(\.isNull) { return nil }
      return try columns.gather(from: cells, at: 0)
    }

    /// The first cell for a value that needs no other. Nil for any other value, also one that does not fit.
    func plainCell(for value: CodedValue) -> Value? {
      guard let plainType else { return nil }
      guard plainType == .text else { return value.value(as: plainType).flatMap { $0.isNull ? nil : $0 } }
      guard case .string(let text) = value, CanonicalText.canonical(text) == nil else { return nil }
      return .text(text)
    }

    /// Nil if the value is not of a scalar's type.
    func values(for value: CodedValue?) -> [Value]? {
      guard let value else { return columns.map { _ in .null } }
      if let cell = plainCell(for: value) { return columns.count == 1 ? [cell] : [cell, .null] }
      if columns.count == 1, columns[0].type != .json {
        return value.value(as: columns[0].type).flatMap { $0.isNull || columns[0].role != .value ? nil : [$0] }
      }
      var cells: [Value] = []
      columns.spread(columns.typing(value), into: &cells)
      return cells
    }
  }
#endif
