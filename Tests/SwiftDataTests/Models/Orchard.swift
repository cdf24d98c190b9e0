import Foundation
import SwiftData

/// A small pair of models for the tests that are not about the models' form.
enum Orchard {
  struct Spot: Codable, Equatable {
    var row = 0
    var seat: Int?
  }

  @Model final class Tree {
    #Index<Tree>([\.height], [\.name, \.spot.row])
    @Attribute(.unique, originalName: "title") var name: String
    var height = 1
    var spot = Spot()
    var notes: [String] = []
    @Attribute(.ephemeral) var isMarked = false
    @Transient var visits = 0
    @Relationship(deleteRule: .cascade, maximumModelCount: 99, inverse: \Fruit.tree) var fruits: [Fruit] = []

    init(_ name: String, fruits: [Fruit] = []) {
      self.name = name
      self.fruits = fruits
    }
  }

  @Model final class Fruit {
    let kind: String
    var tree: Tree?

    init(_ kind: String) {
      self.kind = kind
    }
  }

  @Model final class Shed {
    var tools = 0

    init() {}
  }
}
