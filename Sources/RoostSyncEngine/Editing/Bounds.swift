#if Sync || SyncServer
  import RoostStore

  /// A change in a request that can be withdrawn by itself. It is named by the ids that the request has.
  enum Culprit: Hashable {
    case row(GlobalID)
    case field(GlobalID, Int)
    case pair(link: Int, GlobalID, GlobalID)
    case deletion(GlobalID)
  }

  /// Watches the rules on how many links a row has: minimum and maximum counts, and required to-ones.
  ///
  /// They hold only once all changes are written, so it remembers what has added and removed links until then.
  struct Bounds {
    private struct Causes {
      var birth: Culprit?
      var added: [Culprit] = []
      var removed: [Culprit] = []
    }

    private let schema: SyncSchema
    /// By relationship and owner.
    private var causes: [Int: [Key: Causes]] = [:]
    private let bounded: [LinkSide: [Catalog.Relationship]]

    init(_ schema: SyncSchema) {
      self.schema = schema
      bounded = Dictionary(
        uniqueKeysWithValues: schema.links.flatMap(\.sides).map { side in
          (side, side.relationships.filter { !$0.isRetired && ($0.hasCountBounds || $0.isRequiredToOne) })
        }
      ).filter { !$0.value.isEmpty }
    }

    func watches(_ side: LinkSide) -> Bool { bounded[side] != nil }

    /// A new row's own required to-ones are checked as it is made.
    mutating func noteBirth(of row: WorkingRow, by cause: Culprit) {
      guard !bounded.isEmpty else { return }
      for (side, relationships) in bounded where side.classes.contains(row.model.id) {
        for relationship in relationships where !relationship.link.isInOwnersRow || side.link.isOneToOne {
          causes[relationship.id, default: [:]][row.key, default: Causes()].birth = cause
        }
      }
    }

    /// - Parameter pair: As the link stores it.
    mutating func note(_ pair: Pair, in link: SyncLink, isAdded: Bool, by cause: Culprit) {
      guard !bounded.isEmpty else { return }
      for side in link.sides {
        for relationship in bounded[side] ?? [] where relationship.isToMany || !isAdded {
          let owner: Key = side.oriented(pair).owner
          if isAdded {
            causes[relationship.id, default: [:]][owner, default: Causes()].added.append(cause)
          } else {
            causes[relationship.id, default: [:]][owner, default: Causes()].removed.append(cause)
          }
        }
      }
    }

    /// The fewest and latest changes without which each rule holds again. A rule that was broken before has none.
    func culprits(in ledger: SyncLedger) throws -> [Culprit] {
      var culprits: [Culprit] = []
      for (id, owners) in causes.sorted(by: { $0.key < $1.key }) {
        let relationship: Catalog.Relationship = schema.layout.relationship(id)
        let holders: Layout.Entity = schema.layout.owner(ofProperty: id)
        for keys in owners.keys.sorted().batches {
          for (owner, count) in try UncheckedWriter(ledger.transaction).counts(of: relationship, owners: keys)
          where relationship.isToMany ? !relationship.allows(count: count) : count == 0 {
            guard let known = owners[owner], let row = try ledger.rows.row(at: RowKey(root: holders.root, key: owner)),
              holders.family.contains(row.model.id)
            else { continue }
            let excess: Int = relationship.maximumCount > 0 ? count - relationship.maximumCount : 0
            let lack: Int = max(relationship.minimumCount - count, 1)
            let found: [Culprit] =
              excess > 0 ? known.added.suffix(excess) : known.birth.map { [$0] } ?? Array(known.removed.suffix(lack))
            culprits += found.isEmpty && count > 0 && relationship.isOptional ? known.added : found
          }
        }
      }
      return culprits
    }
  }
#endif
