extension Term {
  /// The attributes of the fetched row that it reads, and the relationships that it follows from there.
  package var rootProperties: [Int] {
    var found: [Int] = []
    addRootProperties(to: &found)
    return found
  }

  private func addRootProperties(to found: inout [Int]) {
    func add(_ path: RowPath, attribute: Int?) {
      if path.variable == 0, let property = path.relationships.first ?? attribute { found.append(property) }
    }
    var parts: [Term] = []
    switch self {
    case .null, .abandon, .bool, .argument, .element: break
    case .column(let path, let attribute, _), .orderKey(let path, let attribute, _): add(path, attribute: attribute)
    case .key(let path), .isKind(let path, _, _): add(path, attribute: nil)
    case .member(let term, _, _), .isNull(let term), .isNaN(let term), .not(let term), .isIn(let term, _, _),
      .aggregate(_, let term, _), .rank(let term):
      term.addRootProperties(to: &found)
    case .compare(_, let left, let right), .isSame(let left, let right), .coalesce(let left, let right):
      left.addRootProperties(to: &found)
      right.addRootProperties(to: &found)
    case .all(let terms), .any(let terms), .call(_, let terms): parts = terms
    case .conditional(let test, let then, let otherwise): parts = [test, then, otherwise]
    case .lookup(let value, let matches, let results): parts = [value] + matches + results
    case .exists(let collection, _, let filter), .reduce(let collection, _, let filter, _):
      parts = [filter]
      if case .elements(let json) = collection { parts.append(json) }
    }
    for part in parts { part.addRootProperties(to: &found) }
  }
}
