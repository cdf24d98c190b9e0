import RoostStore

/// Writes to a replica what differs in a batch of snapshots, as one save that contexts and observers then learn of.
struct SnapshotImporter {
  /// A row that the batch decides. One without a snapshot is gone from the store.
  struct Entry {
    let binding: EntityBinding
    let key: Key
    let snapshot: DefaultSnapshot?
    var isNew: Bool = false
  }

  let replica: Replica
  let transaction: any StoreTransaction
  private(set) var entries: [Entry] = []
  /// They join the replica's table only once all is written.
  private var newKeys: [PersistentIdentifier: Key] = [:]
  private var newRows: [RowID: EntityBinding] = [:]
  private var goneRows: Set<RowID> = []

  /// Returns whether anything differed.
  static func take(_ batch: SnapshotBatch, in transaction: any StoreTransaction) throws -> Bool {
    var importer = SnapshotImporter(replica: batch.replica, transaction: transaction)
    try importer.findRows(of: batch)
    return try importer.write()
  }

  /// The row that an identifier will name once the batch is written.
  func key(for given: PersistentIdentifier, among type: ModelType) -> Key? {
    let identifier: PersistentIdentifier = replica.identifiers.current(given)
    guard let binding = replica.binding(for: identifier), binding.type.inherits(from: type),
      let key = newKeys[identifier] ?? replica.identifiers.key(for: identifier)
    else { return nil }
    return goneRows.contains(RowID(entity: binding.id, key: key)) ? nil : key
  }

  /// The class of a row in the table of `type`.
  func binding(ofKey key: Key, among type: ModelType) -> EntityBinding? {
    guard let table = replica.core.bound.binding(of: type) else { return nil }
    return newRows[RowID(entity: table.entity.root, key: key)]
      ?? replica.identifiers.identifier(key: key, in: table).flatMap(replica.binding(for:))
  }

  private mutating func findRows(of batch: SnapshotBatch) throws {
    for snapshot in batch.snapshots {
      let identifier: PersistentIdentifier = replica.identifiers.current(snapshot.persistentIdentifier)
      guard let binding = replica.binding(for: identifier) else { continue }
      let known: Key? = replica.identifiers.key(for: identifier)
      let key: Key = try known ?? transaction.reserveKeys(1, root: binding.entity.root)
      if known == nil { (newKeys[identifier], newRows[RowID(entity: binding.entity.root, key: key)]) = (key, binding) }
      entries.append(Entry(binding: binding, key: key, snapshot: snapshot, isNew: known == nil))
    }
    let present = Set<RowID>(entries.map(\.row))
    for binding in replica.core.bound.entities where batch.wholeTypes.contains(binding.type) {
      let query = Query(.keys, from: binding.id, where: .isKind(.root, entity: binding.id, subclasses: false))
      try transaction.read(query, []) { row in
        let entry = Entry(binding: binding, key: row[0].integer ?? 0, snapshot: nil)
        guard !present.contains(entry.row) else { return }
        goneRows.insert(entry.row)
        entries.append(entry)
      }
    }
  }

  private mutating func write() throws -> Bool {
    var (rows, rest): (ChangeSet, ChangeSet) = (ChangeSet(), ChangeSet())
    let classes: [[Entry]] = Dictionary(grouping: entries, by: \.binding.id).sorted { $0.key < $1.key }.map(\.value)
    for members in classes {
      try planUpdates(of: members.filter { !$0.isNew && $0.snapshot != nil }, into: &rows)
      let new: [Entry] = members.filter(\.isNew)
      guard let binding = new.first?.binding else { continue }
      rows.rows.append(Self.insertion(of: new, binding: binding))
    }
    // A change set links before it inserts, so the rows go first.
    (rows.checksCounts, rest.checksCounts) = (false, false)
    (rows.retention, rest.retention) = (Replica.historyRetention, Replica.historyRetention)
    let hasNewValues: Bool = try transaction.apply(rows) != nil
    // Rows that are gone lose their links first, so that no delete rule acts on what the store has kept.
    try planLinks(into: &rest)
    rest.deletes = goneRows.sorted { ($0.entity, $0.key) < ($1.entity, $1.key) }
    guard try transaction.apply(rest) != nil || hasNewValues else { return false }
    for entry in entries where entry.snapshot == nil { replica.identifiers.remove([entry.key], in: entry.binding) }
    for (identifier, key) in newKeys {
      replica.binding(for: identifier).map { replica.identifiers.assign(identifier, to: key, in: $0) }
    }
    return true
  }

  // MARK: - Attributes

  private static func insertion(of entries: [Entry], binding: EntityBinding) -> RowChanges {
    let attributes: [AttributeProperty] = binding.type.attributes
    return RowChanges(
      .insert, entity: binding.id, properties: attributes.map(binding.id(of:)), keys: entries.map(\.key)
    ) {
      guard let snapshot = entries[$0].snapshot else { return }
      for attribute in attributes {
        $1 += try snapshot.columns(of: attribute) ?? snapshot.defaultColumns(of: attribute)
      }
    }
  }

  /// An attribute that a snapshot lacks keeps the default that it was given.
  private mutating func planUpdates(of entries: [Entry], into changes: inout ChangeSet) throws {
    guard let binding = entries.first?.binding else { return }
    let attributes: [AttributeProperty] = binding.type.attributes
    let snapshots: [Key: DefaultSnapshot?] = Dictionary(entries.map { ($0.key, $0.snapshot) }) { first, _ in first }
    var updates: [[(key: Key, values: [Value])]] = attributes.map { _ in [] }
    let session = Session(core: replica.core)
    _ = try session.stores[0].within(transaction) {
      try session.readColumns(of: attributes, binding: binding, keys: entries.map(\.key)) { key, attribute, row, cell in
        guard let values = try snapshots[key]??.columns(of: attribute),
          values != attribute.columns.enumerated().map({ row[cell + $0].value(as: $1.type) }),
          let index = attributes.firstIndex(where: { $0 === attribute })
        else { return }
        updates[index].append((key, values))
      }
    }
    for (attribute, rows) in zip(attributes, updates) where !rows.isEmpty {
      changes.rows.append(
        RowChanges(.update, entity: binding.id, properties: [binding.id(of: attribute)], keys: rows.map(\.key)) {
          $1 += rows[$0].values
        })
    }
  }
}

extension SnapshotImporter.Entry {
  var row: RowID { RowID(entity: binding.id, key: key) }
}

extension DefaultSnapshot {
  /// It goes through the attribute's type, so that a value is stored alike however the store spells it.
  fileprivate func columns(of attribute: AttributeProperty) throws -> [Value]? {
    try read(attribute) { try attribute.encoded(attribute.decode($0.coded)) ?? [] }
  }

  fileprivate func defaultColumns(of attribute: AttributeProperty) throws -> [Value] {
    if let values = try attribute.defaultValue.flatMap(attribute.encoded) { return values }
    guard attribute.isOptional else { throw fault(in: attribute, "It has no value, and no default.") }
    return attribute.columns.map { _ in .null }
  }
}
