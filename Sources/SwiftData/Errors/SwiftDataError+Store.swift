import Foundation
import RoostStore

extension SwiftDataError {
  init(_ error: StoreError, models: [PersistentIdentifier] = []) {
    let kind: SwiftDataError =
      switch error.kind {
      case .cannotOpen, .inputOutput, .other: .storeUnavailable
      case .notAStore, .newerFormat: .storeUnrecognized
      case .damaged: .storeDamaged
      case .readOnly: .storeReadOnly
      case .diskFull: .storeFull
      case .locked: .storeLocked
      case .tooLarge: .valueTooLarge
      case .queryTooComplex, .arithmetic: .unsupportedPredicate
      case .undecodable, .unencodable: .invalidValue
      case .notUnique: .uniquenessConflict.reported(as: .modelValidationFailure)
      case .ruleViolated: .modelValidationFailure
      case .migrationRefused: .migrationRequired
      case .schemaChanged: .storeSchemaChanged
      }
    self = kind.because(error.cause, remedy: error.remedy, models: models)
  }

  /// Runs `body`, and turns a store's error into the public kind.
  static func translating<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch let error as StoreError {
      throw SwiftDataError(error)
    }
  }

  /// Where errors go that cannot be thrown, unless the program says otherwise.
  @Sendable static func log(_ error: any Error) {
    try? FileHandle.standardError.write(contentsOf: Data("SwiftData: \(error)\n".utf8))
  }
}
