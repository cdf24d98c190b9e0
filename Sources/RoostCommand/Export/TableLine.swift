import RoostStore

/// How the rows that are no models are lines of an export: by their columns, inside one field that names their kind.
extension StoredTable {
  private static let tableField: String = "table"

  /// The field that holds one of its rows.
  var tag: String {
    switch kind {
    case .models: ModelLine.model
    case .links: "_link"
    case .counters: "_counter"
    case .history: "_history"
    case .sync: "_sync"
    }
  }

  /// Whether other tables have the same tag, so that a line has to name this one.
  private var sharesTag: Bool { kind != .counters && kind != .history }

  func line(for row: Row) throws -> CodedValue {
    var members: [String: CodedValue] = sharesTag ? [Self.tableField: .string(name)] : [:]
    for (column, value) in zip(columns, try values(in: row)) { members[column.name] = column.type.field(for: value) }
    return .object([tag: .object(members)])
  }

  /// Whether what stands in the field `tag` is one of its rows.
  func holds(_ members: [String: CodedValue], under tag: String) -> Bool {
    tag == self.tag && (!sharesTag || members[Self.tableField]?.string == name)
  }

  func values(for members: [String: CodedValue]) throws -> [Value] {
    for name in members.keys where index(ofColumn: name) == nil && (!sharesTag || name != Self.tableField) {
      throw BadLine("\(tag) has no field named \(name)")
    }
    return try columns.enumerated().map { index, column in
      let value: Value = try column.type.value(for: members[column.name] ?? .null, named: "\(tag).\(column.name)")
      guard !value.isNull || (index >= keyWidth && kind != .counters) else {
        throw BadLine("\(tag).\(column.name) is missing")
      }
      return value
    }
  }
}
