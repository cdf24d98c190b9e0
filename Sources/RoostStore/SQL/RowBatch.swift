/// Rows of one table that set the same columns. Values are made on demand, so a large batch never holds them all.
package struct RowBatch {
  package let table: String
  /// Without the key.
  package let columns: [String]
  package let count: Int
  /// Appends the key of the row at an index, and then a value for each column.
  package let fill: (Int, inout [Value]) throws -> Void

  package init(table: String, columns: [String], count: Int, fill: @escaping (Int, inout [Value]) throws -> Void) {
    self.table = table
    self.columns = columns
    self.count = count
    self.fill = fill
  }

  func keys() throws -> [Key] {
    try (0..<count).compactMap { index in
      var values: [Value] = []
      try fill(index, &values)
      return if case .integer(let key) = values[0] { key } else { nil }
    }
  }

  subscript(range: Range<Int>) -> RowBatch {
    RowBatch(table: table, columns: columns, count: range.count) { [fill] in try fill(range.lowerBound + $0, &$1) }
  }
}

/// A row of a join table.
package struct PlacedPair {
  let pair: MemberChanges.Pair
  let position: Int64?
  let inversePosition: Int64?

  package init(_ pair: MemberChanges.Pair, position: Int64?, inversePosition: Int64?) {
    (self.pair, self.position, self.inversePosition) = (pair, position, inversePosition)
  }
}
