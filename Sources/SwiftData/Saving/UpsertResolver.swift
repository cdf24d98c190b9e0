import RoostStore

/// Finds the new models whose unique keys are taken, by a row or by each other, and has them merged.
struct UpsertResolver {
  /// A unique key and its values. A link to an unsaved model stands as that model's address, negated.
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

  private let session: Session
  /// Runs before the first merge, which changes models in memory.
  private var willMerge: (() -> Void)?
  private var claims: [Claim] = []
  private var holders: [UniqueKey: Int] = [:]
  private var claimsByRow: [Key: Int] = [:]

  init(session: Session, willMerge: @escaping () -> Void) {
    self.session = session
    self.willMerge = willMerge
  }

  mutating func run() throws {
    let tables: [Int] = session.schema.tablesWithUniqueKeys.filter { session.tables[$0]?.pending.isEmpty == false }
    for table in tables {
      // A key may include a link to the same table, so that merging parents brings their children to clash.
      while try resolve(session.table(table)), session.schema.hasKeysWithLinks(table) {}
    }
  }

  /// Returns whether anything was merged.
  private mutating func resolve(_ table: SessionTable) throws -> Bool {
    (claims, holders, claimsByRow) = ([], [:], [:])
    var candidates: [(instance: Instance, keys: [UniqueKey])] = []
    for instance in table.pending where !instance.isDeleted && (instance.status == .inserted || hasEditedKey(instance))
    {
      candidates.append((instance, try keys(of: instance)))
    }
    guard candidates.contains(where: { !$0.keys.isEmpty }) else { return false }
    let stored: [(key: UniqueKey, binding: EntityBinding, row: Key)] = try findRows(
      with: candidates.flatMap(\.keys), in: table)
    if !stored.isEmpty, session.threatenedTables.contains(table.root.table) {
      session.closeCascades(reaching: table.root.table)
      return try resolve(table)
    }
    for (key, binding, row) in stored {
      if let instance = table.instance(for: row), instance.isDeleted || hasEditedKey(instance) { continue }
      hold(key, by: claim(on: row, of: binding))
    }
    for (instance, keys) in candidates where instance.status == .saved {
      let claim: Int = claim(on: instance.key, of: session.binding(of: instance))
      for key in keys {
        if holders[key] != nil { throw conflict(key, "An edit would give two models the same", [instance]) }
        hold(key, by: claim)
      }
    }
    for (instance, keys) in candidates where instance.status == .inserted { try admit(instance, with: keys) }

    let clashes: [Claim] = claims.filter { $0.newcomers.count > ($0.row == nil ? 1 : 0) }
    guard !clashes.isEmpty else { return false }
    willMerge.take()?()
    try UpsertMerger(session: session, table: table).merge(clashes.map { ($0.row, $0.newcomers) })
    return true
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
      if session.conflictPolicy.contains(.throwOnDuplicateKey) {
        throw conflict(found.key, "Another model has the same", [newcomer])
      }
      guard (claims[claim].row?.binding.type ?? claims[claim].newcomers[0].type) === newcomer.type else {
        throw conflict(found.key, "A model of another class has the same", [newcomer])
      }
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
        try instance.comparableValue(of: $0.property, column: $0.column)
      }
      if !values.contains(where: \.isNull) {
        keys.append(UniqueKey(declarer: declarer.number, constraint: index, values: values))
      }
    }
    return keys
  }

  /// The stored rows that have any of the keys, and perhaps a few more: one query for each constraint.
  private func findRows(with keys: [UniqueKey], in table: SessionTable) throws -> [(
    key: UniqueKey, binding: EntityBinding, row: Key
  )] {
    var found: [(key: UniqueKey, binding: EntityBinding, row: Key)] = []
    for binding in session.schema.family(of: table.root.type) {
      for (index, constraint) in binding.type.constraints.enumerated() where constraint.isUnique {
        let wanted: [[Value]] = keys.filter { $0.declarer == binding.type.number && $0.constraint == index }.map(
          \.values)
        guard !wanted.isEmpty else { continue }
        let columns: [(term: Term, type: ScalarType)] = constraint.parts.map {
          binding.comparableColumn(of: $0.property, column: $0.column)
        }
        let query: Query = Query(
          .keysAnd(columns.map(\.term), types: columns.map(\.type)), from: binding.id, where: .all(filters(on: columns))
        )
        for lists in lookups(of: wanted) {
          try session.read(query, lists.map(Value.list), in: binding.storeIndex) { row in
            let values: [Value] = zip(row.suffix(columns.count), columns).map {
              $0.value(as: $1.type).withoutNegativeZero
            }
            let key: UniqueKey = UniqueKey(declarer: binding.type.number, constraint: index, values: values)
            found.append((key, try table.binding(of: row), try table.key(of: row)))
          }
        }
      }
    }
    return found
  }

  private func filters(on columns: [(term: Term, type: ScalarType)]) -> [Term] {
    columns.enumerated().map { .isIn($1.term, argument: $0, $1.type) }
  }

  /// A list for each column would ask for every combination, so keys that agree in all but the last column go together.
  private func lookups(of keys: [[Value]]) -> [[[Value]]] {
    guard keys[0].count > 1 else { return [[keys.map { $0[0] }]] }
    return Dictionary(grouping: keys) { Array($0.dropLast()) }.map { prefix, group in
      prefix.map { [$0] } + [group.compactMap(\.last)]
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
      return .integer(target.status == .saved ? target.key : -Int64(Int(bitPattern: target.address)))
    }
    guard let attribute = property as? AttributeProperty else { return .null }
    var values: [Value] = []
    if !attribute.shortcut.encode(address + attribute.offset, into: &values) {
      try attribute.encodeChecked(self, into: &values)
    }
    return values[column].withoutNegativeZero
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
