import RoostStore

/// A schema and its data as plain values, with no tables in it: what a store should hold after each migration.
struct EvolvingWorld {
  /// A name that can be changed, and left out of the schema.
  struct Label {
    var name: String
    var originalName: String?
    var isDeclared = true
  }

  struct Class {
    var label: Label
    var parent: Int?
  }

  struct Field {
    var label: Label
    var owner: Int
    let type: ScalarType
    var isOptional: Bool
    var index: Bool?
    /// By row.
    var values: [Int: CodedValue] = [:]

    var isUnique: Bool { index == true }
    var defaultValue: CodedValue { value(0) }

    /// A JSON field is a struct of two members.
    func value(_ number: Int) -> CodedValue {
      switch type {
      case .integer: .integer(Int64(number))
      case .text: .string(number.isMultiple(of: 2) ? "e\u{301}\(number)" : "E\(number)")
      default: .object(["x": .real(Double(number) / 4), "y": .string("\0\(number)")])
      }
    }

    var columns: [Catalog.Column] {
      switch type {
      case .integer: [Catalog.Column(.value, type: type)]
      case .text: [Catalog.Column(.value, type: type), .remainder]
      default:
        [
          .remainder, Catalog.Column(.value, path: ["x"], type: .real),
          Catalog.Column(.value, path: ["y"], type: .text),
        ]
      }
    }
  }

  struct End {
    var label: Label
    var isToMany: Bool
    /// The pairs before this one were made when the end kept no order.
    var orderedFrom = 0
  }

  struct Association {
    let classes: [Int]
    var ends: [End?]
    /// A row of each class, in the order of linking.
    var pairs: [[Int]] = []

    func isDeclared(_ side: Int) -> Bool { ends[side]?.label.isDeclared == true }
  }

  struct Record {
    let type: Int
    let key: Int64
  }

  var classes: [Int: Class] = [:]
  var fields: [Field] = []
  var associations: [Association] = []
  var records: [Int: Record] = [:]
  private var lastNumber = 0

  mutating func number() -> Int {
    lastNumber += 1
    return lastNumber
  }

  var declaredClasses: [Int] { classes.keys.sorted().filter { classes[$0]!.label.isDeclared } }

  func name(of type: Int) -> String { classes[type]!.label.name }
  func lineage(of type: Int) -> [Int] { Array(sequence(first: type) { classes[$0]!.parent }) }
  func family(of type: Int) -> [Int] { classes.keys.sorted().filter { lineage(of: $0).contains(type) } }
  func rows(of type: Int) -> [Int] { records.keys.sorted().filter { lineage(of: records[$0]!.type).contains(type) } }
  func isDeclared(_ field: Field) -> Bool { field.label.isDeclared && classes[field.owner]!.label.isDeclared }

  var target: Migration.Target {
    let entities = declaredClasses.map { type in
      let label = classes[type]!.label
      var entity = Catalog.Entity(
        name: label.name, originalName: label.originalName, parent: classes[type]!.parent.map(name))
      for field in fields where field.owner == type && field.label.isDeclared {
        entity.attributes.append(
          Catalog.Attribute(
            name: field.label.name, originalName: field.label.originalName, isOptional: field.isOptional,
            columns: field.columns))
        let path = [field.label.name] + (field.type == .json ? ["y"] : [])
        if let isUnique = field.index { entity.indexes.append(Catalog.Index(paths: [path], isUnique: isUnique)) }
      }
      for association in associations {
        for side in 0...1 where association.classes[side] == type && association.isDeclared(side) {
          let end = association.ends[side]!
          var relationship = Catalog.Relationship(
            name: end.label.name, destination: name(of: association.classes[1 - side]),
            inverse: association.isDeclared(1 - side) ? association.ends[1 - side]?.label.name : nil,
            isToMany: end.isToMany, isOptional: true)
          relationship.originalName = end.label.originalName
          entity.relationships.append(relationship)
        }
      }
      return entity
    }
    return Migration.Target(catalog: Catalog(version: "1.0.0", entities: entities)) { _, name in
      fields.first { $0.label.name == name }.map { field in
        Migration.AttributeType(makeDefault: { field.isOptional ? nil : field.defaultValue }, recode: { $0 })
      }
    }
  }

  /// Gives required fields their defaults, as a migration does, and says whether one has to refuse these data.
  mutating func settle() -> Bool {
    var isRefused = false
    for (index, field) in fields.enumerated() where isDeclared(field) {
      let rows = rows(of: field.owner)
      for row in rows where !field.isOptional && field.values[row] == nil {
        fields[index].values[row] = field.defaultValue
      }
      let values = rows.compactMap { fields[index].values[$0] }
      if field.isUnique, Set(values).count < values.count { isRefused = true }
    }
    for association in associations {
      for side in 0...1 where association.isDeclared(side) && association.ends[side]?.isToMany == false {
        if Set(association.pairs.map { $0[side] }).count < association.pairs.count { isRefused = true }
      }
    }
    return isRefused
  }
}
