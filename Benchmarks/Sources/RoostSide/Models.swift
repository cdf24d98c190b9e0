import Foundation
import SwiftData
import Workloads

@Model
final class Author {
  @Attribute(.unique) var name: String
  var born: Date
  @Relationship(deleteRule: .cascade, inverse: \Book.author) var books: [Book] = []

  init(_ values: AuthorValues) {
    self.name = values.name
    self.born = values.born
  }
}

@Model
final class Book {
  #Index<Book>([\.year])

  var title: String
  var year: Int
  var price: Double
  var added: Date
  var isInPrint: Bool
  var genre: Genre
  var author: Author?
  var tags: [Tag] = []

  init(_ values: BookValues) {
    self.title = values.title
    self.year = values.year
    self.price = values.price
    self.added = values.added
    self.isInPrint = values.isInPrint
    self.genre = values.genre
  }
}

@Model
final class Tag {
  var name: String
  @Relationship(inverse: \Book.tags) var books: [Book] = []

  init(name: String) {
    self.name = name
  }
}

extension Checksum {
  mutating func add(_ author: Author) {
    add(author.name)
    add(author.born)
  }

  mutating func add(_ book: Book) {
    add(book.title)
    add(book.year)
    add(book.price)
    add(book.added)
    add(book.isInPrint)
    add(book.genre.rawValue)
  }
}
