import Foundation
import Workloads

/// Opening a store to rename a column, add one with a new UUID for each row, and add an index.
struct Migration: Side {
  let file: URL

  func fill(with data: Dataset) throws {
    let database: Database = try open()
    let statement: Statement = try database.prepare("INSERT INTO entry (name, year) VALUES (?, ?)")
    try database.transaction {
      for number in 0..<data.migratedRowCount {
        let book: BookValues = Dataset.book(number)
        statement.bind(book.title, at: 1)
        statement.bind(book.year, at: 2)
        try statement.run()
      }
    }
  }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    try Sample.measure { _ in
      let database: Database = try open()
      try database.transaction {
        try database.execute("ALTER TABLE entry RENAME name TO title; ALTER TABLE entry ADD token BLOB")
        let statement: Statement = try database.prepare("UPDATE entry SET token = ? WHERE id = ?")
        for key in try database.prepare("SELECT id FROM entry").rows({ $0.int(at: 0) }) {
          statement.bind(UUID(), at: 1)
          statement.bind(key, at: 2)
          try statement.run()
        }
        try database.execute("CREATE INDEX entry_by_year ON entry (year)")
      }
      return database
    }
  }

  func audit() throws -> Checksum {
    let database: Database = try open()
    var checksum = Checksum()
    let query: Statement = try database.prepare("SELECT title, year FROM entry ORDER BY id")
    for (title, year) in try query.rows({ ($0.string(at: 0), $0.int(at: 1)) }) {
      checksum.add(title)
      checksum.add(year)
    }
    checksum.add(try database.prepare("SELECT count(DISTINCT token) FROM entry").count())
    return checksum
  }

  private func open() throws -> Database {
    try Database(
      file: file, schema: "CREATE TABLE entry (id INTEGER PRIMARY KEY, name TEXT NOT NULL, year INTEGER NOT NULL)")
  }
}
