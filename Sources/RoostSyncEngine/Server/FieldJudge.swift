#if Sync || SyncServer
  import RoostStore

  /// Takes the fields of one row that the server has, or has just made. The later edit of each wins.
  final class FieldJudge {
    /// An edit of a stored row's unique key.
    struct Renaming {
      var causes: [Culprit] = []
      let formerKeys: [KeyQueue.KeyValues?]
    }

    /// What a row's fields still wait for.
    enum Wait: Comparable {
      case nothing
      /// A target that the request has yet to make.
      case target
      /// The same as part of a unique key, which no new row can be matched against until then.
      case keyTarget
    }

    private let hearing: Hearing
    private let values: ValueJudge
    private let links: LinkJudge
    private(set) var renamings: [RowKey: Renaming] = [:]

    init(_ hearing: Hearing, values: ValueJudge, links: LinkJudge) {
      (self.hearing, self.values, self.links) = (hearing, values, links)
    }

    /// - Parameters:
    ///   - fields: Their places in the line.
    ///   - position: For the row in the lists that it joins.
    ///   - mayWait: Whether an unknown target may still come.
    func take(
      _ fields: [Int], of item: RowItem, in line: RowsLine, into row: WorkingRow, at position: Int64, mayWait: Bool
    ) throws -> Wait {
      var wait: Wait = .nothing
      var lost: [Loss.Reason: [String: CodedValue]] = [:]
      let isMerged: Bool = line.isWhole && row.entry.id != item.id
      for index in fields {
        let field: Vocabulary.Field = line.fields[index]
        let cause: Culprit = .field(item.id, field.number)
        var wire: CodedValue { line.value(of: item, at: index) }
        var stamp: Stamp? = hearing.stamp(for: item.stamps[index], over: row.entry.marks[field.number].stamp)
        if isMerged {
          guard
            let settled = try merge(
              field, wire, into: row, stamp: stamp, lost: &lost[.merged, default: [:]], mayWait: mayWait)
          else {
            wait = max(wait, .target)
            continue
          }
          stamp = settled
        }
        var reason: Loss.Reason? = stamp == nil ? nil : hearing.rulings.withdrawn[cause]
        if let stamp, reason == nil {
          try noteRenaming(of: row, in: field, by: cause)
          let isAsSent: Bool = stamp == item.stamps[index] && row.entry.id == item.id
          switch try set(
            index, of: item, in: line, into: row, at: position, stamp: stamp, isAsSent: isAsSent, mayWait: mayWait)
          {
          case .taken: continue
          case .waits:
            wait = max(wait, field.slot.map(row.model.isInUniqueKey) == true && !row.isNew ? .keyTarget : .target)
            continue
          case .lost(let why): reason = why
          }
        }
        if let reason { lost[reason, default: [:]][hearing.name(of: field)] = try values.read(wire) ?? .null }
        hearing.echo(field.number, of: row)
        if case .target(_, let link) = field.kind, link.isOrdered {
          hearing.echo(link.positionField, of: row)
        }
      }
      for (reason, values) in lost where !values.isEmpty {
        try hearing.lose(values, of: row.entry.id, row.model, for: reason)
      }
      return wait
    }

    /// Two rows that were made apart have one unique key. Where they differ, the value that gives way is a loss.
    ///
    /// Returns the stamp with which to take the newcomer's, if any. It returns nil itself if a target is still to come.
    private func merge(
      _ field: Vocabulary.Field, _ wire: CodedValue, into row: WorkingRow, stamp: Stamp?,
      lost: inout [String: CodedValue], mayWait: Bool
    ) throws -> Stamp?? {
      let stored: CodedValue = try hearing.ledger.rows.storedValue(of: field, in: row)
      var sent: CodedValue = try values.read(wire) ?? .null
      if field.side != nil {
        guard let id = wire.linkedID else { return .some(nil) }
        guard let target = try hearing.find(id) else { return mayWait ? nil : .some(nil) }
        sent = .string(target.entry.id.text)
        if stored == .null { return .some(stamp ?? row.entry.marks[field.number].stamp + 1) }
      }
      guard sent.jsonBytes != stored.jsonBytes else { return .some(nil) }
      // A device that has just joined has only its defaults.
      let isTaken: Bool = stamp != nil && hearing.header.joining != true
      let given: CodedValue = isTaken ? stored : sent
      if given != .null { lost[hearing.name(of: field)] = given }
      return .some(isTaken ? stamp : nil)
    }

    private enum Outcome {
      case taken, waits
      /// Without a reason, a later edit has won.
      case lost(Loss.Reason?)
    }

    private func set(
      _ index: Int, of item: RowItem, in line: RowsLine, into row: WorkingRow, at position: Int64, stamp: Stamp,
      isAsSent: Bool, mayWait: Bool
    ) throws -> Outcome {
      let field: Vocabulary.Field = line.fields[index]
      if case .attribute(let slot) = field.kind {
        let wire: CodedValue = line.value(of: item, at: index)
        let accepted: ValueJudge.Accepted? = try values.accept(wire, in: slot, from: field.adapter) {
          try hearing.ledger.rows.load([slot], into: [row])
          return try? row.value(in: slot)
        }
        guard let accepted else { return .lost(.invalidValue) }
        row.set(slot, to: accepted.cells, as: .changed)
        // After a restore, a device that has all of the value is to win over one that has only part of it.
        hearing.mark(
          field.number, of: row, stamp: field.adapter == nil ? stamp : stamp - 1,
          isAsSent: isAsSent && accepted.isAsSent)
        return .taken
      }
      guard let side = field.side else { return .lost(nil) }
      let id: GlobalID? = line.target(of: item, at: index)
      let target: WorkingRow? = try id.flatMap { try hearing.find($0, at: side.opposite) }
      if id != nil, target?.isLive != true {
        if target == nil, mayWait { return .waits }
        if target == nil { try hearing.requireWholeOffer() }
        if hearing.editor.hasInserted(row), field.bindsNewRows { hearing.blame(.row(item.id), for: .targetDeleted) }
        return .lost(.targetDeleted)
      }
      var place = LinkJudge.Place(position: position)
      if let column = line.positions[index], let offer = try line.value(of: item, at: column).position(), let target,
        target.entry.id == id, hearing.keeps(offer, inListOf: target)
      {
        place = LinkJudge.Place(position: offer, isAsSent: item.stamps[column] == stamp)
      }
      let isTaken: Bool = try links.set(
        side, of: row, to: target, at: place, stamp: stamp, isAsSent: isAsSent && target?.entry.id == id,
        by: hearing.editor.hasInserted(row) && field.bindsNewRows ? .row(item.id) : .field(item.id, field.number))
      return isTaken ? .taken : .lost(nil)
    }

    private func noteRenaming(of row: WorkingRow, in field: Vocabulary.Field, by cause: Culprit) throws {
      guard let slot = field.slot, row.model.isInUniqueKey(slot), !hearing.editor.hasInserted(row) else { return }
      try hearing.ledger.rows.load(row.model.uniqueKeys.flatMap(\.slots), into: [row])
      renamings[
        row.entry.place, default: Renaming(formerKeys: row.model.uniqueKeys.map { KeyQueue.values(of: $0, in: row) })
      ]
      .causes.append(cause)
    }
  }
#endif
