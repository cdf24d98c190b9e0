import RoostStore

/// A search index as an FTS5 table that reads its content from the model's: https://sqlite.org/fts5.html
///
/// It has no triggers and no tokeniser of Roost's, so plain `sqlite3` can query, check and rebuild it.
struct SQLiteSearch: SearchDialect, SearchUpkeep {
  var upkeep: (any SearchUpkeep)? { self }

  func creation(of index: TableIndex, option _: String) -> [String] {
    let options: String = """
      content=\(index.table.literal), content_rowid=\(Names.key.literal), tokenize=ascii
      """
    return [
      "CREATE VIRTUAL TABLE \(index.name.quoted) USING fts5(\(columns(of: index)), \(options))",
      command("rebuild", for: index),
    ]
  }

  func removal(of index: TableIndex) -> String { "DROP TABLE IF EXISTS \(index.name.quoted)" }

  func condition(_ alias: String, hasWords argument: String, in index: TableIndex) -> String {
    "\(alias).\(Names.key.quoted) IN (SELECT rowid \(rows(withWords: argument, in: index)))"
  }

  func count(ofRowsWithWords argument: String, in index: TableIndex) -> String? {
    "SELECT count(*) \(rows(withWords: argument, in: index))"
  }

  /// Within quotes FTS5 has no syntax, and a needle holds no quote.
  func counting(_ request: WordCounts, in columns: [String], of _: String, with index: TableIndex) -> WordCounting {
    func phrase(_ needle: WordCounts.Needle, after operation: String) -> String {
      "' \(operation)\"' || \(SQLiteDialect().placeholder(needle.argument)) || '\"\(needle.isPrefix ? "*" : "")'"
    }
    let (table, places): (String, [Int]) = (index.name.quoted, columns.compactMap(index.columns.firstIndex))
    let phrases: [String] =
      request.wanted.map { phrase($0, after: "") } + request.excluded.map { phrase($0, after: "NOT ") }
    let hits: [String] = request.wanted.indices.flatMap { phrase in
      places.map { "roost_hits(\(table), \(phrase), \($0))" }
    }
    return WordCounting(
      source: (table, "\(table).rowid"), condition: "\(table) MATCH (\(phrases.joined(separator: " || ")))",
      counts: places.map { "roost_words(\(table), \($0))" } + hits)
  }

  func addition(ofRows keys: String, to index: TableIndex) -> String {
    "INSERT INTO \(index.name.quoted) (rowid, \(columns(of: index))) SELECT \(words(ofRows: keys, in: index))"
  }

  func removal(ofRows keys: String, from index: TableIndex) -> String {
    """
    INSERT INTO \(index.name.quoted) (\(index.name.quoted), rowid, \(columns(of: index))) \
    SELECT 'delete', \(words(ofRows: keys, in: index))
    """
  }

  func emptying(of index: TableIndex) -> String { command("delete-all", for: index) }

  /// FTS5's own check needs the write lock. A temporary table can list the words from any snapshot.
  func forEachWord(in index: TableIndex, on channel: Channel, body: (Key, UnsafeBufferPointer<UInt8>) -> Void) throws {
    try channel.execute("CREATE VIRTUAL TABLE temp._roost_words USING fts5vocab(main, \(index.name.quoted), instance)")
    defer { _ = try? channel.execute("DROP TABLE temp._roost_words") }
    try channel.select("SELECT doc, term FROM temp._roost_words", as: [.integer, .text]) { row in
      if let key = row[0].integer, case .text(let word) = row[1] { body(key, word) }
    }
  }

  private func columns(of index: TableIndex) -> String { index.columns.map(\.quoted).joined(separator: ", ") }

  private func command(_ name: String, for index: TableIndex) -> String {
    "INSERT INTO \(index.name.quoted) (\(index.name.quoted)) VALUES (\(name.literal))"
  }

  private func rows(withWords argument: String, in index: TableIndex) -> String {
    "FROM \(index.name.quoted) WHERE \(index.name.quoted) MATCH \(argument)"
  }

  /// A row that was inserted in SQL has no words, and FTS5 would take the removal of a row that it never had for damage.
  private func words(ofRows keys: String, in index: TableIndex) -> String {
    """
    \(Names.key.quoted), \(columns(of: index)) FROM \(index.table.quoted) \
    WHERE \(Names.key.quoted) IN (\(keys)) AND coalesce(\(columns(of: index)), NULL) IS NOT NULL
    """
  }
}
