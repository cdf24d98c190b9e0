import Foundation

/// The number of a history record. It rises with each save.
package typealias SaveNumber = Int64

/// A point in a store's past, by which a context, an observer or a token remembers how far it has read.
///
/// A number alone would not do. A restore or a failover takes the store back, and later saves then use the same numbers
/// again. The time of the record tells those apart.
package struct Moment: Equatable, Sendable {
  package let number: SaveNumber
  /// In whole microseconds since 2001, which any coding keeps exactly. Nil where it is not known.
  package let mark: Int64?

  package init(number: SaveNumber, mark: Int64? = nil) {
    self.number = number
    self.mark = mark
  }

  init(number: SaveNumber, time: Date?) {
    let microseconds: Double? = time.map { ($0.timeIntervalSinceReferenceDate * 1e6).rounded() }
    self.init(number: number, mark: microseconds.flatMap { Int64(exactly: $0) })
  }

  /// From a history row's first two columns.
  init(_ row: Row) {
    let time: Date? = if case .real(let seconds) = row[1] { Date(timeIntervalSinceReferenceDate: seconds) } else { nil }
    self.init(number: row[0].integer ?? 0, time: time)
  }

  /// Whether the two may be the same record.
  package func agrees(with other: Moment) -> Bool {
    number == other.number && (mark == other.mark || mark == nil || other.mark == nil)
  }
}

/// How far a store has come, as one reader sees it.
package struct Head: Equatable, Sendable {
  /// That of the newest history record.
  package var moment: Moment
  /// Rises when the store is seen to have changed without a record, as it does when someone edits it in SQL.
  package var unrecordedChanges: Int = 0

  package init(_ moment: Moment = Moment(number: 0)) {
    self.moment = moment
  }

  package var number: SaveNumber { moment.number }
}

/// What has followed a moment, as far as the store can tell.
package enum Sequel {
  /// The next records, of which none is missing. There are none if nothing has followed.
  case records([HistoryRecord])
  /// Something has followed, and history does not say all of it.
  case gap
  /// The moment is not in the store's past: the store has gone back to before it.
  case lost
}

extension HistoryRecord {
  package var moment: Moment { Moment(number: number, time: time) }
}
