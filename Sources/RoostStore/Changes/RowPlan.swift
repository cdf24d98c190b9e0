/// Which columns a row's changed properties are written to, and all that is derived from their values.
///
/// A row goes out as its key, the values that it was given, and then what is derived: the sort keys and words of its
/// strings, its positions in the inverses of its to-ones, and the name of its class.
final class RowPlan: Sendable {
  /// All that decides a plan.
  struct Shape: Hashable {
    let kind: RowChanges.Kind
    let entity: Int
    let properties: [Int]
  }

  /// The search indexes whose words it writes.
  let searchIndexes: [TableIndex]
  private let layout: Layout
  private let table: String
  /// Without the key. The places below count it, as zero.
  private let columns: [String]
  private let sorted: [(attribute: Catalog.Attribute, place: Int)]
  private let positioned: [(link: Catalog.Link, place: Int)]
  private let namesClass: Bool
  /// The places of the columns of properties that are part of a unique key.
  private let uniquePlaces: [Int]

  init(_ shape: Shape, layout: Layout, searchIndexes: [TableIndex]) {
    let entity: Layout.Entity = layout.entity(shape.entity)
    let uniqueNames = Set<String>(
      entity.lineage.flatMap { layout.entity($0).definition.indexes }.filter(\.isUnique).flatMap(\.paths).map { $0[0] })
    var (given, keys, positions): ([Part], [Part], [Part]) = ([], [], [])
    var sorted: [(attribute: Catalog.Attribute, place: Int)] = []
    var positioned: [(link: Catalog.Link, place: Int)] = []
    for id in shape.properties {
      guard layout.isRelationship(id) else {
        let attribute: Catalog.Attribute = layout.attribute(id)
        if !attribute.derivedColumns.isEmpty { sorted.append((attribute, given.count + 1)) }
        given += attribute.columns.map { (attribute.name, $0.name) }
        keys += attribute.derivedColumns.map { (attribute.name, $0.name) }
        continue
      }
      let relationship: Catalog.Relationship = layout.relationship(id)
      guard relationship.link.isInOwnersRow else { continue }
      given.append((relationship.name, relationship.link.member))
      guard let position = relationship.link.inversePosition else { continue }
      positioned.append((relationship.link, given.count))
      positions.append((relationship.name, position))
    }
    let parts: [Part] = given + keys + positions
    namesClass = shape.kind == .insert && entity.hasDiscriminator
    columns = parts.map(\.column) + (namesClass ? [Names.entity] : [])
    uniquePlaces = parts.indices.filter { uniqueNames.contains(parts[$0].property) }.map { $0 + 1 }
    self.searchIndexes = searchIndexes.covering(columns, of: entity.definition.table)
    (self.layout, table, self.sorted, self.positioned) = (layout, entity.definition.table, sorted, positioned)
  }

  private typealias Part = (property: String, column: String)

  var hasColumns: Bool { !columns.isEmpty }
  var hasUniqueKeys: Bool { !uniquePlaces.isEmpty }

  func batch(_ rows: RowChanges, positions: NewPositions) -> RowBatch {
    let places: [(target: Int, positions: NewPositions.ByMember?)] = positioned.map {
      ($0.place, positions.inInverse(of: $0.link))
    }
    let names: [Int: Value] =
      namesClass
      ? Dictionary(
        uniqueKeysWithValues: layout.hierarchy(of: layout.entity(rows.entity)).map { ($0.id, .text($0.name)) }) : [:]
    let (keys, fill): ([Key], (Int, inout [Value]) throws -> Void) = (rows.keys, rows.values)
    return RowBatch(table: table, columns: columns, count: keys.count) { [sorted, namesClass] index, values in
      let start: Int = values.count
      values.append(.integer(keys[index]))
      try fill(index, &values)
      for (attribute, place) in sorted { attribute.appendDerivedValues(to: &values, from: start + place) }
      for place in places.indices {
        let position: Int64? = places[place].positions?[keys[index]]
        values.append(position.flatMap { values[start + places[place].target].isNull ? nil : .integer($0) } ?? .null)
      }
      if namesClass { values.append(names[rows.entities?[index] ?? rows.entity] ?? .null) }
    }
  }

  /// The first half of an update, which leaves the changed unique keys null.
  func batchWithoutUniqueKeys(_ rows: RowChanges, positions: NewPositions) -> RowBatch {
    let whole: RowBatch = batch(rows, positions: positions)
    guard hasUniqueKeys else { return whole }
    return RowBatch(table: table, columns: columns, count: whole.count) { [uniquePlaces] index, values in
      let start: Int = values.count
      try whole.fill(index, &values)
      for place in uniquePlaces { values[start + place] = .null }
    }
  }

  /// The second half.
  func batchOfUniqueKeys(_ rows: RowChanges, positions: NewPositions) -> RowBatch {
    let whole: RowBatch = batch(rows, positions: positions)
    return RowBatch(table: table, columns: uniquePlaces.map { columns[$0 - 1] }, count: whole.count) {
      [uniquePlaces] index, values in
      var row: [Value] = []
      try whole.fill(index, &row)
      values += ([0] + uniquePlaces).map { row[$0] }
    }
  }
}
