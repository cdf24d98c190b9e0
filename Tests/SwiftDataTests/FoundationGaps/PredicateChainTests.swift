import Foundation
import SwiftData
import Testing

private func equal(to number: Int) -> Predicate<Int> { #Predicate { $0 == number } }

/// Runs on a stack far too small for recursion over ten thousand nodes.
private func onSmallStack<Value: Sendable>(_ body: @escaping @Sendable () throws -> Value) async throws -> Value {
  try await withCheckedThrowingContinuation { continuation in
    let thread = Thread { continuation.resume(with: Result(catching: body)) }
    thread.stackSize = 512 << 10
    thread.start()
  }
}

@Suite struct PredicateChainTests {
  @Test func emptyListsAreTheirOperatorsIdentity() throws {
    #expect(try Predicate<Int>(all: []).evaluate(1))
    #expect(try !Predicate<Int>(any: []).evaluate(1))
  }

  @Test func listsTakeSeveralInputs() throws {
    let both = Predicate(all: [#Predicate<Int, String> { $0 < $1.count }, #Predicate { n, _ in n > 0 }])
    let nested = Predicate(all: [both, both])
    #expect(try (0...3).filter { try nested.evaluate($0, "abc") } == [1, 2])
  }

  @Test func aLongListIsFlat() async throws {
    let found = try await onSmallStack {
      try [-1, 0, 9_999, 10_000].filter(Predicate(any: (0..<10_000).map(equal)))
    }
    #expect(found == [0, 9_999])
  }

  @Test(arguments: 0..<5) func aFoldWithOneOperatorIsFlat(form: Int) async throws {
    let found = try await onSmallStack {
      let folded = (0..<10_000).reduce(form == 4 ? Predicate<Int>.true : .false) { sum, number in
        let next = equal(to: number)
        switch form {
        case 0: return #Predicate { sum.evaluate($0) || next.evaluate($0) }
        case 1: return #Predicate { next.evaluate($0) || sum.evaluate($0) }
        case 2: return #Predicate { $0 == -7 || sum.evaluate($0) || $0 == number }
        case 3: return Predicate(any: [sum, next])
        default: return #Predicate { sum.evaluate($0) && !next.evaluate($0) }
        }
      }
      return try [-1, 0, 9_999, 10_000].filter(folded)
    }
    #expect(found == (form == 4 ? [-1, 10_000] : [0, 9_999]))
  }

  @Test func aChainThatCannotBeFlatThrowsAndIsFreed() async {
    await #expect(throws: SwiftDataError.unsupportedPredicate) {
      try await onSmallStack {
        let chain = (0..<10_000).reduce(Predicate<Int>.true) { sum, _ in #Predicate { !sum.evaluate($0) } }
        guard chain.description.contains("Call(…)") else { return false }
        return try chain.evaluate(1)
      }
    }
  }

  @Test func freeingAChainReleasesWhatItCaptured() {
    final class Limit: Codable, Sendable {
      var value: Int { 1 }
    }
    weak var captured: Limit?
    do {
      let limit = Limit()
      captured = limit
      let first = #Predicate<Int> { $0 > limit.value }
      let chain = (0..<100).reduce(first) { sum, _ in #Predicate { !sum.evaluate($0) } }
      withExtendedLifetime(chain) { #expect(captured != nil) }
    }
    #expect(captured == nil)
  }

  @Test func flatteningKeepsTheOrderOfEvaluation() throws {
    var predicate = #Predicate<Int?> { $0 != 7 }
    for _ in 0..<3 { predicate = #Predicate { $0 != nil && predicate.evaluate($0) && $0! > 0 } }
    #expect(try [nil, 0, 1].filter(predicate) == [1])
  }

  @Test func everyMixOfFourStepsAnswersAsSwiftDoes() throws {
    for mix in 0..<(6 * 6 * 6 * 6) {
      var (predicate, truth, steps) = (equal(to: 0), Set([0]), mix)
      for number in 1...4 {
        let sum = predicate
        let next: Int = number + 1
        (predicate, truth) =
          switch steps % 6 {
          case 0: (#Predicate { sum.evaluate($0) || $0 == number }, truth.union([number]))
          case 1: (#Predicate { $0 != 1 && sum.evaluate($0) }, truth.subtracting([1]))
          case 2: (#Predicate { sum.evaluate($0 - 1) || sum.evaluate($0) }, truth.union(truth.map { $0 + 1 }))
          case 3: (#Predicate { sum.evaluate($0) && sum.evaluate($0) }, truth)
          case 4: (#Predicate { sum.evaluate($0) }, truth)
          default: (Predicate(any: [equal(to: next), sum, sum]), truth.union([next]))
          }
        steps /= 6
      }
      #expect(try Set((0..<8).filter(predicate)) == truth, "mix \(mix)")
    }
  }
}
