import Foundation
import Workloads

/// Inserting and fetching, with rows in the join table for every book.
struct TaggedBooks: Side {
  private let library: Library
  private var database: Database { library.database }

  init(file: URL) throws { library = try Library(file: file) }

  func fill(with data: Dataset) throws { _ = try insert(data.books(), tagNames: data.tagNames()) }
  func audit() throws -> Checksum { try library.audit() }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    switch workload {
    case .insertTagged: try insert(data.books(), tagNames: data.tagNames())
    case .fetchTagged: try fetch()
    default: throw unknown(workload)
    }
  }

  private func insert(_ books: [BookValues], tagNames: [String]) throws -> Sample {
    try Sample.measure { _ in
      let insertTag: Statement = try database.prepare("INSERT INTO tag (name) VALUES (?)")
      let insertBook: Statement = try database.prepare(Book.insert)
      let link: Statement = try database.prepare("INSERT INTO book_tag (book, tag) VALUES (?, ?)")
      try database.transaction {
        let tags: [Int] = try tagNames.map { name in
          insertTag.bind(name, at: 1)
          try insertTag.run()
          return database.lastInsertedKey
        }
        for (number, book) in books.enumerated() {
          let (first, second): (Int, Int) = Dataset.tags(ofBook: number)
          try insertBook.insert(book, author: nil)
          link.bind(database.lastInsertedKey, at: 1)
          link.bind(tags[first], at: 2)
          try link.run()
          link.bind(tags[second], at: 2)
          try link.run()
        }
      }
    }
  }

  /// Reads each table once, and gives each book an array of its tags.
  private func fetch() throws -> Sample {
    try Sample.measure { checksum in
      let names: [Int: String] = Dictionary(
        uniqueKeysWithValues: try database.prepare("SELECT id, name FROM tag").rows {
          ($0.int(at: 0), $0.string(at: 1))
        })
      let query: Statement = try database.prepare("SELECT book, tag FROM book_tag ORDER BY book, tag")
      var links: ArraySlice<(book: Int, tag: Int)> = try query.rows { ($0.int(at: 0), $0.int(at: 1)) }[...]
      let books: [(book: Book, tags: [String])] = try library.allBooks().map { book in
        let own: ArraySlice<(book: Int, tag: Int)> = links.prefix { $0.book == book.id }
        links.removeFirst(own.count)
        return (book, own.compactMap { names[$0.tag] })
      }
      for (book, tags) in books {
        checksum.add(book)
        for name in tags { checksum.add(name) }
      }
      return books
    }
  }
}
