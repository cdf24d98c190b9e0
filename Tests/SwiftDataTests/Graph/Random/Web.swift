import SwiftData

/// Models with every shape of relationship, for the random tests.
enum Web {
  /// A value that can be stored so that it does not load again.
  struct Ink: Codable, RawRepresentable {
    static let clear = Ink(isClear: true)
    static let smudged = Ink(isClear: false)

    let rawValue: Bool

    private init(isClear: Bool) { rawValue = isClear }
    init?(rawValue: Bool) { if rawValue { self = .clear } else { return nil } }
  }

  @Model class Node {
    #SearchIndex<Node>([\.story])
    var number: Int
    var value = 0 { didSet { story = "value \(value)" } }
    var story = "value 0"
    var ink = Ink.clear
    @Attribute(.unique) var code: Int?
    @Relationship(deleteRule: .cascade, inverse: \Node.parent) var children: [Node] = []
    var parent: Node?
    @Relationship(inverse: \Node.previous) var next: Node?
    var previous: Node?
    @Relationship(inverse: \Node.followers) var follows: [Node]? = []
    var followers: [Node]?
    @Relationship(inverse: Web.spouse) var spouse: Node?
    @Relationship(inverse: Web.friends) var friends: [Node] = []
    @Relationship(deleteRule: .noAction) var favourite: Node?
    @Relationship(maximumModelCount: 3) var picks: [Node] = []
    @Relationship(deleteRule: .deny) var ward: Node?
    @Relationship(inverse: \Leaf.stem) var leaves: [Leaf]?
    var box: Box?
    var shelves: [Box] = []
    /// Its inverse holds only leaves.
    var crate: Box?
    /// A predicate on it runs in memory.
    var isBlank: Bool { ink.rawValue && value == 0 }

    init(_ number: Int) { self.number = number }
  }

  @Model final class Leaf: Node {
    var stem: Node?
    @Relationship(inverse: \Box.seal) var sealed: Box?

    override init(_ number: Int) { super.init(number) }
  }

  @Model final class Box {
    var number: Int
    var value = 0
    @Attribute(.unique) var code: Int?
    @Relationship(deleteRule: .cascade, inverse: \Node.box) var nodes: [Node] = []
    @Relationship(inverse: \Node.shelves) var shown: [Node] = []
    @Relationship(deleteRule: .cascade, inverse: \Node.crate) var crated: [Leaf] = []
    @Relationship(deleteRule: .cascade) var seal: Leaf?

    init(_ number: Int) { self.number = number }
  }

  // A property cannot name itself in its own macro.
  static var spouse: AnyKeyPath { \Node.spouse }
  static var friends: AnyKeyPath { \Node.friends }

  enum Kind: CaseIterable {
    case node, leaf, box

    init(_ type: any PersistentModel.Type) {
      self = type == Box.self ? .box : type == Leaf.self ? .leaf : .node
    }

    func fits(_ other: Kind) -> Bool { self == other || (self == .leaf && other == .node) }
  }

  /// A relationship as the plain graph knows it, with a way to read and write it on models.
  struct Shape: Sendable {
    let name: String
    let owner: Kind
    let target: Kind
    let isToMany: Bool
    let inverse: String?
    let rule: Schema.Relationship.DeleteRule
    let read: @Sendable (any PersistentModel) -> [any PersistentModel]
    let write: @Sendable (any PersistentModel, [any PersistentModel]) -> Void

    init<Owner: PersistentModel, Target: PersistentModel, Value>(
      _ name: String, _ path: any ReferenceWritableKeyPath<Owner, Value> & Sendable, _ target: Target.Type,
      inverse: String? = nil, _ rule: Schema.Relationship.DeleteRule = .nullify
    ) where Value: SendableMetatype {
      let isToMany = Value.self != Target?.self
      (self.name, self.inverse, self.rule, self.isToMany) = (name, inverse, rule, isToMany)
      (owner, self.target) = (Kind(Owner.self), Kind(target))
      read = { model in
        guard let owner = model as? Owner else { return [] }
        // Optimised, Swift 6.3 crashes when it casts a nested optional to a class, so the key path is cast instead.
        if let path = path as? ReferenceWritableKeyPath<Owner, Target?> {
          return owner[keyPath: path].map { [$0] } ?? []
        }
        return owner[keyPath: path] as? [Target] ?? []
      }
      write = { model, targets in
        let targets = targets.compactMap { $0 as? Target }
        if !isToMany, let path = path as? ReferenceWritableKeyPath<Owner, Target?> {
          (model as? Owner)?[keyPath: path] = targets.first
        } else if let value = targets as? Value {
          (model as? Owner)?[keyPath: path] = value
        }
      }
    }
  }

  static let shapes = [
    Shape("children", \Node.children, Node.self, inverse: "parent", .cascade),
    Shape("parent", \Node.parent, Node.self, inverse: "children"),
    Shape("next", \Node.next, Node.self, inverse: "previous"),
    Shape("previous", \Node.previous, Node.self, inverse: "next"),
    Shape("follows", \Node.follows, Node.self, inverse: "followers"),
    Shape("followers", \Node.followers, Node.self, inverse: "follows"),
    Shape("spouse", \Node.spouse, Node.self, inverse: "spouse"),
    Shape("friends", \Node.friends, Node.self, inverse: "friends"),
    Shape("favourite", \Node.favourite, Node.self, .noAction),
    Shape("picks", \Node.picks, Node.self),
    Shape("ward", \Node.ward, Node.self, .deny),
    Shape("leaves", \Node.leaves, Leaf.self, inverse: "stem"),
    Shape("stem", \Leaf.stem, Node.self, inverse: "leaves"),
    Shape("box", \Node.box, Box.self, inverse: "nodes"),
    Shape("nodes", \Box.nodes, Node.self, inverse: "box", .cascade),
    Shape("shelves", \Node.shelves, Box.self, inverse: "shown"),
    Shape("shown", \Box.shown, Node.self, inverse: "shelves"),
    Shape("crate", \Node.crate, Box.self, inverse: "crated"),
    Shape("crated", \Box.crated, Leaf.self, inverse: "crate", .cascade),
    Shape("sealed", \Leaf.sealed, Box.self, inverse: "seal"),
    Shape("seal", \Box.seal, Leaf.self, inverse: "sealed", .cascade),
  ]

  static let shapesByName = Dictionary(uniqueKeysWithValues: shapes.map { ($0.name, $0) })
  static var schema: Schema { Schema([Node.self, Leaf.self, Box.self]) }

  static func make(_ kind: Kind, _ number: Int) -> any PersistentModel {
    kind == .box ? Box(number) : kind == .leaf ? Leaf(number) : Node(number)
  }

  static func number(of model: any PersistentModel) -> Int { (model as? Node)?.number ?? (model as? Box)?.number ?? -1 }

  static func models(in context: ModelContext) throws -> [any PersistentModel] {
    try context.all(Node.self) + context.all(Box.self)
  }

  /// What a model shows through its properties.
  static func row(of model: any PersistentModel) -> PlainGraph.Row {
    var row = PlainGraph.Row(kind: Kind(type(of: model)), value: (model as? Node)?.value ?? (model as? Box)?.value ?? 0)
    row.isDeleted = model.isDeleted
    for shape in shapes where row.kind.fits(shape.owner) { row[shape] = shape.read(model).map(number) }
    return row
  }

  static func picture(of models: [any PersistentModel]) -> PlainGraph {
    PlainGraph(rows: Dictionary(models.map { (number(of: $0), row(of: $0)) }) { first, _ in first })
  }
}

extension Web {
  /// Whether a search finds each node by the words that it now has, and by no others.
  static func isSearchInStep(in context: ModelContext) throws -> Bool {
    let nodes = try context.all(Node.self)
    return try (0..<3).allSatisfy { value in
      try context.search(FetchDescriptor<Node>(), for: SearchQuery("\(value)")).map(\.model)
        == nodes.filter { $0.story == "value \(value)" }
    }
  }

  /// Deletes the node or the box with a number, without loading it.
  static func deleteInBatch(_ number: Int, in context: ModelContext) throws {
    try context.delete(model: Node.self, where: #Predicate { $0.number == number })
    try context.delete(model: Box.self, where: #Predicate { $0.number == number })
  }
}
