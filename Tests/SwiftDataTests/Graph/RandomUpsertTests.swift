import Testing

@testable import SwiftData

@Suite struct RandomUpsertTests {
  private struct Abandoned: Error {}

  /// Whatever is merged, both sides of each link agree, memory shows what is stored, and a failure changes nothing.
  @Test(arguments: RandomGraphTests.seeds) func mergedGraphsAreSoundAndStoredAsShown(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let container = try ModelContainer.scratch(Web.schema)
    var context = container.quietContext()
    var number = 0
    for round in 0..<12 {
      if Bool.random(using: &random) { context = container.quietContext() }
      var models = Bool.random(using: &random) ? try Web.models(in: context) : []
      for _ in 0..<6 {
        number += 1
        let (place, code) = (Int.random(in: 0..<3, using: &random), Int.random(in: 0..<3, using: &random))
        let model = Web.make(Web.Kind.allCases[place], number)
        (model as? Web.Node)?.code = code * 3 + place
        (model as? Web.Box)?.code = code
        context.insert(model)
        models.append(model)
      }
      for _ in 0..<25 {
        let shape = Web.shapes[Int.random(in: Web.shapes.indices, using: &random)]
        let shuffled = models.shuffled(using: &random)
        let targets = shuffled.filter { Web.Kind(type(of: $0)).fits(shape.target) }.suffix(shape.isToMany ? 2 : 1)
        guard let owner = shuffled.first(where: { Web.Kind(type(of: $0)).fits(shape.owner) }) else { continue }
        shape.write(owner, targets + (Bool.random(using: &random) ? shape.read(owner) : []))
        try context.checkInvariants()
      }
      if round % 4 == 3, let victim = models.randomElement(using: &random) { context.delete(victim) }

      let before = round % 3 == 0 ? Web.picture(of: models) : nil
      do {
        if round % 6 == 0 {
          try context.transaction {
            try context.save()
            throw Abandoned()
          }
        }
        try context.save()
      } catch let error where error is Abandoned || SwiftDataError.modelValidationFailure ~= error {
        try context.checkInvariants()
        if let before { try #require(Web.picture(of: models).differences(from: before) == [], "round \(round)") }
        if (try? context.save()) == nil { context.rollback() }
      }
      try context.checkInvariants()
      let shown = Web.picture(of: try Web.models(in: context))
      let stored = Web.picture(of: try Web.models(in: container.quietContext()))
      try #require(shown.differences(from: stored) == [], "round \(round)")
      try #require(stored.flaws == [], "round \(round)")
    }
  }
}
