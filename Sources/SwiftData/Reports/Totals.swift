import RoostStore

/// How an aggregate gathers its values.
struct Measure {
  /// Nil for a count of the models.
  let keyPath: AnyKeyPath?
  /// What the database can do for it; nil where the order of the values matters.
  let function: Term.Aggregate?
  /// Takes in one more value, or what `function` has made of several.
  let combine: (_ earlier: Any?, _ next: Any) throws -> Any

  /// Equal for two that gather alike, as a sum and an average do.
  var identity: [AnyHashable] { [keyPath, function] }
}

/// Some aggregates under way, for each group of models.
struct Totals {
  /// One aggregate's part in a group.
  struct Part {
    var combined: Any?
    /// How many values have gone into it.
    var count: Int = 0
  }

  struct Group {
    /// A value for each rule of grouping.
    var keys: [AnyHashable?]
    var parts: [Part]
  }

  private let measures: [Measure]
  private var places: [[AnyHashable?]: Int] = [:]
  private(set) var groups: [Group] = []

  init(_ measures: [Measure]) {
    self.measures = measures
  }

  /// - Parameter value: For the measure at a place, its next value and how many of the models' values that stands for.
  mutating func add(to keys: [AnyHashable?], value: (Int) throws -> (value: Any?, count: Int)) throws {
    let place: Int = places[keys] ?? groups.count
    if place == groups.count {
      places[keys] = place
      groups.append(Group(keys: keys, parts: measures.map { _ in Part() }))
    }
    for index in measures.indices {
      guard case (let next?, let count) = try value(index) else { continue }
      groups[place].parts[index].combined = try measures[index].combine(groups[place].parts[index].combined, next)
      groups[place].parts[index].count += count
    }
  }
}

extension [Totals.Group] {
  /// By each key in turn, as a fetch would sort.
  func sortedByKeys(in session: Session) -> [Totals.Group] {
    let identifiers = IdentifierRanks(in: session)
    /// What stands for a key that has no order of its own.
    func sortValue(of key: Any) -> Any {
      if let identifier = (key as? any PersistentModel)?.persistentModelID ?? key as? PersistentIdentifier {
        return identifiers.rank(of: identifier) ?? .max
      }
      guard !(key is any Comparable) else { return key }
      let place: Int? = ValueKind.of(type(of: key)).cases?.firstIndex {
        $0.value as? AnyHashable == key as? AnyHashable
      }
      return place.map { $0 as Any } ?? String(describing: key)
    }
    let ranks: [[Int]] = (first?.keys.indices ?? 0..<0).map { column in
      // Each value is ranked once, however many groups have it.
      var (seen, values): ([AnyHashable?: Int], [Any?]) = ([:], [])
      let places: [Int] = map { group in
        if let known = seen[group.keys[column]] { return known }
        seen[group.keys[column]] = values.count
        values.append(group.keys[column].map { sortValue(of: $0.base) })
        return values.count - 1
      }
      let order: [Int] = values.indices.sorted {
        ModelOrder.compare(values[$0] as Any, values[$1] as Any, .natural) ?? 0 < 0
      }
      var rankByPlace: [Int] = order
      for (rank, place) in order.enumerated() { rankByPlace[place] = rank }
      return places.map { rankByPlace[$0] }
    }
    return indices.sorted { first, second in
      ranks.first { $0[first] != $0[second] }.map { $0[first] < $0[second] } ?? false
    }.map { self[$0] }
  }
}
