import Foundation
import SwiftData
import Testing

/// An older build beside one whose structs and enums have more in them.
@Suite(.except(on: .custom, "A custom store has no catalog.")) struct MixedValueTests {
  enum Old {
    struct Step: Codable, Equatable { var text: String }
    struct Part: Codable { var id: Int, name: String }
    struct Look: Codable { var size = 12 }
    enum Mood: String, Codable { case calm, glad }

    enum Stage: String, Codable {
      case open, unknown
      init(from decoder: any Decoder) throws { self = Stage(rawValue: try String(from: decoder)) ?? .unknown }
    }

    @Model final class Recipe {
      var steps: [Step] = []
      var parts: [Part] = []
      var look: Look? = Look()
      var mood = Mood.calm
      var stage = Stage.open
      init() {}
    }
  }

  enum New {
    struct Step: Codable, Equatable {
      var text: String
      var photo: String?
    }

    struct Part: Codable { var id: Int, name: String, weight: Int? }
    struct Look: Codable, Equatable { var size = 12, font = "serif" }
    enum Mood: String, Codable { case calm, glad, angry }
    enum Stage: String, Codable { case open, unknown, paused }

    @Model final class Recipe {
      var steps = [Step(text: "Stir", photo: "pot.jpg"), Step(text: "Wait")]
      var parts = [Part(id: 1, name: "salt", weight: 5)]
      var look: Look? = Look()
      var mood = Mood.calm
      var stage = Stage.open
      init() {}
    }
  }

  private let store = TestStore()
  private let old: ModelContext
  private let new: ModelContext
  private let recipe = New.Recipe()

  init() throws {
    (old, new) = (try store.open(Old.Recipe.self), try store.open(New.Recipe.self))
    recipe.look?.font = "cafe\u{301}"
    new.insert(recipe)
    try new.save()
  }

  private func edit(_ change: (Old.Recipe) -> Void) throws {
    change(try old.all(Old.Recipe.self)[0])
    try old.save()
    _ = try new.all(New.Recipe.self)
  }

  @Test func membersThatItCannotSeeSurviveItsEdits() throws {
    try edit {
      $0.steps = [.init(text: "Wait"), .init(text: "Serve"), .init(text: "Stir")]
      $0.parts[0].name = "sugar"
      $0.look?.size = 14
    }
    #expect(recipe.steps == [.init(text: "Wait"), .init(text: "Serve"), .init(text: "Stir", photo: "pot.jpg")])
    #expect(recipe.parts.map { "\($0.name) \($0.weight ?? 0)" } == ["sugar 5"])
    #expect(recipe.look?.size == 14 && recipe.look?.font.unicodeScalars.count == 5)
    try edit { $0.steps.removeLast() }
    #expect(recipe.steps.map(\.text) == ["Wait", "Serve"])
  }

  @Test func anEditThatWouldLoseOneThrows() throws {
    StoreInspector.expect(.modelValidationFailure, saying: "Recipe.steps", "cannot see") {
      try edit { $0.steps[0].text = "Shake" }
    }
    old.rollback()
    try edit { $0.steps[1].text = "Rest" }
    #expect(recipe.steps == [.init(text: "Stir", photo: "pot.jpg"), .init(text: "Rest")])
  }

  @Test func aRequiredMemberThatItLacksTakesTheDefault() throws {
    try edit { $0.look = nil }
    #expect(recipe.look == nil)
    old.insert(Old.Recipe())
    try edit { $0.look = .init(size: 9) }
    #expect(try new.all(New.Recipe.self).map(\.look) == [.init(size: 9), .init()])
  }

  @Test func aCaseThatItLacksStopsOnlyWhatReadsIt() throws {
    let (angry, calm) = (New.Recipe(), Old.Mood.calm)
    angry.mood = .angry
    new.insert(angry)
    try new.save()
    #expect(try old.all(Old.Recipe.self, #Predicate { $0.mood == calm }).count == 1)
    StoreInspector.expect(.invalidValue, saying: "Recipe.mood") { try old.all(Old.Recipe.self) }
    StoreInspector.expect(.backwardMigration, saying: "Recipe.mood") { try store.open(Old.Recipe.self) }
  }

  @Test func aCaseThatItReadsAsAnotherIsFoundAsThat() throws {
    recipe.stage = .paused
    try new.save()
    let unknown = Old.Stage.unknown
    for context in [old, try store.open(Old.Recipe.self)] {
      #expect(try context.count(Old.Recipe.self, #Predicate { $0.stage == unknown }) == 1)
    }
    try edit { $0.mood = .glad }
    #expect(recipe.stage == .paused && recipe.mood == .glad)
  }
}
