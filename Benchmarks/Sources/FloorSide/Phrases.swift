import Foundation
import Workloads

/// Searching text with `LIKE`.
struct Phrases: Side {
  private let database: Database

  init(file: URL) throws {
    database = try Database(file: file, schema: "CREATE TABLE phrase (id INTEGER PRIMARY KEY, text TEXT NOT NULL)")
  }

  func fill(with data: Dataset) throws {
    let statement: Statement = try database.prepare("INSERT INTO phrase (text) VALUES (?)")
    try database.transaction {
      for text in data.phrases() {
        statement.bind(text, at: 1)
        try statement.run()
      }
    }
  }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    guard workload == .search else { throw unknown(workload) }
    return try Sample.measure { checksum in
      let query: Statement = try database.prepare("SELECT count(*) FROM phrase WHERE text LIKE ?")
      for term in Dataset.searchTerms {
        query.bind("%\(term)%", at: 1)
        checksum.add(try query.count())
      }
    }
  }
}
