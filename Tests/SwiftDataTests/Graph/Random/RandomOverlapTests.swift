import Foundation
import Testing

@testable import SwiftData

/// Three contexts have unsaved changes to the same rows at once. `make graph-test` runs many more seeds.
@Suite struct RandomOverlapTests {
  struct Reference {
    weak var object: AnyObject?
  }

  @Test(arguments: RandomGraphTests.seeds) func contextsMatchAPlainGraphAndFreeEverything(seed: Int) throws {
    var references: [Reference] = []
    do {
      let run = try Run(seed: seed)
      try run.run(steps: 120)
      references = run.end()
    }
    #expect(references.count > 3 && references.count { $0.object != nil } == 0)
  }

  /// Here contexts also load while they are behind, after which no plain graph can say what they show.
  @Test(arguments: RandomGraphTests.seeds) func contextsThatLoadWhileBehindStaySound(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let container = try ModelContainer.scratch(Web.schema)
    let contexts = (0..<3).map { _ in container.quietContext() }
    contexts[0].undoManager = UndoManager()
    contexts[0].undoManager?.groupsByEvent = false
    var held: [[any PersistentModel]] = [[], [], []]
    func roll(_ bound: Int) -> Int { Int.random(in: 0..<bound, using: &random) }
    for step in 0..<150 {
      let (index, shape) = (roll(3), Web.shapes[roll(Web.shapes.count)])
      let context = contexts[index]
      let models = held[index].filter { $0.modelContext != nil }.shuffled(using: &random)
      let owner = models.first { Web.Kind(type(of: $0)).fits(shape.owner) }
      let targets = Array(models.filter { Web.Kind(type(of: $0)).fits(shape.target) }.suffix(1))
      switch roll(20) {
      case 0, 1:
        held[index].append(Web.make(Web.Kind.allCases[roll(3)], step))
        held[index].last.map { context.insert($0) }
      case 2..<10: owner.map { shape.write($0, targets + Array(shape.read($0).dropFirst(roll(2)))) }
      case 10: owner.map { context.delete($0) }
      case 11: held[index] += owner.map(shape.read) ?? []
      case 12, 13: held[index] = try Web.models(in: context).filter { _ in roll(3) > 0 }
      case 14: context.trim()
      case 15: roll(3) == 0 ? context.undoManager?.redo() : context.undoManager?.undo()
      default: try Self.saveOrRollBack(context)
      }
      try context.checkInvariants()
    }
    for context in contexts { try Self.saveOrRollBack(context) }
    let stored = Web.picture(of: try Web.models(in: container.quietContext()))
    #expect(try stored.flaws == [] && container.searchFaults() == [])
    for context in contexts { #expect(Web.picture(of: try Web.models(in: context)).differences(from: stored) == []) }
  }

  private static func saveOrRollBack(_ context: ModelContext) throws {
    do { try context.save() } catch SwiftDataError.modelValidationFailure { context.rollback() }
  }

  /// One context, and what it should show.
  private final class Party {
    let context: ModelContext
    var plain = PlainContext(PlainGraph())
    var held: [Int: any PersistentModel] = [:]
    /// While it holds all models and their links, it can go on without a look at the store.
    var hasEverything = false

    init(_ container: ModelContainer) {
      context = ModelContext(container)
      context.errorHandler = { _ in }
    }
  }

  private final class Run {
    private let container: ModelContainer
    private var parties: [Party]
    private var party: Party
    private var stored = PlainGraph()
    private var identifiers: [Int: PersistentIdentifier] = [:]
    private var references: [Reference] = []
    private var random: SeededRandom
    private var lastNumber = 0
    private var log: [String] = []

    private var context: ModelContext { party.context }
    private var story: Comment { Comment(rawValue: log.suffix(200).joined(separator: "; ")) }

    init(seed: Int) throws {
      let container = try ModelContainer.scratch(Web.schema)
      (self.container, random) = (container, SeededRandom(seed: seed))
      parties = (0..<3).map { _ in Party(container) }
      party = parties[0]
      context.undoManager = UndoManager()
      context.undoManager?.groupsByEvent = false
    }

    func run(steps: Int) throws {
      for _ in 0..<6 { context.insert(try model(add(Web.Kind.allCases[roll(3)]))) }
      try save()
      for _ in 0..<steps {
        let index = roll(3)
        party = parties[index]
        log.append("[\(index)]")
        if !party.hasEverything || roll(3) == 0 { try catchUp() }
        try step()
        do { try context.checkInvariants() } catch { try #require(Bool(false), "\(error) \(story)") }
      }
      let fresh = Web.picture(of: try Web.models(in: container.quietContext()))
      try #require(fresh.unordered.differences(from: stored.unordered) == [], story)
      try #require(container.searchFaults() == [], story)
      try #require(try Web.isSearchInStep(in: container.quietContext()), story)
      for next in parties {
        party = next
        try compare()
      }
    }

    /// Lets go of the models, and returns all that should be freed with the run.
    func end() -> [Reference] {
      for party in parties { party.held = [:] }
      return references + parties.map { Reference(object: $0.context.session) } + [Reference(object: container.core)]
    }

    private func step() throws {
      switch roll(100) {
      case 0..<6: if party.plain.current.rows.count < 10 { context.insert(try model(add(Web.Kind.allCases[roll(3)]))) }
      case 6..<10: if party.plain.current.rows.count < 10 { try takeFromDraft() }
      case 10..<58: try change()
      case 58..<63: try changeAndUndo()
      case 63..<80: try save()
      case 80..<82: rollBack()
      case 82..<84: try deleteInBatch()
      case 84..<86: try failToLoad()
      case 86..<90: trim()
      default: try compare()
      }
    }

    private func roll(_ bound: Int) -> Int { Int.random(in: 0..<bound, using: &random) }

    private func pick(_ kind: Web.Kind) -> Int? { party.plain.current.numbers(of: kind).randomElement(using: &random) }

    private func model(_ number: Int) throws -> any PersistentModel {
      if let held = party.held[number] { return held }
      let model = context.model(for: try #require(identifiers[number], story))
      references.append(Reference(object: model))
      party.held[number] = model
      return model
    }

    private func catchUp() throws {
      log.append("catch up")
      _ = try context.count(Web.Box.self)
      context.processPendingChanges()
      noteCatchUp()
    }

    private func noteCatchUp() {
      party.plain.catchUp(with: stored)
      party.hasEverything = false
      party.held = party.held.filter { party.plain.current.rows[$0.key] != nil }
    }

    private func compare() throws {
      try catchUp()
      log.append("compare")
      let expected = party.plain.current
      let shown = Web.picture(of: try expected.rows.keys.sorted().map(model))
      try #require(shown.unordered.differences(from: expected.unordered) == [], story)
      try #require(Web.models(in: context).map(Web.number).sorted() == expected.living.rows.keys.sorted(), story)
      party.hasEverything = true
    }

    // MARK: - Changes

    private func add(_ kind: Web.Kind) -> Int {
      lastNumber += 1
      log.append("new \(kind) \(lastNumber)")
      party.plain.insert(lastNumber, kind)
      party.held[lastNumber] = Web.make(kind, lastNumber)
      references.append(Reference(object: party.held[lastNumber]))
      return lastNumber
    }

    private func change() throws {
      switch roll(16) {
      case 0, 1:
        guard let number = pick(.node) else { return }
        let value = roll(3)
        log.append("\(number).value = \(value)")
        (try model(number) as? Web.Node)?.value = value
        party.plain.setValue(of: number, to: value)
      case 2:
        guard let number = pick(roll(3) == 0 ? .box : .node) else { return }
        log.append("delete \(number)")
        context.delete(try model(number))
        party.plain.delete(number)
      default:
        let shape = Web.shapes[roll(Web.shapes.count)]
        guard let owner = pick(shape.owner), let target = pick(shape.target) else { return }
        var targets = shape.isToMany ? shape.read(try model(owner)).map(Web.number) : []
        if roll(4) > 0 { targets.insert(target, at: roll(targets.count + 1)) } else { targets = targets.dropLast() }
        try set(owner, shape, to: targets)
      }
    }

    private func set(_ owner: Int, _ shape: Web.Shape, to targets: [Int]) throws {
      log.append("\(owner).\(shape.name) = \(targets)")
      shape.write(try model(owner), try targets.map(model))
      party.plain.set(owner, shape, to: targets)
      context.processPendingChanges()
    }

    private func takeFromDraft() throws {
      let shapes = Web.shapes.filter { $0.inverse.flatMap { Web.shapesByName[$0] }?.isToMany == false }
      let shape = shapes[roll(shapes.count)]
      guard let owner = pick(shape.owner) else { return }
      log.append("draft")
      let draft = Web.make(Web.Kind(type(of: try model(owner))), -1)
      references.append(Reference(object: draft))
      let children = (0..<(shape.isToMany ? 2 : 1)).map { _ in add(shape.target) }
      shape.write(draft, try children.map(model))
      if roll(2) == 0 {
        try set(owner, shape, to: (shape.isToMany ? shape.read(try model(owner)).map(Web.number) : []) + children)
      } else {
        for child in children { try set(child, Web.shapesByName[shape.inverse!]!, to: [owner]) }
      }
      try #require(draft.modelContext == nil && shape.read(draft).isEmpty, story)
    }

    private func changeAndUndo() throws {
      guard let manager = context.undoManager, party.plain.roots.isEmpty else { return }
      let isSaved = roll(2) == 0
      try isSaved ? save() : catchUp()
      // Catching up may have deleted the children of a parent that has gone.
      guard isSaved ? !context.hasChanges : party.plain.roots.isEmpty else { return }
      let before = party.plain.current
      manager.removeAllActions()
      manager.beginUndoGrouping()
      try change()
      manager.endUndoGrouping()
      let models = party.held
      guard isSaved, let changed = party.plain.current.afterSave else {
        log.append("undo")
        manager.undo()
        party.plain.undo(to: before)
        try compare()
        // The plain graph does not know how an unsaved undo yields to later saves, which UndoAmongOthersTests pins.
        try save()
        if context.hasChanges { rollBack() }
        return
      }
      try save()
      try #require(stored.unordered == changed.unordered, story)
      log.append("undo")
      manager.undo()
      try context.save()
      (stored, party.plain) = (before, PlainContext(before))
      for (number, model) in models { try #require(model.persistentModelID == identifiers[number], story) }
    }

    private func deleteInBatch() throws {
      try catchUp()
      guard let number = pick(roll(3) == 0 ? .box : .node) else { return }
      log.append("batch \(number)")
      var doomed = stored
      doomed.delete([number])
      do {
        try Web.deleteInBatch(number, in: context)
      } catch SwiftDataError.modelValidationFailure {
        return try #require(doomed.afterSave == nil, story)
      }
      stored = try #require(doomed.afterSave, story)
      context.processPendingChanges()
      noteCatchUp()
    }

    /// One row is unreadable for a while. Nothing is written that rests on it.
    private func failToLoad() throws {
      try catchUp()
      guard let number = stored.numbers(of: .node).randomElement(using: &random) else { return }
      log.append("spoil \(number)")
      let spoiler = container.quietContext()
      let isSpoiled = #Predicate<Web.Node> { $0.number == number }
      try spoiler.update(model: Web.Node.self, where: isSpoiled, .set(\.ink, to: .smudged))
      try #require(throws: SwiftDataError.invalidValue, story) {
        try context.delete(model: Web.Node.self, where: #Predicate { $0.isBlank })
      }
      for model in party.held.values { _ = Web.row(of: model) }
      if context.session.failures.blocking != nil {
        try #require(throws: SwiftDataError.invalidValue, story) { try context.save() }
      }
      try spoiler.update(model: Web.Node.self, where: isSpoiled, .set(\.ink, to: .clear))
      rollBack()
    }

    // MARK: - Saving and forgetting

    private func save() throws {
      log.append("save")
      guard context.hasChanges else { return try catchUp() }
      let outcome = Result { try context.save() }
      party.plain.catchUp(with: stored)
      party.hasEverything = false
      if case .failure(let error) = outcome {
        log.append("refused")
        try #require(
          SwiftDataError.modelValidationFailure ~= error && party.plain.current.afterSave == nil, "\(error) \(story)")
        return roll(2) == 0 ? rollBack() : noteCatchUp()
      }
      stored = try #require(party.plain.current.afterSave, story)
      party.plain = PlainContext(stored)
      noteCatchUp()
      for (number, model) in party.held { identifiers[number] = model.persistentModelID }
    }

    private func rollBack() {
      log.append("rollback")
      party.held = party.held.filter { party.plain.base.rows[$0.key] != nil }
      context.rollback()
      (party.plain, party.hasEverything) = (PlainContext(party.plain.base), false)
    }

    private func trim() {
      log.append("trim")
      party.held = party.held.filter { party.plain.base.rows[$0.key] == nil || $0.key % 4 == 0 }
      party.hasEverything = false
      context.trim()
    }
  }
}
