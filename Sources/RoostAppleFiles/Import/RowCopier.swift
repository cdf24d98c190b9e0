import RoostStore

/// Copies the attributes of every row, under the key that it has in the file.
struct RowCopier {
  /// Leaves a counter room to rise, and a key room to serve as a position.
  static let keys: ClosedRange<Key> = 1...(1 << 48)

  let file: AppleFile
  let model: AppleModel
  let layout: Layout
  let transaction: SQLTransaction

  /// - Parameter readers: By entity, one for each of its own attributes.
  func copy(by readers: [String: [AttributeReader]]) throws {
    for entity in model.entities {
      guard let stored = layout.entity(named: entity.name) else { continue }
      if entity.parent == nil { try reserveKeys(of: entity, root: stored.root) }
      try copyRows(of: entity, into: stored, by: readers)
    }
  }

  private func reserveKeys(of entity: AppleModel.Entity, root: Int) throws {
    let (table, key): (String, String) = (entity.table.quoted, AppleModel.key)
    let isInRange: String = "typeof(\(key)) = 'integer' AND \(key) BETWEEN 1 AND \(Self.keys.upperBound)"
    try file.require(isInRange, of: key, in: entity.table, else: "A key is out of range.")
    try file.requireKnownClasses(under: entity, of: model)
    // The keys of deleted rows are not used again either.
    let highest: Key = try file.integer("SELECT max(\(key)) FROM \(table)") ?? 0
    let last: Key = max(highest, Self.keys.contains(entity.lastKey) ? entity.lastKey : 0)
    if last > 0 { _ = try transaction.reserveKeys(Int(last), root: root) }
  }

  private func copyRows(of entity: AppleModel.Entity, into stored: Layout.Entity, by all: [String: [AttributeReader]])
    throws
  {
    var readers: [(label: String, width: Int, reader: AttributeReader)] = []
    var columns: [String] = stored.hasDiscriminator ? [Names.entity] : []
    for owner in model.lineage(of: entity.name) {
      let attributes: [Catalog.Attribute] = layout.entity(named: owner.name)?.definition.attributes ?? []
      for reader in all[owner.name] ?? [] {
        let sources: [String] = reader.stored.columns.map { "\(entity.table).\($0)" }
        let label: String = "\(sources.count == 1 ? "The column" : "The columns") \(sources.joined(separator: ", "))"
        readers.append(("\(label) (\(owner.name).\(reader.stored.name))", sources.count, reader))
        columns += attributes.first { $0.name == reader.stored.name }?.columns.map(\.name) ?? []
      }
    }
    var buffer = RowBuffer(
      table: stored.definition.table, columns: columns, write: try transaction.rowWriter.insert)
    let selected: [String] = [AppleModel.key] + readers.flatMap(\.reader.stored.columns).map(\.quoted)
    try file.select(
      """
      SELECT \(selected.joined(separator: ", ")) FROM \(entity.table.quoted) \
      WHERE \(AppleModel.discriminator) = \(entity.number) ORDER BY 1
      """
    ) { row in
      let key: Key = row[0].integer ?? 0
      var values: [Value] = [.integer(key)] + (stored.hasDiscriminator ? [.text(entity.name)] : [])
      var cell: Int = 1
      for (label, width, reader) in readers {
        try StoreError.blaming("\(label), in the row with Z_PK \(key),", of: file.path) {
          guard let value = try reader.value(of: row[cell..<(cell + width)]) else {
            values += repeatElement(.null, count: reader.attribute.columns.count)
            return
          }
          let start: Int = values.count
          reader.attribute.columns.spread(value, into: &values)
          for value in values[start...] { try value.checkSize() }
        }
        cell += width
      }
      try buffer.append(values)
    }
    try buffer.flush()
  }
}
