import RoostStore

/// One build's schema, with parts that keep their numbers through every change.
struct BuildSchema {
  struct Class {
    var name: String
    var originalName: String?
    var parent: Int?
  }

  struct Field {
    enum Kind: CaseIterable { case integer, real, text, structure, list }

    var name: String
    var originalName: String?
    let owner: Int
    var kind: Kind
    var isOptional: Bool
    var isIndexed = false
    var isSearched = false
    /// Of a struct, or of a list's elements, besides `id`. All are optional integers.
    var members = ["a"]
  }

  struct End {
    var name: String
    var originalName: String?
    let isToMany: Bool
  }

  struct Link {
    let classes: [Int]
    var ends: [End?]
  }

  var classes: [Int: Class] = [:]
  var fields: [Int: Field] = [:]
  var links: [Int: Link] = [:]
  var version = 1

  func lineage(of type: Int) -> [Int] { Array(sequence(first: type) { classes[$0]?.parent }) }

  var target: Migration.Target {
    let entities = classes.sorted { (lineage(of: $0.key).count, $0.key) < (lineage(of: $1.key).count, $1.key) }.map {
      type, own in
      var entity = Catalog.Entity(
        name: own.name, originalName: own.originalName, parent: own.parent.map { classes[$0]!.name })
      for (_, field) in fields.sorted(by: { $0.key < $1.key }) where field.owner == type {
        entity.attributes.append(field.attribute)
        if field.isIndexed { entity.indexes.append(Catalog.Index(paths: [[field.name]], isUnique: false)) }
        if field.isSearched { entity.searchPaths = (entity.searchPaths ?? []) + [[field.name]] }
      }
      for (_, link) in links.sorted(by: { $0.key < $1.key }) {
        for side in 0...1 where link.classes[side] == type {
          guard let end = link.ends[side] else { continue }
          var relationship = Catalog.Relationship(
            name: end.name, destination: classes[link.classes[1 - side]]!.name, inverse: link.ends[1 - side]?.name,
            isToMany: end.isToMany, isOptional: true)
          relationship.originalName = end.originalName
          entity.relationships.append(relationship)
        }
      }
      return entity
    }
    return Migration.Target(catalog: Catalog(version: "\(version).0.0", entities: entities)) { _, name in
      fields.values.first { $0.name == name }.map { field in
        Migration.AttributeType(makeDefault: { field.defaultValue }) { value in
          switch field.kind {
          case .integer: .integer(try value.decode(Int64.self))
          case .real: .real(try value.decode(Double.self))
          default: field.seen(in: value)
          }
        }
      }
    }
  }
}

extension BuildSchema.Field {
  var defaultValue: CodedValue? {
    isOptional ? nil : kind == .structure ? .object(["id": .integer(0)]) : kind == .list ? .array([]) : value(0)
  }

  func value(_ number: Int) -> CodedValue {
    func element(_ id: Int) -> CodedValue {
      .object(
        Dictionary(uniqueKeysWithValues: members.map { ($0, .integer(Int64(number))) } + [("id", .integer(Int64(id)))]))
    }
    return switch kind {
    case .integer: .integer(Int64(number))
    case .real: .real(Double(number))
    case .text: .string("e\u{301}\(number)")
    case .structure: element(0)
    case .list: .array([element(1), element(2 + number % 2)])
    }
  }

  /// A value as this build's type has it.
  func seen(in value: CodedValue) -> CodedValue {
    switch value {
    case .object(let all): .object(all.filter { $0.key == "id" || members.contains($0.key) })
    case .array(let elements): .array(elements.map(seen))
    default: kind == .real ? .real(try! value.decode(Double.self)) : value
    }
  }

  var attribute: Catalog.Attribute {
    let form = ValueForm.members(
      Dictionary(uniqueKeysWithValues: members.map { ($0, .optional(.scalar("Int64"))) } + [("id", .scalar("Int64"))]))
    let columns: [Catalog.Column] =
      switch kind {
      case .integer: [.init(.value, type: .integer)]
      case .real: [.init(.value, type: .real)]
      case .text: [.init(.value, type: .text), .remainder]
      case .structure:
        [.remainder] + (["id"] + members).map { .init(.value, path: [$0], type: .integer, isOptional: $0 != "id") }
      case .list: [.init(.value, type: .json)]
      }
    var attribute = Catalog.Attribute(name: name, originalName: originalName, isOptional: isOptional, columns: columns)
    attribute.form = kind == .structure ? form : kind == .list ? .list(form) : nil
    return attribute
  }
}

extension BuildSchema {
  enum Change: CaseIterable {
    case addClass, addField, addLink, addInverse, addMember, toggleIndex, renameClass, renameField, renameEnd,
      retireField, retireLink, retireClass
    case retireEnd, changeType, gainSuperclass

    /// Whether every older build must be able to go on after it.
    var isGentle: Bool { ![.retireEnd, .changeType, .gainSuperclass].contains(self) }
  }

  /// - Parameters:
  ///   - fresh: A number that nothing has yet.
  ///   - mayBeToOne: Whether a new inverse of a link's end would find at most one owner for each row.
  mutating func apply(_ change: Change, fresh: Int, using random: inout SeededRandom, mayBeToOne: (Int, Int) -> Bool)
    -> Bool
  {
    let (type, other) = (
      classes.keys.sorted().randomElement(using: &random), classes.keys.sorted().randomElement(using: &random)
    )
    let (field, link) = (
      fields.keys.sorted().randomElement(using: &random), links.keys.sorted().randomElement(using: &random)
    )
    let (side, flag) = (Int.random(in: 0...1, using: &random), Bool.random(using: &random))
    switch (change, type, field, link) {
    case (.addClass, _, _, _):
      classes[fresh] = Class(name: "C\(fresh)", parent: flag ? type : nil)
    case (.addField, let type?, _, _):
      fields[fresh] = Field(
        name: "f\(fresh)", owner: type, kind: Field.Kind.allCases.randomElement(using: &random)!, isOptional: flag)
      fields[fresh]!.isSearched = fields[fresh]!.kind == .text && side == 0
    case (.addLink, let type?, _, _):
      let back = side == 0 ? nil : End(name: "z\(fresh)", isToMany: .random(using: &random))
      links[fresh] = Link(classes: [type, other!], ends: [End(name: "a\(fresh)", isToMany: flag), back])
    case (.addInverse, _, _, let link?) where links[link]!.ends[side] == nil:
      links[link]!.ends[side] = End(name: "z\(fresh)", isToMany: flag || !mayBeToOne(link, side))
    case (.addMember, _, let field?, _) where [.structure, .list].contains(fields[field]!.kind):
      fields[field]!.members.append("m\(fresh)")
    case (.toggleIndex, _, let field?, _) where [.integer, .text].contains(fields[field]!.kind):
      fields[field]!.isIndexed.toggle()
      fields[field]!.isSearched = fields[field]!.kind == .text && flag
    case (.renameClass, let type?, _, _):
      classes[type] = Class(name: "C\(fresh)", originalName: classes[type]!.name, parent: classes[type]!.parent)
    case (.renameField, _, let field?, _):
      (fields[field]!.originalName, fields[field]!.name) = (fields[field]!.name, "f\(fresh)")
    case (.renameEnd, _, _, let link?) where links[link]!.ends[side] != nil:
      let end = links[link]!.ends[side]!
      links[link]!.ends[side] = End(name: "r\(fresh)", originalName: end.name, isToMany: end.isToMany)
    case (.retireField, _, let field?, _): fields[field] = nil
    case (.retireLink, _, _, let link?): links[link] = nil
    case (.retireClass, let type?, _, _) where classes.count > 2 && !classes.values.contains { $0.parent == type }:
      classes[type] = nil
      fields = fields.filter { $0.value.owner != type }
      links = links.filter { !$0.value.classes.contains(type) }
    case (.retireEnd, _, _, let link?) where !links[link]!.ends.contains { $0 == nil }: links[link]!.ends[side] = nil
    case (.changeType, _, let field?, _) where fields[field]!.kind == .integer: fields[field]!.kind = .real
    case (.gainSuperclass, let type?, _, _) where classes[type]!.parent == nil:
      if flag { classes[fresh] = Class(name: "C\(fresh)") } else if lineage(of: other!).contains(type) { return false }
      classes[type]!.parent = flag ? fresh : other
    default: return false
    }
    return true
  }
}
