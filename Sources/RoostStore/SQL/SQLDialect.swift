/// The spellings in which databases differ. The engine writes everything else once.
package protocol SQLDialect: Sendable {
  /// The place of the argument at `index`, counted from zero.
  func placeholder(_ index: Int) -> String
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
  /// Runs once in a new store, in the transaction that creates it.
  var creationStatements: [String] { get }
  /// Gives a row if the table named by the first argument exists.
  var tableExistsQuery: String { get }

  /// A condition that fails the statement with ``StoreError/Kind/queryTooComplex``.
  var abandonment: String { get }

  /// A subquery that gives each value of a list argument.
  func values(ofList placeholder: String, type: ScalarType) -> String
  func isSame(_ left: String, _ right: String) -> String
  func isNaN(_ value: String) -> String
  func call(_ function: Term.Function, _ arguments: [String]) -> String
  func aggregate(_ aggregate: Term.Aggregate, _ value: String) -> String
  func collated(_ text: String, by order: TextOrder) -> String
  /// A table whose column `value` holds the JSON text of each element of an array.
  func elements(of json: String) -> String
  func member(of json: String, path: [String], type: ScalarType) -> String
  /// A statement whose rows give the plan of `sql` in their last column, with the types of its columns.
  func explanation(of sql: String) -> (sql: String, results: [ScalarType])
}
