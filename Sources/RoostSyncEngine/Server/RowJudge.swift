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
      let maker = RowMaker(for: line, hearing: hearing, values: values)
      let edits: [Int] = line.fields.indices.filter { !line.fields[$0].isPosition }
      for range in line.batches {
        try ledger.rows.fetch(line.ids(in: range))
        let stored: [WorkingRow] = try line.items[range].compactMap { try hearing.find($0.id) }.filter(\.isLive)
        guard stored.allSatisfy({ $0.model === model }) else {
          throw SyncError.malformed("a row has changed its class")
        }
        try ledger.rows.load(model.slots.filter { $0.link != nil || model.isInUniqueKey($0) }, into: stored)
        try links.prepare(for: line, range)
        var drafts: [RowMaker.Draft?] = try line.items[range].map(maker.draft)
        var holders: [[KeyQueue.KeyValues: Key]] = try maker.keys.indices.map { index in
          try hearing.editor.keys.holders(of: drafts.compactMap { $0?.keys?[index] }, in: maker.keys[index])
        }
        for item in line.items[range] {
          var (row, due): (WorkingRow?, [Int]) = (try hearing.find(item.id), edits)
          if row == nil, var draft = drafts[item.index - range.lowerBound].take() {
            switch try admission(of: draft, item, in: line, holders: holders, round: round, noting: &backlog) {
            case .notNow: continue
            case .merged: row = try hearing.find(item.id)
            case .new:
              (row, due) = (try maker.make(&draft, item), line.links)
              for (index, key) in (draft.keys ?? []).enumerated() { if let key { holders[index][key] = row?.key } }
            }
          }
          guard let row, row.isLive, !row.isMissing else {
            try refuse(item, in: line, deleted: row)
            continue
          }
          let wait: FieldJudge.Wait = try fields.take(
            due, of: item, in: line, into: row, at: position + Int64(item.index) * Catalog.Link.positionStep,
            mayWait: round != .last)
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
          || (line.fields.indices.contains {
            !line.fields[$0].isPosition && item.stamps[$0] > row.entry.marks.base.stamp
          } && row.entry.marks.base.version < hearing.own)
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
        (hearing.name(of: $1), try values.read(line.value(of: item, at: $0)) ?? .null)
      }
      return Dictionary(named) { $1 }
    }

    // MARK: - New rows

    private enum Admission {
      /// It waits, or is withdrawn.
      case notNow
      /// Its id has become an alias for the stored row that has its key.
      case merged
      case new
    }

    private func admission(
      of draft: RowMaker.Draft, _ item: RowItem, in line: RowsLine, holders: [[KeyQueue.KeyValues: Key]], round: Round,
      noting backlog: inout Backlog
    ) throws -> Admission {
      let (model, isForced): (RowModel, Bool) = (line.model.rows, round == .forcing || round == .last)
      var reason: Loss.Reason? = hearing.rulings.withdrawn[.row(item.id)] ?? (draft.isValid ? nil : .invalidValue)
      var hasNewTarget: Bool = false
      for index in line.links {
        let field: Vocabulary.Field = line.fields[index]
        guard let side = field.side, let id = line.target(of: item, at: index) else {
          if field.isRequired { reason = reason ?? .ruleBroken }
          continue
        }
        guard let target = try hearing.find(id, at: side.opposite) else { continue }
        if !target.isLive, field.bindsNewRows { reason = reason ?? .targetDeleted }
        hasNewTarget =
          hasNewTarget || (field.slot.map(model.isInUniqueKey) == true && hearing.editor.hasInserted(target))
      }
      var twins: [WorkingRow] = []
      for case (let key?, let holders) in zip(draft.keys ?? [], holders) {
        guard let twin = try holders[key].flatMap({ try ledger.rows.row(at: RowKey(root: model.root, key: $0)) })
        else { continue }
        if twin.isLive, !deletions.isDoomed(twin), !twins.contains(where: { $0 === twin }) { twins.append(twin) }
      }
      // No stored row can have a key that leads to a new row.
      let waits: Bool = draft.keys == nil ? !hasNewTarget : !twins.isEmpty && round != .matching(root: model.root)
      if waits, !isForced, reason == nil || !twins.isEmpty {
        backlog.count += 1
        if !twins.isEmpty { backlog.unmatched.insert(model.root) }
        return .notNow
      }
      if twins.count > 1 || twins.contains(where: { $0.model !== model }) { reason = .notUnique }
      if let reason, twins.isEmpty || reason != .targetDeleted {
        try withdraw(item, in: line, for: reason)
        return .notNow
      }
      guard let twin = twins.first else { return .new }
      let version: Version = ledger.versions.nextReceived()
      let alias: WorkingRow = ledger.rows.add(
        item.id, of: model, key: nil, marks: Marks(Mark(stamp: .hook, version: 0)), version: version)
      (alias.entry.state, alias.entry.others) = (.alias, [twin.entry.id])
      return .merged
    }
  }
#endif
