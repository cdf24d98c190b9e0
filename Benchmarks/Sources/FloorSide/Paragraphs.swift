import Foundation
import Workloads

/// FTS5 with its own tokeniser and ranking.
struct Paragraphs: Side {
  private let database: Database

  init(file: URL) throws {
    database = try Database(
      file: file,
      schema: """
        CREATE TABLE paragraph (id INTEGER PRIMARY KEY, text TEXT NOT NULL);
        CREATE VIRTUAL TABLE words USING fts5(text, content=paragraph, content_rowid=id)
        """)
  }

  func fill(with data: Dataset) throws {
    let statement: Statement = try database.prepare("INSERT INTO paragraph (text) VALUES (?)")
    try database.transaction {
      for text in data.paragraphs() {
        statement.bind(text, at: 1)
        try statement.run()
      }
      try database.execute("INSERT INTO words (words) VALUES ('rebuild')")
    }
  }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    guard workload == .rankedSearch else { throw unknown(workload) }
    // Ranking before the join reads only the page's text.
    let page: Statement = try database.prepare(
      """
      SELECT text FROM (SELECT rowid, bm25(words) AS score FROM words WHERE words MATCH ? ORDER BY 2 LIMIT \(Dataset.hitPageSize)) hit
      JOIN paragraph ON id = hit.rowid ORDER BY score
      """)
    let total: Statement = try database.prepare("SELECT count(*) FROM words WHERE words MATCH ?")
    return try Sample.measure(searches: data.searches()) { text in
      page.bind(text, at: 1)
      return try page.rows { $0.string(at: 0) }.count { !$0.isEmpty }
    } total: { text in
      total.bind(text, at: 1)
      return try total.count()
    }
  }
}
