#if Sync
  import Foundation
  import RoostStore
  import RoostSyncEngine
  import SwiftData

  /// A change that gave way to another device's, with the values that went.
  public struct SyncLoss: Identifiable, Sendable, CustomStringConvertible {
    /// What it gave way to.
    public enum Reason: String, Sendable {
      /// The model was deleted by a device that had not seen these values, or went with its owner.
      case deleted
      /// The link leads to a deleted model. A new model that needs it, or would have gone with it, is lost whole.
      case targetDeleted
      /// A rule keeps the model, so it has come back.
      case deletionRefused
      /// Another model has the unique key.
      case notUnique
      /// A count or a required link would not have held.
      case ruleBroken
      /// The server's type does not decode the value.
      case invalidValue
      /// Two models were made apart with one unique key, and the other's values have been kept.
      case merged
    }

    /// The same on every device.
    public let id: String
    /// When the server found it.
    public let date: Date
    /// What it gave way to.
    public let reason: Reason
    /// The model's class.
    public let entityName: String
    /// The model, if this store has it.
    public let model: PersistentIdentifier?
    private let coded: [String: CodedValue]
    private let rest: [String: CodedValue]
    private let models: [GlobalID: PersistentIdentifier]

    init(_ loss: Loss, models: [GlobalID: PersistentIdentifier]) {
      (id, date, entityName, model) = (loss.id.text, loss.time.date, loss.model, models[loss.row])
      rest = loss.rest
      (reason, coded, self.models) = (Reason(rawValue: loss.reason.rawValue) ?? .deleted, loss.values, models)
    }

    /// The JSON of each lost value, by the name of its property.
    public var values: [String: String] { coded.mapValues(\.json) }

    /// One lost attribute. Nil if it is not among them, or was nil.
    ///
    /// For a deleted model that this device still had, it also gives the other attributes, except external ones.
    ///
    /// - Throws: `SwiftDataError.invalidValue` if it is of another type.
    public func value<Value: Decodable>(forKey key: String, as type: Value.Type = Value.self) throws -> Value? {
      try SwiftDataError.translating {
        try (coded[key] ?? rest[key]).flatMap { $0 == .null ? nil : try $0.decode(type) }
      }
    }

    /// The model that a lost link leads to, if this store has it.
    public func target(forKey key: String) -> PersistentIdentifier? { coded[key]?.linkedID.flatMap { models[$0] } }

    /// Names the properties, and holds no value.
    public var description: String {
      "\(entityName) (\(reason.rawValue))" + (coded.isEmpty ? "" : ": " + coded.keys.sorted().joined(separator: ", "))
    }
  }
#endif
