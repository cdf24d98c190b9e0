import Foundation
import RoostStore

/// The changes of one save to one of Roost's stores.
public struct DefaultHistoryTransaction: HistoryTransaction {
  private let record: HistoryRecord
  /// By the catalog's numbers.
  private let classes: [Int: EntityBinding]

  public let storeIdentifier: String

  init(_ record: HistoryRecord, storeIdentifier: String, classes: [Int: EntityBinding]) {
    self.record = record
    self.storeIdentifier = storeIdentifier
    self.classes = classes
  }

  public var id: Int64 { record.number }
  public var transactionIdentifier: Int64 { record.number }
  public var token: DefaultHistoryToken { DefaultHistoryToken(store: storeIdentifier, moment: record.moment) }
  public var timestamp: Date { record.time }
  public var author: String? { record.author }
  /// The name of the program that saved it.
  public var bundleIdentifier: String { record.program }
  /// The number of the process that saved it.
  public var processIdentifier: String { String(record.process) }

  /// Made from the compact record each time, and without the models that the schema no longer has.
  public var changes: [HistoryChange] {
    var changes: [HistoryChange] = []
    var rows: Set<RowID> = []
    // A model may stand in several groups: for its own edits, and for each link to a deleted one that it lost.
    var updates: [RowID: [Int]] = [:]
    for group in record.groups where group.kind == .update {
      for key in group.keys { updates[RowID(entity: group.entity, key: key), default: []] += group.properties }
    }
    let inserted: Set<RowID> =
      updates.isEmpty
      ? []
      : Set(
        record.groups.filter { $0.kind == .insert }.flatMap { group in
          group.keys.map { RowID(entity: group.entity, key: $0) }
        })
    for group in record.groups {
      guard let binding = classes[group.entity] else { continue }
      for (index, key) in group.keys.enumerated() {
        let row = RowID(entity: group.entity, key: key)
        if group.kind == .update, inserted.contains(row) || !rows.insert(row).inserted { continue }
        let change = Change(
          id: record.number &<< 32 | Int64(changes.count), transaction: record.number,
          model: binding.identifier(key: key),
          properties: (group.kind == .update ? updates[row] ?? [] : group.properties).map(binding.property(id:)),
          values: group.tombstones.dropFirst(index * group.properties.count).prefix(group.properties.count))
        changes.append(change.typed(as: binding.type.swiftType, kind: group.kind))
      }
    }
    return changes
  }

  public static func == (lhs: DefaultHistoryTransaction, rhs: DefaultHistoryTransaction) -> Bool {
    lhs.token == rhs.token
  }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(token)
  }
}

private struct Change {
  let id: Int64
  let transaction: Int64
  let model: PersistentIdentifier
  let properties: [Property?]
  let values: ArraySlice<String>

  func typed<Model: PersistentModel>(as type: Model.Type, kind: ChangeGroup.Kind) -> HistoryChange {
    switch kind {
    case .insert:
      return .insert(
        DefaultHistoryInsert<Model>(
          changeIdentifier: id, transactionIdentifier: transaction, changedPersistentIdentifier: model))
    case .update:
      var seen: Set<Int> = []
      let keyPaths: [any PartialKeyPath<Model> & Sendable] = properties.compactMap { $0 }.filter {
        seen.insert($0.index).inserted
      }.map {
        // A key path to a stored property captures nothing.
        unsafeBitCast($0.keyPath.rerooted(at: type), to: (any PartialKeyPath<Model> & Sendable).self)
      }
      return .update(
        DefaultHistoryUpdate<Model>(
          changeIdentifier: id, transactionIdentifier: transaction, changedPersistentIdentifier: model,
          updatedAttributes: keyPaths))
    case .delete:
      let preserved: [(AttributeProperty, String)] = zip(properties, values).compactMap { property, json in
        (property as? AttributeProperty).map { ($0, json) }
      }
      return .delete(
        DefaultHistoryDelete<Model>(
          changeIdentifier: id, transactionIdentifier: transaction, changedPersistentIdentifier: model,
          tombstone: HistoryTombstone(preserved: preserved)))
    }
  }
}
