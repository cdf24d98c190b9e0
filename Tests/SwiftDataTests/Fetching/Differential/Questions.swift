import Foundation
import SwiftData
import Testing

@testable import RoostStore

extension Differential {
  /// Asks for pages, reports and searches of the models that a predicate selects, and works out each answer by hand.
  struct Questions {
    let world: World
    let dice: Dice
    let predicate: Predicate<Item>
    /// What the predicate selects, in the order of insertion.
    let selected: [Item]
    let label: String

    private var context: ModelContext { world.context }

    // MARK: - Pages

    func checkPages(of descriptor: FetchDescriptor<Item>, against sorted: [Item]) throws -> Bool {
      var descriptor = descriptor
      let size = dice.roll(4) + 1
      (descriptor.fetchOffset, descriptor.fetchLimit) = (0, size)
      var (pages, cursor): ([[Item]], FetchCursor?) = ([], nil)
      repeat {
        let page = try context.fetchPage(descriptor, after: cursor)
        pages.append(page.models)
        cursor = try page.next.map { try JSONDecoder().decode(FetchCursor.self, from: JSONEncoder().encode($0)) }
      } while cursor != nil && pages.count <= sorted.count
      let expected = stride(from: 0, to: max(sorted.count, 1), by: size).map { Array(sorted[$0...].prefix(size)) }
      return agree(pages.map(places), expected.map(places), "pages\n\(try context.explain(descriptor))")
    }

    // MARK: - Reports

    func checkReport() throws -> Bool {
      var calendar = Calendar(identifier: dice.pick([.gregorian, .iso8601, .hebrew]))
      calendar.timeZone = try #require(TimeZone(identifier: dice.pick(Self.zones)))
      calendar.firstWeekday = dice.roll(7) + 1
      let unit = dice.pick([Calendar.Component.day, .weekOfYear, .month, .year, .hour])
      func period(_ item: Item) -> Date? { item.due.flatMap { calendar.dateInterval(of: unit, for: $0)?.start } }
      switch dice.roll(4) {
      case 0:
        let report = try context.fetchAggregate(
          model: Item.self, where: predicate, .all(.count, .sum(\.small), .maximum(\.name)),
          groupedBy: .all(.date(\.due, by: unit, in: calendar), .value(\.rank)))
        let groups = groups { [period($0)?.timeIntervalSinceReferenceDate ?? -.infinity, $0.rank.place] }
          .sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.value)
        return agree(
          report.map { [$0.group.0, $0.group.1, $0.value.0, $0.value.1, $0.value.2] },
          groups.map { [period($0[0]), $0[0].rank, $0.count, $0.map(\.small).reduce(0, +), $0.map(\.name).max()] }
            as [[AnyHashable?]], "\(unit) in \(calendar.timeZone)")
      case 1:
        let report = try context.fetchAggregate(
          model: Item.self, where: predicate, .all(.sum(\.gauge), .count),
          groupedBy: .all(.value(\.parent), .date(\.due, by: unit, in: calendar)))
        let groups = groups { [$0.parent, period($0)] as [AnyHashable?] }
        return agree(
          Set(report.map { [$0.group.0, $0.group.1, "\($0.value.0)", $0.value.1] }),
          Set(groups.map { $0 + ["\($1.compactMap(\.gauge).reduce(0, +))", $1.count] }), "sums by parent")
      case 2:
        let report = try context.fetchAggregate(
          model: Item.self, where: predicate, .all(.sum(\.children.count), .minimum(\.spare)),
          groupedBy: .all(.value(\.spot?.city), .value(\.parent?.persistentModelID), .value(\.mood)))
        let groups = groups { [$0.spot?.city, $0.parent?.persistentModelID, $0.mood] as [AnyHashable?] }
        let given = report.map { row -> [AnyHashable?] in
          [row.group.0, row.group.1, row.group.2, row.value.0, row.value.1]
        }
        let expected = groups.map { keys, items -> [AnyHashable?] in
          let (children, least) = (items.map(\.children.count).reduce(0, +), items.compactMap(\.spare).min())
          return keys + [children, least]
        }
        return agree(Set(given), Set(expected), "three keys")
      default:
        let (count, least) = try context.fetchAggregate(
          model: Item.self, where: predicate, .all(.count, .minimum(\.big)))
        return agree([count, least] as [AnyHashable?], [selected.count, selected.map(\.big).min()], "totals")
      }
    }

    /// With summer time, half an hour of it, offsets in seconds, and a midnight that is skipped.
    private static let zones = ["UTC", "Europe/Berlin", "Australia/Lord_Howe", "Africa/Monrovia", "America/Sao_Paulo"]

    private func groups<Key>(by key: (Item) -> Key) -> [Key: [Item]] { Dictionary(grouping: selected, by: key) }

    // MARK: - Search

    private struct Term: Hashable {
      var words: [String]
      var isPrefix: Bool
      var isExcluded: Bool

      func occurrences(in text: [String]) -> Int {
        var (count, start) = (0, 0)
        while start + words.count <= text.count {
          let isMatch = words.indices.allSatisfy {
            isPrefix && $0 == words.count - 1
              ? text[start + $0].utf8.starts(with: words[$0].utf8) : text[start + $0] == words[$0]
          }
          (count, start) = isMatch ? (count + 1, start + words.count) : (count, start + 1)
        }
        return count
      }

      var singles: [Term] {
        words.indices.map { Term(words: [words[$0]], isPrefix: isPrefix && $0 == words.count - 1, isExcluded: false) }
      }
    }

    /// - Parameter sort: Puts models in the descriptor's order.
    /// - Returns: Whether the answer was right, and whether it had any hit.
    func checkSearch(_ descriptor: FetchDescriptor<Item>, sort: ([Item]) -> [Item]) throws -> (Bool, hasHits: Bool) {
      var (typed, terms): ([String], [Term]) = ([], [])
      for place in 0...dice.roll(3) {
        let phrase = (0...dice.roll(5) / 4).map { _ in dice.pick(Prose.words) }.joined(separator: " ")
        let term = Term(
          words: Self.words(phrase), isPrefix: dice.roll(3) == 0, isExcluded: place > 0 && dice.roll(3) == 0)
        typed.append("\(term.isExcluded ? "-" : "")\"\(phrase)\"\(term.isPrefix ? "*" : "")")
        if !terms.contains(term) { terms.append(term) }
      }
      let wanted = terms.filter { !$0.isExcluded }
      func has(_ term: Term, _ item: Item) -> Bool { Self.texts(item).contains { term.occurrences(in: $0) > 0 } }
      let matches = selected.filter { item in terms.allSatisfy { has($0, item) != $0.isExcluded } }
      let scores = Dictionary(uniqueKeysWithValues: matches.map { ($0, score($0, for: wanted, among: matches)) })
      let order = descriptor.sortBy.isEmpty ? matches.sorted { scores[$0]! > scores[$1]! } : sort(matches)
      let limit = descriptor.fetchLimit ?? 0
      let expected = Array(order.dropFirst(descriptor.fetchOffset ?? 0).prefix(limit == 0 ? .max : limit))
      let hits = try context.search(descriptor, for: SearchQuery(typed.joined(separator: " ")))
      let isRight =
        agree(places(hits.map(\.model)), places(expected), "search for \(typed)")
        && agree(hits.map(\.score), expected.map { scores[$0]! }, "scores for \(typed)")
      return (isRight, !hits.isEmpty)
    }

    private func score(_ item: Item, for terms: [Term], among matches: [Item]) -> Double {
      var score = 0.0
      for (place, weight) in [3, 1, 0.5, 1].enumerated() {
        let text = Self.texts(item)[place]
        let mean = Double(max(matches.map { Self.texts($0)[place].count }.reduce(0, +), 1)) / Double(matches.count)
        for term in terms {
          let rows = world.items.count { other in
            term.singles.allSatisfy { word in Self.texts(other).contains { word.occurrences(in: $0) > 0 } }
          }
          let rarity = terms.count == 1 ? 1 : log(1 + (Double(world.items.count - rows) + 0.5) / (Double(rows) + 0.5))
          let (count, damping) = (
            Double(term.occurrences(in: text)), 1.2 * (0.25 + 0.75 * (Double(text.count) / mean))
          )
          score += weight * rarity * count * (1.2 + 1) / (count + damping)
        }
      }
      return score
    }

    private static func texts(_ item: Item) -> [[String]] {
      [item.name, item.note ?? "", item.spot?.city ?? "", item.story].map(words)
    }

    private static func words(_ text: String) -> [String] {
      SearchWords.spaced(text).utf8.split(separator: UInt8(ascii: " ")).map { String(Substring($0)) }
    }

    // MARK: - Comparing

    private func places(_ items: [Item]) -> [Int] { items.map { world.items.firstIndex(of: $0) ?? -1 } }

    private func agree<Answer: Equatable>(_ given: Answer, _ expected: Answer, _ detail: String) -> Bool {
      #expect(given == expected, "\(label): \(detail)")
      return given == expected
    }
  }

  /// A few words, so that searches find something.
  enum Prose {
    static let words = ["a", "ab", "Cafe\u{301}", "CAFE", "ss", "\u{df}", "東京", "京", "\u{d55c}", "1.0", "OR", "e"]

    static func sample(_ dice: Dice) -> String {
      (0..<dice.roll(14)).map { _ in dice.pick(words) + dice.pick([" ", " ", ", ", "\0", "-"]) }.joined()
    }
  }
}

extension Differential.Rank {
  fileprivate var place: Double { Double(Self.allCases.firstIndex(of: self)!) }
}
