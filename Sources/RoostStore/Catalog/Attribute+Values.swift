import Foundation

/// How a coded value spreads over an attribute's columns, and comes back together.
extension Catalog.Attribute {
  /// Columns for a `Codable` type: one per scalar that can be reached by keys, and the remainder.
  package static func columns(for shape: CodedShape) -> [Catalog.Column] {
    let leaves: [Catalog.Column] = shape.leaves.map {
      Catalog.Column(.value, path: $0.path, type: $0.type, isOptional: $0.isOptional && !$0.path.isEmpty)
    }
    guard let whole = leaves.first(where: \.path.isEmpty) else { return [.remainder] + leaves }
    return whole.type == .json ? [whole] : [whole, .remainder]
  }
}

extension [Catalog.Column] {
  /// Appends one value for each column. Whatever a column cannot hold exactly stays in the remainder.
  package func spread(_ coded: CodedValue, into values: inout [Value]) {
    guard count > 1 || self[0].type != .json else { return values.append(.text(coded.json)) }
    guard !spreadsWholly(coded, into: &values) else { return }
    var remainder: CodedValue? = coded
    var remainderIndex: Int?
    for column in self {
      guard column.role == .value else {
        remainderIndex = values.count
        values.append(.null)
        continue
      }
      guard let leaf = coded[path: column.path], let value = leaf.value(as: column.type), !value.isNull else {
        values.append(count == 1 ? .text(coded.json) : .null)
        continue
      }
      values.append(value)
      guard leaf.isHeldExactly(by: value, as: column.type) else { continue }
      if column.path.isEmpty { remainder = nil } else { remainder?[path: column.path] = nil }
    }
    if let remainderIndex, let remainder { values[remainderIndex] = .text(remainder.json) }
  }

  /// The same for the usual struct, which has a column for each member and leaves nothing over. Returns whether it is one.
  private func spreadsWholly(_ coded: CodedValue, into values: inout [Value]) -> Bool {
    guard self[0].role == .remainder, case .object(let members) = coded, members.count == count - 1 else {
      return false
    }
    let start: Int = values.count
    values.append(.text("{}"))
    for column in dropFirst() {
      guard column.path.count == 1, let leaf = members[column.path[0]], let value = leaf.value(as: column.type),
        !value.isNull, leaf.isHeldExactly(by: value, as: column.type)
      else {
        values.removeSubrange(start...)
        return false
      }
      values.append(value)
    }
    return true
  }

  /// The value with each leaf that has a column, and may be in its JSON form, as the column's type. Such a leaf then
  /// needs no remainder.
  package func typing(_ coded: CodedValue) -> CodedValue {
    var typed: CodedValue = coded
    for column in self where column.role == .value && column.type != .json && column.type != .text {
      guard let leaf = coded[path: column.path], let value = leaf.value(as: column.type), !value.isNull,
        let read = try? [value].withRow({ try CodedValue($0[0], as: column.type) }), read.json == leaf.json
      else { continue }
      typed[path: column.path] = read
    }
    return typed
  }

  /// The value in these columns, which start at `start`; nil where the attribute is nil.
  package func gather(from row: Row, at start: Int) throws -> CodedValue? {
    if let members = try gatherWhole(from: row, at: start) { return .object(members) }
    var coded: CodedValue?
    if let index = firstIndex(where: { $0.role == .remainder }), !row[start + index].isNull {
      coded = try CodedValue(row[start + index], as: .json)
    }
    for (index, column) in enumerated() where column.role == .value {
      let cell: Cell = row[start + index]
      let kept: CodedValue? = coded?[path: column.path]
      if let kept {
        guard kept.isOutdated(by: cell, as: column.type) else { continue }
      } else if cell.isNull {
        continue
      }
      let value: CodedValue? = cell.isNull ? nil : try CodedValue(cell, as: column.type)
      if column.path.isEmpty { coded = value } else { coded?[path: column.path] = value }
    }
    return coded
  }

  /// The members of a struct that has none outside its columns, and no struct within. Nil for any other value.
  private func gatherWhole(from row: Row, at start: Int) throws -> [String: CodedValue]? {
    guard self[0].role == .remainder, case .text(let remainder) = row[start], remainder.elementsEqual("{}".utf8),
      dropFirst().allSatisfy({ $0.path.count == 1 })
    else { return nil }
    var members = [String: CodedValue](minimumCapacity: count - 1)
    for index in 1..<count where !row[start + index].isNull {
      members[self[index].path[0]] = try CodedValue(row[start + index], as: self[index].type)
    }
    return members
  }
}

extension CodedValue {
  /// Whether this leaf of a remainder no longer is what its column holds, because someone has set that in SQL.
  fileprivate func isOutdated(by cell: Cell, as type: ScalarType) -> Bool {
    switch (self, type) {
    case (.null, _): !cell.isNull
    case (.string(let text), .text): cell.text != CanonicalText.canonical(text) ?? text
    default: false
    }
  }

  /// Whether reading `value` back as `type` gives this leaf again.
  fileprivate func isHeldExactly(by value: Value, as type: ScalarType) -> Bool {
    switch (self, type) {
    case (.string(let text), .text), (.word(let text), .text): Value.text(text) == value
    case (_, .json), (.bool, .bool), (.integer, .integer), (.unsigned, .integer), (.integer, .unsigned),
      (.unsigned, .unsigned), (.real, .real), (.decimal, .decimal), (.date, .date), (.uuid, .uuid), (.url, .url),
      (.data, .data):
      true
    default: false
    }
  }
}

extension Catalog.Attribute {
  /// Appends a value for each derived column, given those of `columns`, which begin at `start`.
  package func appendDerivedValues(to values: inout [Value], from start: Int) {
    for column in derivedColumns {
      guard let index = columnIndex(at: column.path), case .text(var text) = values[start + index] else {
        values.append(.null)
        continue
      }
      switch column.role {
      case .order: values.append(.blob(Data(text.withUTF8 { NaturalOrder.key($0) })))
      case .words: values.append(.text(text.withUTF8 { SearchWords.spaced(canonical: $0) }))
      case .source, .value, .remainder: values.append(.text(text))
      }
    }
  }
}
