import Foundation
import SwiftData
import Testing

@ModelActor actor Reader {
  func finish(_ id: PersistentIdentifier) throws {
    self[id, as: Book.self]?.isRead = true
    try modelContext.save()
  }
}

@Suite struct UsingModels {
  let container: ModelContainer
  let context: ModelContext
  let book = Book(title: "Emma")

  init() throws {
    container = try makeContainer(for: Author.self)
    context = ModelContext(container)
    let (author, other) = (Author(name: "Jane Austen"), Book(title: "Sanditon"))
    (book.pages, other.pages) = (474, 120)
    author.books = [book, other]
    context.insert(author)
    try context.save()
  }

  @Test func fetching() throws {
    let search = "EMM"
    var descriptor = FetchDescriptor<Book>(
      predicate: #Predicate { $0.pages > 200 && $0.title.localizedStandardContains(search) },
      sortBy: [SortDescriptor(\.author?.name), SortDescriptor(\.title)])
    descriptor.fetchLimit = 20
    let page = try context.fetch(descriptor)
    #expect(page == [book])
    let toRead = try context.fetchAggregate(model: Book.self, where: #Predicate { !$0.isRead }, .sum(\.pages))
    let longest = try context.fetchAggregate(model: Book.self, .maximum(\.pages), groupedBy: \.author?.name)
    #expect(toRead == 594)
    #expect(longest == ["Jane Austen": 474])
  }

  @Test func explaining() throws {
    let descriptor = FetchDescriptor<Book>()
    #expect(try context.explain(descriptor).partsInMemory.isEmpty)
  }

  @Test func updatingInABatch() throws {
    container.statementLog = StatementLog { print($0.sql, $0.duration) }
    try context.update(model: Book.self, where: #Predicate { !$0.isRead }, .set(\.isRead, to: true))
    #expect(book.isRead)
  }

  @Test func aTransaction() throws {
    try context.transaction(attempts: 3) { book.pages += 1 }
    #expect(book.pages == 475 && !context.hasChanges)
  }

  @Test func anActorAndItsHistory() async throws {
    var lastToken = try #require(context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>()).last).token
    var changed: [PersistentIdentifier] = []
    try await Reader(modelContainer: container).finish(book.persistentModelID)
    let later = HistoryDescriptor<DefaultHistoryTransaction>(predicate: #Predicate { $0.token > lastToken })
    for transaction in try context.fetchHistory(later) {
      changed += transaction.changes.map(\.changedPersistentIdentifier)
      lastToken = transaction.token
    }
    #expect(changed == [book.persistentModelID])
  }

  @Test func anAdditionInSharedCode() {
    #if os(Linux)
      context.conflictPolicy = .throwOnMergeConflict
    #endif
    #expect(context.conflictPolicy.contains(.throwOnMergeConflict))
  }

  @Test func backingUpAndRestoring() throws {
    let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
    defer { try? FileManager.default.removeItem(at: folder) }
    let before = try context.fetchCount(FetchDescriptor<Author>())
    let monday = folder.appending(path: "monday.store")
    try container.backUp(to: monday)
    try container.restore(from: monday)
    #expect(try before > 0 && context.fetchCount(FetchDescriptor<Author>()) == before)
  }

  @Test func catchingAnError() throws {
    context.conflictPolicy = .throwOnUniquenessConflict
    context.insert(Author(name: "Jane Austen"))
    context.insert(Author(name: "Mary Shelley"))
    do {
      try context.save()
    } catch let error as SwiftDataError where .uniquenessConflict ~= error {
      let clashing = error.identifiers.map { context.model(for: $0) }
      print("A name is taken:", clashing)
      context.rollback()  // or change their keys, and save again
    }
    let authors = try ModelContext(container).fetch(FetchDescriptor<Author>())
    #expect(authors.map(\.books.count) == [2] && !context.hasChanges)
  }
}
