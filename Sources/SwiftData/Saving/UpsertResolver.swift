import RoostStore

/// Finds the new models whose unique keys are taken, by a row or by each other. It changes no model.
struct UpsertResolver {
  /// A unique key and its values.
  private struct UniqueKey: Hashable {
    let declarer: Int
    let constraint: Int
    let values: [Value]
  }

  /// A row, stored or yet to be, and the newcomers that land on it.
  private struct Claim {
    var row: (binding: EntityBinding, key: Key)?
    var newcomers: [Instance] = []
    var keys: [UniqueKey] = []
  }

  /// A query for the rows that have some values of one unique key.
  private struct Lookup {
    let declarer: Int
    let constraint: Int
    let types: [ScalarType]
    let question: BoundQuery
  }

  /// Beyond this, one more round trip costs less than encoding each key twice.
  static let mostToForecast: Int = 32

  /// SQLite indexes a list before it looks any value up, and a longer one would not stay in its cache.
  private static let longestList: Int = 16_384

  private let session: Session
  /// For each newcomer with a clash, what a link to it counts as in a key.
  private var standIns: [Instance: Value] = [:]
  private var claims: [Claim] = []
  private var holders: [UniqueKey: Int] = [:]
  private var claimsByRow: [Key: Int] = [:]

  init(session: Session) {
    self.session = session
  }

  mutating func findClashes() throws -> [Clash] {
    var all: [Clash] = []
    for index in session.schema.tablesWithUniqueKeys {
      guard let table = session.changes.table(index) else { continue }
      // Where a key links to its own table, parents that clash bring their children to clash.
      let isRecursive: Bool = session.schema.family(of: table.root.type).flatMap(\.keyLinks).contains {
        $0.destination.root === table.root.type
      }
      var clashes: [Clash] = []
      for _ in table.models.indices {
        clashes = try findClashes(in: table)
        guard noteStandIns(for: clashes), isRecursive else { break }
      }
      all += clashes
    }
    return all
  }

  /// What ``findClashes()`` is likely to ask of a store, if the save is small. Edited keys are left out, since their
  /// other parts may have to be loaded.
  func forecastLookups(in store: Int) -> [BoundQuery] {
    session.schema.tablesWithUniqueKeys.flatMap { index -> [BoundQuery] in
      guard let table = session.changes.table(index), table.root.storeIndex == store,
        table.models.count <= Self.mostToForecast
      else { return [] }
      let newcomers: [Instance] = table.models.filter { $0.status == .inserted && !$0.isDeleted }
      return lookups(of: newcomers.flatMap { (try? keys(of: $0)) ?? [] }, in: session.table(index)).map(\.question)
    }
  }

  /// Returns whether any stand-in has changed, after which keys that have such a link must be looked up again.
  private mutating func noteStandIns(for clashes: [Clash]) -> Bool {
    var hasChanged: Bool = false
    for clash in clashes {
      let value: Value = .integer(clash.row ?? clash.newcomers[0].lookupKey)
      for newcomer in clash.newcomers where standIns.updateValue(value, forKey: newcomer) != value { hasChanged = true }
    }
    return hasChanged
  }

  private mutating func findClashes(in pending: PendingTable) throws -> [Clash] {
    let table: SessionTable = session.table(pending.root.table)
    (claims, holders, claimsByRow) = ([], [:], [:])
    var candidates: [(instance: Instance, keys: [UniqueKey])] = []
    for instance in pending.models where !instance.isDeleted && (instance.status == .inserted || hasEditedKey(instance))
    {
      candidates.append((instance, try keys(of: instance)))
    }
    let wanted: [UniqueKey] = candidates.flatMap(\.keys)
    guard !wanted.isEmpty else { return [] }
    let stored: [(key: UniqueKey, binding: EntityBinding, row: Key)] = try findRows(with: wanted, in: table)
    // Mostly nothing clashes, and that takes far less to see than who clashes with whom.
    guard !stored.isEmpty || (wanted.count > 1 && Set(wanted.lazy.map(\.hashValue)).count < wanted.count) else {
      return []
    }
    if !stored.isEmpty, session.cascades.threatens(table.root.table) {
      session.cascades.close(reaching: table.root.table)
      return try findClashes(in: pending)
    }
    for (key, binding, row) in stored {
      if let instance = table.instance(for: row), instance.isDeleted || hasEditedKey(instance) { continue }
      hold(key, by: claim(on: row, of: binding))
    }
    for (instance, keys) in candidates where instance.status == .saved {
      let claim: Int = claim(on: instance.key, of: session.binding(of: instance))
      for key in keys {
        guard holders[key] == nil else {
          session.check?.checker.report(
            .takenKey, "An edit gives a \(instance.type.name) another's unique key.", about: instance.type.place)
          throw conflict(key, "An edit would give two models the same", [instance])
        }
        hold(key, by: claim)
      }
    }
    for (instance, keys) in candidates where instance.status == .inserted { try admit(instance, with: keys) }

    return claims.filter { $0.newcomers.count > ($0.row == nil ? 1 : 0) }.map {
      Clash(table: table, row: $0.row?.key, newcomers: $0.newcomers)
    }
  }

  private mutating func admit(_ newcomer: Instance, with keys: [UniqueKey]) throws {
    var found: (claim: Int, key: UniqueKey)?
    for key in keys {
      guard let holder = holders[key] else { continue }
      if let found, found.claim != holder {
        throw conflict(key, "A new model clashes with two others, one of them on", [newcomer])
      }
      found = (holder, key)
    }
    let claim: Int = found?.claim ?? claims.count
    if let found {
      if session.settings.conflictPolicy.contains(.throwOnUniquenessConflict) {
        throw conflict(found.key, "Another model has the same", [newcomer])
      }
      // Undo must not overwrite what has been saved under that key since.
      guard newcomer.rowKey == 0 else {
        throw conflict(found.key, "Another model has been saved since this one was deleted, with the same", [newcomer])
      }
      guard (claims[claim].row?.binding.type ?? claims[claim].newcomers[0].type) === newcomer.type else {
        throw conflict(found.key, "A model of another class has the same", [newcomer])
      }
      guard claims[claim].keys != keys else { return claims[claim].newcomers.append(newcomer) }
      // The row takes the newcomer's attributes, and so gives up the keys that it had.
      for key in claims[claim].keys { holders[key] = nil }
      claims[claim].keys = []
    } else {
      claims.append(Claim())
    }
    claims[claim].newcomers.append(newcomer)
    for key in keys { hold(key, by: claim) }
  }

  private mutating func claim(on row: Key, of binding: EntityBinding) -> Int {
    if let known = claimsByRow[row] { return known }
    claims.append(Claim(row: (binding, row)))
    claimsByRow[row] = claims.count - 1
    return claims.count - 1
  }

  private mutating func hold(_ key: UniqueKey, by claim: Int) {
    holders[key] = claim
    claims[claim].keys.append(key)
  }

  private func conflict(_ key: UniqueKey, _ what: String, _ models: [Instance]) -> SwiftDataError {
    let declarer: ModelType? = models[0].type.lineage.first { $0.number == key.declarer }
    let names: [String] = declarer?.constraints[key.constraint].parts.map(\.property.label) ?? []
    return SwiftDataError.uniquenessConflict.because(
      "\(what) \(names.joined(separator: " and ")).", remedy: "Change the key, delete one of the models, or roll back.",
      models: models.map(\.identifier)
    ).reported(as: .modelValidationFailure)
  }

  // MARK: - Keys

  private func hasEditedKey(_ instance: Instance) -> Bool {
    instance.isPending
      && session.binding(of: instance).uniqueKeys.contains { declarer, index in
        declarer.constraints[index].parts.contains { instance.isEdited($0.property) }
      }
  }

  /// The model's keys, without those that have a nil in them: nil never clashes.
  private func keys(of instance: Instance) throws -> [UniqueKey] {
    var keys: [UniqueKey] = []
    for (declarer, index) in session.binding(of: instance).uniqueKeys {
      let values: [Value] = try declarer.constraints[index].parts.map {
        try standIn(for: $0.property, of: instance) ?? instance.comparableValue(of: $0.property, column: $0.column)
      }
      if !values.contains(where: \.isNull) {
        keys.append(UniqueKey(declarer: declarer.number, constraint: index, values: values))
      }
    }
    return keys
  }

  private func standIn(for property: Property, of instance: Instance) -> Value? {
    guard property.kind == .toOne, let relationship = property as? RelationshipProperty else { return nil }
    return relationship.object(in: instance).flatMap { standIns[relationship.instance($0)] }
  }

  /// The stored rows that have any of the keys, and perhaps a few more.
  private func findRows(with keys: [UniqueKey], in table: SessionTable) throws -> [(
    key: UniqueKey, binding: EntityBinding, row: Key
  )] {
    var found: [(key: UniqueKey, binding: EntityBinding, row: Key)] = []
    for lookup in lookups(of: keys, in: table) {
      try session.read(lookup.question.query, lookup.question.arguments, in: table.root.storeIndex) { row in
        let values: [Value] = zip(row.suffix(lookup.types.count), lookup.types).map {
          $0.value(as: $1).withoutNegativeZero
        }
        let key = UniqueKey(declarer: lookup.declarer, constraint: lookup.constraint, values: values)
        found.append((key, try table.binding(of: row), try table.key(of: row)))
      }
    }
    return found
  }

  /// Mostly one for each constraint.
  private func lookups(of keys: [UniqueKey], in table: SessionTable) -> [Lookup] {
    var lookups: [Lookup] = []
    for binding in session.schema.family(of: table.root.type) {
      for (index, constraint) in binding.type.constraints.enumerated() where constraint.isUnique {
        let wanted: [[Value]] = keys.filter { $0.declarer == binding.type.number && $0.constraint == index }.map(
          \.values)
        guard !wanted.isEmpty else { continue }
        let columns: [(term: Term, type: ScalarType)] = constraint.parts.map {
          binding.comparableColumn(of: $0.property, column: $0.column)
        }
        let types: [ScalarType] = columns.map(\.type)
        let query = Query(
          .keysAnd(columns.map(\.term), types: types), from: binding.id, where: .all(filters(on: columns)))
        lookups += lists(of: wanted).map {
          Lookup(
            declarer: binding.type.number, constraint: index, types: types,
            question: BoundQuery(query, $0.map(Value.list)))
        }
      }
    }
    return lookups
  }

  private func filters(on columns: [(term: Term, type: ScalarType)]) -> [Term] {
    columns.enumerated().map { .isIn($1.term, argument: $0, $1.type) }
  }

  /// A list for each column would ask for every combination, so only the column that varies most gets one.
  private func lists(of keys: [[Value]]) -> [[[Value]]] {
    guard keys[0].count > 1 else {
      return stride(from: 0, to: keys.count, by: Self.longestList).map {
        [keys[$0...].prefix(Self.longestList).map { $0[0] }]
      }
    }
    let varieties: [Int] = keys[0].indices.map { column in Set(keys.map { $0[column] }).count }
    let listed: Int = varieties.indices.max { varieties[$0] < varieties[$1] } ?? 0
    return Dictionary(grouping: keys) { Array($0[..<listed] + $0[(listed + 1)...]) }.values.map { group in
      group[0].indices.map { column in column == listed ? group.map { $0[column] } : [group[0][column]] }
    }
  }
}

extension Instance {
  /// What the column for an attribute or a to-one would hold, in a form that is equal wherever SQL finds it equal.
  func comparableValue(of property: Property, column: Int) throws -> Value {
    if let relationship = property as? RelationshipProperty {
      if isFault(relationship), self[linkWord: relationship.slot] > 0 {
        return .integer(self[linkWord: relationship.slot])
      }
      guard let target = target(of: relationship), !target.isGone else { return .null }
      return .integer(target.lookupKey)
    }
    guard let attribute = property as? AttributeProperty else { return .null }
    return try attribute.storedValues(of: self)[column].withoutNegativeZero
  }
}

extension EntityBinding {
  func comparableColumn(of property: Property, column: Int) -> (term: Term, type: ScalarType) {
    guard let attribute = property as? AttributeProperty else {
      return (.key(RowPath.root.following(id(of: property))), .integer)
    }
    return (.column(.root, attribute: id(of: attribute), index: column), attribute.columns[column].type)
  }
}

extension Value {
  var withoutNegativeZero: Value {
    if case .real(0) = self { .real(0) } else { self }
  }
}
