import Foundation
import RoostStore

extension ModelContext {
  /// The saves that a descriptor selects, of this process and of others.
  ///
  /// ```swift
  /// let later = HistoryDescriptor<DefaultHistoryTransaction>(predicate: #Predicate { $0.token > lastToken })
  /// for transaction in try context.fetchHistory(later) { … }
  /// ```
  ///
  /// - Throws: ``SwiftDataError/historyTokenExpired`` if it asks for what follows a transaction that has been deleted,
  ///   was lost in a restore, or is another store's.
  /// - Complexity: Time for each transaction that it reads. A bound on `token` skips the earlier ones.
  public func fetchHistory<T: HistoryTransaction>(_ descriptor: HistoryDescriptor<T>) throws -> [T] {
    try session.using {
      let (own, custom): ([Int], [Replica]) = try session.keepers(ofHistory: T.self)
      let reader = HistoryReader<T>(descriptor, session: session)
      try reader.checkTokens(of: own)
      let found: [T] =
        try reader.transactions(in: own).map(\.transaction)
        + custom.flatMap { try $0.call { try ($0 as? any HistoryProviding)?.transactions(for: descriptor) ?? [] } }
      return custom.isEmpty ? found : reader.arranging(found, ofSeveralStores: own.count + custom.count > 1) { $0 }
    }
  }

  /// Deletes the transactions that a descriptor selects, at once. Contexts that had not read them refresh all they hold.
  ///
  /// ```swift
  /// try context.deleteHistory(HistoryDescriptor<DefaultHistoryTransaction>(predicate: #Predicate { $0.token < lastToken }))
  /// ```
  public func deleteHistory<T: HistoryTransaction>(_ descriptor: HistoryDescriptor<T>) throws {
    try session.using {
      let (own, custom): ([Int], [Replica]) = try session.keepers(ofHistory: T.self)
      for replica in custom {
        try replica.call { try ($0 as? any HistoryProviding)?.deleteTransactions(for: descriptor) }
      }
      let stores: [Int] = own.filter { session.core.configurations[$0].allowsSave }
      try session.writer.perform(.batch, on: stores) {
        let reader = HistoryReader<T>(descriptor, session: session)
        // Deleting everything is the remedy for a damaged record, so it must not read any.
        let isEverything: Bool = descriptor.predicate == nil && descriptor.fetchLimit == 0
        let doomed: [HistoryReader<T>.Found]? = isEverything ? nil : try reader.transactions(in: stores)
        for store in stores {
          try session.stores[store].transaction?.deleteHistory(doomed?.filter { $0.store == store }.map(\.number))
        }
      }
    }
  }
}

/// Evaluates a history descriptor in memory, on the records after the token that its predicate names.
private struct HistoryReader<T: HistoryTransaction> {
  struct Found {
    let transaction: T
    let store: Int
    let number: SaveNumber
  }

  private static var pageSize: Int { 256 }

  private let descriptor: HistoryDescriptor<T>
  private let session: Session
  private let bounds: [HistoryBound]

  init(_ descriptor: HistoryDescriptor<T>, session: Session) {
    self.descriptor = descriptor
    self.session = session
    bounds = descriptor.predicate.flatMap { PredicateSeal.open($0).expression as? any HistoryBounding }?.bounds ?? []
  }

  func checkTokens(of stores: [Int]) throws {
    func expiry(_ cause: String) -> SwiftDataError {
      .historyTokenExpired.because(cause, remedy: "Read the models afresh, and go on from the newest token.")
    }
    for bound in bounds where bound.moment.number > 0 && !stores.isEmpty {
      guard let identifier = bound.storeIdentifier else { continue }
      guard let store = session.stores.firstIndex(where: { $0.store.identifier == identifier }) else {
        throw expiry("The token is of another store.")
      }
      guard stores.contains(store) else { continue }
      let found: Moment? = try records(of: store, after: bound.moment.number - 1, limit: 1).first?.moment
      guard found?.agrees(with: bound.moment) != true else { continue }
      throw expiry("The history at this token has been deleted, or was lost in a restore.")
    }
  }

  func transactions(in stores: [Int]) throws -> [Found] {
    let found: [Found] = try stores.flatMap { try transactions(in: $0) }
    return arranging(found, ofSeveralStores: stores.count > 1, by: \.transaction)
  }

  private var limit: Int { descriptor.fetchLimit == 0 ? .max : Int(clamping: descriptor.fetchLimit) }

  /// Applies the order and the limit.
  func arranging<Element>(_ elements: [Element], ofSeveralStores: Bool, by transaction: (Element) -> T) -> [Element] {
    var found: [Element] = elements
    if ofSeveralStores { found.sort { transaction($0).timestamp < transaction($1).timestamp } }
    if !descriptor.sortBy.isEmpty {
      found.sort { precedes(transaction($0), transaction($1)) }
    }
    return Array(found.prefix(limit))
  }

  /// Compares as a fetch does.
  private func precedes(_ first: T, _ second: T) -> Bool {
    for sort in descriptor.sortBy {
      let forward: Int? = sort.keyPath.flatMap {
        ModelOrder.compare(first[keyPath: $0], second[keyPath: $0], sort.stringOrder)
      }
      let order: Int = forward.map { sort.order == .reverse ? -$0 : $0 } ?? sort.compare(first, second).rawValue
      if order != 0 { return order < 0 }
    }
    return false
  }

  /// The direction in which history is read, if the order is that of the saves. Reading then stops at the limit.
  private var direction: SortOrder? {
    guard let first = descriptor.sortBy.first else { return .forward }
    return first.keyPath.map(DefaultHistoryTransaction.places.contains) == true ? first.order : nil
  }

  private func transactions(in store: Int) throws -> [Found] {
    let classes: [Int: EntityBinding] = Dictionary(
      uniqueKeysWithValues: session.schema.entities.filter { $0.storeIndex == store }.map { ($0.id, $0) })
    let identifier: String = session.stores[store].store.identifier
    let starts: [SaveNumber] = bounds.filter { $0.storeIdentifier ?? identifier == identifier }.map(\.moment.number)
    let (start, wanted): (SaveNumber, Int) = (max(starts.max() ?? 0, 1) - 1, direction == nil ? .max : limit)
    var found: [Found] = []
    func take(_ record: HistoryRecord) throws -> Bool {
      let made = DefaultHistoryTransaction(record, storeIdentifier: identifier, classes: classes)
      if let transaction = made as? T, try descriptor.predicate?.evaluate(transaction) ?? true {
        found.append(Found(transaction: transaction, store: store, number: record.number))
      }
      return found.count < wanted
    }
    try direction == .reverse && wanted < .max
      ? readBackward(in: store, after: start, take: take) : readForward(in: store, after: start, take: take)
    return found
  }

  /// Gives `take` each record after `start`, until it returns false.
  private func readForward(in store: Int, after start: SaveNumber, take: (HistoryRecord) throws -> Bool) throws {
    var page: [HistoryRecord] = try records(of: store, after: start, limit: min(limit, Self.pageSize))
    while let last = page.last, try page.allSatisfy(take) {
      page = try records(of: store, after: last.number, limit: Self.pageSize)
    }
  }

  /// The same from the newest on.
  private func readBackward(in store: Int, after start: SaveNumber, take: (HistoryRecord) throws -> Bool) throws {
    guard let oldest = try records(of: store, after: start, limit: 1).first?.number else { return }
    var high: SaveNumber = try SwiftDataError.translating { try session.stores[store].reader.head().number }
    var size: Int = min(limit, Self.pageSize)
    while high >= oldest {
      let low: SaveNumber = max(high - SaveNumber(size), oldest - 1)
      let page: [HistoryRecord] = try records(of: store, after: low, limit: size).filter { $0.number <= high }
      guard try page.reversed().allSatisfy(take) else { return }
      (high, size) = (low, Self.pageSize)
    }
  }

  private func records(of store: Int, after head: SaveNumber, limit: Int) throws -> [HistoryRecord] {
    try SwiftDataError.translating { try session.stores[store].reader.history(after: head, limit: limit) }
  }
}

/// A moment before which a predicate selects no transaction.
private struct HistoryBound {
  let moment: Moment
  /// Set if it comes from a token.
  let storeIdentifier: String?
}

private protocol HistoryBounding {
  var bounds: [HistoryBound] { get }
}

extension PredicateExpressions.Conjunction: HistoryBounding {
  fileprivate var bounds: [HistoryBound] { [lhs as Any, rhs].flatMap { ($0 as? any HistoryBounding)?.bounds ?? [] } }
}

extension PredicateExpressions._Compound: HistoryBounding {
  fileprivate var bounds: [HistoryBound] {
    isConjunction ? terms.flatMap { ($0 as? any HistoryBounding)?.bounds ?? [] } : []
  }
}

extension PredicateExpressions._Call: HistoryBounding {
  fileprivate var bounds: [HistoryBound] {
    input is PredicateExpressions.Variable<DefaultHistoryTransaction>
      ? (body as? any HistoryBounding)?.bounds ?? [] : []
  }
}

extension PredicateExpressions.Comparison: HistoryBounding {
  fileprivate var bounds: [HistoryBound] {
    let isLeftGreater: Bool = op == .greaterThan || op == .greaterThanOrEqual
    let greater: Any = isLeftGreater ? lhs : rhs
    let lesser: Any? = isLeftGreater ? try? rhs.evaluate(PredicateBindings()) : try? lhs.evaluate(PredicateBindings())
    guard (greater as? any HistoryPlace)?.isPlace == true else { return [] }
    if let token = lesser as? DefaultHistoryToken {
      return [HistoryBound(moment: token.moment, storeIdentifier: token.storeIdentifier)]
    }
    return (lesser as? Int64).map { [HistoryBound(moment: Moment(number: $0), storeIdentifier: nil)] } ?? []
  }
}

private protocol HistoryPlace {
  /// Whether the node is a transaction's token or number.
  var isPlace: Bool { get }
}

extension PredicateExpressions.KeyPath: HistoryPlace {
  fileprivate var isPlace: Bool {
    root is PredicateExpressions.Variable<DefaultHistoryTransaction>
      && DefaultHistoryTransaction.places.contains(keyPath)
  }
}

extension DefaultHistoryTransaction {
  /// The properties that rise with each save.
  fileprivate static var places: [AnyKeyPath] { [\Self.token, \Self.transactionIdentifier, \Self.id] }
}
