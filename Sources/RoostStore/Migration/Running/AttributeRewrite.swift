/// Rewrites one attribute in the rows that need it, a batch at a time so that memory stays flat.
struct AttributeRewrite {
  enum Work {
    /// Evaluates the default anew for each row.
    case fillDefault(() throws -> CodedValue?)
    case fillSortKeys
    /// - Parameter skipsMisfits: Whether a value that does not convert is left unset, for a hook. It throws otherwise.
    case convert(ValueConversion, skipsMisfits: Bool)
  }

  /// How far the work has come.
  struct Progress {
    var cursor: RowCursor = RowCursor()
    var completed: Int = 0
    var hasMetOtherSpellings: Bool = false
  }

  private static let batchBytes: Int = 8 << 20

  let name: PropertyName
  let attribute: Catalog.Attribute
  let rows: RowSet
  let work: Work
  /// Whether it can be left to a ``Ledger/Backlog``.
  let canWait: Bool

  init(_ name: PropertyName, _ attribute: Catalog.Attribute, in rows: RowSet, work: Work, canWait: Bool = false) {
    (self.name, self.attribute, self.rows, self.work, self.canWait) = (name, attribute, rows, work, canWait)
  }

  static func fillingSortKeys(_ name: PropertyName, _ attribute: Catalog.Attribute, in rows: RowSet) -> AttributeRewrite
  {
    let missing: [String] = attribute.derivedColumns.compactMap { order in
      attribute.columnIndex(at: order.path).map {
        "(\(order.name.quoted) IS NULL AND \(attribute.columns[$0].name.quoted) IS NOT NULL)"
      }
    }
    let stale: [String] = attribute.staleIndexes(in: rows.table).map(\.staleCondition)
    return AttributeRewrite(
      name, attribute, in: rows.narrowed(to: "(\((["FALSE"] + missing + stale).joined(separator: " OR ")))"),
      work: .fillSortKeys, canWait: true)
  }

  var conversion: ValueConversion? {
    if case .convert(let conversion, _) = work { conversion } else { nil }
  }

  func total(on channel: Channel) throws -> Int {
    Int(try channel.integers("SELECT count(*) FROM \(channel.table(rows.table)) WHERE \(rows.condition)").first ?? 0)
  }

  /// - Parameter searchIndexes: Those that stand meanwhile, and have to be kept in step.
  func runBatch(_ progress: inout Progress, on channel: Channel, searchIndexes: [TableIndex] = []) throws {
    let batch: RowBatch = try nextBatch(&progress, on: channel)
    let indexes: [TableIndex] = searchIndexes.covering(batch.columns, of: batch.table)
    let keys: [Key] = try indexes.isEmpty ? [] : batch.keys()
    try channel.unindex(keys, from: indexes)
    try RowWriter(channel: channel).update(batch)
    try channel.index(keys, in: indexes)
  }

  /// The rows of the next window that are not yet as they should be.
  func nextBatch(_ progress: inout Progress, on channel: Channel) throws -> RowBatch {
    let read: [Catalog.Column] =
      switch work {
      case .fillDefault: []
      case .fillSortKeys: attribute.columns
      case .convert(let conversion, _): conversion.sourceColumns
      }
    let held: [Catalog.Column] = attribute.columns + (conversion == nil ? [] : attribute.retiredColumns)
    let written: [String] = (held + attribute.derivedColumns).map(\.name)
    // Where each column is among those that are read, if the value may turn out to be stored already.
    let places: [Int] =
      conversion == nil ? [] : held.compactMap { column in read.firstIndex { $0.name == column.name } }
    var (values, bytes, next): ([Value], Int, Progress) = ([], 0, progress)
    try progress.cursor.advance(through: rows, reading: read, on: channel) { key, row in
      next.completed += 1
      let coded: CodedValue? = try value(of: row)
      if let coded, conversion != nil, attribute.valueForm.hasOtherSpelling(in: coded) {
        next.hasMetOtherSpellings = true
      }
      var cells: [Value] = []
      if let coded { held.spread(coded, into: &cells) } else { cells = held.map { _ in .null } }
      if places.count == held.count, cells == places.map({ row[$0].value(as: read[$0].type) }) { return true }
      attribute.appendDerivedValues(to: &cells, from: 0)
      values += [.integer(key)] + cells
      bytes += cells.reduce(0) { $0 + $1.bulk }
      return bytes < Self.batchBytes
    }
    (progress.completed, progress.hasMetOtherSpellings) = (next.completed, next.hasMetOtherSpellings)
    let width: Int = written.count + 1
    return RowBatch(table: rows.table, columns: written, count: values.count / width) { [values] in
      $1 += values[($0 * width)..<($0 * width + width)]
    }
  }

  private func value(of row: Row) throws -> CodedValue? {
    switch work {
    case .fillDefault(let make): return try make()
    case .fillSortKeys: return try attribute.columns.gather(from: row, at: 0)
    case .convert(let conversion, let skipsMisfits):
      do { return try conversion.convert(row, at: 0) } catch is ValueForm.Misfit where skipsMisfits { return nil }
    }
  }
}
