import Foundation
import Synchronization
import Testing

@testable import SwiftData

@Suite struct LargeFetchTests {
  typealias Book = Shelved.Book

  @Test func tenThousandAlternatives() throws {
    let context = try Shelved.context()
    let alternatives = (51...10_050).map { pages in #Predicate<Book> { $0.pages == pages } }
    let chain = alternatives.reduce(Predicate<Book>.false) { chain, next in
      #Predicate { chain.evaluate($0) || next.evaluate($0) }
    }
    try Shelved.expect(FetchDescriptor(predicate: chain), in: context, gives: ["Emma", "World 10"])
    context.insert(Book("Tome", pages: 10_050))
    #expect(try context.count(Book.self, Predicate(any: alternatives)) == 3)
  }

  @Test func deepNestingRunsInMemoryOrIsRefusedByName() throws {
    func nested(_ depth: Int) -> Predicate<Book> {
      (0..<depth).reduce(#Predicate<Book> { $0.isRead }) { inner, _ in
        #Predicate { $0.pages > 0 ? inner.evaluate($0) : false }
      }
    }
    let context = try Shelved.context()
    try Shelved.expect(FetchDescriptor(predicate: nested(3)), in: context, gives: ["Emma"])
    #expect(try context.all(Book.self, nested(90)).map(\.title) == ["Emma"])
    #expect(throws: SwiftDataError.unsupportedPredicate) { try context.all(Book.self, nested(10_000)) }
  }

  @Test func aCapturedCollectionOfAnySizeIsOneArgument() throws {
    let context = try Shelved.context()
    let (titles, pages) = ((0..<100_000).map { "world \($0)" }, Set(51..<100_051))
    try Shelved.expect(
      FetchDescriptor<Book>(predicate: #Predicate { titles.contains($0.title) }), in: context, gives: ["world 9"])
    #expect(try context.count(Book.self, #Predicate { !pages.contains($0.pages) }) == 2)
  }

  @Test func enumeratingLetsGoOfEarlierBatches() throws {
    let container = try Shelved.emptyContainer()
    let total = 2 * Trimmer.smallestCount
    do {
      let writer = ModelContext(container)
      for pages in 0..<total { writer.insert(Book("", pages: pages)) }
      try writer.save()
    }
    for predicate in [nil, #Predicate<Book> { $0.heading.isEmpty }] {
      let context = ModelContext(container)
      var (sum, most) = (0, 0)
      try context.enumerate(FetchDescriptor(predicate: predicate), batchSize: 500) {
        sum += $0.pages
        most = max(most, context.session.registeredCount)
      }
      #expect(sum == total * (total - 1) / 2)
      #expect(most <= Trimmer.smallestCount + 1000)
    }
  }

  /// Counts how often Swift evaluates a predicate, while SQL takes it for true.
  private struct Counter: StandardPredicateExpression, TranslatableExpression {
    final class Count: Sendable { let value = Atomic(0) }

    let count = Count()

    enum CodingKeys: CodingKey {}

    func evaluate(_ bindings: PredicateBindings) -> Bool { count.value.add(1, ordering: .relaxed).newValue > 0 }
    func translate(with translator: Translator) -> Operand? { .constant(true) }
  }

  /// Imports 300 books twice over without saving, and returns how many predicates that evaluated.
  private func evaluations(importing key: (Int, ModelContext) -> (predicate: Predicate<Book>, make: () -> Book)) throws
    -> Int
  {
    let (context, counter) = (try Shelved.context(), Counter())
    for number in 0..<600 {
      let (predicate, make) = key(number % 300, context)
      if try context.all(Book.self, Predicate(all: [Predicate { _ in counter }, predicate])).isEmpty {
        context.insert(make())
      }
    }
    #expect(try context.count(Book.self) == 304)
    return counter.count.value.load(ordering: .relaxed)
  }

  @Test func fetchElseInsertEvaluatesOnlyMatches() throws {
    let count = try evaluations { number, _ in
      let title = "Book \(number)"
      return (#Predicate { !$0.isRead && $0.title == title }, { Book(title) })
    }
    #expect(count == 300)
  }

  @Test(arguments: [1, 15, 300]) func soItDoesWithALinkToAnUnsavedParentInTheKey(writerCount: Int) throws {
    let writers = (0..<writerCount).map { Shelved.Writer("Writer \($0)") }
    let count = try evaluations { number, context in
      let (writer, pages) = (writers[number % writerCount], number / writerCount)
      context.insert(writer)
      let id = writer.persistentModelID
      func make() -> Book {
        let book = Book("", pages: pages)
        book.writer = writer
        return book
      }
      return (#Predicate { $0.writer?.persistentModelID == id && $0.pages == pages }, make)
    }
    #expect(count == 300)
  }
}
