import Foundation
import Workloads

/// Authors, books and tags.
struct Library: Side {
  let database: Database

  init(file: URL) throws {
    database = try Database(file: file, schema: librarySchema)
  }

  func fill(with data: Dataset) throws {
    let books: [BookValues] = data.books()
    let insertTag: Statement = try database.prepare("INSERT INTO tag (name) VALUES (?)")
    let link: Statement = try database.prepare("INSERT INTO book_tag (book, tag) VALUES (?, ?)")
    try database.transaction {
      try write(data.authors(), with: books)
      for name in data.tagNames() {
        insertTag.bind(name, at: 1)
        try insertTag.run()
      }
      // The tables began empty, so each key is its row's position plus one.
      for book in books.indices {
        guard let tag = Dataset.tag(ofBook: book) else { continue }
        link.bind(book + 1, at: 1)
        link.bind(tag + 1, at: 2)
        try link.run()
      }
    }
  }

  /// Each book, then each author and each tag with the titles of its books.
  func audit() throws -> Checksum {
    var checksum = Checksum()
    func addTitles(_ query: Statement, owner: Int) throws {
      query.bind(owner, at: 1)
      for title in try query.rows({ $0.string(at: 0) }) { checksum.add(title) }
    }

    for book in try allBooks() { checksum.add(book) }
    let ofAuthor: Statement = try database.prepare("SELECT title FROM book WHERE author = ? ORDER BY id")
    for author in try allAuthors() {
      checksum.add(author)
      try addTitles(ofAuthor, owner: author.id)
    }
    let tags: Statement = try database.prepare("SELECT id, name FROM tag ORDER BY id")
    let ofTag: Statement = try database.prepare(
      "SELECT title FROM book_tag JOIN book ON book.id = book_tag.book WHERE tag = ? ORDER BY book.id"
    )
    for (id, name) in try tags.rows({ ($0.int(at: 0), $0.string(at: 1)) }) {
      checksum.add(name)
      try addTitles(ofTag, owner: id)
    }
    return checksum
  }

  func allAuthors() throws -> [Author] {
    try database.prepare("\(Author.select) ORDER BY id").rows(Author.init)
  }

  func allBooks() throws -> [Book] {
    try database.prepare("\(Book.select) ORDER BY id").rows(Book.init)
  }

  func write(_ authors: [AuthorValues], with books: [BookValues]) throws {
    let insertAuthor: Statement = try database.prepare(Author.insert)
    let insertBook: Statement = try database.prepare(Book.insert)
    for (position, author) in authors.enumerated() {
      try insertAuthor.insert(author)
      let key: Int = database.lastInsertedKey
      for book in books[Dataset.books(ofAuthor: position)] { try insertBook.insert(book, author: key) }
    }
  }
}
