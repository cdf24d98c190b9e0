import Foundation
import SwiftData
import Workloads

/// The workloads as an app would write them: Apple's API, with every setting at its default.
@main
struct RoostSide: Side {
  let context: ModelContext

  init(file: URL) throws {
    let configuration: ModelConfiguration = ModelConfiguration(url: file)
    context = ModelContext(try ModelContainer(for: Author.self, Book.self, Tag.self, configurations: configuration))
  }

  func writeLibrary(_ data: Dataset) throws {
    let tags: [Tag] = data.tagNames().map { Tag(name: $0) }
    for tag in tags { context.insert(tag) }
    let books: [BookValues] = data.books()
    for (position, values) in data.authors().enumerated() {
      let author: Author = Author(values)
      context.insert(author)
      for number in Dataset.books(ofAuthor: position) {
        let book: Book = Book(books[number])
        author.books.append(book)
        if let tag = Dataset.tag(ofBook: number) { book.tags.append(tags[tag]) }
      }
    }
    try context.save()
  }

  func audit() throws -> Checksum {
    var checksum: Checksum = Checksum()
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
