/// How far one reader has followed a store's history. Contexts and observers all move on through this.
package final class StoreCursor {
  package enum News {
    /// The next saves, of which none is missing.
    case records([HistoryRecord])
    /// Anything may have changed: history has been deleted, is too long to be worth reading, or was bypassed in SQL.
    case gap
    /// The store has gone back to before the cursor, as after a restore or a failover.
    case lostPast
  }

  private static let recordsPerRead: Int = 256

  @exclusivity(unchecked) package private(set) var head: Head

  package init(at head: Head = Head()) {
    self.head = head
  }

  /// For a reader that has nothing to bring up to date.
  package func move(to head: Head) {
    self.head = head
  }

  /// For a reader's own save.
  package func pass(_ moment: Moment) {
    head.moment = moment
  }

  /// Gives `take` what has happened up to `target` or a little beyond, and moves past whatever it has taken.
  ///
  /// - Parameter limit: The most saves that are worth reading one by one.
  package func advance(
    to target: Head, in reader: any StoreReader, limit: Int = .max, take: (News) throws -> Void
  ) throws {
    let isRecorded: Bool = head.unrecordedChanges == target.unrecordedChanges && target.number - head.number <= limit
    while !head.moment.agrees(with: target.moment) {
      switch try reader.sequel(to: head.moment, limit: isRecorded ? Self.recordsPerRead : 0) {
      case .lost:
        return try skip(to: target, with: .lostPast, take)
      case .records(let records) where !records.isEmpty:
        try take(.records(records))
        head.moment = records[records.count - 1].moment
        if head.number >= target.number { return }
      default:
        // A cursor that is past the target has missed nothing.
        if isRecorded, target.number < head.number { return }
        return try skip(to: target, with: .gap, take)
      }
    }
    if !isRecorded { try skip(to: target, with: .gap, take) }
  }

  private func skip(to target: Head, with news: News, _ take: (News) throws -> Void) rethrows {
    try take(news)
    head = target
  }
}
