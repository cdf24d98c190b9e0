import Foundation
import SwiftData

@Model
final class Author {
  @Attribute(.unique) var name: String
  /// How many authors came to the shelf before this one.
  var arrival: Int
  @Relationship(deleteRule: .cascade, inverse: \Book.author) var books: [Book] = []

  init(name: String, arrival: Int) {
    self.name = name
    self.arrival = arrival
  }
}

enum ReadingStatus: String, Codable {
  case unread, reading, finished
}

@Model
class Book {
  var title: String
  var year: Int
  var status: ReadingStatus = ReadingStatus.unread
  var author: Author?
  var tags: [Tag] = []

  init(title: String, year: Int) {
    self.title = title
    self.year = year
  }
}

@available(iOS 26, macOS 26, *)
@Model
final class Play: Book {
  var acts: Int

  init(title: String, year: Int, acts: Int) {
    self.acts = acts
    super.init(title: title, year: year)
  }
}

@Model
final class Tag {
  @Attribute(.unique) var name: String
  @Relationship(inverse: \Book.tags) var books: [Book] = []

  init(name: String) {
    self.name = name
  }
}
