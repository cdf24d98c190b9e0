import Foundation
import RoostStore

extension ModelContext {
  /// Posted at the start of every save. The object is the context.
  public static let willSave: Notification.Name = Notification.Name("ModelContextWillSave")

  /// Posted after a save that changed something. The object is the context, and the user info has an array of
  /// identifiers under the raw values of the ``NotificationKey``s for inserted, updated and deleted.
  public static let didSave: Notification.Name = Notification.Name("ModelContextDidSave")

  /// The keys of a save notification's user info, by their raw values.
  public enum NotificationKey: String, Sendable {
    /// Never present: a context has no generations.
    case queryGeneration = "newQueryGeneration"
    /// Never present: a context follows history instead.
    case invalidatedAllIdentifiers = "invalidatedAll"
    /// The new models, as `[PersistentIdentifier]`.
    case insertedIdentifiers = "inserted"
    /// The changed models, as `[PersistentIdentifier]`.
    case updatedIdentifiers = "updated"
    /// The deleted models, as `[PersistentIdentifier]`.
    case deletedIdentifiers = "deleted"
    /// The save's place in history by store identifier, as `[String: any HistoryToken]`.
    case historyTokens
  }

  func postDidSave(_ records: [SaveRecord]) {
    guard !records.isEmpty, heldNotifications?.append(records) == nil else { return }
    var identifiers: [[PersistentIdentifier]] = [[], [], []]
    var tokens: [String: any HistoryToken] = [:]
    for saved in records {
      let (store, record): (Int, HistoryRecord) = (saved.store, saved.record)
      for group in record.groups {
        guard let binding = session.schema.binding(ofEntity: group.entity, store: store) else { continue }
        let kind = Int(group.kind.rawValue)
        let found: [PersistentIdentifier] = group.keys.map(binding.identifier)
        if identifiers[kind].isEmpty { identifiers[kind] = found } else { identifiers[kind] += found }
      }
      // A row may be updated twice over: by an edit, and by losing a link to a deleted one.
      if record.consequenceCount > 0 { identifiers[1] = Set(identifiers[1]).sorted() }
      let identifier: String = session.stores[store].store.identifier
      tokens[identifier] =
        session.stores[store].custom.map { $0.transaction?.answer.token }
        ?? DefaultHistoryToken(store: identifier, moment: record.moment)
    }
    var userInfo: [AnyHashable: Any] = Self.blankUserInfo.value.dictionary
    let places: [[AnyHashable: Any].Index] = Self.blankUserInfo.value.places
    for kind in identifiers.indices { userInfo.values[places[kind]] = identifiers[kind] }
    userInfo.values[places[3]] = tokens
    NotificationCenter.default.postFromAnyQueue(name: Self.didSave, object: self, userInfo: userInfo)
  }

  /// Hashing an `AnyHashable` is slow enough to show in a small save, so values are put in by their places.
  private static let blankUserInfo: Unchecked<(dictionary: [AnyHashable: Any], places: [[AnyHashable: Any].Index])> = {
    let keys: [NotificationKey] = [.insertedIdentifiers, .updatedIdentifiers, .deletedIdentifiers, .historyTokens]
    let dictionary: [AnyHashable: Any] = Dictionary(uniqueKeysWithValues: keys.map { ($0.rawValue, ()) })
    return Unchecked((dictionary, keys.compactMap { dictionary.index(forKey: $0.rawValue) }))
  }()

  /// Runs `body`, and posts the notifications of its saves only if it returns.
  func holdingNotifications(_ body: () throws -> Void) rethrows {
    let outer: [[SaveRecord]]? = heldNotifications
    heldNotifications = []
    do {
      try body()
    } catch {
      heldNotifications = outer
      throw error
    }
    let held: [[SaveRecord]] = heldNotifications ?? []
    heldNotifications = outer
    for records in held { postDidSave(records) }
  }
}
