#if Sync || SyncServer
  import RoostStore

  /// A row while it is being worked on: its entry in the ledger, and as much of its content as has been read or set.
  final class WorkingRow {
    enum SlotState: UInt8, Comparable {
      case unknown, known
      /// A link that has a new position, and the same target.
      case moved
      case changed

      static func < (left: SlotState, right: SlotState) -> Bool { left.rawValue < right.rawValue }
    }

    @exclusivity(unchecked) var entry: Entry { didSet { hasUnsavedEntry = true } }
    @exclusivity(unchecked) private(set) var model: RowModel
    @exclusivity(unchecked) private(set) var hasUnsavedEntry: Bool
    /// Whether it is still to be inserted.
    @exclusivity(unchecked) private(set) var isNew: Bool = false
    /// Set once a read has not found it, which only outside SQL brings about.
    @exclusivity(unchecked) var isMissing: Bool = false
    @exclusivity(unchecked) private(set) var states: [SlotState] = []
    @exclusivity(unchecked) private var cells: [Value] = []

    init(_ entry: Entry, model: RowModel, isSaved: Bool) {
      (self.entry, self.model, hasUnsavedEntry) = (entry, model, !isSaved)
    }

    var key: Key { entry.place.key }
    var rowID: RowID { RowID(entity: model.id, key: key) }
    var isLive: Bool { entry.state == .live }
    var needsWriting: Bool { isNew || states.contains { $0 > .known } }

    /// Makes it a row to insert.
    func start(as model: RowModel, cells: consuming [Value]) {
      (self.model, isNew, isMissing) = (model, true, false)
      (entry.entity, entry.state, entry.others) = (model.id, .live, [])
      (self.cells, states) = (cells, model.allChanged)
    }

    func has(_ slot: RowModel.Slot) -> Bool { !states.isEmpty && states[slot.index] != .unknown }

    /// The slot must have been read or set.
    subscript(slot: RowModel.Slot) -> ArraySlice<Value> { cells[slot.cells] }

    /// An attribute's. Nil for nil, and for a link.
    func value(in slot: RowModel.Slot) throws -> CodedValue? {
      slot.link == nil ? try Array(self[slot]).withRow(slot.value) : nil
    }

    func appendCells(_ range: Range<Int>, to values: inout [Value]) {
      for index in range { values.append(cells[index]) }
    }

    func target(in slot: RowModel.Slot) -> Key? { cells[slot.cells.lowerBound].integer }
    func position(in slot: RowModel.Slot) -> Int64? {
      slot.cells.count > 1 ? cells[slot.cells.lowerBound + 1].integer : nil
    }

    /// Frees the memory of a value that has only been read.
    func forget(_ slot: RowModel.Slot) {
      guard has(slot), states[slot.index] == .known else { return }
      for index in slot.cells { cells[index] = .null }
      states[slot.index] = .unknown
    }

    func set(_ slot: RowModel.Slot, to values: some Sequence<Value>, as state: SlotState) {
      note(slot, as: state)
      for (index, value) in zip(slot.cells, values) { cells[index] = value }
    }

    /// Changes the first cell, and clears any other.
    func set(_ slot: RowModel.Slot, toPlain value: consuming Value) {
      note(slot, as: .changed)
      cells[slot.cells.lowerBound] = value
      for index in slot.cells.dropFirst() { cells[index] = .null }
    }

    func set(_ slot: RowModel.Slot, toTarget target: Key?, at position: Int64?, as state: SlotState) {
      note(slot, as: state)
      cells[slot.cells.lowerBound] = Value(target)
      if slot.cells.count > 1 { cells[slot.cells.lowerBound + 1] = Value(position) }
    }

    private func note(_ slot: RowModel.Slot, as state: SlotState) {
      if states.isEmpty {
        cells = Array(repeating: .null, count: model.columns.count)
        states = Array(repeating: .unknown, count: model.slots.count)
      }
      if states[slot.index] < state { states[slot.index] = state }
    }
  }
#endif
