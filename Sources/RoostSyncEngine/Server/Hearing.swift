#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// What a server has decided about one request in its earlier tries.
  struct Rulings {
    var withdrawn: [Culprit: Loss.Reason] = [:]
    /// Rows whose deletion was asked for, and which turned out to stay. A new row may be one of them.
    var survivors: Set<GlobalID> = []
  }

  /// One try at judging a request: what all of its parts share.
  final class Hearing {
    /// The request takes the server to have rows that it has never heard of.
    struct UnknownRow: Error {}

    let ledger: SyncLedger
    let editor: Editor
    let header: RequestHeader
    let names: Vocabulary
    let rulings: Rulings
    /// The version of all that is taken just as it was sent, and so need not be sent back.
    let own: Version
    private(set) var aliases: [GlobalID: GlobalID] = [:]
    /// What this try has found at fault. If there is any, it is rolled back.
    private(set) var found: Rulings = Rulings()
    /// Offered positions up to here can be kept, since the store's own now lie beyond.
    private var highestOffer: Int64 = 0
    private let now: Stamp = Stamp(Date())

    init(_ ledger: SyncLedger, header: RequestHeader, names: Vocabulary, rulings: Rulings) throws {
      self.names = names
      (self.ledger, editor, self.header, self.rulings) = (ledger, try Editor(ledger), header, rulings)
      own = ledger.versions.next()
      try ledger.saveBatch()
      // The bound leaves half of all positions to the store, whatever a device says.
      guard let highest = header.highestPosition, (1..<1 << 60).contains(highest) else { return }
      try ledger.transaction.raisePositions(past: highest)
      highestOffer = highest
    }

    /// Whether a member can keep the position that it has on the device, which then need not hear of it again.
    /// That holds in a list which the request has begun, since all of its members are the device's.
    func keeps(_ position: Int64, inListOf owner: WorkingRow) -> Bool {
      position > 0 && position <= highestOffer && editor.hasInserted(owner)
    }

    /// The version for a mark of this exchange.
    func version(isAsSent: Bool) -> Version { isAsSent ? own : own + 1 }

    var hasFoundFault: Bool { !found.withdrawn.isEmpty || !found.survivors.isEmpty }

    func blame(_ culprit: Culprit, for reason: Loss.Reason) {
      if rulings.withdrawn[culprit] == nil { found.withdrawn[culprit] = reason }
    }

    func noteSurvivor(_ id: GlobalID) {
      if !rulings.survivors.contains(id) { found.survivors.insert(id) }
    }

    /// The row or the tombstone that an id of the request stands for. The answer tells the device what it needs to know of it.
    func find(_ id: GlobalID) throws -> WorkingRow? {
      guard var row = try ledger.rows.row(id) else { return nil }
      if row.entry.state == .alias {
        guard let survivor = try row.entry.others.first.flatMap(ledger.rows.row) else {
          throw StoreError.damagedSyncTables
        }
        (aliases[id], row) = (survivor.entry.id, survivor)
      }
      if !row.isLive, row.entry.version <= header.since { ledger.rows.revise(row) }
      return row
    }

    /// The same for the target of a link.
    func find(_ id: GlobalID, at side: LinkSide) throws -> WorkingRow? {
      guard let row = try find(id) else { return nil }
      guard !row.isLive || side.classes.contains(row.model.id) else {
        throw SyncError.malformed("a link leads to a row of another model")
      }
      return row
    }

    /// A device that offers all it has cannot be asked for more.
    func requireWholeOffer() throws {
      guard header.cursor == nil else { throw UnknownRow() }
    }

    /// The stamp that an edit gets. Nil if the stored one is not older. A clock that runs ahead wins only for now.
    func stamp(for sent: Stamp, over stored: Stamp) -> Stamp? {
      sent > stored ? min(sent, max(now, stored + 1)) : nil
    }

    /// - Parameter isAsSent: Whether the device has just this value and stamp.
    func mark(_ field: Int, of row: WorkingRow, stamp: Stamp, isAsSent: Bool) {
      ledger.rows.revise(row)
      row.entry.marks[field] = Mark(stamp: stamp, version: version(isAsSent: isAsSent))
    }

    /// Has the answer give the device a field's value, in place of the one that it sent.
    func echo(_ field: Int, of row: WorkingRow) {
      let mark: Mark = row.entry.marks[field]
      // A new row's link has no stamp until it is taken.
      guard mark.version <= header.since || mark.stamp < .hook else { return }
      self.mark(field, of: row, stamp: mark.stamp, isAsSent: false)
    }

    func echo(_ entry: PairEntry) {
      if entry.version <= header.since { entry.version = ledger.versions.next() }
    }

    /// A tombstone for an id that has had no row here.
    func addTombstone(_ id: GlobalID, of model: RowModel, seen: Stamp) {
      let version: Version = ledger.versions.next()
      ledger.rows.add(id, of: model, key: nil, marks: Marks(Mark(stamp: seen, version: version)), version: version)
        .entry.state = .deleted
    }

    func lose(_ values: [String: CodedValue], of id: GlobalID, _ model: RowModel, for reason: Loss.Reason) throws {
      var loss = Loss(reason: reason, model: model.name, row: id, time: now, values: values)
      loss.noteFormerNames(in: ledger.schema.layout)
      try LossLog(ledger.channel).put(loss, id: loss.id, version: ledger.versions.next())
    }

    /// What the store calls a field.
    func name(of field: Vocabulary.Field) -> String {
      field.slot?.attribute?.name ?? field.side?.relationships.last?.name ?? field.name
    }
  }
#endif
