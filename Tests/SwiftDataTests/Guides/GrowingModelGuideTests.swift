import Foundation
import SwiftData
import Testing

/// Follows a tutorial's steps: a lone model gains an inferred relationship, and then a cascade.
@Suite struct GrowingModelGuideTests {
  enum Alone {
    @Model class Cook {
      var name: String
      init(name: String) { self.name = name }
    }
  }

  enum Related {
    @Model class Cook {
      var name: String
      var dishes = [Dish]()
      init(name: String) { self.name = name }
    }

    @Model class Dish {
      var cook: Cook?
      init(cook: Cook? = nil) { self.cook = cook }
    }
  }

  enum Cascading {
    @Model class Cook {
      var name: String
      @Relationship(deleteRule: .cascade) var dishes = [Dish]()
      init(name: String) { self.name = name }
    }

    @Model class Dish {
      var cook: Cook?
      init(cook: Cook? = nil) { self.cook = cook }
    }
  }

  @Test func eachStepOpensTheStoreOfTheLast() throws {
    let store = TestStore()
    do {
      let context = try store.open(Alone.Cook.self)
      for name in ["first", "second"] { context.insert(Alone.Cook(name: name)) }
      try context.save()
    }
    do {
      let context = try store.open(Related.Cook.self)
      let cooks = try context.all(Related.Cook.self)
      try #require(cooks.map(\.dishes) == [[], []])
      cooks[0].dishes.append(Related.Dish())
      _ = Related.Dish(cook: cooks[1])
      try context.save()
      context.delete(cooks[0])
      try context.save()
      #expect(try context.all(Related.Dish.self).map(\.cook?.name) == [nil, "second"])
    }
    let context = try store.open(Cascading.Cook.self)
    try context.all(Cascading.Cook.self).forEach(context.delete)
    try context.save()
    #expect(try context.all(Cascading.Dish.self).map(\.cook) == [nil])
  }
}
