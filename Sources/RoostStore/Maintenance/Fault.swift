/// One thing that is wrong with a store, in any number of rows. It quotes no stored value.
package struct Fault: Encodable, Equatable, Sendable {
  package enum Kind: String, Encodable, Sendable {
    /// The database's own check fails.
    case integrity
    /// A table, a column or an index that the catalog calls for is missing.
    case schema
    /// A value is missing, is not of its type, or is not in the stored form.
    case value
    case danglingLink
    case brokenInverse
    /// A to-many has too few or too many members, or a required to-one has none.
    case count
    case uniqueness
    /// A counter would hand out a key or a position that is in use.
    case counter
    case history
    /// What the store knows of its syncing does not hold together.
    case sync
  }

  /// How many keys a fault lists.
  package static let sampleSize: Int = 10

  package let kind: Kind
  /// A sentence.
  package let message: String
  /// The table of the rows at fault, and how many they are.
  package var table: String?
  package var rows: Int = 0
  /// The keys of the first few. Those of a join table are their owners'.
  package var keys: [Key] = []
  /// In a join table, the member of the first pair.
  package var member: Key?

  package init(_ kind: Kind, _ message: String, table: String? = nil) {
    self.kind = kind
    self.message = message
    self.table = table
  }

  mutating func add(_ key: Key?) {
    rows += 1
    if let key, keys.count < Self.sampleSize, keys.last != key { keys.append(key) }
  }
}
