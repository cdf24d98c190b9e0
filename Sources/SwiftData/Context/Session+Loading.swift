import RoostStore

/// Making instances from rows, and loading what they lack.
extension Session {
  /// The instance for a fetched row. One that is loaded already stays as it is.
  ///
  /// - Parameter omitted: The catalog's numbers for the attributes that the query left out.
  @inline(__always)
  func instance(from row: Row, in table: SessionTable, omitting omitted: [Int] = []) throws -> Instance {
    let key: Key = try table.key(of: row)
    return try table.instance(for: key) ?? load(row, key: key, in: table, omitting: omitted)
  }

  @inline(__always)
  func load(_ row: Row, key: Key, in table: SessionTable, omitting omitted: [Int]) throws -> Instance {
    let instance: Instance = try table.loader(for: row).load(row, key: key, omitting: omitted, in: self)
    instance.startAsRow(key, in: table, of: self)
    if isOrphaned { instance.state.pointee.chainLength = 1 }
    return instance
  }

  /// Runs `body`, and names the property and the row in what it throws.
  @inline(__always)
  func decoding(_ attribute: AttributeProperty, of binding: EntityBinding, key: Key, _ body: () throws -> Void) throws {
    do {
      try body()
    } catch {
      let failure: StoreError? = error as? StoreError
      if core.hook != nil, failure == .missingValue { return }
      throw (failure?.kind == .tooLarge ? SwiftDataError.valueTooLarge : .invalidValue).because(
        "\(attribute.label) cannot be read in the row with key \(key). \(failure?.cause ?? "Decoding threw \(type(of: error)).")",
        remedy:
          "Make the type decode it again, or mend or delete the row with update(model:where:) or delete(model:where:).",
        models: [binding.identifier(key: key)])
    }
  }

  // MARK: - By key

  /// Loads the rows that have no instance yet. Rows that are gone are passed over.
  func load(_ keys: [Key], of binding: EntityBinding) throws -> [Instance] {
    let table: SessionTable = table(binding.table)
    var found: [Instance] = []
    guard !keys.isEmpty else { return found }
    let (filter, argument): (Term, Value) = Term.key(isOneOf: keys)
    try read(Query(.rows(omitting: []), from: binding.id, where: filter), [argument], in: binding.storeIndex) {
      found.append(try instance(from: $0, in: table))
    }
    return found
  }

  /// The instance of a row, loaded if need be. Nil if the row is gone.
  func instance(key: Key, of binding: EntityBinding) throws -> Instance? {
    try table(binding.table).instance(for: key) ?? load([key], of: binding).first
  }

  /// The instance that an identifier names, if this context has it.
  func registeredInstance(for identifier: PersistentIdentifier) -> Instance? {
    if case .temporary(let uuid) = identifier.primaryKey, let meaning = TemporaryIdentity.meaning(of: uuid),
      meaning.session == ObjectIdentifier(self), let object = meaning.object
    {
      return Instance(object, type: ModelType.of(class: type(of: object)).address)
    }
    guard let (binding, key) = row(for: identifier),
      let instance = tables[binding.table]?.instance(for: key) ?? changes.table(binding.table)?.returning[key]
    else {
      return nil
    }
    return instance.type === binding.type ? instance : nil
  }

  /// The instance that an identifier names, up to date and loaded if need be.
  func instance(for identifier: PersistentIdentifier) throws -> Instance? {
    if schema.hasReplicas, row(for: identifier) == nil { try consultCustomStore(about: identifier) }
    guard let (binding, key) = row(for: identifier) else { return registeredInstance(for: identifier) }
    try catchUp(with: binding.storeIndex)
    if let registered = registeredInstance(for: identifier) { return registered }
    defer { closeCascades(reaching: binding.table) }
    return try load([key], of: binding).first
  }

  /// The row that an identifier names, or has come to name since it was temporary.
  func row(for identifier: PersistentIdentifier) -> (binding: EntityBinding, key: Key)? {
    guard case .temporary(let uuid) = identifier.primaryKey else { return schema.row(for: identifier) }
    if let row = TemporaryIdentity.meaning(of: uuid)?.permanent.flatMap(schema.row(for:)) { return row }
    // A custom store may have kept the identifier, or links that have it.
    return schema.replicas.lazy.compactMap { $0.flatMap { self.schema.row(for: $0.identifiers.current(identifier)) } }
      .first
  }

  // MARK: - Attributes

  /// Loads an attribute that is stored externally, or all those that a fetch left out.
  func load(_ attribute: AttributeProperty, of instance: Instance) {
    if !loadIfStored(attribute, of: instance) { failures.report(SwiftDataError.lostValue(of: attribute, in: instance)) }
  }

  /// The same, for a caller that can do without the value. Returns false if the row is gone.
  @discardableResult func loadIfStored(_ attribute: AttributeProperty, of instance: Instance) -> Bool {
    let missing: [AttributeProperty] =
      attribute.declaration.isExternal
      ? [attribute] : instance.type.attributes.filter { !$0.declaration.isExternal && $0.value(in: instance) == nil }
    do {
      let binding: EntityBinding = binding(of: instance)
      return try readColumns(of: missing, binding: binding, keys: [instance.key]) { _, attribute, row, cell in
        trimmer.noteBulk(row[cell].bulk)
        try decoding(attribute, of: binding, key: instance.key) { try attribute.load(row, at: cell, into: instance) }
      }.contains(instance.key)
    } catch {
      failures.report(error)
      return true
    }
  }

  /// Calls `body` for each of the attributes in each row that exists, and returns the keys of those rows.
  @discardableResult
  func readColumns(
    of attributes: [AttributeProperty], binding: EntityBinding, keys: [Key],
    body: (Key, AttributeProperty, Row, _ cell: Int) throws -> Void
  ) throws -> KeySet {
    let selection: Query.Selection = .values(
      [.key(.root)] + attributes.flatMap(binding.columns),
      types: [.integer] + attributes.flatMap { $0.columns.map(\.type) })
    let (filter, argument): (Term, Value) = Term.key(isOneOf: keys)
    var found = KeySet()
    try read(Query(selection, from: binding.id, where: filter), [argument], in: binding.storeIndex) { row in
      let key: Key = row[0].integer ?? 0
      var cell: Int = 1
      _ = found.insert(key)
      for attribute in attributes {
        try body(key, attribute, row, cell)
        cell += attribute.columns.count
      }
    }
    return found
  }
}

extension SwiftDataError {
  static func lostValue(of attribute: AttributeProperty, in instance: Instance) -> SwiftDataError {
    invalidValue.because(
      "\(attribute.label) cannot be read, because its row was deleted before it was loaded.",
      remedy: "Roll back, and leave that model out.", models: [instance.identifier])
  }
}

extension Term {
  /// A filter on the fetched row's key, and its first argument.
  static func key(isOneOf keys: [Key]) -> (filter: Term, argument: Value) {
    keys.count == 1
      ? (.compare(.equal, .key(.root), .argument(0, .integer)), .integer(keys[0]))
      : (.isIn(.key(.root), argument: 0, .integer), Value(keys: keys))
  }
}
