import RoostStore

/// A stored property that holds a value.
class AttributeProperty: Property, @unchecked Sendable {
  /// The attribute as the catalog describes it, without its place in a table.
  let declaration: Catalog.Attribute
  let shortcut: Shortcut
  /// Observed, but not stored.
  let isEphemeral: Bool
  /// The type without its `Optional`.
  let wrappedType: Any.Type
  /// Whether the first column alone says if the value is nil and how it compares.
  let isNative: Bool
  let decodedCases: Locked<[CaseMemo.Decoded]> = Locked([])

  init<M: PersistentModel, V>(
    _ place: Place, _ keyPath: KeyPath<M, V>, _ options: (any SchemaProperty)?, coding: AttributeCoding<V>
  ) {
    let flags: [Schema.Attribute.Option] = (options as? Schema.Attribute)?.options ?? []
    var declaration = Catalog.Attribute(
      name: place.name, originalName: options.flatMap { $0.originalName.isEmpty ? nil : $0.originalName },
      isOptional: coding.none != nil, columns: coding.columns)
    (declaration.form, declaration.caseNumbers) = (coding.form, coding.caseNumbers)
    declaration.isExternal = flags.contains(.externalStorage) && !place.isConstant
    declaration.isPreserved = flags.contains(.preserveValueOnDeletion)
    self.declaration = declaration
    shortcut = place.isConstant ? .none : coding.shortcut
    isEphemeral = flags.contains(.ephemeral)
    wrappedType = coding.wrappedType
    isNative = coding.isNative
    super.init(place, keyPath, options, kind: place.isConstant ? .constant : .variable, isOptional: coding.none != nil)
  }

  final var columns: [Catalog.Column] { declaration.columns }

  /// The compiler takes a `let`, a set or a dictionary of `Codable` models for a value, though it is meant as a link.
  final var wouldCopyModels: Bool {
    let declared: Schema.Attribute? = options as? Schema.Attribute
    return declared?.isCodable != true && declared?.isTransformable != true && holdsModels(valueType)
  }

  // MARK: - For the typed subclass

  var defaultValue: Any? { nil }

  /// Whether a model without a row can have some value here.
  var hasPlaceholder: Bool { false }

  var migrationType: Migration.AttributeType { Migration.AttributeType(makeDefault: nil) { $0 } }

  /// Writes the field and tells no one. Nil empties it.
  func setValue(_ value: Any?, in instance: Instance) {}

  /// Assigns a value of the property's type as the setter does.
  func assign(any value: Any, in instance: Instance) {}

  /// Decodes the columns at `cell` into the field.
  func load(_ row: Row, at cell: Int, into instance: Instance) throws {}

  func decode(_ row: Row, at cell: Int) throws -> Any { () }

  func decode(_ coded: CodedValue) throws -> Any { () }

  /// Nil for nil.
  func coded(_ value: Any) throws -> CodedValue? { nil }

  /// Appends the field's value, one `Value` for each column.
  func encode(_ instance: Instance, into values: inout [Value]) throws {}

  /// The columns' values for `value`, which may be of the property's type or of the one that it wraps.
  func encoded(_ value: Any) throws -> [Value]? { nil }

  /// Whether the field's value and `other` would be stored alike.
  func isStoredAs(_ other: Any, in instance: Instance) -> Bool { false }
}

final class TypedAttribute<V>: AttributeProperty, @unchecked Sendable {
  private let coding: AttributeCoding<V>
  /// The coding's own. Reaching into a generic struct looks up its layout, which shows in a fetch and a save.
  private let decodeColumns: (Row, Int) throws -> V
  private let encodeColumns: (V, inout [Value]) throws -> Void
  private let makeDefault: (() -> V)?

  init<M: PersistentModel>(
    _ place: Place, _ keyPath: KeyPath<M, V>, _ options: (any SchemaProperty)?, _ makeDefault: (() -> V)?,
    coding: AttributeCoding<V>
  ) {
    (self.coding, decodeColumns, encodeColumns) = (coding, coding.decode, coding.encode)
    self.makeDefault = makeDefault
    super.init(place, keyPath, options, coding: coding)
  }

  private func read(_ instance: Instance) -> V? {
    guard kind == .constant else { return instance.field(of: self, as: V.self).pointee.value }
    return (instance.address + offset).assumingMemoryBound(to: V.self).pointee
  }

  /// A `let` with an initial value cannot be assigned in an initialiser, so it too is loaded through its address.
  private func write(_ value: V?, _ instance: Instance) {
    if kind != .constant {
      instance.field(of: self, as: V.self).pointee.value = value
    } else if let value {
      (instance.address + offset).assumingMemoryBound(to: V.self).pointee = value
    }
  }

  /// The value, loaded or defaulted if the field is empty. Nil if it was never set and has no default.
  private func current(_ instance: Instance) -> V? {
    if let value = read(instance) { return value }
    if instance.status == .saved, !isEphemeral {
      instance.session?.load(self, of: instance)
      return read(instance)
    }
    if instance.status == .removed, !isEphemeral, instance.rowKey != 0 {
      instance.formerIdentity?.failures?.report(SwiftDataError.lostValue(of: self, in: instance))
      return nil
    }
    write(makeDefault.map { $0() } ?? coding.none ?? emptyArray(of: V.self), instance)
    return read(instance)
  }

  override func produceValue(in instance: Instance, into result: UnsafeMutableRawPointer) {
    let value: V? = current(instance)
    precondition(
      value != nil || instance.status == .saved || instance.status == .removed,
      "\(label) was read before it was set: assign it in the initialiser, or give it a default.")
    result.initializeMemory(as: V.self, to: value ?? Placeholder.make(V.self) ?? makeDefault?() ?? placeholder())
  }

  override func assign(valueAt value: UnsafeRawPointer, in instance: Instance) {
    assign(value.assumingMemoryBound(to: V.self).pointee, in: instance)
  }

  override func assign(any value: Any, in instance: Instance) {
    if let value = value as? V { assign(value, in: instance) }
  }

  private func assign(_ value: V, in instance: Instance) {
    if isEphemeral { instance.announce(self) } else { instance.willChange(self) }
    write(value, instance)
  }

  override func value(in instance: Instance) -> Any? {
    guard let value = read(instance) else { return nil }
    return .some(value as Any)
  }

  override func setValue(_ value: Any?, in instance: Instance) {
    guard let value else { return write(nil, instance) }
    write(value as? V, instance)
  }

  override func canBeRead(in instance: Instance) -> Bool {
    instance.status == .alias || current(instance) != nil
  }

  override func copy(from source: Instance, to destination: Instance) {
    if let value = current(source) { assign(value, in: destination) }
  }

  override func clear(in instance: Instance) {
    write(nil, instance)
  }

  override var defaultValue: Any? {
    guard let value = makeDefault?(), !coding.isNone(value) else { return nil }
    return value
  }

  override var hasPlaceholder: Bool {
    kind == .variable ? makeDefault != nil || Placeholder.mayExist(for: V.self) : Placeholder.make(V.self) != nil
  }

  override var migrationType: Migration.AttributeType {
    let coding: AttributeCoding<V> = coding
    var type = Migration.AttributeType(makeDefault: makeDefault.map { make in { try coding.coded(make()) } }) {
      try coding.coded(coding.value($0)) ?? .null
    }
    type.isScalar = coding.isNative
    return type
  }

  override func load(_ row: Row, at cell: Int, into instance: Instance) throws {
    write(try decodeColumns(row, cell), instance)
  }

  override func decode(_ row: Row, at cell: Int) throws -> Any { try decodeColumns(row, cell) }

  override func decode(_ coded: CodedValue) throws -> Any {
    if case .null = coded, let none = coding.none { return none }
    return try coding.value(coded)
  }

  override func coded(_ value: Any) throws -> CodedValue? { try (value as? V).flatMap(coding.coded) }

  override func encode(_ instance: Instance, into values: inout [Value]) throws {
    guard let value = current(instance) else {
      throw StoreError(
        .ruleViolated, "It was never set.", remedy: "Assign it in the initialiser, or give it a default.")
    }
    try encodeColumns(value, &values)
  }

  override func isStoredAs(_ other: Any, in instance: Instance) -> Bool {
    guard let current = read(instance), let other = other as? V else { return false }
    if shortcut == .string, let text = current as? String { return (other as? String).map(Value.text) == .text(text) }
    if shortcut == .smallEnum {
      let byte: UInt8 = withUnsafeBytes(of: _Field(other)) { $0[0] }
      return (instance.address + offset).load(as: UInt8.self) == byte
    }
    var (mine, theirs): ([Value], [Value]) = ([], [])
    return (try? encodeColumns(current, &mine)) != nil && (try? encodeColumns(other, &theirs)) != nil && mine == theirs
      && (isNative || !holdsReferences(other))
  }

  override func encoded(_ value: Any) throws -> [Value]? {
    guard let value = value as? V else { return nil }
    var values: [Value] = []
    try encodeColumns(value, &values)
    return values
  }
}
