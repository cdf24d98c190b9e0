import Foundation
import SwiftData
import SwiftUI
import Testing

@Model final class Article {
  #SearchIndex<Article>([\.title, \.summary], weights: [3, 1])

  var title: String
  var summary: String
  init(title: String, summary: String) { (self.title, self.summary) = (title, summary) }
}

@Test func searching() throws {
  let context = ModelContext(try makeContainer(for: Article.self))
  context.insert(Article(title: "Moby-Dick", summary: "A captain hunts a white whale."))
  try context.save()

  var descriptor = FetchDescriptor<Article>()
  descriptor.fetchLimit = 10
  for hit in try context.search(descriptor, for: SearchQuery("white whale")) {
    let snippet = hit.snippet(of: \.summary)
    print(hit.model.title, snippet.text, snippet.ranges.map { snippet.text[$0] })
  }

  let snippet = try #require(context.search(descriptor, for: SearchQuery("white whale")).first).snippet(of: \.summary)
  #expect(snippet.ranges.map { snippet.text[$0] } == ["white", "whale"])
}

struct ArticleList: View {
  @Query private var articles: [Article]

  init(text: String) {
    let search = SearchQuery(text, completesLastWord: true)
    _articles = Query(FetchDescriptor(), searching: search.isEmpty ? nil : search)
  }

  var body: some View { List(articles) { Text($0.title) } }
}

@MainActor @Test func searchingWhileAPersonTypes() throws {
  let container = try makeContainer(for: Article.self)
  for title in ["Whales", "Wheat"] { container.mainContext.insert(Article(title: title, summary: "")) }
  #expect(HeadlessHost(ArticleList(text: "wha").modelContainer(container)).rows == ["Whales"])
  try container.mainContext.save()
}

@Model final class Loan {
  var start = Date(timeIntervalSinceReferenceDate: 1e6)
  var fee = 2
  var book: Book?
  init() {}
}

@Test func reportingByMonth() throws {
  let (context, calendar) = (ModelContext(try makeContainer(for: Loan.self)), Calendar.current)
  for _ in 0..<3 { context.insert(Loan()) }
  try context.save()

  let report = try context.fetchAggregate(
    model: Loan.self, .all(.count, .sum(\.fee)),
    groupedBy: .all(.date(\.start, by: .month, in: calendar), .value(\.book?.title)))
  for ((month, title), (count, fees)) in report { print(month, title ?? "", count, fees) }

  #expect(report.count == 1 && report[0].value == (3, 6))
}

struct Standing: Decodable {
  let title: String
  let place: Int
}

extension UsingModels {
  @Test func countingMembers() throws {
    let authors = try context.fetch(FetchDescriptor<Author>())
    let author = authors[0]
    let count = try context.fetchCount(of: \.books, in: author)
    let counts = try context.fetchCounts(of: \.books, in: authors)
    #expect(count == 2 && counts == [2])
  }

  @Test func writingSQL() throws {
    let least = 100
    let standings = try context.fetch(
      Standing.self,
      sql: """
        SELECT \(\Book.title) AS title, rank() OVER (ORDER BY \(\Book.pages) DESC) AS place
        FROM \(Book.self) WHERE \(\Book.pages) > \(least) ORDER BY place
        """)
    let picks = try context.fetch(Book.self, sql: "SELECT * FROM \(Book.self) ORDER BY random() LIMIT 3")
    #expect(standings.map { "\($0.place) \($0.title)" } == ["1 Emma", "2 Sanditon"] && picks.count == 2)
  }

  @Test func paging() throws {
    var byTitle = FetchDescriptor<Book>(sortBy: [SortDescriptor(\.title)])
    byTitle.fetchLimit = 50
    var cursor: FetchCursor?
    repeat {
      let page = try context.fetchPage(byTitle, after: cursor)
      for book in page.models { print(book.title) }
      cursor = page.next
    } while cursor != nil
    #expect(try context.fetchPage(byTitle).models.map(\.title) == ["Emma", "Sanditon"])
  }
}
