@testable import RoostStore
@testable import SwiftData

extension ModelContext {
  func trim() {
    session.trimmer.trim(session)
  }
}

extension ModelContainer {
  /// What `roost check` finds wrong.
  func faults() throws -> [String] {
    var faults: [String] = []
    guard !core.bound.hasReplicas else { return faults }
    try core.bound.stores[0].withDatabase { faults = try $0.faults() }
    return faults
  }

  func searchFaults() throws -> [String] { try faults().filter { $0.contains("search") } }

  /// How the database looks for rows whose strings SQL has changed.
  func planOfStaleProbe() throws -> String {
    var plan = ""
    try core.bound.stores[0].withDatabase { database in
      try database.withSnapshot { snapshot in
        let probe = TableIndex.probe(
          of: snapshot.catalog.tableIndexes.filter { $0.kind == .stale }, in: database.dialect)
        let (sql, results) = database.dialect.explanation(of: probe)
        try snapshot.channel.select(sql, as: results) { plan += $0.last?.text ?? "" }
      }
    }
    return plan
  }
}

extension Database {
  func searchFaults() throws -> [String] { try faults().filter { $0.contains("search") } }

  func faults() throws -> [String] {
    try withSnapshot { snapshot in
      let check = StoreCheck(snapshot)
      try check.run()
      return check.faults.map(\.message)
    }
  }
}
