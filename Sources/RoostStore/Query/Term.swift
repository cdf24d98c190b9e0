/// A row that a query can reach: one that a variable stands for, or one at the end of a chain of to-ones from there.
package struct RowPath: Hashable, Sendable {
  /// Zero is the row being fetched.
  package var variable: Int
  package var relationships: [Int] = []

  package init(variable: Int) {
    self.variable = variable
  }

  package static let root: RowPath = RowPath(variable: 0)

  package func following(_ relationship: Int) -> RowPath {
    var path: RowPath = self
    path.relationships.append(relationship)
    return path
  }
}

/// An expression in a query. Null follows SQL's rules: whoever builds a term sees to it that Swift's result comes out.
package indirect enum Term: Hashable, Sendable {
  package enum Comparison: String, Sendable {
    case equal = "="
    case less = "<"
    case lessOrEqual = "<="
    case greater = ">"
    case greaterOrEqual = ">="
  }

  package enum Operator: String, Sendable {
    case add = "+"
    case subtract = "-"
    case multiply = "*"
    case divide = "/"
    case remainder = "%"

    /// Nil where Swift would trap.
    @inline(__always) package func result<Number: FixedWidthInteger>(_ left: Number, _ right: Number) -> Number? {
      let (result, hasFailed): (Number, Bool) =
        switch self {
        case .add: left.addingReportingOverflow(right)
        case .subtract: left.subtractingReportingOverflow(right)
        case .multiply: left.multipliedReportingOverflow(by: right)
        case .divide: left.dividedReportingOverflow(by: right)
        case .remainder: left.remainderReportingOverflow(dividingBy: right)
        }
      return hasFailed ? nil : result
    }
  }

  /// Each gives null for a null argument.
  package enum Function: Hashable, Sendable {
    case search, contains, startsWith, characterCount, compareIgnoringCase, compareLocalized
    /// Negative, zero or positive, as two strings stand in natural order.
    case compareNatural
    /// A number that rises by one at each midnight of some time zones, given as their seconds ahead of UTC.
    case day(offsets: [Int])
    /// The elements of a JSON array, or the keys of an object.
    case elementCount
    case arithmetic(Operator, ScalarType)
  }

  package enum Aggregate: Hashable, Sendable {
    case count
    /// Of integers alone, since rounding makes any other sum depend on the order of the rows. An overflow ends the query
    /// with ``StoreError/Kind/queryTooComplex``.
    case sum
    case minimum, maximum
  }

  /// What a subquery ranges over.
  package enum Collection: Hashable, Sendable {
    case members(of: RowPath, relationship: Int)
    /// The elements of a JSON array.
    case elements(of: Term)
    /// All of an entity's table.
    case rows(of: Int)
  }

  case null
  /// Ends the query with ``StoreError/Kind/queryTooComplex`` if it is reached, for a row that only Swift can judge.
  case abandon
  case bool(Bool)
  case argument(Int, ScalarType)
  /// The column at `index` among the attribute's.
  case column(RowPath, attribute: Int, index: Int)
  /// The natural-sort key or the words of that column.
  case derived(Catalog.Column.Role, RowPath, attribute: Int, index: Int)
  /// Whether the search index that an entity declares has each word of a ``SearchTerm/argument(for:)`` for the fetched row.
  case hasWords(index: Int, argument: Int)
  /// Null where the chain ends early. Only a test for null or for sameness takes a link without its row for that too.
  case key(RowPath)
  /// Whether the row is there and is of the entity, or with `subclasses` of its family. Never null.
  case isKind(RowPath, entity: Int, subclasses: Bool)
  /// The JSON text of the element that a variable stands for.
  case element(variable: Int)
  case member(of: Term, path: [String], ScalarType)
  case isNull(Term)
  case isNaN(Term)
  case not(Term)
  case all([Term])
  case any([Term])
  case compare(Comparison, Term, Term)
  /// Equality under which null equals null. Never null.
  case isSame(Term, Term)
  /// Membership in the list at `argument`, which holds no null.
  case isIn(Term, argument: Int, ScalarType)
  case coalesce(Term, Term)
  case conditional(Term, then: Term, else: Term)
  /// The result that stands at the place of the first match, or null.
  case lookup(Term, [Term], [Term])
  case call(Function, [Term])
  /// Over the rows of the enclosing query.
  case aggregate(Aggregate, Term, ScalarType)
  /// The row's place among those of the enclosing query, in ascending order. Equal values share a place.
  case rank(Term)
  case exists(Collection, variable: Int, where: Term)
  /// What ``exists(_:variable:where:)`` says of a row's members, found by starting from those that pass the filter.
  case isOwner(RowPath, relationship: Int, variable: Int, where: Term)
  case reduce(Collection, variable: Int, where: Term, to: Term)
}
