import Foundation
import SwiftData
import Testing

@testable import RoostStore

extension Differential {
  /// A sort descriptor, and the order that it promises: nil first, NaN last, and strings in natural order.
  struct Sort {
    var descriptor: SortDescriptor<Item>
    let precedes: (Item, Item) -> Bool

    init<Value: Comparable>(_ keyPath: any KeyPath<Item, Value> & Sendable) {
      self.init(SortDescriptor(keyPath), by: { $0[keyPath: keyPath] })
    }

    init<Value: Comparable>(_ keyPath: any KeyPath<Item, Value?> & Sendable) {
      self.init(SortDescriptor(keyPath), by: { $0[keyPath: keyPath] })
    }

    init<Value: Comparable>(
      _ descriptor: SortDescriptor<Item>, by value: @escaping (Item) -> Value?, less: ((Value, Value) -> Bool)? = nil
    ) {
      self.descriptor = descriptor
      precedes = {
        guard let left = value($0), let right = value($1) else { return value($1) != nil }
        if let less { return less(left, right) }
        if let left = left as? String, let right = right as? String {
          return NaturalOrder.compare(left, right, numeric: true) < 0
        }
        return left < right || (left == left && right != right)
      }
    }

    static var all: [Sort] {
      [
        Sort(\.name), Sort(\.note), Sort(\.number), Sort(\.spare), Sort(\.real), Sort(\.gauge), Sort(\.single),
        Sort(\.price),
        Sort(\.big), Sort(\.date), Sort(\.uuid), Sort(\.rank), Sort(\.rank.rawValue), Sort(\.spot?.city),
        Sort(\.spot?.floor),
        Sort(\.spot?.rank), Sort(\.parent?.name), Sort(\.parent?.parent?.real), Sort(\.children.count),
        Sort(\.name.count),
        Sort(\.words.count), Sort(\.small), Sort(\.shout),
        Sort(SortDescriptor(\.name, comparator: .lexical), by: \.name, less: <),
        Sort(SortDescriptor(\.note, comparator: .localized), by: \.note) {
          NaturalOrder.compare($0, $1, numeric: false) < 0
        },
      ]
    }
  }

  /// `ROOST_FUZZ_CASES` and `ROOST_FUZZ_SEED` choose a longer run, or another one. Each world has a seed of its own.
  @Suite struct Tests {
    private static let casesPerWorld = 100
    private let environment = ProcessInfo.processInfo.environment
    private let sorts = Sort.all

    private struct Tally {
      var (cases, inSQL, partial, throwing, failures) = (0, 0, 0, 0, 0)
      var (pagings, reports, searches, searchesWithHits) = (0, 0, 0, 0)
    }

    @Test func fetchesAnswerAsSwiftDoes() throws {
      let firstSeed = environment["ROOST_FUZZ_SEED"].flatMap(Int.init) ?? 1
      let worlds = max((environment["ROOST_FUZZ_CASES"].flatMap(Int.init) ?? 1000) / Self.casesPerWorld, 1)
      var tally = Tally()
      for seed in firstSeed..<firstSeed + worlds where tally.failures < 10 {
        let generator = Generator(dice: Dice(seed: seed))
        let world = try World(dice: generator.dice)
        for number in 0..<Self.casesPerWorld {
          // Two cases with nothing saved, then rounds of eight with no changes and twelve with more and more.
          if number % 20 == 2 { try world.save(reloading: generator.dice.roll(2) == 0) }
          if number % 20 >= 10 { world.change() }
          try check(in: world, with: generator, "seed \(seed), case \(number)", &tally)
        }
      }
      if environment["ROOST_FUZZ_CASES"] != nil { print(tally) }
      #expect(tally.inSQL * 100 >= tally.cases * 80, "\(tally)")
      #expect(tally.partial * 100 >= tally.cases * 40, "Too many predicates select all or nothing: \(tally)")
      #expect(tally.searchesWithHits * 100 >= tally.searches * 20, "Too many searches find nothing: \(tally)")
    }

    private func check(in world: World, with generator: Generator, _ label: String, _ tally: inout Tally) throws {
      let (dice, context) = (generator.dice, world.context)
      let predicate = generator.predicate(among: world.items)
      var chosen = (0..<dice.roll(3)).map { _ in dice.pick(sorts) }
      for index in chosen.indices where dice.roll(2) == 0 { chosen[index].descriptor.order = .reverse }
      var descriptor = FetchDescriptor(predicate: predicate, sortBy: chosen.map(\.descriptor))
      let explanation = try context.explain(descriptor)
      tally.cases += 1

      guard let selected = try? world.items.filter(predicate) else {
        tally.throwing += 1
        // Where memory filters, the store may have left the offending row out.
        guard !explanation.partsInMemory.contains(.filter) else { return }
        #expect(throws: PredicateError.self, "\(label)\n\(explanation)") { try context.fetch(descriptor) }
        return
      }
      if dice.roll(2) == 0 { (descriptor.fetchOffset, descriptor.fetchLimit) = (dice.roll(4), dice.roll(6)) }
      let expected = page(of: selected, by: chosen, descriptor).map(\.persistentModelID)
      var fetched: [PersistentIdentifier] = []
      do {
        let statements = try world.container.statements {
          fetched = try context.fetch(descriptor).map(\.persistentModelID)
        }
        let (identifiers, count) = (try context.fetchIdentifiers(descriptor), try context.fetchCount(descriptor))
        // A fetch that gives up on SQL reads the whole table next.
        let gaveUp = statements.dropFirst().contains { $0.hasSuffix("t0 ORDER BY t0.\"\(Names.key)\"") }
        // PostgreSQL has no natural order of its own, so there only the filter counts.
        let allowed: Set<FetchExplanation.Part> =
          TestStore.kind == .postgres ? [.unsavedChanges, .sort, .paging] : [.unsavedChanges]
        if explanation.partsInMemory.isSubset(of: allowed), !gaveUp { tally.inSQL += 1 }
        if !selected.isEmpty, selected.count < world.items.count { tally.partial += 1 }
        guard fetched != expected || identifiers != expected || count != expected.count else {
          let questions = Questions(world: world, dice: dice, predicate: predicate, selected: selected, label: label)
          tally.failures += try ask(questions, about: descriptor, sortedBy: chosen, &tally) ? 0 : 1
          return
        }
        let places = [expected, fetched, identifiers].map { $0.map { generator.identifiers.firstIndex(of: $0) ?? -1 } }
        Issue.record("\(label): expected, fetched and identified \(places), counted \(count)\n\(explanation)")
      } catch {
        Issue.record(error, "\(label)\n\(explanation)")
      }
      tally.failures += 1
    }

    /// Puts the same predicate to one of the other kinds of fetch.
    private func ask(
      _ questions: Questions, about descriptor: FetchDescriptor<Item>, sortedBy sorts: [Sort], _ tally: inout Tally
    ) throws -> Bool {
      func sorted(_ items: [Item]) -> [Item] { page(of: items, by: sorts, FetchDescriptor()) }
      switch questions.dice.roll(3) {
      case 0:
        tally.pagings += 1
        return try questions.checkPages(of: descriptor, against: sorted(questions.selected))
      case 1:
        tally.reports += 1
        return try questions.checkReport()
      default:
        let (isRight, hasHits) = try questions.checkSearch(descriptor, sort: sorted)
        (tally.searches, tally.searchesWithHits) = (tally.searches + 1, tally.searchesWithHits + (hasHits ? 1 : 0))
        return isRight
      }
    }

    private func page(of items: [Item], by sorts: [Sort], _ descriptor: FetchDescriptor<Item>) -> [Item] {
      let sorted = items.enumerated().sorted { left, right in
        for sort in sorts {
          let (isBefore, isAfter) = (
            sort.precedes(left.element, right.element), sort.precedes(right.element, left.element)
          )
          if isBefore || isAfter { return sort.descriptor.order == .forward ? isBefore : isAfter }
        }
        return left.offset < right.offset
      }
      let limit = descriptor.fetchLimit ?? 0
      return sorted.dropFirst(descriptor.fetchOffset ?? 0).prefix(limit == 0 ? .max : limit).map(\.element)
    }

    @Test func aggregatesAnswerAsSwiftDoes() throws {
      for seed in 1...4 {
        let generator = Generator(dice: Dice(seed: seed))
        let world = try World(dice: generator.dice)
        for number in 0..<10 {
          if number % 5 == 1 { try world.save(reloading: true) }
          if number % 5 >= 3 { for _ in 0..<3 { world.change() } }
          let predicate = number % 2 == 0 ? #Predicate<Item> { _ in true } : generator.predicate(among: world.items)
          guard let items = try? world.items.filter(predicate) else { continue }
          try checkAggregates(of: items, where: predicate, in: world.context, "seed \(seed), case \(number)")
        }
      }
    }

    private func checkAggregates(
      of items: [Item], where predicate: Predicate<Item>, in context: ModelContext, _ label: String
    ) throws {
      func check<Result: Equatable, Group>(
        _ aggregate: FetchAggregate<Item, Result>, by group: KeyPath<Item, Group>, line: Int = #line,
        _ swift: ([Item]) -> Result
      ) throws where Group: Hashable {
        func same(_ left: Result?, _ right: Result?) -> Bool { left == right || (left != left && right != right) }
        let whole = try context.fetchAggregate(model: Item.self, where: predicate, aggregate)
        #expect(same(whole, swift(items)), "\(label), line \(line)")
        let groups = try context.fetchAggregate(model: Item.self, where: predicate, aggregate, groupedBy: group)
        let expected = Dictionary(grouping: items) { $0[keyPath: group] }.mapValues(swift)
        #expect(
          groups.count == expected.count && expected.allSatisfy { same(groups[$0], $1) }, "\(label), line \(line)")
      }
      try check(.sum(\.small), by: \.name) { $0.map(\.small).reduce(0, +) }
      try check(.sum(\.parent?.children.count), by: \.mood) { $0.compactMap(\.parent?.children.count).reduce(0, +) }
      try check(.sum(\.gauge), by: \.flag) { $0.compactMap(\.gauge).reduce(0, +) }
      try check(.sum(\.price), by: \.parent) { $0.map(\.price).reduce(0, +) }
      try check(.minimum(\.real), by: \.spot?.city) { $0.map(\.real).min() }
      try check(.maximum(\.date), by: \.rank) { $0.map(\.date).max() }
      try check(.maximum(\.big), by: \.parent?.persistentModelID) { $0.map(\.big).max() }
      try check(.minimum(\.price), by: \.rank.rawValue) { $0.map(\.price).min() }
      try check(.minimum(\.note), by: \.parent?.big) { $0.compactMap(\.note).min() }
      try check(.maximum(\.spot?.rank), by: \.maybe) { $0.compactMap(\.spot?.rank).max() }
      try check(.maximum(\.shout), by: \.words) { $0.map(\.shout).max() }
      try check(.average(\.single), by: \.uuid) { (items: [Item]) -> Float? in
        let sum: Float = items.map(\.single).reduce(0, +)
        return items.isEmpty ? nil : sum / Float(items.count)
      }
      try check(.average(\.spot?.floor), by: \.small) {
        let floors = $0.compactMap(\.spot?.floor)
        return floors.isEmpty ? nil : Double(floors.reduce(Int128(0)) { $0 + Int128($1) }) / Double(floors.count)
      }
    }
  }
}
