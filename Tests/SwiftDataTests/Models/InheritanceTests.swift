import Foundation
import SwiftData
import Testing

@Suite struct InheritanceTests {
  @Model class Vehicle {
    var name: String
    var wheels = 4
    var garage: Garage?

    var summary: String { name }

    init(name: String) {
      self.name = name
    }
  }

  @Model class Car: Vehicle {
    var size: Int
    var driver: Driver?
    @Relationship(deleteRule: .cascade) var spares: [Vehicle] = []

    override var summary: String { "\(name) for \(size)" }

    init(name: String, size: Int, driver: Driver? = nil, spares: [Vehicle] = []) {
      self.size = size
      self.driver = driver
      self.spares = spares
      super.init(name: name)
    }
  }

  @Model final class Taxi: Car {
    #Unique<Taxi>([\.licence])
    let licence: String
    @Transient var renamings = 0

    override var name: String {
      didSet { renamings += 1 }
    }

    init(licence: String) {
      self.licence = licence
      super.init(name: "taxi", size: 5)
      wheels = 6
    }
  }

  /// Inherits its initialiser, and shares a property's name with its sibling.
  @Model final class Bike: Vehicle {
    var size = "large"
    @Relationship(inverse: \Driver.favourite) var fans: [Driver] = []
  }

  final class Unmarked: Vehicle {}

  @Model final class Garage {
    @Relationship(deleteRule: .cascade) var vehicles: [Vehicle] = []
    init() {}
  }

  @Model final class Driver {
    var cars: [Car] = []
    @Relationship var favourite: Bike?
    init() {}
  }

  private let store = TestStore()

  private func open() throws -> ModelContext { try store.open(Taxi.self, Bike.self) }

  private func fill() throws {
    let (context, garage, driver, bike) = (try open(), Garage(), Driver(), Bike(name: "bike"))
    let car = Car(name: "car", size: 2, driver: driver, spares: [Bike(name: "spare")])
    #expect(driver.cars == [car])
    garage.vehicles = [Vehicle(name: "cart"), car, Taxi(licence: "T1"), bike]
    driver.favourite = bike
    context.insert(garage)
    try context.save()
  }

  @Test func fetchingAClassGivesItsSubclassesAsThemselves() throws {
    try fill()
    let context = try open()
    let vehicles = try context.all(Vehicle.self, by: SortDescriptor(\.name))
    #expect(vehicles.map { "\(type(of: $0))" } == ["Bike", "Car", "Vehicle", "Bike", "Taxi"])
    #expect(vehicles.map(\.summary) == ["bike", "car for 2", "cart", "spare", "taxi for 5"])
    #expect(vehicles.map(\.id.entityName) == ["Bike", "Car", "Vehicle", "Bike", "Taxi"])
    #expect(try context.all(Car.self, by: SortDescriptor(\.name)).map(\.size) == [2, 5])
    #expect(try context.all(Bike.self).map(\.size) == ["large", "large"])
    let taxi = try #require(try context.all(Taxi.self, #Predicate { $0.wheels == 6 && $0.size == 5 }).first)
    #expect(taxi === vehicles[4] && taxi.licence == "T1")
    #expect(try open().model(for: taxi.id) is Taxi)
  }

  @Test func editsAtEveryLevelAreSavedAndRolledBack() throws {
    try fill()
    let context = try open()
    let taxi = try #require(try context.all(Taxi.self).first)
    (taxi.name, taxi.size) = ("cab", 7)
    try context.save()
    (taxi.wheels, taxi.size) = (0, 0)
    context.rollback()
    #expect(taxi.wheels == 6 && taxi.size == 7 && taxi.renamings == 1)
    #expect(try open().all(Taxi.self).map(\.summary) == ["cab for 7"])
  }

  @Test func relationshipsHoldSubclassesAndBelongToThem() throws {
    try fill()
    let context = try open()
    let garage = try #require(try context.all(Garage.self).first)
    try #require(garage.vehicles.map(\.name) == ["cart", "car", "taxi", "bike"])
    let car = try #require(garage.vehicles[1] as? Car)
    #expect(car.spares.map { $0 is Bike } == [true])
    #expect(car.driver?.favourite === garage.vehicles[3] && car.driver?.favourite?.fans.count == 1)
    (garage.vehicles[2] as? Taxi)?.driver = car.driver
    try context.save()
    #expect(try open().all(Driver.self).first?.cars.map(\.name) == ["car", "taxi"])

    let later = try open()
    later.delete(try #require(try later.all(Garage.self).first))
    try later.save()
    #expect(try open().count(Vehicle.self) == 0)
    #expect(try open().all(Driver.self).map { $0.cars.isEmpty && $0.favourite == nil } == [true])
  }

  @Test func aSubclassHasKeysOfItsOwn() throws {
    try fill()
    let context = try open()
    context.insert(Taxi(licence: "T1"))
    context.insert(Taxi(licence: "T2"))
    try context.save()
    #expect(try open().all(Taxi.self).map(\.licence) == ["T1", "T2"])
  }

  @Test func theSchemaShowsTheHierarchy() throws {
    let schema = Schema([Taxi.self])
    let taxi = try #require(schema.entitiesByName["Taxi"])
    #expect(taxi.superentity?.superentityName == "Vehicle" && taxi.storedProperties.map(\.name) == ["licence"])
    #expect(taxi.inheritedProperties.map(\.name) == ["name", "wheels", "garage", "size", "driver", "spares"])
    #expect(Set(schema.entitiesByName["Vehicle"]?.subentities.map(\.name) ?? []) == ["Bike", "Car"])
  }

  @Test func aSubclassMissingFromTheSchemaFailsTheSaveByName() throws {
    let context = try store.open(Vehicle.self)
    let (garage, taxi) = (Garage(), Taxi(licence: "T1"))
    context.insert(garage)
    garage.vehicles.append(taxi)
    let error = try #require(throws: SwiftDataError.self) { try context.save() }
    #expect(error.description.contains("Taxi is not in") && error.identifiers == [taxi.id])
    context.delete(taxi)
    try context.save()
    #expect(try store.open(Vehicle.self).all(Garage.self).map(\.vehicles) == [[]])
  }

  @Test func aSubclassWithoutTheMacroIsRefused() throws {
    let error = try #require(throws: SwiftDataError.self) { try store.container(Unmarked.self) }
    #expect(error.description.contains("Unmarked is a subclass of a model, and needs @Model"))
  }
}
