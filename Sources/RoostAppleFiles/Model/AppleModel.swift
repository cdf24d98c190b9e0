import RoostStore

/// The entities of one of Apple's files, and where in its tables each property lies.
package struct AppleModel {
  struct Entity {
    var name: String
    /// What `Z_ENT` holds for its rows.
    let number: Int64
    var parent: String?
    var table: String = ""
    /// The last key that was handed out, whose row may be gone.
    var lastKey: Key = 0
    /// Its own, without its superclasses'; the same goes for relationships and indexes.
    var attributes: [Attribute] = []
    var relationships: [Relationship] = []
    var indexes: [Catalog.Index] = []
  }

  /// An attribute, or a member of one.
  struct Attribute {
    enum Kind: Equatable {
      /// Never `unsigned` or `json`. `data` may be JSON, which only the program's type can tell.
      case scalar(ScalarType)
      /// A keyed archive of Foundation's collections and values.
      case archive
      /// The work of the program's own `ValueTransformer`.
      case transformed
      case structure
      /// Its one member is the raw value.
      case rawEnum
      /// It has a member for each case.
      case cases
    }

    var name: String
    var kind: Kind
    var isOptional: Bool = true
    var isExternal: Bool = false
    var isPreserved: Bool = false
    var members: [Attribute] = []
    /// Empty for a composite, whose members have the columns.
    var column: String = ""

    var isComposite: Bool { [.structure, .rawEnum, .cases].contains(kind) }
    var columns: [String] { isComposite ? members.flatMap(\.columns) : [column] }
  }

  struct Relationship {
    var declaration: Catalog.Relationship
    /// Nil until the tables have been matched.
    var pairs: Pairs?
  }

  /// The columns that hold a relationship's owners and members, and that order them if Core Data kept an order.
  struct Pairs: Equatable {
    let table: String
    let owner: String
    let member: String
    var position: String?
    var inversePosition: String?

    var reversed: Pairs {
      Pairs(table: table, owner: member, member: owner, position: inversePosition, inversePosition: position)
    }
  }

  static let key: String = "Z_PK"
  static let discriminator: String = "Z_ENT"

  /// Superclasses come before their subclasses.
  var entities: [Entity]

  func entity(named name: String) -> Entity? { entities.first { $0.name == name } }

  /// The entity and its superclasses, root first.
  func lineage(of name: String) -> [Entity] {
    guard let entity = entity(named: name) else { return [] }
    return sequence(first: entity) { $0.parent.flatMap(self.entity(named:)) }.reversed()
  }

  /// The SQL condition that a row is of the entity or of a subclass.
  func membership(of name: String) -> String {
    let family: [Entity] = entities.filter { lineage(of: $0.name).contains { $0.name == name } }
    return "\(Self.discriminator) IN (\(family.map { String($0.number) }.joined(separator: ", ")))"
  }

  /// The relationship that leads back, and the entity that declares it.
  func inverse(of relationship: Relationship) -> (owner: Entity, relationship: Relationship)? {
    for owner in lineage(of: relationship.declaration.destination) {
      if let found = owner.relationships.first(where: { $0.declaration.name == relationship.declaration.inverse }) {
        return (owner, found)
      }
    }
    return nil
  }

  /// Makes a relationship one-way unless its inverse is stored, and names it in return.
  mutating func dropBrokenInverses() {
    let before: AppleModel = self
    for (index, entity) in before.entities.enumerated() {
      for (place, relationship) in entity.relationships.enumerated() {
        let back: (owner: Entity, relationship: Relationship)? = before.inverse(of: relationship).flatMap {
          before.inverse(of: $0.relationship)
        }
        if back?.owner.name != entity.name || back?.relationship.declaration.name != relationship.declaration.name {
          entities[index].relationships[place].declaration.inverse = nil
        }
      }
    }
  }
}

extension AppleModel.Attribute {
  /// The type of the one column in which Roost keeps this when no model says what it is.
  var plainType: ScalarType {
    switch kind {
    case .scalar(let type): type
    case .transformed: .data
    case .rawEnum: members[0].plainType
    case .archive, .structure, .cases: .json
    }
  }

  /// The scalars in it, for a description, each with the name of its column in the file.
  func describedColumns(at path: [String] = []) -> [Catalog.Column] {
    guard kind != .structure || members.isEmpty else {
      return members.flatMap { $0.describedColumns(at: path + [$0.name]) }
    }
    var column = Catalog.Column(
      .value, path: path, type: plainType, isOptional: isOptional && !path.isEmpty)
    column.name = columns.joined(separator: ", ")
    return [column]
  }
}
