import Foundation

/// A row of the history table, whatever state it is in. Unlike a ``HistoryRecord``, it keeps keys in runs.
package struct HistoryEntry {
  package enum Content: String {
    case changes
    /// The store was erased, or the record deleted.
    case gap
    case damaged
  }

  package let number: SaveNumber
  package var content: Content = .damaged
  package var time: Date?
  package let author: String?
  package let program: String?
  package let process: Int64?
  package var outlines: [HistoryCoding.Outline] = []

  /// - Parameter row: A row of ``StoredTable/history``.
  package init(_ row: Row, keyLimit: Key) {
    number = row[0].integer ?? 0
    if case .real(let seconds) = row[1] { time = Date(timeIntervalSinceReferenceDate: seconds) }
    author = if case .text(let bytes) = row[2] { CanonicalText.unescaped(bytes) } else { nil }
    program = row[3].text
    process = row[4].integer
    // Each save adds one to the highest number.
    guard (0..<1 << 62).contains(number) else { return }
    if row[5].isNull {
      content = .gap
    } else if time != nil, case .blob(let bytes) = row[5],
      let outlines = try? HistoryCoding.outlines(bytes, keyLimit: keyLimit)
    {
      (content, self.outlines) = (.changes, outlines)
    }
  }
}
