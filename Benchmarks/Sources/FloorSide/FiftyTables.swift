import Foundation
import Workloads

/// Opening a store, and preparing one statement for each of its tables.
struct FiftyTables: Side {
  private static let tables: [String] = (1...Dataset.modelCount).map { "model\($0)" }

  let file: URL

  func fill(with data: Dataset) throws {
    let database = try Database(file: file, schema: Self.schema)
    try database.transaction {
      for table in Self.tables { try database.execute("INSERT INTO \(table) (name, count) VALUES ('', 0)") }
    }
  }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    let queries: [String] = Self.tables.map { "SELECT id, name, count, link FROM \($0)" }
    return try Sample.measureOpening(of: file) {
      let database = try Database(file: file, schema: Self.schema)
      return (database: database, statements: try queries.map(database.prepare))
    } check: { opened, checksum in
      for statement in opened.statements { checksum.add(try statement.rows { $0.int(at: 0) }.count) }
    }
  }

  private static var schema: String {
    zip(tables, tables.suffix(1) + tables).map { table, previous in
      """
      CREATE TABLE \(table) (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, count INTEGER NOT NULL,
        link INTEGER REFERENCES \(previous) ON DELETE SET NULL
      );
      CREATE INDEX \(table)_by_link ON \(table) (link);
      """
    }.joined()
  }
}
