extension Term {
  /// The attributes of the fetched row that it reads, and the relationships that it follows from there.
  package var rootProperties: [Int] {
    var found: [Int] = []
    addRootProperties(to: &found)
    return found
  }

  private func addRootProperties(to found: inout [Int]) {
    if let (path, attribute) = reading, path.variable == 0, let property = path.relationships.first ?? attribute {
      found.append(property)
    }
    for part in parts { part.addRootProperties(to: &found) }
  }

  /// The row that this very term reads, and which of its attributes.
  var reading: (path: RowPath, attribute: Int?)? {
    switch self {
    case .column(let path, let attribute, _), .derived(_, let path, let attribute, _): (path, attribute)
    case .key(let path), .isKind(let path, _, _): (path, nil)
    default: nil
    }
  }

  /// The terms directly inside it.
  var parts: [Term] {
    switch self {
    case .null, .abandon, .bool, .argument, .element, .column, .derived, .key, .isKind, .hasWords: []
    case .member(let term, _, _), .isNull(let term), .isNaN(let term), .not(let term), .isIn(let term, _, _),
      .aggregate(_, let term, _), .rank(let term), .isOwner(_, _, _, let term):
      [term]
    case .compare(_, let left, let right), .isSame(let left, let right), .coalesce(let left, let right): [left, right]
    case .all(let terms), .any(let terms), .call(_, let terms): terms
    case .conditional(let test, let then, let otherwise): [test, then, otherwise]
    case .lookup(let value, let matches, let results): [value] + matches + results
    case .exists(let collection, _, let filter): [filter] + collection.parts
    case .reduce(let collection, _, let filter, let result): [filter, result] + collection.parts
    }
  }

  /// The conditions that all hold where this one does.
  package var conjuncts: [Term] {
    if case .all(let terms) = self { terms } else { [self] }
  }

  /// Whether it reads no row but those of `variables`, and of the variables that it brings in itself.
  func isConfined(to variables: Set<Int>) -> Bool {
    var (outer, known): (Int?, Set<Int>) = (reading?.path.variable, variables)
    switch self {
    case .element(let variable): outer = variable
    case .hasWords: outer = 0
    case .isOwner(let owner, _, let variable, _), .exists(.members(let owner, _), let variable, _),
      .reduce(.members(let owner, _), let variable, _, _):
      outer = owner.variable
      known.insert(variable)
    case .exists(_, let variable, _), .reduce(_, let variable, _, _): known.insert(variable)
    default: break
    }
    return outer.map(variables.contains) != false && parts.allSatisfy { $0.isConfined(to: known) }
  }

  /// Whether some row could make it fail its statement.
  func canFail(in dialect: any SQLDialect) -> Bool {
    if case .call(let function, _) = self, function.canFail(in: dialect) { return true }
    return self == .abandon || parts.contains { $0.canFail(in: dialect) }
  }
}

extension Term.Function {
  func canFail(in dialect: any SQLDialect) -> Bool {
    if case .arithmetic(_, .integer) = self { true } else { dialect.support(for: self) == .partial }
  }
}

extension Term.Collection {
  fileprivate var parts: [Term] {
    if case .elements(let json) = self { [json] } else { [] }
  }
}
