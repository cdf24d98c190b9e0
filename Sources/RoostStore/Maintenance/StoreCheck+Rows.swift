extension StoreCheck {
  /// What can be told from one row of `table` alone.
  func rowCheck(for table: StoredTable) throws -> (Row) -> Void {
    let checkContent: (Row, [Value]) -> Void =
      switch table.kind {
      case .models: modelCheck(for: table)
      case .history: try historyCheck()
      case .links, .counters, .sync: { _, _ in }
      }
    return { [self] row in
      var values: [Value] = []
      for (cell, column) in zip(row, table.columns) {
        if let value = cell.value(ifOfType: column.type) {
          values.append(value)
        } else {
          note(
            table.kind == .history ? .history : .value,
            "The column \(column.name) holds something other than \(column.type.rawValue).", table: table.name,
            key: row[0].integer)
        }
      }
      if values.count == row.count { checkContent(row, values) }
    }
  }

  private func historyCheck() throws -> (Row, [Value]) -> Void {
    let keyLimit: Key = try snapshot.keyLimit()
    return { [self] row, _ in
      guard HistoryEntry(row, keyLimit: keyLimit).content == .damaged else { return }
      note(.history, "A record in the history is damaged.", table: Names.history, key: row[0].integer)
    }
  }

  private func modelCheck(for table: StoredTable) -> (Row, [Value]) -> Void {
    let classes: [Catalog.Entity] = catalog.entities.filter { $0.table == table.name }
    var attributes: [String: [(label: String, attribute: Catalog.Attribute, start: Int)]] = [:]
    for entity in classes {
      attributes[entity.name] = (entity.isRetired ? [] : catalog.lineage(of: entity.name)).flatMap { owner in
        owner.attributes.filter { !$0.isRetired }.compactMap { attribute in
          table.index(ofColumn: attribute.columns[0].name).map { ("\(owner.name).\(attribute.name)", attribute, $0) }
        }
      }
    }
    return { [self] row, values in
      guard let attributes = attributes[classes.count == 1 ? classes[0].name : row[1].text ?? ""] else {
        return note(.value, "A row is of a class that the catalog lacks.", table: table.name, key: row[0].integer)
      }
      for (label, attribute, start) in attributes {
        guard let problem = attribute.problem(in: row, values, at: start) else { continue }
        note(.value, "\(label) \(problem).", table: table.name, key: row[0].integer)
      }
    }
  }
}

extension Catalog.Attribute {
  /// - Parameter start: The place of the first of ``allColumns`` in the row.
  fileprivate func problem(in row: Row, _ values: [Value], at start: Int) -> String? {
    let coded: CodedValue?
    do {
      coded = try columns.gather(from: row, at: start)
    } catch {
      return "holds JSON or a URL that is malformed"
    }
    guard let coded else { return isOptional ? nil : "is not optional, and has no value" }
    // Predicates and sorts read the text column, and a fetch reads the remainder where there is one.
    for (index, column) in columns.enumerated() where column.type == .text {
      guard coded[path: column.path]?.value(as: .text) ?? .null != values[start + index] else { continue }
      return "holds text that is not in the stored form, so predicates can miss it"
    }
    guard !derivedColumns.isEmpty else { return nil }
    var expected: [Value] = Array(values[start..<(start + columns.count + retiredColumns.count)])
    appendDerivedValues(to: &expected, from: 0)
    guard let place = expected.indices.first(where: { expected[$0] != values[start + $0] }) else { return nil }
    switch allColumns[place].role {
    case .order: return "has a sort key that does not fit its text"
    case .words: return "has search words that do not fit its text"
    case .source, .value, .remainder: return "has been changed in SQL since its sort key or search words were made"
    }
  }
}
