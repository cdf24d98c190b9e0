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

  /// The columns of one attribute.
  extension [Catalog.Column] {
    /// The value that they hold. Nil for nil.
    func value(in cells: ArraySlice<Value>) throws -> CodedValue? {
      if cells.count == 1 || (cells.count == 2 && cells[cells.startIndex + 1].isNull && self[0].role == .value) {
        switch (cells[cells.startIndex], self[0].type) {
        case (.null, _): return nil
        case (.integer(let number), .integer): return .integer(number)
        case (.real(let number), .real), (.real(let number), .date): return .real(number)
        case (.text(let text), .text) where !text.utf8.contains(1): return .string(text)
        default: break
        }
      }
      // A struct is nil when its remainder is, whatever a build that lacks one of its members has left in that column.
      if self[0].role == .remainder, cells[cells.startIndex].isNull { return nil }
      return try [Value](cells).withRow { try self.gather(from: $0, at: 0) }
    }

    /// What they are to hold. Nil if the value is not of a scalar's type.
    func cells(for value: CodedValue?) -> [Value]? {
      guard let value else { return self.map { _ in .null } }
      let type: ScalarType = self[0].type
      if self[0].role == .value, type != .json, let cell = value.value(as: type), !cell.isNull {
        if count == 1 { return [cell] }
        if case .string(let text) = value, type == .text, count == 2, cell == .text(text) {
          return [cell, .null]
        }
      } else if count == 1, type != .json {
        return nil
      }
      var cells: [Value] = []
      self.spread(self.typing(value), into: &cells)
      return cells
    }
  }
#endif
