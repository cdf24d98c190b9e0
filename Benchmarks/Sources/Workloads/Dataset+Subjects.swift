import Foundation

package struct AccountValues {
  package let key: String
  package let balance: Int
}

/// The class of a book among `Subject.subclasses`, with the property that it adds.
package enum Format {
  case plain
  case printed(pages: Int)
  case recorded(minutes: Double)

  package init(ofBook number: Int) {
    switch number % 3 {
    case 0: self = .plain
    case 1: self = .printed(pages: 100 + number % 700)
    default: self = .recorded(minutes: Double(number % 900) + 0.5)
    }
  }
}

extension Dataset {
  package static let modelCount: Int = 50
  /// Ten authors have 1,000 books.
  package static let authorsPerSave: Int = 10

  /// With their books, over 5,000,000 rows. They are made one by one, since an array of them would set the peak memory.
  package var importedAuthorCount: Int { scaled(50_000) }
  package var migratedRowCount: Int { scaled(1_000_000) }
  package var signalCount: Int { max(10, scaled(100)) }

  /// The positions in `tagNames()` of the two tags of a book among `Subject.tagged`, in ascending order.
  package static func tags(ofBook book: Int) -> (first: Int, second: Int) {
    let half: Int = tagCount / 2
    return (book % half, half + scatter(book, below: half))
  }

  package func accounts() -> [AccountValues] {
    (0..<accountCount).map { Self.account($0, balance: 0) }
  }

  /// Twice as many as `accounts()`. Every other one has the key of one of those.
  package func accountsToUpsert() -> [AccountValues] {
    (0..<accountCount * 2).map { Self.account($0 / 2 + $0 % 2 * accountCount, balance: $0 + 1) }
  }

  /// A new key, then one that has been seen, and so on.
  package func accountsToFindOrInsert() -> [AccountValues] {
    (0..<accountCount * 2).map { step in
      Self.account(step.isMultiple(of: 2) ? step / 2 : Self.scatter(step, below: step / 2 + 1), balance: step)
    }
  }

  private var accountCount: Int { scaled(50_000) }

  private static func account(_ number: Int, balance: Int) -> AccountValues {
    AccountValues(key: "Account number \(number)", balance: balance)
  }
}
