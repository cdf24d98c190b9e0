#if Sync || SyncServer
  import RoostStore

  /// Takes a request's rows: it finds the stored row for each, by id or by unique key, or else makes one.
  final class RowJudge {
    /// What a reading of a line may do. A line is read again for as long as some of its rows wait for others.
    enum Round: Equatable {
      /// A new row that has a stored row's key waits, since that one may yet be renamed or deleted.
      case linking
      /// The new rows of one table are merged into the stored ones that have their keys.
      case matching(root: Int)
      /// Keys that lead round in a cycle are not waited for.
      case forcing
      /// No target is waited for.
      case last
    }

    /// What a reading has left.
    struct Backlog {
      var count: Int = 0
      var hasKeyTargets: Bool = false
      /// The tables with rows that wait to be matched.
      var unmatched: Set<Int> = []
    }

    /// A row that the server does not know, before it is made.
    private struct Draft {
      let row: WorkingRow
      /// The fields that are not as the device sent them.
      var corrected: [Int] = []
      var isValid: Bool = true
      /// Nil unless the targets in its unique keys were known.
      var keys: [KeyQueue.KeyValues?]?
    }

    private let hearing: Hearing
    private let values: ValueJudge
    private let links: LinkJudge
    private let deletions: DeletionJudge
    let fields: FieldJudge

    init(_ hearing: Hearing, values: ValueJudge, links: LinkJudge, deletions: DeletionJudge) {
      (self.hearing, self.values, self.links, self.deletions) = (hearing, values, links, deletions)
      fields = FieldJudge(hearing, values: values, links: links)
    }

    private var ledger: SyncLedger { hearing.ledger }

    /// - Parameter position: That of the line's first row in the lists that it joins.
    func take(_ line: RowsLine, from position: Int64, in round: Round, noting backlog: inout Backlog) throws {
      let model: RowModel = line.model.rows
      // Only a key that the device knows says that two rows are the same.
      let keys: [RowModel.UniqueKey] = model.uniqueKeys.filter { key in
        key.slots.allSatisfy { slot in line.fields.contains { $0.slot === slot } }
      }
      for range in line.batches {
        try ledger.rows.fetch(line.ids(in: range))
        let stored: [WorkingRow] = try line.items[range].compactMap { try hearing.find($0.id) }.filter(\.isLive)
        guard stored.allSatisfy({ $0.model === model }) else {
          throw SyncError.malformed("a row has changed its class")
        }
        try ledger.rows.load(model.slots.filter { $0.link != nil || model.isInUniqueKey($0) }, into: stored)
        try links.prepare(for: line, range)
        let drafts: [Draft?] = try line.items[range].map { try draft(of: $0, in: line, keys: keys) }
        var holders: [[KeyQueue.KeyValues: Key]] = try keys.indices.map { index in
          try hearing.editor.keys.holders(of: drafts.compactMap { $0?.keys?[index] }, in: keys[index])
        }
        for (index, draft) in zip(range, drafts) {
          let item: RowItem = line.items[index]
          var row: WorkingRow? = try hearing.find(item.id)
          if row == nil, let draft {
            guard try admit(draft, item, in: line, keys: keys, holders: &holders, round: round, noting: &backlog) else {
              continue
            }
            row = try hearing.find(item.id)
          }
          guard let row, row.isLive, !row.isMissing else {
            try refuse(item, in: line, deleted: row)
            continue
          }
          let wait: FieldJudge.Wait = try fields.take(
            item, in: line, into: row, at: position + Int64(index) * Catalog.Link.positionStep, mayWait: round != .last)
          if wait != .nothing {
            (backlog.count, backlog.hasKeyTargets) = (backlog.count + 1, backlog.hasKeyTargets || wait == .keyTarget)
          }
        }
        try hearing.editor.flush()
      }
      links.endBatch()
    }

    /// An edit of a row that is gone.
    private func refuse(_ item: RowItem, in line: RowsLine, deleted row: WorkingRow?) throws {
      guard let row else {
        try hearing.requireWholeOffer()
        return try withdraw(item, in: line, for: .deleted)
      }
      if row.isLive { ledger.bury(row) }
      // A whole row may only be offered again, as the device that deleted it had it. One withdrawn here has its loss already.
      guard
        !line.isWhole
          || (item.stamps.highest > row.entry.marks.base.stamp && row.entry.marks.base.version < hearing.own)
      else {
        return
      }
      try hearing.lose(sentValues(of: item, in: line), of: row.entry.id, row.model, for: .deleted)
    }

    private func withdraw(_ item: RowItem, in line: RowsLine, for reason: Loss.Reason) throws {
      hearing.addTombstone(item.id, of: line.model.rows, seen: item.stamps.highest)
      try hearing.lose(sentValues(of: item, in: line), of: item.id, line.model.rows, for: reason)
    }

    private func sentValues(of item: RowItem, in line: RowsLine) throws -> [String: CodedValue] {
      let named: [(String, CodedValue)] = try line.fields.enumerated().filter { !$1.isPosition }.map {
        (hearing.name(of: $1), try values.read(item.value(at: $0)) ?? .null)
      }
      return Dictionary(named) { $1 }
    }

    // MARK: - New rows

    /// Nil unless the row is new and whole.
    private func draft(of item: RowItem, in line: RowsLine, keys: [RowModel.UniqueKey]) throws -> Draft? {
      guard line.isWhole, try ledger.rows.row(item.id) == nil else { return nil }
      let model: RowModel = line.model.rows
      let blank = Entry(
        place: RowKey(root: 0, key: 0), version: 0, marks: Marks(Mark(stamp: 0, version: 0)), id: item.id,
        entity: model.id)
      var draft = Draft(row: WorkingRow(blank, model: model, isSaved: true))
      var hasKeyTargets: Bool = true
      for (index, field) in line.fields.enumerated() {
        switch field.kind {
        case .attribute(let slot):
          guard let attribute = slot.attribute, case let wire = item.value(at: index) else { continue }
          if let accepted = try values.accept(wire, as: attribute, from: field.adapter, over: { nil }) {
            draft.row.set(slot, to: accepted.cells, as: .changed)
            if !accepted.isAsSent { draft.corrected.append(field.number) }
          } else if wire == .null, let given = try values.defaultValue(of: attribute) {
            draft.row.set(slot, to: attribute.columns.cells(for: given) ?? [], as: .changed)
            draft.corrected.append(field.number)
          } else {
            draft.isValid = false
          }
        case .target(let slot, let link) where keys.contains { $0.slots.contains { $0 === slot } }:
          let id: GlobalID? = try item.value(at: index).optionalID()
          let target: WorkingRow? = try id.flatMap { try hearing.find($0, at: link.sides[1]) }
          hasKeyTargets = hasKeyTargets && (id == nil || target != nil)
          draft.row.set(slot, to: [Value(target.flatMap { $0.isLive ? $0.key : nil })], as: .changed)
        default: break
        }
      }
      if hasKeyTargets, draft.isValid { draft.keys = keys.map { KeyQueue.values(of: $0, in: draft.row) } }
      return draft
    }

    /// Makes the row, or an alias for the stored one that has its key. Returns false if it waits, or is withdrawn.
    private func admit(
      _ draft: Draft, _ item: RowItem, in line: RowsLine, keys: [RowModel.UniqueKey],
      holders: inout [[KeyQueue.KeyValues: Key]],
      round: Round, noting backlog: inout Backlog
    ) throws -> Bool {
      let (model, isForced): (RowModel, Bool) = (line.model.rows, round == .forcing || round == .last)
      var reason: Loss.Reason? = hearing.rulings.withdrawn[.row(item.id)] ?? (draft.isValid ? nil : .invalidValue)
      var hasNewTarget: Bool = false
      for (index, field) in line.fields.enumerated() {
        guard let side = field.side else { continue }
        guard let id = try item.value(at: index).optionalID() else {
          if side.relationships.contains(where: { $0.isRequiredToOne && !$0.isRetired }) {
            reason = reason ?? .ruleBroken
          }
          continue
        }
        guard let target = try hearing.find(id, at: side.opposite) else { continue }
        if !target.isLive, side.bindsNewRows { reason = reason ?? .targetDeleted }
        hasNewTarget =
          hasNewTarget || (field.slot.map(model.isInUniqueKey) == true && hearing.editor.hasInserted(target))
      }
      let twins: [WorkingRow] = try Set(
        zip(draft.keys ?? [], holders).compactMap { key, holders in key.flatMap { holders[$0] } }
      )
      .compactMap { try ledger.rows.row(at: RowKey(root: model.root, key: $0)) }.filter {
        $0.isLive && !deletions.isDoomed($0)
      }
      // No stored row can have a key that leads to a new row.
      let waits: Bool = draft.keys == nil ? !hasNewTarget : !twins.isEmpty && round != .matching(root: model.root)
      if waits, !isForced, reason == nil || !twins.isEmpty {
        backlog.count += 1
        if !twins.isEmpty { backlog.unmatched.insert(model.root) }
        return false
      }
      if twins.count > 1 || twins.contains(where: { $0.model !== model }) { reason = .notUnique }
      if let reason, twins.isEmpty || reason != .targetDeleted {
        try withdraw(item, in: line, for: reason)
        return false
      }
      if let twin = twins.first {
        let version: Version = ledger.versions.nextReceived()
        let alias: WorkingRow = ledger.rows.add(
          item.id, of: model, key: nil, marks: Marks(Mark(stamp: .hook, version: 0)), version: version)
        (alias.entry.state, alias.entry.others) = (.alias, [twin.entry.id])
        return true
      }
      let row: WorkingRow = try make(draft, item, in: line)
      for (index, key) in (draft.keys ?? []).enumerated() { if let key { holders[index][key] = row.key } }
      return true
    }

    /// Gives it its attributes. Its links are left to be judged as edits.
    private func make(_ draft: Draft, _ item: RowItem, in line: RowsLine) throws -> WorkingRow {
      let (model, version): (RowModel, Version) = (line.model.rows, ledger.versions.next())
      func mark(for sent: Stamp, isAsSent: Bool = true) -> Mark {
        let stamp: Stamp = hearing.stamp(for: sent, over: -1) ?? sent
        return Mark(stamp: stamp, version: isAsSent && stamp == sent ? hearing.own : version)
      }
      let row: WorkingRow = ledger.rows.add(
        item.id, of: model, key: try hearing.editor.newKey(for: model), marks: Marks(mark(for: item.stamps.first)),
        version: version)
      row.start(as: model)
      hearing.editor.insert(row, by: .row(item.id))
      // Any edit beats what the device has not given.
      let unset = Mark(stamp: -1, version: hearing.own)
      for slot in model.slots {
        if slot.link == nil, draft.row.has(slot) {
          row.set(slot, to: draft.row[slot], as: .changed)
        } else if let attribute = slot.attribute {
          guard let given = try values.defaultValue(of: attribute) else { throw lacking(attribute.name, in: model) }
          row.set(slot, to: attribute.columns.cells(for: given) ?? [], as: .changed)
          row.entry.marks[slot.property] = Mark(stamp: -1, version: version)
        } else {
          row.entry.marks[slot.property] = unset
        }
      }
      if let need = model.requiredRelationships.first(where: { !line.gives($0, to: ledger.schema, as: hearing.names) })
      {
        throw lacking(need.name, in: model)
      }
      for (index, field) in line.fields.enumerated() where !field.isPosition {
        guard case .attribute = field.kind else {
          row.entry.marks[field.number] = unset
          continue
        }
        row.entry.marks[field.number] = mark(
          for: item.stamps[index] - (field.adapter == nil ? 0 : 1), isAsSent: !draft.corrected.contains(field.number))
      }
      return row
    }

    private func lacking(_ property: String, in model: RowModel) -> SyncError {
      SyncError(
        .deviceIsOlder, "A new \(model.name) needs a value for \(property), which this device cannot give.",
        remedy: "Upgrade the app. Its unsent changes are kept.")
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
