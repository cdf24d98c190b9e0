#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// Records losses on a device, which still has the rows that the answer deletes.
  struct DeviceLosses {
    private let ledger: SyncLedger

    init(_ ledger: SyncLedger) {
      self.ledger = ledger
    }

    /// One that the server has found.
    func take(_ loss: Loss, id: GlobalID) throws {
      let log = LossLog(ledger.channel)
      guard try log.content(of: id) == nil else { return }
      var whole: Loss = loss
      if loss.reason == .deleted, let row = try ledger.rows.row(loss.row) {
        whole.rest = try values(of: row) { loss.values[$0.name] == nil && $0.slot?.attribute?.isExternal != true }
      }
      try log.put(whole, id: id, version: ledger.versions.nextReceived())
    }

    /// Gives up the edits of a deleted row, which the server will never hear of.
    func giveUpEdits(of row: WorkingRow) throws {
      let lost: [String: CodedValue] = try values(of: row) { ledger.isUnsent(row.entry.marks[$0.number].version) }
      let loss = Loss(reason: .deleted, model: row.model.name, row: row.entry.id, time: Stamp(Date()), values: lost)
      if !lost.isEmpty { try take(loss, id: loss.id) }
      row.entry.version = ledger.versions.nextReceived()
    }

    private func values(of row: WorkingRow, where isWanted: (Vocabulary.Field) -> Bool) throws -> [String: CodedValue] {
      let fields: [Vocabulary.Field] = (ledger.schema.own.model(row.model.id)?.fields ?? []).filter {
        !$0.isPosition && isWanted($0)
      }
      try ledger.rows.load(fields.compactMap(\.slot), into: [row])
      guard !row.isMissing else { return [:] }
      return Dictionary(try fields.map { ($0.name, try ledger.rows.storedValue(of: $0, in: row)) }) { $1 }
    }
  }
#endif
