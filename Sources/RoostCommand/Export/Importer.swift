import RoostStore

/// Makes a store from an export, or throws an error that names the bad line.
struct Importer {
  private static let remedy: String = "Nothing was imported. Correct the line, or export the store again."

  let reader: LineReader
  let progress: ProgressBar
  private let index: LineIndex = LineIndex()

  init(reader: LineReader, progress: ProgressBar) {
    self.reader = reader
    self.progress = progress
  }

  func readHeader() throws -> ExportHeader {
    do {
      guard let line = try reader.nextObject() else {
        throw CommandError("The export is empty.", remedy: "Nothing was imported. Make one with roost export.")
      }
      return try ExportHeader(line: line)
    } catch let bad as BadLine {
      throw failure("\(bad.problem).")
    } catch let error as StoreError {
      throw failure(error.cause, remedy: error.remedy)
    }
  }

  func restore(_ header: ExportHeader, into database: Database, replacing: Bool, checking: Bool) throws {
    let restoration: Restoration
    do {
      restoration = try Restoration(
        in: database, identifier: header.identifier, catalog: header.catalog, replacing: replacing)
    } catch let error as StoreError where [.other, .tooLarge, .queryTooComplex].contains(error.kind) {
      throw failure("the catalog's tables cannot be made. \(error.cause)")
    }
    defer { restoration.rollBack() }
    do {
      try readRows(of: header.catalog, into: restoration)
      try restoration.flush()
    } catch let bad as BadLine {
      throw failure("\(bad.problem).")
    } catch let refusal as Restoration.Refusal {
      throw failure("the row is refused. \(refusal.reason.cause)", line: refusal.tag)
    }
    let snapshot: Snapshot = try restoration.finish()
    if checking { try check(snapshot) }
    try Interruption.check()
    try restoration.commit()
  }

  private func readRows(of catalog: Catalog, into restoration: Restoration) throws {
    let tables: [StoredTable] = catalog.allTables
    var forms: [String: ModelLine] = [:]
    for table in tables where table.kind == .models {
      for entity in catalog.entities where entity.table == table.name {
        forms[entity.name] = ModelLine(entity, in: table, of: catalog)
      }
    }
    let report: ProgressHandler = progress.handler("Importing")
    var rows: Int = 0
    while let line = try reader.nextObject() {
      if let end = line[ExportEnd.tag], line.count == 1 { return try finish(end, rows: rows) }
      let (table, values): (StoredTable, [Value]) = try row(for: line, forms: forms, tables: tables)
      for value in values {
        do { try value.checkSize() } catch { throw BadLine("a value is over \(Limits.valueSize.grouped) bytes") }
      }
      index.note(values, of: table, line: reader.number)
      try restoration.append(values, to: table, tag: reader.number)
      rows += 1
      try report(reader.size == nil ? rows : reader.bytesRead, reader.size ?? 0)
    }
    throw failure(
      "the export stops here, without its \(ExportEnd.tag) line, so it is cut short.",
      remedy: "Nothing was imported. Export the store again.")
  }

  private func row(for line: [String: CodedValue], forms: [String: ModelLine], tables: [StoredTable]) throws -> (
    StoredTable, [Value]
  ) {
    if let model = line[ModelLine.model] {
      guard let form = model.string.flatMap({ forms[$0] }) else {
        throw BadLine("\(ModelLine.model) is not a model of the catalog")
      }
      return (form.table, try form.values(for: line))
    }
    guard line.count == 1, let (tag, field) = line.first, let members = field.members,
      let table = tables.first(where: { $0.holds(members, under: tag) })
    else {
      throw BadLine(
        line[ExportHeader.tag] == nil
          ? "this is not a model, a link of a known table, a counter or a history record" : "this is a second header")
    }
    return (table, try table.values(for: members))
  }

  private func finish(_ end: CodedValue, rows: Int) throws {
    guard end.members?[ExportEnd.count]?.integer == rows else {
      throw failure(
        "the export has \(rows.counting("row")), and this line gives another number.",
        remedy:
          "Nothing was imported. If lines were added or removed on purpose, set its \(ExportEnd.count) to \(rows).")
    }
    guard try reader.nextObject() == nil else { throw BadLine("it comes after the \(ExportEnd.tag) line") }
  }

  /// A sound store can break its bounds on counts, since a migration adds those without looking at old rows.
  private func check(_ snapshot: Snapshot) throws {
    let check = StoreCheck(snapshot)
    try check.run(withBounds: false, progress: progress.handler("Checking"))
    guard let fault = check.faults.first else { return }
    let others: Int = check.faults.reduce(-1) { $0 + $1.rows }
    let place: String =
      index.line(of: fault).map { "Line \($0)" } ?? "Row \(fault.keys.first ?? 0) of \(fault.table ?? "")"
    throw CommandError(
      "\(place): \(fault.message)" + (others > 0 ? " The export has \(others.counting("more fault"))." : ""),
      remedy: "Nothing was imported. Correct the export, or keep its faults with --no-check.")
  }

  private func failure(_ problem: String, line: Int? = nil, remedy: String = remedy) -> CommandError {
    CommandError("Line \(line ?? reader.number): \(problem)", remedy: remedy)
  }
}
