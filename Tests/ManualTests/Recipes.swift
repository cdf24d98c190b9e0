import Foundation
import SwiftData
import Testing

@Model final class Recipe {
  #Index<Recipe>([\.title])

  enum Course: String, Codable { case starter, main, dessert }

  @Attribute(.unique) var code = UUID()
  var title: String
  var course = Course.main
  var steps: [String] = []
  @Attribute(.externalStorage) var photo: Data?
  @Transient var isExpanded = false

  init(title: String) { self.title = title }
}

@Test func anIdentifierFindsItsModelInAnotherContext() throws {
  let folder = try makeFolder()
  defer { try? FileManager.default.removeItem(at: folder) }
  let url = folder.appending(path: "recipes.store")
  let container = try ModelContainer(for: Recipe.self, configurations: ModelConfiguration(url: url))
  let (context, otherContext, recipe) = (ModelContext(container), ModelContext(container), Recipe(title: "Soup"))
  context.insert(recipe)
  try context.save()
  let id = recipe.persistentModelID
  let same = otherContext.model(for: id) as? Recipe
  #expect(same?.code == recipe.code)
}
