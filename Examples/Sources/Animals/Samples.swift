import SwiftData

enum Samples {
  static func insert(into context: ModelContext) {
    let animals: KeyValuePairs<String, [Animal]> = [
      "Birds": [
        Animal(name: "Barn owl", diet: .carnivore),
        Animal(name: "Kakapo", diet: .herbivore, isEndangered: true),
        Animal(name: "Raven", diet: .omnivore),
      ],
      "Mammals": [
        Animal(name: "Badger", diet: .omnivore),
        Animal(name: "Capybara", diet: .herbivore),
        Animal(name: "Red panda", diet: .herbivore, isEndangered: true),
        Animal(name: "Sea otter", diet: .carnivore, isEndangered: true),
        Animal(name: "Wolf", diet: .carnivore),
      ],
      "Reptiles": [
        Animal(name: "Gharial", diet: .carnivore, isEndangered: true),
        Animal(name: "Green iguana", diet: .herbivore),
      ],
    ]
    for (name, members) in animals {
      let category = AnimalCategory(name: name)
      context.insert(category)
      category.animals = members
    }
  }
}
