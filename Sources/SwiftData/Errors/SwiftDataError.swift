import Foundation
import RoostStore

/// A failure, with its cause and its remedy.
///
/// Errors are equal when they are of one kind, so the constants serve as patterns:
///
/// ```swift
/// do {
///   try context.save()
/// } catch SwiftDataError.storeLocked {
///   // Try again later.
/// } catch let error as SwiftDataError {
///   print(error, error.identifiers)
/// }
/// ```
///
/// An error's text names models and properties, and never holds a stored value.
public struct SwiftDataError: Error, Hashable, CustomStringConvertible, LocalizedError {
  private let kind: String
  /// Narrower kinds that patterns match too, such as why a container did not open.
  private var reasons: [String] = []
  private var text: String?
  /// By what a save that may have been committed can be known, and in which of the container's stores.
  var unconfirmedCommit: StoreReceipt?

  /// The models at fault, where the error is about particular ones. An addition to Apple's API.
  public private(set) var identifiers: [PersistentIdentifier] = []

  private init(_ kind: String = #function) {
    self.kind = kind
  }

  func because(_ cause: String, remedy: String, models: [PersistentIdentifier] = []) -> SwiftDataError {
    var error: SwiftDataError = self
    error.text = cause.hasSuffix("\n") ? cause + remedy : "\(cause) \(remedy)"
    error.identifiers = models
    return error
  }

  func adding(_ sentence: String) -> SwiftDataError {
    var error: SwiftDataError = self
    error.text = text.map { "\($0) \(sentence)" } ?? sentence
    return error
  }

  /// This error as one of a wider kind.
  func reported(as wider: SwiftDataError) -> SwiftDataError {
    var error: SwiftDataError = wider
    (error.reasons, error.text, error.identifiers) = (reasons + [kind], text, identifiers)
    return error
  }

  public var description: String {
    "SwiftDataError.\(kind)" + reasons.prefix(1).map { " (\($0))" }.joined() + (text.map { ": \($0)" } ?? "")
  }

  public var errorDescription: String? { text ?? description }

  public static func == (lhs: SwiftDataError, rhs: SwiftDataError) -> Bool { lhs.kind == rhs.kind }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(kind)
  }

  /// Whether `rhs` is an error of the kind `lhs`, or is due to one.
  public static func ~= (lhs: SwiftDataError, rhs: any Error) -> Bool {
    guard let error = rhs as? SwiftDataError else { return false }
    return lhs.kind == error.kind || error.reasons.contains(lhs.kind)
  }
}

extension SwiftDataError {
  /// Never thrown: batched fetches take unsaved changes into account.
  public static var includePendingChangesWithBatchSize: SwiftDataError { SwiftDataError() }
  /// Never thrown: identifiers can be sorted with unsaved changes.
  public static var sortingPendingChangesWithIdentifiers: SwiftDataError { SwiftDataError() }
  /// A predicate is nested too deeply or its arithmetic failed, or a model without a search index was searched.
  public static var unsupportedPredicate: SwiftDataError { SwiftDataError() }
  /// A key path does not name a stored property where it must.
  public static var unsupportedKeyPath: SwiftDataError { SwiftDataError() }
  /// A page is sorted by a value that is not `Codable`. Other fetches take any sort.
  public static var unsupportedSortDescriptor: SwiftDataError { SwiftDataError() }
  /// Two configurations name the same file.
  public static var duplicateConfiguration: SwiftDataError { SwiftDataError() }
  /// A configuration's name is too long for a file.
  public static var configurationFileNameTooLong: SwiftDataError { SwiftDataError() }
  /// A configuration's name has a character that a file name may not.
  public static var configurationFileNameContainsInvalidCharacters: SwiftDataError { SwiftDataError() }
  /// A configuration's schema has a model that the container's lacks.
  public static var configurationSchemaNotFoundInContainerSchema: SwiftDataError { SwiftDataError() }
  /// A container could not open. The error also matches the constant for the reason.
  public static var loadIssueModelContainer: SwiftDataError { SwiftDataError() }
  /// A save would break a rule of the schema.
  public static var modelValidationFailure: SwiftDataError { SwiftDataError() }
  /// Never thrown: a model outlives its context.
  public static var missingModelContext: SwiftDataError { SwiftDataError() }
  /// The store is at a later version, and the plan has no stages that lead back.
  public static var backwardMigration: SwiftDataError { SwiftDataError() }
  /// A model is not in the container's schema, or the schema is not valid.
  public static var unknownSchema: SwiftDataError { SwiftDataError() }
  /// The store matches no version of the migration plan.
  public static var unknownDataStoreSchema: SwiftDataError { SwiftDataError() }
  /// The history that a token points to has been deleted.
  public static var historyTokenExpired: SwiftDataError { SwiftDataError() }
  /// A history request is for a kind of transaction that the store does not keep.
  public static var invalidTransactionFetchRequest: SwiftDataError { SwiftDataError() }
}

/// Additions to Apple's constants.
extension SwiftDataError {
  /// Another writer held the store's lock for longer than ``ModelConfiguration/lockTimeout``.
  public static var storeLocked: SwiftDataError { SwiftDataError() }
  /// The configuration, the file or its folder allows no writing.
  public static var storeReadOnly: SwiftDataError { SwiftDataError() }
  /// The disk has no room.
  public static var storeFull: SwiftDataError { SwiftDataError() }
  /// The store is truncated or damaged.
  public static var storeDamaged: SwiftDataError { SwiftDataError() }
  /// The file is no store, another program's, or one in a newer format.
  public static var storeUnrecognized: SwiftDataError { SwiftDataError() }
  /// The store could not be opened, read or written.
  public static var storeUnavailable: SwiftDataError { SwiftDataError() }
  /// A deadlock or a lost connection ended the work, and nothing of it was saved. It is also a ``storeUnavailable``.
  public static var storeInterrupted: SwiftDataError { SwiftDataError() }
  /// The connection was lost during a commit, and the server cannot yet say whether that happened. Saving the same
  /// context again is safe. It is also a ``storeUnavailable``.
  public static var saveOutcomeUnknown: SwiftDataError { SwiftDataError() }
  /// The store has been migrated since the container opened it.
  public static var storeSchemaChanged: SwiftDataError { SwiftDataError() }
  /// The store has gone back to before what a context had read, or another store has taken its place.
  public static var storeReplaced: SwiftDataError { SwiftDataError() }
  /// The store differs from the models in a way that needs a custom migration stage.
  public static var migrationRequired: SwiftDataError { SwiftDataError() }
  /// A value could not be encoded, or a stored one could not be decoded.
  public static var invalidValue: SwiftDataError { SwiftDataError() }
  /// SQL that the program has written is wrong, or would write.
  public static var invalidSQL: SwiftDataError { SwiftDataError() }
  /// A value is larger, or nested more deeply, than a store takes.
  public static var valueTooLarge: SwiftDataError { SwiftDataError() }
  /// A save would leave two models with one unique key. It is also a ``modelValidationFailure``.
  public static var uniquenessConflict: SwiftDataError { SwiftDataError() }
  /// Another context has saved a change that this one would overwrite, or has deleted a model that this one has edited.
  public static var mergeConflict: SwiftDataError { SwiftDataError() }
  /// A context, or the process, ended with changes that were not saved, or a model was edited after its context had.
  public static var unsavedChanges: SwiftDataError { SwiftDataError() }
}
