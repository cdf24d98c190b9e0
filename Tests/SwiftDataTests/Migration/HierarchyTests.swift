import Foundation
import SwiftData
import Testing

/// Classes that were on their own, and come to share a superclass.
@Suite(.except(on: .custom, "A custom store has no catalog.")) struct HierarchyTests {
  enum Apart {
    @Model final class Dog {
      var name: String
      var owner: Person?
      var chases: [Cat] = []
      init(_ name: String) { self.name = name }
    }

    @Model final class Cat {
      #Index<Cat>([\.name])
      var name: String
      var lives = 9
      var owner: Person?
      var mother: Cat?
      init(_ name: String) { self.name = name }
    }

    @Model final class Person {
      var favourite: Cat?
      @Relationship(inverse: \Dog.owner) var dogs: [Dog] = []
      @Relationship(inverse: \Cat.owner) var cats: [Cat] = []
      init() {}
    }
  }

  enum Together {
    @Model class Pet {
      #Index<Pet>([\.name])
      var name = ""
      var colour: String? = "brown"
      var owner: Person?
      init() {}
    }

    @Model final class Dog: Pet { var chases: [Cat] = [] }

    @Model final class Cat: Pet {
      var lives = 9
      var mother: Cat?
    }

    @Model final class Person {
      var favourite: Cat?
      @Relationship(inverse: \Pet.owner) var pets: [Pet] = []
      init() {}
    }
  }

  @Test func twoClassesMoveUnderANewOneWithTheirValuesLinksAndIdentifiers() throws {
    let store = TestStore()
    let old = try store.open(Apart.Dog.self)
    let (person, dogs, cats) = (Apart.Person(), ["a10", "a2"].map(Apart.Dog.init), ["a3", "a1"].map(Apart.Cat.init))
    for model in dogs + cats as [any PersistentModel] { old.insert(model) }
    (person.dogs, person.cats, person.favourite) = ([dogs[1]], [cats[0]], cats[1])
    (dogs[0].chases, cats[0].mother, cats[1].lives) = (cats.reversed(), cats[1], 3)
    try old.save()

    let context = try store.open(Together.Dog.self, Together.Cat.self)
    let pets = try context.all(Together.Pet.self, by: SortDescriptor(\.name))
    #expect(
      pets.map { "\(type(of: $0)) \($0.name) \($0.colour ?? "-")" } == [
        "Cat a1 brown", "Dog a2 brown", "Cat a3 brown", "Dog a10 brown",
      ])
    let (owner, chaser) = (try context.all(Together.Person.self)[0], try context.all(Together.Dog.self)[0])
    #expect(owner.pets.map(\.name).sorted() == ["a2", "a3"] && owner.favourite?.lives == 3)
    #expect(chaser.chases.map(\.name) == ["a1", "a3"] && chaser.chases[1].mother == owner.favourite)
    let identifiers = dogs.map(\.persistentModelID) + cats.map(\.persistentModelID)
    #expect(identifiers.map { (context.model(for: $0) as? Together.Pet)?.name } == ["a10", "a2", "a3", "a1"])

    context.insert(Together.Cat())
    try context.save()
    #expect(try context.count(Together.Pet.self) == 5)
    try Workbench().roost(["check"] + store.operands)
    #expect(try StoreInspector(store).problems() == [])
    StoreInspector.expect(.storeSchemaChanged, saying: "has moved") { try old.all(Apart.Dog.self) }
  }

  enum Flat {
    @Model final class Trip {
      var name: String
      init(_ name: String) { self.name = name }
    }

    @Model final class BusinessTrip {
      var name = "Oslo"
      var budget = 100
      init() {}
    }
  }

  enum Deep {
    @Model class Trip {
      var name = ""
      init() {}
    }

    @Model final class BusinessTrip: Trip { var budget = 0.0 }
  }

  @Test func aClassMovesUnderOneThatHasRows() throws {
    let store = TestStore()
    let old = try store.open(Flat.Trip.self, Flat.BusinessTrip.self)
    old.insert(Flat.Trip("Rome"))
    old.insert(Flat.BusinessTrip())
    try old.save()
    let trips = try store.open(Deep.BusinessTrip.self).all(Deep.Trip.self)
    #expect(trips.map(\.name) == ["Rome", "Oslo"] && trips.map { ($0 as? Deep.BusinessTrip)?.budget } == [nil, 100])
  }

  enum Above {
    @Model class Journey {
      var name = ""
      init() {}
    }

    @Model final class Trip: Journey {}
  }

  @Test func anOlderBuildGoesOnUnderANewSuperclass() throws {
    let store = TestStore()
    let old = try store.open(Flat.Trip.self)
    old.insert(Flat.Trip("Rome"))
    try old.save()
    let new = try store.open(Above.Trip.self)
    new.insert(Above.Journey())
    try new.save()
    old.insert(Flat.Trip("Bath"))
    try old.save()
    #expect(try old.all(Flat.Trip.self).map(\.name) == ["Rome", "Bath"])
    #expect(try new.all(Above.Journey.self).map { $0 is Above.Trip } == [true, false, true])
  }
}
