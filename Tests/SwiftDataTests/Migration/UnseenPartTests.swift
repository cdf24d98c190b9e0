import Foundation
import SwiftData
import Testing

/// Members that one of two builds lacks, in the places where they are hardest to keep track of.
@Suite(.except(on: .custom, "A custom store has no catalog.")) struct UnseenPartTests {
  enum Narrow {
    struct Node: Codable { var id = 0, text = "", kids: [Node] = [] }
    struct Item: Codable { var size = 1 }
    indirect enum Chain: Codable {
      case link(size: Int, next: Chain)
      case end
    }

    @Model final class Box {
      var tree = Node()
      var chain = Chain.end
      var list: [Item] = []
      var map: [String: Item] = [:]
      init() {}
    }
  }

  enum Wide {
    struct Node: Codable { var id = 0, text = "", kids: [Node] = [], extra: String? }
    struct Item: Codable { var size = 1, extra: String? }
    indirect enum Chain: Codable, Equatable {
      case link(size: Int, extra: String?, next: Chain)
      case end
    }

    @Model final class Box {
      var tree = Node(kids: [Node(id: 1, kids: [Node(id: 2, extra: "leaf")], extra: "kid")])
      var chain = Chain.link(size: 1, extra: "a", next: .link(size: 2, extra: "b", next: .end))
      var list = [Item(extra: "first"), Item(extra: "second"), Item(size: 2, extra: "third")]
      var map = ["x": Item(extra: "mapped")]
      init() {}
    }
  }

  enum Strict {
    struct Node: Codable { var id = 0, text = "", kids: [Node] = [], weight = 0 }

    @Model final class Box {
      var tree = Node()
      init() {}
    }
  }

  enum Retyped {
    struct Item: Codable { var size = 1, extra: Int? }

    @Model final class Box {
      var list: [Item] = []
      init() {}
    }
  }

  private let store = TestStore()

  /// Both builds, with a box that the wide one has saved.
  private func open(narrowFirst: Bool = true) throws -> (narrow: ModelContext, wide: ModelContext) {
    let first = narrowFirst ? try store.open(Narrow.Box.self) : nil
    let wide = try store.open(Wide.Box.self)
    wide.insert(Wide.Box())
    try wide.save()
    return (try first ?? store.open(Narrow.Box.self), wide)
  }

  @Test(arguments: [true, false]) func theySurviveAtAnyDepth(narrowFirst: Bool) throws {
    let (narrow, wide) = try open(narrowFirst: narrowFirst)
    let box = try narrow.all(Narrow.Box.self)[0]
    box.tree.kids[0].kids[0].text = "edited"
    box.chain = .link(size: 7, next: .link(size: 2, next: .end))
    box.list.append(.init(size: 3))
    box.map["y"] = box.map.removeValue(forKey: "x")
    try narrow.save()
    let seen = try wide.all(Wide.Box.self)[0]
    #expect(seen.tree.kids[0].extra == "kid")
    #expect(seen.tree.kids[0].kids.map { [$0.text, $0.extra] } == [["edited", "leaf"]])
    #expect(seen.chain == .link(size: 7, extra: "a", next: .link(size: 2, extra: "b", next: .end)))
    #expect(seen.list.map(\.extra) == ["first", "second", "third", nil])
    #expect(seen.map.mapValues(\.extra) == ["y": "mapped"])
  }

  @Test func removingOneOfTwoThatLookAlikeThrows() throws {
    let (narrow, _) = try open()
    try narrow.all(Narrow.Box.self)[0].list.removeFirst()
    StoreInspector.expect(.modelValidationFailure, saying: "Box.list", "cannot see") { try narrow.save() }
    narrow.rollback()
  }

  @Test(arguments: ["attribute", "row", "deleted row", "edited"]) func aMoveThatWouldLoseThemThrows(to place: String)
    throws
  {
    let (narrow, wide) = try open()
    let (box, other) = (try narrow.all(Narrow.Box.self)[0], Narrow.Box())
    narrow.insert(other)
    switch place {
    case "attribute": box.map["z"] = box.list.removeLast()
    case "row": other.list = [box.list.removeLast()]
    case "deleted row":
      other.list = box.list
      narrow.delete(box)
    default:
      other.tree.kids = [box.tree.kids.removeLast()]
      other.tree.kids[0].text = "edited"
      other.tree.kids[0].kids = []
    }
    StoreInspector.expect(.modelValidationFailure, saying: "moved", "cannot see") { try narrow.save() }
    narrow.rollback()
    #expect(try wide.all(Wide.Box.self).map { $0.list.map(\.extra) } == [["first", "second", "third"]])
  }

  @Test func aCopyAndARemovalOfSomethingElseAreNoMove() throws {
    let (narrow, wide) = try open()
    let (box, other) = (try narrow.all(Narrow.Box.self)[0], Narrow.Box())
    narrow.insert(other)
    other.list = [box.list[0]]
    box.list.removeLast()
    try narrow.save()
    #expect(try wide.all(Wide.Box.self).map { $0.list.map(\.extra) } == [["first", "second"], [nil]])
  }

  enum NarrowSet {
    struct Tag: Codable, Hashable { var size = 1 }

    @Model final class Bag {
      var tags: Set<Tag> = []
      init() {}
    }
  }

  enum WideSet {
    struct Tag: Codable, Hashable { var size = 1, extra: String? }

    @Model final class Bag {
      var tags: Set<Tag> = [Tag(extra: "a"), Tag(extra: "b")]
      init() {}
    }
  }

  @Test func aPredicateCountsASetAsTheBuildReadsIt() throws {
    let (narrow, wide) = (try store.open(NarrowSet.Bag.self), try store.open(WideSet.Bag.self))
    wide.insert(WideSet.Bag())
    try wide.save()
    let found = try narrow.fetch(FetchDescriptor<NarrowSet.Bag>(predicate: #Predicate { $0.tags.count == 1 }))
    #expect(found.map(\.tags.count) == [1])
  }

  @Test func aRetiredMemberStopsNoEdit() throws {
    let (narrow, wide) = try open(narrowFirst: false)
    try narrow.all(Narrow.Box.self)[0].list = [.init(size: 9), .init(size: 2)]
    try narrow.save()
    #expect(try wide.all(Wide.Box.self)[0].list.map(\.extra) == [nil, "third"])
  }

  @Test func aRetiredMemberCannotReturnWithAnotherType() throws {
    _ = try open(narrowFirst: false)
    StoreInspector.expect(.migrationRequired, saying: "Box.list") { try store.open(Retyped.Box.self) }
  }

  @Test func aRequiredMemberIsNeededAtAnyDepth() throws {
    let narrow = try store.open(Narrow.Box.self)
    #expect(try !store.preview(Schema([Strict.Box.self])).runningBuildsSurvive)
    _ = try store.open(Strict.Box.self)
    let box = Narrow.Box()
    box.tree.kids = [.init()]
    narrow.insert(box)
    StoreInspector.expect(.modelValidationFailure, saying: "Box.tree", "required member") { try narrow.save() }
    narrow.rollback()
  }

  @Test(arguments: [0, 1, 2]) func whatCannotBeBroughtBackWholeIsNotUndone(change: Int) throws {
    let (narrow, _) = try open()
    let (box, manager) = (try narrow.all(Narrow.Box.self)[0], UndoManager())
    narrow.undoManager = manager
    manager.beginUndoGrouping()
    switch change {
    case 0: box.tree.text = "removes nothing"
    case 1: box.list.removeLast()
    default: narrow.delete(box)
    }
    manager.endUndoGrouping()
    try narrow.save()
    #expect(manager.canUndo == (change == 0))
  }
}
