#if Postgres
  import Foundation
  import RoostStore
  import SwiftData
  import Testing

  import RoostPostgres
  @testable import RoostPostgresDriver

  @Suite(.only(on: .postgres)) struct ServerQueryTests {
    @Model final class Page {
      #Index<Page>([\.title], [\.visits])
      @Attribute(.unique) var address: String
      var title: String
      var text: String
      var visits = 0

      init(_ text: String) { (address, title, self.text) = (text, text, text) }
    }

    private let store = TestStore()

    private func context(with texts: [String]) throws -> ModelContext {
      let context = try store.open(Page.self)
      for text in texts { context.insert(Page(text)) }
      try context.save()
      return ModelContext(context.container)
    }

    @Test func indexesTakeStringsOfAnyLength() throws {
      var random = SeededRandom(seed: 1)
      let stem = (0..<1000).map { _ in String(random.next(), radix: 36) }.joined(separator: "\\")
      let (second, tenth) = (stem + " 2", stem + " 10")
      let context = try context(with: [tenth, second, "z", "0"])
      #expect(
        try context.all(Page.self, by: SortDescriptor(\.title)).map(\.text).filter { $0.count > 1 } == [second, tenth])
      #expect(try context.count(Page.self, #Predicate { $0.title == second }) == 1)
      #expect(try context.count(Page.self, #Predicate { $0.title > tenth && $0.title <= second }) == 1)
      context.insert(Page(second))
      try context.save()
      #expect(try context.count(Page.self) == 4)
      StoreInspector.expect(.uniquenessConflict) { try context.update(model: Page.self, .set(\.address, to: second)) }
    }

    @Test func indexesServeEqualityMembershipAndOrder() throws {
      let context = try context(with: (0..<3000).map { "page \($0)" })
      try ServerInspector(store).rows(#"ANALYZE "Page""#)
      let some = ["page 1", "page 2"]
      var descriptors = [
        FetchDescriptor<Page>(predicate: #Predicate { $0.address == "page 7" }),
        FetchDescriptor(predicate: #Predicate { some.contains($0.address) }),
        FetchDescriptor(predicate: #Predicate { $0.visits == 3 && $0.text.contains("e") }),
        FetchDescriptor(sortBy: [SortDescriptor(\.title, order: .reverse)]),
      ]
      descriptors[3].fetchLimit = 10
      for descriptor in descriptors {
        let explanation = try context.explain(descriptor)
        #expect(explanation.partsInMemory.isEmpty && !"\(explanation)".contains("Seq Scan"), "\(explanation)")
      }
    }

    @Test func naturalOrderWithoutAnIndexLoadsOnlyThePage() throws {
      let context = try context(with: ["b", "A10", "a2", "é", "a02"])
      var descriptor = FetchDescriptor<Page>(sortBy: [SortDescriptor(\.visits), SortDescriptor(\.text)])
      (descriptor.fetchOffset, descriptor.fetchLimit) = (2, 2)
      let explanation = try context.explain(descriptor)
      #expect(explanation.partsInMemory == [.sort, .paging] && !explanation.sql.contains("address"))
      #expect(try context.fetch(descriptor).map(\.text) == ["A10", "b"])
    }

    @Test func aSearchRunsInSQLAndAgreesWithMemoryInEveryScript() throws {
      let alphabet = Array(
        "sSßẞſfﬁﬃiIİıeéÉ\u{301}\u{323}σςΣйИ한ᄒ👍🏽\u{200D}\u{FE0F}ก\u{E34}\0\u{1}\u{2}\u{3}.*[\\^ \n".unicodeScalars)
      var random = SeededRandom(seed: 2)
      func text(upTo length: Int) -> String {
        let letters = Bool.random(using: &random) ? alphabet[...] : alphabet[..<10]
        return String(
          String.UnicodeScalarView(
            (0..<Int.random(in: 0...length, using: &random)).map { _ in letters.randomElement(using: &random)! }))
      }
      let context = try context(with: (0..<300).map { _ in text(upTo: 8) })
      let pages = try context.all(Page.self)
      var matchCount = 0
      for needle in (0..<150).map({ _ in text(upTo: 3) }) {
        let predicate = #Predicate<Page> { $0.text.localizedStandardContains(needle) }
        var found: [Page] = []
        #expect(try context.container.statements { found = try context.all(Page.self, predicate) }.count == 1)
        #expect(try found == pages.filter(predicate), "\(needle.debugDescription)")
        matchCount += found.count
      }
      #expect(matchCount > 1000)
    }

    @Test func theScalarsThatSQLTakesForCharactersNeverJoin() {
      let scalars = PostgresDialect.separateScalars.joined().compactMap(Unicode.Scalar.init).map(String.init)
      #expect(scalars.filter { ("a" + $0 + $0 + "a\($0)가\($0)👍\($0)\n").count != 10 } == [])
    }
  }
#endif
