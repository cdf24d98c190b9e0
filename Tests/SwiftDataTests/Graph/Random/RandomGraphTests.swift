import Foundation
import Testing

@testable import SwiftData

/// Set `ROOST_TEST_SEEDS` to run more seeds than the quick few.
@Suite struct RandomGraphTests {
  static let seeds = 0..<(ProcessInfo.processInfo.environment["ROOST_TEST_SEEDS"].flatMap(Int.init) ?? 6)

  @Test(arguments: seeds) func modelsMatchAPlainGraphAfterEachStep(seed: Int) throws {
    try Run(seed: seed, comparingEvery: 1).run(steps: 120)
  }

  /// Comparing loads everything, so here most steps meet faults.
  @Test(arguments: seeds) func modelsMatchAPlainGraphNowAndThen(seed: Int) throws {
    try Run(seed: seed + 1_000_000, comparingEvery: 25).run(steps: 400)
  }

  private struct Abandoned: Error {}

  final class Run {
    struct State {
      var current = PlainGraph()
      var saved = PlainGraph()
      var held: [Int: any PersistentModel] = [:]
      var identifiers: [Int: PersistentIdentifier] = [:]
    }

    let store = TestStore()
    let interval: Int
    var random: SeededRandom
    var context: ModelContext
    var state = State()
    var lastNumber = 0
    var depth = 0
    var log: [String] = []

    var story: Comment { Comment(rawValue: log.suffix(40).joined(separator: "; ")) }

    init(seed: Int, comparingEvery interval: Int) throws {
      self.interval = interval
      random = SeededRandom(seed: seed)
      context = try store.container(Web.schema).quietContext()
    }

    func run(steps: Int) throws {
      for _ in 0..<steps { try step() }
      try compare()
      try reopen()
      try compare()
      try #require(context.container.searchFaults() == [], story)
    }

    func roll(_ bound: Int) -> Int { Int.random(in: 0..<bound, using: &random) }

    func pick(_ kind: Web.Kind) -> Int? { state.current.numbers(of: kind).randomElement(using: &random) }

    func model(_ number: Int) throws -> any PersistentModel {
      let model = try state.held[number] ?? context.model(for: #require(state.identifiers[number]))
      state.held[number] = model
      return model
    }

    func step() throws {
      switch roll(100) {
      case 0..<13: if state.current.rows.count < 14 { context.insert(try model(add(Web.Kind.allCases[roll(3)]))) }
      case 13..<17: try edit()
      case 17..<68: try relink()
      case 68..<73: try delete()
      case 73..<85: try save()
      case 85..<87: rollBack()
      case 87..<89: try deleteInBatch()
      case 89..<93: if depth < 2 { try transaction() }
      case 93..<98: if depth == 0 { trim() }
      default: if depth == 0 { try reopen() }
      }
      try context.checkInvariants()
      if roll(interval) == 0 { try compare() }
    }

    func compare() throws {
      let models = try Web.models(in: context)
      let differences = Web.picture(of: models).differences(from: state.current.living)
      try #require(differences == [], story)
      try #require(models.count == state.current.living.rows.count, story)
      try #require(try Web.isSearchInStep(in: context), story)
      for (number, model) in state.held {
        guard let row = state.current.rows[number] else { continue }
        try #require(Web.row(of: model) == row, story)
        try #require(row.isDeleted || models.contains { $0 === model }, story)
      }
    }

    // MARK: - Changes

    func add(_ kind: Web.Kind) -> Int {
      lastNumber += 1
      log.append("new \(kind) \(lastNumber)")
      state.current.rows[lastNumber] = PlainGraph.Row(kind: kind)
      state.held[lastNumber] = Web.make(kind, lastNumber)
      return lastNumber
    }

    func edit() throws {
      guard let number = pick(.node) else { return }
      let value = roll(3)
      log.append("\(number).value = \(value)")
      (try model(number) as? Web.Node)?.value = value
      state.current.rows[number]?.value = value
    }

    func relink() throws {
      let shape = Web.shapes[roll(Web.shapes.count)]
      guard let owner = pick(shape.owner), let target = pick(shape.target) else { return }
      var targets = state.current.targets(owner, shape)
      switch (shape.isToMany, roll(10)) {
      case (false, 0..<2): targets = []
      case (false, _): targets = [target]
      case (true, 0): if state.current.rows.count < 14 { targets.append(add(shape.target)) }
      case (true, 1): targets.insert(target, at: roll(targets.count + 1))
      case (true, 2): if !targets.isEmpty { targets.remove(at: roll(targets.count)) }
      case (true, 3): targets.shuffle(using: &random)
      case (true, 4): if !targets.isEmpty { targets.insert(targets.removeLast(), at: roll(targets.count + 1)) }
      case (true, 5): targets = (0..<roll(5)).compactMap { _ in pick(shape.target) }
      case (true, _): targets.append(target)
      }
      log.append("\(owner).\(shape.name) = \(targets)")
      shape.write(try model(owner), try targets.map(model))
      state.current.set(owner, shape, to: targets)
      // When a cascade follows a link that is made after the deletion is otherwise left open.
      context.processPendingChanges()
      state.current.delete(state.current.deleted)
    }

    func delete() throws {
      guard let number = pick(roll(3) == 0 ? .box : .node) else { return }
      log.append("delete \(number)")
      context.delete(try model(number))
      state.current.delete([number])
    }

    func deleteInBatch() throws {
      guard let number = pick(roll(3) == 0 ? .box : .node) else { return }
      log.append("batch \(number)")
      var doomed = state.saved
      doomed.delete([number])
      do {
        try Web.deleteInBatch(number, in: context)
      } catch SwiftDataError.modelValidationFailure {
        return try #require(doomed.afterSave == nil, story)
      }
      state.saved = try #require(doomed.afterSave, story)
      // What has been linked to those rows since the last save follows their delete rules too.
      state.current.delete(doomed.deleted)
      state.current.remove(doomed.deleted)
    }

    // MARK: - Saving and forgetting

    func save() throws {
      log.append("save")
      do {
        try context.save()
      } catch SwiftDataError.modelValidationFailure {
        log.append("refused")
        try #require(state.current.afterSave == nil, story)
        return roll(2) == 0 ? rollBack() : ()
      }
      try noteSave()
    }

    func noteSave() throws {
      state.current = try #require(state.current.afterSave, story)
      state.saved = state.current
      for (number, model) in state.held {
        try #require((model.modelContext == nil) == (state.current.rows[number] == nil), story)
        state.identifiers[number] = model.persistentModelID
      }
      state.held = state.held.filter { state.current.rows[$0.key] != nil }
    }

    func rollBack() {
      log.append("rollback")
      context.rollback()
      state.current = state.saved
    }

    func transaction() throws {
      let (before, firstNew) = (state, lastNumber + 1)
      log.append("begin")
      depth += 1
      defer { depth -= 1 }
      do {
        try context.transaction {
          for _ in 0..<roll(12) { if roll(5) == 0 { try save() } else { try step() } }
          if roll(2) == 0 { throw Abandoned() }
        }
        log.append("commit")
        try noteSave()
      } catch let error where error is Abandoned || SwiftDataError.modelValidationFailure ~= error {
        log.append("abandon")
        try #require(error is Abandoned || state.current.afterSave == nil, story)
        let released = state.held.filter { $0.key >= firstNew }.map(\.value)
        try #require(released.allSatisfy { $0.modelContext == nil }, story)
        state = before
      }
    }

    func trim() {
      log.append("trim")
      state.held = state.held.filter { state.saved.rows[$0.key] == nil || $0.key % 4 == 0 }
      context.trim()
    }

    func reopen() throws {
      log.append("reopen")
      (state.current, state.held) = (state.saved, [:])
      context = try store.container(Web.schema).quietContext()
    }
  }
}
