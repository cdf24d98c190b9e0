import Foundation
import Workloads

/// The two ways to import rows that may be there already.
struct Accounts: Side {
  private static let insert: String = "INSERT INTO account (key, balance) VALUES (?, ?)"

  private let database: Database

  init(file: URL) throws {
    database = try Database(
      file: file,
      schema: "CREATE TABLE account (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, balance INTEGER NOT NULL)")
  }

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
    let query: Statement = try database.prepare("SELECT key, balance FROM account ORDER BY id")
    for (key, balance) in try query.rows({ ($0.string(at: 0), $0.int(at: 1)) }) {
      checksum.add(key)
      checksum.add(balance)
    }
    return checksum
  }

  private func upsert(_ accounts: [AccountValues]) throws -> Sample {
    try Sample.measure { _ in
      let statement: Statement = try database.prepare(
        "\(Self.insert) ON CONFLICT (key) DO UPDATE SET balance = excluded.balance")
      try database.transaction {
        for account in accounts { try write(account, with: statement) }
      }
    }
  }

  private func findOrInsert(_ accounts: [AccountValues]) throws -> Sample {
    try Sample.measure { checksum in
      let query: Statement = try database.prepare("SELECT balance FROM account WHERE key = ?")
      let statement: Statement = try database.prepare(Self.insert)
      try database.transaction {
        for account in accounts {
          query.bind(account.key, at: 1)
          if let balance = try query.first({ $0.int(at: 0) }) {
            checksum.add(balance)
          } else {
            try write(account, with: statement)
          }
        }
      }
    }
  }

  private func write(_ account: AccountValues, with statement: Statement) throws {
    statement.bind(account.key, at: 1)
    statement.bind(account.balance, at: 2)
    try statement.run()
  }
}
