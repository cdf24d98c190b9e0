import Foundation
import SwiftData
import Workloads

/// Authors, books and tags.
struct Library: Side {
  let context: ModelContext

  init(file: URL) throws {
    context = try ModelContext(file: file, models: [Author.self, Book.self, Tag.self])
  }

  func fill(with data: Dataset) throws {
    let tags: [Tag] = data.tagNames().map { Tag(name: $0) }
    for tag in tags { context.insert(tag) }
    let books: [BookValues] = data.books()
    for (position, values) in data.authors().enumerated() {
      let author = Author(values)
      context.insert(author)
      for number in Dataset.books(ofAuthor: position) {
        let book = Book(books[number])
        author.books.append(book)
        if let tag = Dataset.tag(ofBook: number) { book.tags.append(tags[tag]) }
      }
    }
    try context.save()
  }

  /// Each book, then each author and each tag with the titles of its books.
  func audit() throws -> Checksum {
    var checksum = Checksum()
    for book in try context.fetch(FetchDescriptor<Book>()) { checksum.add(book) }
    for author in try context.fetch(FetchDescriptor<Author>()) {
      checksum.add(author)
      for book in author.books { checksum.add(book.title) }
    }
    for tag in try context.fetch(FetchDescriptor<Tag>()) {
      checksum.add(tag.name)
      for book in tag.books { checksum.add(book.title) }
    }
    return checksum
  }
}
