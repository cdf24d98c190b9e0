import Foundation
import RoostStore

extension SwiftDataError {
  init(_ error: StoreError, models: [PersistentIdentifier] = [], store: Int? = nil) {
    let kind: SwiftDataError =
      switch error.kind {
      case .cannotOpen, .inputOutput, .other: .storeUnavailable
      case .notAStore, .newerFormat: .storeUnrecognized
      case .damaged: .storeDamaged
      case .readOnly: .storeReadOnly
      case .diskFull: .storeFull
      case .locked: .storeLocked
      case .interrupted: .storeInterrupted.reported(as: .storeUnavailable)
      case .outcomeUnknown: .saveOutcomeUnknown.reported(as: .storeUnavailable)
      case .tooLarge: .valueTooLarge
      case .queryTooComplex, .editedInSQL, .arithmetic: .unsupportedPredicate
      case .invalidSQL: .invalidSQL
      case .undecodable, .unencodable: .invalidValue
      case .notUnique: .uniquenessConflict.reported(as: .modelValidationFailure)
      case .ruleViolated: .modelValidationFailure
      case .migrationRefused: .migrationRequired
      case .schemaChanged: .storeSchemaChanged
      case .replaced: .storeReplaced
      }
    self = kind.because(error.cause, remedy: error.remedy, models: models)
    unconfirmedCommit = store.flatMap { store in error.receipt.map { StoreReceipt(store: store, receipt: $0) } }
  }

  /// Runs `body`, and turns a store's error into the public kind.
  package static func translating<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch let error as StoreError {
      throw SwiftDataError(error)
    }
  }

  /// Runs a step of opening a container, and reports its errors as such.
  package static func loading<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      return try translating(body)
    } catch let error as SwiftDataError {
      throw error.reported(as: .loadIssueModelContainer)
    }
  }

  /// Where errors go that cannot be thrown, unless the program says otherwise.
  @Sendable package static func log(_ error: any Error) {
    try? FileHandle.standardError.write(contentsOf: Data("SwiftData: \(error)\n".utf8))
  }
}
