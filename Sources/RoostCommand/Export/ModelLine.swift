import RoostStore

/// How the rows of one class are lines of an export.
///
/// Each stored value is in exactly one place: under its property's name where that gives it back exactly, and
/// otherwise under its column's name in `_columns`. The class's own sort keys and search words are left out, and made again.
struct ModelLine {
  private enum Field {
    case attribute(Catalog.Attribute, start: Int)
    case toOne(column: Int)
  }

  static let model: String = "_model"
  private static let positions: String = "_positions"
  private static let columns: String = "_columns"

  let table: StoredTable
  private let entity: String
  private let hasDiscriminator: Bool
  private var fields: [String: Field] = [:]
  private var sortedFields: [(key: String, value: Field)] = []
  /// For each to-one whose inverse is a to-many, the column that orders that.
  private var positions: [String: Int] = [:]
  /// The class's attributes that have sort keys or search words.
  private var sorted: [(attribute: Catalog.Attribute, start: Int)] = []
  /// The columns that can be in `_columns`.
  private var spare: [String: Int] = [:]

  init(_ entity: Catalog.Entity, in table: StoredTable, of catalog: Catalog) {
    self.table = table
    self.entity = entity.name
    let lineage: [Catalog.Entity] = catalog.lineage(of: entity.name)
    hasDiscriminator = catalog.entities.count { $0.table == table.name } > 1
    for index in table.columns.indices.dropFirst(hasDiscriminator ? 2 : 1) { spare[table.columns[index].name] = index }
    for owner in lineage {
      for attribute in owner.attributes where !attribute.isRetired && fields[attribute.name.asField] == nil {
        fields[attribute.name.asField] = spare[attribute.columns[0].name].map { .attribute(attribute, start: $0) }
      }
      for relationship in owner.relationships where !relationship.isRetired && relationship.link.kind == .ownerColumn {
        let name: String = relationship.name.asField
        guard fields[name] == nil else { continue }
        fields[name] = spare[relationship.link.member].map(Field.toOne)
        positions[name] = relationship.link.inversePosition.flatMap { spare[$0] }
      }
    }
    sortedFields = fields.sorted { $0.key < $1.key }
    for attribute in lineage.flatMap(\.attributes) where !attribute.derivedColumns.isEmpty {
      if let start = spare[attribute.columns[0].name] { sorted.append((attribute, start)) }
      for column in attribute.derivedColumns { spare[column.name] = nil }
    }
  }

  /// - Parameter isLossless: Otherwise each attribute that can be read is under its name, and nothing else is kept.
  func line(for row: Row, isLossless: Bool) throws -> CodedValue {
    var values: [Value] = try table.values(in: row)
    func take(_ index: Int) -> CodedValue {
      defer { values[index] = .null }
      return table.columns[index].type.field(for: values[index])
    }
    var line: [String: CodedValue] = [Self.model: .string(entity), Names.key: take(0)]
    var unreadable: Set<Int> = []
    // What is left of a line's bound on values, less room for every column.
    var room: Int = LineReader.mostValues - 2 * table.columns.count - 8
    for (name, field) in sortedFields {
      switch field {
      case .toOne(let column): line[name] = take(column)
      case .attribute(let attribute, let start):
        let range: Range<Int> = start..<(start + attribute.columns.count)
        guard let field = attribute.field(in: row, values, at: start),
          !isLossless || (field.valueCount <= room && attribute.isRestored(by: field, values[range]))
        else {
          unreadable.formUnion(range)
          continue
        }
        line[name] = field
        room -= field.valueCount
        for index in range { values[index] = .null }
      }
    }
    let places: [String: CodedValue] = positions.filter { !values[$1].isNull }.mapValues(take)
    let rest: [String: CodedValue] = spare.filter { !values[$1].isNull && (isLossless || unreadable.contains($1)) }
      .mapValues(take)
    if !places.isEmpty { line[Self.positions] = .object(places) }
    if !rest.isEmpty { line[Self.columns] = .object(rest) }
    return .object(line)
  }

  /// The reverse of ``line(for:isLossless:)``. A field that is missing stands for null.
  func values(for line: [String: CodedValue]) throws -> [Value] {
    var values: [Value] = table.columns.map { _ in .null }
    values[0] = try ScalarType.integer.value(for: line[Names.key] ?? .null, named: Names.key)
    guard !values[0].isNull else { throw BadLine("\(Names.key) is missing") }
    if hasDiscriminator { values[1] = .text(entity) }
    for (name, value) in line where ![Self.model, Names.key, Self.positions, Self.columns].contains(name) {
      let label: String = "\(entity).\(name)"
      switch fields[name] {
      case nil: throw BadLine("\(entity) has no attribute or stored to-one named \(name)")
      case .toOne(let column): values[column] = try ScalarType.integer.value(for: value, named: label)
      case .attribute(let attribute, let start):
        values[start..<(start + attribute.columns.count)] = try attribute.values(for: value, named: label)[...]
      }
    }
    try read(Self.positions, of: line, into: &values, at: positions)
    try read(Self.columns, of: line, into: &values, at: spare)
    for (attribute, start) in sorted {
      var own: [Value] = Array(values[start..<(start + attribute.columns.count + attribute.retiredColumns.count)])
      attribute.appendDerivedValues(to: &own, from: 0)
      values[start..<(start + own.count)] = own[...]
    }
    return values
  }

  private func read(
    _ group: String, of line: [String: CodedValue], into values: inout [Value], at places: [String: Int]
  )
    throws
  {
    guard let field = line[group], field != .null else { return }
    guard let members = field.members else { throw BadLine("\(group) is not an object") }
    for (name, member) in members {
      guard let index = places[name] else { throw BadLine("\(group) of \(entity) has no place for \(name)") }
      guard values[index].isNull else { throw BadLine("\(group).\(name) is also given under its property's name") }
      values[index] = try table.columns[index].type.value(for: member, named: "\(group).\(name)")
    }
  }
}

extension String {
  /// The export's own fields begin with one underscore, so a property that does gets another.
  fileprivate var asField: String { utf8.first == UInt8(ascii: "_") ? "_" + self : self }
}
