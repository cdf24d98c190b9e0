extension StoreReport {
  var lines: [String] {
    let facts: [(String, String?)] = [
      ("Store", store),
      ("Format", format.map { "\(layout) \($0), on \(database)" } ?? "\(layout)'s SwiftData, on \(database)"),
      ("Core Data", coreDataVersion.map(String.init)),
      ("Identifier", identifier),
      ("Schema version", schemaVersion.isEmpty ? nil : schemaVersion),
      ("Size", bytes.asBytes),
      ("History", history.map { $0.records.counting("save") + ($0.head > 0 ? ", up to number \($0.head)" : "") }),
      ("Sync", sync?.summary),
    ]
    let sizes: [[String]] = tables.map { [$0.name, $0.rows.counting("row"), $0.bytes?.asBytes ?? ""] }
    return facts.compactMap { name, value in value.map { [name, $0] } }.aligned() + models.flatMap { [""] + $0.lines }
      + (sizes.isEmpty ? [] : ["", "Tables"] + sizes.aligned(indent: 2))
  }
}

extension StoreReport.Model {
  fileprivate var lines: [String] {
    let title: String = notes(
      rows.counting("row"), isRetired ? "retired" : nil,
      subclasses.isEmpty ? nil : "subclasses: \(subclasses.joined(separator: ", "))")
    let properties: [[String]] = attributes.flatMap { $0.rows(indent: "") } + relationships.map(\.row)
    return ["\(name)\(superclass.map { ": \($0)" } ?? "") (\(title))"] + properties.aligned(indent: 2)
      + indexes.map { "  \($0.isUnique ? "unique" : "index") (\($0.properties.joined(separator: ", ")))" }
      + (searched.map { ["  search (\($0.joined(separator: ", ")))"] } ?? [])
  }
}

extension StoreReport.Attribute {
  var typeText: String { type + (isOptional ? "?" : "") }

  fileprivate func rows(indent: String) -> [[String]] {
    let remarks: String = notes(
      isExternal ? "external" : nil, isPreservedOnDeletion ? "preserved on deletion" : nil, isRetired ? "retired" : nil)
    return [[indent + name, typeText, remarks]] + (members ?? []).flatMap { $0.rows(indent: "  .") }
  }
}

extension StoreReport.Relationship {
  fileprivate var row: [String] {
    let remarks: String = notes(
      inverse.map { "inverse \(destination).\($0)" }, "on delete \(deleteRule)", minimumCount.map { "at least \($0)" },
      maximumCount.map { "at most \($0)" }, isRetired ? "retired" : nil)
    return [name, (isToMany ? "[\(destination)]" : destination) + (isOptional ? "?" : ""), remarks]
  }
}

private func notes(_ parts: String?...) -> String {
  parts.compactMap { $0 }.joined(separator: ", ")
}
