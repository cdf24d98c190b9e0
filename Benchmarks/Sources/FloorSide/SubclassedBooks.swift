import Foundation
import Workloads

/// Inserting and fetching three kinds of book in one table, with a column that tells them apart.
struct SubclassedBooks: Side {
  private enum Kind: Int {
    case plain, printed, recorded
  }

  private let database: Database

  init(file: URL) throws {
    database = try Database(
      file: file,
      schema: """
        CREATE TABLE book (\(Book.definitions), kind INTEGER NOT NULL, pages INTEGER, minutes REAL);
        CREATE INDEX book_by_year ON book (year)
        """)
  }

  func fill(with data: Dataset) throws { _ = try insert(data.books()) }
  func audit() throws -> Checksum { try fetch().checksum }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    switch workload {
    case .insertSubclasses: try insert(data.books())
    case .fetchSubclasses: try fetch()
    default: throw unknown(workload)
    }
  }

  private func insert(_ books: [BookValues]) throws -> Sample {
    try Sample.measure { _ in
      let statement: Statement = try database.prepare(
        "INSERT INTO book (\(Book.columns), kind, pages, minutes) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
      try database.transaction {
        for (number, book) in books.enumerated() {
          statement.bind(book)
          statement.bindNull(at: 8)
          statement.bindNull(at: 9)
          switch Format(ofBook: number) {
          case .plain:
            statement.bind(Kind.plain.rawValue, at: 7)
          case .printed(let pages):
            statement.bind(Kind.printed.rawValue, at: 7)
            statement.bind(pages, at: 8)
          case .recorded(let minutes):
            statement.bind(Kind.recorded.rawValue, at: 7)
            statement.bind(minutes, at: 9)
          }
          try statement.run()
        }
      }
    }
  }

  private func fetch() throws -> Sample {
    try Sample.measure { checksum in
      let query: Statement = try database.prepare(
        "SELECT id, \(Book.columns), kind, pages, minutes FROM book ORDER BY id")
      let books: [(book: Book, format: Format)] = try query.rows { (try Book(row: $0), try Self.format(of: $0)) }
      for (book, format) in books {
        checksum.add(book)
        switch format {
        case .plain: break
        case .printed(let pages): checksum.add(pages)
        case .recorded(let minutes): checksum.add(minutes)
        }
      }
      return books
    }
  }

  private static func format(of row: Statement) throws -> Format {
    switch Kind(rawValue: row.int(at: 7)) {
    case .plain: .plain
    case .printed: .printed(pages: row.int(at: 8))
    case .recorded: .recorded(minutes: row.double(at: 9))
    case nil: throw Failure("A book is of an unknown kind.")
    }
  }
}
