import Foundation
import Workloads

/// The tables and indexes that the models of Roost's side call for.
let librarySchema: String = """
  CREATE TABLE author (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, born REAL NOT NULL);
  CREATE TABLE book (\(Book.definitions), author INTEGER REFERENCES author ON DELETE CASCADE);
  CREATE INDEX book_by_author ON book (author);
  CREATE INDEX book_by_year ON book (year);
  CREATE TABLE tag (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
  CREATE TABLE book_tag (
    book INTEGER NOT NULL REFERENCES book ON DELETE CASCADE, tag INTEGER NOT NULL REFERENCES tag ON DELETE CASCADE,
    PRIMARY KEY (book, tag)
  ) WITHOUT ROWID;
  CREATE INDEX book_tag_by_tag ON book_tag (tag, book);
  """

struct Author {
  static let select: String = "SELECT id, name, born FROM author"
  static let insert: String = "INSERT INTO author (name, born) VALUES (?, ?)"

  let id: Int
  let name: String
  let born: Date

  init(row: Statement) {
    id = row.int(at: 0)
    name = row.string(at: 1)
    born = Date(timeIntervalSinceReferenceDate: row.double(at: 2))
  }
}

struct Book {
  static let columns: String = "title, year, price, added, is_in_print, genre"
  static let definitions: String = """
    id INTEGER PRIMARY KEY, title TEXT NOT NULL, year INTEGER NOT NULL, price REAL NOT NULL, added REAL NOT NULL,
    is_in_print INTEGER NOT NULL, genre TEXT NOT NULL
    """
  static let select: String = "SELECT id, \(columns) FROM book"
  static let insert: String = "INSERT INTO book (\(columns), author) VALUES (?, ?, ?, ?, ?, ?, ?)"

  let id: Int
  let title: String
  let year: Int
  let price: Double
  let added: Date
  let isInPrint: Bool
  let genre: Genre

  init(row: Statement) throws {
    guard let genre = Genre(rawValue: row.string(at: 6)) else { throw Failure("A book has an unknown genre.") }
    self.id = row.int(at: 0)
    self.title = row.string(at: 1)
    self.year = row.int(at: 2)
    self.price = row.double(at: 3)
    self.added = Date(timeIntervalSinceReferenceDate: row.double(at: 4))
    self.isInPrint = row.int(at: 5) != 0
    self.genre = genre
  }
}

extension Statement {
  /// Runs `Author.insert`.
  func insert(_ author: AuthorValues) throws {
    bind(author.name, at: 1)
    bind(author.born.timeIntervalSinceReferenceDate, at: 2)
    try run()
  }

  /// Runs `Book.insert`.
  func insert(_ book: BookValues, author: Int?) throws {
    bind(book)
    if let author { bind(author, at: 7) } else { bindNull(at: 7) }
    try run()
  }

  /// Binds the first six parameters.
  func bind(_ book: BookValues) {
    bind(book.title, at: 1)
    bind(book.year, at: 2)
    bind(book.price, at: 3)
    bind(book.added.timeIntervalSinceReferenceDate, at: 4)
    bind(book.isInPrint ? 1 : 0, at: 5)
    bind(book.genre.rawValue, at: 6)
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
