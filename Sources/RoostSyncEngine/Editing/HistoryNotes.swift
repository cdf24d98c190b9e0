#if Sync || SyncServer
  import RoostStore

  /// Gathers the one history record of an exchange, by which contexts and observers learn of it.
  struct HistoryNotes {
    private struct Update: Hashable {
      let entity: Int
      let properties: [Int]
    }

    private var inserted: [Int: [Key]] = [:]
    private var updated: [Update: [Key]] = [:]
    /// The rows whose end of a link has changed. Their classes are looked up at the end.
    private var ends: [LinkSide: Set<Key>] = [:]
    private var deletions: [ChangeGroup] = []
    /// These two are by the root of a hierarchy.
    private var newKeys: [Int: KeySet] = [:]
    private var deletedKeys: [Int: KeySet] = [:]

    func isNew(_ place: RowKey) -> Bool { newKeys[place.root]?.contains(place.key) == true }

    mutating func noteInsertion(of row: WorkingRow) {
      if newKeys[row.model.root, default: KeySet()].insert(row.key) {
        inserted[row.model.id, default: []].append(row.key)
      }
    }

    mutating func noteUpdate(of keys: [Key], entity: Int, properties: [Int]) {
      if !properties.isEmpty { updated[Update(entity: entity, properties: properties), default: []] += keys }
    }

    mutating func noteChange(at side: LinkSide, of key: Key?) {
      guard let key, !side.relationships.isEmpty, !isNew(RowKey(root: side.root, key: key)) else { return }
      ends[side, default: []].insert(key)
    }

    /// - Parameter groups: What the store has done for a deletion.
    mutating func note(_ groups: [ChangeGroup], in layout: Layout) {
      for group in groups {
        guard group.kind == .delete else {
          noteUpdate(of: group.keys, entity: group.entity, properties: group.properties)
          continue
        }
        deletions.append(group)
        for key in group.keys { _ = deletedKeys[layout.entity(group.entity).root, default: KeySet()].insert(key) }
      }
    }

    mutating func groups(in ledger: SyncLedger) throws -> [ChangeGroup] {
      let layout: Layout = ledger.schema.layout
      for (side, keys) in ends {
        for places in keys.map({ RowKey(root: side.root, key: $0) }).batches {
          try ledger.rows.fetch(places)
          for (entity, rows) in try places.compactMap(ledger.rows.row(at:)).filter(\.isLive).grouped(by: \.model.id) {
            noteUpdate(of: rows.map(\.key), entity: entity, properties: side.properties(of: entity, in: layout))
          }
          try ledger.saveBatch()
        }
      }
      var groups: [ChangeGroup] = inserted.sorted { $0.key < $1.key }.map {
        ChangeGroup(.insert, entity: $0, keys: $1.sorted())
      }
      for (update, keys) in updated.sorted(by: {
        ([$0.key.entity] + $0.key.properties).lexicographicallyPrecedes([$1.key.entity] + $1.key.properties)
      }) {
        let root: Int = layout.entity(update.entity).root
        var seen: KeySet = deletedKeys[root] ?? KeySet()
        let others: [Key] = keys.sorted().filter { seen.insert($0) && !isNew(RowKey(root: root, key: $0)) }
        if !others.isEmpty {
          groups.append(ChangeGroup(.update, entity: update.entity, properties: update.properties, keys: others))
        }
      }
      return groups + deletions
    }
  }

  extension LinkSide {
    /// The relationships at this end that a class has.
    func properties(of entity: Int, in layout: Layout) -> [Int] {
      relationships.map(\.id).filter {
        layout.entity(entity).lineage.contains(layout.owner(ofProperty: $0).definition.id)
      }
    }
  }
#endif
