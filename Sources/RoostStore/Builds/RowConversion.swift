/// Gives a query's rows the cells of attributes for which the store has other columns than the program.
///
/// The statement selects nulls in their places, and the store's columns after all else.
struct RowConversion {
  private var parts: [(adapter: AttributeAdapter, cells: [(place: Int, column: Int)])] = []

  var isEmpty: Bool { parts.isEmpty }
  var storedColumns: [Catalog.Column] { parts.flatMap(\.adapter.stored.columns) }

  /// Notes that the cell at `place` is to hold one of the program's columns.
  mutating func add(column: Int, of adapter: AttributeAdapter, at place: Int) {
    let index: Int = parts.firstIndex { $0.adapter.own.id == adapter.own.id } ?? parts.count
    if index == parts.count { parts.append((adapter, [])) }
    parts[index].cells.append((place, column))
  }

  func convert(_ row: Row, body: (Row) throws -> Void) throws {
    let width: Int = row.count - storedColumns.count
    var (values, places, start): ([Value], [Int], Int) = ([], [], width)
    for (adapter, cells) in parts {
      let own: [Value] = try adapter.read(from: row, at: start)
      values += cells.map { own[$0.column] }
      places += cells.map(\.place)
      start += adapter.stored.columns.count
    }
    try values.withRow { converted in
      var cells = [Cell](row[..<width])
      for (place, cell) in zip(places, converted) { cells[place] = cell }
      try cells.withUnsafeBufferPointer(body)
    }
  }
}
