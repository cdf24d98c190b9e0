import Foundation
import SwiftData

/// The things one can do to the shelf. None of them is stored until the context saves.
struct Shelf {
  static let capacity: Int = 3

  let context: ModelContext

  /// The authors, from the one that has been here longest.
  func authors() throws -> [Author] {
    try context.fetch(FetchDescriptor<Author>(sortBy: [SortDescriptor(\.arrival)]))
  }

  func tags() throws -> [Tag] {
    try context.fetch(FetchDescriptor<Tag>(sortBy: [SortDescriptor(\.name)]))
  }

  func bookCount() throws -> Int {
    try context.fetchCount(FetchDescriptor<Book>())
  }

  func buyNextAuthor() throws -> Author {
    let arrival: Int = try authors().last.map { $0.arrival + 1 } ?? 0
    let (name, works): (String, [Bookshop.Work]) = Bookshop.author(forArrival: arrival)
    let author = Author(name: name, arrival: arrival)
    context.insert(author)
    for work in works {
      let book: Book = makeBook(of: work)
      // Linking inserts the book, and sets its `author`.
      author.books.append(book)
      book.tags = try work.tags.map(tag(named:))
    }
    return author
  }

  /// The delete rule of `Author.books` takes the books too, and they leave their tags.
  func giveAway(_ author: Author) {
    context.delete(author)
  }

  /// Finishes the books that are being read, and returns them.
  func finishReading() throws -> [Book] {
    let books: [Book] = try booksByYear(.reading)
    for book in books { book.status = .finished }
    return books
  }

  /// Starts the oldest unread book, and returns it.
  func startReading() throws -> Book? {
    let book: Book? = try booksByYear(.unread).first
    book?.status = .reading
    return book
  }

  private func booksByYear(_ status: ReadingStatus) throws -> [Book] {
    let predicate: Predicate<Book> = #Predicate<Book> { $0.status == status }
    return try context.fetch(FetchDescriptor<Book>(predicate: predicate, sortBy: [SortDescriptor(\.year)]))
  }

  private func makeBook(of work: Bookshop.Work) -> Book {
    guard let acts = work.acts else { return Book(title: work.title, year: work.year) }
    return Play(title: work.title, year: work.year, acts: acts)
  }

  /// A fetch sees unsaved models, so this finds a tag that was made a moment ago.
  private func tag(named name: String) throws -> Tag {
    let predicate: Predicate<Tag> = #Predicate<Tag> { $0.name == name }
    if let known = try context.fetch(FetchDescriptor<Tag>(predicate: predicate)).first { return known }
    let new = Tag(name: name)
    context.insert(new)
    return new
  }
}
