/// A failure of a store, its data or its surroundings. Its text never holds a stored or bound value.
package struct StoreError: Error, Hashable, CustomStringConvertible {
  package enum Kind: Hashable, Sendable {
    case cannotOpen
    case notAStore
    case damaged
    case newerFormat
    case readOnly
    case diskFull
    case inputOutput
    case locked
    case tooLarge
    /// The database refuses a statement for its size or depth. The caller can still filter in memory.
    case queryTooComplex
    /// A predicate divided by zero or overflowed.
    case arithmetic
    case undecodable
    case unencodable
    case notUnique
    case ruleViolated
    case migrationRefused
    case schemaChanged
    case other
  }

  package var kind: Kind
  /// What went wrong, as a sentence.
  package var cause: String
  /// What to do about it, as a sentence.
  package var remedy: String
  /// The rows at fault, where they are known.
  package var rows: [RowID]

  package init(_ kind: Kind, _ cause: String, remedy: String, rows: [RowID] = []) {
    self.kind = kind
    self.cause = cause
    self.remedy = remedy
    self.rows = rows
  }

  package var description: String { "\(cause) \(remedy)" }
}
