import Foundation
import SwiftData
import Testing

/// Models shaped like those of Apple's article on relating models to enumerations and to each other.
@Suite struct EnumAndCategoryGuideTests {
  @Model final class Plant {
    var name: String
    var light: Light
    var family: PlantFamily?

    init(name: String, light: Light) {
      self.name = name
      self.light = light
    }
  }

  @Model final class PlantFamily {
    @Attribute(.unique) var name: String
    @Relationship(deleteRule: .cascade, inverse: \Plant.family)
    var plants = [Plant]()

    init(name: String) {
      self.name = name
    }
  }

  @Test func aFamilyBringsInKeepsAndTakesAwayItsPlants() throws {
    let store = TestStore()
    let context = try store.open(PlantFamily.self)
    let (ferns, bracken) = (PlantFamily(name: "Ferns"), Plant(name: "Bracken", light: .shade))
    context.insert(ferns)
    bracken.family = ferns
    context.insert(Plant(name: "Thyme", light: .sun))
    try context.save()

    let later = try store.open(PlantFamily.self)
    later.insert(PlantFamily(name: "Ferns"))
    try later.save()
    let families = try later.all(PlantFamily.self)
    #expect(families.map { $0.plants.map(\.light) } == [[.shade]])
    families.forEach(later.delete)
    try later.save()
    #expect(try store.open(PlantFamily.self).all(Plant.self).map(\.name) == ["Thyme"])
  }
}

extension EnumAndCategoryGuideTests.Plant {
  enum Light: String, CaseIterable, Codable {
    case sun = "Full sun"
    case shade = "Deep shade"
  }
}
