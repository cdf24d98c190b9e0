#if Sync || SyncServer
  import RoostStore

  /// Makes the new rows of one line, with their attributes. Their links are left to be judged as edits.
  final class RowMaker {
    /// A row that the server does not know, before it is made.
    struct Draft {
      fileprivate var cells: [Value]
      /// The fields that are not as the device sent them.
      fileprivate var corrected: [Int] = []
      fileprivate(set) var isValid: Bool = true
      /// Nil unless the targets in its unique keys were known.
      fileprivate(set) var keys: [KeyQueue.KeyValues?]?
    }

    /// Only a key that the device knows says that two rows are the same.
    let keys: [RowModel.UniqueKey]
    private let line: RowsLine
    private let model: RowModel
    private let hearing: Hearing
    private let values: ValueJudge
    /// With their places in the line, and whether their type takes any value that fits their column.
    private let attributes: [(place: Int, slot: RowModel.Slot, isScalar: Bool)]
    /// The places of the to-ones that are part of a key.
    private let keyLinks: [Int]
    /// What the line does not give.
    private let absent: [RowModel.Slot]
    private let unmetNeed: String?
    private let hasAdapters: Bool

    init(for line: RowsLine, hearing: Hearing, values: ValueJudge) {
      let model: RowModel = line.model.rows
      func isGiven(_ slot: RowModel.Slot) -> Bool { line.fields.contains { $0.slot === slot && !$0.isPosition } }
      let keys: [RowModel.UniqueKey] = model.uniqueKeys.filter { $0.slots.allSatisfy(isGiven) }
      (self.line, self.model, self.hearing, self.values, self.keys) = (line, model, hearing, values, keys)
      attributes = line.fields.enumerated().compactMap { place, field in
        guard let slot = field.slot, let attribute = slot.attribute else { return nil }
        return (place, slot, field.adapter == nil && values.isScalar(attribute))
      }
      keyLinks = line.links.filter { place in keys.contains { $0.slots.contains { $0 === line.fields[place].slot } } }
      absent = model.slots.filter { !isGiven($0) }
      unmetNeed =
        model.requiredRelationships.first { !line.gives($0, to: hearing.ledger.schema, as: hearing.names) }?.name
      hasAdapters = line.fields.contains { $0.adapter != nil }
    }

    /// Nil unless the row is new and whole.
    func draft(of item: RowItem) throws -> Draft? {
      guard line.isWhole, try hearing.ledger.rows.row(item.id) == nil else { return nil }
      var draft = Draft(cells: Array(repeating: .null, count: model.columns.count))
      for (place, slot, isScalar) in attributes {
        let wire: CodedValue = line.value(of: item, at: place)
        if isScalar, let cell = slot.plainCell(for: wire) {
          draft.cells[slot.cells.lowerBound] = cell
        } else if let accepted = try values.accept(wire, in: slot, from: line.fields[place].adapter, over: { nil }) {
          draft.cells.replaceSubrange(slot.cells, with: accepted.cells)
          if !accepted.isAsSent { draft.corrected.append(slot.property) }
        } else if wire == .null, try setDefault(of: slot, in: &draft) {
          draft.corrected.append(slot.property)
        } else {
          draft.isValid = false
        }
      }
      var targets: [Int: Value] = [:]
      for place in keyLinks {
        guard let side = line.fields[place].side, let id = line.target(of: item, at: place) else { continue }
        guard let target = try hearing.find(id, at: side.opposite) else { return draft }
        if target.isLive { targets[side.link.number] = .integer(target.key) }
      }
      guard draft.isValid else { return draft }
      draft.keys = keys.map { KeyQueue.values(of: $0) { targets[$0.property] ?? draft.cells[$1] } }
      return draft
    }

    /// Takes the draft's values.
    func make(_ draft: inout Draft, _ item: RowItem) throws -> WorkingRow {
      var marks = Marks(mark(for: item.stamps.first))
      // Any edit beats what the device has not given.
      let unset = Mark(stamp: -1, version: hearing.own)
      for slot in absent {
        guard try slot.link != nil || setDefault(of: slot, in: &draft) else {
          throw lacking(slot.attribute?.name ?? "")
        }
        marks[slot.property] = Mark(stamp: -1, version: hearing.version(isAsSent: slot.link != nil))
      }
      if let unmetNeed { throw lacking(unmetNeed) }
      for place in line.links { marks[line.fields[place].number] = unset }
      for (place, slot, _) in item.stamps.isUniform && draft.corrected.isEmpty && !hasAdapters ? [] : attributes {
        marks[slot.property] = mark(
          for: item.stamps[place] - (line.fields[place].adapter == nil ? 0 : 1),
          isAsSent: !draft.corrected.contains(slot.property))
      }
      let row: WorkingRow = hearing.ledger.rows.add(
        item.id, of: model, key: try hearing.editor.newKey(for: model), marks: marks,
        version: hearing.ledger.versions.next())
      row.start(as: model, cells: exchange(&draft.cells, with: []))
      hearing.editor.insert(row, by: .row(item.id))
      return row
    }

    private func mark(for sent: Stamp, isAsSent: Bool = true) -> Mark {
      let stamp: Stamp = hearing.stamp(for: sent, over: -1) ?? sent
      return Mark(stamp: stamp, version: hearing.version(isAsSent: isAsSent && stamp == sent))
    }

    /// Returns false if the attribute has none.
    private func setDefault(of slot: RowModel.Slot, in draft: inout Draft) throws -> Bool {
      guard let given = try slot.attribute.flatMap(values.defaultValue) else { return false }
      if let cells = slot.values(for: given) { draft.cells.replaceSubrange(slot.cells, with: cells) }
      return true
    }

    private func lacking(_ property: String) -> SyncError {
      .needsNewerApp("A new \(model.name) needs a value for \(property), which this device cannot give.")
    }
  }

  extension RowsLine {
    /// Whether its new rows can have links along a relationship.
    fileprivate func gives(_ relationship: Catalog.Relationship, to schema: SyncSchema, as names: Vocabulary) -> Bool {
      guard let side = schema.side(of: relationship.id), relationship.link.isInOwnersRow else {
        return schema.side(of: relationship.id)?.link.sides.contains {
          $0.relationships.contains { names.view.relationship(ifAny: $0.id) != nil }
        } ?? true
      }
      return fields.contains { $0.side == side }
        || (side.link.isOneToOne && names.view.relationship(ifAny: relationship.id) != nil)
    }
  }
#endif
