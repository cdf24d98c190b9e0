import RoostStore

/// A value for ``ModelContext/update(model:where:includeSubclasses:_:)`` to set. An addition to Apple's API.
public struct AttributeAssignment<Model: PersistentModel> {
  let keyPath: AnyKeyPath
  let value: Any

  /// Sets a stored attribute, a member of a struct or a to-one. A struct that is nil stays so.
  public static func set<Value>(_ keyPath: ReferenceWritableKeyPath<Model, Value>, to value: Value)
    -> AttributeAssignment
  {
    AttributeAssignment(keyPath: keyPath, value: value)
  }
}

/// Turns the assignments of a batch update into changes to rows.
struct BatchUpdate {
  private enum Change {
    case whole([Value])
    /// Each row keeps the rest of its struct.
    case members([(path: [String], value: CodedValue)])
    case link(Instance?)
  }

  private let binding: EntityBinding
  private let session: Session
  /// At most one for each property.
  private var changes: [(property: Property, change: Change)] = []

  init<T>(_ assignments: [AttributeAssignment<T>], in session: Session) throws {
    self.session = session
    binding = try session.schema.requiredBinding(of: ModelType.of(T.self))
    for assignment in assignments {
      let (property, change): (Property, Change) = try change(at: assignment.keyPath, to: assignment.value)
      let earlier: Change? = changes.firstIndex { $0.property === property }.map { changes.remove(at: $0).change }
      changes.append((property, try earlier.map { try following($0, by: change, in: property) } ?? change))
    }
  }

  /// Call it under the write lock, since it reads the rows.
  func plan(for matches: [Match], into changeSet: inout ChangeSet) throws {
    let keys: [Key] = matches.map(\.key)
    let values: [(Key) -> [Value]?] = try changes.map { try self.values(for: $0.change, of: $0.property, in: keys) }
    var groups: [(entity: Int, places: [Int], keys: [Key])] = []
    for match in matches {
      let places: [Int] = values.indices.filter { values[$0](match.key) != nil }
      if let known = groups.firstIndex(where: { $0.entity == match.binding.id && $0.places == places }) {
        groups[known].keys.append(match.key)
      } else if !places.isEmpty {
        groups.append((match.binding.id, places, [match.key]))
      }
    }
    changeSet.rows = groups.sorted { $0.entity < $1.entity }.map { entity, places, keys in
      RowChanges(.update, entity: entity, properties: places.map { binding.id(of: changes[$0].property) }, keys: keys) {
        for place in places { $1 += values[place](keys[$0]) ?? [] }
      }
    }
    changeSet.linksFromOneEnd = changes.map(\.property).filter { ($0 as? RelationshipProperty)?.inverse != nil }.map(
      binding.id(of:))
  }

  // MARK: - Assignments

  private func change(at keyPath: AnyKeyPath, to value: Any) throws -> (Property, Change) {
    switch binding.type.property(for: keyPath) {
    case let attribute as AttributeProperty where !attribute.isEphemeral:
      return (attribute, .whole(try encoded(value, for: attribute)))
    case let relationship as RelationshipProperty where relationship.kind == .toOne:
      guard binding.links[relationship.index]?.kind == .ownerColumn, relationship.inverse?.kind != .toOne else {
        throw unsupported("names \(relationship.label), whose target can have only one such partner")
      }
      return (relationship, .link((unwrapped(value) as? any PersistentModel).map { Instance($0) }))
    default:
      guard let (attribute, path) = member(at: keyPath), let member = value as? any Encodable else {
        throw unsupported("names something other than a stored attribute, a member of a struct or a to-one")
      }
      var coded: CodedValue = .null
      try attribute.encoding(nil) { coded = try CodedValue(encoding: member) }
      return (attribute, .members([(path, coded)]))
    }
  }

  /// The coding keys that lead to a member. Nil unless the member is stored just as it is.
  private func member(at keyPath: AnyKeyPath) -> (attribute: AttributeProperty, path: [String])? {
    let translator = Translator(session: session, type: binding.type)
    guard let operand = translator.apply(keyPath, to: translator.root), translator.readings.count == 1,
      let attribute = translator.readings[0].property as? AttributeProperty
    else { return nil }
    let path: [String]
    switch operand.form {
    case .scalar(.column(_, _, let index), _, _), .choice(.column(_, _, let index), _, _),
      .json(.column(_, _, let index)):
      path = attribute.columns[index].path
    case .structure(let member, _):
      let inner: [[String]] = CodedShape(of: member.type).leaves.map(\.path)
      path = member.leaves.first.map { Array($0.path.dropLast(inner.first?.count ?? 0)) } ?? []
      guard Set(member.leaves.map(\.path)) == Set(inner.map { path + $0 }) else { return nil }
    default: return nil
    }
    return path.isEmpty ? nil : (attribute, path)
  }

  private func following(_ earlier: Change, by later: Change, in property: Property) throws -> Change {
    guard case .members(let members) = later, let attribute = property as? AttributeProperty else { return later }
    if case .members(let first) = earlier { return .members(first + members) }
    guard case .whole(let values) = earlier else { return later }
    return .whole(try values.withRow { try setting(members, of: attribute, in: $0, at: 0) } ?? values)
  }

  private func encoded(_ value: Any, for attribute: AttributeProperty) throws -> [Value] {
    var values: [Value] = []
    try attribute.encoding(nil) {
      values = try attribute.encoded(value) ?? []
      for value in values { try value.checkSize() }
    }
    return values
  }

  private func unsupported(_ problem: String) -> SwiftDataError {
    .unsupportedKeyPath.because(
      "A batch update of \(binding.type.name) \(problem).", remedy: "Fetch the models and set it on each.")
  }

  // MARK: - Rows

  /// The columns for each row, or nil for one that stays as it is.
  private func values(for change: Change, of property: Property, in keys: [Key]) throws -> (Key) -> [Value]? {
    switch change {
    case .whole(let values): return { _ in values }
    case .link(let target):
      return try links(to: target, of: unsafeDowncast(property, to: RelationshipProperty.self), in: keys)
    case .members(let members):
      var edited: [Key: [Value]] = [:]
      let attribute: AttributeProperty = unsafeDowncast(property, to: AttributeProperty.self)
      try session.readColumns(of: [attribute], binding: binding, keys: keys) { key, _, row, cell in
        try session.decoding(attribute, of: binding, key: key) {
          edited[key] = try setting(members, of: attribute, in: row, at: cell)
        }
      }
      return { edited[$0] }
    }
  }

  /// Going through the type itself gives just what a save of the edited struct would store.
  private func setting(
    _ members: [(path: [String], value: CodedValue)], of attribute: AttributeProperty, in row: Row, at cell: Int
  ) throws -> [Value]? {
    guard var coded = try attribute.columns.gather(from: row, at: cell) else { return nil }
    for (path, value) in members where coded[path: Array(path.dropLast())] ?? .null != .null {
      coded[path: path] = value
    }
    let values: [Value]? = try attribute.encoded(attribute.decode(coded))
    for value in values ?? [] { try value.checkSize() }
    return values
  }

  /// A row that has the target already keeps its place among the target's members.
  private func links(to target: Instance?, of relationship: RelationshipProperty, in keys: [Key]) throws
    -> (Key) -> [Value]?
  {
    let value: Value = try target.map { .integer(try storedKey(of: $0, for: relationship)) } ?? .null
    let (filter, argument): (Term, Value) = Term.key(isOneOf: keys)
    let terms: [Term] = [.key(.root), .key(RowPath.root.following(binding.id(of: relationship)))]
    var linked: Set<Key> = []
    try session.read(
      Query(.values(terms, types: [.integer, .integer]), from: binding.id, where: filter), [argument],
      in: binding.storeIndex
    ) { if $0[1].value(as: .integer) == value { linked.insert($0[0].integer ?? 0) } }
    return { linked.contains($0) ? nil : [value] }
  }

  private func storedKey(of target: Instance, for relationship: RelationshipProperty) throws -> Key {
    guard let (stored, key) = session.schema.row(for: target.identifier), stored.storeIndex == binding.storeIndex,
      try session.readColumns(of: [], binding: stored, keys: [key], body: { _, _, _, _ in }).contains(key)
    else {
      throw SwiftDataError.modelValidationFailure.because(
        "A batch update sets \(relationship.label) to a model that is not in the store.",
        remedy: "Save that model first, or choose one that has not been deleted.", models: [target.identifier])
    }
    return key
  }
}
