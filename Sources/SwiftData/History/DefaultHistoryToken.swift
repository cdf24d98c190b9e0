import RoostStore

/// A place in the history of one of Roost's stores. Tokens of different stores are in the order of their times.
public struct DefaultHistoryToken: HistoryToken {
  private let storeTokens: [String: Int64]
  /// See ``Moment/mark``. A token in Apple's coded form has none, and is known by its number alone.
  private let mark: Int64?

  init(store: String, moment: Moment) {
    storeTokens = [store: moment.number]
    mark = moment.mark
  }

  /// The transaction's number, under its store's identifier.
  public var tokenValue: [String: Int64]? { storeTokens }
  public var id: Int { Int(moment.number) }
  /// The store whose history the token is of.
  public var storeIdentifier: String { storeTokens.keys.min() ?? "" }

  var moment: Moment { Moment(number: storeTokens[storeIdentifier] ?? 0, mark: mark) }

  public static func == (lhs: DefaultHistoryToken, rhs: DefaultHistoryToken) -> Bool {
    lhs.storeTokens == rhs.storeTokens
  }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(storeTokens)
  }

  public static func < (lhs: DefaultHistoryToken, rhs: DefaultHistoryToken) -> Bool {
    if lhs.storeIdentifier != rhs.storeIdentifier, let left = lhs.mark, let right = rhs.mark {
      return (left, lhs.storeIdentifier) < (right, rhs.storeIdentifier)
    }
    return (lhs.moment.number, lhs.storeIdentifier) < (rhs.moment.number, rhs.storeIdentifier)
  }
}
