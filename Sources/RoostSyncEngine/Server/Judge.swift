#if Sync || SyncServer
  import RoostStore

  /// Makes one try at a request's changes, in the order that the rules need: rows, links, deletions, unique keys, places, counts.
  ///
  /// A try that breaks a rule names the changes at fault. It is then rolled back, and the next one leaves those out.
  struct Judge {
    /// Each try withdraws all that it finds, so only withdrawals that bring on others need more than two.
    static let mostTries: Int = 64
    static let tooTangled: SyncError = .pastLimit("rounds of conflicts", of: mostTries)

    private let hearing: Hearing
    private let changes: Spool
    private let limits: SyncLimits
    private let links: LinkJudge
    private let deletions: DeletionJudge
    private let rows: RowJudge

    init(_ hearing: Hearing, changes: Spool, values: ValueJudge, limits: SyncLimits) {
      (self.hearing, self.changes, self.limits) = (hearing, changes, limits)
      links = LinkJudge(hearing)
      deletions = DeletionJudge(hearing, links: links)
      rows = RowJudge(hearing, values: values, links: links, deletions: deletions)
    }

    private var ledger: SyncLedger { hearing.ledger }

    func run() throws {
      var (waiting, pairs, places): ([(range: Range<Int>, position: Int64)], [Range<Int>], [Range<Int>]) = ([], [], [])
      var (backlog, count): (RowJudge.Backlog, Int) = (RowJudge.Backlog(), 0)
      try changes.forEachLine(in: 0..<changes.count, limit: WireLimits.bodyBytes) { bytes, range in
        let line = try Line(bytes, in: hearing.names)
        count += max(line.count, 1)
        guard count <= limits.changeCount else {
          throw SyncError.pastLimit("the changes of one exchange", of: limits.changeCount)
        }
        switch line {
        case .rows(let line):
          try links.requireRisingOffers(in: line)
          let isOrdered: Bool = line.fields.contains { $0.side?.storage.inversePosition != nil }
          let position: Int64 =
            isOrdered && !line.items.isEmpty ? try ledger.transaction.reservePositions(line.items.count) : 0
          let before: Int = backlog.count
          try rows.take(line, from: position, in: .linking, noting: &backlog)
          if backlog.count > before { waiting.append((range, position)) }
        case .deletions(let model, let items): try deletions.take(items, of: model)
        case .pairs: pairs.append(range)
        case .places: places.append(range)
        case .losses: throw SyncError.malformed("a request has losses")
        }
        return true
      }
      try takeWaitingRows(waiting, backlog: backlog)
      guard !hearing.hasFoundFault else { return }
      for range in pairs {
        if case .pairs(let list, let items) = try line(at: range) { try links.take(items, of: list) }
      }
      _ = try hearing.editor.settleKeys()
      try deletions.carryOut()
      try blameClashes(of: hearing.editor.settleKeys())
      guard !hearing.hasFoundFault else { return }
      for culprit in try hearing.editor.bounds.culprits(in: ledger) { hearing.blame(culprit, for: .ruleBroken) }
      guard !hearing.hasFoundFault else { return }
      for range in places {
        if case .places(let list, let items) = try line(at: range) { try links.take(items, of: list) }
      }
      try links.reorder()
    }

    private func line(at range: Range<Int>) throws -> Line { try Line(changes.bytes(range)[...], in: hearing.names) }

    /// Parents are matched before their children, and each stored row has its new key before a new row is matched against it.
    private func takeWaitingRows(_ lines: [(range: Range<Int>, position: Int64)], backlog first: RowJudge.Backlog)
      throws
    {
      var (waiting, backlog): ([(range: Range<Int>, position: Int64)], RowJudge.Backlog) = (lines, first)
      var (round, isStuck, roundCount): (RowJudge.Round, Bool, Int) = (.linking, false, 0)
      while !waiting.isEmpty {
        roundCount += 1
        let parent: Int? = backlog.unmatched.min { ledger.schema.rank(of: $0) < ledger.schema.rank(of: $1) }
        if round == .forcing {
          round = .last
        } else if roundCount > 2 * Self.mostTries || (isStuck && parent == nil) {
          round = .forcing
        } else if let parent, !backlog.hasKeyTargets || (round == .linking && roundCount > 1) {
          round = .matching(root: parent)
        } else {
          round = .linking
        }
        let before: Int = exchange(&backlog, with: RowJudge.Backlog()).count
        waiting = try waiting.filter { range, position in
          let count: Int = backlog.count
          if case .rows(let line) = try line(at: range) {
            try rows.take(line, from: position, in: round, noting: &backlog)
          }
          return backlog.count > count
        }
        isStuck = backlog.count >= before
      }
    }

    /// A row that keeps its former key takes that from whoever has moved into it, and so on. All of them are found at once.
    private func blameClashes(of unsettled: [RowKey]) throws {
      var (queue, seen): ([RowKey], Set<RowKey>) = (unsettled, Set(unsettled))
      let isWaiting: (RowKey) -> Bool = Set(unsettled).contains
      while let place = queue.popLast() {
        guard let row = try ledger.rows.row(at: place) else { continue }
        let keys: [RowModel.UniqueKey] = row.model.uniqueKeys
        try ledger.rows.load(keys.flatMap(\.slots), into: [row])
        func rivals(for values: [KeyQueue.KeyValues?]) throws -> [WorkingRow] {
          try zip(keys, values).flatMap { try hearing.editor.keys.holders(of: [$1].compactMap { $0 }, in: $0).values }
            .filter { $0 != row.key }.compactMap { try ledger.rows.row(at: RowKey(root: place.root, key: $0)) }
        }
        if let renaming = rows.fields.renamings[place] {
          for cause in renaming.causes { hearing.blame(cause, for: .notUnique) }
          queue += try rivals(for: renaming.formerKeys).map(\.entry.place).filter { seen.insert($0).inserted }
        } else if isWaiting(place) {
          let spared: [WorkingRow] = try rivals(for: keys.map { KeyQueue.values(of: $0, in: row) }).filter(
            deletions.isDoomed)
          for rival in spared { hearing.noteSurvivor(rival.entry.id) }
          if spared.isEmpty { hearing.blame(.row(row.entry.id), for: .notUnique) }
        }
      }
      guard unsettled.isEmpty || hearing.hasFoundFault else { throw Self.tooTangled }
    }
  }
#endif
