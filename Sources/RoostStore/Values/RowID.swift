/// A row's primary key. Keys are positive, and never reused within a table.
package typealias Key = Int64

/// A stored row: the catalog's number for its entity, and its key.
package struct RowID: Hashable, Sendable {
  package var entity: Int
  package var key: Key

  package init(entity: Int, key: Key) {
    self.entity = entity
    self.key = key
  }
}
