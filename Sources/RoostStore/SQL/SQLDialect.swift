/// The spellings in which databases differ. The engine writes everything else once.
package protocol SQLDialect: Sendable {
  /// The name of a table or an index that exists, or of a table to make, in full.
  func table(_ name: String) -> String
  /// The place of the argument at `index`, counted from zero.
  func placeholder(_ index: Int) -> String
  /// The same where nothing around it tells its type.
  func placeholder(_ index: Int, type: ScalarType) -> String
  func columnType(_ type: ScalarType) -> String
  /// Follows the type of a column that holds keys of `table`. It documents, and must not enforce: a save writes links
  /// before their targets, and applies delete rules itself.
  func reference(to table: String) -> String
  /// Follows the column list of a table that is found by a key of several columns.
  var joinTableOptions: String { get }
  /// Follows INSERT and UPDATE in a statement whose failure always rolls back its transaction or savepoint.
  var writeOptions: String { get }
  /// The most arguments that one statement takes.
  var argumentLimit: Int { get }
  /// Runs once for a new store, in the transaction that creates it and before it has any table.
  func prepareForStore(on channel: Channel) throws
  /// A row to put first in a VALUES list, which matches no key and gives the list the types of a table's columns.
  func typedRow(like columns: [String], of table: String) -> String?
  /// The start of a value, where an index cannot hold the whole of every value of its type.
  func indexedStart(of value: String, type: ScalarType) -> String?
  /// What tells apart two values that have the same ``indexedStart(of:type:)``, for a unique index.
  func indexedDigest(of value: String, type: ScalarType) -> String?
  /// Follows each column of an index, to give it the order of queries: nulls first.
  var indexOrder: String { get }
  /// A statement that empties a table even for readers whose snapshot is older. Nil where a snapshot covers the names of
  /// tables and columns too.
  func emptyingForAllReaders(_ table: String) -> String?
  /// Statements that add a column of text which has one value in every row, if there are quicker ones than an update.
  func addition(ofColumn definition: String, named name: String, holding literal: String, to table: String) -> [String]?
  /// Gives a row if the table or index named by the first argument exists.
  var existenceQuery: String { get }
  /// Statements that gather the planner's statistics from a sample of each table, for every connection.
  func analysis(of tables: [String]) -> [String]
  /// Gives each table that has been analysed, and the rows that it then had. Nil if none has.
  func analyzedSizesQuery(on channel: Channel) throws -> String?
  var search: any SearchDialect { get }
  /// Nil where the database has one writer at a time.
  var sharing: (any SharingDialect)? { get }

  /// A condition that fails the statement with ``StoreError/Kind/queryTooComplex``.
  var abandonment: String { get }

  /// A column in a form that no index serves, where the planner needs that much help.
  func withoutIndex(_ column: String) -> String
  /// Joins a table to the one before it, which is to be read first.
  var orderedJoin: String { get }
  /// A table of a FROM clause, to be read without its indexes. Nil where the planner needs no such second way.
  func scanning(_ table: String) -> String?
  /// The place of a value in a program's own SQL, with the type that a literal of it would have.
  func placeholder(_ index: Int, for value: Value, type: ScalarType) -> String
  /// A stored decimal as a number that SQL can compute with.
  func number(ofDecimal value: String) -> String
  /// A cell that was read with no type, as it would have been read with one.
  func cell(_ cell: Cell, as type: ScalarType) -> Cell
  /// A subquery that gives each value of a list argument, in the column `value`.
  func values(ofList placeholder: String, type: ScalarType) -> String
  /// The condition that a value is in a list argument, in a form that an index on the value serves.
  func isAmong(_ value: String, list placeholder: String, type: ScalarType) -> String
  /// Statements that keep the transaction's plans to indexes, for tables that grow faster than their statistics.
  var preferenceForIndexes: [String] { get }
  /// Gives the bytes that the store takes up.
  var sizeQuery: String { get }
  /// The condition that `subquery` gives a row.
  func exists(_ subquery: String) -> String
  func isSame(_ left: String, _ right: String) -> String
  func isNaN(_ value: String) -> String
  func support(for function: Term.Function) -> FunctionSupport
  func call(_ function: Term.Function, _ arguments: [String]) -> String
  /// A search for text that is known before the statement runs, if there is a better way to that than `call`.
  var patternSearch: PatternSearch? { get }
  func aggregate(_ aggregate: Term.Aggregate, _ value: String, type: ScalarType) -> String
  /// Nil where the database cannot sort that way, which leaves it to ``ClientSort``.
  func collated(_ text: String, by order: TextOrder) -> String?
  /// A table whose column `value` holds the JSON text of each element of an array.
  func elements(of json: String) -> String
  func member(of json: String, path: [String], type: ScalarType) -> String
  /// A statement whose rows give the plan of `sql` in their last column, with the types of its columns.
  func explanation(of sql: String) -> (sql: String, results: [ScalarType])
}

/// What suits a database that has no types to speak of, indexes any value, and calls Roost's own functions.
extension SQLDialect {
  package func table(_ name: String) -> String { name.quoted }
  package func placeholder(_ index: Int, type: ScalarType) -> String { placeholder(index) }
  package func typedRow(like columns: [String], of table: String) -> String? { nil }
  package func indexedStart(of value: String, type: ScalarType) -> String? { nil }
  package func indexedDigest(of value: String, type: ScalarType) -> String? { nil }
  package func isAmong(_ value: String, list placeholder: String, type: ScalarType) -> String {
    "\(value) IN (\(values(ofList: placeholder, type: type)))"
  }
  package var preferenceForIndexes: [String] { [] }
  package func exists(_ subquery: String) -> String { "EXISTS (\(subquery))" }
  package func emptyingForAllReaders(_ table: String) -> String? { nil }
  package func addition(ofColumn definition: String, named name: String, holding literal: String, to table: String)
    -> [String]?
  { nil }
  package var sharing: (any SharingDialect)? { nil }
  package var indexOrder: String { "" }
  package func withoutIndex(_ column: String) -> String { column }
  package var orderedJoin: String { "JOIN" }
  package func scanning(_ table: String) -> String? { nil }
  package func placeholder(_ index: Int, for value: Value, type: ScalarType) -> String {
    placeholder(index, type: type)
  }
  package func number(ofDecimal value: String) -> String { value }
  package func cell(_ cell: Cell, as type: ScalarType) -> Cell { cell }
  package func support(for function: Term.Function) -> FunctionSupport { .exact }
  package var patternSearch: PatternSearch? { nil }
}

/// How far a database can compute what Swift would.
package enum FunctionSupport: Sendable {
  case exact
  /// For most values. On the others it ends the query with ``StoreError/Kind/queryTooComplex``.
  case partial
  case missing
}

/// ``Term/Function/search`` as a match against a pattern that is made from the needle.
package struct PatternSearch: Sendable {
  /// The operator between the text and the pattern.
  package let operation: String
  /// Takes the needle in canonical form.
  package let pattern: @Sendable (String) throws -> String

  package init(operation: String, pattern: @escaping @Sendable (String) throws -> String) {
    self.operation = operation
    self.pattern = pattern
  }
}
