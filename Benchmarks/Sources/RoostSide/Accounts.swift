import Foundation
import SwiftData
import Workloads

@Model
final class Account {
  @Attribute(.unique) var key: String
  var balance: Int

  init(_ values: AccountValues) {
    self.key = values.key
    self.balance = values.balance
  }
}

/// The two ways to import rows that may be there already.
struct Accounts: Side {
  private let context: ModelContext

  init(file: URL) throws { context = try ModelContext(file: file, models: [Account.self]) }

  func fill(with data: Dataset) throws { _ = try upsert(data.accounts()) }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    switch workload {
    case .upsert: try upsert(data.accountsToUpsert())
    case .findOrInsert: try findOrInsert(data.accountsToFindOrInsert())
    default: throw unknown(workload)
    }
  }

  func audit() throws -> Checksum {
    var checksum = Checksum()
    for account in try context.fetch(FetchDescriptor<Account>()) {
      checksum.add(account.key)
      checksum.add(account.balance)
    }
    return checksum
  }

  private func upsert(_ accounts: [AccountValues]) throws -> Sample {
    try Sample.measure { _ in
      for values in accounts { context.insert(Account(values)) }
      try context.save()
    }
  }

  /// Nothing is saved until the end, so every fetch has the unsaved models to look through.
  private func findOrInsert(_ accounts: [AccountValues]) throws -> Sample {
    try Sample.measure { checksum in
      for values in accounts {
        let key: String = values.key
        let predicate: Predicate<Account> = #Predicate<Account> { $0.key == key }
        if let account = try context.fetch(FetchDescriptor<Account>(predicate: predicate)).first {
          checksum.add(account.balance)
        } else {
          context.insert(Account(values))
        }
      }
      try context.save()
    }
  }
}
