import Foundation
import SwiftData
import Testing

extension UsingModels {
  private func titles() throws -> [String] {
    try ModelContext(container).fetch(FetchDescriptor<Author>()).flatMap(\.books).map(\.title)
  }

  @Test func linking() throws {
    let author = Author(name: "Anne Brontë")
    let book = Book(title: "Agnes Grey")
    context.insert(author)
    author.books.append(book)  // book.author is now author, and the book is inserted too
    try context.save()
    #expect(try book.author == author && titles() == ["Emma", "Sanditon", "Agnes Grey"])
  }

  @Test func orderingAndDeleting() throws {
    let author = try #require(book.author)
    author.books.append(Book(title: "Persuasion"))
    author.books.sort { $0.title < $1.title }
    try context.save()  // every context now reads them in this order
    #expect(try titles() == ["Emma", "Persuasion", "Sanditon"])
    context.delete(author)  // author.isDeleted is true, and so is each book's
    try context.save()
    #expect(try context.fetchCount(FetchDescriptor<Book>()) == 0)
  }

  @Test func whatADeletionMeetsMeanwhile() throws {
    let (author, other) = (try #require(book.author), ModelContext(container))
    let (theirs, anne) = (try other.fetch(FetchDescriptor<Author>())[0], Author(name: "Anne Brontë"))
    context.delete(author)
    theirs.books.append(Book(title: "Persuasion"))
    theirs.books[1].author = anne
    try other.save()
    book.author = context.model(for: anne.persistentModelID) as? Author
    try context.save()
    #expect(try context.fetch(FetchDescriptor<Book>()).map(\.title) == ["Sanditon"])
  }

  @Test func anUpsert() throws {
    let again = Author(name: "Jane Austen")
    again.books = [Book(title: "Lady Susan")]
    context.insert(again)
    try context.save()  // there is still one Jane Austen, who has one book more
    #expect(try context.fetchCount(FetchDescriptor<Author>()) == 1 && titles().count == 3)
  }

  @Test func savingAndDeletingInABatch() throws {
    book.isRead = true
    do {
      try context.save()
    } catch {
      context.rollback()  // book.isRead is false again
    }
    try context.delete(model: Book.self, where: #Predicate { $0.isRead })
    #expect(try titles() == ["Sanditon"])
  }

  @Test func undoing() throws {
    let undo = UndoManager()
    undo.groupsByEvent = false
    context.undoManager = undo

    undo.beginUndoGrouping()
    context.delete(book)
    undo.endUndoGrouping()
    try context.save()

    undo.undo()
    try context.save()  // the book is back, with its identifier and its place in the author's list
    #expect(try titles() == ["Emma", "Sanditon"])
  }

  @Test func importingAndEnumerating() throws {
    let titles = (0..<1_500).map(String.init)
    for (index, title) in titles.enumerated() {
      context.insert(Book(title: title))
      if index % 1_000 == 999 { try context.save() }
    }
    try context.save()
    var total = 0
    try context.enumerate(FetchDescriptor<Book>(), batchSize: 1_000) { total += $0.pages }
    #expect(try total == 594 && context.fetchCount(FetchDescriptor<Book>()) == 1_502)
  }

  @Test func aMergeConflict() throws {
    try ModelContext(container).update(
      model: Book.self, where: #Predicate { $0.title == "Emma" }, .set(\.pages, to: 500))
    context.conflictPolicy = .throwOnMergeConflict
    book.pages += 1
    do {
      try context.save()
    } catch SwiftDataError.mergeConflict {
      context.rollback()
      try context.transaction { book.pages += 1 }
    }
    #expect(book.pages == 501)
  }

  /// It never ends, so it is only compiled.
  func follow(_ unread: FetchDescriptor<Book>) async throws {
    for try await books in context.results(unread) {
      print("\(books.count) books to read")
    }
  }
}
