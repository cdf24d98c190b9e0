import Foundation
import Workloads

/// Inserting and fetching, with a new UUID for each row.
struct IdentifiedBooks: Side {
  private let database: Database

  init(file: URL) throws {
    database = try Database(
      file: file,
      schema: "CREATE TABLE book (\(Book.definitions), uuid BLOB NOT NULL); CREATE INDEX book_by_year ON book (year)")
  }

  func fill(with data: Dataset) throws { _ = try insert(data.books()) }
  func audit() throws -> Checksum { try fetch().checksum }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    switch workload {
    case .insertUUID: try insert(data.books())
    case .fetchUUID: try fetch()
    default: throw unknown(workload)
    }
  }

  private func insert(_ books: [BookValues]) throws -> Sample {
    try Sample.measure { _ in
      let statement: Statement = try database.prepare(
        "INSERT INTO book (\(Book.columns), uuid) VALUES (?, ?, ?, ?, ?, ?, ?)")
      try database.transaction {
        for book in books {
          statement.bind(book)
          statement.bind(UUID(), at: 7)
          try statement.run()
        }
      }
    }
  }

  private func fetch() throws -> Sample {
    try Sample.measure { checksum in
      let query: Statement = try database.prepare("SELECT id, \(Book.columns), uuid FROM book ORDER BY id")
      let books: [(book: Book, id: UUID)] = try query.rows { (try Book(row: $0), try $0.uuid(at: 7)) }
      for (book, id) in books {
        checksum.add(book)
        checksum.add(id)
      }
      return books
    } check: { (books: [(book: Book, id: UUID)], checksum) in
      checksum.add(Set(books.map(\.id)).count)
    }
  }
}
