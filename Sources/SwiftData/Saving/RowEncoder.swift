import RoostStore

/// Gives the column values of some properties of one class.
final class RowEncoder {
  /// It holds no counted reference, so that going through the steps for each row retains nothing.
  private enum Step {
    case plain(Unmanaged<AttributeProperty>, Shortcut, offset: Int)
    case smallEnum(Unmanaged<AttributeProperty>, Unmanaged<CaseMemo>, width: Int)
    /// The natural-sort keys of the attribute just before, which is at this place in `sorted`.
    case orderKeys(Int)
    case link(Unmanaged<RelationshipProperty>, hasPosition: Bool)
    case null
    case className
  }

  let binding: EntityBinding
  private let typeAddress: UnsafeRawPointer
  @exclusivity(unchecked) private var steps: [Step] = []
  private var columns: [String] = []
  private var sorted: [Catalog.Attribute] = []

  /// - Parameters:
  ///   - nulled: Those of `properties` to write as null.
  ///   - table: Must outlive the encoder, which borrows its memos.
  init(
    _ properties: [Property], nulling nulled: [Property] = [], isInsertion: Bool, binding: EntityBinding,
    table: SessionTable
  ) {
    self.binding = binding
    typeAddress = binding.type.address
    if isInsertion, binding.entity.hasDiscriminator {
      columns.append(Names.entity)
      steps.append(.className)
    }
    for property in properties {
      let (names, own): ([String], [Step]) = plan(property, table: table)
      columns += names
      steps += nulled.contains { $0 === property } ? names.map { _ in .null } : own
    }
  }

  private func plan(_ property: Property, table: SessionTable) -> (columns: [String], steps: [Step]) {
    let binding: EntityBinding = table.binding(declaring: property)
    if let relationship = property as? RelationshipProperty {
      guard let link = binding.links[property.index], link.kind == .ownerColumn else { return ([], []) }
      let step: Step = .link(.passUnretained(relationship), hasPosition: link.inversePosition != nil)
      return ([link.member] + [link.inversePosition].compactMap { $0 }, [step])
    }
    let attribute: AttributeProperty = unsafeDowncast(property, to: AttributeProperty.self)
    let stored: Catalog.Attribute = binding.layout.attribute(binding.id(of: attribute))
    let step: Step =
      attribute.shortcut == .smallEnum
      ? .smallEnum(.passUnretained(attribute), .passUnretained(table.memo(for: attribute)), width: stored.columns.count)
      : .plain(.passUnretained(attribute), attribute.shortcut, offset: attribute.offset)
    guard !stored.orderColumns.isEmpty else { return (stored.columns.map(\.name), [step]) }
    sorted.append(stored)
    return ((stored.columns + stored.orderColumns).map(\.name), [step, .orderKeys(sorted.count - 1)])
  }

  /// Nil for an update that has no column to write.
  func update(_ instances: [Instance], firstPosition: Int64) -> RowBatch? {
    guard !columns.isEmpty else { return nil }
    return RowBatch(table: binding.entity.definition.table, columns: columns, count: instances.count) {
      try self.encode(instances[$0], firstPosition: firstPosition, into: &$1)
    }
  }

  /// All classes of a hierarchy write the same columns, so that their rows can go in together, in the order of keys.
  static func insertion(of instances: [Instance], into table: SessionTable, firstPosition: Int64) -> RowBatch {
    var encoder: RowEncoder = table.insertionEncoder(for: instances[0].type)
    return RowBatch(table: table.root.entity.definition.table, columns: encoder.columns, count: instances.count) {
      let instance: Instance = instances[$0]
      if instance.state.pointee.type != encoder.typeAddress { encoder = table.insertionEncoder(for: instance.type) }
      try encoder.encode(instance, firstPosition: firstPosition, into: &$1)
    }
  }

  private func encode(_ instance: Instance, firstPosition: Int64, into values: inout [Value]) throws {
    values.append(.integer(instance.key))
    for step in steps {
      switch step {
      case .plain(let attribute, let shortcut, let offset):
        if shortcut.encode(instance.address + offset, into: &values) { continue }
        try attribute.takeUnretainedValue().encodeChecked(instance, into: &values)
      case .smallEnum(let reference, let memo, let width):
        let attribute: AttributeProperty = reference.takeUnretainedValue()
        try attribute.encoding(instance) {
          try memo.takeUnretainedValue().encode(attribute, of: instance, width: width, into: &values)
        }
      case .orderKeys(let index):
        sorted[index].appendOrderKeys(to: &values, from: values.count - sorted[index].columns.count)
      case .link(let reference, let hasPosition):
        let relationship: RelationshipProperty = reference.takeUnretainedValue()
        let target: Instance? = relationship.object(in: instance).map(relationship.instance)
        let key: Key? = target.flatMap { $0.isGone ? nil : $0.key }
        values.append(key.map(Value.integer) ?? .null)
        guard hasPosition else { continue }
        let rank: Int64 = instance[linkWord: relationship.slot]
        values.append(key == nil || rank == 0 ? .null : .integer(firstPosition + (rank - 1) * ChangeSet.positionStep))
      case .null:
        values.append(.null)
      case .className:
        values.append(.text(binding.type.name))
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
