import RoostStore

/// One context's way to one store.
final class StoreAccess {
  let store: any Store
  /// Up to where the loaded instances reflect the store's history.
  let cursor: StoreCursor = StoreCursor()
  /// Set for a custom store.
  let custom: CustomStoreLink?
  /// Set while a write is under way. Reads then go through it too.
  @exclusivity(unchecked) private(set) var transaction: (any StoreTransaction)?
  private var lookaheads: [ObjectIdentifier: Lookahead] = [:]

  init(_ store: any Store, replica: Replica?) {
    self.store = store
    custom = replica.map(CustomStoreLink.init)
  }

  var reader: any StoreReader { transaction ?? store }

  /// Runs `body` with all reads and writes going through a transaction.
  func within<Result>(_ open: (any StoreTransaction)?, _ body: () throws -> Result) rethrows -> Result {
    let outer: (any StoreTransaction)? = transaction
    transaction = open
    defer { transaction = outer }
    return try body()
  }

  /// What others have done to a relationship past the cursor.
  func lookahead(for relationship: RelationshipProperty) -> Lookahead {
    if let known = lookaheads[ObjectIdentifier(relationship)], known.start == cursor.head { return known }
    let made = Lookahead(at: relationship, from: cursor.head)
    lookaheads[ObjectIdentifier(relationship)] = made
    return made
  }
}
