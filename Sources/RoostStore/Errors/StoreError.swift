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
    /// A deadlock or a lost connection ended the work, and nothing of it was saved. Doing it again may succeed.
    case interrupted
    /// The connection was lost during a commit, which may or may not have happened.
    case outcomeUnknown
    case tooLarge
    /// The database refuses a statement for its size or depth. The caller can still filter in memory.
    case queryTooComplex
    /// SQL has changed a string whose sort key or words a query needs. The caller can still run it in memory.
    case editedInSQL
    /// A predicate divided by zero or overflowed.
    case arithmetic
    /// SQL that a program has written is wrong, or would write.
    case invalidSQL
    case undecodable
    case unencodable
    case notUnique
    case ruleViolated
    case migrationRefused
    case schemaChanged
    /// The store is no longer the one that was opened.
    case replaced
    case other
  }

  package var kind: Kind
  /// What went wrong, as a sentence.
  package var cause: String
  /// What to do about it, as a sentence.
  package var remedy: String
  /// The rows at fault, where they are known.
  package var rows: [RowID]
  /// For ``Kind/outcomeUnknown``: by what the save can be known, if it did happen.
  package var receipt: Receipt?

  package init(_ kind: Kind, _ cause: String, remedy: String, rows: [RowID] = []) {
    self.kind = kind
    self.cause = cause
    self.remedy = remedy
    self.rows = rows
  }

  package static func openedReadOnly(_ location: String) -> StoreError {
    StoreError(
      .readOnly, "The store at \(location) was opened read-only.", remedy: "Open it with allowsSave: true to change it."
    )
  }

  static func needsNewerRoost(_ cause: String) -> StoreError {
    StoreError(.newerFormat, cause, remedy: "Open it with a program built on a newer Roost.")
  }

  package static func migratedMeanwhile(_ location: String) -> StoreError {
    StoreError(.locked, "Other programs keep migrating \(location).", remedy: "Try again later.")
  }

  static func alreadyWriting(to location: String) -> StoreError {
    StoreError(
      .other, "This thread is already writing to \(location), in a transaction or a migration.",
      remedy: "Do this after that has ended, or make the change through the context that runs it.")
  }

  package static func arithmetic(dividingByZero: Bool) -> StoreError {
    StoreError(
      .arithmetic, dividingByZero ? "A predicate divided by zero." : "Integer arithmetic in a predicate overflowed.",
      remedy: "Test the operands earlier in the predicate, to leave such rows out.")
  }

  package var description: String { "\(cause) \(remedy)" }
}
