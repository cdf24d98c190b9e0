import RoostStore

/// Makes one context's instances of one class from fetched rows.
final class RowLoader {
  /// It holds no counted reference, so that going through the steps for each row retains nothing.
  private struct Step {
    let place: EntityBinding.LoadStep
    let memo: Unmanaged<CaseMemo>?
  }

  let binding: EntityBinding
  private let steps: UnsafeMutableBufferPointer<Step>
  private let swiftType: any PersistentModel.Type
  private let typeAddress: UnsafeRawPointer
  private let stateOffset: Int
  private let hasConstants: Bool
  private let hasUnknownLinks: Bool

  /// - Parameter table: Must outlive the loader, which borrows its memos.
  init(_ binding: EntityBinding, in table: SessionTable) {
    self.binding = binding
    (swiftType, typeAddress, stateOffset) = (binding.type.swiftType, binding.type.address, binding.type.stateOffset)
    (hasConstants, hasUnknownLinks) = (binding.hasConstants, !binding.unknownLinkSlots.isEmpty)
    steps = .allocate(capacity: binding.loadSteps.count)
    for (index, place) in binding.loadSteps.enumerated() {
      let memo: CaseMemo? =
        place.shortcut == .smallEnum ? table.memo(for: binding.type.properties[place.property]) : nil
      steps.initializeElement(at: index, to: Step(place: place, memo: memo.map(Unmanaged.passUnretained)))
    }
  }

  deinit {
    steps.deallocate()
  }

  /// - Parameter omitted: The catalog's numbers for the attributes that the query left out.
  func load(_ row: Row, key: Key, omitting omitted: [Int], in session: Session) throws -> Instance {
    let blank: _Blank = hasConstants ? try constants(in: row, key: key, session: session) : .placeholders
    let instance = Instance(blank: blank, of: swiftType, typeAddress: typeAddress, stateOffset: stateOffset)
    let (cells, base): (UnsafePointer<Cell>, UnsafeMutableRawPointer) = (
      row.baseAddress.unsafelyUnwrapped, instance.address
    )
    let isPartial: Bool = !omitted.isEmpty
    var bulk: Int = 0
    // A copy of a whole step would go through the stack, and stall.
    for index in 0..<steps.count {
      let step: UnsafeMutablePointer<Step> = steps.baseAddress.unsafelyUnwrapped + index
      let cell: UnsafePointer<Cell> = cells + step.pointee.place.cell
      if let slot = step.pointee.place.linkSlot {
        instance.didLoad(word: max(cell.pointee.integer ?? noLink, noLink), slot: slot)
        continue
      }
      if isPartial, omitted.contains(binding.propertyIDs[step.pointee.place.property]) { continue }
      let field: UnsafeMutableRawPointer = base + step.pointee.place.offset
      bulk &+= cell.pointee.bulk
      if step.pointee.place.shortcut.load(cell, into: field) { continue }
      if step.pointee.memo?._withUnsafeGuaranteedRef({ $0.load(cell, width: step.pointee.place.width, into: field) })
        == true
      {
        continue
      }
      do { try decode(step.pointee, from: row, into: instance, key: key, session: session) } catch {
        // Its `deinit` may read the fields that are still empty.
        instance.becomePlaceholder(for: nil)
        throw error
      }
    }
    if hasUnknownLinks { for slot in binding.unknownLinkSlots { instance.didLoad(word: unknownLink, slot: slot) } }
    session.trimmer.noteBulk(bulk)
    return instance
  }

  @inline(__always) func makes(_ instance: Instance) -> Bool { instance.state.pointee.type == typeAddress }

  /// Calls `body` for each property of a loaded instance that is not plainly what the row holds.
  @inline(__always) func forEachDifference(
    about instance: Instance, in row: Row, body: (EntityBinding.LoadStep) -> Void
  ) {
    let cells: UnsafePointer<Cell> = row.baseAddress.unsafelyUnwrapped
    for step in steps {
      let place: EntityBinding.LoadStep = step.place
      let isSame: Bool =
        place.linkSlot.map { instance[linkWord: $0] == cells[place.cell].integer ?? noLink }
        ?? place.shortcut.matches(cells + place.cell, field: instance.address + place.offset)
      if !isSame { body(place) }
    }
  }

  private func decode(_ step: Step, from row: Row, into instance: Instance, key: Key, session: Session) throws {
    let place: EntityBinding.LoadStep = step.place
    let attribute: AttributeProperty = unsafeDowncast(
      binding.type.properties[place.property], to: AttributeProperty.self)
    try session.decoding(attribute, of: binding, key: key) {
      try attribute.load(row, at: place.cell, into: instance)
      step.memo?.takeUnretainedValue().learn(
        row.baseAddress.unsafelyUnwrapped + place.cell, width: place.width, from: instance.address + place.offset)
    }
  }

  private func constants(in row: Row, key: Key, session: Session) throws -> _Blank {
    var values: [Int: Any] = [:]
    for step in steps {
      guard let attribute = binding.type.properties[step.place.property] as? AttributeProperty,
        attribute.kind == .constant
      else { continue }
      try session.decoding(attribute, of: binding, key: key) {
        values[attribute.index] = try attribute.decode(row, at: step.place.cell)
      }
    }
    return _Blank { [values] in values[$0.index] }
  }
}
