/// All that it takes to bring a store from one catalog to the next, worked out from the catalogs alone.
///
/// The reshaping takes nothing away: what goes is retired at first, so that a custom stage's hook can still read it. The
/// finishing drops that, and checks what the hook was to fill in.
package struct SchemaChange {
  /// A part whose values the change does not keep.
  enum Loss {
    case part(Int)
    case member(of: Int, path: [String])
    /// Those of a former attribute that do not convert.
    case misfits(of: Int, ValueConversion)
  }

  let stored: Catalog
  /// The catalog between the reshaping and the finishing.
  var interim: Catalog
  package var catalog: Catalog
  var reshaping: [MigrationStep] = []
  var finishing: [MigrationStep] = []
  /// What is in the way whatever the rows hold.
  var refusals: [String] = []
  var losses: [Loss] = []
  /// For each new part that takes over the values of stored ones, their numbers.
  var predecessors: [Int: [Int]] = [:]
  /// The required attributes that some rows may lack until a hook has run.
  var mayBeUnset: Set<Int> = []
  /// Whether some table or column gives up its name.
  var freesNames: Bool = false

  /// - Parameter keyLimit: Above every key that the store has handed out.
  package init(
    from stored: Catalog, to target: Migration.Target, mode: Migration.Mode, dialect: any SQLDialect, keyLimit: Key
  ) {
    self = SchemaComparison(from: stored, to: target, mode: mode, dialect: dialect, keyLimit: keyLimit).change()
  }

  init(unchanged stored: Catalog) {
    (self.stored, interim, catalog) = (stored, stored, stored)
  }

  /// Whether some rows could make it fail.
  package var dependsOnRows: Bool { (reshaping + finishing).contains(where: \.mayRefuse) }
}

/// One thing to do to the tables.
enum MigrationStep {
  case statement(String)
  /// - Parameter canWait: Whether it may be built after the commit, because nothing can be in its way.
  case index(TableIndex, canWait: Bool)
  case rewrite(AttributeRewrite)
  case check(RowCheck)

  var mayRefuse: Bool {
    switch self {
    case .statement: false
    case .index(let index, let canWait): index.isUnique && !canWait
    case .rewrite(let rewrite): rewrite.conversion != nil
    case .check: true
    }
  }
}

/// Refuses a migration if a query gives a key.
struct RowCheck {
  /// Only the first refusal about a property is given, since the others follow from it.
  let subject: PropertyName
  let query: String
  let problem: String
  /// The attribute for which a row is excused if a hook has read its former value.
  var excusedAttribute: Int?
}

/// Some rows of one table.
struct RowSet {
  let table: String
  var condition: String = "TRUE"

  func narrowed(to test: String) -> RowSet {
    RowSet(table: table, condition: condition == "TRUE" ? test : "\(condition) AND \(test)")
  }

  func keys(in dialect: any SQLDialect) -> String {
    "SELECT \(Names.key.quoted) FROM \(dialect.table(table)) WHERE \(condition)"
  }
}

extension Catalog {
  /// The rows of the named classes, which are in `table`.
  func rows(of classes: [String], in table: String) -> RowSet {
    guard entities.contains(where: { $0.table == table && !classes.contains($0.name) }) else {
      return RowSet(table: table)
    }
    return RowSet(table: table, condition: condition(forRowsOf: classes.compactMap(entity(named:))))
  }

  /// The rows of an entity and its subclasses.
  func rows(of entity: String) -> RowSet {
    rows(of: family(of: entity).map(\.name), in: self.entity(named: entity)?.table ?? "")
  }
}

extension Channel {
  func exists(_ query: String) throws -> Bool {
    try !integers(query + " LIMIT 1").isEmpty
  }
}

extension Catalog.Attribute {
  /// The SQL condition that the attribute is nil.
  var isAbsent: String { columns.filter(\.path.isEmpty).areNull }
}

extension [Catalog.Column] {
  var areNull: String { "(" + map { "\($0.name.quoted) IS NULL" }.joined(separator: " AND ") + ")" }
}
