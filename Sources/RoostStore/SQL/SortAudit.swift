/// Notices rows that a stale sort key has put out of order, where format 1 has left a string without a source column.
struct SortAudit {
  /// The cell that holds the string.
  let cell: Int
  let isReversed: Bool
  private var previous: [UInt8] = []
  private var wasNull: Bool?

  init(cell: Int, isReversed: Bool) {
    (self.cell, self.isReversed) = (cell, isReversed)
  }

  /// - Throws: ``StoreError/Kind/queryTooComplex``, so that the rows are sorted in memory.
  mutating func check(_ row: Row) throws {
    let text: UnsafeBufferPointer<UInt8>? = if case .text(let bytes) = row[cell] { bytes } else { nil }
    if let wasNull {
      var order: Int = (wasNull ? 0 : 1) - (text == nil ? 0 : 1)
      if !wasNull, let text {
        order = previous.withUnsafeBufferPointer { NaturalOrder.compare($0, text, numeric: true) }
      }
      guard isReversed ? order >= 0 : order <= 0 else {
        throw StoreError(.queryTooComplex, "A sort key does not fit its text.", remedy: "Sort in memory.")
      }
    }
    previous.removeAll(keepingCapacity: true)
    if let text { previous += text }
    wasNull = text == nil
  }
}
