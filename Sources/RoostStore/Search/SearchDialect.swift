/// How a database indexes the columns that hold ``SearchWords``. It finds and counts words, and Roost ranks.
package protocol SearchDialect: Sendable {
  /// Statements that make the index, with the rows that are there.
  func creation(of index: TableIndex, option: String) -> [String]
  func removal(of index: TableIndex) -> String
  /// The condition that the row under `alias` has each word of a ``SearchTerm/argument(for:)``.
  func condition(_ alias: String, hasWords argument: String, in index: TableIndex) -> String
  /// A query for the number of such rows, if the index can tell that without the table.
  func count(ofRowsWithWords argument: String, in index: TableIndex) -> String?
  /// - Parameter columns: The names of the texts' columns in the table under `alias`.
  func counting(_ request: WordCounts, in columns: [String], of alias: String, with index: TableIndex) -> WordCounting
  /// Nil where the database keeps the index in step by itself.
  var upkeep: (any SearchUpkeep)? { get }
}

/// The parts of a statement for ``WordCounts``.
package struct WordCounting {
  /// Set where the index is a table that can count by itself: its name, and the column of the rows' keys.
  let source: (table: String, key: String)?
  let condition: String
  let counts: [String]

  package init(source: (table: String, key: String)?, condition: String, counts: [String]) {
    (self.source, self.condition, self.counts) = (source, condition, counts)
  }
}

/// The statements that keep an index in step, where the writer has to.
package protocol SearchUpkeep: Sendable {
  /// These two take a subquery for some keys, and read the words that those rows have at that moment.
  func addition(ofRows keys: String, to index: TableIndex) -> String
  func removal(ofRows keys: String, from index: TableIndex) -> String
  func emptying(of index: TableIndex) -> String
  /// Calls `body` for each occurrence of a word that the index has.
  func forEachWord(in index: TableIndex, on channel: Channel, body: (Key, UnsafeBufferPointer<UInt8>) -> Void) throws
}

extension Channel {
  /// Call it before the rows' words change, and before the rows go.
  func unindex(_ keys: [Key], from indexes: [TableIndex]) throws {
    guard !indexes.isEmpty, let upkeep = dialect.search.upkeep else { return }
    for index in indexes { try enqueue(upkeep.removal(ofRows: self.keys(at: 0), from: index), [Value(keys: keys)]) }
  }

  /// Call it once the rows have their words.
  func index(_ keys: [Key], in indexes: [TableIndex]) throws {
    guard !indexes.isEmpty, let upkeep = dialect.search.upkeep else { return }
    for index in indexes { try enqueue(upkeep.addition(ofRows: self.keys(at: 0), to: index), [Value(keys: keys)]) }
  }
}
