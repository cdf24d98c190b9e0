import RoostStore

/// Writes a snapshot as JSON Lines, or one model as CSV, in flat memory.
struct Exporter {
  enum Format: String {
    case jsonl, csv
  }

  let snapshot: Snapshot
  let output: Output

  private var catalog: Catalog { snapshot.catalog }

  func writeStore(progress: ProgressHandler) throws {
    let tables: [StoredTable] = catalog.allTables
    let total: Int = try snapshot.rowCount(of: tables)
    try output.write(json: ExportHeader(identifier: snapshot.metadata.identifier, catalog: catalog).line())
    var completed: Int = 0
    for table in tables {
      let line: (Row) throws -> CodedValue =
        table.kind == .models ? modelLine(for: table, isLossless: true) : table.line
      try snapshot.scan(table) { row in
        try output.write(json: line(row))
        completed += 1
        try progress(completed, total)
      }
    }
    try output.write(json: ExportEnd.line(rows: completed))
  }

  /// Writes the rows of a model and its subclasses, and nothing else.
  func writeRows(of model: String, as format: Format, progress: ProgressHandler) throws {
    guard let entity = catalog.entity(named: model),
      let table = catalog.storedTables.first(where: { $0.name == entity.table })
    else {
      throw CommandError(
        "The store has no model named \(model.echoed).",
        remedy: "Its models are: \(catalog.entities.map(\.name).joined(separator: ", ")).")
    }
    let condition: String = catalog.condition(forRowsOf: catalog.family(of: model))
    let total: Int = try snapshot.rowCount(of: table.name, where: condition)
    let write: (Row) throws -> Void
    switch format {
    case .jsonl:
      let line: (Row) throws -> CodedValue = modelLine(for: table, isLossless: false)
      write = { try output.write(json: line($0)) }
    case .csv:
      let sheet = Spreadsheet(entity, in: table, of: catalog)
      try output.write(record: sheet.header)
      write = { try output.write(record: sheet.line(for: $0)) }
    }
    var completed: Int = 0
    try snapshot.scan(table, where: condition) { row in
      try write(row)
      completed += 1
      try progress(completed, total)
    }
  }

  private func modelLine(for table: StoredTable, isLossless: Bool) -> (Row) throws -> CodedValue {
    let classes: [Catalog.Entity] = catalog.entities.filter { $0.table == table.name }
    let forms: [String: ModelLine] = Dictionary(
      uniqueKeysWithValues: classes.map { ($0.name, ModelLine($0, in: table, of: catalog)) })
    return { row in
      guard let form = forms[classes.count == 1 ? classes[0].name : row[1].text ?? ""] else {
        throw CommandError(
          "Row \(row[0].integer ?? 0) of the table \(table.name) is of a class that the catalog lacks.",
          remedy: "Run roost check to list such rows, and correct them with SQL.")
      }
      return try form.line(for: row, isLossless: isLossless)
    }
  }
}
