import Foundation

/// What tells one save's history record from any other that may have taken its number.
package struct Receipt: Hashable, Sendable {
  package enum Outcome {
    case committed(HistoryRecord)
    case lost
    /// The record that would tell has been deleted.
    case unknown
  }

  private let number: SaveNumber
  private let time: Date
  private let process: Int

  package init(_ record: HistoryRecord) {
    (number, time, process) = (record.number, record.time, record.process)
  }

  /// What became of the save. It takes a transaction because holding the write lock proves that the save has ended.
  /// A save that is found counts once that transaction has committed.
  package func outcome(in transaction: any StoreTransaction) throws -> Outcome {
    guard try transaction.head().number >= number else { return .lost }
    guard let record = try transaction.history(after: number - 1, limit: 1).first, record.number == number else {
      return .unknown
    }
    guard Receipt(record) == self else { return .lost }
    // A server shows a commit before its standby has it, if the wait for that was cut short.
    try transaction.confirmReads()
    return .committed(record)
  }
}
