import RoostStore

/// Gives the column values of some properties of one class.
struct RowEncoder {
  private enum Step {
    case attribute(AttributeProperty, Shortcut, offset: Int)
    case smallEnum(AttributeProperty, CaseMemo, width: Int)
    /// An attribute with natural-sort keys, or one that may be large.
    case checked(AttributeProperty, Catalog.Attribute)
    case link(RelationshipProperty, hasPosition: Bool)
    case constant(Value)
  }

  private let table: String
  private let isInsertion: Bool
  private let firstPosition: Int64
  private var steps: [Step] = []
  private var columns: [String] = []

  /// - Parameter nulled: Those of `properties` to write as null.
  init(
    _ properties: [Property], nulling nulled: [Property], isInsertion: Bool, binding: EntityBinding,
    table: SessionTable,
    firstPosition: Int64
  ) {
    self.table = binding.entity.definition.table
    self.isInsertion = isInsertion
    self.firstPosition = firstPosition
    if isInsertion, binding.entity.hasDiscriminator {
      columns.append(Names.entity)
      steps.append(.constant(.text(binding.type.name)))
    }
    for property in properties {
      guard let (names, step) = Self.step(for: property, binding: binding, table: table) else { continue }
      columns += names
      steps += nulled.contains { $0 === property } ? names.map { _ in .constant(.null) } : [step]
    }
  }

  private static func step(for property: Property, binding: EntityBinding, table: SessionTable) -> ([String], Step)? {
    if let relationship = property as? RelationshipProperty {
      guard let link = binding.links[property.index], link.kind == .ownerColumn else { return nil }
      return (
        [link.member] + [link.inversePosition].compactMap { $0 },
        .link(relationship, hasPosition: link.inversePosition != nil)
      )
    }
    guard let attribute = property as? AttributeProperty else { return nil }
    let stored: Catalog.Attribute = binding.layout.attribute(binding.id(of: attribute))
    let names: [String] = (stored.columns + stored.orderColumns).map(\.name)
    if !stored.orderColumns.isEmpty || attribute.shortcut == .none { return (names, .checked(attribute, stored)) }
    if attribute.shortcut == .smallEnum {
      return (names, .smallEnum(attribute, table.memo(for: attribute), width: names.count))
    }
    return (names, .attribute(attribute, attribute.shortcut, offset: attribute.offset))
  }

  /// Nil for an update that has no column to write.
  func batch(of instances: [Instance]) -> RowBatch? {
    guard isInsertion || !columns.isEmpty else { return nil }
    return RowBatch(table: table, columns: columns, count: instances.count) { try encode(instances[$0], into: &$1) }
  }

  private func encode(_ instance: Instance, into values: inout [Value]) throws {
    values.append(.integer(instance.key))
    for step in steps {
      switch step {
      case .attribute(let attribute, let shortcut, let offset):
        if !shortcut.encode(instance.address + offset, into: &values) {
          try attribute.encodeChecked(instance, into: &values)
        }
      case .smallEnum(let attribute, let memo, let width):
        try attribute.encoding(instance) { try memo.encode(attribute, of: instance, width: width, into: &values) }
      case .checked(let attribute, let stored):
        let start: Int = values.count
        if !attribute.shortcut.encode(instance.address + attribute.offset, into: &values) {
          try attribute.encodeChecked(instance, into: &values)
        }
        stored.appendOrderKeys(to: &values, from: start)
      case .link(let relationship, let hasPosition):
        let target: Instance? = relationship.object(in: instance).map(relationship.instance)
        let key: Key? = target.flatMap { $0.isGone ? nil : $0.key }
        values.append(key.map(Value.integer) ?? .null)
        guard hasPosition else { continue }
        let rank: Int64 = instance[linkWord: relationship.slot]
        values.append(key == nil || rank == 0 ? .null : .integer(firstPosition + (rank - 1) * ChangeSet.positionStep))
      case .constant(let value):
        values.append(value)
      }
    }
  }
}

extension AttributeProperty {
  /// Appends the field's value, and refuses one that is too large.
  func encodeChecked(_ instance: Instance, into values: inout [Value]) throws {
    try encoding(instance) {
      let start: Int = values.count
      try encode(instance, into: &values)
      for value in values[start...] { try value.checkSize() }
    }
  }

  /// Runs `body`, and names the property and the model in what it throws.
  @inline(__always) func encoding(_ instance: Instance?, _ body: () throws -> Void) throws {
    do {
      try body()
    } catch {
      var failure: StoreError =
        error as? StoreError
        ?? StoreError(.unencodable, "Encoding threw \(type(of: error)).", remedy: "Correct the value.")
      failure.cause = "\(label) cannot be saved. \(failure.cause)"
      throw SwiftDataError(failure, models: instance.map { [$0.identifier] } ?? [])
    }
  }
}
